# SPDX-License-Identifier: Apache-2.0

"""Java's names, literals, comments, imports and type expressions."""

import html
import json
import re
from collections.abc import Iterable, Sequence

from sdkloom import ir
from sdkloom.ir.names import Scope, camel, pascal
from sdkloom.targets.text import WIDTH, comment_lines, unreserved

KEYWORDS = frozenset(
    """abstract assert boolean break byte case catch char class const continue default do double
    else enum extends false final finally float for goto if implements import instanceof int
    interface long native new null package private protected public return short static strictfp
    super switch synchronized this throw throws transient true try void volatile while""".split()
)
_INHERITED = "clone equals finalize getClass hashCode notify notifyAll toString wait yield".split()
_COMPONENTS = KEYWORDS | {*_INHERITED, "additionalProperties", "builder", "toBuilder"}
_METHODS = KEYWORDS | {*_INHERITED, "builder", "raw", "withOptions"}
_LOCALS = KEYWORDS | {"body", "call", "params", "raw", "transport"}

_LIBRARY = {
    name.rpartition(".")[2]: name
    for name in """com.fasterxml.jackson.databind.JsonNode java.io.InputStream java.math.BigInteger
    java.time.LocalDate java.time.OffsetDateTime java.util.List java.util.Map java.util.Optional
    java.util.UUID java.util.function.Consumer""".split()
}
_RUNTIME = frozenset(
    """ApiResponse CallOptions ClientBuilder Codec Codecs EventStream Json ModelBuilder Nullable
    OpenEnum Opt OptNull PagedItems Transport Upload WideModel Wire""".split()
)
_OTHERS_IN_USE = frozenset(
    """ApiVersion Boolean Builder CODEC Deprecated Double Integer Long Object Override Raw Record
    String System Unknown Void""".split()
)
_WINDOWS_DEVICE = re.compile(r"(?i)aux|con|nul|prn|(com|lpt)\d")
_SCALARS = {
    ir.Scalar.STRING: ("String", "STRING"),
    ir.Scalar.DATE_TIME: ("OffsetDateTime", "DATE_TIME"),
    ir.Scalar.DATE: ("LocalDate", "DATE"),
    ir.Scalar.UUID: ("UUID", "UUID"),
    ir.Scalar.INTEGER: ("Long", "LONG"),
    ir.Scalar.INT32: ("Integer", "INT"),
    ir.Scalar.INT64: ("Long", "LONG"),
    ir.Scalar.UINT64: ("BigInteger", "BIG_INTEGER"),
    ir.Scalar.NUMBER: ("Double", "DOUBLE"),
    ir.Scalar.BOOLEAN: ("Boolean", "BOOLEAN"),
    ir.Scalar.ANY: ("JsonNode", "JSON"),
    ir.Scalar.FILE: ("Upload", "UPLOAD"),
}
_PRIMITIVES = {"Long": "long", "Integer": "int", "Double": "double", "Boolean": "boolean"}
_COMMENT_OR_STRING = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|/\*\*[^*]*(?:\*(?!/)[^*]*)*\*/')
_TYPE_NAME = re.compile(r"[A-Z](?<![.\w][A-Z])\w*")
_CODE_SPAN = re.compile(r"(`+)([^`\n]+)\1")
# `\u` starts an escape even inside a comment.
_JAVADOC_SYNTAX = re.compile(r"@|(?<=\*)/|\\(?=u)|[^\x00-\x7f]")


def package_of(api_name: str) -> str:
    return unreserved(api_name, KEYWORDS | {"runtime"})


def component(name: str) -> str:
    return unreserved(camel(name), _COMPONENTS)


def method(name: str) -> str:
    return unreserved(camel(name), _METHODS)


def local(name: str) -> str:
    return unreserved(camel(name), _LOCALS)


def constant(name: str) -> str:
    return unreserved(name.upper(), ("CODEC",))


def fits_long(value: int) -> bool:
    return -(2**63) <= value < 2**63


def literal(value: str | int | bool) -> str:
    """JSON's string escapes are all Java's too."""
    if isinstance(value, str | bool):
        return json.dumps(value)
    if not fits_long(value):
        return f'new BigInteger("{value}")'
    return str(value) if abs(value) < 2**31 else f"{value}L"


def listed(opening: str, items: Sequence[str], closing: str, column: int) -> str:
    """On one line if that fits after `column`, or else an item to a line."""
    flat = f"{opening}{', '.join(items)}{closing}"
    if not items or (column + len(flat) <= WIDTH and "\n" not in flat):
        return flat
    body = indented(",\n".join(items), 4)
    return f"{opening.rstrip()}\n{body}{closing}"


def indented(text: str, columns: int) -> str:
    """Of text with no blank lines."""
    return " " * columns + text.replace("\n", "\n" + " " * columns)


def prose(text: str, deprecated: bool = False, default: str | None = None) -> list[str]:
    """A description as lines of Javadoc, in ASCII so that no compiler setting can misread it."""
    if default not in (None, "null"):
        text += f"\n\nThe server's default is `{default}`."
    if deprecated:
        text += "\n\nDeprecated."
    if not text:
        return []
    escaped = _escaped("\n".join(comment_lines(text)))
    escaped = _CODE_SPAN.sub(_code, escaped) if "`" in escaped else escaped
    return escaped.strip().replace("\n\n", "\n\n<p>").splitlines()


def _code(span: re.Match[str]) -> str:
    """`{@code}` would show an entity as it is, and end at a brace."""
    return f"<code>{span[2]}</code>" if re.search("[&{}]", span[2]) else f"{{@code {span[2]}}}"


def route(operation: ir.Operation) -> str:
    """As a line of Javadoc, which is never wrapped."""
    return f"<code>{operation.method} {_escaped(' '.join(comment_lines(operation.path)))}</code>"


def _escaped(text: str) -> str:
    return _JAVADOC_SYNTAX.sub(lambda match: f"&#{ord(match[0])};", html.escape(text, quote=False))


def javadoc(lines: Sequence[str], tagged: Iterable[tuple[str, Sequence[str]]] = ()) -> str:
    """A whole comment with its final newline, or nothing. A tag with no text is left out."""
    tags = [
        f"{tag} {line}" if index == 0 else f"    {line}"
        for tag, text in tagged
        for index, line in enumerate(text)
    ]
    if len(lines) == 1 and not tags:
        return f"/** {lines[0]} */\n"
    body = [*lines, "", *tags] if lines and tags else [*lines, *tags]
    return (
        "".join(["/**\n", *(f" * {line}".rstrip() + "\n" for line in body), " */\n"])
        if body
        else ""
    )


def type_names(code: str) -> set[str]:
    """The capitalised names that `code` uses without a qualifier."""
    return set(_TYPE_NAME.findall(_COMMENT_OR_STRING.sub("", code)))


def imports(names: set[str], root_package: str) -> list[str]:
    """Those of `names` that come from the JDK, Jackson or the runtime, in full."""
    return [
        *(_LIBRARY[name] for name in names & _LIBRARY.keys()),
        *(f"{root_package}.runtime.{name}" for name in names & _RUNTIME),
    ]


class Types:
    """Names the classes of one API, which share a package, and spells its types."""

    def __init__(self, api: ir.Api) -> None:
        self.api = api
        self.client = f"{pascal(api.name)}Client"
        self.example = f"{pascal(api.name)}Example"
        reserved = {*_LIBRARY, *_RUNTIME, *_OTHERS_IN_USE}
        files = {name.lower() for name in ("ApiVersion", self.client, self.example)}
        self.declared = {
            name: f"{name}_"
            if name in reserved or name.lower() in files or _WINDOWS_DEVICE.fullmatch(name)
            else name
            for name in api.declarations
        }
        scope = Scope([*api.declarations, *files])
        self.groups = {
            group.name: scope.claim(f"{pascal(group.name)}Operations", group.name)
            if group.name
            else self.client
            for group in api.groups
        }
        self.params = {
            (group.name, op.name): scope.claim(pascal(f"{group.name} {op.name} params"), op.id)
            for group in api.groups
            for op in group.operations
            if op.named_parameters
        }

    def boxed(self, type_: ir.Type) -> str:
        match type_:
            case ir.Ref(name):
                return self.declared[name]
            case ir.Nullable(inner):
                return f"@Nullable {self.boxed(inner)}"
            case ir.ListOf(item):
                return f"List<{self.boxed(item)}>"
            case ir.MapOf(value):
                return f"Map<String, {self.boxed(value)}>"
        return _SCALARS[type_][0]

    def plain(self, type_: ir.Type) -> str:
        """A primitive where there is one."""
        boxed = self.boxed(type_)
        return _PRIMITIVES.get(boxed, boxed)

    def codec(self, type_: ir.Type) -> str:
        match type_:
            case ir.Ref(name):
                return f"{self.declared[name]}.CODEC"
            case ir.Nullable(inner):
                return f"Codecs.nullable({self.codec(inner)})"
            case ir.ListOf(item):
                return f"Codecs.list({self.codec(item)})"
            case ir.MapOf(value):
                return f"Codecs.map({self.codec(value)})"
        return f"Codecs.{_SCALARS[type_][1]}"

    @staticmethod
    def is_wrapped(variant: ir.Variant) -> bool:
        """A declared type implements its unions. Any other needs a record around it."""
        return not isinstance(variant.type, ir.Ref)

    def wrapper(self, variant: ir.Variant) -> str:
        return unreserved(f"Of{pascal(variant.name)}", self.api.declarations)

    def variant(self, union: ir.Union, variant: ir.Variant) -> str:
        if self.is_wrapped(variant):
            return f"{self.declared[union.name]}.{self.wrapper(variant)}"
        return self.boxed(variant.type)
