# SPDX-License-Identifier: Apache-2.0

"""`sdkloom generate`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from sdkloom.cache import Cache
from sdkloom.config import Config, Settings, check_api_name, load_config, repository_of
from sdkloom.config.sdks import TARGETS, ApiConfig, SdkConfig
from sdkloom.jobs import lint_jobs
from sdkloom.pipeline import apply_plan, make_plan
from sdkloom.report import report
from sdkloom.workspace import Workspace


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--target", action="append", default=[], choices=TARGETS, help="only this language"
    )
    parser.add_argument(
        "--lint", action="store_true", help="also warn of what openapi-spec-validator finds"
    )
    parser.add_argument("--no-cache", action="store_true", help="neither use nor keep results")
    alone = parser.add_argument_group("without a config")
    alone.add_argument(
        "--spec", type=Path, metavar="FILE", help="an OpenAPI document or a JSON Schema"
    )
    alone.add_argument("--out", type=Path, metavar="DIR", help="gets a package for each language")
    alone.add_argument(
        "--overlay", type=Path, action="append", default=[], metavar="FILE", help="corrections"
    )
    alone.add_argument(
        "--name", default="api", help="names the packages and the client (default: api)"
    )


def run(args: Namespace) -> int:
    if bool(args.spec) != bool(args.out) or (args.overlay and not args.spec):
        args.parser.error("--spec and --out go together, and --overlay needs both")
    config = _config_for_one_spec(args) if args.spec else load_config(Path.cwd())
    workspace = Workspace(config)
    cache = None if args.no_cache else Cache(config)
    # Lint only advises: lowering refuses the flaws that would make a client wrong.
    audits = lint_jobs(workspace) if args.lint else ()
    plan = make_plan(workspace, args.target, cache, audits, advisory=True)
    changes = apply_plan(workspace, plan)
    report([*plan.diagnostics, *changes.diagnostics], args.format)
    if args.format == "text":
        print(changes.summary())
    return 0


def _config_for_one_spec(args: Namespace) -> Config:
    check_api_name(args.name, None)
    spec, out = args.spec.resolve(), args.out.resolve()
    settings = Settings(
        apis={args.name: ApiConfig(spec, tuple(path.absolute() for path in args.overlay))},
        sdks={target: SdkConfig(out / target) for target in TARGETS},
    )
    return Config(out, settings, None, repository_of(spec.parent))
