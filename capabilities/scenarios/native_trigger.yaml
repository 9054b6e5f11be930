# SPDX-License-Identifier: Apache-2.0

about: A native Dag triggers another, is seen deferred, resumes and succeeds.
proves: [dag-definition-authoring, trigger-dag-run, deferred]
sdks: [go, java]
target: {end: {as: success, once: {trigger: deferred}}}
expect:
  linked_to_target: true
  tasks:
    trigger: {state: success, try_number: 1, operator: TriggerDagRunOperator}
  target_runs:
    - {dag_run_id: from_native, logical_date: "2026-01-02T03:04:05Z", conf: {from: native}}
