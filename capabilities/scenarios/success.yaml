# SPDX-License-Identifier: Apache-2.0

about: A handler that returns ends in success, and its result is the task's XCom.
proves: [success, mixed-lang-stub-target]
tasks:
  succeed: {}
expect:
  tasks:
    succeed: {state: success, try_number: 1, xcoms: {return_value: done}}
