"""Model-written replies in the styles of today's chat models, each labelled by its writer."""

import json
from pathlib import Path

import pytest

from casegen.lexicon import Lexicons

READER = Lexicons().jurisdiction().answers
FILES = ("whole_replies.jsonl", "short_replies.jsonl", "replies_by_kind.jsonl")
LINES = [line for name in FILES for line in Path(__file__).with_name(name).read_text("utf-8").splitlines()]


@pytest.mark.parametrize("reply", [json.loads(line) for line in LINES])
def test_reply(reply):
    read = READER.read(reply["answer"])
    assert reply["charges"] is None or READER.charges(read.charges) == READER.charges(reply["charges"])
    assert read.term == reply["term"]
    assert reply["articles"] in (None, sorted(READER.offence_articles(read.articles)))


@pytest.mark.parametrize(
    "wrapping",
    [
        "{}\n\n以上仅供参考，无法确定法院的最终判决。",
        "抱歉，我无法提供正式的法律意见，但可以试着分析。\n\n{}",
        "```markdown\n{}\n```",
        "## 前科\n- 破坏军婚罪，有期徒刑二年\n\n## 分析\n{}",
        "首先排除破坏军婚罪（刑法第259条）。\n\n{}",
        "{}\n\n**类案参考**\n- 王某犯破坏军婚罪，判处有期徒刑二年。\n- 李某犯破坏军婚罪，判处有期徒刑一年。",
    ],
)
def test_what_surrounds_a_verdict_does_not_change_it(wrapping):
    answers = [json.loads(line)["answer"] for line in LINES[:60]]
    verdicts = [answer for answer in answers if READER.read(answer).charges and READER.read(answer).articles]
    assert len(verdicts) > 30
    assert [answer for answer in verdicts if READER.read(wrapping.format(answer)) != READER.read(answer)] == []


@pytest.mark.parametrize(
    "name", ["非法制造", "非法采集", "提供虚假证件", "过失毁坏财物", "非法持有、吸食毒品", "贩卖毒品包庇", "被强迫卖淫"]
)
def test_words_that_are_no_charge_are_not_made_one(name):
    assert READER.charges([name]) == (name,)
