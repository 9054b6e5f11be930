# SPDX-License-Identifier: Apache-2.0

"""From what a user types for OLD and NEW to the IR of each."""

from collections.abc import Sequence
from pathlib import Path

from sdkloom import ir
from sdkloom.config import Config, load_config, repository_of
from sdkloom.diagnostics import suggest, unusable
from sdkloom.lowering import lower
from sdkloom.sources import Sources
from sdkloom.spec.documents import Spec


def of_spec(word: str, other: str, overlays: Sequence[Path]) -> ir.Api:
    """`word` is a file, `REVISION:FILE`, or a revision of the file that `other` names."""
    revision, path = _split(word)
    if not revision and not Path(word).exists() and not _looks_like_a_spec(word):
        revision, path = word, _split(other)[1]
    if not revision:
        return lower(Spec(path, Sources(repository_of(path.resolve().parent)), overlays), "api")

    from sdkloom.diff.revisions import sources_at

    entry = path.parent.resolve() / path.name
    with sources_at(entry.parent, revision) as sources:
        return lower(Spec(entry, sources, [file.resolve() for file in overlays]), "api")


def of_api(name: str, revision: str | None) -> ir.Api:
    """As the config of that revision has it, since an API's spec file may have been replaced."""
    if revision is None:
        config = load_config(Path.cwd())
        return configured(config, name, Sources(config.spec_root))

    from sdkloom.diff.revisions import sources_at

    with sources_at(Path.cwd(), revision) as sources:
        return configured(load_config(Path.cwd(), sources), name, sources)


def configured(config: Config, name: str, sources: Sources) -> ir.Api:
    apis = config.settings.apis
    if name not in apis:
        remedy = suggest(name, apis, f"Use one of {', '.join(apis)}.")
        message = f"the config has no API `{name}`"
        raise unusable("unknown-api", message, remedy, config.locate("apis"))
    return lower(Spec(apis[name].spec, sources, apis[name].overlays), name)


def _split(word: str) -> tuple[str, Path]:
    revision, _, path = word.partition(":")
    if not path or Path(word).drive or Path(word).exists():
        return "", Path(word)
    return revision, Path(path)


def _looks_like_a_spec(word: str) -> bool:
    return word.lower().endswith((".json", ".yaml", ".yml"))
