# SPDX-License-Identifier: Apache-2.0

# The rules of TriggerDagRunOperator, as cases for the `trigger` handler of each SDK's conformance
# example. The task has a retry left, so `failed` means that it must not be retried.
# docs/conformance.md explains the keys.
format: 1

cases:
  # Dates and run ids.
  by default the logical date is now:
    run_id: manual__NOW
    sent: {logical_date: NOW}
  a logical date names the run:
    options: {logical_date: "2026-01-02T03:04:05Z"}
    run_id: manual__2026-01-02T03:04:05+00:00
    sent: {logical_date: "2026-01-02T03:04:05Z"}
  a fraction has six digits and an offset becomes UTC:
    options: {logical_date: "2026-01-02T01:04:05.5+02:00"}
    run_id: manual__2026-01-01T23:04:05.500000+00:00
    sent: {logical_date: "2026-01-01T23:04:05.5Z"}
  microseconds are kept and nanoseconds cut:
    options: {logical_date: "2026-01-02T03:04:05.123456789Z"}
    run_id: manual__2026-01-02T03:04:05.123456+00:00
    sent: {logical_date: "2026-01-02T03:04:05.123456Z"}
  run_after alone leaves no logical date:
    options: {run_after: "2026-02-03T00:00:00Z"}
    run_id: manual__2026-02-03T00:00:00+00:00_RANDOM
    sent: {run_after: "2026-02-03T00:00:00Z"}
  with both dates run_after names the run:
    options: {logical_date: "2026-01-02T03:04:05Z", run_after: "2026-02-03T00:00:00Z"}
    run_id: manual__2026-02-03T00:00:00+00:00
    sent: {logical_date: "2026-01-02T03:04:05Z", run_after: "2026-02-03T00:00:00Z"}
  the logical date can be none:
    options: {logical_date: null}
    run_id: manual__NOW_RANDOM
    sent: {}
  run id, conf and note are sent as given:
    options: {run_id: "mine:1+2", conf: &conf {a: [1, {b: null}], text: "{{ ds }}"}, note: why}
    run_id: "mine:1+2"
    sent: {logical_date: NOW, conf: *conf, note: why}
  a templated Dag id is refused:
    options: {dag_id: "{{ params.dag }}"}
    steps: []
    outcome: [failed, up_for_retry]
  a templated run id is refused:
    options: {run_id: "run_{% if ds %}1{% endif %}"}
    steps: []
    outcome: [failed, up_for_retry]

  # The target.
  a paused Dag is triggered by default:
    airflow: {paused: true}
  the paused check lets an active Dag pass:
    options: {fail_when_dag_is_paused: true}
    steps: [get_dag, link, trigger, run_id]
  the paused check stops a paused Dag:
    options: {fail_when_dag_is_paused: true}
    airflow: {paused: true}
    steps: [get_dag]
    outcome: up_for_retry
  an unknown Dag is an error:
    options: {skip_when_already_exists: true}
    airflow: {missing: true}
    steps: [link, trigger]
    outcome: up_for_retry
  a run that exists fails without a retry:
    options: {wait_for_completion: true}
    airflow: {exists: true}
    steps: [link, trigger]
    outcome: failed
  a run that exists can skip:
    options: {skip_when_already_exists: true}
    airflow: {exists: true}
    steps: [link, trigger]
    outcome: skipped
  a reset clears the run and wins over a skip:
    options: {reset_dag_run: true, skip_when_already_exists: true}
    airflow: {exists: true}
    steps: [link, trigger, clear, run_id]
  a reset leaves a new run alone:
    options: {reset_dag_run: true}

  # Polling.
  polling sleeps first and ends at success:
    options: {wait_for_completion: true, poke_interval: 0.2}
    airflow: {states: [queued, running, success]}
    steps: [link, trigger, run_id, poll, poll, poll]
  a failed state wins over an allowed one:
    options: {wait_for_completion: true, poke_interval: 0.01, allowed_states: [failed]}
    airflow: {states: [failed]}
    steps: [link, trigger, run_id, poll]
    outcome: up_for_retry
  empty allowed states mean success and empty failed states stand:
    options: {wait_for_completion: true, poke_interval: 0.01, allowed_states: [], failed_states: []}
    airflow: {states: [failed, success]}
    steps: [link, trigger, run_id, poll, poll]

  # Deferring.
  deferrable alone does not wait:
    options: {deferrable: true}
  a deferral has the default states and interval:
    options: {wait_for_completion: true, deferrable: true}
    outcome: deferred
    deferral: {states: [success, failed], poll_interval: 60}
  a deferral follows the options and Airflow's settings:
    options: {wait_for_completion: true, poke_interval: 7, allowed_states: [running, success]}
    settings: {AIRFLOW__OPERATORS__DEFAULT_DEFERRABLE: "True", AIRFLOW__TRIGGERER__QUEUES_ENABLED: "True"}
    outcome: deferred
    deferral: {states: [running, success, failed], poll_interval: 7, queue: tasks}
  a resumed task does not trigger again:
    options: &deferring {wait_for_completion: true, deferrable: true}
    context:
      next_method: execute_complete
      next_kwargs: {event: [DagStateTrigger, {dag_id: target, run_ids: [r1], r1: success}]}
    steps: []
  a resumed task unwraps a tuple and fails with the run:
    options: *deferring
    context:
      next_method: execute_complete
      next_kwargs:
        event:
          __classname__: builtins.tuple
          __version__: 1
          __data__: [DagStateTrigger, {dag_id: target, run_ids: [r1], r1: failed}]
    steps: []
    outcome: up_for_retry
  a trigger that failed fails the task:
    options: *deferring
    context: {next_method: __fail__, next_kwargs: {error: Trigger timeout}}
    steps: []
    outcome: up_for_retry
