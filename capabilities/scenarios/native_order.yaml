# SPDX-License-Identifier: Apache-2.0

about: A Dag that only the bundle declares is parsed and run, with its dependencies and queue.
proves: [dag-definition-authoring, explicit-dependencies, self-contained-bundle]
sdks: [go, java]
expect:
  definitions:
    first: {downstream_task_ids: [second], queue: $sdk}
    second: {downstream_task_ids: [], queue: $sdk, retries: 2}
  tasks:
    first: {state: success, xcoms: {return_value: done}}
    second: {state: success, xcoms: {return_value: done}}
