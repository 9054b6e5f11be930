# SPDX-License-Identifier: Apache-2.0

"""`sdkloom airflow`."""

import os
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Callable, Iterable
from pathlib import Path

from sdkloom.diagnostics import Diagnostic, Location, has_errors, unusable
from sdkloom.report import report

Action = Callable[[Namespace], Iterable[Diagnostic]]


def configure(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")

    def add(name: str, action: Action, summary: str) -> ArgumentParser:
        added = actions.add_parser(name, help=summary, description=f"To {summary}.")
        added.add_argument(
            "--format", choices=("text", "json"), default=SUPPRESS, help="of findings"
        )
        added.set_defaults(action=action)
        return added

    pack = add("pack", _pack, "make an executable bundle of a program")
    pack.add_argument("program", type=Path)
    pack.add_argument("--out", type=Path, required=True, metavar="FILE")
    pack.add_argument(
        "--dag", action="append", default=[], metavar="ID", help="a further Dag that it serves"
    )
    pack.add_argument("--source", type=Path, metavar="FILE", help="for Airflow's Code tab")
    pack.add_argument("--metadata", type=Path, metavar="FILE", help="instead of asking the program")

    jar = add("check-jar", _check_jar, "check that a JavaCoordinator can run a jar")
    jar.add_argument("path", type=Path, help="a jar, or a folder of jars")

    render = add("render", _render, "print coordinator settings for a declaration")
    render.add_argument("declaration", type=Path, help="a TOML file")
    render.add_argument("--as", dest="form", choices=("cfg", "env"), default="cfg")

    check = add("check-settings", _check_settings, "check coordinator settings")
    check.add_argument(
        "file", type=Path, nargs="?", help="airflow.cfg; the environment is read too"
    )
    check.add_argument(
        "--allow-class", action="append", default=[], metavar="CLASSPATH", help="one of your own"
    )

    prove = add("conformance", _conformance, "prove the capability manifests on a real Airflow")
    prove.add_argument("--update", action="store_true", help="rewrite the manifests to match")
    prove.add_argument("--sdk", action="append", default=[], metavar="ID", help="only this SDK")
    prove.add_argument(
        "--scenario", action="append", default=[], metavar="NAME", help="only this scenario"
    )
    prove.add_argument(
        "--patience",
        type=float,
        default=300,
        metavar="SECONDS",
        help="give up after this long with no progress (default: 300)",
    )


def run(args: Namespace) -> int:
    findings = list(args.action(args))
    if args.action is not _render:
        report(findings, args.format)
    return int(has_errors(findings))


def _pack(args: Namespace) -> Iterable[Diagnostic]:
    from sdkloom.airflow import bundles
    from sdkloom.disk import write_atomically
    from sdkloom.sources import Sources
    from sdkloom.spec.parsing import parse

    read, at = Sources(Path.cwd()).read_text, Location(str(args.metadata or args.program))
    program = args.program.read_bytes()
    if not program or program.endswith(bundles.MAGIC):
        message = "the program is already packed" if program else "the program is empty"
        raise unusable("bundle-program", message, "Pack the compiler's output.", at)
    text = read(args.metadata) if args.metadata else bundles.ask_metadata(args.program)
    metadata = bundles.checked_metadata(parse(text, at.file), args.dag, at)
    source = (args.source.name, read(args.source)) if args.source else None
    args.out.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(args.out, bundles.pack(program, metadata, source))
    mode = args.out.stat().st_mode
    args.out.chmod(mode | (mode & 0o444) >> 2)
    if args.out.suffix:
        message = "Airflow looks for native Dags only in bundles whose name has no extension"
        yield Diagnostic("bundle-name", message, "Drop it.", Location(str(args.out)), "warning")


def _check_jar(args: Namespace) -> Iterable[Diagnostic]:
    from sdkloom.airflow.bundles import check_jars

    return check_jars(args.path)


def _render(args: Namespace) -> Iterable[Diagnostic]:
    from sdkloom.airflow.coordinators.declaring import as_cfg, as_shell, read_declaration

    spell = as_cfg if args.form == "cfg" else as_shell
    print(spell(read_declaration(args.declaration)), end="")
    return ()


def _check_settings(args: Namespace) -> Iterable[Diagnostic]:
    from sdkloom.airflow.coordinators.checking import check_settings, find_settings

    return check_settings(find_settings(args.file, os.environ), args.allow_class)


def _conformance(args: Namespace) -> Iterable[Diagnostic]:
    from sdkloom.airflow.conformance import prove
    from sdkloom.config import load_config
    from sdkloom.workspace import Workspace

    return prove(
        Workspace(load_config(Path.cwd())),
        sdks=args.sdk,
        scenarios=args.scenario,
        update=args.update,
        patience=args.patience,
    )
