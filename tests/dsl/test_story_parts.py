"""Alternatives and parts, on an invented statute."""

import re

import pytest

import casegen
from casegen.core.errors import CasegenError, Location
from casegen.dsl.expressions.alternatives import TELLING
from casegen.dsl.expressions.text_template import TextTemplate
from casegen.lexicon import Lexicons

CHINESE = Lexicons().jurisdiction().language
LAW = """casegen 1
offence taking "盗窃" article 901 cite "甲法 第一条" {
  factor amount in yuan 100 .. 9_000 { at least 100 -> 0 .. 12 months  at least 5_000 -> 12 .. 60 months }
}
slots shared { slot valued "估价" = \"\"\"{[值|价值]}{{ amount }}元{{ mark }}\"\"\" }
"""


@pytest.fixture
def make(tmp_path):
    def make(text, kind="mft", vary=""):
        path = tmp_path / "s.case"
        body = f'offence taking; use shared; slot mark from ["。"]; slot n from 1 .. 999; template t """{text}"""'
        path.write_text(f'{LAW}test T "t" {kind} size 80 {{ {body} {vary} expect term within factors }}', "utf-8")
        return casegen.build(path, project=tmp_path)["s"].tests

    return make


def without_numbers(tests):
    return {re.sub(r"\d", "", test.inputs[0].text) for test in tests}


def test_every_way_is_told_and_groups_choose_apart(make):
    told = without_numbers(make("{[甲|乙{[一｜二]}|]}{[丙|丁]}{{ amount | int }}|"))
    assert told == {f"{first}{second}|" for first in ("甲", "乙一", "乙二", "") for second in "丙丁"}


def test_tied_groups_take_the_same_way(make):
    told = without_numbers(make("{[=甲|乙]}{[丙|丁]}{[=子|丑]}{{ amount }}"))
    assert told == {"甲丙子", "甲丁子", "乙丙丑", "乙丁丑"}


def test_a_text_is_told_alike_whether_or_not_it_needs_jinja():
    source = "{[=甲{{ a }}|乙{[一|{{ b | yuan }}|]}]}\n  {{ a }}{[丙|丁|戊]}{[=子|丑]}"
    simple, branching = (TextTemplate(source, lambda _: Location("f"), CHINESE, story=True) for _ in range(2))
    branching._is_simple = False
    values = [{"a": "某", "b": 30_000, TELLING: key} for key in range(200)]
    assert list(map(simple.fill, values)) == list(map(branching.fill, values))
    assert len(set(map(simple.fill, values))) == 12


def test_a_slot_may_rest_on_a_part(make):
    tests = make("{{ amount }}{{ again }}", vary='slot again from [valued] where again mention "价值";')
    assert without_numbers(tests) == {"价值元。"}


def test_a_part_states_the_factor_uses_the_template_s_slots_and_is_no_listed_slot(make):
    tests = make("物品{{ valued }}")
    assert without_numbers(tests) == {"物品值元。", "物品价值元。"}
    assert all(set(test.slots) == {"amount", "mark"} for test in tests)


def test_both_texts_of_a_pair_take_the_same_ways_even_past_a_branch(make):
    text = "{{ n }}{% if amount >= 5000 %}{[多|大]}{% endif %}{[甲|乙|丙|丁]}{{ valued }}"
    pairs = make(text, "dir", "vary across thresholds")
    assert len(without_numbers(pairs)) == 8
    for pair in pairs:
        below, above = (re.sub(r"[\d多大]", "", one.text) for one in pair.inputs)
        assert below == above


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{[甲|乙{{ amount }}", "never closed"),
        ("{[甲|乙]}丙]}{{ amount }}", "closes no alternatives"),
        ("{% if n > 5 %}{[甲|{% else %}乙]}{% endif %}{{ amount }}", "not closed in its branch"),
        ("{[甲|{% if n > 5 %}乙]}{% endif %}{{ amount }}", "closes no alternatives"),
    ],
)
def test_broken_alternatives_are_named_with_their_line(make, text, cause):
    with pytest.raises(CasegenError, match=cause) as raised:
        make(text)
    assert raised.value.errors[0].where.line == 6


def test_a_text_is_filled_alike_with_and_without_jinja(make):
    text = "{{ amount | yuan }}，{{n|chinese}}\n  a\n b {{ n }}{ }{{ valued }}"
    simple, branching = (make(text + tail) for tail in ("", "{% if n %}{% endif %}"))
    assert [test.inputs[0].text for test in simple] == [test.inputs[0].text for test in branching]
