# SPDX-License-Identifier: Apache-2.0

about: Nested JSON passes between tasks under a key with a slash.
proves: [xcom-read-write]
tasks:
  push:
    args:
      value: &value {text: café ☃, numbers: [0, -1, 2.5, 9007199254740993], empty: [{}, [], null]}
  pull: {after: [push]}
expect:
  tasks:
    push: {state: success, xcoms: {pushed/key: *value}}
    pull: {state: success, xcoms: {return_value: {pushed: *value, absent: null}}}
