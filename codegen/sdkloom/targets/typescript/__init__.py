# SPDX-License-Identifier: Apache-2.0

"""TypeScript: ESM on `fetch`, with no dependencies."""

import json
import textwrap

from sdkloom import ir
from sdkloom.ir.graph import names_in, received_types, sent_types
from sdkloom.ir.samples import sample
from sdkloom.targets import Files, Target
from sdkloom.targets.text import bracketed, unreserved
from sdkloom.targets.typescript.client import argument_keys, group_view, service
from sdkloom.targets.typescript.models import declaration_view
from sdkloom.targets.typescript.spelling import Types, client_name, doc, literal, member
from sdkloom.versions import semver


def folder_of(api_name: str) -> str:
    return unreserved(api_name, ("runtime",))


class TypeScript(Target):
    title = "TypeScript"
    package_pattern = r"(@[a-z0-9][a-z0-9._-]*/)?[a-z0-9][a-z0-9._-]*"

    @staticmethod
    def default_package(api_name: str) -> str:
        return f"{api_name.replace('_', '-')}-client"

    def package_files(self) -> Files:
        package = self.package
        about = {
            "name": package.name,
            "version": semver(package.version),
            "description": package.description,
            "license": package.license,
        }
        manifest = self.templates.render(
            "package.json.jinja",
            about={name: json.dumps(value) for name, value in about.items() if value},
            files=json.dumps(["dist", *package.included]),
            only_api=folder_of(package.apis[0]) if len(package.apis) == 1 else "",
        )
        runtime = {
            f"src/runtime/{name}": text for name, text in self.templates.verbatim("runtime").items()
        }
        return {
            "package.json": manifest,
            "tsconfig.json": self.templates.render("tsconfig.json.jinja"),
            **runtime,
        }

    def api_files(self, api: ir.Api) -> Files:
        name, render = client_name(api), self.templates.render
        declarations = [
            declaration_view(api, Types(name), item) for item in api.declarations.values()
        ]
        files = {
            "models.ts": render(
                "models.ts.jinja", declarations=declarations, version=literal(api.version)
            ),
            "index.ts": render("index.ts.jinja", client=name if api.groups else ""),
        }
        if api.groups:
            groups = [group_view(Types(name, "m."), group) for group in api.groups]
            used = (
                type_ for op in api.operations for type_ in (*sent_types(op), *received_types(op))
            )
            files["client.ts"] = render(
                "client.ts.jinja",
                name=name,
                uses_models=bool(api.version_header or names_in(used)),
                doc=doc(f"{api.title}\n\n{api.description}"),
                service=service(api),
                groups=[group for group in groups if group.attribute],
                methods=[
                    method for group in groups if not group.attribute for method in group.methods
                ],
            )
        return {f"src/{folder_of(api.name)}/{path}": text for path, text in files.items()}

    def setup_example(self, api: ir.Api) -> str:
        name = client_name(api)
        return (
            f'import {{ {name} }} from "{self.package.name}/{folder_of(api.name)}";\n\n'
            f'const client = new {name}({{ baseUrl: "http://localhost:8080", token: "TOKEN" }});'
        )

    def call_example(self, api: ir.Api, group: ir.Group, operation: ir.Operation) -> str:
        arguments = [literal(sample(api, p.type, p.name)) for p in operation.path_parameters]
        keys = argument_keys(operation)
        params = {name: sample(api, p.type, p.name) for name, p in keys.items() if p.required}
        if operation.body and (operation.body.required or params):
            arguments.append(literal(sample(api, operation.body.type, "text")))
        arguments += [literal(params)] if params else []
        method = ".".join(member(name) for name in (group.name, operation.name) if name)
        call = bracketed(f"client.{method}(", arguments, ")", column=30, step="  ")
        if operation.result.encoding == "events":
            return f"for await (const event of {call}) {{\n  console.log(event.data);\n}}"
        if operation.result.encoding == "none":
            return f"await {call};"
        return f"const result = await {call};\nconsole.log(result);"

    def example_program(self, api: ir.Api, calls: list[str]) -> str:
        blocks = (
            [f"{{\n{textwrap.indent(call, '  ')}\n}}" for call in calls]
            if len(calls) > 1
            else calls
        )
        return "\n".join([self.setup_example(api), *blocks, ""])


TARGET = TypeScript
