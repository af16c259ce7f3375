"""Small samples, short names as keywords, and what a suite says of its files."""

import re
import weakref

import casegen
from casegen.generate.tasks.sampling import JudgmentSampler
from casegen.io.files import DATA
from casegen.law.cn.civil.reader import STARTERS, CivilReader
from casegen.law.cn.tasks.analysed_judgment import AnalysedJudgment, JudgmentReaders
from casegen.lexicon import Lexicons

RULES = DATA / "templates" / "jurisbench" / "jurisbench.case"
TEXTS = [path.read_text("utf-8") for path in sorted(STARTERS.glob("*.txt"))]
TRAFFIC = [text for text in TEXTS if "机动车交通事故责任纠纷" in text]


def test_the_smallest_sample_has_a_case_with_a_focus(tmp_path):
    for number, text in enumerate(TRAFFIC):
        (tmp_path / f"{number}.txt").write_text(re.sub("焦点|争议", "情况", text) if number else text, "utf-8")
    for seed in range(2):
        suite = casegen.build(RULES, project=tmp_path, corpus=sorted(tmp_path.glob("*.txt")), size=1, seed=seed)
        assert [test.source.ref.split(":")[0] for test in suite["jurisbench"].functionalities["2"]] == ["0.txt"]


def test_no_judgment_is_held_until_the_sample_is_drawn(tmp_path, monkeypatch):
    """Any cause may turn out the commonest, so each has a sample until then."""
    alive, held, offer = weakref.WeakSet(), [], JudgmentSampler.offer

    def counting(self, judgment, *rest):
        alive.add(judgment)
        held.append(len(alive))
        offer(self, judgment, *rest)

    monkeypatch.setattr(JudgmentSampler, "offer", counting)
    suite = casegen.build(RULES, project=tmp_path, only="1", settings={"depth_cause": "commonest"})["jurisbench"]
    causes = len({one.cause for one in map(CivilReader(Lexicons()).cut, TEXTS)})
    assert suite.tests and len(held) == len(TEXTS) > causes + 1 >= max(held)  # the fullest of each cause is held


def test_a_firm_is_a_keyword_under_its_short_name():
    readers = JudgmentReaders(Lexicons())
    case = AnalysedJudgment(
        readers.reader.cut(next(text for text in TEXTS if "泰川保险公司在商业三者险范围内能否免责" in text)), readers
    )
    assert ("泰川保险公司", "person") in case.keywords_of("focus")


def test_issues_named_one_dispute_after_another_are_the_focus():
    issues = "双方当事人争议之一是，借款是否交付。经查属实。双方当事人争议之二是，利息应否支持。经查有约定。"
    text = f"浏阳市人民法院\n民事判决书\n原告诉称，请求还款。\n本院认为，{issues}判决如下：\n驳回诉讼请求。"
    focus = CivilReader(Lexicons()).cut(text).fields["focus"]
    assert focus == "双方当事人争议之一是，借款是否交付。\n双方当事人争议之二是，利息应否支持。"


def test_every_starter_has_a_title():
    reader = CivilReader(Lexicons())
    assert all(reader.cut(text).title for text in TEXTS)


def test_keywords_are_whole_words_that_a_long_passage_repeats():
    story = "原告参加聚划算活动购买座椅，聚划算结束后收到凉席。"
    text = (
        "参加聚划算的座椅，在聚划算后涨价，座椅附有凉席。"
        + "本院对此予以确认。" * 25
        + "依照《最高人民法院关于适用的解释》。"
    )
    assert {keyword.text for keyword in JudgmentReaders(Lexicons()).labeller.keywords(text, [], story)} == {
        "聚划算",
        "座椅",
    }


def test_fields_are_the_same_without_line_breaks():
    parts = [
        "浏阳市人民法院民事判决书。本案现已审理终结。",
        "原告诉称，请求赔偿。",
        "甲公司辩称：不同意。",
        "甲公司向本院提交以下证据：合同一份。",
        "乙公司辩称：与我方无关。",
        "经审理查明，车辆受损。本院认为该意见合理。",
        "本院认为，应予赔偿。判决如下：",
        "甲公司赔偿500元。",
    ]
    reader = CivilReader(Lexicons())
    lined, flat = (reader.cut(gap.join(parts)).fields for gap in ("\n", ""))
    assert flat == {name: text and text.replace("\n", "") for name, text in lined.items()}
    assert flat["defendant_argument"].endswith("与我方无关。")
