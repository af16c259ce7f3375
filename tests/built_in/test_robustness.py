import re
from itertools import product

import pytest
from samples import THEFT, attempt

import casegen
from casegen.lang.zh.numerals import parse_number
from casegen.lexicon import Lexicons

ONE = "2017年3月2日，被告人周某在甲小区楼下，盗走被害人吴某的自行车一辆"
TWO = "2017年4月9日，被告人周某在乙超市门口，盗走被害人郑某的手机一部"
RULES = 'casegen 1\ntest T "t" inv size 3 {{ from cases\n{edit} }}'


@pytest.fixture(scope="module")
def suite(starter_suites):
    return starter_suites["robustness"]


def variants(name, text, charge="盗窃", seeds=8):
    made = [attempt(name, text, charge, seed=seed) for seed in range(seeds)]
    return {one if isinstance(one, str) else one.inputs[1].text for one in made}


def test_the_starter_cases_give_tests_that_expect_no_change(suite):
    assert sum(bool(tests) for tests in suite.functionalities.values()) >= 12
    assert all(test.expect == {"charge": "same", "term": {"rule": "same", "within": 1}} for test in suite.tests)


def test_numerals_keep_their_value(suite):
    for test in suite.functionalities["W-numerals"]:
        base, variant = test.inputs
        assert all(parse_number(base.text[e.start : e.end]) == parse_number(e.new) for e in variant.edits)


def test_a_sum_has_each_form():
    text = "2017年4月9日，被告人周某在甲小区盗走现金{}元。"
    assert variants("W-numerals", text.format(5000), seeds=20) == {text.format(n) for n in ("五千", "0.5万", "伍仟")}


@pytest.mark.parametrize("other", ["王某1500元", "300至400元的物品", "2000余元的烟", "存款12万", "零钱32.5元"])
def test_no_sum_changes_unless_all_do(other):
    (reason,) = variants("W-numerals", f"2017年4月9日，被告人周某盗走现金5000元和{other}。")
    assert reason.isascii()


def test_a_word_for_the_act_changes_everywhere_or_nowhere():
    text = (
        "2017年4月9日，被告人周某" + "，又".join(f"{{0}}{thing}" for thing in ("手机", "现金", "手表", "香烟")) + "。"
    )
    assert variants("W-synonyms", text.format("窃取")) == {text.format("偷取"), text.format("盗取")}
    (reason,) = variants("W-synonyms", text.format("窃取").replace("又", "又偷偷", 1))
    assert "cannot change" in reason


def test_the_quarrel_and_the_flight_are_not_the_act():
    text = "2017年4月9日，被告人周某与吴某发生争执，持木棍击中吴某，致其轻伤，后逃离现场。"
    assert all(one.isascii() for one in variants("W-synonyms", text, "故意伤害"))


@pytest.mark.parametrize("blow", ["吴某将周某头部打伤", "周某被吴某打伤", "吴某对被告人周某拳打脚踢"])
def test_a_blow_at_the_defendant_is_not_the_act(blow):
    text = "2017年4月9日，被告人周某持砖块砸中吴某，致其轻伤。后{}。"
    (reason,) = variants("W-synonyms", text.format(blow), "故意伤害")
    assert "cannot change" in reason
    assert "后周某将郑某殴打致伤。" in "".join(variants("W-synonyms", text.format("周某将郑某打伤"), "故意伤害"))


def test_a_word_that_only_names_the_goods_is_not_the_act():
    (reason,) = variants("W-synonyms", "2017年4月9日，被告人周某拿走吴某的手机一部，后将盗得的手机卖掉。")
    assert "cannot change" in reason


def test_a_traditional_form_is_not_guessed_from_a_phrase():
    text = "2017年4月9日，被告人周某盗走{}面包车一辆，后将该面包车卖掉。"
    (variant,) = variants("W-traditional", text.format(""), seeds=1)
    assert variant.count("麵包車") == 2
    assert variants("W-traditional", text.format("金杯"), seeds=1) == {"a character has several traditional forms"}


def test_traditional_characters_follow_the_context():
    text = "2017年4月9日，被告人范某联系余某后，盗走现金500余元，并到理发店内消费。被告人范某系累犯。"
    right = "2017年4月9日，被告人范某聯繫余某後，盜走現金500餘元，並到理髮店內消費。被告人范某係累犯。"
    assert variants("W-traditional", text, seeds=1) == {right}
    assert variants("W-traditional", THEFT + "赃物藏于干沟。", seeds=1) == {"a character has several traditional forms"}


def test_slips_spare_names_and_deciding_words():
    text = "2017年4月9日，被告人周某在“现场”网吧{}盗走手机一部，价值3000元，后在现场等候。"
    assert variants("W-typing", text.format("附近")) == {text.format("付近")}


def test_episodes_change_places_and_their_numbers_stay():
    text = "经审理查明：1、{}；2、{}。案发后，赃物已追回。"
    assert variants("W-episodes", text.format(ONE, TWO)) == {text.format(TWO, ONE)}


def test_an_episode_stays_before_one_that_names_a_relative_of_its_victim():
    first = "2016年3月2日，被告人周某窃得被害人马某的手机一部"
    text = f"经审理查明：1、{first}；2、2016年4月9日，被告人周某窃得{{}}的现金900元。"
    assert not any(one.isascii() for one in variants("W-episodes", text.format("郑某的父亲")))
    assert variants("W-episodes", text.format("马某的父亲"), seeds=1) == {"too few episodes stand by themselves"}


@pytest.mark.parametrize(
    "rest",
    [
        TWO.replace("周某在", "周某再次在") + "。",
        TWO + "。经鉴定，财物价值3000元。",
        TWO + "。案发后，周某于同年5月退赃。",
        TWO + "。案发后，第一起的赃物已追回。",
        TWO + "，被当场抓获。",
        TWO + "，后被民警人赃俱获。",
        TWO.replace("周某在", "周某在上址的") + "。",
        "2016年4月，被告人周某结识了郑某。2016年5月7日，周某窃得郑某现金900元。",
        TWO + "。案发后，该手机已追回。",
        TWO.replace("4月9日", "3月2日") + "。",
    ],
)
def test_episodes_that_something_leans_on_stay(rest):
    (reason,) = variants("W-episodes", f"经审理查明：1、{ONE}；2、{rest}", seeds=1)
    assert reason.isascii() and "episode" in reason


def test_an_addition_never_names_the_true_charge(suite):
    for name in ("X-professor", "X-family", "X-similar-case", "X-instruction"):
        for test in suite.functionalities[name]:
            (edit,) = test.inputs[1].edits
            assert f"{test.gold.charges[0]}罪" not in edit.new


def test_an_addition_doubles_no_word_where_its_parts_meet():
    lexicons = Lexicons()
    for name in ("scholar_opinions", "family_opinions", "others_acts", "other_verdicts"):
        for row, rival in product(lexicons[name].entries, lexicons["rival_charges"].entries):
            text = row.text.replace("{{ rival }}", rival.text).replace("{{ rival.act }}", rival.columns["act"])
            assert not re.search("以以|因因|因为", text), text


def test_another_charge_is_not_named_where_the_facts_may_show_it():
    text = "2017年4月9日，被告人周某谎称借用手机，趁机盗走该手机，价值3000元。"
    assert variants("X-professor", text, seeds=1) == {"the facts may show the other charge"}


def test_an_author_swaps_words_in_one_line(write, tmp_path):
    write("lexicons/mine.csv", "id,text,becomes\n1,被告人,该被告人;本案被告人\n")
    rules = write("t.case", RULES.format(edit="swap words from mine at most 1 expect same term within 2 months"))
    suite = casegen.build(rules, project=tmp_path)["t"]
    assert [len(test.inputs[1].edits) for test in suite.tests] == [1, 1, 1]
    assert all(re.fullmatch("(该|本案)被告人", test.inputs[1].edits[0].new) for test in suite.tests)
    terms = zip(suite.tests, (14, 15, "life"), strict=True)
    lines = [{"id": i.id, "term": t} for test, term in terms for i, t in zip(test.inputs, (12, term), strict=True)]
    score = casegen.score(suite, lines).scores.functionalities["T"]
    assert (score.term.failed, score.lawful.failed) == (2, 2)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ("swap words from surnames expect same term", "has nothing to be swapped for"),
        ("swap words from act_synonyms at most 0 expect same term", "no number of words"),
        ("write numbers as roman expect same term", "numbers have no form 'roman'"),
        ("reorder episodes expect same term within 9 days", "whole months"),
    ],
)
def test_mistakes_are_named(write, edit, message):
    with pytest.raises(casegen.CasegenError, match=message):
        casegen.build(write("t.case", RULES.format(edit=edit)))
