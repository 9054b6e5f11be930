# SPDX-License-Identifier: Apache-2.0

"""Stands in for Airflow's Edge and Execution APIs, to test an Edge worker without Airflow."""

import json
import re
import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

from tests.airflow import messages

EDGE = "/edge_worker/v1"


@dataclass
class Call:
    line: str
    """Such as `GET /execution/dags/one`, decoded and without the query."""
    query: str
    body: object


class FakeApi(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.calls = []
        self.jobs = deque()
        self._contexts = {}
        self._routes = []
        self.on(".*", 404, {"detail": {"reason": "not_found"}})
        self.on(f"POST {EDGE}/worker/.*", 200, {"last_update": messages.START})
        self.on(f"PATCH {EDGE}/worker/.*", 200, lambda call: {"queues": None, **call.body})
        self.on(
            f"POST {EDGE}/jobs/fetch/.*", 200, lambda _: self.jobs.popleft() if self.jobs else None
        )
        self.on(f"(PATCH {EDGE}/jobs/state|POST {EDGE}/logs/push)/.*", 200)
        self.on("PATCH /execution/.*/run", 200, lambda c: self._contexts[c.line.split("/")[3]])
        self.on("(PATCH|PUT) /execution/task-instances/.*/(state|heartbeat)", 204)
        self.on("(POST|DELETE) /execution/xcoms/.*", 200, {})

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    @property
    def settings(self):
        return {
            "AIRFLOW__API__BASE_URL": messages.BASE_URL,
            "AIRFLOW__API_AUTH__JWT_SECRET": "not a secret",
            "AIRFLOW__EDGE__API_URL": f"{self.url}{EDGE}/rpcapi",
            "AIRFLOW__EDGE__JOB_POLL_INTERVAL": "0.05",
        }

    def on(self, pattern, status, body=None):
        """Answer matching calls from now on. Status and body may be functions of the call."""
        self._routes.insert(0, (pattern, status, body))

    def fail_first(self, pattern, times, then, status=503):
        """The next matching calls get `status`, and later ones `then`. Bodies stay as they were."""
        statuses = iter([status] * times)
        earlier = list(self._routes)
        self.on(pattern, lambda _: next(statuses, then), lambda call: _reply(earlier, call)[1])

    def add_job(self, task_id, args=None, **context):
        ti = messages.task_instance(task_id)
        self._contexts[ti["id"]] = messages.run_context(ti, args, **context)
        command = {
            "type": "ExecuteTask",
            "token": "workload",
            "ti": {**ti, "pool_slots": 1, "priority_weight": 1},
            "dag_rel_path": "dag.py",
            "bundle_info": {"name": "dags"},
            "log_path": None,
        }
        self.jobs.append(
            {**ti, "task_instance_id": ti["id"], "concurrency_slots": 1, "command": command}
        )

    def seen(self, pattern):
        return [call for call in list(self.calls) if re.fullmatch(pattern, call.line)]

    def wait(self, pattern, where=lambda call: True, count=1):
        """The last of the first `count` calls that match."""
        deadline = time.monotonic() + 120
        while len(found := list(filter(where, self.seen(pattern)))) < count:
            assert time.monotonic() < deadline, f"no call like {pattern}"
            time.sleep(0.02)
        return found[count - 1]

    def answer(self, call):
        reply = _reply(self._routes, call)
        self.calls.append(call)
        return reply


def _reply(routes, call):
    route = next(route for route in routes if re.fullmatch(route[0], call.line))
    return [part(call) if callable(part) else part for part in route[1:]]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def answer(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        path, _, query = self.path.partition("?")
        call = Call(f"{self.command} {unquote(path)}", query, json.loads(sent or "null"))
        status, body = self.server.answer(call)
        content = b"" if status == 204 else json.dumps(body, default=datetime.isoformat).encode()
        self.send_response_only(status)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = answer
