# SPDX-License-Identifier: Apache-2.0

about: When the run exists, a trigger task can be skipped instead.
proves: [trigger-dag-run]
target: {runs: [{dag_run_id: taken}]}
tasks:
  trigger:
    args: {options: {dag_id: $target, run_id: taken, skip_when_already_exists: true}}
expect:
  tasks:
    trigger: {state: skipped}
