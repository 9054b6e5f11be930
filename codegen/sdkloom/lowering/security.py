# SPDX-License-Identifier: Apache-2.0

"""Security schemes and servers."""

from dataclasses import replace
from typing import Literal

from sdkloom import ir
from sdkloom.diagnostics import suggest
from sdkloom.lowering.findings import Findings
from sdkloom.spec.documents import Node, Spec

_PLACES: dict[str, Literal["header", "query", "cookie"]] = {
    "header": "header",
    "query": "query",
    "cookie": "cookie",
}
_BEARER = ir.Scheme(name="bearer token", credential="token", prefix="Bearer ")
_BARE = ir.Scheme(name="authorization header", credential="token")


def server_of(holder: Node) -> ir.Server:
    for server in holder["servers"].elements():
        variables = ((name, node.text("default")) for name, node in server["variables"].members())
        return ir.Server(server.text("url"), tuple(variables))
    return ir.Server()


class Security:
    def __init__(self, spec: Spec, findings: Findings) -> None:
        self.token_url = ""
        self._root = spec.root
        self._findings = findings
        self._used: dict[str, ir.Scheme] = {}
        self._declared: dict[str, ir.Scheme | None] = {}
        self._nodes = dict(spec.root["components"]["securitySchemes"].members())
        self._spec = spec

    def used_schemes(self) -> tuple[ir.Scheme, ...]:
        return tuple(self._used.values())

    def of(self, operation: Node, has_authorization_parameter: bool) -> tuple[tuple[str, ...], ...]:
        """Where the spec is silent, whatever credential the client was given is sent."""
        holder = operation if "security" in operation else self._root
        alternatives = [
            [self._scheme(name, node) for name, node in requirement.members()]
            for requirement in holder["security"].elements()
        ]
        if has_authorization_parameter and not alternatives:
            alternatives = [[_BARE]]
        elif "security" not in holder and not self._nodes:
            alternatives = [[_BEARER]]
        elif "security" not in holder:
            alternatives = [[self._scheme(name, node)] for name, node in self._nodes.items()]
        usable: dict[tuple[str, ...], None] = {}
        for alternative in alternatives:
            schemes = [scheme for scheme in alternative if scheme]
            if schemes:
                self._used |= {scheme.name: scheme for scheme in schemes}
                usable[tuple(scheme.name for scheme in schemes)] = None
        return tuple(usable)

    def _scheme(self, name: str, use: Node) -> ir.Scheme | None:
        if name not in self._nodes:
            remedy = suggest(name, self._nodes, "Declare it under components.securitySchemes.")
            self._findings.warn(
                "unknown-scheme", f"no security scheme is named `{name}`", remedy, use
            )
            return None
        if name not in self._declared:
            self._declared[name] = self._read(name, self._spec.follow(self._nodes[name]))
        return self._declared[name]

    def _read(self, name: str, node: Node) -> ir.Scheme | None:
        kind, http, place = (node.text(key).lower() for key in ("type", "scheme", "in"))
        bearer = replace(_BEARER, name=name, description=node.text("description"))
        if kind in ("oauth2", "openidconnect") or (kind, http) == ("http", "bearer"):
            self.token_url = self.token_url or node["flows"]["clientCredentials"].text("tokenUrl")
            return bearer
        if (kind, http) == ("http", "basic"):
            return replace(bearer, credential="basic", prefix="Basic ")
        if kind == "apikey" and place in _PLACES:
            return replace(
                bearer,
                credential="api_key",
                place=_PLACES[place],
                wire_name=node.text("name"),
                prefix="",
            )
        remedy = "Give the client a transport that authenticates."
        self._findings.warn(
            "unsupported-scheme", f"clients cannot do `{http or kind}` authentication", remedy, node
        )
        return None
