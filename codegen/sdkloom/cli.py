# SPDX-License-Identifier: Apache-2.0

"""The command line. Only the chosen command's module is imported."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module

from sdkloom.diagnostics import Diagnostic, Location, UnusableInput
from sdkloom.report import report

_COMMANDS = {
    "generate": "write clients, docs, matrices and exclusion lists",
    "check": "report drift, spec faults, missing headers and stale exclusions",
    "lint": "validate specs",
    "headers": "check or insert licence headers",
    "diff": "say what changed between two specs",
    "release-check": "check versions, changelog and built archives",
    "init": "write a config and hook set-up for this repository",
    "airflow": "pack bundles, render or check coordinator settings, and run conformance",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Exit status: 0 fine, 1 findings, 2 unusable input."""
    argv = sys.argv[1:] if argv is None else argv
    parser = argparse.ArgumentParser(
        prog="sdkloom", description="Keep SDKs in step with their contracts."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        if argv and argv[0] == name:
            module = import_module(f"sdkloom.commands.{name.replace('-', '_')}")
            formats = getattr(module, "FORMATS", ("text", "json"))
            command.add_argument(
                "--format", choices=formats, default="text", help="how to print the result"
            )
            command.set_defaults(run=module.run, parser=command)
            module.configure(command)
    args = parser.parse_args(argv)
    try:
        return int(args.run(args))
    except UnusableInput as error:
        report(error.diagnostics, args.format)
    except OSError as error:
        at = Location(str(error.filename)) if error.filename else None
        report(
            [Diagnostic("io", error.strerror or str(error), "Remove the cause and run again.", at)],
            args.format,
        )
    except KeyboardInterrupt:
        return 130
    return 2
