# SPDX-License-Identifier: Apache-2.0

import json
import os
import time
from collections.abc import Callable
from datetime import UTC, datetime

from sdkloom_airflow import ApiError, CallOptions, ConflictError, JsonValue, NotFoundError
from sdkloom_airflow.edge import EdgeClient
from sdkloom_airflow.edge import models as em
from sdkloom_airflow.execution import models as xm
from sdkloom_airflow.tasks import older_api_version, task_client
from sdkloom_airflow.tokens import EdgeToken

NAME = os.environ["LIFECYCLE_NAME"]
URL = os.environ["AIRFLOW__API__BASE_URL"]
TARGET = "lifecycle_target"


def reason_for(kind: type[ApiError], call: Callable[[], object]) -> JsonValue:
    try:
        call()
    except kind as error:
        if isinstance(error.data, xm.HTTPExceptionResponse) and isinstance(error.data.detail, dict):
            return error.data.detail["reason"]
    raise AssertionError(f"expected a typed {kind.__name__}")


def worker_state(state: em.EdgeWorkerState) -> em.WorkerStateBody:
    return em.WorkerStateBody(
        state=state,
        queues=[NAME],
        sysinfo={
            "airflow_version": os.environ["AIRFLOW_VERSION"],
            "edge_provider_version": os.environ["AIRFLOW_EDGE_PROVIDER_VERSION"],
        },
    )


signer = EdgeToken(
    os.environ["AIRFLOW__API_AUTH__JWT_SECRET"], issuer=os.environ["AIRFLOW__API_AUTH__JWT_ISSUER"]
)
edge = EdgeClient(URL, token=signer)
edge.workers.register(NAME, worker_state("starting"))
edge.workers.heartbeat(NAME, worker_state("idle"))

while not (job := edge.jobs.fetch(NAME, em.WorkerQueuesBody(queues=[NAME], free_concurrency=1))):
    time.sleep(1)
assert isinstance(job.command, em.ExecuteTask)

ti = job.command.ti
job_key = job.dag_id, job.task_id, job.run_id, job.try_number, job.map_index
xcom_key = ti.dag_id, ti.run_id, ti.task_id
edge.jobs.set_state(*job_key, "running", em.BodyState(task_instance_id=ti.id))

client = task_client(URL, job.command.token)
start = xm.TIEnterRunningPayload(
    hostname=NAME, unixname="tester", pid=os.getpid(), start_date=datetime.now(UTC)
)
client.task_instances.run(ti.id, start)
client.task_instances.heartbeat(ti.id, xm.TIHeartbeatInfo(hostname=NAME, pid=os.getpid()))

document = client.variables.get("lifecycle/document").value
assert document is not None
client.xcoms.set(*xcom_key, "nested/key", json.loads(document))
xcom = client.xcoms.get(*xcom_key, "nested/key")
connection = client.connections.get("lifecycle")
time.sleep(1.5)
not_found = reason_for(NotFoundError, lambda: client.xcoms.get(*xcom_key, "absent"))

dag = client.dags.get(TARGET)
trigger = xm.TriggerDAGRunPayload(conf={"from": NAME})
client.dag_runs.trigger(TARGET, NAME, trigger)
conflict = reason_for(ConflictError, lambda: client.dag_runs.trigger(TARGET, NAME, trigger))
client.dag_runs.clear(TARGET, NAME)
run = client.dag_runs.get_state(TARGET, NAME)

from_the_future = CallOptions(headers={"Airflow-API-Version": "2099-01-01"})
reply = client.raw.dags.get(TARGET, options=from_the_future)

report: JsonValue = {
    "xcom": xcom.value,
    "host": connection.host,
    "port": connection.port,
    "not_found": not_found,
    "conflict": conflict,
    "is_paused": dag.is_paused,
    "run_state": run.state,
    "older_version": older_api_version(reply.http, "2099-01-01"),
}
client.xcoms.set(*xcom_key, "return_value", report)
line = em.PushLogsBody(
    log_chunk_time=datetime.now(UTC), log_chunk_data=f"hello from {NAME}\n", task_instance_id=ti.id
)
edge.logs.push(*job_key, line)
client.task_instances.update_state(ti.id, xm.TISuccessStatePayload(end_date=datetime.now(UTC)))
edge.jobs.set_state(*job_key, "success", em.BodyState(task_instance_id=ti.id))
edge.workers.heartbeat(NAME, worker_state("offline"))
