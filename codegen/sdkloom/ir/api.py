# SPDX-License-Identifier: Apache-2.0

"""One spec, whole."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from sdkloom.diagnostics import Diagnostic
from sdkloom.ir.operations import Operation
from sdkloom.ir.types import Declaration, Type


@dataclass(frozen=True, slots=True, kw_only=True)
class Scheme:
    """Where one of the client's credentials goes."""

    name: str
    credential: Literal["token", "basic", "api_key"]
    """The client has one token and one user and password, and an API key for each scheme name."""
    place: Literal["header", "query", "cookie"] = "header"
    wire_name: str = "Authorization"
    prefix: str = ""
    description: str = ""


@dataclass(frozen=True, slots=True)
class Server:
    """A caller's base URL replaces `url`. If `url` is only a path, it completes a bare origin."""

    url: str = ""
    variables: tuple[tuple[str, str], ...] = ()
    """Each `{name}` in `url`, with its default."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Group:
    name: str
    """Empty for operations that sit on the client itself."""
    description: str
    operations: tuple[Operation, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Api:
    name: str
    title: str
    description: str
    version: str
    version_header: str = ""
    """A header that carries `version` on every call."""
    server: Server = Server()
    schemes: tuple[Scheme, ...] = ()
    token_url: str = ""
    """For OAuth2 client credentials. It may be relative to the base URL."""
    groups: tuple[Group, ...] = ()
    """Empty for a JSON Schema, which gets models and no client."""
    declarations: Mapping[str, Declaration]
    schemas: Mapping[str, Type]
    """The type of each schema, by the name that the spec gives it."""
    warnings: tuple[Diagnostic, ...] = ()

    @property
    def operations(self) -> list[Operation]:
        return [operation for group in self.groups for operation in group.operations]
