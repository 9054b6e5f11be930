# SPDX-License-Identifier: Apache-2.0

"""The modules of models, each in an order that Python can run."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from sdkloom import ir
from sdkloom.ir.graph import names_in, parts
from sdkloom.parallel import parallel_map
from sdkloom.targets.python import layout, loading
from sdkloom.targets.python.adapter import Shape, annotations
from sdkloom.targets.python.layout import STEP
from sdkloom.targets.python.loading import Declarations
from sdkloom.targets.python.spelling import (
    Types,
    docstring,
    field_name,
    import_block,
    import_order,
    imported_names,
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
)
_spell = Types().annotation


def models_files(api: ir.Api, render: Callable[..., str]) -> dict[str, str]:
    """`models.py`, or for a large API a package of that name."""
    types = Types(deferred=loading.deferred(api.declarations))
    models = (item for item in api.declarations.values() if isinstance(item, ir.Model))
    written = annotations(Shape.of(f, types.deferred) for model in models for f in model.fields)
    version = layout.assignment("API_VERSION", literal(api.version))
    if not (modules := loading.modules(api)):
        view = _Module(types, written).view(api.declarations, "..", {})
        return {"models.py": render("models.py.jinja", version=version, **view)}

    homes = {name: module for module, held in modules.items() for name in held}
    files = {"__init__": render("models_index.py.jinja", version=version, **_index(modules))}
    views = parallel_map(
        lambda held: _Module(types, written).view(held, "...", homes), modules.values()
    )
    for module, view in zip(modules, views, strict=True):
        files[module] = render("models.py.jinja", version="", **view)
    return {f"models/{module}.py": text for module, text in files.items()}


def _index(modules: Mapping[str, Declarations]) -> dict[str, Any]:
    names = {m: imported_names(modules[m]) for m in sorted(modules, key=import_order)}
    exports = [
        layout.import_from(f".{module}", [f"{name} as {name}"], STEP)
        for module, held in names.items()
        for name in held
    ]
    return {"exports": exports, "table": layout.assignment("_MODULES", literal(names), STEP)}


class _Module:
    def __init__(self, types: Types, written: Mapping[Shape, str]) -> None:
        self._types = types
        self._written = written
        self._code: list[str] = []
        """Without docstrings, so that their words bring in no imports."""

    def view(self, held: Declarations, package: str, homes: Mapping[str, str]) -> dict[str, Any]:
        enums = [item for item in held.values() if isinstance(item, ir.Enum)]
        models = [item for item in held.values() if isinstance(item, ir.Model)]
        texts = [
            *(self._alias(enum, _enum(enum)) for enum in enums),
            *map(self._class, models),
            *(
                self._alias(item, _compound(item, self._types, quoted=is_early), is_early)
                for item, is_early in _in_order(held)
            ),
        ]
        borrowed: dict[str, set[str]] = {}
        for name in names_in(part for item in held.values() for part in parts(item)):
            if name not in held:
                borrowed.setdefault(homes[name], set()).add(name)
        ours = {r"\brt\.": f"{package}:runtime as rt"}
        code = "\n".join(self._code)
        local = import_block(code, ours) + "".join(
            layout.import_from(f".{module}", imported_names(borrowed[module])) + "\n"
            for module in sorted(borrowed, key=import_order)
        )
        imports = "\n".join(filter(None, (import_block(code, *_IMPORTS), local)))
        # ruff wants two blank lines between the imports and a class, and otherwise one.
        return {
            "imports": imports,
            "declarations": texts,
            "starts_with_class": bool(models and not enums),
        }

    def _alias(self, item: ir.Declaration, value: str, is_recursive: bool = False) -> str:
        name = type_name(item.name)
        if is_recursive:
            text = layout.assignment(name, f'TypeAliasType("{name}", {value})')
        else:
            text = layout.assignment(f"{name}: TypeAlias", value)
        self._code.append(text)
        return _lines(text, docstring(prose(item.description, item.deprecated)))

    def _class(self, model: ir.Model) -> str:
        base = "rt.ClosedModel" if model.closed and not model.extra else "rt.Model"
        head = f"class {type_name(model.name)}({base})"
        self._code.append(head)
        members = list(map(self._field, model.fields))
        if model.extra:
            extra = self._types.annotation(ir.MapOf(model.extra))
            self._code.append(f"{extra} Field(")
            members.append(_extra(extra))
        doc = docstring(prose(model.description, model.deprecated), STEP)
        body = "\n\n".join(filter(None, (doc, "\n".join(members)))) or f"{STEP}pass"
        return f"{layout.statement(head, tail=':')}\n{body}"

    def _field(self, field: ir.Field) -> str:
        annotation = self._written[Shape.of(field, self._types.deferred)]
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


def _compound(item: ir.Union | ir.Tuple | ir.Alias, types: Types, *, quoted: bool) -> str:
    """With `quoted`, the types may be ones that are not defined yet."""

    def forward(expression: str) -> str:
        return f'"{expression}"' if quoted else expression

    if isinstance(item, ir.Alias):
        return forward(_spell(item.type))
    if isinstance(item, ir.Tuple):
        return forward(f"rt.Array[tuple[{', '.join(map(types.annotation, item.items)) or '()'}]]")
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
    declarations: Declarations,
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
        needed = [used for used in names_in(parts(waiting[name])) if used in waiting]
        if name in started:
            yield waiting.pop(name), bool(needed)
        else:
            started.add(name)
            stack += [other for other in reversed(needed) if other not in started]
