# SPDX-License-Identifier: Apache-2.0

"""Go's names and type expressions.

The IR's names differ by more than letter case, so writing `ID` for `Id` cannot make two collide.
"""

import re
from functools import cache

from sdkloom import ir
from sdkloom.ir.names import Scope
from sdkloom.targets.text import unreserved

_INITIALISMS = {
    word.lower(): word
    for word in """ACL API ASCII CPU CSS CSV DNS EOF GUID HTML HTTP HTTPS ID IDs IP IPs JSON JWT OAuth
    OIDC PID RAM RPC SDK SLA SMTP SQL SSH SSL TCP TLS TTL UDP UI UID URI URIs URL URLs UTF8 UUID
    UUIDs VM XML""".split()
}
_WORD = re.compile(r"[A-Z][a-z][a-z0-9]*")
_KEYWORDS = frozenset(
    """break case chan const continue default defer else fallthrough for func go goto if import
    interface map package range return select struct switch type var""".split()
)
# What generated methods and examples themselves refer to.
_IN_USE = _KEYWORDS | frozenset(
    """any bool context core ctx error false float64 int int32 int64 io iter json new nil string time
    true uint64""".split()
)
_LOCALS = _IN_USE | {"body", "c", "opts", "params"}
# Names that the go command treats specially, or refuses for the sake of Windows.
_PACKAGES = _IN_USE | frozenset(
    """aux client con documentation err event fmt init internal log main nul os prn result strings
    testdata vendor""".split()
    + [f"{port}{digit}" for port in ("com", "lpt") for digit in range(1, 10)]
)
_EXPORTS = frozenset(("APIVersion", "Client", "NewClient"))
_CODEC = frozenset(("MarshalJSON", "UnmarshalJSON"))
_FIELDS = _CODEC | {"AdditionalProperties", "GoString", "LogValue"}
# `go vet` wants the standard library's signatures for these.
_METHODS = _CODEC | frozenset(
    """GobDecode GobEncode MarshalXML ReadByte ReadRune UnmarshalXML UnreadByte UnreadRune
    WriteByte""".split()
)
CORE = "core"
_SCALARS = {
    ir.Scalar.STRING: ("string", ""),
    ir.Scalar.DATE_TIME: ("time.Time", "time"),
    ir.Scalar.DATE: ("core.Date", CORE),
    ir.Scalar.UUID: ("string", ""),
    ir.Scalar.INTEGER: ("int64", ""),
    ir.Scalar.INT32: ("int32", ""),
    ir.Scalar.INT64: ("int64", ""),
    ir.Scalar.UINT64: ("uint64", ""),
    ir.Scalar.NUMBER: ("float64", ""),
    ir.Scalar.BOOLEAN: ("bool", ""),
    ir.Scalar.ANY: ("json.RawMessage", "encoding/json"),
    ir.Scalar.FILE: ("core.File", CORE),
}


def package_name(api_name: str) -> str:
    return unreserved(api_name, _PACKAGES)


@cache
def exported(name: str) -> str:
    """Of a snake_case name."""
    return "".join([_INITIALISMS.get(word) or word.capitalize() for word in name.split("_")])


def field_name(name: str) -> str:
    return unreserved(exported(name), _FIELDS)


def variant_name(variant: ir.Variant) -> str:
    """One that is named for its type is spelt like that type, acronyms and all."""
    name = field_name(variant.name)
    own = type_name(variant.type.name) if isinstance(variant.type, ir.Ref) else name
    return unreserved(own, _FIELDS) if own.lower() == name.lower() else name


def method_name(name: str) -> str:
    return unreserved(exported(name), _METHODS)


def local_name(name: str) -> str:
    first, _, rest = name.partition("_")
    return unreserved(first + exported(rest), _LOCALS)


@cache
def type_name(declared: str) -> str:
    name = _WORD.sub(lambda word: _INITIALISMS.get(word[0].lower(), word[0]), declared)
    return unreserved(name, _EXPORTS)


class Names:
    """The names that Go adds to a package. A schema keeps its own, and these make way."""

    def __init__(self, api: ir.Api) -> None:
        scope = Scope([*api.declarations, *_EXPORTS])

        def claim(wanted: str, *identity: str) -> str:
            return scope.claim(wanted, " ".join(identity))

        self.services = {
            group.name: claim(f"{exported(group.name)}Service", group.name)
            for group in api.groups
            if group.name
        }
        self.params = {
            (group.name, op.name): claim(
                f"{exported(group.name)}{exported(op.name)}Params", group.name, op.name
            )
            for group in api.groups
            for op in group.operations
            if op.named_parameters
        }
        self.constants = {
            (name, member.value): claim(type_name(name) + exported(member.name), name, member.name)
            for name, declaration in api.declarations.items()
            if isinstance(declaration, ir.Enum)
            for member in declaration.members
        }


class Types:
    """Spells the types of one API for one file, and notes what that file must import."""

    def __init__(self, qualifier: str = "") -> None:
        self.qualifier = qualifier
        self.imports: set[str] = set()

    def of(self, type_: ir.Type) -> str:
        if isinstance(type_, ir.Scalar):
            text, path = _SCALARS[type_]
            if path:
                self.imports.add(path)
            return text
        if isinstance(type_, ir.Ref):
            return self.qualifier + type_name(type_.name)
        if isinstance(type_, ir.Nullable):
            return f"*{self.of(type_.inner)}"
        if isinstance(type_, ir.ListOf):
            return f"[]{self.of(type_.item)}"
        return f"map[string]{self.of(type_.value)}"

    def optional(self, type_: ir.Type, pointer: str = "") -> str:
        self.imports.add(CORE)
        wrapper = "OptNull" if isinstance(type_, ir.Nullable) else "Opt"
        return f"core.{wrapper}[{pointer}{self.of(ir.non_null(type_))}]"

    def or_nil(self, type_: ir.Type) -> str:
        """A type whose nil can stand for no value."""
        has_nil = type_ is ir.Scalar.ANY or isinstance(type_, ir.Nullable)
        return self.of(type_) if has_nil else f"*{self.of(type_)}"
