# SPDX-License-Identifier: Apache-2.0

"""Step one for a schema: flatten `$ref` and `allOf` into the facets that must all hold."""

from collections import deque
from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import Any, NamedTuple, TypeAlias

from sdkloom.diagnostics import Diagnostic, UnusableInput
from sdkloom.ir.names import Scope, pascal
from sdkloom.lowering.findings import Findings
from sdkloom.spec.documents import Node, Spec, circular, steps_of

Address: TypeAlias = tuple[str, str]
FacetKey: TypeAlias = tuple[str, str, str]

SHAPE_KEYWORDS = frozenset(
    """type format enum const items prefixItems contentMediaType
    properties required additionalProperties patternProperties""".split()
)
_UNTYPED_KEYWORDS = frozenset(("$dynamicRef", "$recursiveRef", "then", "else"))
LIMIT_KEYWORDS = frozenset(
    """minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength pattern
    minItems maxItems uniqueItems minProperties maxProperties""".split()
)
_NOTES = LIMIT_KEYWORDS | {
    "description",
    "default",
    "format",
    "deprecated",
    "readOnly",
    "writeOnly",
}
_UNNAMED_STEPS = frozenset(
    """components schemas $defs definitions properties allOf oneOf anyOf
    paths responses requestBodies parameters content schema""".split()
)


def address(node: Node) -> Address:
    return node.file, node.pointer


class Site(NamedTuple):
    """A schema in its place, with the name that a declaration made from it would take.

    The name follows from the place alone, so it does not depend on who reached it first.
    """

    node: Node
    name: str
    is_named: bool = False

    def child(self, node: Node, label: str) -> "Site":
        return Site(node, self.name + pascal(label))

    def holds(self, other: "Site") -> bool:
        """Is `other` this schema, or written inside it under the same name?"""
        is_inside = f"{other.node.pointer}/".startswith(f"{self.node.pointer}/")
        return is_inside and other.node.file == self.node.file and other.name == self.name


class Facet(NamedTuple):
    """A schema's `own` keywords, or one of its choices: `oneOf`, `anyOf` or its `heirs`."""

    site: Site
    part: str
    keywords: dict[str, Any]

    @property
    def is_bare_type(self) -> bool:
        return self.part == "own" and self.keywords.keys() & SHAPE_KEYWORDS == {"type"}


class Conjunction(NamedTuple):
    facets: Mapping[FacetKey, Facet]
    owner: Site
    """The innermost schema that has exactly these facets."""
    nullable: bool
    notes: Mapping[str, Any]


class Conjunctions:
    def __init__(self, spec: Spec, named: Mapping[str, Node], findings: Findings) -> None:
        self._findings = findings
        self._spec = spec
        self.entry = spec.root.file
        self.scope = Scope()
        names = self.scope.claim_all([(pascal(key), key) for key in named])
        self.named = {
            key: Site(node, name, True)
            for (key, node), name in zip(named.items(), names, strict=True)
        }
        self._sites = {address(site.node): site for site in self.named.values()}
        self._done: dict[Address, Conjunction | tuple[Diagnostic, ...] | None] = {}
        self._members: dict[FacetKey, dict[Address, Site]] = {}
        self._children: dict[Address, list[Site]] = {}
        for site in self.named.values():
            for parent in _parent_references(site.node):
                if parent.text("$ref").startswith("#/"):
                    key = site.node.file, parent.text("$ref")[1:]
                    self._children.setdefault(key, []).append(site)

    def referent(self, reference: str, origin: Node) -> Site:
        node = self._spec.resolve(reference, origin)
        if site := self._sites.get(address(node)):
            return site
        steps = [step for step in steps_of(node.pointer) if step not in _UNNAMED_STEPS]
        return Site(node, pascal(" ".join(steps) or PurePath(node.file).stem))

    def mapping(self, site: Site) -> list[tuple[str, Site]]:
        """The discriminator's values, each with its schema."""
        return [
            (value, self.named.get(str(target.value)) or self.referent(str(target.value), target))
            for value, target in site.node["discriminator"]["mapping"].members()
        ]

    def heirs(self, site: Site) -> list[Site]:
        """Every named schema that extends this one through `allOf`, at any remove."""
        found: dict[Address, Site] = {}
        pending = deque([site])
        while pending:
            for child in self._children.get(address(pending.popleft().node), ()):
                if address(child.node) not in found:
                    found[address(child.node)] = child
                    pending.append(child)
        return list(found.values())

    def members(self, choice: Facet) -> Mapping[Address, Site]:
        """The alternatives of a choice, with references followed."""
        key = (*address(choice.site.node), choice.part)
        if key not in self._members:
            self._members[key] = {address(site.node): site for site in self._list_members(choice)}
        return self._members[key]

    def _list_members(self, choice: Facet) -> list[Site]:
        site = choice.site
        if choice.part == "heirs":
            members = self.heirs(site)
        else:
            nodes = site.node[choice.part].elements()
            is_alone = sum(not _is_null(node) for node in nodes) == 1
            members = [
                self.referent(node.text("$ref"), node["$ref"])
                if _is_plain_reference(node)
                else Site(node, site.name, site.is_named)
                if is_alone and "discriminator" not in site.node
                else site.child(node, _member_label(node, index))
                for index, node in enumerate(nodes)
            ]
        if isinstance(choice.keywords.get("discriminator"), dict):
            members += [member for _, member in self.mapping(site)]
        return members

    def of(self, site: Site) -> Conjunction:
        key = address(site.node)
        if key not in self._done:
            self._done[key] = None
            try:
                self._done[key] = self._flatten(site)
            except UnusableInput as error:
                self._done[key] = error.diagnostics
        found = self._done[key]
        if isinstance(found, Conjunction):
            return found
        raise circular(site.node) if found is None else UnusableInput(*found)

    def of_all(self, sites: Sequence[Site]) -> Conjunction:
        """For a property that several facets describe."""
        if len(sites) == 1:
            return self.of(sites[0])
        parts = [self.of(site) for site in sites]
        notes = {key: value for part in parts for key, value in part.notes.items()}
        owner = next(
            (s for s, p in zip(sites[::-1], parts[::-1], strict=True) if p.facets), sites[0]
        )
        return _join(parts, owner, any(part.nullable for part in parts), notes)

    def _flatten(self, site: Site) -> Conjunction:
        node = site.node
        if isinstance(node.value, bool) or node.value is None:
            return Conjunction({}, site, False, {})
        keywords = node.mapping
        if not _UNTYPED_KEYWORDS.isdisjoint(keywords):
            self._warn_of_untyped(node)
        parts = []
        if "$ref" in keywords:
            parts.append(self.of(self.referent(node.text("$ref"), node["$ref"])))
        if "properties" in keywords and isinstance(node["properties"].mapping.get("$ref"), str):
            # Not allowed, but published: the whole map of properties is in another place.
            shared = self._spec.follow(node["properties"])
            parts.append(
                self.of(site._replace(node=Node({"properties": shared.value}, *address(shared))))
            )
            site = site._replace(node=Node(keywords | {"properties": {}}, *address(node)))
        if "allOf" in keywords:
            parts += [self.of(site._replace(node=part)) for part in node["allOf"].elements()]
        notes = {key: value for part in parts for key, value in part.notes.items()}
        notes |= {key: keywords[key] for key in keywords if key in _NOTES}
        nullable = keywords.get("nullable") is True or any(part.nullable for part in parts)

        own = [part for part in ("oneOf", "anyOf") if keywords.get(part)]
        if not own and isinstance(keywords.get("discriminator"), dict):
            own = ["heirs"] if self.members(Facet(site, "heirs", keywords)) else []
        extended = (
            [self._without_choices_of(site, part) for part in parts]
            if "allOf" in keywords
            else parts
        )
        is_heir = any(after is not before for after, before in zip(extended, parts, strict=True))
        if is_heir or not SHAPE_KEYWORDS.isdisjoint(keywords):
            own.insert(0, "own")
        if own:
            facets = {
                (node.file, node.pointer, part): Facet(site, part, site.node.mapping)
                for part in own
            }
            extended.append(Conjunction(facets, site, nullable, notes))
        if is_heir:
            return Conjunction(_all_facets(extended), site, nullable, notes)
        return _join(extended, site, nullable, notes)

    def _warn_of_untyped(self, node: Node) -> None:
        for keyword in sorted(_UNTYPED_KEYWORDS & node.mapping.keys()):
            value = node.mapping[keyword]
            if keyword.startswith("$") or (
                isinstance(value, dict)
                and node[keyword]["properties"].mapping.keys() - node["properties"].mapping.keys()
            ):
                message = f"what `{keyword}` describes gets no type: it is kept as any JSON"
                remedy = "Say it with `$ref`, `properties` or `oneOf`."
                self._findings.warn("untyped-keyword", message, remedy, node[keyword])

    def _without_choices_of(self, site: Site, parent: Conjunction) -> Conjunction:
        """A child inherits its parent's fields, but not the choice among the parent's children."""
        here = address(site.node)
        facets = {
            key: facet
            for key, facet in parent.facets.items()
            if facet.part == "own"
            or not (here in self.members(facet) or _fixes_tag(site.node, facet))
        }
        if len(facets) == len(parent.facets):
            return parent
        return Conjunction(facets, parent.owner, parent.nullable, parent.notes)


def _fixes_tag(node: Node, choice: Facet) -> bool:
    """A schema that gives its parent's tag one value is a child, even if no mapping names it."""
    if choice.part != "heirs":
        return False
    tag = choice.site.node["discriminator"].text("propertyName")
    parts = (part for part in (node, *_parent_references(node)) if "discriminator" not in part)
    schemas = (part["properties"].mapping.get(tag) for part in parts)
    values = (
        s.get("enum", [s["const"]] if "const" in s else ()) for s in schemas if type(s) is dict
    )
    return any(isinstance(listed, list) and len(listed) == 1 for listed in values)


def _all_facets(parts: Sequence[Conjunction]) -> dict[FacetKey, Facet]:
    return {key: facet for part in parts for key, facet in part.facets.items()}


def _join(
    parts: Sequence[Conjunction], site: Site, nullable: bool, notes: Mapping[str, Any]
) -> Conjunction:
    """If one part says everything, the result is that part under its own name."""
    if len(parts) == 1 and parts[0].owner is site:
        return Conjunction(parts[0].facets, site, nullable, notes)
    if len(parts) > 1:
        telling = [p for p in parts if not all(facet.is_bare_type for facet in p.facets.values())]
        if len(telling) == 1 and _has_a_kind(telling[0]):
            bare = [f for p in parts if p is not telling[0] for f in p.facets.values()]
            nullable = nullable or any("null" in str(facet.keywords["type"]) for facet in bare)
            parts = telling
    facets = _all_facets(parts)
    for part in parts:
        if facets and len(part.facets) == len(facets) and not site.holds(part.owner):
            return Conjunction(part.facets, part.owner, nullable, notes)
    return Conjunction(facets, site, nullable, notes)


def _has_a_kind(conjunction: Conjunction) -> bool:
    return conjunction.owner.is_named or any(
        facet.part == "own" and not facet.keywords.keys().isdisjoint(("type", "properties"))
        for facet in conjunction.facets.values()
    )


def _parent_references(node: Node) -> list[Node]:
    if not isinstance(node.value, dict) or not isinstance(node.value.get("allOf"), list):
        return []
    return [part for part in node["allOf"].elements() if isinstance(part.value, dict)]


def _is_plain_reference(node: Node) -> bool:
    return (
        isinstance(node.value, dict)
        and "$ref" in node
        and node.mapping.keys() <= {"$ref", "description", "title"}
    )


def _is_null(node: Node) -> bool:
    return isinstance(node.value, dict) and (
        node.value.get("type", "") in ("null", None) or node.value.get("enum") == [None]
    )


def _member_label(node: Node, index: int) -> str:
    """What tells an inline alternative from the others. Its position is the last resort."""
    keywords = node.value if isinstance(node.value, dict) else {}
    if title := keywords and node.text("title"):
        return title
    properties = node["properties"].mapping if keywords else {}
    for schema in properties.values():
        values = schema.get("enum", [schema.get("const")]) if isinstance(schema, dict) else []
        if isinstance(values, list) and len(values) == 1 and isinstance(values[0], str):
            return values[0]
    if len(properties) == 1:
        return next(iter(properties))
    kind = keywords.get("type")
    return kind if kind in ("string", "integer", "array") else f"option {index + 1}"
