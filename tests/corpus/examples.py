# SPDX-License-Identifier: Apache-2.0

"""The examples of a spec that are valid against their own schemas.

They are gathered into one JSON Schema with a definition for each, so that examples of inline
schemas can be decoded by name too. jsonschema-rs, not sdkloom, says which are valid.
"""

import json
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

import jsonschema_rs

from sdkloom.sources import Sources
from sdkloom.spec.documents import Node, Spec
from sdkloom.spec.parsing import parse

_SCHEMA_MAPS = ("properties", "patternProperties")
_SCHEMA_LISTS = ("allOf", "oneOf", "anyOf", "prefixItems")
_SCHEMA_VALUES = ("items", "additionalProperties")


def valid_examples(entry):
    """{URI of a schema: its valid examples}."""
    spec = Spec(entry, Sources(entry.parent))
    found = {}
    for schema, value in _Walk(spec).document(spec.root):
        uri = f"{Path(schema.file).as_uri()}#{quote(schema.pointer)}"
        found.setdefault(uri, {})[json.dumps(value)] = None

    files = {}

    def retrieve(uri):
        path = Path(unquote(urlsplit(uri).path))
        assert uri.startswith("file:") and path.is_relative_to(entry.parent)
        if path not in files:
            files[path] = _as_json_schema(parse(path.read_text("utf-8-sig"), str(path)))
        return files[path]

    valid = {}
    for uri, validator in _validators(list(found), retrieve):
        if values := [value for value in map(json.loads, found[uri]) if validator(value)]:
            valid[uri] = values
    return valid


def _validators(uris, retrieve):
    """One compilation for all, split only where some schema is too flawed to compile."""
    schema = {"properties": {str(index): {"$ref": uri} for index, uri in enumerate(uris)}}
    try:
        whole = jsonschema_rs.Draft202012Validator(
            schema, retriever=retrieve, validate_formats=True
        )
    except (ValueError, jsonschema_rs.ReferencingError):
        if len(uris) > 1:
            yield from _validators(uris[: len(uris) // 2], retrieve)
            yield from _validators(uris[len(uris) // 2 :], retrieve)
        return
    for index, uri in enumerate(uris):
        yield uri, lambda value, key=str(index): whole.is_valid({key: value})


def _as_json_schema(value):
    """OpenAPI 3.0's dialect in the words of draft 2020-12."""
    if isinstance(value, list):
        return [_as_json_schema(item) for item in value]
    if not isinstance(value, dict):
        return json.loads(json.dumps(value))
    schema = {
        key: _as_json_schema(member)
        for key, member in value.items()
        if not (key.startswith(("exclusiveM", "$recursive")) and isinstance(member, bool))
    }
    if schema.get("nullable") is True and isinstance(schema.get("type"), str):
        schema["type"] = [schema["type"], "null"]
    return schema


class _Walk:
    def __init__(self, spec):
        self._spec = spec
        self._seen = set()

    def _visit(self, node):
        is_new = isinstance(node.value, dict) and (node.file, node.pointer) not in self._seen
        self._seen.add((node.file, node.pointer))
        return is_new

    def _referent(self, node):
        return self._spec.resolve(node.value["$ref"], node)

    def document(self, node):
        if isinstance(node.value, list):
            for element in node.elements():
                yield from self.document(element)
        if not self._visit(node):
            return
        if isinstance(node.value.get("$ref"), str):
            yield from self.document(self._referent(node))
        is_json = "/content/" not in node.pointer or node.pointer.endswith("json")
        if isinstance(node.value.get("schema"), dict) and is_json:
            yield from ((node["schema"], value) for value in self._beside_schema(node))
        for key, member in node.members():
            if key == "schema" or node.pointer == "/components/schemas":
                yield from self.schema(member)
            elif not key.startswith(("example", "x-", "tags")):
                yield from self.document(member)

    def _beside_schema(self, node):
        if "example" in node:
            yield node.value["example"]
        if isinstance(node.value.get("examples"), dict):
            examples = (
                self._spec.follow(e) for _, e in node["examples"].members() if type(e.value) is dict
            )
            yield from (example.value["value"] for example in examples if "value" in example)

    def schema(self, node: Node):
        if not self._visit(node):
            return
        if "example" in node:
            yield node, node.value["example"]
        if isinstance(node.value.get("examples"), list):
            yield from ((node, value) for value in node.value["examples"])
        inner = [self._referent(node)] if "$ref" in node else []
        inner += [member for key in _SCHEMA_MAPS for _, member in node[key].members()]
        inner += [element for key in _SCHEMA_LISTS for element in node[key].elements()]
        for child in inner + [node[key] for key in _SCHEMA_VALUES]:
            yield from self.schema(child)
