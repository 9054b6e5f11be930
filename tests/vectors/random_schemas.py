# SPDX-License-Identifier: Apache-2.0

"""Seeded random schemas, each with a maker of values that are valid against it."""

from collections.abc import Callable
from typing import NamedTuple

NAMES = (
    *("id", "ID", "type", "class", "self", "from", "value", "values", "kind", "string", "json"),
    *("model_config", "copy", "schema", "hashCode", "wait", "builder", "extra", "error", "len"),
    *(
        "a-b",
        "a b",
        "2fa",
        "$ref_",
        "_hidden",
        "größe",
        "名前",
        'say "x"',
        "back\\slash",
        "list",
        "date",
    ),
)
TEXTS = (
    "",
    "a",
    "7",
    "true",
    "null",
    "é😀",
    '"\\\n\t\x00',
    "</script>",
    "\u2028",
    "1234567890123456789",
)
SCALARS = (
    ({"type": "string"}, TEXTS),
    ({"type": "string", "format": "date"}, ("2030-01-02", "1999-12-31")),
    (
        {"type": "string", "format": "date-time"},
        ("2030-01-02T03:04:00Z", "2030-01-02T03:04:05.000123-07:30"),
    ),
    ({"type": "string", "format": "uuid"}, ("01234567-89ab-7def-8123-456789abcdef",)),
    ({"type": "string", "enum": ["a", "A", "", "not-a"]}, ("a", "A", "", "not-a")),
    ({"type": "integer"}, (0, -1, 2**31, 2**53 + 1, -(2**63))),
    ({"type": "integer", "format": "int32"}, (0, 2**31 - 1, -(2**31))),
    ({"type": "integer", "enum": [-1, 0, 7]}, (-1, 0, 7)),
    ({"type": "number"}, (0, 3, 0.1, -2.5e-7, 1e300, 123456.789)),
    ({"type": "boolean"}, (True, False)),
    ({}, (None, 1, 0.5, 2**64, "a", [None, [{}]], {"a": {"b": None}, "": 2**63})),
)


class Shape(NamedTuple):
    schema: dict
    make: Callable[[], object]


class Shapes:
    def __init__(self, random):
        self.random = random
        self.named = {}

    def add_named(self):
        shape = self.random.choice((self.model, self.model, self.union, self.tagged, self.any))(3)
        self.named[f"S{len(self.named)}"] = shape

    def any(self, depth):
        if depth <= 0:
            return self.scalar(0)
        makers = (self.scalar, self.scalar, self.list, self.map, self.tuple, self.nullable)
        makers += (self.model, self.extension, self.union, self.tagged, self.reference)
        return self.random.choice(makers)(depth - 1)

    def scalar(self, _):
        schema, values = self.random.choice(SCALARS)
        return Shape(schema, lambda: self.random.choice(values))

    def reference(self, depth):
        if not self.named:
            return self.scalar(depth)
        name = self.random.choice(list(self.named))
        return Shape({"$ref": f"#/$defs/{name}"}, self.named[name].make)

    def nullable(self, depth):
        inner = self.any(depth)
        schema = {"anyOf": [inner.schema, {"type": "null"}]}
        return Shape(schema, lambda: inner.make() if self.random.random() < 0.6 else None)

    def list(self, depth):
        item = self.any(depth)
        schema = {"type": "array", "items": item.schema}
        return Shape(schema, lambda: [item.make() for _ in range(self.random.randrange(3))])

    def map(self, depth):
        value = self.any(depth)
        schema = {"type": "object", "additionalProperties": value.schema}
        return Shape(schema, lambda: {key: value.make() for key in self.some(TEXTS, 0, 2)})

    def tuple(self, depth):
        items = [self.any(depth) for _ in range(self.random.randint(1, 3))]
        schema = {"type": "array", "prefixItems": [item.schema for item in items], "items": False}
        return Shape(schema, lambda: [item.make() for item in items])

    def model(self, depth, names=NAMES):
        fields = {name: self.any(depth) for name in self.some(names, 1, 4)}
        required = self.some(list(fields), 0, len(fields))
        properties = {name: field.schema for name, field in fields.items()}

        def make():
            chosen = [name for name in fields if name in required or self.random.random() < 0.6]
            unknown = {"added later": [1, None]} if self.random.random() < 0.2 else {}
            return {name: fields[name].make() for name in chosen} | unknown

        return Shape({"type": "object", "properties": properties, "required": required}, make)

    def extension(self, depth):
        base, more = self.model(depth, NAMES[::2]), self.model(depth, NAMES[1::2])
        return Shape({"allOf": [base.schema, more.schema]}, lambda: base.make() | more.make())

    def union(self, depth):
        members = [self.any(depth) for _ in range(self.random.randint(2, 4))]
        schema = {"anyOf": [member.schema for member in members]}
        return Shape(schema, lambda: self.random.choice(members).make())

    def tagged(self, depth):
        members = {tag: self.model(depth) for tag in self.some(("cat", "Cat", "dog", "a.b"), 2, 3)}
        for tag, member in members.items():
            member.schema["properties"]["tag"] = {"const": tag}
            member.schema["required"] = [*member.schema["required"], "tag"]

        def make():
            tag = self.random.choice(list(members))
            return members[tag].make() | {"tag": tag}

        return Shape({"oneOf": [member.schema for member in members.values()]}, make)

    def some(self, pool, least, most):
        return self.random.sample(pool, self.random.randint(least, most))
