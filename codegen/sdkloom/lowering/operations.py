# SPDX-License-Identifier: Apache-2.0

"""Paths become groups of named operations."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import quote

from sdkloom import ir
from sdkloom.diagnostics import suggest, unusable
from sdkloom.ir.names import Scope, pascal, snake
from sdkloom.lowering import media
from sdkloom.lowering.findings import Findings
from sdkloom.lowering.pagination import lower_pagination
from sdkloom.lowering.replies import lower_replies
from sdkloom.lowering.requests import PLACEHOLDER, arrange, lower_parameter, lower_payload
from sdkloom.lowering.security import Security, server_of
from sdkloom.lowering.types import TypeLowering
from sdkloom.spec.documents import Node, Spec

_METHODS = ("get", "put", "post", "delete", "options", "head", "patch", "trace")
_IDEMPOTENT = ("GET", "HEAD", "PUT", "DELETE", "OPTIONS", "TRACE")
_EXTENSIONS = tuple(f"x-sdkloom-{name}" for name in ("name", "group", "idempotent", "pagination"))


class _Route(NamedTuple):
    path: str
    method: str
    item: Node
    node: Node

    @property
    def identity(self) -> str:
        return f"{self.method} {self.path}"

    @property
    def group(self) -> str:
        """As the spec spells it."""
        tags = self.node["tags"].elements()
        if "x-sdkloom-group" in self.node:
            return self.node.text("x-sdkloom-group")
        return str(tags[0].value) if tags else ""

    @property
    def short_id(self) -> str:
        """The operation id without the path and method that FastAPI appends."""
        given = self.node.text("operationId")
        appended = re.sub(r"\W", "_", self.path) + f"_{self.method.lower()}"
        return (
            given.removesuffix(appended)
            or given
            or PLACEHOLDER.sub(r" by \1 ", self.identity.lower())
        )


class OperationLowering:
    def __init__(
        self, spec: Spec, types: TypeLowering, security: Security, findings: Findings, version: str
    ) -> None:
        self.version_header = ""
        self._spec = spec
        self._types = types
        self._security = security
        self._findings = findings
        self._version = version

    def lower_all(self) -> tuple[ir.Group, ...]:
        routes = list(self._routes())
        repeats = Counter(pascal(route.short_id).lower() for route in routes)
        by_group: dict[str, list[_Route]] = {}
        for route in routes:
            by_group.setdefault(route.group and snake(route.group).replace("_", ""), []).append(
                route
            )
        group_names = [
            members[0].group and snake(members[0].group) for members in by_group.values()
        ]
        descriptions = {
            tag.text("name"): tag.text("description") for tag in self._spec.root["tags"].elements()
        }

        groups = []
        for group_name, members in zip(group_names, by_group.values(), strict=True):
            scope = Scope(() if group_name else filter(None, group_names))
            operations: list[ir.Operation] = []
            for route, name in zip(members, scope.claim_all(_wishes(members)), strict=True):
                is_unique = repeats[pascal(route.short_id).lower()] == 1
                prefix = pascal(route.short_id if is_unique else f"{group_name} {name}")
                with self._findings.collecting():
                    operations += self._lower(route, name, prefix, scope)
            description = descriptions.get(members[0].group, "")
            groups.append(
                ir.Group(name=group_name, description=description, operations=tuple(operations))
            )
        return tuple(sorted(groups, key=lambda group: group.name))

    def _routes(self) -> Iterator[_Route]:
        for path, reference in self._spec.root["paths"].members():
            if path.startswith("x-"):
                continue
            with self._findings.collecting():
                item = self._spec.follow(reference)
                for key, node in item.members():
                    if key.lower() in _METHODS:
                        yield _Route(path, key.upper(), item, self._spec.follow(node))

    def _lower(self, route: _Route, name: str, prefix: str, scope: Scope) -> list[ir.Operation]:
        node = route.node
        for key, member in node.members():
            if key.startswith("x-sdkloom") and key not in _EXTENSIONS:
                remedy = suggest(key, _EXTENSIONS, "Remove it.")
                raise unusable(
                    "unknown-extension", f"`{key}` means nothing", remedy, member.location
                )
        idempotent = node.mapping.get("x-sdkloom-idempotent", route.method in _IDEMPOTENT)
        if not isinstance(idempotent, bool):
            raise node["x-sdkloom-idempotent"].misshapen("true or false")

        path = route.path.partition("#")[0]
        declared, has_authorization = self._parameters(route, prefix)
        payload = lower_payload(self._spec.follow(node["requestBody"]), prefix, self._types)
        parameters = arrange(path, [*declared, *payload.fields], node, self._types)
        replies = lower_replies(node, route.method, prefix, self._spec, self._types)
        operation = ir.Operation(
            name=name,
            id=node.text("operationId") or route.identity,
            method=route.method,
            path=_encoded(path),
            parameters=tuple(parameters),
            body=payload.body,
            form=payload.form,
            result=replies.result,
            request_media_types=media.offered(self._spec.follow(node["requestBody"])),
            reply_media_types=replies.media_types,
            successes=replies.successes,
            errors=replies.errors,
            security=self._security.of(node, has_authorization),
            idempotent=idempotent,
            server=self._server(route),
            summary=node.text("summary"),
            description=node.text("description"),
            deprecated=node["deprecated"].value is True,
            source=node.location,
        )
        alternates = [
            replace(
                operation,
                name=scope.claim(f"{name}_{suffix}", route.identity),
                result=result,
                alternate=True,
            )
            for suffix, result in replies.alternates.items()
        ]
        if "x-sdkloom-pagination" in node:
            pagination = lower_pagination(
                node["x-sdkloom-pagination"], parameters, replies.result, self._types
            )
            operation = replace(
                operation,
                pagination=pagination,
                pages_name=scope.claim(f"{name}_all", route.identity),
            )
        return [operation, *alternates]

    def _parameters(self, route: _Route, prefix: str) -> tuple[list[ir.Parameter], bool]:
        """Without the headers that the client sets itself. The flag is for `Authorization`."""
        found: dict[tuple[str, str], ir.Parameter] = {}
        for reference in route.item["parameters"].elements() + route.node["parameters"].elements():
            parameter = lower_parameter(self._spec.follow(reference), prefix, self._types)
            is_header = parameter.place == "header"
            if (
                is_header
                and parameter.default == json.dumps(self._version)
                and "version" in parameter.name
            ):
                self.version_header = parameter.wire_name
            else:
                found[
                    parameter.place,
                    parameter.wire_name.lower() if is_header else parameter.wire_name,
                ] = parameter
        for reserved in ("accept", "content-type", "content-length", "host"):
            found.pop(("header", reserved), None)
        has_authorization = found.pop(("header", "authorization"), None) is not None
        return list(found.values()), has_authorization

    def _server(self, route: _Route) -> str:
        server = server_of(route.node if route.node["servers"].value else route.item)
        if server == server_of(self._spec.root):
            return ""
        defaults = dict(server.variables)
        return PLACEHOLDER.sub(lambda match: defaults.get(match[1], match[0]), server.url)


def _wishes(routes: list[_Route]) -> list[tuple[str, str]]:
    """Where shortening makes two ids the same, the method and path tell them apart."""
    names = [snake(route.node.text("x-sdkloom-name") or route.short_id) for route in routes]
    counts = Counter(names)
    wishes = []
    for route, name in zip(routes, names, strict=True):
        given = (
            route.node.text("x-sdkloom-name") or route.node.text("operationId") or route.identity
        )
        is_ambiguous = counts[name] > 1 and snake(given) != name
        wishes.append(
            (
                snake(given) if is_ambiguous else name,
                given if given == name else given + route.identity,
            )
        )
    return wishes


def _encoded(path: str) -> str:
    pieces = PLACEHOLDER.split(path if path.startswith("/") else f"/{path}")
    return "".join(
        f"{{{piece}}}" if index % 2 else quote(piece, safe="/:@!$&'()*+,;=?%")
        for index, piece in enumerate(pieces)
    )
