# SPDX-License-Identifier: Apache-2.0

about: A trigger task that waits by polling fails when the run does.
proves: [trigger-dag-run]
target: {end: {as: failed, once: {trigger: running}}}
tasks:
  trigger:
    args: {options: {dag_id: $target, run_id: polled, wait_for_completion: true, poke_interval: 2}}
expect:
  tasks:
    trigger: {state: failed, xcoms: {trigger_run_id: polled}}
