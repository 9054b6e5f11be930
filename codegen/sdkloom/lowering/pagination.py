# SPDX-License-Identifier: Apache-2.0

"""The `x-sdkloom-pagination` extension."""

from typing import cast, get_args

from sdkloom import ir
from sdkloom.diagnostics import UnusableInput, suggest, unusable
from sdkloom.ir.operations import PagingStyle
from sdkloom.lowering.drafts import ModelDraft
from sdkloom.lowering.types import TypeLowering
from sdkloom.spec.documents import Node

_KEYS = ("style", "parameter", "first", "items", "next", "total", "more")
_INTEGERS = (ir.Scalar.INTEGER, ir.Scalar.INT32, ir.Scalar.INT64, ir.Scalar.UINT64)


def lower_pagination(
    node: Node, parameters: list[ir.Parameter], result: ir.Result, types: TypeLowering
) -> ir.Pagination:
    def fault(key: str, message: str, remedy: str) -> UnusableInput:
        return unusable("bad-pagination", message, remedy, node[key].location)

    def follow(key: str) -> tuple[tuple[str, ...], ir.Type | None]:
        steps, type_ = tuple(filter(None, node.text(key).split("."))), result.type
        for step in steps:
            holder = ir.non_null(type_) if type_ else None
            draft = types.drafts.get(holder.name) if isinstance(holder, ir.Ref) else None
            fields = draft.fields if isinstance(draft, ModelDraft) else {}
            if step not in fields:
                raise fault(
                    key,
                    f"the reply has no `{step}`",
                    suggest(step, fields, "Name a field of the reply."),
                )
            type_ = fields[step].type
        return steps, type_ and ir.non_null(type_)

    types.drain()
    for key in node.mapping:
        if key not in _KEYS:
            raise fault(key, f"pagination has no key `{key}`", suggest(key, _KEYS, "Remove it."))
    style = node.text("style")
    if style not in get_args(PagingStyle):
        raise fault("style", f"`{style}` is not a pagination style", "Use offset, page or cursor.")
    by_name = {
        parameter.wire_name: parameter for parameter in parameters if parameter.place == "query"
    }
    wire_name = node.text("parameter") or style
    if wire_name not in by_name:
        raise fault(
            "parameter",
            f"no query parameter is named `{wire_name}`",
            suggest(wire_name, by_name, "Name one."),
        )
    if style != "cursor" and by_name[wire_name].type not in _INTEGERS:
        raise fault("parameter", f"`{wire_name}` is not an integer", "Use the cursor style.")
    items, list_type = follow("items")
    if result.encoding != "json" or not isinstance(list_type, ir.ListOf):
        raise fault(
            "items",
            "`items` does not lead to an array",
            "Give the dotted path of the page's array.",
        )
    if style == "cursor" and not node.text("next"):
        raise fault("next", "a cursor needs `next`", "Give the dotted path of the next cursor.")
    first = node["first"].value
    return ir.Pagination(
        style=cast(PagingStyle, style),
        parameter=by_name[wire_name],
        first=int(first) if isinstance(first, int) else int(style == "page"),
        items=items,
        item_type=list_type.item,
        next=follow("next")[0],
        total=follow("total")[0],
        more=follow("more")[0],
    )
