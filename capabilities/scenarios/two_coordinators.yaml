# SPDX-License-Identifier: Apache-2.0

about: Two JavaCoordinators with different jvm_args serve two queues on one worker.
proves: [mixed-lang-stub-target]
sdks: [java]
coordinators:
  left: {jvm_args: [-Dconformance.flag=left, -XX:TieredStopAtLevel=1]}
  right: {jvm_args: [-Dconformance.flag=right, -XX:TieredStopAtLevel=1]}
tasks:
  flag_left: {coordinator: left}
  flag_right: {coordinator: right}
expect:
  tasks:
    flag_left: {state: success, xcoms: {return_value: left}}
    flag_right: {state: success, xcoms: {return_value: right}}
