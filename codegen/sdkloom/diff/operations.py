# SPDX-License-Identifier: Apache-2.0

"""Two operations compared: what a call sends, and what it gets back."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sdkloom import ir
from sdkloom.diff.changes import Flow, Place, Step, became, off_the_wire, span
from sdkloom.diff.limits import compare_notes
from sdkloom.diff.matching import match
from sdkloom.diff.types import TypeComparison, compare_presence

_FORMS = {"urlencoded": "application/x-www-form-urlencoded", "multipart": "multipart/form-data"}


class Call(NamedTuple):
    api: ir.Api
    group: str
    operation: ir.Operation

    @property
    def route(self) -> str:
        return f"{self.operation.method} {self.operation.path}"

    @property
    def pattern(self) -> str:
        """The route as a server sees it, whatever the placeholders are called."""
        return re.sub(r"\{[^{}]*\}", "{}", self.route)

    @property
    def variant(self) -> str:
        return self.operation.result.encoding if self.operation.alternate else ""

    @property
    def place(self) -> Place:
        suffix = self.variant and f" as {self.variant}"
        return Place(self.route + suffix, self.operation.source)

    @property
    def method(self) -> str:
        return ".".join(filter(None, (self.group, self.operation.name)))

    @property
    def credentials(self) -> set[frozenset[str]]:
        """The alternatives, each as what it puts on the wire."""
        sent = {
            s.name: f"{s.place} {s.wire_name.lower() if s.place == 'header' else s.wire_name} {s.prefix}".strip()
            for s in self.api.schemes
        }
        return {frozenset(map(sent.__getitem__, names)) for names in self.operation.security}


def compare_operations(
    types: TypeComparison, old: ir.Api, new: ir.Api
) -> Iterator[tuple[str, Step]]:
    """Each step, with its route."""
    calls = match(
        _calls(old),
        _calls(new),
        lambda call: (call.route, call.variant, call.operation.id),
        lambda call: (call.pattern, call.variant),
        lambda call: (call.operation.id, call.variant),
    )
    whole = Step("request")
    _compare_settings(whole, old, new)
    for call in calls.removed:
        whole.changed("operation-removed", call.place, "removed", "request")
    for call in calls.added:
        whole.changed("operation-added", call.place, "added")
    yield "", whole
    for before, after in calls.both:
        request, response = Step("request"), Step("response")
        _compare_call(request, before, after)
        _compare_parameters(types, request, after.place, before.operation, after.operation)
        _compare_bodies(types, request, after.place, before.operation, after.operation)
        _compare_results(types, response, after.place, before.operation, after.operation)
        _compare_replies(types, response, after.place, before.operation, after.operation)
        yield after.route, request
        yield after.route, response


def _calls(api: ir.Api) -> list[Call]:
    return [Call(api, group.name, op) for group in api.groups for op in group.operations]


def _compare_settings(step: Step, old: ir.Api, new: ir.Api) -> None:
    _compare_urls(step, Place("server"), _url(old.server), _url(new.server))
    if old.token_url and old.token_url != new.token_url:
        message = became(old.token_url, new.token_url)
        step.changed("server-changed", Place("token URL"), message, "request")
    if old.version_header.lower() != new.version_header.lower():
        breaks: tuple[Flow, ...] = ("request",) if old.version_header else ()
        message = became(old.version_header, new.version_header)
        step.changed("version-header-changed", Place("version header"), message, *breaks)


def _url(server: ir.Server) -> str:
    defaults = dict(server.variables)
    return re.sub(r"\{([^{}]*)\}", lambda found: defaults.get(found[1], found[0]), server.url)


def _compare_urls(step: Step, at: Place, old: str, new: str) -> None:
    """Where a server runs is no part of its contract, but the path that it serves is."""
    was, now = (re.sub(r"^[^/]*//[^/]*", "", url).rstrip("/") for url in (old, new))
    if old and new and was != now:
        step.changed("server-changed", at, f"base URL {became(old, new)}", "request")
    elif old.rstrip("/") != new.rstrip("/"):
        step.respelled("server-changed", at, f"base URL {became(old, new)}", source=False)


def _compare_call(step: Step, old: Call, new: Call) -> None:
    at, before, after = new.place, old.operation, new.operation
    if old.pattern != new.pattern:
        step.changed("operation-moved", at, f"moved from {span(old.route)}", "request")
    if old.method != new.method:
        step.respelled("method-renamed", at, f"method {became(old.method, new.method)}")
    elif before.id != after.id and before.id != old.route:
        message = f"operation id {became(before.id, after.id)}"
        step.respelled("operation-id-changed", at, message, source=False)
    if before.pages_name != after.pages_name and old.method == new.method:
        message = f"method for all pages {became(before.pages_name, after.pages_name)}"
        step.respelled("pagination-changed", at, message, source=bool(before.pages_name))
    if before.idempotent != after.idempotent:
        message = "is now retried" if after.idempotent else "is no longer retried"
        step.respelled("retry-changed", at, message, source=False)
    if after.deprecated and not before.deprecated:
        step.respelled("deprecated", at, "deprecated", source=False)
    if before.server != after.server:
        urls = before.server or _url(old.api.server), after.server or _url(new.api.server)
        _compare_urls(step, at, *urls)
    if (was := old.credentials) != (now := new.credentials):
        is_refused = now and any(
            not any(needed <= held for needed in now) for held in was or [frozenset[str]()]
        )
        shown = (" or ".join(sorted(" and ".join(sorted(a)) for a in s)) for s in (was, now))
        breaks: tuple[Flow, ...] = ("request",) if is_refused else ()
        step.changed("security-changed", at, f"credentials {became(*shown)}", *breaks)


def _compare_parameters(
    types: TypeComparison, step: Step, at: Place, old: ir.Operation, new: ir.Operation
) -> None:
    def place(parameter: ir.Parameter) -> Place:
        subject = f"{at.subject} {parameter.place} {parameter.wire_name or '*'}"
        return Place(subject, parameter.source)

    # A change of media type is told once, not for each field of the form.
    has_other_media = "" != _media_type(old) != _media_type(new) != ""
    olds, news = (
        [p for p in op.named_parameters if not (has_other_media and p.place == "form")]
        for op in (old, new)
    )
    named = match(
        olds,
        news,
        lambda p: (p.place, p.wire_name.lower() if p.place == "header" else p.wire_name),
    )
    for before, after in (
        *zip(old.path_parameters, new.path_parameters, strict=False),
        *named.both,
    ):
        here = place(after)
        compare_presence(step, here, before.required, after.required)
        if before.name != after.name:
            message = f"name in code {became(before.name, after.name)}"
            step.respelled("parameter-renamed", here, message)
        if (was := _style(types.old.resolve(before.type), before)) != (
            now := _style(types.new.resolve(after.type), after)
        ) and (before.style, before.explode) != (after.style, after.explode):
            step.changed("style-changed", here, f"style {became(was, now)}", "request")
        _compare_arguments(types, step, here, before, after)
        compare_notes(step, here, before, after)
    for parameter in named.removed:
        step.changed("parameter-removed", place(parameter), "removed", "request")
    for parameter in named.added:
        if parameter.required:
            step.changed("parameter-added", place(parameter), "added, required", "request")
        elif old.named_parameters:
            step.changed("parameter-added", place(parameter), "added")
        else:
            message = "added, and the method gains an argument for it"
            step.changed("parameter-added", place(parameter), message, source=True)


def _compare_arguments(
    types: TypeComparison, step: Step, at: Place, old: ir.Parameter, new: ir.Parameter
) -> None:
    """Outside JSON, every scalar travels as text, and one value reads as a list of one."""
    count, type_ = len(step.changes), new.type
    is_scalar = isinstance(types.old.resolve(old.type), ir.Scalar | ir.Enum) and old.style != "json"
    if is_scalar and isinstance(type_, ir.ListOf):
        step.changed("type-changed", at, "became a list", source=True)
        type_ = type_.item
    types.compare(step, at, old.type, type_)
    if is_scalar and type_ is ir.Scalar.STRING and old.type is not ir.Scalar.FILE:
        step.changes[count:] = map(off_the_wire, step.changes[count:])


def _style(resolved: object, parameter: ir.Parameter) -> str:
    if not isinstance(resolved, ir.Scalar | ir.Enum):
        return parameter.style + (", exploded" if parameter.explode else "")
    return parameter.style if parameter.style in ("label", "matrix", "json") else "plain"


def _compare_bodies(
    types: TypeComparison, step: Step, at: Place, old: ir.Operation, new: ir.Operation
) -> None:
    at = at.within(" body")
    was, now = _media_type(old), _media_type(new)
    if was and now and was != now:
        if was not in new.request_media_types:
            step.changed("media-type-changed", at, f"media type {became(was, now)}", "request")
        else:
            _prefer(step, at, was, now, source=bool(old.form) != bool(new.form))
            return
    if old.body and new.body:
        compare_presence(step, at, old.body.required, new.body.required)
        types.compare(step, at, old.body.type, new.body.type)
    elif old.body and not now:
        step.changed("body-removed", at, "removed", "request")
    elif new.body and not was:
        breaks: tuple[Flow, ...] = ("request",) if new.body.required else ()
        message = "added, required" if new.body.required else "added"
        step.changed("body-added", at, message, *breaks, source=True)


def _prefer(step: Step, at: Place, old: str, new: str, *, source: bool = False) -> None:
    """The server still takes or gives the old media type, but the IR holds only the new one."""
    message = f"clients now use {span(new)} in place of {span(old)}"
    step.respelled("media-type-preferred", at, message, source=source)


def _media_type(operation: ir.Operation) -> str:
    if operation.form:
        return _FORMS[operation.form]
    return _essence(operation.body.media_type) if operation.body else ""


def _essence(media_type: str) -> str:
    return media_type.partition(";")[0].strip().lower()


def _compare_results(
    types: TypeComparison, step: Step, at: Place, old: ir.Operation, new: ir.Operation
) -> None:
    at, before, after = at.within(" result"), old.result, new.result
    if (before.encoding, bool(before.type)) != (after.encoding, bool(after.type)):
        breaks: tuple[Flow, ...] = () if before.encoding == "none" else ("response",)
        shown = (
            f"{r.encoding}{' of JSON' * (r.encoding == 'events' and bool(r.type))}"
            for r in (before, after)
        )
        step.changed("result-changed", at, became(*shown), *breaks, source=True)
        return
    was, now = _essence(before.accept), _essence(after.accept)
    if was != now:
        if was in new.reply_media_types:
            _prefer(step, at, was, now)
            return
        step.changed("media-type-changed", at, f"media type {became(was, now)}", "response")
    compare_presence(step, at, not before.optional, not after.optional)
    if before.type and after.type:
        types.compare(step, at, before.type, after.type)


def _compare_replies(
    types: TypeComparison, step: Step, at: Place, old: ir.Operation, new: ir.Operation
) -> None:
    """A client takes any 2xx for a result and any other status for an error, declared or not."""

    def place(reply: ir.Reply) -> Place:
        return at.within(f" reply {reply.status}")

    olds, news = (dict.fromkeys((*op.successes, *op.errors)) for op in (old, new))
    replies = match(olds, news, lambda reply: reply.status)
    for reply in replies.removed:
        step.changed("reply-removed", place(reply), "removed")
    for reply in replies.added:
        step.changed("reply-added", place(reply), "added")
    for before, after in replies.both:
        here = place(after)
        if before not in old.successes or old.result.variants:
            if before.type and after.type:
                types.compare(step, here, before.type, after.type)
            elif before.type:
                step.changed("body-removed", here, "lost its JSON body", "response")
            elif after.type:
                step.changed("body-added", here, "gained a JSON body")
        headers = match(before.headers, after.headers, lambda header: header[0].lower())
        for name, _ in headers.removed:
            step.changed("header-removed", here.within(f" header {name}"), "removed", "response")
        for name, _ in headers.added:
            step.changed("header-added", here.within(f" header {name}"), "added")
