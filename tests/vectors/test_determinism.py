# SPDX-License-Identifier: Apache-2.0

import sys
from pathlib import Path

from tests.toolchains import run

CASES = Path(__file__).with_name("cases")
NAMES = ("deterministic-output", "name-collisions-fields", "union-shapes", "request-bodies")


def test_bytes_depend_on_no_hash_seed_locale_zone_or_folder(tmp_path):
    apis = "".join(f"[apis.api{i}]\nspec = '{name}.yaml'\n" for i, name in enumerate(NAMES))
    sdks = "".join(
        f"sdks.{name}.out = '{name}'\n" for name in ("python", "go", "typescript", "java")
    )
    trees = []
    for folder, seed, locale, zone in (
        ("a", "1", "C", "UTC"),
        ("b é", "2", "C.UTF-8", "Asia/Tokyo"),
    ):
        root = tmp_path / folder
        root.mkdir()
        (root / "sdkloom.toml").write_text(f"docs.reference = 'docs'\n{sdks}{apis}")
        for name in NAMES:
            (root / f"{name}.yaml").write_bytes((CASES / name / "openapi.yaml").read_bytes())
        setting = {"PYTHONHASHSEED": seed, "LC_ALL": locale, "TZ": zone}
        run(sys.executable, "-m", "sdkloom", "generate", cwd=root, env=setting)
        trees.append({p.relative_to(root): p.read_bytes() for p in root.rglob("*") if p.is_file()})
    assert len(trees[0]) > 100 and trees[0] == trees[1]
