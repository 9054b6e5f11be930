# SPDX-License-Identifier: Apache-2.0

about: A trigger task can refuse a paused Dag.
proves: [trigger-dag-run]
target: {paused: true}
tasks:
  trigger:
    args: {options: {dag_id: $target, fail_when_dag_is_paused: true}}
expect:
  tasks:
    trigger: {state: failed, log_has: [paused]}
  target_runs: []
