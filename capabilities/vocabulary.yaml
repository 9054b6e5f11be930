# SPDX-License-Identifier: Apache-2.0

# What a manifest must list, in the order that the tables show it. See docs/capabilities.md.
format: 1

groups:
  - title: TaskInstance states
    section: Common to both authoring modes
    states:
      success:
        tier: MUST
        about: A task whose handler returns ends in success.
      failed:
        tier: MUST
        about: A task whose handler fails with no retry left ends in failed.
      up_for_retry:
        tier: MUST
        about: A task whose handler fails with a retry left is run again.
      skipped:
        tier: SHOULD
        about: A task can end as skipped.
        featured: true
      deferred:
        about: A task can hand its wait to a trigger, free its slot and resume.
        featured: true
      up_for_reschedule:
        about: A sensor can free its slot and ask to be run again later.
      awaiting_input:
        about: A task can pause until a person answers.
      removed:
        about: A task that the SDK's program no longer holds ends as removed.

  - title: Task runtime
    section: Common to both authoring modes
    capabilities:
      task-logging:
        tier: MUST
        about: What a handler logs shows in Airflow's log of the task.
      xcom-read-write:
        tier: MUST
        about: A handler can pull and push XComs.
      connection-read:
        tier: MUST
        about: A handler can read a Connection.
      variable-read-write:
        tier: MUST
        about: A handler can get, set and delete Variables.
      self-contained-bundle:
        tier: MUST
        about: One artifact holds the code and Airflow's metadata, with no file beside it.
      retry-policy:
        about: A task can decide from its error whether and when to retry.
      task-state-store:
        about: A handler can keep values from one try to the next.
      asset-state-store:
        about: A handler can read and write the state kept for an asset.
      asset-event-emit:
        about: A task can record an event for an asset.
      asset-event-read:
        about: A handler can read an asset's events.
      object-store:
        about: A handler can use object storage through Airflow's Connections.
      listeners:
        about: Airflow's listeners hear of a task's start and end.

  - title: Dag definition
    mode: dag-definition
    gate: dag-definition-authoring
    capabilities:
      dag-definition-authoring:
        tier: SHOULD
        about: A whole Dag can be written in the SDK's language.
      dag-args:
        tier: MUST
        about: A Dag can set its schedule, start date, tags and other arguments.
      task-args:
        tier: MUST
        about: A task can set its retries, queue, trigger rule and other arguments.
      dag-params:
        tier: MUST
        about: A Dag can declare params for a run to override.
      dag-callbacks:
        about: A Dag can run code when a run succeeds or fails.
      explicit-dependencies:
        tier: MUST
        about: A task can be ordered before or after another.
      edge-labels:
        about: A dependency can carry a label for the graph view.
      taskflow-dependencies:
        tier: MUST
        about: Passing one task's result to another orders the two.
      task-group:
        about: Tasks can be nested in groups.
      task-loops:
        about: Tasks can repeat within a run.
      if-else-branching:
        tier: SHOULD
        about: A condition picks one of two branches, and the other is skipped.
      switch-case-branching:
        tier: SHOULD
        about: A value picks one of several branches, and the others are skipped.
      trigger-dag-run:
        about: A task can start a run of another Dag and wait for it.
        gated: false # A stub task's handler can be a trigger task.
        featured: true
      dynamic-dag-generation:
        about: A program can build its Dags from data when it is parsed.
      human-in-the-loop:
        about: A Dag can hold a step that asks a person to approve or choose.
      dag-test:
        tier: SHOULD
        about: The command "airflow dags test" runs the Dag.
      asset-definition:
        about: A program can declare assets.
      asset-scheduling:
        about: A Dag can be scheduled on assets.

  - title: Python Dag with stub TaskHandler
    mode: stub-task-handler
    capabilities:
      mixed-lang-stub-target:
        tier: MUST
        about: A handler can run a task that a Python Dag declares as a stub.
      taskflow-binding:
        tier: MUST
        about: A handler receives its stub's literal and XCom arguments.

# Each of these has an entry for every mode above, and takes the gate of that mode's group.
shared:
  mapped-tasks:
    about: A task can be expanded over a list at run time.
  asset-inlets-outlets:
    about: A task can name the assets that it reads and updates.
  task-callbacks:
    about: Code can run when a task succeeds, fails or retries.
