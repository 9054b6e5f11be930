# SPDX-License-Identifier: Apache-2.0

"""The intermediate representation: what every target, page and diff is made from.

It is frozen and holds no target's spelling. Declarations have PascalCase names that are unique
in their API whatever the letter case. Members have snake_case names that stay unique in their
scope without the underscores. All names are ASCII, start with a letter and never end in `_`,
so a target can escape its reserved words with a trailing underscore.
"""

from sdkloom.ir.api import Api, Group, Scheme, Server
from sdkloom.ir.operations import Body, Operation, Pagination, Parameter, Reply, Result
from sdkloom.ir.types import (
    Alias,
    Declaration,
    Enum,
    Field,
    JsonKind,
    ListOf,
    MapOf,
    Member,
    Model,
    Nullable,
    Ref,
    Scalar,
    Tuple,
    Type,
    Union,
    Variant,
    non_null,
)

__all__ = [
    "Alias", "Api", "Body", "Declaration", "Enum", "Field", "Group", "JsonKind", "ListOf", "MapOf",
    "Member", "Model", "Nullable", "Operation", "Pagination", "Parameter", "Ref", "Reply", "Result",
    "Scalar", "Scheme", "Server", "Tuple", "Type", "Union", "Variant", "non_null",
]  # fmt: skip
