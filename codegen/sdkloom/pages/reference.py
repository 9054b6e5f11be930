# SPDX-License-Identifier: Apache-2.0

"""The reference of one API: an overview, a page for each operation, its schemas and its changes."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from sdkloom import ir
from sdkloom.ir.graph import names_in, parts, received_types, sent_types
from sdkloom.pages.history import first_versions, operation_part, read_versions
from sdkloom.pages.markdown import cell, code, compact_table, fenced, prose, text
from sdkloom.pages.operations import Entry, heading, operation_view, summary
from sdkloom.pages.schemas import SCHEMAS_PAGE, Schemas
from sdkloom.targets import Files, Target
from sdkloom.workspace import Workspace

_CREDENTIALS = {"token": "token", "basic": "user and password", "api_key": "API key"}
_MOST_USERS = 12


def reference_pages(workspace: Workspace, name: str) -> Files:
    """By path within the API's folder. Page titles never hold the spec's own text."""
    api, render = workspace.api(name), workspace.templates("pages").render
    versions = read_versions(workspace, name)
    labels = {label: text(label) for label in versions}
    since = {part: labels[label] for part, label in first_versions(api, versions).items()}
    schemas = Schemas(api, since, SCHEMAS_PAGE)
    targets: dict[str, Target] = {
        target: workspace.target(target)
        for target in workspace.config.settings.sdks
        if name in workspace.api_names(target)
    }
    groups = [
        (heading(group.name or "client"), group, [Entry(group, op) for op in group.operations])
        for group in api.groups
    ]
    entries = [entry for _, _, members in groups for entry in members]
    title, has_changes = heading(name), len(versions) > 1

    pages = {
        "index.md": render(
            "api.md.jinja",
            title=title,
            api=_overview(api),
            oldest=next(iter(labels.values())) if has_changes else "",
            setups=_tabs(targets, lambda target: target.setup_example(api)) if entries else [],
            groups=[
                (label, prose(group.description), _operations_table(members, schemas))
                for label, group, members in groups
            ],
        ),
        SCHEMAS_PAGE: render(
            "schemas.md.jinja", title=title, schemas=_schema_views(schemas, entries)
        ),
        ".nav.yml": render("nav.yml.jinja", title=title, groups=groups, has_changes=has_changes),
    }
    if has_changes:
        from sdkloom.pages.changes import changes_view

        pages["changes.md"] = render("changes.md.jinja", title=title, **changes_view(versions))
    for entry in entries:
        pages[entry.file] = render(
            "operation.md.jinja",
            title=entry.title,
            route=fenced(entry.route, "text"),
            deprecated=entry.operation.deprecated,
            idempotent=entry.operation.idempotent,
            calls=_calls(targets, api, entry),
            **operation_view(entry.operation, schemas),
        )
    return pages


def _calls(targets: dict[str, Target], api: ir.Api, entry: Entry) -> list[tuple[str, str]]:
    return _tabs(targets, lambda target: target.call_example(api, entry.group, entry.operation))


def _tabs(targets: dict[str, Target], example: Callable[[Target], str]) -> list[tuple[str, str]]:
    return [
        (target.title, fenced(example(target).strip("\n"), language))
        for language, target in targets.items()
    ]


def _overview(api: ir.Api) -> dict[str, str]:
    schemes = (
        [
            text(scheme.name),
            _CREDENTIALS[scheme.credential],
            f"{scheme.place} {code(scheme.wire_name)}"
            + (f", after {code(scheme.prefix)}" if scheme.prefix else ""),
            cell(scheme.description),
        ]
        for scheme in api.schemes
    )
    variables = (f"{code(name)} is {code(default)}" for name, default in api.server.variables)
    return {
        "title": text(api.title),
        "description": prose(api.description),
        "version": text(api.version),
        "version_header": code(api.version_header) if api.version_header else "",
        "server": code(api.server.url) if api.server.url else "",
        "variables": ", ".join(variables),
        "token_url": code(api.token_url) if api.token_url else "",
        "schemes": compact_table(["Scheme", "Credential", "Sent in", "Description"], schemes),
    }


def _operations_table(entries: list[Entry], schemas: Schemas) -> str:
    rows = (
        [
            f"[{entry.label}]({entry.file})",
            f"{code(entry.route)}<br>{'**Deprecated.** ' * entry.operation.deprecated}"
            + summary(entry.operation),
            schemas.since.get(operation_part(entry.operation), ""),
        ]
        for entry in entries
    )
    return compact_table(["Operation", "Request", "Since"], rows)


def _schema_views(schemas: Schemas, entries: list[Entry]) -> list[dict[str, object]]:
    schemas = replace(schemas, page="")
    declarations = schemas.api.declarations
    users: dict[str, list[str]] = {name: [] for name in declarations}

    def record(link: str, types: Iterable[ir.Type]) -> None:
        for name in set(names_in(types)):
            users[name].append(link)

    for entry in entries:
        used = (*sent_types(entry.operation), *received_types(entry.operation))
        record(f"[{entry.title}]({entry.file})", used)
    for name, declaration in declarations.items():
        record(schemas.link(name), parts(declaration))
    return [
        {
            "name": name,
            "deprecated": declarations[name].deprecated,
            "description": prose(declarations[name].description),
            "shape": schemas.shape(declarations[name]),
            "users": users[name][:_MOST_USERS],
            "more_users": max(0, len(users[name]) - _MOST_USERS),
        }
        for name in sorted(declarations, key=str.lower)
    ]
