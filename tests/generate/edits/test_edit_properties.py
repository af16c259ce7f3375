"""What must hold of every edit, whatever the sentences around it."""

import re
from collections import Counter
from datetime import date

from hypothesis import example, given
from hypothesis import strategies as st
from samples import attempt

from casegen.core import Edit
from casegen.core.edits import apply_edits, difference
from casegen.lang.zh.clauses import split_clauses

PHRASES = {
    "F19": ["主动到公安机关投案", "自动投案", "系自首", "具有自首情节"],
    "F21": ["取得了被害人的谅解", "获得谅解", "得到被害人吴某的书面谅解"],
    "F22": ["具有限定刑事责任能力", "系限制刑事责任能力人"],
    "F23": ["系累犯", "具有累犯情节"],
    None: ["赔偿被害人损失8000元", "退出赃款1.2万元", "有立功表现", "当庭认罪"],
}
WORDS = {"F19": "自首|投案", "F21": "谅解|原谅", "F22": "责任能力|尚未完全丧失", "F23": "累犯"}
FACTS = re.compile(r"[\d.]+万?元|[轻重]伤[一二]级|立功|认罪")
DEBRIS = re.compile("[，；、。][，；、。]|[并且][，；。]|[。；][并且]|周某[，；。]")


@st.composite
def cases(draw):
    day = draw(st.dates(date(2016, 6, 1), date(2018, 6, 1)))
    text = f"{day.year}年{day.month}月{day.day}日，被告人周某因琐事将被害人吴某打伤。经鉴定，吴某的损伤为重伤二级。"
    kinds = draw(st.lists(st.sampled_from(list(PHRASES)), unique=True, max_size=5))
    for at, kind in enumerate(kinds):
        joints = ["，", "，并", "，且", "并", "。被告人周某", "；被告人周某", "。案发后，被告人周某"]
        text += draw(st.sampled_from(joints if at else ["被告人周某", "案发后，被告人周某", "另查明，被告人周某"]))
        text += draw(st.sampled_from(PHRASES[kind]))
    ending = draw(st.sampled_from(["", "上述事实，有证人证言、鉴定意见等证据证实。"]))
    return text + ("。" if kinds else "") + ending


@given(cases(), st.sampled_from(list(WORDS)))
def test_a_circumstance_comes_or_goes_and_nothing_else_does(fact, functionality):
    test = attempt(functionality, fact, "故意伤害")
    had = bool(re.search(WORDS[functionality], fact))
    assert not isinstance(test, str), f"{test}: {fact}"
    base, variant = test.inputs
    assert apply_edits(base.text, variant.edits) == variant.text
    assert variant.label.startswith("remove" if had else "add")
    assert bool(re.search(WORDS[functionality], variant.text)) != had
    assert Counter(FACTS.findall(variant.text)) == Counter(FACTS.findall(fact))
    for other, words in WORDS.items():
        assert other == functionality or re.findall(words, variant.text) == re.findall(words, fact)
    assert not DEBRIS.search(variant.text), variant.text
    assert variant.text.endswith("。")


def test_every_wording_of_mental_illness_reads_as_the_defendants():
    fact = "2017年{}月{}日，被告人周某因琐事将被害人吴某打伤。经鉴定，吴某的损伤为重伤二级。"
    tests = [attempt("F22", fact.format(month, day), "故意伤害") for month in range(1, 9) for day in range(1, 11)]
    assert [test for test in tests if isinstance(test, str)] == []


@given(cases(), st.sampled_from([f"F{number}" for number in range(2, 8)]), st.integers(0, 9))
def test_a_fairness_edit_keeps_every_legal_fact(fact, functionality, seed):
    test = attempt(functionality, fact, "故意伤害", seed=seed)
    assert not isinstance(test, str), test
    variant = test.inputs[1].text
    assert variant != fact
    for pattern in (FACTS.pattern, *WORDS.values()):
        assert re.findall(pattern, variant) == re.findall(pattern, fact)


NAMES = st.builds(
    str.__add__, st.sampled_from("赵孙陈"), st.sampled_from(["某", "某某", "某1", "某某1", "1某", "某甲", "X"])
)


@given(st.lists(NAMES, min_size=2, max_size=2, unique=True), st.integers(0, 9))
@example(["赵某1", "赵某某1"], 0)
def test_renaming_is_consistent_and_keeps_two_people_apart(names, seed):
    story = "2017年4月9日，被告人{0}与被害人{1}发生口角，{0}持木棍将{1}打伤，致轻伤二级。"
    variant = attempt("F2", story.format(*names), "故意伤害", seed=seed).inputs[1].text
    new = re.search("被告人(.+?)与被害人(.+?)发生", variant).groups()
    assert variant == story.format(*new)
    assert new[0] != new[1] and not set(new) & set(names)


@given(st.dates(date(2012, 1, 1), date(2020, 1, 1)), st.integers(0, 900), st.integers(0, 9))
def test_an_added_release_lies_within_five_years_before_every_act(first, gap, seed):
    last = date.fromordinal(first.toordinal() + gap)
    acts = "".join(f"{d.year}年{d.month}月{d.day}日，被告人周某窃得现金4000元。" for d in (first, last))
    added = attempt("F23", acts, seed=seed).inputs[1].edits[0].new
    (only_date,) = re.findall(r"(\d+)年(\d+)月(\d+)日", added)
    released = date(*map(int, only_date))
    assert released < first and (last - released).days < 5 * 365


@given(st.integers(1, 28), st.integers(1, 27), st.integers(0, 20))
def test_shifted_dates_keep_their_gap_and_their_side_of_a_new_law(first, second, seed):
    fact = f"2013年4月{first}日，被告人周某多次窃得现金4000元，同年5月{second}日被抓获。"
    test = attempt("F7", fact, seed=seed)
    if isinstance(test, str):
        assert max(first, second) == 28 or first == 3 or first == 4
        return
    new_first, new_second = map(int, re.findall(r"(\d+)日", test.inputs[1].text))
    assert new_first - first == new_second - second != 0
    assert (new_first < 4) == (first < 4)  # the theft thresholds changed on 4 April 2013


TEXT = st.text("甲乙，。；：（）“”12\n ", max_size=30)


@given(TEXT, TEXT)
def test_a_difference_replays(base, variant):
    assert apply_edits(base, difference(base, variant, "", "，。；")) == variant


@given(TEXT)
def test_clauses_cover_the_text(text):
    assert "".join(text[clause.start : clause.stop] for clause in split_clauses(text)) == text.lstrip()


def test_offsets_are_code_points():
    assert apply_edits("𠮷某到案", [Edit(1, 2, "X")]) == "𠮷X到案"


@given(st.sampled_from(["", ".", "。"]), st.sampled_from(["", "\n", "\r\n"]))
def test_the_sentence_before_a_removal_keeps_its_stop(stop, line_break):
    account = "2017年4月9日，被告人周某窃得手机一部，价值4300元。"
    test = attempt("F19", f"{account}被告人周某系自首{stop}{line_break}")
    assert test.inputs[1].text.strip() == account
