"""A suite that is streamed gives what one in memory gives, and few of its tests are ever held."""

import json
import pickle
import weakref
from pathlib import Path

import pytest
from scoring_samples import RISES, as_suite, make, save

import casegen
from casegen.core import Test
from casegen.io import spill
from casegen.suite import streaming

EACH = 30
FEW = 6  # tests that are held at once, of a suite of 4 × EACH
FORMATS = ("inspect", "lm-eval", "opencompass", "promptfoo", "openai-batch", "cail", "xlsx", "trl", "llama-factory")
TESTS = [
    *(make(name="real", charge="gold", charges=["盗窃" if at % 3 else "诈骗"]) for at in range(EACH)),
    *(make("INV", ["name"], "same", {"rule": "same"}, name="fair", cluster=f"c{at // 2}") for at in range(EACH)),
    *(make("INV", ["age:young", "age:old"], "same", name="family") for _ in range(EACH)),
    *(make("DIR", ["again"], term=RISES, name="heavier") for _ in range(EACH)),
]
IDS = list(as_suite(TESTS).inputs)


def model(text):
    number = sum(map(ord, text))
    return f"罪名：{'盗窃' if number % 4 else '抢劫'}罪\n刑期：有期徒刑{6 + number % 5}个月\n理由：{text}"


def predictions(turn=0):
    """With lines that are missing, unknown, failed, tried again, repeated, in conflict and asked again."""
    said = [{"id": key, "answer": model(key * (turn + 1))} for key in IDS]
    odd = [{"id": "t-0", "term": 1}, said[5], {"id": IDS[6], "term": 99}, {"id": IDS[7], "error": "timeout"}]
    again = [{"id": key, "repeat": 1, "answer": model(key[:9])} for key in IDS[::3]]
    return [{"id": IDS[1], "error": "timeout"}, {"id": IDS[3], "error": "timeout"}, *said[2:], *odd, *again]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(streaming, "HELD_BYTES", 0)
    monkeypatch.setattr(spill, "_BATCH", 7)
    monkeypatch.setattr(spill, "_BLOCK", 100)
    return save(TESTS, tmp_path / "suite")


@pytest.fixture
def held(monkeypatch):
    """How many tests were alive each time that one more was read."""
    alive, counts, read = weakref.WeakValueDictionary(), [], Test.from_json

    def counting(record):
        alive[len(counts)] = test = read(record)
        counts.append(len(alive))
        return test

    monkeypatch.setattr(Test, "from_json", counting)
    return counts


def files(path):
    return {one.name: one.read_bytes() for one in [path, *path.rglob("*")] if one.is_file()}


def test_a_suite_that_is_loaded_is_held(folder, held):
    assert len(casegen.load_suite(folder).tests) == max(held) == len(TESTS)


@pytest.mark.parametrize("labels", [None, "盗窃\n抢劫\n"])
def test_score_holds_few_tests_and_gives_the_same(folder, held, write, labels):
    options = {"labels": labels and write("labels.txt", labels)}
    models = [write("one.jsonl", predictions()), write("two.jsonl", predictions(1))]
    streamed = casegen.score(folder, models, tests="streamed.jsonl", **options)
    printed = json.dumps(streamed.to_json())
    assert max(held) <= FEW
    whole = casegen.score(casegen.load_suite(folder), models, tests="whole.jsonl", **options)
    assert printed == json.dumps(whole.to_json())
    assert Path("streamed.jsonl").read_bytes() == Path("whole.jsonl").read_bytes()
    assert streamed.models == whole.models and streamed.tests == whole.tests


def test_failures_are_made_again_with_their_raw_answers(folder):
    streamed, whole = (casegen.score(one, predictions()).scores for one in (folder, casegen.load_suite(folder)))
    ours, theirs = (one.functionalities["fair"].failures for one in (streamed, whole))
    assert len(ours) == len(theirs) > 2 and "理由" in ours[0].predictions[0].answer
    assert (list(ours), ours[1:], ours + theirs, repr(ours)) == (list(theirs), theirs[1:], theirs * 2, repr(theirs))
    moves = [[(o.test, at, move) for one in own.shifts for o, at, move in one.variants] for own in (streamed, whole)]
    assert moves[0] == moves[1] != []


def test_a_result_that_is_pickled_needs_no_folder(folder):
    result, run = casegen.score(folder, predictions()), casegen.run(folder, model)
    saved, rows = pickle.dumps((result, run)), result.tests
    save(TESTS[:1], folder)
    copy, answers = pickle.loads(saved)
    assert copy.tests == rows and [line["id"] for line in answers.predictions] == IDS


def test_failures_are_not_read_from_another_build(folder):
    failures = casegen.score(folder, predictions()).scores.functionalities["real"].failures
    save(TESTS[1:], folder)
    with pytest.raises(casegen.CasegenError, match="built again"):
        next(iter(failures))


def test_compare_holds_few_tests_and_gives_the_same(folder, held):
    right = [{"id": one.id, "charges": test.gold["charges"], "term": 12} for test in TESTS for one in test.inputs]
    quiet = {"listener": casegen.Listener()}
    streamed = casegen.compare(folder, right, predictions(), **quiet)
    shown = streamed.to_json(), streamed.to_markdown()
    assert len(held) < 3.5 * len(TESTS)  # once to check it, once for both models, and those that changed for their ids
    assert max(held) <= 2 * FEW and "Some broken tests" in shown[1]
    whole = casegen.compare(casegen.load_suite(folder), right, predictions(), **quiet)
    assert shown == (whole.to_json(), whole.to_markdown())
    broken = streamed["real", "charge"].broken
    assert [new.test.id for _, new in broken] == shown[0]["functionalities"]["real"]["charge"]["broken"]


def test_the_report_and_explain_hold_few_tests_and_give_the_same(folder, held, write):
    one_charge = [{"id": one.id, "charges": ["盗窃"], "term": 12} for test in TESTS for one in test.inputs]
    models, quiet = (
        [write("one.jsonl", predictions()), write("two.jsonl", one_charge)],
        {"listener": casegen.Listener()},
    )

    def shown(suite):
        casegen.score(suite, models, html="report.html", **quiet)
        return Path("report.html").read_text(encoding="utf-8"), casegen.explain(suite, models[1], **quiet).to_json()

    page, explained = streamed = shown(folder)
    assert max(held) <= EACH + FEW  # the words to search by come from each functionality's first forty
    assert explained["patterns"] and explained["confusions"] and "Model, asked again" in page and "理由" in page
    assert streamed == shown(casegen.load_suite(folder))


@pytest.mark.parametrize("options", [{}, {"limit": 9, "repeat": 2}, {"only": "fair"}])
def test_run_holds_few_tests_and_gives_the_same(folder, held, options):
    def twice(suite, out):
        casegen.run(suite, model, out=out, limit=3)
        return casegen.run(suite, model, out=out, **options)

    streamed = twice(folder, "streamed.jsonl")
    assert max(held) <= FEW and "predictions" not in vars(streamed)
    twice(casegen.load_suite(folder), "whole.jsonl")
    lines = Path("whole.jsonl").read_bytes()
    assert Path("streamed.jsonl").read_bytes() == lines
    assert streamed.predictions == list(map(json.loads, lines.splitlines())) and streamed.earlier


@pytest.mark.parametrize("to", [*FORMATS, "huggingface"])
def test_export_holds_few_tests_and_gives_the_same(folder, held, to):
    if to == "huggingface":
        pytest.importorskip("pyarrow")
    counted, streamed = casegen.export(folder, to, "out"), files(Path("out"))
    assert max(held) <= FEW + 4 * 10 * (to == "inspect")  # its preview chooses among each functionality's first ten
    assert (counted.tests, counted.inputs) == (len(TESTS), len(IDS))
    casegen.export(casegen.load_suite(folder), to, "out")
    assert streamed == files(Path("out")) != {}


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda data: data[:-9], f"heavier.jsonl:{EACH}: this line is not a whole test"),
        (lambda data: data.partition(b"\n")[2], f"{EACH - 1} tests of heavier, but the manifest counts {EACH}"),
        (lambda data: data + b"\xff\xff\n", f"heavier.jsonl:{EACH + 1}: this is not UTF-8"),
    ],
)
def test_damage_at_the_end_is_found_before_anything_is_asked_or_written(folder, damage, said):
    (last := folder / "heavier.jsonl").write_bytes(damage(last.read_bytes()))
    asked = []
    for work in (
        lambda: casegen.run(folder, asked.append, out="out", limit=1),
        lambda: casegen.score(folder, asked.append, tests="out"),
        lambda: casegen.compare(folder, asked.append, asked.append, markdown="out"),
        lambda: casegen.export(folder, "promptfoo", "out"),
    ):
        with pytest.raises(casegen.CasegenError, match=said):
            work()
    assert not asked and not Path("out").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_suite_that_an_editor_saved_again_is_streamed_too(folder, encoding):
    path = folder / "fair.jsonl"
    path.write_bytes((path.read_text(encoding="utf-8") + "\n").replace("\n", "\r\n").encode(encoding))
    assert list(streaming.each_test(streaming.stream_suite(folder))) == TESTS


def test_a_held_suite_is_gone_through_again_only_when_its_tests_change():
    suite = as_suite(TESTS)
    assert streaming.contents(suite) is streaming.contents(suite)
    assert pickle.loads(pickle.dumps(suite)) == suite
    suite.functionalities["real"] = TESTS[:1]
    assert streaming.contents(suite).tests == 3 * EACH + 1
