# SPDX-License-Identifier: Apache-2.0

"""Step two for a schema: multiply out its choices, leaving cases of one JSON kind each."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from sdkloom.diagnostics import suggest, unusable
from sdkloom.lowering.conjunctions import (
    SHAPE_KEYWORDS,
    Conjunction,
    Conjunctions,
    Facet,
    FacetKey,
    Site,
    address,
)
from sdkloom.lowering.findings import Findings
from sdkloom.spec.documents import circular, steps_of

MAX_CASES = 2000
KINDS = ("string", "integer", "number", "boolean", "array", "object", "null")
_OWN_TAG_KEYS = ("x-discriminator-value", "x-ms-discriminator-value")
_CLASSES = {
    str: "string",
    bool: "boolean",
    int: "integer",
    float: "number",
    list: "array",
    dict: "object",
}
_IMPLIED_KINDS = {
    **dict.fromkeys(
        ("properties", "required", "additionalProperties", "patternProperties"), "object"
    ),
    **dict.fromkeys(("items", "prefixItems"), "array"),
}


class DeclaredTag(NamedTuple):
    """What a discriminator says of one case."""

    wire_name: str
    mapped: tuple[str, ...]
    schema_name: str
    is_inherited: bool


class Case(NamedTuple):
    kind: str
    """One of KINDS, or `any`."""
    facets: Mapping[FacetKey, Facet]
    owner: Site
    tag: DeclaredTag | None = None

    @property
    def key(self) -> tuple[object, ...]:
        return self.kind, address(self.owner.node), *self.facets

    def keyword(self, name: str) -> list[Any]:
        return [facet.keywords[name] for facet in self.facets.values() if name in facet.keywords]

    def subschemas(self, keyword: str, label: str) -> list[Site]:
        return [
            facet.site.child(facet.site.node[keyword], label)
            for facet in self.facets.values()
            if isinstance(facet.keywords.get(keyword), dict)
        ]

    def properties(self) -> dict[str, list[Site]]:
        found: dict[str, list[Site]] = {}
        for facet in self.facets.values():
            for name, node in facet.site.node["properties"].members():
                found.setdefault(name, []).append(facet.site.child(node, name))
        return found

    def property_names(self) -> set[str]:
        return {name for f in self.facets.values() for name in f.site.node["properties"].mapping}

    def required(self) -> list[str]:
        lists = [names for names in self.keyword("required") if isinstance(names, list)]
        return list(dict.fromkeys(str(name) for names in lists for name in names))

    def values(self) -> list[Any] | None:
        """The values that every `enum` and `const` allows, or the last list if they share none."""
        lists = [values for f in self.facets.values() if (values := _listed(f)) is not None]
        if len(lists) < 2:
            return lists[0] if lists else None
        shared = set.intersection(*({repr(value) for value in values} for values in lists))
        return [value for value in lists[-1] if repr(value) in shared] or lists[-1]


class Alternatives(NamedTuple):
    cases: tuple[Case, ...]
    """Never of the kind `null`."""
    owner: Site
    nullable: bool

    @property
    def key(self) -> tuple[object, ...]:
        return address(self.owner.node), *[case.key for case in self.cases]


class Cases:
    def __init__(self, conjunctions: Conjunctions, findings: Findings) -> None:
        self._conjunctions = conjunctions
        self._findings = findings
        self._choices: dict[FacetKey, Alternatives] = {}
        self._open: set[FacetKey] = set()

    def of(self, conjunction: Conjunction) -> Alternatives:
        owner = conjunction.owner
        own = {key: facet for key, facet in conjunction.facets.items() if facet.part == "own"}
        kinds = self._kinds(list(own.values()))
        nullable = "null" in kinds
        kinds = [kind for kind in kinds if kind != "null"]
        cases = [
            Case(kind, own, owner if len(kinds) == 1 else owner.child(owner.node, kind))
            for kind in kinds
        ]
        choices = [key for key in conjunction.facets if key not in own]
        if choices and self._open.issuperset(conjunction.facets):
            raise circular(owner.node)
        # `properties` or `items` with no `type` says nothing against a member of another kind.
        is_implied = kinds != ["any"] and bool(choices) and not any(map(_has_kind, own.values()))
        for key in choices:
            if key in self._open:
                continue
            choice = self._choice(key, conjunction.facets[key])
            others = [c for c in choice.cases if is_implied and c.kind not in (*kinds, "any")]
            is_implied = False
            has_fields = any(case.property_names() for case in cases)
            if has_fields and choice.cases and all(map(_only_constrains, choice.cases)):
                if others:
                    cases = [c._replace(owner=owner.child(owner.node, c.kind)) for c in cases]
                    cases += others
                continue
            nullable = nullable or choice.nullable
            cases = [met for case in cases for other in choice.cases if (met := _meet(case, other))]
            cases += others
            if len(cases) > MAX_CASES:
                message = f"these choices multiply out to over {MAX_CASES} variants"
                raise unusable(
                    "too-many-variants", message, "Nest fewer unions.", owner.node.location
                )
            if len(cases) == len(choice.cases) and all(
                mine is theirs for mine, theirs in zip(cases, choice.cases, strict=True)
            ):
                is_borrowed = address(choice.owner.node) != key[:2]
                owner = choice.owner if is_borrowed else owner
        return Alternatives(tuple(cases), owner, nullable or conjunction.nullable)

    def _choice(self, key: FacetKey, choice: Facet) -> Alternatives:
        if key not in self._choices:
            self._open.add(key)
            try:
                self._choices[key] = self._gather(choice)
            finally:
                self._open.remove(key)
        return self._choices[key]

    def _gather(self, choice: Facet) -> Alternatives:
        site = choice.site
        tag = _tag_name(choice)
        mapping = self._conjunctions.mapping(site) if tag else []
        cases: dict[object, Case] = {}
        owners, nullable = [], False
        for member in self._conjunctions.members(choice).values():
            if member.node.value is False:
                continue
            conjunction = self._conjunctions.of(member)
            is_parent = address(member.node) == address(site.node)
            if is_parent:
                conjunction = conjunction._replace(owner=site.child(site.node, "base"))
            elif choice.part == "heirs":
                own = {k: f for k, f in conjunction.facets.items() if f.part != "heirs"}
                if len(own) < len(conjunction.facets):
                    conjunction = conjunction._replace(
                        facets=own, owner=member.child(member.node, "base")
                    )
            found = self.of(conjunction)
            nullable = nullable or found.nullable
            owners += [found.owner] if found.cases else []
            for case in found.cases:
                if tag and case.kind == "object" and not (case.tag and case.tag.wire_name == tag):
                    mapped = (
                        value for value, to in mapping if address(to.node) == address(member.node)
                    )
                    is_leaf_heir = (*address(site.node), "own") in case.facets and not (
                        is_parent or self._conjunctions.heirs(member)
                    )
                    name = steps_of(member.node.pointer)[-1] if member.is_named else ""
                    values = tuple(mapped) or _own_tags(member)
                    case = case._replace(tag=DeclaredTag(tag, values, name, is_leaf_heir))
                cases.setdefault(case.key, case)
        is_borrowed = len(owners) == 1 and not tag and not site.holds(owners[0])
        return Alternatives(tuple(cases.values()), owners[0] if is_borrowed else site, nullable)

    def _kinds(self, facets: list[Facet]) -> list[str]:
        stated = [(facet, kinds) for facet in facets if (kinds := _stated_kinds(facet))]
        stated = stated or [(facet, kinds) for facet in facets if (kinds := _implied_kinds(facet))]
        kinds = list(dict.fromkeys(stated[0][1])) if stated else ["any"]
        for facet, others in stated[1:]:
            shared = [
                met for kind in kinds for other in others if (met := _meet_kinds(kind, other))
            ]
            if not shared:
                message = f"no value is both {' or '.join(kinds)} and {' or '.join(others)}"
                remedy = "Mend one of the types. The later one is used."
                self._findings.warn("conflicting-types", message, remedy, facet.site.node)
            kinds = list(dict.fromkeys(shared or others))
        if any(None in (_listed(facet) or ()) for facet in facets) and "null" not in kinds:
            kinds.append("null")
        return kinds


def _tag_name(choice: Facet) -> str:
    node = choice.site.node["discriminator"]
    return node.text("propertyName") if isinstance(node.value, dict) else ""


def _own_tags(member: Site) -> tuple[str, ...]:
    """Specs converted from Swagger 2.0, which had no `mapping`, give the value on the child."""
    keys = _OWN_TAG_KEYS if isinstance(member.node.value, dict) else ()
    return tuple(filter(None, map(member.node.text, keys)))[:1]


def _listed(facet: Facet) -> list[Any] | None:
    if "const" in facet.keywords:
        return [facet.keywords["const"]]
    values = facet.keywords.get("enum")
    return values if isinstance(values, list) and values else None


def _stated_kinds(facet: Facet) -> list[str]:
    stated = facet.keywords.get("type", [])
    # An unquoted `null` in YAML is the value, but can only have meant the type.
    kinds = ["null" if k is None else k for k in (stated if isinstance(stated, list) else [stated])]
    for kind in kinds:
        if kind not in KINDS:
            remedy = suggest(str(kind), KINDS, f"Use one of {', '.join(KINDS)}.")
            at = facet.site.node["type"].location
            raise unusable("unknown-type", f"`{kind}` is not a JSON type", remedy, at)
    return kinds


def _has_kind(facet: Facet) -> bool:
    return bool(_stated_kinds(facet) or _listed(facet))


def _implied_kinds(facet: Facet) -> list[str]:
    if values := _listed(facet):
        return list(dict.fromkeys(map(kind_of, values)))
    return list(dict.fromkeys(k for word, k in _IMPLIED_KINDS.items() if word in facet.keywords))


def kind_of(value: object) -> str:
    return next((kind for cls, kind in _CLASSES.items() if isinstance(value, cls)), "null")


def _meet_kinds(one: str, other: str) -> str | None:
    if one == other or other == "any":
        return one
    if one == "any":
        return other
    return "integer" if {one, other} == {"integer", "number"} else None


def _meet(outer: Case, member: Case) -> Case | None:
    """A choice's member together with the keywords beside the choice."""
    kind = _meet_kinds(outer.kind, member.kind)
    if kind is None:
        return None
    if kind == member.kind and not any(_additions(outer, member)):
        return member if member.tag or not outer.tag else member._replace(tag=outer.tag)
    name = member.owner.name
    if not name.startswith(outer.owner.name) or member.owner.is_named:
        name = outer.owner.name + name
    facets = {**outer.facets, **member.facets}
    return Case(kind, facets, Site(member.owner.node, name), member.tag or outer.tag)


def _additions(outer: Case, member: Case) -> Iterator[bool]:
    """For each outer facet: does it say something that the member does not?"""
    for key, facet in outer.facets.items():
        if key in member.facets or facet.is_bare_type:
            continue
        alone = Case(outer.kind, {key: facet}, outer.owner)
        yield (
            member.kind != "object"
            or isinstance(facet.keywords.get("additionalProperties"), dict)
            or not alone.property_names() <= member.property_names()
            or not set(alone.required())
            <= {*member.required(), member.tag and member.tag.wire_name}
        )


def _only_constrains(case: Case) -> bool:
    """As in `oneOf: [{required: [a]}, {required: [b]}]`, which makes no new type."""
    return all(
        f.keywords.keys() & SHAPE_KEYWORDS <= {"required", "type"} for f in case.facets.values()
    )
