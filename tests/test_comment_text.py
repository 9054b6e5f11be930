# SPDX-License-Identifier: Apache-2.0

from hypothesis import given, settings
from hypothesis import strategies as st

from sdkloom.targets.text import comment_lines


@settings(derandomize=True, deadline=None, database=None)
@given(st.text("ab  \n\r\t\u2028\xa0\u3000", max_size=60))
def test_wrapping_keeps_every_word_and_only_a_long_word_overflows(text):
    lines = comment_lines(text, 8)
    assert " ".join(lines).split() == text.split()
    assert all(line.isprintable() and line == line.rstrip() for line in lines)
    assert all(len(line) <= 8 or " " not in line for line in lines)


def test_characters_that_compilers_refuse_are_dropped():
    assert comment_lines("a\x00b\u202ec\ufeff\u200b") == ["abc"]
