# SPDX-License-Identifier: Apache-2.0

about: A handler gets, sets and deletes Variables.
proves: [variable-read-write]
given:
  variables:
    $dag/given: café
    $dag/doomed: anything
tasks:
  variables: {args: {prefix: $dag}}
expect:
  tasks:
    variables: {state: success, xcoms: {return_value: {given: café, absent: null}}}
  variables:
    $dag/copy: café
    $dag/doomed: null
