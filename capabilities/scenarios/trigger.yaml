# SPDX-License-Identifier: Apache-2.0

about: A trigger task starts a run with conf and a logical date, and links to it.
proves: [trigger-dag-run]
target: {}
tasks:
  trigger:
    args:
      options: {dag_id: $target, conf: {from: [$sdk]}, logical_date: "2026-01-02T03:04:05Z", note: hi}
expect:
  tasks:
    trigger:
      state: success
      xcoms:
        trigger_run_id: manual__2026-01-02T03:04:05+00:00
        _link_TriggerDagRunLink: $url/dags/$target/runs/manual__2026-01-02T03:04:05+00:00
  target_runs:
    - dag_run_id: manual__2026-01-02T03:04:05+00:00
      run_type: operator_triggered
      logical_date: "2026-01-02T03:04:05Z"
      conf: {from: [$sdk]}
      note: hi
