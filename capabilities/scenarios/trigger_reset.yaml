# SPDX-License-Identifier: Apache-2.0

about: A reset clears the run that exists, which keeps its conf.
proves: [trigger-dag-run]
target: {runs: [{dag_run_id: taken, conf: {age: old}, state: failed}]}
tasks:
  trigger:
    args: {options: {dag_id: $target, run_id: taken, conf: {age: new}, reset_dag_run: true}}
expect:
  tasks:
    trigger: {state: success, xcoms: {trigger_run_id: taken}}
  target_runs:
    - {dag_run_id: taken, conf: {age: old}, end_date: null}
