# SPDX-License-Identifier: Apache-2.0

about: When the run exists, a trigger task fails without using its retry.
proves: [trigger-dag-run]
target: {runs: [{dag_run_id: taken}]}
tasks:
  trigger:
    retries: 1
    args: {options: {dag_id: $target, run_id: taken}}
expect:
  tasks:
    trigger:
      state: failed
      try_number: 1
      xcoms: {_link_TriggerDagRunLink: $url/dags/$target/runs/taken, trigger_run_id: null}
