# SPDX-License-Identifier: Apache-2.0

"""Which OpenAPI features each target supports, as its test vectors have it."""

from pathlib import Path

from sdkloom.capabilities.nodes import reading
from sdkloom.config.sdks import TARGETS
from sdkloom.diagnostics import unusable
from sdkloom.pages.markdown import code, phrase, table, text
from sdkloom.targets import target_class
from sdkloom.workspace import Workspace


def features_page(workspace: Workspace, folder: Path) -> str:
    targets = list(workspace.config.settings.sdks)
    cases = workspace.sources.glob(folder, "*/expect.json")
    if not cases:
        message = f"no folder in {workspace.relative(folder)} holds an expect.json"
        at = workspace.config.locate("docs", "features")
        raise unusable("config-value", message, "Name the folder of the cases.", at)
    groups: dict[str, list[list[str]]] = {}
    for path in cases:
        with reading(workspace.sources.read_text(path), str(path)) as case:
            case.require("about")
            gaps = case["unsupported"].choices(TARGETS, "a target")
            groups.setdefault(case["group"].text() or "Other", []).append([
                code(path.parent.name),
                *("✗" if target in gaps else "✓" for target in targets),
                phrase(case["about"].text()),
            ])  # fmt: skip
    header = ["Case", *(target_class(target).title for target in targets), "Behaviour"]
    return workspace.templates("pages").render(
        "features.md.jinja",
        folder=code(workspace.relative(folder)),
        groups=[(text(title), table(header, groups[title])) for title in sorted(groups)],
    )
