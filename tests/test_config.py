# SPDX-License-Identifier: Apache-2.0

import pytest

from sdkloom.config import load_config
from sdkloom.diagnostics import UnusableInput


def test_both_files_take_the_same_keys_and_are_found_from_below(tmp_path):
    (tmp_path / "pyproject.toml").write_text('[tool.sdkloom.apis.a]\nspec = "a.yaml"')
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub/pyproject.toml").write_text('[project]\nname = "unrelated"')
    from_pyproject = load_config(tmp_path / "sub").settings
    (tmp_path / "pyproject.toml").unlink()
    (tmp_path / "sdkloom.toml").write_bytes(b'\xef\xbb\xbf[apis.a]\r\nspec = "a.yaml"\r\n')
    assert load_config(tmp_path).settings == from_pyproject
    assert from_pyproject.apis["a"].spec == tmp_path / "a.yaml"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('[apis.a]\nspec = "a"\noverlay = []', [("config-key", 3, "`overlays`")]),
        ('[apis.a]\nspec = "a"\n[sdks.Go]\nout = "go"', [("config-key", 3, "`go`")]),
        (
            '\n[apis.a]\ntargets = ["jva"]',
            [("config-missing", 2, "Add"), ("config-value", 3, "`java`")],
        ),
        ('[sdks.go]\nout = "go"\nversion = 1.10', [("config-value", 3, "")]),
        ('\n[apis.My-Api]\nspec = "a"', [("api-name", 2, "lower-case")]),
        ("[apis.a]\nspec = a\n", [("syntax", 2, "")]),
    ],
)
def test_faults_have_a_line_and_a_remedy(tmp_path, text, expected):
    (tmp_path / "sdkloom.toml").write_text(text)
    with pytest.raises(UnusableInput) as raised:
        load_config(tmp_path)
    for found, (code, line, remedy) in zip(raised.value.diagnostics, expected, strict=True):
        assert (found.code, found.location.line) == (code, line)
        assert remedy in found.remedy
