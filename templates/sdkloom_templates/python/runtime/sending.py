"""Redirects, and when to try again."""

import random
import re
import time
from email.utils import mktime_tz, parsedate_tz
from typing import Any

import httpx2

from .connections import Connection
from .request import Outgoing

_MAX_REDIRECTS = 10
_MAX_RETRY_AFTER_SECONDS = 60


async def send(connection: Connection, outgoing: Outgoing, deadline: float) -> httpx2.Response:
    """One attempt, with its redirects.

    They are followed here, as httpx2 would carry API keys and custom headers to another origin.
    A request with a body is never sent to one.
    """
    auth: Any = httpx2.USE_CLIENT_DEFAULT
    response = await connection.send(outgoing, deadline, auth=auth)
    for _ in range(_MAX_REDIRECTS):
        if response.next_request is None:
            break
        old, new, status = response.request.url, response.next_request.url, response.status_code
        outgoing = outgoing.copy()
        outgoing.url, outgoing.query = str(new), []
        if status == 303 and outgoing.method != "HEAD":
            outgoing.method, outgoing.content, outgoing.parts = "GET", None, []
            outgoing.headers.pop("content-type", None)
        # After 301 or 302, browsers turn a write into a GET, which would look like success.
        is_read = outgoing.method in ("GET", "HEAD")
        is_foreign = (old.scheme, old.host, old.port) != (new.scheme, new.host, new.port)
        if new.scheme not in ("http", "https") or (not is_read and (is_foreign or status < 307)):
            break
        if is_foreign:
            accept = {"accept": outgoing.headers["accept"]}
            outgoing, auth = Outgoing(outgoing.method, outgoing.url, accept), None
        await connection.discard(response)
        response = await connection.send(outgoing, deadline, auth=auth)
    return response


def backoff(retries_so_far: int) -> float:
    return 0.5 * 2.0 ** min(retries_so_far, 4) * random.uniform(0.5, 1)


def retry_delay(retries_so_far: int, response: httpx2.Response) -> float | None:
    """How long to wait before trying again, or None if that is no use."""
    if response.status_code not in (408, 429) and response.status_code < 500:
        return None
    asked = response.headers.get("retry-after", "")
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", asked):
        delay = float(asked)
    elif (date := parsedate_tz(asked)) and date[0] <= 9999:
        delay = mktime_tz(date) - time.time()
    else:
        return backoff(retries_so_far)
    return None if delay > _MAX_RETRY_AFTER_SECONDS else max(delay, 0)
