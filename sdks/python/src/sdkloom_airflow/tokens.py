# SPDX-License-Identifier: Apache-2.0

"""Airflow's two kinds of token: the one that a worker signs, and the one that a task is given."""

from __future__ import annotations

import base64
import hmac
import json
import math
import threading
import time
from typing import TYPE_CHECKING
from urllib.parse import unquote

from . import ArgumentError, Attempt

if TYPE_CHECKING:
    import httpx2

_WORKER_ROUTES = "/edge_worker/v1/"


class EdgeToken:
    """The `token` of an Edge client. It signs a JWT that is good for one path only.

    `secret` is Airflow's `[api_auth] jwt_secret`, and `issuer` is needed once `jwt_issuer` is set.
    """

    def __init__(
        self, secret: str, *, issuer: str | None = None, audience: str = "api", lifetime: int = 60
    ) -> None:
        if not secret:
            raise ArgumentError("EdgeToken needs a secret")
        self._secret = secret.encode()
        self._claims = {"aud": audience} | ({"iss": issuer} if issuer else {})
        self._lifetime = lifetime

    def __call__(self, attempt: Attempt) -> str:
        _, found, route = attempt.path.partition(_WORKER_ROUTES)
        if not found:
            raise ArgumentError("only a worker's routes take a worker's token")
        now = int(time.time())
        # Despite its name, `method` is the rest of the path as the server sees it after decoding.
        claims = {"method": unquote(route), "iat": now, "nbf": now, "exp": now + self._lifetime}
        parts = ({"alg": "HS512", "typ": "JWT"}, claims | self._claims)
        signed = ".".join(_base64url(json.dumps(part).encode()) for part in parts)
        return f"{signed}.{_base64url(hmac.digest(self._secret, signed.encode(), 'sha512'))}"


class TaskToken:
    """A task's token, which any reply of the Execution API may replace."""

    def __init__(self, first: str) -> None:
        self._value = first
        # The first comes from the scheduler's clock, so it is never compared with the server's.
        self._issued_at = -math.inf
        self._lock = threading.Lock()

    def current(self, _: Attempt | None = None) -> str:
        """For a client's `token`."""
        return self._value

    def observe(self, response: httpx2.Response, _: Attempt | None = None) -> None:
        """For a client's `on_response`. A late reply cannot bring an older token back."""
        if offered := response.headers.get("Refreshed-API-Token"):
            with self._lock:
                issued_at = _issue_time(offered, self._issued_at)
                if issued_at >= self._issued_at:
                    self._value, self._issued_at = offered, issued_at


def _base64url(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def _issue_time(token: str, otherwise: float) -> float:
    try:
        return float(json.loads(base64.urlsafe_b64decode(token.split(".")[1] + "=="))["iat"])
    except (LookupError, TypeError, ValueError):
        return otherwise
