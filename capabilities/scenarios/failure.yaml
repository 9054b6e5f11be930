# SPDX-License-Identifier: Apache-2.0

about: A handler that throws ends in failed, and the log says why.
proves: [failed]
tasks:
  fail: {}
expect:
  tasks:
    fail: {state: failed, try_number: 1, log_has: [failed on purpose]}
