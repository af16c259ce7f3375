"""A guarded pattern, and a scanner, find what the bare pattern does."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from casegen.lexicon.first_characters import guarded, scanner

TEXT = "ab-]^ B12年 xyz\nac"


@pytest.mark.parametrize("source", [r"a?b|\d+年", r"(?<=a)[b-c]|\bx", r"(?P<n>[-\]^])", r"(?:a|)c|\s", "(?!)|z"])
def test_a_guard_changes_no_match(source):
    source = f"(?:{source})"
    assert guarded(source) != source
    assert re.findall(guarded(source), TEXT) == re.findall(source, TEXT) != []


@pytest.mark.parametrize("source", ["[^a]b", ".b", "a*", r"\wb", "(?i:b)", "(?i)b"])
def test_no_guard_where_anything_may_come_first(source):
    assert guarded(source) == source


@pytest.mark.parametrize(
    "source",
    [r"a?b|\d+年", r"(?<![ab])[b-c]+|^a|c$", r"(a|b)+\1?", r"\s\d|\n(?=a)", "[ab]c", "a*", "(?i)b|c", "(?s)a?c."],
)
@given(text=st.text("abcB1２年 \n", max_size=12), start=st.integers(0, 4), end=st.integers(4, 14))
@settings(max_examples=40)
def test_a_scanner_finds_what_finditer_does(source, text, start, end):
    for span in ((), (start, end)):
        assert [m.regs for m in scanner(source)(text, *span)] == [
            m.regs for m in re.compile(source).finditer(text, *span)
        ]
