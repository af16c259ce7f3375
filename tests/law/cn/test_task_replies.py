"""Replies to civil tasks with notes, workings, tables and hedges. They and their right values are model-written."""

import json
import time
from decimal import Decimal
from pathlib import Path

import pytest
from scoring_samples import LEXICONS

READER = LEXICONS.jurisdiction().task_answers
LINES = Path(__file__).with_name("task_replies.jsonl").read_text(encoding="utf-8").splitlines()
COURT = ["浙江省金华市中级人民法院", "金华市中级人民法院"]


def replies(kind):
    cases = [pytest.param(one["answer"], one[kind], id=f"line {at}") for at, one in numbered() if kind in one]
    assert cases
    return pytest.mark.parametrize(("answer", "right"), cases)


def numbered():
    return enumerate(map(json.loads, LINES), 1)


@replies("laws")
def test_a_law_counts_only_if_it_is_cited(answer, right):
    assert {law for law, _ in READER.citations(answer, articles=False)} == set(right)


@replies("articles")
def test_an_article_counts_only_if_it_is_cited(answer, right):
    assert {law + article for law, article in READER.citations(answer, articles=True)} == set(right)


@replies("sums")
def test_a_blank_gets_its_result_and_a_hedge_gets_nothing(answer, right):
    blanks = list(range(1, len(right) + 1))
    assert READER.sums(answer, blanks) == {at: Decimal(one) for at, one in enumerate(right, 1) if one}


@replies("court")
def test_only_the_court_of_appeal_counts(answer, right):
    assert bool(READER.names_court(answer, COURT, "义乌市人民法院")) is right


@replies("causes")
def test_causes_keep_their_order(answer, right):
    assert [path[-1] for path in READER.causes(answer)] == right


@pytest.mark.parametrize(
    "piece", ["【1】5元,", "《民法典》第1条(", "说明:\n", "|1|2|\n|-|\n", '{"a":', "再审中级法院", "\n"]
)
def test_a_model_that_loops_is_read_in_time(piece):
    answer, start = f"1{piece * 20_000}1", time.process_time()
    READER.sums(answer, [1, 2])
    READER.citations(answer, articles=True)
    READER.names_court(answer, COURT, "")
    assert time.process_time() - start < 5
