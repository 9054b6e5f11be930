# SPDX-License-Identifier: Apache-2.0

"""Declarations that cannot be frozen until the whole API has been read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sdkloom import ir
from sdkloom.ir.types import Limits
from sdkloom.lowering.cases import Alternatives, Case
from sdkloom.lowering.conjunctions import Site
from sdkloom.spec.documents import Node


class FieldDraft(NamedTuple):
    node: Node
    notes: Mapping[str, Any]
    type: ir.Type
    limits: Limits = ()
    values: Sequence[Any] = ()
    """If the field lists them. It may then be a constant or a tag, so its type waits."""
    alternatives: Alternatives | None = None


@dataclass(slots=True)
class ModelDraft:
    case: Case
    fields: dict[str, FieldDraft] = field(default_factory=dict)
    """By wire name."""
    extra: ir.Type | None = None


@dataclass(slots=True)
class UnionDraft:
    owner: Site
    variants: list[tuple[ir.Type, Case | None]] = field(default_factory=list)
