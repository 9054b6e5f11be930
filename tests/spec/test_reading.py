# SPDX-License-Identifier: Apache-2.0

import json

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from sdkloom.diagnostics import UnusableInput
from sdkloom.sources import Sources
from sdkloom.spec.documents import Spec
from sdkloom.spec.parsing import as_text, parse
from sdkloom.spec.positions import find_positions

json_values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text('ab "\\\né:#'),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text("ab/~1"), inner, max_size=3)
    ),
)


@settings(derandomize=True, deadline=None, database=None)
@given(json_values)
def test_yaml_reads_what_json_and_pyyaml_write(value):
    assert parse(json.dumps(value), "a.yaml") == parse(yaml.safe_dump(value), "a.yaml") == value


def test_scalars_follow_yaml_1_2():
    document = parse(
        "200: [no, 2030-01-02, 12:30, 1_000, 010, 0x1f, 1e3, ~, True, '1', !!str 2]", "a.yaml"
    )
    assert document == {
        "200": ["no", "2030-01-02", "12:30", "1_000", 10, 31, 1000.0, None, True, "1", "2"]
    }
    assert as_text(parse("version: 1.10", "a.yaml")["version"]) == "1.10"


def test_merge_keys_yield_to_written_ones():
    assert parse("a: &a {x: 1, y: 1}\nb: {y: 2, <<: *a}", "a.yaml")["b"] == {"x": 1, "y": 2}


@pytest.mark.parametrize(
    ("name", "text", "code", "line"),
    [
        ("a.yaml", "a: 1\nb: [\nc: }", "syntax", 3),
        ("a.yaml", "a: 1\nb: 2\na: 3", "duplicate-key", 3),
        ("a.yaml", "a: 1\nb: &b [*b]", "syntax", 2),
        ("a.yaml", "a: 1\nb: \x01", "syntax", 2),
        ("a.JSON", '{\n"a": 1,\n}', "syntax", 3),
        ("a.json", '{"\\ud83d\\ude00": 0,\n\t"a": 1,\n\t"a": 2}', "duplicate-key", 3),
        ("a.json", '["\\ud83d"]', "syntax", 1),
        ("a.json", "[" * 201 + "]" * 201, "too-deep", 1),
        ("a.yaml", "[" * 201 + "]" * 201, "too-deep", 1),
    ],
)
def test_unreadable_text_is_refused_with_its_line(name, text, code, line):
    with pytest.raises(UnusableInput) as raised:
        parse(text, name)
    assert [(item.code, item.location.line) for item in raised.value.diagnostics] == [(code, line)]


@pytest.mark.parametrize("name", ["a.json", "a.yaml"])
def test_the_depth_limit_itself_is_allowed(name):
    assert parse("[" * 200 + "]" * 200, name)


def test_pointers_are_found_or_fall_back_to_their_parent(tmp_path):
    (tmp_path / "a.yaml").write_text(
        "\ufeffskip: [{a: 1}]\r\npaths:\r\n  /x:\r\n    - a\r\n    - b\r\n", newline=""
    )
    found = find_positions(tmp_path / "a.yaml", {"/paths/~1x/1", "/paths/added/later"})
    assert found == {"/paths/~1x/1": (5, 7), "/paths/added/later": (2, 1)}


@pytest.mark.parametrize("reference", ["../secret.yaml", "link.yaml", "%2e%2e/secret.yaml"])
def test_a_reference_cannot_leave_the_root(tmp_path, reference):
    root = tmp_path / "root"
    root.mkdir()
    (tmp_path / "secret.yaml").write_text("type: string")
    (root / "link.yaml").symlink_to(tmp_path / "secret.yaml")
    (root / "a.yaml").write_text("{}")
    spec = Spec(root / "a.yaml", Sources(root))
    with pytest.raises(UnusableInput, match="lies outside"):
        spec.resolve(reference, spec.root)
