# SPDX-License-Identifier: Apache-2.0

"""Python's names, literals, docstrings and type expressions."""

import re
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

from sdkloom import ir
from sdkloom.ir.names import pascal
from sdkloom.targets.text import WIDTH, comment_lines, unreserved

# Written out, because `keyword.kwlist` depends on the interpreter that runs us.
KEYWORDS = frozenset(
    """False None True and as assert async await break class continue def del elif else except
    finally for from global if import in is lambda nonlocal not or pass raise return try while with
    yield""".split()
)
BUILTIN_TYPES = frozenset(("bool", "dict", "float", "list", "str"))
_LOCALS = KEYWORDS | {"self", "body", "options", "l"}
_MEMBERS = KEYWORDS | {"m", "rt", "builtins"}
_CLIENT_MEMBERS = _MEMBERS | {"raw", "close", "aclose", "property"}
_MODEL_ATTRIBUTES = frozenset(
    """construct copy from_orm json mro parse_file parse_obj parse_raw register schema schema_json
    validate update_forward_refs model_computed_fields model_config model_construct model_copy
    model_dump model_dump_json model_extra model_fields model_fields_set model_json_schema
    model_post_init model_parametrized_name model_rebuild model_validate model_validate_json
    model_validate_strings""".split()
)
_FIELDS = KEYWORDS | BUILTIN_TYPES | _MODEL_ATTRIBUTES | {"rt", "l"}
# To a model that is defined earlier, such a name would mean the builtin.
_BUILTIN_CLASSES = re.compile(
    r"""(Arithmetic|Assertion|Attribute|BlockingIO|BrokenPipe|Buffer|ChildProcess|EOF|Environment
    |Connection(Aborted|Refused|Reset)?|FileExists|FileNotFound|FloatingPoint|IO|Import(Cycle)?
    |Indentation|Index|Interrupted|IsADirectory|Key|Lookup|Memory|ModuleNotFound|Name|NotADirectory
    |NotImplemented|OS|Overflow|Permission|ProcessLookup|PythonFinalization|Recursion|Reference
    |Runtime|Syntax|System|Tab|Timeout|Type|UnboundLocal|Unicode(Decode|Encode|Translate)?|Value
    |Windows|ZeroDivision)Error
    |(Bytes|(Pending)?Deprecation|Encoding|Future|Import|Resource|Runtime|Syntax|Unicode|User)?Warning
    |(Base)?Exception(Group)?|Stop(Async)?Iteration|(Generator|System)Exit|KeyboardInterrupt
    |Ellipsis|NotImplemented""",
    re.VERBOSE,
)
_DECLARATIONS = KEYWORDS | set(
    "Annotated Field I Literal MISSING O TypeAlias TypeAliasType".split()
)
_SUBPACKAGES = KEYWORDS | {"runtime", "decode", "encode"}
_SCALARS = {
    ir.Scalar.STRING: "str",
    ir.Scalar.DATE_TIME: "rt.DateTime",
    ir.Scalar.DATE: "rt.Date",
    ir.Scalar.UUID: "rt.Uuid",
    ir.Scalar.NUMBER: "float",
    ir.Scalar.BOOLEAN: "bool",
    ir.Scalar.ANY: "rt.JsonValue",
    ir.Scalar.FILE: "rt.Upload",
    **dict.fromkeys(
        (ir.Scalar.INTEGER, ir.Scalar.INT32, ir.Scalar.INT64, ir.Scalar.UINT64), "rt.Int"
    ),
}


def local(name: str) -> str:
    return unreserved(name, _LOCALS)


def member(name: str, *, of_client: bool) -> str:
    return unreserved(name, _CLIENT_MEMBERS if of_client else _MEMBERS)


def field_name(field: ir.Field) -> str:
    return unreserved(field.name, _FIELDS)


@cache
def type_name(declared: str) -> str:
    if _BUILTIN_CLASSES.fullmatch(declared):
        return f"{declared}_"
    return unreserved(declared, _DECLARATIONS)


def subpackage(api_name: str) -> str:
    return unreserved(api_name, _SUBPACKAGES)


def client_name(api: ir.Api) -> str:
    return f"{pascal(api.name)}Client"


def literal(value: Any) -> str:
    """In ASCII, so that a line's length is its width. Tuples are written as lists."""
    if isinstance(value, dict):
        return f"{{{', '.join(f'{literal(key)}: {literal(v)}' for key, v in value.items())}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(literal, value))}]"
    if not isinstance(value, str):
        return repr(value)
    quote = "'" if value.count('"') > value.count("'") else '"'
    return quote + value.encode("unicode_escape").decode().replace(quote, f"\\{quote}") + quote


def prose(description: str, deprecated: bool = False, default: str | None = None) -> str:
    notes = [description.strip()]
    notes += [] if default in (None, "null") else [f"The server's default is `{default}`."]
    return "\n\n".join(filter(None, [*notes, "Deprecated." * deprecated]))


def docstring(text: str, indent: str = "") -> str:
    """Indented, with no final newline. Empty if there is nothing to say."""
    lines = comment_lines(text, WIDTH - 6 - len(indent))
    if not (first := "\n".join(lines).strip()):
        return ""
    first, _, rest = first.replace("\\", "\\\\").replace('"""', r"\"\"\"").partition("\n")
    if first.startswith('"'):
        first = f"\\{first}"
    if rest:
        return f'{indent}"""{first}\n{textwrap.indent(textwrap.dedent(rest), indent)}\n{indent}"""'
    # A quote or backslash may not touch the closing quotes.
    stop = "." if first.endswith(('"', "\\")) else ""
    return f'{indent}"""{first}{stop}"""'


@dataclass(frozen=True)
class Types:
    """Spells types as seen from one scope."""

    qualifier: str = ""
    shadowed: frozenset[str] = frozenset()
    """Builtin types whose names mean something else here, such as a method called `list`."""
    deferred: frozenset[str] = frozenset()
    """Declarations whose validators are not to be built into another's."""

    def annotation(self, type_: ir.Type) -> str:
        match type_:
            case ir.Ref(name) if name in self.deferred:
                return f"rt.Deferred[{self.qualifier}{type_name(name)}]"
            case ir.Ref(name):
                return self.qualifier + type_name(name)
            case ir.Nullable(inner):
                return f"{self.annotation(inner)} | None"
            case ir.MapOf(value):
                return f"{self._builtin('dict')}[{self._builtin('str')}, {self.annotation(value)}]"
            case ir.ListOf(item):
                return f"{self._builtin('list')}[{self.annotation(item)}]"
        return self._builtin(_SCALARS[type_])

    def _builtin(self, name: str) -> str:
        return f"builtins.{name}" if name in self.shadowed else name


def import_order(name: str) -> str:
    """A sort key that follows ruff: case is ignored, and digits with no leading 0 are a number."""

    def number(digits: re.Match[str]) -> str:
        return f"{digits[0]} " if digits[0][0] == "0" else f"1{digits[0]:0>130}"

    return re.sub(r"\d+", number, name.lower())


def imported_names(declared: Iterable[str]) -> list[str]:
    """In ruff's order, where names in capitals count as constants and come first."""
    names = map(type_name, declared)
    return sorted(names, key=lambda n: (len(n) == 1 or not n.isupper(), import_order(n)))


def import_block(code: str, *sections: dict[str, str]) -> str:
    """Each section maps a pattern to the `module` or `module:name` that code with it needs."""
    blocks = []
    for section in sections:
        names: dict[str, list[str]] = {}
        for pattern, needed in section.items():
            if re.search(pattern, code):
                module, _, name = needed.partition(":")
                names.setdefault(module, []).append(name)
        blocks.append(
            "".join(
                f"from {module} import {', '.join(used)}\n" if any(used) else f"import {module}\n"
                for module, used in names.items()
            )
        )
    return "\n".join(filter(None, blocks))
