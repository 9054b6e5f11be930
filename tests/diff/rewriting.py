# SPDX-License-Identifier: Apache-2.0

"""Copies of a spec that mean the same but are written differently."""

import json
import random

from sdkloom.config import repository_of
from sdkloom.diagnostics import UnusableInput
from sdkloom.lowering import lower
from sdkloom.sources import Sources
from sdkloom.spec.documents import Node, Spec
from sdkloom.spec.parsing import parse

DEPTH = 3


class _Rewritten(Sources):
    def __init__(self, root, rewrite):
        super().__init__(root)
        self.rewrite = rewrite

    def read_bytes(self, path):
        document = parse(path.read_text("utf-8-sig"), str(path))
        return json.dumps(self.rewrite(document, str(path)), ensure_ascii=False).encode()


def as_written(entry):
    return lower(Spec(entry, Sources(repository_of(entry.parent))), "api")


def _rewritten(entry, rewrite):
    return lower(Spec(entry, _Rewritten(repository_of(entry.parent), rewrite)), "api")


def reordered(entry, seed=0):
    shuffle = random.Random(seed).sample

    def rewrite(value, file):
        if isinstance(value, dict):
            return {key: rewrite(value[key], file) for key in shuffle(list(value), len(value))}
        return [rewrite(item, file) for item in value] if isinstance(value, list) else value

    return _rewritten(entry, rewrite)


def inlined(entry, *, discriminated=False):
    """Each `$ref` is replaced by what it points to, a few levels deep.

    A discriminator works on names, so inlining the schemas that it chooses among can change what
    a spec means. They are inlined only if `discriminated` is set.
    """
    spec = Spec(entry, Sources(repository_of(entry.parent)))

    def rewrite(value, file, within=()):
        if isinstance(value, list):
            return [rewrite(item, file, within) for item in value]
        if not isinstance(value, dict):
            return value
        keeps_names = "discriminator" in value and not discriminated
        copy = {
            key: rewrite(item, file, (None,) * DEPTH if keeps_names and "Of" in key else within)
            for key, item in value.items()
            if key != "$ref"
        }
        if "propertyName" in copy and "mapping" in copy:
            copy["mapping"] = {tag: absolute(to, file) for tag, to in copy["mapping"].items()}
        if not isinstance(reference := value.get("$ref"), str):
            return value | copy
        try:
            target = spec.resolve(reference, Node(None, file))
        except UnusableInput:  # Examples and extensions refer to what no client needs.
            return value
        address = target.file, target.pointer
        is_plain = isinstance(target.value, dict) and copy.keys() <= {"description", "title"}
        needs_name = not discriminated and has_discriminator(target)
        if address in within or len(within) == DEPTH or needs_name or not is_plain:
            return copy | {"$ref": absolute(reference, file)}
        return rewrite(target.value, target.file, (*within, address)) | copy

    def has_discriminator(node):
        if not isinstance(node.value, dict):
            return False
        parents = map(spec.follow, node["allOf"].elements())
        return "discriminator" in node or any(map(has_discriminator, parents))

    def load(document, file):
        spec.resolve(file, spec.root)
        return rewrite(document, file)

    def absolute(reference, file):
        if reference.isidentifier() or (reference.startswith("#") and file == spec.root.file):
            return reference
        target = spec.resolve(reference, Node(None, file))
        return f"{target.file}#{target.pointer.replace('%', '%25')}"

    return _rewritten(entry, load)
