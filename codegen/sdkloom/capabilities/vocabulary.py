# SPDX-License-Identifier: Apache-2.0

"""The ids that manifests list, with their order, groups, tiers and gates."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from sdkloom.capabilities.nodes import Node, reading
from sdkloom.diagnostics import suggest

FORMAT = "1"
TIERS = ("MUST", "SHOULD", "MAY")
KINDS = ("states", "capabilities")
_ID = re.compile(r"[A-Za-z0-9]+([_.-][A-Za-z0-9]+)*")


@dataclass(frozen=True, kw_only=True)
class Term:
    """One row of a table, and one entry of every manifest."""

    id: str
    kind: str
    """The manifest's section for it: `states` or `capabilities`."""
    mode: str
    """Empty unless the id is shared, and so has a term for each mode."""
    tier: str
    about: str
    gate: str
    """The id that must be supported before this one can be, if any."""
    featured: bool

    @property
    def key(self) -> str:
        return f"{self.id}/{self.mode}" if self.mode else self.id

    @property
    def path(self) -> tuple[str, ...]:
        """The keys that lead to its entry in a manifest."""
        return (self.kind, *self.key.split("/"))


@dataclass(frozen=True)
class Group:
    title: str
    section: str
    """The title of the central table that shows this group."""
    terms: tuple[Term, ...]


@dataclass(frozen=True)
class Vocabulary:
    groups: tuple[Group, ...]

    @cached_property
    def terms(self) -> Mapping[str, Term]:
        """By key, in display order."""
        return {term.key: term for group in self.groups for term in group.terms}


def parse_vocabulary(text: str, file: str) -> Vocabulary:
    with reading(text, file) as root:
        root.expect_keys(("format", "groups"), ("shared",))
        if (found := root["format"].text()) not in ("", FORMAT):
            message = f"the vocabulary has format {found}, and this sdkloom reads format {FORMAT}"
            root["format"].fault("capability-format", message, "Upgrade sdkloom.")
        groups = root["groups"].items()
        _check_names(groups, root["shared"])
        return Vocabulary(tuple(_group(group, root["shared"]) for group in groups))


def _entries(group: Node) -> Iterator[tuple[str, str, Node]]:
    return ((kind, id_, group[kind][id_]) for kind in KINDS for id_ in group[kind].names())


def _group(group: Node, shared: Node) -> Group:
    group.expect_keys(("title",), ("section", "mode", "gate", *KINDS))
    title, mode, gate = group["title"].text(), group["mode"].text(), group["gate"].text()
    terms = [_term(node, kind, id_, "", gate) for kind, id_, node in _entries(group)]
    if mode:
        terms += [_term(shared[id_], "capabilities", id_, mode, gate) for id_ in shared.names()]
    return Group(title, group["section"].text() or title, tuple(terms))


def _term(node: Node, kind: str, id_: str, mode: str, gate: str) -> Term:
    node.expect_keys(("about",), ("tier", "gated", "featured"))
    tier = node["tier"].text() or "MAY"
    if tier not in TIERS:
        remedy = suggest(tier, TIERS, f"Use one of {', '.join(TIERS)}.")
        node["tier"].fault("capability-type", f"`{tier}` is not a tier", remedy)
    return Term(
        id=id_,
        kind=kind,
        mode=mode,
        tier=tier,
        about=node["about"].text(),
        gate=gate if node["gated"].flag(default=True) and id_ != gate else "",
        featured=node["featured"].flag(),
    )


def _check_names(groups: list[Node], shared: Node) -> None:
    ids = [(id_, node) for group in groups for _, id_, node in _entries(group)]
    modes = [(group["mode"].text(), group["mode"]) for group in groups if group["mode"].present]
    shared_ids = [(id_, shared[id_]) for id_ in shared.names()]
    _check_distinct(ids + shared_ids)
    _check_distinct(modes)
    if shared_ids and not modes:
        shared.fault("capability-key", "no group has a `mode` to share in", "Give two groups one.")
    gates = [id_ for id_, _ in ids]
    for group in groups:
        if (gate := group["gate"].text()) and gate not in gates:
            remedy = suggest(gate, gates, "Name an id that is not shared.")
            group["gate"].fault("capability-unknown", f"the gate `{gate}` is not an id", remedy)


def _check_distinct(names: list[tuple[str, Node]]) -> None:
    seen: set[str] = set()
    for name, node in names:
        if not _ID.fullmatch(name):
            remedy = "Use letters and digits, joined by `-`, `_` or `.`."
            node.fault("capability-type", f"`{name}` cannot be an id or a mode", remedy)
        if name in seen:
            node.fault("duplicate-key", f"`{name}` appears twice", "Keep one of them.")
        seen.add(name)
