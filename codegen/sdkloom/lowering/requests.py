# SPDX-License-Identifier: Apache-2.0

"""An operation's parameters and body."""

import re
from dataclasses import replace
from typing import Any, Literal, NamedTuple, cast, get_args

from sdkloom import ir
from sdkloom.diagnostics import suggest, unusable
from sdkloom.ir.names import Scope, pascal, snake
from sdkloom.ir.operations import Place, Style
from sdkloom.lowering import media
from sdkloom.lowering.conjunctions import Site
from sdkloom.lowering.declarations import default_of
from sdkloom.lowering.scalars import is_file
from sdkloom.lowering.types import TypeLowering
from sdkloom.spec.documents import Node

PLACEHOLDER = re.compile(r"\{([^{}]+)\}")
_PLACES = ("path", "query", "header", "cookie")
_FOR_WILDCARD = {
    "json": "application/json",
    "text": "text/plain",
    "binary": "application/octet-stream",
}


class Payload(NamedTuple):
    body: ir.Body | None = None
    form: Literal["urlencoded", "multipart"] | None = None
    fields: tuple[ir.Parameter, ...] = ()


def lower_parameter(node: Node, prefix: str, types: TypeLowering) -> ir.Parameter:
    wire_name, place = node.text("name"), node.text("in").lower()
    if not wire_name or place not in _PLACES:
        remedy = f"Give it a `name`, and one of {', '.join(_PLACES)} for `in`."
        raise unusable(
            "bad-parameter", "this parameter has no name or place", remedy, node.location
        )
    owner, _, key = node.pointer.rpartition("/")
    is_shared = not owner.endswith("/parameters") or not key.isdecimal()
    name = pascal(f"{key or wire_name} parameter") if is_shared else prefix + pascal(wire_name)
    content = media.by_family(node)
    schema = next(iter(content.values()))[1]["schema"] if content else node["schema"]
    described = types.described(Site(schema, name))
    type_ = ir.Scalar.STRING if schema.value is None else described.type
    style = (
        "json"
        if "json" in content
        else _style(node, "simple" if place in ("path", "header") else "form")
    )
    return ir.Parameter(
        name=snake(wire_name),
        wire_name=wire_name,
        place=cast(Place, place),
        type=ir.non_null(type_),
        required=place == "path"
        or (node["required"].value is True and not isinstance(type_, ir.Nullable)),
        style=style,
        explode=_explodes(node, style),
        allow_reserved=place == "query" and node["allowReserved"].value is True,
        default=default_of(described.notes),
        limits=described.limits,
        description=node.text("description"),
        deprecated=node["deprecated"].value is True,
        source=node.location,
    )


def _style(node: Node, otherwise: Style) -> Style:
    style = node.text("style") or otherwise
    if style not in get_args(Style):
        remedy = suggest(style, get_args(Style), "Use one of OpenAPI's styles.")
        raise unusable("bad-parameter", f"`{style}` is not a style", remedy, node["style"].location)
    return cast(Style, style)


def _explodes(node: Node, style: Style) -> bool:
    return node["explode"].value is True if "explode" in node else style in ("form", "deepObject")


def arrange(
    path: str, declared: list[ir.Parameter], operation: Node, types: TypeLowering
) -> list[ir.Parameter]:
    """Path parameters first and in the path's order, each with a name of its own."""
    in_path = {
        parameter.wire_name: parameter for parameter in declared if parameter.place == "path"
    }
    arranged = []
    for wire_name in dict.fromkeys(PLACEHOLDER.findall(path)):
        if wire_name not in in_path:
            message = f"the path's `{{{wire_name}}}` is not declared, so it is taken for a string"
            types.findings.warn("undeclared-parameter", message, "Declare it.", operation)
            in_path[wire_name] = _plain(wire_name, "path", ir.Scalar.STRING, operation, True)
        arranged.append(in_path.pop(wire_name))
    for wire_name in in_path:
        message = f"the path has no `{{{wire_name}}}`, so that parameter cannot be sent"
        types.findings.warn("unused-parameter", message, "Remove it or mend the path.", operation)
    arranged += [parameter for parameter in declared if parameter.place != "path"]

    first_place: dict[str, str] = {}
    wishes = [
        (p.name, p.wire_name)
        if first_place.setdefault(p.name, p.place) == p.place
        else (f"{p.name}_{p.place}", p.wire_name)
        for p in arranged
    ]
    names = Scope().claim_all(wishes)
    return [
        p if p.name == name else replace(p, name=name)
        for p, name in zip(arranged, names, strict=True)
    ]


def _plain(
    wire_name: str, place: Place, type_: ir.Type, node: Node, required: bool, **rest: Any
) -> ir.Parameter:
    rest = {"style": "simple" if place == "path" else "form", "explode": place != "path", **rest}
    return ir.Parameter(
        name=snake(wire_name),
        wire_name=wire_name,
        place=place,
        type=type_,
        required=required,
        source=node.location,
        **rest,
    )


def lower_payload(node: Node, prefix: str, types: TypeLowering) -> Payload:
    """Of several media types a client sends one: a form with files, else JSON, else the rest."""
    content = media.by_family(node)
    if "events" in content:
        content.setdefault("text", content["events"])
    required = node["required"].value is True
    if node.pointer.startswith("/components/requestBodies/"):
        prefix = pascal(node.pointer.rpartition("/")[2])

    def site(family: media.Family) -> Site:
        return Site(content[family][1]["schema"], f"{prefix}Body")

    def body(encoding: Literal["json", "text", "binary"], type_: ir.Type) -> Payload:
        media_type = content[encoding][0]
        if "*" in media_type:
            media_type = _FOR_WILDCARD[encoding]
        description = node.text("description")
        return Payload(
            ir.Body(
                encoding=encoding,
                media_type=media_type,
                type=type_,
                required=required,
                description=description,
            )
        )

    if "json" in content and not ("multipart" in content and _has_files(site("multipart"), types)):
        return body("json", types.of(site("json")))
    for form in ("multipart", "urlencoded"):
        if form in content:
            fields = _form_fields(
                site(form), content[form][1]["encoding"], form == "multipart", required, types
            )
            return Payload(form=form, fields=tuple(fields))
    if "binary" in content:
        return body("binary", ir.Scalar.FILE)
    return body("text", ir.Scalar.STRING) if "text" in content else Payload()


def _file_type(sites: list[Site], types: TypeLowering) -> ir.Type | None:
    """A field that takes one file or many is a list of files."""
    cases = types.alternatives(*sites).cases
    for case in cases:
        items = case.subschemas("items", "item") if case.kind == "array" else []
        if items and any(map(is_file, types.alternatives(*items).cases)):
            return ir.ListOf(ir.Scalar.FILE)
    return ir.Scalar.FILE if any(map(is_file, cases)) else None


def _has_files(site: Site, types: TypeLowering) -> bool:
    cases = types.alternatives(site).cases
    return any(_file_type(sites, types) for case in cases for sites in case.properties().values())


def _form_fields(
    site: Site, encodings: Node, is_multipart: bool, required: bool, types: TypeLowering
) -> list[ir.Parameter]:
    """A form that is a union takes the fields of all its variants."""
    cases = types.alternatives(site).cases
    properties: dict[str, list[list[Site]]] = {}
    for case in cases:
        for wire_name, sites in case.properties().items():
            properties.setdefault(wire_name, []).append(sites)

    fields = []
    for wire_name, (sites, *others) in properties.items():
        notes = types.conjunctions.of_all(sites).notes
        if notes.get("readOnly") is True:
            continue
        encoding = encodings[wire_name]
        content_type = encoding.text("contentType").partition(",")[0].strip()
        file_type = _file_type(sites, types) if is_multipart else None
        described = types.described(*sites, as_type=file_type)
        type_ = described.type
        if not file_type and any(types.of(*other) != type_ for other in others):
            type_ = ir.Scalar.ANY
            message = f"the form's variants disagree on `{wire_name}`, so it takes any value"
            types.findings.warn(
                "widened-field", message, "Give them one schema for it.", sites[0].node
            )
        is_json = content_type.endswith("json") and not file_type
        style = _style(encoding, "json" if is_json else "form")
        is_required = required and all(wire_name in case.required() for case in cases)
        fields.append(
            _plain(
                wire_name,
                "form",
                ir.non_null(type_),
                sites[-1].node,
                is_required and not isinstance(type_, ir.Nullable),
                style=style,
                explode=_explodes(encoding, style),
                content_type="" if "*" in content_type else content_type,
                default=default_of(notes),
                limits=described.limits,
                description=str(notes.get("description") or ""),
            )
        )
    extra = next(filter(None, map(types.extra_type, cases)), None)
    if extra or not properties:
        rest = _plain(
            "",
            "form",
            ir.MapOf(extra or ir.Scalar.ANY),
            site.node,
            False,
            description="Further fields of the form.",
        )
        fields.append(replace(rest, name="fields"))
    return fields
