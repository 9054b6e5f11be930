# SPDX-License-Identifier: Apache-2.0

"""A server that does as little as it can, so that a client's own cost shows."""

import json
import socketserver
import threading
from collections.abc import Iterator
from contextlib import contextmanager


def _reply(**members: object) -> bytes:
    body = json.dumps(members)
    head = f"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
    return f"{head}\r\n\r\n{body}".encode()


_VARIABLE = _reply(key="key", value="answer")
_MODEL = _reply(id="answer", created=1, object="model", owned_by="example")


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.requests: list[object] = []
        """The connection that each came on."""


class _Handler(socketserver.StreamRequestHandler):
    server: Server
    disable_nagle_algorithm = True

    def handle(self) -> None:
        for line in self.rfile:
            if line.startswith(b"GET "):
                reply = _MODEL if b"/models/" in line else _VARIABLE
            elif line == b"\r\n":
                self.server.requests.append(self)
                self.wfile.write(reply)


@contextmanager
def serving() -> Iterator[Server]:
    with Server() as server:
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        try:
            yield server
        finally:
            server.shutdown()
