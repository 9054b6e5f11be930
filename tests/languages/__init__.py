# SPDX-License-Identifier: Apache-2.0

"""What tests need of each language. Every module here has the same four functions.

`check(package)`
    Builds a generated package under the strict compiler, formatter and linter checks.
`check_programs(package, programs)`
    Compiles each source text, as `Target.example_program` gives them, against the package.
`run_program(package, program)`
    Runs one such program and returns what it printed.
`build_driver(package, target, apis)`
    Builds the vector driver once for all `apis`, and returns the command that starts it.
    Its protocol is in `tests/vectors/driver.py`.
"""

from importlib import import_module


def toolchain(language):
    return import_module(f"tests.languages.{language}")
