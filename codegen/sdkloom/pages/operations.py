# SPDX-License-Identifier: Apache-2.0

"""One operation as its page shows it."""

from collections.abc import Iterator
from dataclasses import dataclass

from sdkloom import ir
from sdkloom.pages.history import operation_part
from sdkloom.pages.markdown import cell, code, compact_table, phrase, prose, text
from sdkloom.pages.schemas import Schemas, about

_FORMS = {"urlencoded": "application/x-www-form-urlencoded", "multipart": "multipart/form-data"}
_USUAL_STYLES = {("simple", False), ("form", True)}
_RESULTS = {"text": "text", "binary": "bytes", "events": "a stream of events", "none": "nothing"}


@dataclass(frozen=True)
class Entry:
    """An operation in its place in the reference. Its names come from the IR, so they are plain."""

    group: ir.Group
    operation: ir.Operation

    @property
    def file(self) -> str:
        """No name holds a hyphen, so no two operations share a file."""
        return f"{self.group.name or 'client-'}-{self.operation.name}.md"

    @property
    def label(self) -> str:
        return heading(self.operation.name)

    @property
    def title(self) -> str:
        words = self.operation.name.replace("_", " ")
        return f"{heading(self.group.name)}: {words}" if self.group.name else self.label

    @property
    def route(self) -> str:
        return f"{self.operation.method} {self.operation.path}"


def heading(name: str) -> str:
    return name.replace("_", " ").capitalize()


def operation_view(operation: ir.Operation, schemas: Schemas) -> dict[str, str]:
    return {
        "id": code(operation.id),
        "description": prose(_description(operation)),
        "since": schemas.since.get(operation_part(operation), ""),
        "auth": _auth(operation),
        "server": code(operation.server) if operation.server else "",
        "paging": _paging(operation.pagination, schemas) if operation.pagination else "",
        "parameters": _parameters(operation, schemas, of_form=False),
        "body": _body(operation, schemas),
        "returns": _returns(operation.result, schemas),
        "result": schemas.shape_of(operation.result.type),
        "successes": _replies(operation.successes, schemas),
        "errors": _replies(operation.errors, schemas),
        "headers": _reply_headers(operation),
    }


def summary(operation: ir.Operation) -> str:
    """The first paragraph of the most telling text."""
    return phrase(_description(operation).strip().split("\n\n")[0])


def _description(operation: ir.Operation) -> str:
    """Frameworks make a summary of the function's name, which says nothing new."""
    words = operation.summary.lower().split()
    is_only_the_id = "_".join(words) in operation.id.lower()
    return operation.description if is_only_the_id and operation.description else operation.doc


def _auth(operation: ir.Operation) -> str:
    ways = (" and ".join(map(text, names)) or "none" for names in operation.security)
    return ", or ".join(ways)


def _paging(pagination: ir.Pagination, schemas: Schemas) -> str:
    return (
        f"By {pagination.style}, in {code(pagination.parameter.wire_name)}."
        f" Each client has a further method that yields every {schemas.type(pagination.item_type)}."
    )


def _parameters(operation: ir.Operation, schemas: Schemas, *, of_form: bool) -> str:
    rows = (
        [
            code(parameter.wire_name) if parameter.wire_name else "any other",
            "" if of_form else parameter.place,
            schemas.type(parameter.type),
            "yes" if parameter.required else "no",
            schemas.since.get(operation_part(operation, parameter), ""),
            about(parameter, _parameter_facts(parameter)),
        ]
        for parameter in operation.parameters
        if (parameter.place == "form") == of_form
    )
    return compact_table(["Name", "In", "Type", "Required", "Since", "Description"], rows)


def _parameter_facts(parameter: ir.Parameter) -> Iterator[str]:
    if (parameter.style, parameter.explode) not in _USUAL_STYLES:
        yield f"Style: `{parameter.style}`{', exploded' if parameter.explode else ''}."
    if parameter.content_type:
        yield f"Sent as {code(parameter.content_type)}."


def _body(operation: ir.Operation, schemas: Schemas) -> str:
    if operation.form:
        blocks = [f"As `{_FORMS[operation.form]}`.", _parameters(operation, schemas, of_form=True)]
    elif body := operation.body:
        need = "Required" if body.required else "Optional"
        blocks = [
            f"{need}: {schemas.type(body.type)}, as {code(body.media_type)}.",
            prose(body.description),
            schemas.shape_of(body.type),
        ]
    else:
        blocks = []
    return "\n\n".join(filter(None, blocks))


def _returns(result: ir.Result, schemas: Schemas) -> str:
    named = schemas.type(result.type) if result.type else ""
    what = named if result.encoding == "json" else _RESULTS[result.encoding]
    if result.encoding == "events" and named:
        what += f", each holding {named}"
    is_maybe = result.optional and result.encoding != "none"
    return f"{what}, or nothing if the reply has no body" if is_maybe else what


def _replies(replies: tuple[ir.Reply, ...], schemas: Schemas) -> str:
    rows = (
        [
            text(reply.status),
            schemas.type(reply.type) if reply.type else "",
            cell(reply.description),
        ]
        for reply in replies
    )
    return compact_table(["Status", "Body", "Description"], rows)


def _reply_headers(operation: ir.Operation) -> str:
    statuses: dict[tuple[str, str], list[str]] = {}
    for reply in (*operation.successes, *operation.errors):
        for header in reply.headers:
            statuses.setdefault(header, []).append(text(reply.status))
    rows = ([code(name), ", ".join(on), cell(words)] for (name, words), on in statuses.items())
    return compact_table(["Header", "Status", "Description"], rows)
