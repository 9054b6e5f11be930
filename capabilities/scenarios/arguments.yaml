# SPDX-License-Identifier: Apache-2.0

about: A handler gets its stub's literal and XCom arguments by name.
proves: [taskflow-binding]
tasks:
  succeed: {}
  echo:
    args: {number: 7, document: {list: [true, 1.5]}, nothing: null}
    results: {upstream: succeed}
expect:
  tasks:
    echo:
      state: success
      xcoms:
        return_value: {number: 7, document: {list: [true, 1.5]}, nothing: null, upstream: done}
