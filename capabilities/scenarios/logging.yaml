# SPDX-License-Identifier: Apache-2.0

about: Log records reach Airflow with their level and fields.
proves: [task-logging]
tasks:
  log: {}
expect:
  tasks:
    log:
      state: success
      log_has:
        - {event: "hello, \"log\" ☃", level: info}
        - {event: mind the gap, level: warning}
      log_lacks: [too fine to show]
