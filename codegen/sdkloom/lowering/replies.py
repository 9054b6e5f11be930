# SPDX-License-Identifier: Apache-2.0

"""An operation's replies, and the result that its method returns."""

import re
from dataclasses import replace
from typing import NamedTuple

from sdkloom import ir
from sdkloom.diagnostics import unusable
from sdkloom.ir.names import pascal
from sdkloom.lowering import media
from sdkloom.lowering.conjunctions import Site
from sdkloom.lowering.drafts import UnionDraft
from sdkloom.lowering.types import TypeLowering
from sdkloom.lowering.unions import variant_names
from sdkloom.spec.documents import Node, Spec

_STATUS = re.compile(r"[1-5](\d\d|XX)")
_BODILESS = ("204", "205")
_SUFFIXES = {"events": "stream", "binary": "download", "text": "text"}


class Replies(NamedTuple):
    successes: tuple[ir.Reply, ...]
    errors: tuple[ir.Reply, ...]
    result: ir.Result
    alternates: dict[str, ir.Result]
    """By the suffix of the further method's name."""
    media_types: frozenset[str] = frozenset()


def lower_replies(
    operation: Node, method: str, prefix: str, spec: Spec, types: TypeLowering
) -> Replies:
    nodes = {}
    for key, node in operation["responses"].members():
        status = "default" if key.lower() == "default" else key.upper()
        if status == "default" or _STATUS.fullmatch(status):
            nodes[status] = spec.follow(node)
        elif not key.startswith("x-"):
            remedy = "Use a code such as 404, a range such as 4XX, or `default`."
            raise unusable("bad-status", f"`{key}` is not a status", remedy, node.location)
    statuses = sorted(nodes, key=lambda status: (status == "default", "X" in status, status))
    families_of = {status: media.by_family(node) for status, node in nodes.items()}
    good = [s for s in statuses if s.startswith("2")] or [s for s in statuses if s == "default"]

    def site(status: str, family: media.Family) -> Site:
        node = nodes[status]
        label = (
            "Event"
            if family == "events"
            else "Response"
            if status in good[:1]
            else f"Response {status}"
        )
        if node.pointer.startswith("/components/responses/") or (
            not node.pointer.startswith("/paths/") and node.file != operation.file
        ):
            name = f"{node.pointer.rpartition('/')[2] or node.file.rpartition('/')[2].rpartition('.')[0]} body"
        else:
            name = f"{prefix} {label}"
        return Site(families_of[status][family][1]["schema"], pascal(name))

    def reply(status: str) -> ir.Reply:
        node = nodes[status]
        has_json = "json" in families_of[status] and method != "HEAD" and status not in _BODILESS
        return ir.Reply(
            status=status,
            type=types.of(site(status, "json")) if has_json else None,
            description=node.text("description"),
            headers=tuple(
                (name, spec.follow(header).text("description"))
                for name, header in node["headers"].members()
            ),
        )

    successes = tuple(map(reply, good))
    errors = tuple(reply(status) for status in statuses if not status.startswith(("1", "2")))
    content = {s: families_of[s] if method != "HEAD" and s not in _BODILESS else {} for s in good}
    offered: dict[str, ir.Result] = {}
    for status, families in content.items():
        for family, (media_type, _) in families.items():
            if family == "json":
                result = _json_result(
                    successes, Site(operation["responses"], f"{prefix}Result"), types
                )
            elif family == "events":
                data = site(status, family)
                type_ = types.of(data) if data.node.value else ir.Scalar.STRING
                result = ir.Result(
                    encoding="events", type=None if type_ is ir.Scalar.STRING else type_
                )
            else:
                result = ir.Result(encoding="text" if family == "text" else "binary")
            is_optional = result.encoding == "json" and not all(
                "json" in other for other in content.values()
            )
            offered.setdefault(
                result.encoding, replace(result, accept=media_type, optional=is_optional)
            )
    if not offered:
        return Replies(successes, errors, ir.Result(encoding="none"), {})

    # FastAPI lists an empty JSON entry beside the media type that is really sent.
    if len(offered) > 1 and "json" in offered and offered["json"].type is ir.Scalar.ANY:
        del offered["json"]
    primary = next(
        encoding for encoding in ("json", "binary", "text", "events") if encoding in offered
    )
    if primary == "json" and any(
        families and "json" not in families for families in content.values()
    ):
        offered["binary"], primary = ir.Result(encoding="binary", accept="*/*"), "binary"
    result = offered.pop(primary)
    alternates = {
        _SUFFIXES[encoding]: other
        for encoding, other in offered.items()
        if encoding != "json" and not re.search("xml|yaml|protobuf|cbor|json", other.accept)
    }
    return Replies(
        successes, errors, result, alternates, media.offered(*map(nodes.__getitem__, good))
    )


def _json_result(successes: tuple[ir.Reply, ...], owner: Site, types: TypeLowering) -> ir.Result:
    bodies = {reply.status: reply.type for reply in successes if reply.type}
    distinct = list(dict.fromkeys(bodies.values()))
    if len(distinct) == 1 or ir.Scalar.ANY in distinct:
        return ir.Result(encoding="json", type=distinct[0] if len(distinct) == 1 else ir.Scalar.ANY)

    types.drain()
    members: dict[ir.Type, None] = {}
    for type_ in map(ir.non_null, distinct):
        draft = types.drafts.get(type_.name) if isinstance(type_, ir.Ref) else None
        members |= dict.fromkeys(
            [t for t, _ in draft.variants] if isinstance(draft, UnionDraft) else [type_]
        )
    union = types.union_of(owner, list(members))
    names = dict(zip(members, variant_names(union.name, list(members)), strict=True))
    return ir.Result(
        encoding="json",
        type=ir.Nullable(union)
        if any(isinstance(type_, ir.Nullable) for type_ in distinct)
        else union,
        variants=tuple(
            (int(s), names[type_]) for s, type_ in bodies.items() if s.isdigit() and type_ in names
        ),
    )
