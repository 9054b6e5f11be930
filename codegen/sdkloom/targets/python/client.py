# SPDX-License-Identifier: Apache-2.0

"""Views of a client and its groups. Each comes in two flavours, sync and async, from one template."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sdkloom import ir
from sdkloom.ir.names import pascal
from sdkloom.targets.python import layout
from sdkloom.targets.python.descriptions import description, service
from sdkloom.targets.python.layout import STEP
from sdkloom.targets.python.spelling import (
    BUILTIN_TYPES,
    Types,
    client_name,
    docstring,
    import_block,
    import_order,
    local,
    member,
    prose,
)
from sdkloom.targets.text import WIDTH, comment_lines

_IMPORTS = (
    {"": "__future__:annotations"},
    {
        r"\bbuiltins\.": "builtins",
        r"\bAsyncIterator\[": "collections.abc:AsyncIterator",
        r"\bIterator\[": "collections.abc:Iterator",
        r"(?m)^cache\(": "functools:cache",
        "TYPE_CHECKING": "typing:TYPE_CHECKING",
    },
    {"= MISSING": "pydantic:MISSING"},
    {"": "..:runtime as rt"},
)


@dataclass(frozen=True)
class MethodView:
    signature: str
    doc: str
    body: str


@dataclass(frozen=True)
class FlavourView:
    head: str
    doc: str
    members: list[str]
    methods: list[MethodView]
    raw_head: str
    raw_property: str
    raw_members: list[str]


def module_of(group: ir.Group) -> str:
    return f"_{group.name}"


def group_view(api: ir.Api, group: ir.Group) -> dict[str, Any]:
    return _File(api, group.operations, None).view(_class_of(group), group.description)


def client_view(api: ir.Api) -> dict[str, Any]:
    loose = [operation for group in api.groups if not group.name for operation in group.operations]
    groups = [group for group in api.groups if group.name]
    return _File(api, loose, groups).view(client_name(api), f"{api.title}\n\n{api.description}")


def _class_of(group: ir.Group) -> str:
    return f"{pascal(group.name)}Operations"


def _constant(operation: ir.Operation) -> str:
    return f"_{operation.name.upper()}"


class _File:
    def __init__(
        self, api: ir.Api, operations: Sequence[ir.Operation], groups: Sequence[ir.Group] | None
    ) -> None:
        """Only the client has `groups`."""
        self._api = api
        self._operations = operations
        self._groups = groups or ()
        self._is_client = groups is not None
        names = {name for op in operations for name in (op.name, op.pages_name)}
        self._types = Types("m.", BUILTIN_TYPES & (names | {group.name for group in self._groups}))

    def view(self, name: str, about: str) -> dict[str, Any]:
        values = {"SERVICE": service(self._api)} if self._is_client else {}
        # A client with groups must not load the models of its loose operations for their sake.
        wrapper = "cache(lambda: {})" if self._groups else "{}"
        for operation in self._operations:
            values[_constant(operation)] = wrapper.format(description(self._api, operation))
        docs = [_method_doc(operation) for operation in self._operations]
        doc = docstring(about, STEP) or docstring("Calls to the API.", STEP)
        flavours = [self._flavour(prefix, name, doc, docs) for prefix in ("", "Async")]
        signatures = (method.signature for flavour in flavours for method in flavour.methods)
        code = "\n".join([*values.values(), *signatures])
        modules = sorted(map(module_of, self._groups), key=import_order)
        guarded = modules and f"\nif TYPE_CHECKING:\n{layout.import_from('.', modules, STEP)}\n"
        imports = import_block(f"{code}{guarded or ''}", *_IMPORTS)
        if re.search(r"[ (\[]m\.[A-Z]", code):
            imports += "from . import models as m\n"
        imports += guarded or ""
        return {
            "imports": imports,
            "constants": [layout.assignment(*entry) for entry in values.items()],
            "flavours": flavours,
            "is_client": self._is_client,
        }

    def _flavour(self, prefix: str, name: str, doc: str, docs: list[str]) -> FlavourView:
        methods, raw_members = [], self._members(f"{prefix}Raw")
        for operation, method_doc in zip(self._operations, docs, strict=True):
            methods += self._methods(prefix, operation, method_doc)
            method = member(operation.name, of_client=self._is_client)
            wrapped = f"rt.{'async_raw' if prefix else 'raw'}({prefix}{name}.{method})"
            raw_members.append(layout.assignment(method, wrapped, STEP))
        base, raw_name = "Client" if self._is_client else "Group", f"{prefix}Raw{name}"
        raw_property = (
            layout.signature("def raw", ["self"], raw_name, STEP),
            layout.statement(f"return {raw_name}(self._transport)", STEP * 2),
        )
        return FlavourView(
            layout.statement(f"class {prefix}{name}(rt.{prefix}{base})", tail=":"),
            doc,
            self._members(prefix),
            methods,
            layout.statement(f"class {raw_name}(rt.{prefix}RawGroup)", tail=":"),
            "\n".join(raw_property),
            raw_members,
        )

    def _members(self, prefix: str) -> list[str]:
        return [
            layout.declaration(
                member(group.name, of_client=True),
                f"rt.Member[{module_of(group)}.{prefix}{_class_of(group)}]",
                "rt.Member()",
                STEP,
            )
            for group in self._groups
        ]

    def _methods(self, prefix: str, operation: ir.Operation, doc: str) -> list[MethodView]:
        spell, result = self._types.annotation, operation.result
        value = spell(result.type or ir.Scalar.STRING)
        if result.encoding == "json" and result.optional and not value.endswith("| None"):
            value += " | None"
        verb, returns = {
            "events": ("events", f"rt.{prefix}EventStream[{value}]"),
            "binary": ("download", f"rt.{prefix}Download"),
            "text": ("call", spell(ir.Scalar.STRING)),
            "none": ("call", "None"),
        }.get(result.encoding, ("call", value))
        forms = [(operation.name, doc, bool(prefix), verb, returns)]
        if paging := operation.pagination:
            about = f"The items of every page of `{operation.method} {operation.path}`."
            returns = f"{prefix}Iterator[{spell(paging.item_type)}]"
            forms.append(
                (operation.pages_name, docstring(about, STEP * 2), False, "pages", returns)
            )
        parameters = self._parameters(operation)
        arguments = [local(p.name) for p in operation.parameters] + ["body"] * bool(operation.body)
        described = _constant(operation) + "()" * bool(self._groups)
        call = f"({described}, [{', '.join(arguments)}], options)"
        return [
            MethodView(
                layout.signature(
                    f"{'async ' * awaits}def {member(name, of_client=self._is_client)}",
                    parameters,
                    returns,
                    STEP,
                ),
                doc,
                layout.statement(f"return {'await ' * awaits}self._{verb}{call}", STEP * 2),
            )
            for name, doc, awaits, verb, returns in forms
        ]

    def _parameters(self, operation: ir.Operation) -> list[str]:
        def declared(parameter: ir.Parameter) -> str:
            rest = "" if parameter.required else " | None = None"
            return f"{local(parameter.name)}: {self._types.annotation(parameter.type)}{rest}"

        positional = list(map(declared, operation.path_parameters))
        if body := operation.body:
            rest = "" if body.required else " | MISSING = MISSING"
            positional.append(f"body: {self._types.annotation(body.type)}{rest}")
        named = map(declared, operation.named_parameters)
        return ["self", *positional, "*", *named, "options: rt.CallOptions | None = None"]


def _method_doc(operation: ir.Operation) -> str:
    notes = [
        (local(p.name), prose(p.description, p.deprecated, p.default)) for p in operation.parameters
    ]
    notes += [("body", operation.body.description)] if operation.body else []
    arguments = [
        STEP * (2 if index else 1) + line
        for name, note in notes
        if note.strip()
        for index, line in enumerate(comment_lines(f"{name}: {' '.join(note.split())}", WIDTH - 22))
    ]
    text = prose(f"{operation.doc}\n\n`{operation.method} {operation.path}`", operation.deprecated)
    return docstring("\n".join([text, "", "Args:", *arguments]) if arguments else text, STEP * 2)
