# SPDX-License-Identifier: Apache-2.0

"""Python: pydantic models, and sync and async clients on httpx2."""

import json
import re
import textwrap
from functools import partial

from sdkloom import ir
from sdkloom.parallel import parallel_map
from sdkloom.targets import Files, Target
from sdkloom.targets.python import examples, layout
from sdkloom.targets.python.client import client_view, group_view, module_of
from sdkloom.targets.python.spelling import KEYWORDS, client_name, docstring, literal, subpackage

_MANY_OPERATIONS = 150
_LEADING_IMPORTS = re.compile(r"\A(from .*\n)+\n")


class Python(Target):
    title = "Python"
    package_pattern = rf"(?!(?:{'|'.join(sorted(KEYWORDS))})$)[A-Za-z](?:[A-Za-z0-9_]*[A-Za-z0-9])?"

    @staticmethod
    def default_package(api_name: str) -> str:
        return f"{api_name}_client"

    def warm_up(self) -> None:
        from sdkloom.targets.python.adapter import warm_up

        warm_up()

    def package_files(self) -> Files:
        package, render = self.package, self.templates.render
        about = {
            "name": package.name.replace("_", "-"),
            "version": package.version,
            "description": " ".join(package.description.split()),
            "license": package.license,
            "license-files": package.included,
        }
        toml = {key: json.dumps(v, ensure_ascii=False) for key, v in about.items() if v}
        doc = docstring(package.description) or docstring("Typed API clients.")
        sources = {
            "__init__.py": render("package.py.jinja", doc=doc, version=literal(package.version)),
            "py.typed": "",
            **{
                f"runtime/{name}": text for name, text in self.templates.verbatim("runtime").items()
            },
        }
        return {
            "pyproject.toml": render("pyproject.toml.jinja", about=toml, package=package.name),
            **{f"src/{package.name}/{path}": text for path, text in sources.items()},
        }

    def api_files(self, api: ir.Api) -> Files:
        from sdkloom.targets.python.models import models_files

        render, name = self.templates.render, client_name(api)
        clients = sorted([name, f"Async{name}"], key=str.lower) if api.groups else []
        files = {
            "__init__.py": render(
                "api.py.jinja",
                doc=docstring(api.title) or docstring(api.name),
                client_import=clients and layout.import_from(".client", clients),
                exports=layout.assignment("__all__", literal(["API_VERSION", *clients, "models"])),
            ),
            **models_files(api, render),
        }
        groups = [group for group in api.groups if group.name]
        each = parallel_map if len(api.operations) > _MANY_OPERATIONS else map
        views = dict(
            zip(map(module_of, groups), each(partial(group_view, api), groups), strict=True)
        )
        views |= {"client": client_view(api)} if api.groups else {}
        for module, view in views.items():
            files[f"{module}.py"] = render("operations.py.jinja", **view)
        folder = f"src/{self.package.name}/{subpackage(api.name)}"
        return {f"{folder}/{path}": text for path, text in files.items()}

    def setup_example(self, api: ir.Api) -> str:
        name = client_name(api)
        return (
            f"from {self.package.name}.{subpackage(api.name)} import {name}, models\n\n"
            f'client = {name}("http://localhost:8080", token="TOKEN")'
        )

    def call_example(self, api: ir.Api, group: ir.Group, operation: ir.Operation) -> str:
        code = examples.call(api, group, operation)
        return examples.imports_for(code) + code

    def example_program(self, api: ir.Api, calls: list[str]) -> str:
        bodies = [_LEADING_IMPORTS.sub("", call) for call in calls]
        setup, code = self.setup_example(api), "\n".join(bodies)
        if "models." not in code:
            setup = setup.replace(", models\n", "\n", 1)
        if len(bodies) > 1:
            code = "".join(
                f"\n\ndef example_{number}() -> None:\n{textwrap.indent(body, layout.STEP)}\n"
                for number, body in enumerate(bodies, 1)
            ).rstrip()
        return f"{examples.imports_for(code)}{setup}\n{code}\n"


TARGET = Python
