# SPDX-License-Identifier: Apache-2.0

"""`sdkloom diff`."""

import gc
from argparse import ArgumentParser, Namespace
from pathlib import Path

from sdkloom.diff import as_json, as_markdown, as_text, compare, sides
from sdkloom.diff.changes import BOTH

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
    gc.disable()  # Nearly all that is made lives to the end, so collecting only costs time.
    try:
        if args.api:
            old, new = (sides.of_api(args.api, revision) for revision in (args.old, args.new))
        else:
            old = sides.of_spec(args.old, args.new, args.overlay)
            new = sides.of_spec(args.new, args.old, args.overlay)
        changes = compare(old, new, [args.flow] if args.flow else BOTH)
    finally:
        gc.enable()
    print(_RENDERERS[args.format](changes), end="")
    return int(any(change.impact in _FAILING[args.fail_on] for change in changes))
