# SPDX-License-Identifier: Apache-2.0

"""A loopback proxy in front of the tests' Airflow, to see and to delay what a client sends."""

import threading
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPMessage
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Exchange:
    method: str
    target: str
    headers: HTTPMessage
    body: bytes
    status: int = 0
    reply_headers: HTTPMessage | None = None


class Proxy(ThreadingHTTPServer):
    def __init__(self, upstream_port):
        super().__init__(("127.0.0.1", 0), _Forwarder)
        self.upstream_port = upstream_port
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.exchanges = []
        self.before_forwarding = lambda exchange: None

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    @property
    def settings(self):
        """What points a worker here."""
        return {
            "AIRFLOW__API__BASE_URL": self.url,
            "AIRFLOW__EDGE__API_URL": f"{self.url}/edge_worker/v1/rpcapi",
        }


class _Forwarder(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def forward(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        exchange = Exchange(self.command, self.path, self.headers, body)
        self.server.before_forwarding(exchange)
        with closing(HTTPConnection("127.0.0.1", self.server.upstream_port)) as upstream:
            upstream.request(self.command, self.path, body or None, dict(self.headers))
            reply = upstream.getresponse()
            content = reply.read()
        exchange.status, exchange.reply_headers = reply.status, reply.headers
        self.server.exchanges.append(exchange)
        self.send_response_only(reply.status)
        for name, value in reply.getheaders():
            if name.lower() not in ("connection", "content-length", "transfer-encoding"):
                self.send_header(name, value)
        if reply.status != 204:
            self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = forward
