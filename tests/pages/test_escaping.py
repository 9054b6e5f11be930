# SPDX-License-Identifier: Apache-2.0

import string

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from sdkloom.pages import markdown, rst
from tests.pages.project import DIALECTS, END, HOSTILE, as_rst

PIECES = [*string.punctuation, " ", " ", "\n", "\n\n", "a", "1", "é", "```", "    ", "<b>", END]
PIECES += ["&lt;", "1. ", "- ", ".. ", "///", "---", "](x)", "http://a.example", "\x02", "\u2028"]
texts = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def visible(text):
    return " ".join(text.replace("\x02", "").split())


@seeded
@given(texts)
@example(HOSTILE)
def test_text_reads_back_in_markdown(raw):
    cells = [markdown.text(raw), markdown.code(raw), "end"]
    for read in DIALECTS:
        assert read(markdown.table("abc", [cells])).rows[1] == [visible(raw), visible(raw), "end"]
        alone = read(markdown.text(raw))
        assert (alone.text.strip(), alone.tags - {"p"}) == (visible(raw), set())


@seeded
@given(texts)
@example(HOSTILE)
def test_text_reads_back_in_rst(raw):
    table = rst.list_table("Title", [1, 1], [["a", "b"], [rst.text(raw), "end"]])
    page = as_rst(table)
    assert page.rows[1] == [visible(raw), "end"]
    assert not page.links


@seeded
@given(texts)
@example(HOSTILE)
def test_a_description_makes_no_markup_of_its_own(raw):
    ours = {"p", "br", "code", "ul", "ol", "li", "pre", "div", "span"}
    for read in DIALECTS:
        page = read(f"{markdown.prose(raw)}\n\n{markdown.table('ab', [[markdown.cell(raw), 'z']])}")
        assert page.tags - ours == {"table", "thead", "tbody", "tr", "th", "td"}
        assert [row[-1] for row in page.rows] == ["b", "z"]


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        ("One line\nwrapped.\nAnother.", "One line wrapped.<br>\nAnother."),
        ("Uses ``task_id`` and `a|b`.", "Uses `task_id` and <code>a\\|b</code>."),
        (
            "Cases:\n1. One,\n   more.\n2. Two.\n\n* Dot",
            "Cases:\n\n1. One, more.\n2. Two.\n\n- Dot",
        ),
        ("See:\n```json\n{\n  <x>\n}\n```\nDone", "See:\n\n```json\n{\n  <x>\n}\n```\n\nDone"),
        ("# No heading", "&#35; No heading"),
    ],
)
def test_a_description_keeps_its_shape(raw, expected):
    assert markdown.prose(raw) == expected
