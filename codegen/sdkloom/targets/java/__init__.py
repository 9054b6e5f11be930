# SPDX-License-Identifier: Apache-2.0

"""Java: records and sealed interfaces on `java.net.http` and Jackson, built by Maven."""

from functools import cached_property
from html import escape

from sdkloom import ir
from sdkloom.targets import Files, Target
from sdkloom.targets.java.client import client_views
from sdkloom.targets.java.examples import call_example
from sdkloom.targets.java.models import View, declaration_views, params_view
from sdkloom.targets.java.spelling import (
    KEYWORDS,
    Types,
    imports,
    indented,
    literal,
    package_of,
    type_names,
)
from sdkloom.targets.text import unreserved
from sdkloom.versions import semver

_SEGMENT = rf"(?!(?:{'|'.join(sorted(KEYWORDS))})\b)[a-z][a-z0-9_]*"


def artifact_id(package_name: str) -> str:
    return package_name.replace("_", "").replace(".", "-")


class Java(Target):
    title = "Java"
    package_pattern = rf"(?!java\b){_SEGMENT}(\.{_SEGMENT})*"

    @staticmethod
    def default_package(api_name: str) -> str:
        return f"{unreserved(api_name, KEYWORDS | {'java'})}.client"

    def package_files(self) -> Files:
        package = self.package
        pom = self.templates.render(
            "pom.xml.jinja",
            group=package.name,
            artifact=artifact_id(package.name),
            version=semver(package.version),
            description=escape(package.description),
            license=escape(package.license),
            included=[*map(escape, package.included)],
        )
        runtime = f"{package.name}.runtime"
        return {"pom.xml": pom} | {
            f"{_folder(runtime)}/{name}": text.replace("package runtime;", f"package {runtime};", 1)
            for name, text in self.templates.verbatim("runtime").items()
        }

    def api_files(self, api: ir.Api) -> Files:
        types = self._types(api)
        views = [_version_view(api), *declaration_views(types)]
        if api.groups:
            views += client_views(types)
            views += [
                params_view(types, types.params[group.name, operation.name], operation)
                for group in api.groups
                for operation in group.operations
                if operation.named_parameters
            ]
        package, files = self._package_of(api), {}
        for template, values in views:
            code = self.templates.render(template, **values)
            heading = _imports(imports(type_names(code), self.package.name))
            files[f"{_folder(package)}/{values['name']}.java"] = (
                f"package {package};\n\n{heading}{code}"
            )
        return files

    def setup_example(self, api: ir.Api) -> str:
        setup = self._setup(api)
        return self._example_imports(api, setup) + setup

    def call_example(self, api: ir.Api, group: ir.Group, operation: ir.Operation) -> str:
        return call_example(self._types(api), group, operation)

    def example_program(self, api: ir.Api, calls: list[str]) -> str:
        types, main = self._types(api), [self._setup(api)]
        # A method holds 64 KB of code, so each of several calls gets its own.
        functions = {f"call{i}": call for i, call in enumerate(calls, 1) if len(calls) > 1}
        main += [f"{name}(client);" for name in functions] or calls
        code = self.templates.render(
            "example.java.jinja",
            name=types.example,
            client=types.client,
            main=indented("\n".join(main), 4),
            functions={name: indented(call, 4) for name, call in functions.items()},
        )
        return self._example_imports(api, code) + code

    def _setup(self, api: ir.Api) -> str:
        return (
            f"var client = {self._types(api).client}.builder()\n"
            '    .baseUrl("http://localhost:8080")\n    .token("TOKEN")\n    .build();'
        )

    def _example_imports(self, api: ir.Api, code: str) -> str:
        types, used = self._types(api), type_names(code)
        own = used & {types.client, *types.declared.values(), *types.params.values()}
        package = self._package_of(api)
        return _imports([*imports(used, self.package.name), *(f"{package}.{name}" for name in own)])

    def _package_of(self, api: ir.Api) -> str:
        return f"{self.package.name}.{package_of(api.name)}"

    def _types(self, api: ir.Api) -> Types:
        if api.name not in self._known or self._known[api.name].api is not api:
            self._known[api.name] = Types(api)
        return self._known[api.name]

    @cached_property
    def _known(self) -> dict[str, Types]:
        return {}


def _version_view(api: ir.Api) -> View:
    return "type.java.jinja", {
        "name": "ApiVersion",
        "head": "/** The version of the contract that this code was generated from. */\n"
        "public final class ApiVersion {",
        "members": [
            f"public static final String VALUE = {literal(api.version)};",
            "private ApiVersion() {}",
        ],
    }


def _folder(package: str) -> str:
    return f"src/main/java/{package.replace('.', '/')}"


def _imports(names: list[str]) -> str:
    return "".join(f"import {name};\n" for name in sorted(names)) + "\n" * bool(names)


TARGET = Java
