# SPDX-License-Identifier: Apache-2.0

"""Go: a module with a package for each API, on the standard library alone."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from sdkloom import ir
from sdkloom.targets import Files, Target
from sdkloom.targets.go.client import Client, service
from sdkloom.targets.go.containment import Containment
from sdkloom.targets.go.layout import Row, aligned, comment, import_block, indented, quoted
from sdkloom.targets.go.models import Models
from sdkloom.targets.go.spelling import CORE, Names, package_name
from sdkloom.versions import go_module, semver

if TYPE_CHECKING:
    from sdkloom.targets.go.examples import Examples


class Go(Target):
    title = "Go"
    package_pattern = r"[a-z0-9][a-z0-9.-]*(/[A-Za-z0-9_][A-Za-z0-9._~-]*)*"
    _surveyed: tuple[ir.Api, Names, Containment] | None = None

    @staticmethod
    def default_package(api_name: str) -> str:
        return f"example.com/{api_name.replace('_', '-')}-client"

    @cached_property
    def module(self) -> str:
        return go_module(self.package.name, self.package.version)

    def package_files(self) -> Files:
        render, version = self.templates.render, quoted(semver(self.package.version))
        return {
            "go.mod": render("go.mod.jinja", module=self.module),
            f"{CORE}/doc.go": render("doc.go.jinja", version=version),
            **{f"{CORE}/{name}": text for name, text in self.templates.verbatim("runtime").items()},
        }

    def api_files(self, api: ir.Api) -> Files:
        package, (names, containment) = package_name(api.name), self._survey(api)
        models = Models(names, containment)
        declarations = [models.view(declaration) for declaration in api.declarations.values()]
        files = {
            f"{package}/models.go": self.templates.render(
                "models.go.jinja",
                package=package,
                has_client=bool(api.groups),
                imports=self._imports(models.types.imports),
                version=quoted(api.version),
                declarations=declarations,
            )
        }
        if api.groups:
            files[f"{package}/client.go"] = self._client_file(api, Client(api, names))
        return files

    def _client_file(self, api: ir.Api, client: Client) -> str:
        views = [client.group(group) for group in api.groups]
        groups = [view for view in views if view.field]
        root = next((view for view in views if not view.field), None)
        fields: list[Row] = [(group.field, f"*{group.type}") for group in groups]
        return self.templates.render(
            "client.go.jinja",
            package=package_name(api.name),
            imports=self._imports(client.types.imports),
            service=service(api),
            doc=comment(f"Client calls {api.title or 'the API'}.\n\n{api.description}"),
            fields=aligned(fields + ([("transport", "*core.Transport")] if root else [])),
            root=root,
            groups=groups,
        )

    def setup_example(self, api: ir.Api) -> str:
        return f"{self._example_imports(api, {'context'}).lstrip()}\n{_setup(api)}"

    def call_example(self, api: ir.Api, group: ir.Group, operation: ir.Operation) -> str:
        return self._examples(api).call(group, operation)

    def example_program(self, api: ir.Api, calls: list[str]) -> str:
        from sdkloom.targets.go.examples import standard_imports

        blocks = [f"{{\n{indented(call)}\n}}" for call in calls] if len(calls) > 1 else calls
        body = "\n".join([_setup(api), *(blocks or ["_, _ = ctx, client"])])
        imports = self._example_imports(api, standard_imports(body))
        return f"package main\n{imports}\nfunc main() {{\n{indented(body)}\n}}\n"

    def _example_imports(self, api: ir.Api, standard: set[str]) -> str:
        return self._imports({*standard, CORE, f"{self.module}/{package_name(api.name)}"})

    def _imports(self, paths: Iterable[str]) -> str:
        core = f"{self.module}/{CORE}"
        return import_block([core if path == CORE else path for path in paths], self.module)

    def _examples(self, api: ir.Api) -> "Examples":
        from sdkloom.targets.go.examples import Examples

        return Examples(api, *self._survey(api))

    def _survey(self, api: ir.Api) -> tuple[Names, Containment]:
        """Kept for the last API, since docs ask for an example of each of its operations."""
        if self._surveyed is None or self._surveyed[0] is not api:
            self._surveyed = api, Names(api), Containment(api)
        return self._surveyed[1:]


def _setup(api: ir.Api) -> str:
    client = f'{package_name(api.name)}.NewClient("http://localhost:8080", core.WithToken("TOKEN"))'
    return f"ctx := context.Background()\nclient := {client}"


TARGET = Go
