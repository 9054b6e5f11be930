# SPDX-License-Identifier: Apache-2.0

"""The declarations of `models.py`, in an order that Python can run."""

from collections.abc import Iterator, Mapping
from typing import Any

from sdkloom import ir
from sdkloom.ir.graph import innermost, parts
from sdkloom.targets.python import layout
from sdkloom.targets.python.adapter import Shape, annotations
from sdkloom.targets.python.layout import STEP
from sdkloom.targets.python.spelling import (
    Types,
    docstring,
    field_name,
    import_block,
    literal,
    prose,
    type_name,
)

_IMPORTS = (
    {r"\(rt\.\w*Model\)": "__future__:annotations"},
    {
        r"\bAnnotated\[": "typing:Annotated",
        r"\bLiteral\[": "typing:Literal",
        ": TypeAlias ": "typing:TypeAlias",
    },
    {
        r"\| MISSING": "pydantic:MISSING",
        r"\bField\(": "pydantic:Field",
        r"\bTypeAliasType\(": "typing_extensions:TypeAliasType",
    },
    {r"\brt\.": "..:runtime as rt"},
)
_spell = Types().annotation


class ModelsFile:
    def __init__(self, api: ir.Api) -> None:
        self._api = api
        self._code: list[str] = []
        """Without docstrings, so that their words bring in no imports."""

    def view(self) -> dict[str, Any]:
        declarations = self._api.declarations.values()
        enums = [item for item in declarations if isinstance(item, ir.Enum)]
        models = [item for item in declarations if isinstance(item, ir.Model)]
        written = annotations(Shape.of(field) for model in models for field in model.fields)
        texts = [
            *(self._alias(enum, _enum(enum)) for enum in enums),
            *(self._class(model, written) for model in models),
            *(
                self._alias(item, _compound(item, quoted=is_early), is_early)
                for item, is_early in _in_order(self._api.declarations)
            ),
        ]
        imports = import_block("\n".join(self._code), *_IMPORTS)
        return {
            "imports": imports and f"{imports}\n",
            "version": layout.assignment("API_VERSION", literal(self._api.version)),
            "declarations": texts,
        }

    def _alias(self, item: ir.Declaration, value: str, is_recursive: bool = False) -> str:
        name = type_name(item.name)
        if is_recursive:
            text = layout.assignment(name, f'TypeAliasType("{name}", {value})')
        else:
            text = layout.assignment(f"{name}: TypeAlias", value)
        self._code.append(text)
        return _lines(text, docstring(prose(item.description, item.deprecated)))

    def _class(self, model: ir.Model, written: Mapping[Shape, str]) -> str:
        base = "rt.ClosedModel" if model.closed and not model.extra else "rt.Model"
        head = f"class {type_name(model.name)}({base})"
        self._code.append(head)
        members = [self._field(field, written[Shape.of(field)]) for field in model.fields]
        if model.extra:
            extra = _spell(ir.MapOf(model.extra))
            self._code.append(f"{extra} Field(")
            members.append(_extra(extra))
        doc = docstring(prose(model.description, model.deprecated), STEP)
        body = "\n\n".join(filter(None, (doc, "\n".join(members)))) or f"{STEP}pass"
        return f"{layout.statement(head, tail=':')}\n{body}"

    def _field(self, field: ir.Field, annotation: str) -> str:
        self._code.append(annotation)
        if field.constant is None:
            default = "" if field.required else "MISSING"
            doc = prose(field.description, field.deprecated, field.default)
        else:
            default = "rt.CONSTANT" if field.required else literal(field.constant)
            doc = prose(field.description, field.deprecated)
        line = layout.declaration(field_name(field), annotation, default, STEP)
        return _lines(line, docstring(doc, STEP))


def _lines(*texts: str) -> str:
    return "\n".join(filter(None, texts))


def _extra(annotation: str) -> str:
    head = f"__pydantic_extra__: {annotation}"
    if layout.fits(f"{STEP}{head} = Field("):
        return layout.statement(f"{head} = Field(init=False)", STEP)
    return layout.statement(head, STEP, " = Field(init=False)")


def _enum(enum: ir.Enum) -> str:
    values = f"Literal{literal([member.value for member in enum.members])}"
    if enum.base is ir.Scalar.STRING:
        return values if enum.closed else f"rt.Open[{values}]"
    return f"rt.{'Exactly' if enum.closed else 'OpenInt'}[{values}]"


def _compound(item: ir.Union | ir.Tuple | ir.Alias, *, quoted: bool) -> str:
    """With `quoted`, the types may be ones that are not defined yet."""

    def forward(expression: str) -> str:
        return f'"{expression}"' if quoted else expression

    if isinstance(item, ir.Alias):
        return forward(_spell(item.type))
    if isinstance(item, ir.Tuple):
        return forward(f"rt.Array[tuple[{', '.join(map(_spell, item.items)) or '()'}]]")
    tags: dict[str, list[str]] = {}
    for variant in item.variants:
        tags.setdefault(_spell(variant.type), []).extend(variant.tags)
    options, arguments = list(tags), ""
    if item.tag is not None:
        options.append("rt.UnknownVariant")
        table = ", ".join(f"{name}: {literal(values)}" for name, values in tags.items() if values)
        arguments = f"{literal(item.tag)}, {{{table}}}"
    return f"Annotated[{forward(' | '.join(options))}, rt.OneOf({arguments})]"


def _in_order(
    declarations: Mapping[str, ir.Declaration],
) -> Iterator[tuple[ir.Union | ir.Tuple | ir.Alias, bool]]:
    """Each after those that it is made of, and whether a cycle made that impossible."""
    waiting = {
        name: item
        for name, item in declarations.items()
        if isinstance(item, ir.Union | ir.Tuple | ir.Alias)
    }
    started: set[str] = set()
    stack = list(reversed(waiting))
    while stack:
        if (name := stack[-1]) not in waiting:
            stack.pop()
            continue
        used = (innermost(part) for part in parts(waiting[name]))
        needed = [t.name for t in used if isinstance(t, ir.Ref) and t.name in waiting]
        if name in started:
            yield waiting.pop(name), bool(needed)
        else:
            started.add(name)
            stack += [other for other in reversed(needed) if other not in started]
