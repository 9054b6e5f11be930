# SPDX-License-Identifier: Apache-2.0

"""Stands in for Airflow's supervisor and Dag processor, to test a bundle without Airflow."""

import json
import os
import socket
import struct
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass

import msgpack

from tests.airflow import messages

OUTCOMES = ("SucceedTask", "RetryTask", "TaskState", "DeferTask", "DagFileParsingResult")
SILENCE = object()
"""An answer that is never sent."""


@dataclass
class InErrorSlot:
    """An answer for the frame's third slot, where failures of the API server go."""

    body: dict


@dataclass
class Session:
    requests: list
    outcome: dict
    logs: list


def run_task(command, task_id, args=None, answer=lambda request: None, env=None, **context):
    """`answer` gives the body of the reply to each request. `context` adds to `ti_context`."""
    ti = messages.task_instance(task_id)
    startup = {
        "type": "StartupDetails",
        # The real one sends what is unset as null, even where its schema allows none.
        "ti": {**ti, **dict.fromkeys(("region_id", "region_index", "hostname", "context_carrier"))},
        "dag_rel_path": "dag.py",
        "bundle_info": {"name": "dags", "version": None},
        "start_date": messages.START,
        "sentry_integration": "",
        "ti_context": messages.run_context(ti, args, **context),
    }
    return converse(command, startup, answer, env)


def parse_dags(command):
    """The program's DagFileParsingResult."""
    request = {"file": "/dags/bundle", "bundle_path": "/dags", "bundle_name": "dags"}
    first = {"type": "DagFileParseRequest", "callback_requests": [], **request}
    return converse(command, first, lambda request: None).outcome


def converse(command, first, answer, env=None):
    """Send `first`, answer until the program ends, and insist on one outcome and status 0."""
    with ExitStack() as stack:
        pool = stack.enter_context(ThreadPoolExecutor(1))
        listeners = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(2)]
        comm_port, logs_port = (listener.getsockname()[1] for listener in listeners)
        flags = (f"--comm=127.0.0.1:{comm_port}", f"--logs=127.0.0.1:{logs_port}")
        settings = {**os.environ, "AIRFLOW__API__BASE_URL": messages.BASE_URL, **(env or {})}
        process = stack.enter_context(subprocess.Popen([*command, *flags], env=settings))
        stack.callback(process.kill)
        comm, logs = (stack.enter_context(_accept(listener)) for listener in listeners)
        log_text = pool.submit(logs.makefile("rb").read)
        requests = list(_serve(comm, first, answer))
        assert process.wait(120) == 0
        records = [json.loads(line) for line in log_text.result().splitlines()]
    *requests, outcome = requests
    assert outcome["type"] in OUTCOMES
    assert not [request for request in requests if request["type"] in OUTCOMES]
    return Session(requests, outcome, records)


def _accept(listener):
    listener.settimeout(120)
    connection, _ = listener.accept()
    connection.settimeout(120)
    return connection


def _serve(comm, first, answer):
    def send(*frame):
        packed = msgpack.packb(frame, datetime=True)
        comm.sendall(struct.pack(">I", len(packed)) + packed)

    send(0, first, None)
    with comm.makefile("rb") as incoming:
        while prefix := incoming.read(4):
            frame = msgpack.unpackb(incoming.read(*struct.unpack(">I", prefix)), timestamp=3)
            request_id, request = frame[:2]
            yield request
            reply = None if request["type"] in OUTCOMES else answer(request)
            try:
                if isinstance(reply, InErrorSlot):
                    send(request_id, None, reply.body)
                elif reply is not SILENCE:
                    send(request_id, reply, None)
                if request["type"] in OUTCOMES:
                    incoming.peek(1)
            except ConnectionError:  # A program need not wait for the reply to its outcome.
                return
