# SPDX-License-Identifier: Apache-2.0

"""The jobs that make pages. Each imports what it needs when it runs."""

from collections.abc import Iterator
from functools import partial

from sdkloom.config.capabilities import CapabilitiesConfig, DocsConfig, FeaturesConfig
from sdkloom.jobs import Job
from sdkloom.plan import Output
from sdkloom.workspace import Workspace

OWNER = "docs"


def page_jobs(workspace: Workspace) -> Iterator[Job]:
    settings = workspace.config.settings
    if docs := settings.docs:
        # An API with a history is the longest job, so it starts first.
        for name in sorted(settings.apis, key=lambda name: not settings.apis[name].history):
            yield Job(f"docs/reference/{name}", OWNER, partial(_reference, docs, name), (name,))
        if docs.features:
            yield Job("docs/features", OWNER, partial(_features, docs.features))
    if settings.capabilities:
        yield Job("docs/capabilities", OWNER, partial(_matrices, settings.capabilities))
        # Apart from the matrices, since it reads files that other jobs make.
        yield Job("docs/schema-versions", OWNER, _schema_versions)


def claim_jobs(workspace: Workspace) -> Iterator[Job]:
    """For `check` alone: `generate` must be able to show that a claim has no scenario."""
    if workspace.config.settings.capabilities:
        yield Job("docs/claims", OWNER, _claims)


def _reference(docs: DocsConfig, name: str, workspace: Workspace) -> Output:
    from sdkloom.pages.reference import reference_pages

    folder = workspace.relative(docs.reference / name)
    pages = reference_pages(workspace, name)
    return Output({f"{folder}/{path}": text for path, text in pages.items()})


def _features(config: FeaturesConfig, workspace: Workspace) -> Output:
    from sdkloom.pages.features import features_page

    return Output({workspace.relative(config.page): features_page(workspace, config.cases)})


def _matrices(config: CapabilitiesConfig, workspace: Workspace) -> Output:
    from sdkloom.pages.matrices import matrices

    return matrices(workspace, config)


def _schema_versions(workspace: Workspace) -> Output:
    from sdkloom.capabilities.evidence import schema_version_faults

    return Output(diagnostics=list(schema_version_faults(workspace)))


def _claims(workspace: Workspace) -> Output:
    from sdkloom.capabilities.evidence import unproven_claims

    return Output(diagnostics=list(unproven_claims(workspace)))
