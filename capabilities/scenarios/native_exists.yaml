# SPDX-License-Identifier: Apache-2.0

about: With the run already there, a native trigger task is skipped or fails without a retry.
proves: [dag-definition-authoring, trigger-dag-run]
sdks: [go, java]
target: {runs: [{dag_run_id: taken}]}
expect:
  definitions:
    fails: {retries: 1}
  tasks:
    skips: {state: skipped, try_number: 1}
    fails:
      state: failed
      try_number: 1
      xcoms: {_link_TriggerDagRunLink: $url/dags/$target/runs/taken}
