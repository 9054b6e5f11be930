# SPDX-License-Identifier: Apache-2.0

"""
For each language, a program that takes one task through its life with that SDK's public API.

`<language>.py` has `build(folder)`, which builds the program in that empty folder and returns its
command. test_lifecycle.py starts a Dag run, then the program, which has to exit with status 0.

The program's environment:

    AIRFLOW__API__BASE_URL          the server, with no path
    AIRFLOW__API_AUTH__JWT_SECRET   for the Edge token
    AIRFLOW__API_AUTH__JWT_ISSUER   for the Edge token; the server insists on it
    AIRFLOW_VERSION                 for `sysinfo.airflow_version`
    AIRFLOW_EDGE_PROVIDER_VERSION   for `sysinfo.edge_provider_version`
    LIFECYCLE_NAME                  NAME below

Its calls, one after another:

    Edge       register as NAME in the state `starting`, with the queue NAME
               heartbeat as `idle`
               fetch from the queue NAME, once a second, until there is a job
               set the job's state to `running`
    Execution  run the task instance, with NAME as its hostname
               heartbeat
               get the Variable `lifecycle/document`, and parse its value as JSON
               set the XCom `nested/key` to that JSON, and get it back
               get the Connection `lifecycle`
               sleep 1.5 s, so that the next reply brings a token that is newer than all before it
               get the XCom `absent`: a typed 404
               get the Dag `lifecycle_target`
               trigger that Dag with the run id NAME and the conf {"from": NAME}
               trigger it again: a typed 409
               clear that run, and get its state
               get that Dag again, asking for the API version 2099-01-01
               set the XCom `return_value` to the report below
    Edge       push the log line "hello from NAME" with a newline
    Execution  update the state to `success`
    Edge       set the job's state to `success`
               heartbeat as `offline`

The report is an object of what the program read from typed results:

    xcom           the value of `nested/key` as it came back
    host, port     of the Connection
    not_found      `detail.reason` of the 404
    conflict       `detail.reason` of the 409
    is_paused      of the Dag
    run_state      of the triggered run
    older_version  the version that answered in place of 2099-01-01, as the SDK's helper tells it
"""
