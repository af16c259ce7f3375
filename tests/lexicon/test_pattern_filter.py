"""The filter keeps out no pattern that would match."""

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from casegen.lexicon import Lexicons
from casegen.lexicon.pattern_filter import PatternFilter, ways_of

ATOMS = st.sampled_from(["a", "b", "ab", "罪", "[ab]", "[^a]", ".", r"\p{Han}", r"\\", r"\b", "^", "$", "", "(?i:A)"])
FORMS = [
    "{}{}",
    "(?:{}|{})",
    "({})?{}",
    "(?:{})+{}",
    "(?:{}){{0,2}}{}",
    "(?={}){}",
    "(?!{}){}",
    "{}(?<={})",
    "(?>{}){}",
]
PATTERNS = st.recursive(ATOMS, lambda part: st.builds(str.format, st.sampled_from(FORMS), part, part), max_leaves=8)


def passes(pattern, text):
    return bool(PatternFilter([(pattern, ways_of(pattern))]).passing(text))


@settings(max_examples=150, deadline=None)
@given(PATTERNS, st.lists(st.text("ab罪\\ ", max_size=6), min_size=5, max_size=10))
def test_a_text_that_a_pattern_matches_passes(pattern, texts):
    assert [text for text in texts if regex.search(pattern, text) and not passes(pattern, text)] == []


def test_the_example_of_every_built_in_pattern_passes():
    lexicons = Lexicons()
    rows = [row for name in lexicons.names for row in lexicons[name].entries if row.pattern]
    kept_out = [row for row in rows if not passes(row.pattern, row.text)]
    assert len(rows) > 500
    assert [row.id for row in kept_out if regex.search(row.pattern, row.text)] == []


@pytest.mark.parametrize(
    ("pattern", "matched", "lacking"),
    [
        ("(?:主动|自动).{0,5}投案", "他主动到所投案", "他主动离开"),
        (r"(?<=供述了?)\p{Han}+\K罪行", "供述了全部罪行", "全部罪行"),
        ("退[赃赔]|赔偿了?损失", "已退赔", "退出"),
        ("供述.*罪行|交代.*经过", "交代了经过", "供述在卷"),
        ("供述.*罪行|交代.*经过", "供述了罪行", "供述了经过"),
        ("取得了?谅解", "取得谅解", "取得财物，未获谅解"),
    ],
)
def test_a_text_that_lacks_a_needed_word_is_kept_out(pattern, matched, lacking):
    assert passes(pattern, matched)
    assert not passes(pattern, lacking)


@pytest.mark.parametrize("pattern", ["(?i)theft", r"\d+", "a|.", "(?<name>a)"])
def test_a_pattern_with_no_sure_word_needs_none(pattern):
    assert passes(pattern, "")


def test_items_keep_their_order_and_words_may_overlap():
    patterns = PatternFilter(enumerate(map(ways_of, ["投案|案发", "逃", ".", "案发|x"]), 1))
    assert patterns.passing("投案发\ud800") == (1, 3, 4)
