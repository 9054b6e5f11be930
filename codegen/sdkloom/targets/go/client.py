# SPDX-License-Identifier: Apache-2.0

"""Views of operations. A method only describes its call: the runtime makes it."""

from collections.abc import Iterator
from dataclasses import dataclass

from sdkloom import ir
from sdkloom.targets.go.layout import (
    Row,
    aligned,
    comment,
    inline,
    keyed,
    listed,
    quoted,
    strings,
    struct_tag,
)
from sdkloom.targets.go.models import documented, redacting_methods
from sdkloom.targets.go.spelling import (
    CORE,
    Names,
    Types,
    field_name,
    local_name,
    method_name,
    variant_name,
)

_FORMS = {"urlencoded": "application/x-www-form-urlencoded", "multipart": "multipart/form-data"}


@dataclass(frozen=True)
class MethodView:
    params: str
    """The declaration of its params struct, if it is the first method to take it."""
    doc: str
    signature: str
    call: str


@dataclass(frozen=True)
class GroupView:
    field: str
    type: str
    doc: str
    methods: list[MethodView]


def service(api: ir.Api) -> str:
    """What the transport needs to know of the whole API."""
    variables = {quoted(name): quoted(value) for name, value in api.server.variables}
    schemes = [
        inline(
            {
                "Name": quoted(scheme.name),
                "Credential": quoted(scheme.credential),
                "In": quoted(scheme.place),
                "Key": quoted(scheme.wire_name),
                **({"Prefix": quoted(scheme.prefix)} if scheme.prefix else {}),
            }
        )
        for scheme in api.schemes
    ]
    return keyed(
        _given(
            Server=api.server.url and quoted(api.server.url),
            ServerVariables=variables and f"map[string]string{inline(variables)}",
            VersionHeader=api.version_header and quoted(api.version_header),
            Version=api.version_header and "APIVersion",
            TokenURL=api.token_url and quoted(api.token_url),
            Schemes=schemes and f"[]core.Scheme{listed(schemes)}",
        )
    )


def _given(**entries: object) -> dict[str, str]:
    return {key: "true" if value is True else str(value) for key, value in entries.items() if value}


def takes_params_by_value(operation: ir.Operation) -> bool:
    """Otherwise by pointer, so that a call with nothing to say passes nil."""
    return any(parameter.required for parameter in operation.named_parameters)


def body_type(types: Types, body: ir.Body) -> str:
    if body.encoding == "binary":
        types.imports.add("io")
        return "io.Reader"
    if body.required:
        return types.of(body.type)
    return (
        types.optional(body.type) if isinstance(body.type, ir.Nullable) else types.or_nil(body.type)
    )


class Client:
    def __init__(self, api: ir.Api, names: Names) -> None:
        self.types = Types()
        self.types.imports |= {"context", CORE}
        self._api = api
        self._names = names

    def group(self, group: ir.Group) -> GroupView:
        methods = [
            view for operation in group.operations for view in self._methods(group, operation)
        ]
        field, name = method_name(group.name), self._names.services.get(group.name, "Client")
        doc = comment(f"{name} holds the operations of Client.{field}.\n\n{group.description}")
        return GroupView(field, name, doc, methods)

    def _methods(self, group: ir.Group, operation: ir.Operation) -> Iterator[MethodView]:
        params = self._names.params.get((group.name, operation.name), "")
        arguments = self._arguments(operation, params)
        call = f"core.Call{keyed(self._description(operation))}, opts)"
        name, route = method_name(operation.name), f"{operation.method} {operation.path}"
        fetch, returns = self._result(operation.result)
        yield MethodView(
            params and self._params_struct(operation, params),
            comment(f"{name} calls {route}.\n\n{operation.doc}", operation.deprecated),
            f"{name}({arguments}) {returns}",
            f"core.{fetch}(ctx, c.transport, {call}",
        )
        if (paging := operation.pagination) and operation.result.type:
            self.types.imports.add("iter")
            name, item = method_name(operation.pages_name), self.types.of(paging.item_type)
            page = self.types.of(operation.result.type)
            yield MethodView(
                "",
                comment(f"{name} yields the items of every page of {route}.", operation.deprecated),
                f"{name}({arguments}) iter.Seq2[{item}, error]",
                f"core.FetchPages[{page}, {item}](ctx, c.transport, {_paging(paging)}, {call}",
            )

    def _arguments(self, operation: ir.Operation, params: str) -> str:
        arguments = ["ctx context.Context"]
        arguments += [
            f"{local_name(p.name)} {'any' if p.type is ir.Scalar.ANY else self.types.of(p.type)}"
            for p in operation.path_parameters
        ]
        if operation.body:
            arguments.append(f"body {body_type(self.types, operation.body)}")
        if params:
            arguments.append(f"params {'' if takes_params_by_value(operation) else '*'}{params}")
        return ", ".join([*arguments, "opts ...core.Option"])

    def _result(self, result: ir.Result) -> tuple[str, str]:
        """The runtime's function, and what the method returns."""
        match result.encoding:
            case "none":
                return "Fetch", "error"
            case "text":
                return "FetchText", "(string, error)"
            case "binary":
                self.types.imports.add("io")
                return "FetchStream", "(io.ReadCloser, error)"
        type_ = result.type or ir.Scalar.STRING
        value = self.types.or_nil(type_) if result.optional else self.types.of(type_)
        if result.encoding == "events":
            self.types.imports.add("iter")
            return f"FetchEvents[{value}]", f"iter.Seq2[core.Event[{value}], error]"
        declaration = self._api.declarations[type_.name] if isinstance(type_, ir.Ref) else None
        if declaration and not isinstance(declaration, ir.Enum) and not result.optional:
            return f"FetchModel[{value}]", f"(*{value}, error)"
        return f"FetchJSON[{value}]", f"({value}, error)"

    def _variants(self, result: ir.Result) -> dict[str, str]:
        """The field that each status picks."""
        type_ = result.type and ir.non_null(result.type)
        union = self._api.declarations[type_.name] if isinstance(type_, ir.Ref) else None
        if not (result.variants and isinstance(union, ir.Union)):
            return {}
        fields = {variant.name: quoted(variant_name(variant)) for variant in union.variants}
        return {str(status): fields[name] for status, name in result.variants}

    def _params_struct(self, operation: ir.Operation, name: str) -> str:
        rows: list[Row] = []
        for p in operation.named_parameters:
            tags = {p.place: p.wire_name} | _given(
                style=p.unusual_style,
                explode=p.unusual_explode is not None and str(p.explode).lower(),
                reserved=p.allow_reserved,
                type=p.content_type,
                sensitive=p.sensitive,
            )
            type_ = self.types.of(p.type) if p.required else self.types.optional(p.type)
            doc = comment(p.description, p.deprecated, p.default)
            rows += documented((field_name(p.name), type_, struct_tag(tags)), doc)
        doc = f"// {name} holds the named arguments of {method_name(operation.name)}."
        parts = [f"{doc}\ntype {name} struct {{\n{aligned(rows)}}}"]
        if any(p.sensitive for p in operation.named_parameters):
            parts += redacting_methods(self.types, name, rows, "core.RedactedParams(m)")
        return "\n\n".join(parts)

    def _description(self, operation: ir.Operation) -> dict[str, str]:
        body, result = operation.body, operation.result
        path_params = [
            inline(
                _given(
                    Name=quoted(p.wire_name),
                    Value=local_name(p.name),
                    Style=p.unusual_style and quoted(p.style),
                    Explode=p.explode,
                )
            )
            for p in operation.path_parameters
        ]
        media_type = body.media_type if body else _FORMS.get(operation.form or "", "")
        variants = self._variants(result)
        errors = {
            quoted(reply.status): f"new({self.types.of(ir.non_null(reply.type))})"
            for reply in operation.errors
            if reply.type
        }
        security = ", ".join(map(strings, operation.security))
        return _given(
            ID=quoted(operation.id),
            Method=quoted(operation.method),
            Path=quoted(operation.path),
            PathParams=path_params and f"[]core.Param{listed(path_params)}",
            Params=operation.named_parameters and "params",
            Body=body and body.encoding == "json" and "body",
            RawBody=body and body.encoding != "json" and "body",
            OptionalBody=body and not body.required,
            MediaType=media_type not in ("", "application/json") and quoted(media_type),
            Server=operation.server and quoted(operation.server),
            Accept=result.accept not in ("", "application/json") and quoted(result.accept),
            OptionalResult=result.optional,
            Variants=variants and f"map[int]string{inline(variants)}",
            Security=security and f"[][]string{{{security}}}",
            Idempotent=operation.idempotent,
            Errors=errors and f"map[string]any{(keyed if len(errors) > 1 else inline)(errors)}",
        )


def _paging(paging: ir.Pagination) -> str:
    paths = {"Items": paging.items, "Next": paging.next, "Total": paging.total, "More": paging.more}
    entries = _given(
        Style=quoted(paging.style), Param=quoted(paging.parameter.wire_name), First=paging.first
    )
    entries |= {key: f"[]string{strings(path)}" for key, path in paths.items() if path}
    return f"core.Paging{keyed(entries)}"
