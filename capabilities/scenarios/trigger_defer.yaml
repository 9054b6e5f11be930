# SPDX-License-Identifier: Apache-2.0

about: A trigger task defers while the run lasts, then resumes in the same try.
proves: [trigger-dag-run, deferred]
target: {end: {as: success, once: {trigger: deferred}}}
tasks:
  trigger:
    args:
      options: {dag_id: $target, wait_for_completion: true, deferrable: true, poke_interval: 2}
expect:
  tasks:
    trigger: {state: success, try_number: 1}
  target_runs:
    - {state: success}
