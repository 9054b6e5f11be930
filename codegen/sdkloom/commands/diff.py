# SPDX-License-Identifier: Apache-2.0

"""`sdkloom diff`."""

from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from sdkloom import ir
from sdkloom.diff import as_json, as_markdown, as_text, compare, sides
from sdkloom.diff.changes import BOTH
from sdkloom.parallel import parallel_map

_RENDERERS = {"text": as_text, "markdown": as_markdown, "json": as_json}
_FAILING = {"source": ("wire", "source"), "wire": ("wire",), "never": ()}
FORMATS = tuple(_RENDERERS)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("old", metavar="OLD", help="a spec, REVISION:SPEC, or a revision of NEW")
    parser.add_argument("new", metavar="NEW", nargs="?", help="a spec, or REVISION:SPEC")
    parser.add_argument(
        "--api", metavar="NAME", help="an API of the config; OLD and NEW are then revisions"
    )
    parser.add_argument(
        "--overlay", type=Path, action="append", default=[], metavar="FILE", help="for both sides"
    )
    parser.add_argument(
        "--flow", choices=BOTH, help="the one way in which a JSON Schema's values travel"
    )
    parser.add_argument(
        "--fail-on",
        choices=_FAILING,
        default="source",
        help="the least break that gives exit status 1 (default: source)",
    )


def run(args: Namespace) -> int:
    if args.api and args.overlay:
        args.parser.error("--api takes its overlays from the config")
    if not (args.api or args.new):
        args.parser.error("name NEW, or an --api")
    old, new = parallel_map(partial(_side, args), [(args.old, args.new), (args.new, args.old)])
    changes = compare(old, new, [args.flow] if args.flow else BOTH)
    print(_RENDERERS[args.format](changes), end="")
    return int(any(change.impact in _FAILING[args.fail_on] for change in changes))


def _side(args: Namespace, words: tuple[str, str]) -> ir.Api:
    if args.api:
        return sides.of_api(args.api, words[0])
    return sides.of_spec(*words, args.overlay)
