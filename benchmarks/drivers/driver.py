# SPDX-License-Identifier: Apache-2.0

"""The Python side of benchmarks/clients.py, which describes the arguments."""

import json
import sys
import time
from collections.abc import Callable
from importlib import import_module


def prepare(work: str, given: str) -> Callable[[], str | bytes]:
    if work == "openapi-generator":
        peer = import_module("openapi_client")
        context, plain = peer.TIRunContext, peer.ApiClient().sanitize_for_serialization
        return lambda: json.dumps(plain(context.from_json(given)))
    if work == "bare":
        http = import_module("httpx2").Client()
        headers = {"Authorization": "Bearer token", "Airflow-API-Version": "2026-12-01"}
        return lambda: http.get(f"{given}/variables/key", headers=headers).json()["value"]
    ours, execution = import_module("ours"), import_module("ours.execution")
    if work == "calls":
        client = execution.ExecutionClient(given, token="token")
        return lambda: client.variables.get_variable("key").value
    model = execution.models.TIRunContext
    if work == "tree":
        model = import_module("ours.nesting.models").Tree
    return lambda: ours.encode(model, ours.decode(model, given))


if __name__ == "__main__":
    work, given, warm_ups, count = sys.argv[1:]
    step = prepare(work, given)
    for _ in range(int(warm_ups)):
        step()
    wall, cpu = time.perf_counter(), time.process_time()
    for _ in range(int(count)):
        result = step()
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    text = result.decode() if isinstance(result, bytes) else result
    print(json.dumps({"wall": wall, "cpu": cpu, "result": text}))
