# SPDX-License-Identifier: Apache-2.0

"""A loopback server that records requests and plays back replies."""

import base64
import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Request:
    method: str
    target: str
    headers: Message
    body: bytes
    at: float


class Server(ThreadingHTTPServer):
    """The last reply repeats. See docs/testing.md for a reply's keys."""

    def __init__(self, replies=({"status": 204},)):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.replies = replies
        self.requests = []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.002,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


def body_of(reply):
    if "json" in reply:
        return json.dumps(reply["json"]).encode()
    return (
        base64.b64decode(reply["base64"]) if "base64" in reply else reply.get("text", "").encode()
    )


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def answer(self):
        server = self.server
        reply = server.replies[min(len(server.requests), len(server.replies) - 1)]
        target = self.requestline.split(" ")[1]  # `self.path` hides a doubled slash.
        server.requests.append(
            Request(self.command, target, self.headers, self._body(), time.monotonic())
        )
        time.sleep(reply.get("delayMs", 0) / 1000)
        # A fresh connection for each attempt keeps HTTP libraries from retrying on their own.
        self.close_connection = True
        if not reply.get("drop"):
            with suppress(ConnectionError):
                self._send(reply)

    do_GET = do_HEAD = do_PUT = do_POST = do_PATCH = do_DELETE = do_OPTIONS = answer

    def _body(self):
        if self.headers.get("Transfer-Encoding") != "chunked":
            return self.rfile.read(int(self.headers.get("Content-Length", 0)))
        chunks = []
        while size := int(self.rfile.readline(), 16):
            chunks.append(self.rfile.read(size + 2)[:-2])
        self.rfile.readline()
        return b"".join(chunks)

    def _send(self, reply):
        chunks = (
            [chunk.encode() for chunk in reply["chunks"]] if "chunks" in reply else [body_of(reply)]
        )
        content_type = reply.get("contentType", "application/json" if "json" in reply else None)
        headers = {"Content-Type": content_type, "Connection": "close", **reply.get("headers", {})}
        if reply["status"] != 204:
            headers.setdefault("Content-Length", sum(map(len, chunks)))
        self.send_response(reply["status"])
        for name, value in headers.items():
            if value is not None:
                self.send_header(name, str(value))
        self.end_headers()
        for chunk in chunks if self.command != "HEAD" else ():
            time.sleep(reply.get("chunkDelayMs", 0) / 1000)
            self.wfile.write(chunk)

    def log_message(self, *_):
        pass
