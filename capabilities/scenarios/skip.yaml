# SPDX-License-Identifier: Apache-2.0

about: A handler can skip its task, which uses no retry.
proves: [skipped]
tasks:
  skip: {retries: 1}
expect:
  tasks:
    skip: {state: skipped, try_number: 1}
