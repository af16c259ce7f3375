import json
import subprocess
import sys

import pytest
from scoring_samples import LEXICONS, as_suite, lines, make, score, scored

from casegen import CasegenError
from casegen.evaluate.results import Problems
from casegen.evaluate.workers import AnswerWorkers

NEAR = {"rule": "near", "low": 0.75, "high": 1.25}
TESTS = [make(charge="gold", term=NEAR) for _ in range(6)]
IDS = [test.inputs[0].id for test in TESTS]
RIGHT = [{"id": key, "charges": ["盗窃"], "articles": [264], "term": 12} for key in IDS]


def test_raw_answers_score_as_structured_ones_in_any_order(write):
    raw = [{"id": key, "answer": "罪名：盗窃罪\n相关法条：第二百六十四条\n刑期：有期徒刑一年"} for key in IDS]
    assert scored(write, TESTS, raw[::-1]) == scored(write, TESTS, RIGHT)


def test_other_processes_read_answers_as_this_one_does(write):
    answers = [f"罪名：盗窃罪\n刑期：有期徒刑{months}个月" for months in range(7, 13)]
    workers = AnswerWorkers(jobs=2, least_work=1)
    with workers.reading(answers, "cn") as read:
        assert [answer.term for some in (answers[:2], answers[2:]) for answer in read(some).values()] == [*range(7, 13)]
    with AnswerWorkers(jobs=2).reading(answers, "cn") as read:
        assert read(answers) == {}
    raw = [{"id": key, "answer": answer} for key, answer in zip(IDS, answers, strict=True)]
    assert scored(write, TESTS, raw, workers=workers) == scored(write, TESTS, raw)


def test_every_problem_with_ids_is_reported(write):
    failed = {"error": "timeout", "answer": "罪名：盗窃罪"}
    records = [
        *(RIGHT[0], RIGHT[0] | {"charges": ["盗窃罪"], "term": 12.2}),
        *(RIGHT[1], RIGHT[1] | {"term": 13}),
        {"id": IDS[2], **failed},
        *({"id": IDS[3], **failed}, RIGHT[3] | {"error": None}),
        RIGHT[4] | {"mode": "chain"},
        RIGHT[5] | {"repeat": 1},
        RIGHT[0] | {"id": "t-nowhere"},
    ]
    scores = scored(write, TESTS, records)
    assert scores.problems == Problems(("t-nowhere",), tuple(sorted(IDS[4:])), (IDS[2],), (IDS[0],), (IDS[1],))
    charge = scores.functionalities["T"].charge
    assert (charge.answered, charge.unanswered, charge.failed, len(scores.warnings)) == (2, 4, 0, 6)
    assert scored(write, TESTS, records[::-1]).functionalities == scores.functionalities


@pytest.mark.parametrize("shared_ids", [0, 2])
def test_a_file_for_another_suite_is_an_error(write, shared_ids):
    others = [{"id": f"t-{number}", "term": 1} for number in range(20)]
    with pytest.raises(CasegenError, match=rf"model\.jsonl:1: .*not for this suite: {shared_ids} of"):
        scored(write, TESTS, others + RIGHT[:shared_ids])


def test_a_file_for_another_build_is_an_error_though_most_texts_are_shared(write):
    tests = [make(term=NEAR) for _ in range(600)]
    records = [line for test in tests for line in lines(test, 12)]
    with pytest.raises(CasegenError, match="not for this suite: 300 of their 450"):
        scored(write, tests[:450], records[150:])
    assert len(scored(write, tests[:590], records[150:]).problems.unknown) == 10


def test_part_of_a_run_and_a_run_of_a_larger_suite_are_scored(write):
    assert scored(write, TESTS, RIGHT[:1]).functionalities["T"].term.unanswered == 5
    assert len(scored(write, TESTS[:1], RIGHT).problems.unknown) == 5


def test_models_are_told_apart_by_name_then_by_file(write):
    def named(records, model):
        return [record | {"model": model} for record in records]

    files = [
        write("one.jsonl", named(RIGHT[:3], "甲") + named(RIGHT, "乙")),
        write("two.jsonl", named(RIGHT[3:5], "甲") + RIGHT[5:]),
        write("a/run.jsonl", RIGHT),
        write("b/run.jsonl", RIGHT),
        write("乙.jsonl", RIGHT),
        write("plain.jsonl", RIGHT),
    ]
    models = score(as_suite(TESTS), [*files, files[-1]], LEXICONS)
    assert [one.model for one in models] == ["甲", "乙", *map(str, files[2:5]), "plain"]
    assert all(one.problems == Problems() for one in models)


def test_mixed_prompts_are_warned_of(write):
    records = [record | {"prompt": str(at % 2)} for at, record in enumerate(RIGHT)]
    assert "2 prompts" in scored(write, TESTS, records).warnings[0]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"term": -1}, "'term' should be"),
        ({"term": True}, "'term' should be"),
        ({"term": "soon"}, "'term' should be"),
        ({"term": float("inf")}, "'term' should be"),
        ({"charges": [17]}, "'charges' should list names"),
        ({"articles": [[264]]}, "'articles' should list"),
        ({"answer": {"term": 3}}, "'answer' should be text"),
        ({"term": 3, "repeat": -1}, "'repeat' should be"),
        ({"term": 3, "id": 7}, "no input's 'id'"),
        ({"text": "案情"}, "no 'answer'"),
    ],
)
def test_a_bad_line_is_named(write, fields, message):
    with pytest.raises(CasegenError, match=rf"model\.jsonl:2: .*{message}"):
        scored(write, TESTS, [RIGHT[0], {"id": IDS[1], **fields}])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_other_encodings_and_loose_types(write, encoding):
    loose = [{"id": f" {key}", "charges": "盗窃罪", "articles": 264.0, "term": "12", "repeat": "0"} for key in IDS]
    saved = json.dumps(loose, ensure_ascii=False, indent=1).replace("\n", "\r\n").encode(encoding)
    assert scored(write, TESTS, saved) == scored(write, TESTS, RIGHT)


def test_labels_set_aside_what_a_classifier_cannot_say(write):
    beyond = [make(charge="gold", charges=names) for names in (["袭警"], ["盗窃", "假冒专利"])]
    renamed = make(charge="gold", charges=["强制猥亵、侮辱"])
    labels = write("labels.txt", "盗窃\r\n\r\n强制猥亵、侮辱妇女\r\n")
    scores = scored(write, [*TESTS, *beyond, renamed], RIGHT + lines(renamed, ["盗窃"]), labels=labels)
    result = scores.functionalities["T"]
    assert (result.tests, result.set_aside, result.charge.failed, scores.measures.cases) == (7, 2, 1, 7)
    assert scores.problems == Problems()


@pytest.mark.parametrize(("text", "message"), [("264\n266\n", "no line .* is a charge"), ("抢劫", "every test aside")])
def test_labels_that_leave_nothing_are_an_error(write, text, message):
    with pytest.raises(CasegenError, match=message):
        scored(write, TESTS, RIGHT, labels=write("labels.txt", text))


def test_charges_on_no_list_are_counted_and_named(write):
    records = [RIGHT[0], *(record | {"charges": ["乱停车罪", "盗窃"]} for record in RIGHT[1:])]
    assert "1 charge name on no list, so scored as written: 乱停车 (5)." in scored(write, TESTS, records).warnings[0]
    assert not scored(write, TESTS, RIGHT).warnings


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot hold a signal back for a new process")
def test_a_worker_leaves_ctrl_c_to_its_parent_from_its_first_moment(write):
    program = (
        "import signal\n"
        "from casegen.evaluate.workers import AnswerWorkers\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "if __name__ != '__main__':  # a spawned worker imports this file before it sets its own handler\n"
        "    signal.raise_signal(signal.SIGINT)\n"
        "else:\n"
        "    with AnswerWorkers(jobs=2, least_work=1).reading(['有期徒刑一年'], 'cn') as read:\n"
        "        print([answer.term for answer in read(['有期徒刑一年']).values()])\n"
    )
    done = subprocess.run([sys.executable, write("scoring.py", program)], capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr) == ("[12]\n", "")
