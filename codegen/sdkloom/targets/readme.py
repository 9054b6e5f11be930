# SPDX-License-Identifier: Apache-2.0

"""The README of a package that has no hand-written one."""

import re

from sdkloom import ir
from sdkloom.targets import Target


def readme(target: Target, api: ir.Api) -> str:
    """Its example makes the call that needs the least, so that it can be run as it is."""
    calls = [(group, operation) for group in api.groups for operation in group.operations]
    example = ""
    if calls:
        group, operation = min(calls, key=lambda call: _effort(call[1]))
        example = target.example_program(api, [target.call_example(api, group, operation)]).rstrip()
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", example))])
    return target.templates.render(
        "README.md.jinja", package=target.package, example=example, fence=fence
    )


def _effort(operation: ir.Operation) -> tuple[bool, int]:
    arguments = sum(parameter.required for parameter in operation.parameters) + bool(operation.body)
    return operation.method != "GET", arguments
