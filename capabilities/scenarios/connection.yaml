# SPDX-License-Identifier: Apache-2.0

about: A handler reads a Connection, and its password is masked in the log.
proves: [connection-read]
given:
  connections:
    $dag: {conn_type: generic, host: db.example, port: 5432, login: reader, password: opal-tiger-41}
tasks:
  connection: {args: {name: $dag}}
expect:
  tasks:
    connection:
      state: success
      xcoms:
        return_value: {host: db.example, port: 5432, login: reader, length: 13, absent: null}
      log_has: [the password is]
      log_lacks: [opal-tiger-41]
