# SPDX-License-Identifier: Apache-2.0

"""Step three for a schema: its cases become a type, and drafts of the declarations it needs."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from pathlib import PurePath
from typing import Any

from sdkloom import ir
from sdkloom.diagnostics import UnusableInput
from sdkloom.ir.names import member_names, pascal
from sdkloom.lowering import scalars
from sdkloom.lowering.cases import Alternatives, Case, Cases
from sdkloom.lowering.conjunctions import Conjunctions, Site, address
from sdkloom.lowering.drafts import FieldDraft, ModelDraft, UnionDraft
from sdkloom.lowering.findings import Findings
from sdkloom.lowering.limits import limits_of
from sdkloom.lowering.signatures import PROSE, plain_signature
from sdkloom.spec.documents import Node, Spec

_MAX_INLINE_DEPTH = 16
_MAX_POSITIONS = 127  # A Java record holds no more numbers.


class TypeLowering:
    """Bodies of declarations wait in a queue, so recursive schemas need no care."""

    def __init__(self, spec: Spec, named: Mapping[str, Node], findings: Findings) -> None:
        self.conjunctions = Conjunctions(spec, named, findings)
        self.cases = Cases(self.conjunctions, findings)
        self.findings = findings
        self.drafts: dict[str, ModelDraft | UnionDraft | ir.Declaration] = {}
        self._refs: dict[object, ir.Ref] = {}
        self._plain_fields: dict[object, FieldDraft] = {}
        self._names: set[str] = set()
        self._queue: deque[Callable[[], None]] = deque()
        self._open_collections: set[object] = set()

    def lower_named(self) -> dict[str, ir.Type]:
        named = self.conjunctions.named
        schemas = {key: self.of(site) for key, site in named.items()}
        self.drain()
        for key, site in named.items():
            if site.name not in self._names:
                self._names.add(site.name)
                self.drafts[site.name] = ir.Alias(name=site.name, type=schemas[key], **about(site))
        return schemas

    def drain(self) -> None:
        while self._queue:
            with self.findings.collecting():
                self._queue.popleft()()

    def alternatives(self, *sites: Site) -> Alternatives:
        return self.cases.of(self.conjunctions.of_all(sites))

    def described(self, *sites: Site, as_type: ir.Type | None = None) -> FieldDraft:
        """A type with its notes and limits, for what cannot be a constant."""
        draft = self._lower_field(sites, as_type) if as_type else self._field(sites)
        if draft.alternatives:
            return draft._replace(type=self.of_alternatives(draft.alternatives))
        return draft

    def of(self, *sites: Site) -> ir.Type:
        """The type of values that satisfy all of `sites`."""
        try:
            return self.of_alternatives(self.alternatives(*sites)) if sites else ir.Scalar.ANY
        except UnusableInput as error:
            self.findings.keep(error)
            return ir.Scalar.ANY

    def of_alternatives(self, alternatives: Alternatives) -> ir.Type:
        cases, owner = alternatives.cases, alternatives.owner
        if scalars.is_any_json(cases):
            if not cases and not alternatives.nullable:
                remedy = "Mend the schema. It is treated as any JSON."
                self.findings.warn(
                    "impossible-schema", "no value fits this schema", remedy, owner.node
                )
            return ir.Scalar.ANY
        groups = scalars.merge_by_kind(cases)
        if len(groups) > 1 or cases[0].tag:
            type_: ir.Type = self._union(alternatives.key, owner, groups)
        elif cases[0].kind in ("array", "object"):
            type_ = self._structure(alternatives.key, owner, cases[0])
        else:
            type_ = self._of_group(groups[0], owner if len(cases) > 1 else cases[0].owner)
        return ir.Nullable(type_) if alternatives.nullable else type_

    def _structure(self, key: object, owner: Site, case: Case) -> ir.Type:
        """A list or map that holds itself, or is very deep, needs a name: a union of one."""
        is_deep = len(self._open_collections) >= _MAX_INLINE_DEPTH and not case.property_names()
        if is_deep or key in self._open_collections or key in self._refs:
            return self._union(key, owner, [[case]])
        self._open_collections.add(key)
        type_ = self._of_group([case], case.owner)
        self._open_collections.remove(key)
        return self._refs.get(key, type_)

    def _of_group(self, group: Sequence[Case], owner: Site) -> ir.Type:
        case = group[0]
        if case.kind == "array":
            return self._array(case)
        if case.kind == "object":
            return self._object(case)
        base, values = scalars.scalar_of(group), scalars.enum_values(group)
        if not values:
            return base

        def declare(name: str) -> None:
            names = member_names(map(str, values))
            self.drafts[name] = ir.Enum(
                name=name,
                base=ir.Scalar.STRING if case.kind == "string" else ir.Scalar.INTEGER,
                members=tuple(map(ir.Member, names, values)),
                exhaustive=scalars.is_exhaustive(group),
                **about(owner),
            )

        return self._declare(("enum", *(case.key for case in group)), owner, declare)

    def _array(self, case: Case) -> ir.Type:
        for facet in case.facets.values():
            keyword = "items" if isinstance(facet.keywords.get("items"), list) else "prefixItems"
            if positions := facet.site.node[keyword].elements():
                bounds = case.keyword("minItems") + case.keyword("maxItems")
                is_capped = len(positions) in case.keyword("maxItems")
                if len(positions) > _MAX_POSITIONS:
                    message = f"an array with over {_MAX_POSITIONS} positions is a list of any JSON"
                    remedy = "Use `items`, or an object."
                elif all(bound == len(positions) for bound in bounds) and (
                    is_capped or not case.subschemas("items", "item")
                ):
                    return self._tuple(case, positions)
                else:
                    message = (
                        "an array with typed positions and no fixed length is a list of any JSON"
                    )
                    remedy = "Set minItems and maxItems to get a tuple."
                self.findings.warn("open-tuple", message, remedy, facet.site.node)
                return ir.ListOf(ir.Scalar.ANY)
        return ir.ListOf(self.of(*case.subschemas("items", "item")))

    def _tuple(self, case: Case, positions: list[Node]) -> ir.Ref:
        def declare(name: str) -> None:
            sites = (case.owner.child(node, f"item {i + 1}") for i, node in enumerate(positions))
            self.drafts[name] = ir.Tuple(
                name=name, items=tuple(map(self.of, sites)), **about(case.owner)
            )

        return self._declare(case.key, case.owner, declare)

    def _object(self, case: Case) -> ir.Type:
        if known := self._refs.get(case.key):
            return known
        is_sealed = False in case.keyword("additionalProperties") and not case.keyword(
            "patternProperties"
        )
        if case.property_names() or case.required() or is_sealed:
            return self._declare(case.key, case.owner, lambda name: self._fill_model(name, case))
        return ir.MapOf(self.extra_type(case) or ir.Scalar.ANY)

    def extra_type(self, case: Case) -> ir.Type | None:
        additional = case.keyword("additionalProperties")
        patterns = [
            facet.site.child(node, "value")
            for facet in case.facets.values()
            for _, node in facet.site.node["patternProperties"].members()
        ]
        if patterns:
            return (
                self.of(*patterns) if len(patterns) == 1 and False in additional else ir.Scalar.ANY
            )
        if not additional or False in additional:
            return None
        return self.of(*case.subschemas("additionalProperties", "value"))

    def _fill_model(self, name: str, case: Case) -> None:
        model = self.drafts[name] = ModelDraft(case)
        model.extra = self.extra_type(case)
        properties = case.properties()
        for wire_name, sites in properties.items():
            if any(site.node.value is False for site in sites):
                continue
            try:
                field = self._field(sites)
            except UnusableInput as error:
                self.findings.keep(error)
            else:
                model.fields[wire_name] = field
        for wire_name in case.required():
            if wire_name not in properties:
                model.fields[wire_name] = FieldDraft(
                    case.owner.node, {}, model.extra or ir.Scalar.ANY
                )

    def _field(self, sites: Sequence[Site]) -> FieldDraft:
        """Most fields are spelt like some other, prose aside. Those are lowered once."""
        node = sites[-1].node
        signature = plain_signature(node.value) if len(sites) == 1 else None
        if signature is None:
            return self._lower_field(sites)
        key = node.file, signature
        if key not in self._plain_fields:
            self._plain_fields[key] = self._lower_field(sites)
        first = self._plain_fields[key]
        prose = {word: node.value[word] for word in PROSE if word in node.value}
        return FieldDraft(node, {**first.notes, **prose}, *first[2:])

    def _lower_field(self, sites: Sequence[Site], as_type: ir.Type | None = None) -> FieldDraft:
        conjunction = self.conjunctions.of_all(sites)
        found = self.cases.of(conjunction)
        values = [] if as_type else scalars.listed_values(found)
        return FieldDraft(
            sites[-1].node,
            conjunction.notes,
            as_type or (ir.Scalar.STRING if values else self.of_alternatives(found)),
            limits_of(conjunction, found, self.conjunctions, self.cases),
            values,
            found if values else None,
        )

    def _union(self, key: object, owner: Site, groups: Sequence[Sequence[Case]]) -> ir.Ref:
        def declare(name: str) -> None:
            union = self.drafts[name] = UnionDraft(owner)
            for group in groups:
                site = group[0].owner if len(group) == 1 else owner.child(owner.node, group[0].kind)
                union.variants.append((self._of_group(group, site), group[0]))

        return self._declare(key, owner, declare)

    def union_of(self, owner: Site, types: Sequence[ir.Type]) -> ir.Ref:
        """For types that no one schema lists, such as an operation's several replies."""

        def declare(name: str) -> None:
            self.drafts[name] = UnionDraft(owner, [(type_, None) for type_ in types])

        return self._declare((address(owner.node), owner.name), owner, declare)

    def _declare(self, key: object, owner: Site, fill: Callable[[str], None]) -> ir.Ref:
        if key not in self._refs:
            name = owner.name
            if not owner.is_named or name in self._names:
                identity = f"{PurePath(owner.node.file).name}#{owner.node.pointer}"
                is_in_entry = owner.node.file == self.conjunctions.entry
                name = self.conjunctions.scope.claim(
                    pascal(name), owner.node.pointer if is_in_entry else identity
                )
            self._names.add(name)
            self._refs[key] = ir.Ref(name)
            self._queue.append(lambda: fill(name))
        return self._refs[key]


def about(site: Site) -> dict[str, Any]:
    """What every declaration takes from its schema."""
    node = site.node if isinstance(site.node.value, dict) else Node({}, *address(site.node))
    return {
        "source": node.location,
        "description": node.text("description"),
        "deprecated": node.mapping.get("deprecated") is True,
    }
