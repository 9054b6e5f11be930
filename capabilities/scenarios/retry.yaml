# SPDX-License-Identifier: Apache-2.0

about: A handler that throws while it has a retry left is run again.
proves: [up_for_retry]
tasks:
  flaky: {retries: 1}
expect:
  tasks:
    flaky: {state: success, try_number: 2, xcoms: {return_value: 2}}
