# SPDX-License-Identifier: Apache-2.0

"""One call that a consumer makes, and the server that answers it as the spec says."""

import json
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from sdkloom import ir
from sdkloom.config.sdks import TargetName
from sdkloom.ir.samples import sample
from sdkloom.release.rows import Failed
from sdkloom.workspace import Workspace

_EXAMPLE_URL = "http://localhost:8080"


@dataclass(frozen=True)
class Call:
    program: str
    """The docs' example of the operation."""
    operation: ir.Operation
    reply: bytes

    @property
    def route(self) -> str:
        return f"{self.operation.method} {self.operation.path}"

    @contextmanager
    def expected(self) -> Iterator[str]:
        """The program, aimed at a server that it must call once before the block ends."""
        if _EXAMPLE_URL not in self.program:
            raise Failed(f"the example has no base URL `{_EXAMPLE_URL}` to replace")
        with _Server(self) as server:
            threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
            try:
                yield self.program.replace(_EXAMPLE_URL, f"http://127.0.0.1:{server.server_port}")
            finally:
                server.shutdown()
        pieces = re.split(r"\{[^{}]*\}", self.operation.path.partition("?")[0])
        wanted = f"{self.operation.method} .*{'.+'.join(map(re.escape, pieces))}"
        if len(server.requests) != 1 or not re.fullmatch(wanted, server.requests[0]):
            got = ", ".join(server.requests) or "none"
            raise Failed(f"expected the request `{self.route}`, and got {got}")


def call_for(workspace: Workspace, sdk: TargetName) -> Call | None:
    """None for an SDK of models alone."""
    apis = map(workspace.api, workspace.api_names(sdk))
    calls = [(api, group, op) for api in apis for group in api.groups for op in group.operations]
    if not calls:
        return None
    api, group, operation = min(calls, key=lambda call: _unfitness(call[2]))
    target, result = workspace.target(sdk), operation.result
    program = target.example_program(api, [target.call_example(api, group, operation)])
    first = next((reply.type for reply in operation.successes if reply.type), None)
    type_ = first if result.variants else result.type
    body = json.dumps(sample(api, type_, "text")) if type_ else "text"
    framed = {"none": "", "events": f"data: {body}\n\n"}.get(result.encoding, body)
    return Call(program, operation, framed.encode())


def _unfitness(operation: ir.Operation) -> tuple[bool, ...]:
    """Decoding a model shows best that the package's dependencies came with it."""
    result = operation.result
    is_model = result.encoding == "json" and isinstance(result.type, ir.Ref)
    return not is_model, bool(result.variants), operation.method != "GET"


class _Server(ThreadingHTTPServer):
    def __init__(self, call: Call) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.call = call
        self.requests: list[str] = []


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def _answer(self) -> None:
        call = self.server.call
        self.server.requests.append(f"{self.command} {self.path.partition('?')[0]}")
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        statuses = (reply.status for reply in call.operation.successes if reply.type)
        self.send_response(int(next(filter(str.isdigit, statuses), 200)))
        if call.reply:
            self.send_header("Content-Type", call.operation.result.accept)
        self.send_header("Content-Length", str(len(call.reply)))
        self.end_headers()
        self.wfile.write(call.reply)

    do_GET = do_PUT = do_POST = do_PATCH = do_DELETE = do_HEAD = do_OPTIONS = do_TRACE = _answer

    def log_message(self, format: str, *args: object) -> None:
        pass
