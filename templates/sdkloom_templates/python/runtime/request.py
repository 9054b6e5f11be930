"""From a call's arguments to its wire form."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import IO, Any
from urllib.parse import urljoin

import httpx2
from pydantic import MISSING

from . import styles
from .errors import ArgumentError
from .operations import Operation, Service

_UNPRINTABLE = re.compile(r"[^\t\x20-\x7e]")
_HEADER_NAME = re.compile(r"[-!#$%&'*+.^_`|~0-9A-Za-z]+")
_NO_PARTS = (b"--empty--\r\n", "multipart/form-data; boundary=empty")


@dataclass(repr=False, slots=True)
class Outgoing:
    """Header names are in lower case, and pairs are escaped."""

    method: str
    url: str
    headers: dict[str, str]
    query: list[str] = field(default_factory=list)
    cookies: list[str] = field(default_factory=list)
    content: bytes | IO[bytes] | None = None
    parts: list[styles.Part] = field(default_factory=list)

    def copy(self) -> "Outgoing":
        query, cookies, headers = self.query.copy(), self.cookies.copy(), self.headers.copy()
        return Outgoing(self.method, self.url, headers, query, cookies, self.content, self.parts)

    def set_headers(self, headers: Mapping[str, str]) -> None:
        for name, value in headers.items():
            # Checked here because the HTTP library's error would quote the value.
            if not _HEADER_NAME.fullmatch(name):
                raise ArgumentError("a header's name holds a character that HTTP forbids")
            if _UNPRINTABLE.search(value):
                raise ArgumentError(f"{name}: a header must be printable ASCII")
            self.headers[name.lower()] = value.strip()


def base_url_of(service: Service, given: str | None, variables: Mapping[str, str]) -> str:
    """A server that is only a path completes a base URL that has none."""
    values = {**service.server_variables, **variables}
    server = styles.PLACEHOLDER.sub(lambda match: values.get(match[1], match[0]), service.server)
    try:
        url = httpx2.URL(server if given is None else given)
    except httpx2.InvalidURL:
        url = httpx2.URL()
    if url.scheme not in ("http", "https") or not url.host or url.userinfo or url.query:
        raise ArgumentError("base_url must be an http or https URL with no credentials or query")
    if url.path == "/" and "://" not in server:
        url = url.join(server)
    return str(url.copy_with(query=None, fragment=None)).rstrip("/")


def check_arguments(operation: Operation[Any], arguments: Sequence[Any]) -> list[Any]:
    values = [p.check(value) for p, value in zip(operation.parameters, arguments, strict=False)]
    if operation.body:
        values.append(None if arguments[-1] is MISSING else operation.body.check(arguments[-1]))
    return values


def prepare(
    operation: Operation[Any], values: Sequence[Any], base_url: str, headers: Mapping[str, str]
) -> Outgoing:
    outgoing = Outgoing(operation.method, "", {"accept": operation.accept, **headers})
    segments: dict[str, str] = {}
    fields: list[str] = []
    destinations = {"query": outgoing.query, "cookie": outgoing.cookies, "form": fields}
    for parameter, value in zip(operation.parameters, values, strict=False):
        if value is None:
            continue
        if parameter.place == "path":
            segments[parameter.name] = styles.segment(parameter, value)
        elif parameter.place == "header":
            outgoing.set_headers({parameter.name: styles.header_text(parameter, value)})
        elif parameter.place == "form" and operation.form == "multipart":
            outgoing.parts += styles.parts(parameter, value)
        else:
            destinations[parameter.place] += styles.pairs(parameter, value)
    path, _, fixed_query = styles.fill_path(operation.path, segments).partition("?")
    outgoing.url = base_url + path
    if fixed_query:
        outgoing.query.insert(0, fixed_query)

    if operation.body and values[-1]:
        outgoing.content = values[-1].content
        outgoing.headers["content-type"] = operation.body.media_type
    elif operation.form == "urlencoded":
        outgoing.content = "&".join(fields).encode()
        outgoing.headers["content-type"] = "application/x-www-form-urlencoded"
    elif operation.form and outgoing.parts:
        outgoing.headers.pop("content-type", None)
    elif operation.form:
        outgoing.content, outgoing.headers["content-type"] = _NO_PARTS
    return outgoing


def resolve(base_url: str, url: str) -> str:
    return urljoin(f"{base_url}/", url)
