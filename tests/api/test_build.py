import json
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from samples import THEFT, record

import casegen
from casegen.corpus import starter_cases
from casegen.io import writing

ROOT = Path(__file__).resolve().parents[2]
SMALL = ["--only", "F11", "--only", "F19"]


def contents(path):
    return {file.relative_to(path).as_posix(): file.read_bytes() for file in path.rglob("*") if file.is_file()}


def test_the_starter_cases_feed_all_23_functionalities(starter_suite):
    assert list(starter_suite.functionalities) == [f"F{number}" for number in range(1, 24)]
    assert all(len(tests) >= 5 for tests in starter_suite.functionalities.values())
    assert {test.source.kind for test in starter_suite.tests} == {"starter", "template"}
    assert starter_suite.manifest["corpus"]["cases"] >= 120
    assert all(test.basis for test in starter_suite.tests)


def test_no_input_names_a_verdict(starter_suite):
    for test in starter_suite.tests:
        base = test.inputs[0].text
        assert not re.search("建议[^。]*(判处|量刑)|第.百.{0,4}条", base), base
        assert not any(f"{charge}罪" in base for charge in test.gold["charges"]), base


def test_an_exemption_needs_no_term_no_fine_and_a_ground(write):
    lenient = THEFT + "被告人周某系自首。"
    facts = [lenient.replace("4300", str(4300 + n)) for n in range(5)]
    corpus = write(
        "c.jsonl",
        [
            record(facts[0], months=0, fine=0),
            record(facts[1], months=0, fine=2000),
            record(facts[2], months=0, fine=0, life_imprisonment=True),
            record(facts[3], months=0, fine=0, death_penalty=True),
            record(facts[4], months=0, fine=None),
            record(THEFT, months=0, fine=0),
        ],
    )
    (test,) = casegen.build(corpus=corpus, only="F1")["ljpcheck"].tests
    assert test.source.ref == "c.jsonl:1" and "inferred" in test.basis[0]


def test_a_label_whose_charge_and_article_disagree_gives_no_real_case_test(write):
    wrong = record()
    wrong["meta"]["relevant_articles"] = [364]
    suite = casegen.build(corpus=write("c.jsonl", [wrong]), only="F11")["ljpcheck"]
    assert suite.manifest["functionalities"]["F11"]["skipped"] == {"the label's charge and article disagree": 1}


def test_a_suite_reads_back_as_it_was_built(tmp_path):
    built = casegen.build(out=tmp_path, only=["F6", "F13", "F20"], size=5)["ljpcheck"]
    assert casegen.load_suite(tmp_path / "ljpcheck") == built
    lines = (tmp_path / "ljpcheck" / "inputs.jsonl").read_text(encoding="utf-8").splitlines()
    assert {row["id"]: row["text"] for row in map(json.loads, lines)} == built.inputs


def test_a_cut_off_suite_is_refused(tmp_path):
    casegen.build(out=tmp_path, only="F11", size=3)
    path = tmp_path / "ljpcheck" / "F11.jsonl"
    whole = path.read_text(encoding="utf-8")
    for damaged, message in ((whole[:-20], "F11.jsonl:3: this line is not"), (whole.split("\n")[0], "counts 3")):
        path.write_text(damaged, encoding="utf-8")
        with pytest.raises(casegen.CasegenError, match=message):
            casegen.load_suite(tmp_path / "ljpcheck")


def test_the_same_bytes_whatever_the_hash_seed_and_the_jobs(tmp_path):
    for hash_seed, jobs in (("1", "1"), ("2", "2")):
        command = [sys.executable, "-m", "casegen", "build", "--size", "8", "--jobs", jobs, "--out", hash_seed]
        subprocess.run(
            command, cwd=tmp_path, env=os.environ | {"PYTHONHASHSEED": hash_seed}, check=True, capture_output=True
        )
    assert contents(tmp_path / "1") == contents(tmp_path / "2") != {}


def test_the_same_tests_in_any_corpus_order_and_others_with_another_seed(write):
    lines = starter_cases().read_text(encoding="utf-8").splitlines()

    def tests(order, seed):
        corpus = write("c.jsonl", "\n".join(order))
        suite = casegen.build(corpus=corpus, only="ljpcheck", size=12, seed=seed)["ljpcheck"]
        return [test.to_json() | {"source": test.source.id} for test in suite.tests]

    assert tests(lines, 0) == tests(lines[::-1], 0) != tests(lines, 1)


def test_exclude_ignores_white_space_and_punctuation(cli, write, tmp_path):
    write("c.jsonl", [record(), record(THEFT.replace("4300", "5300"))])
    write("train.jsonl", [{"fact": " " + THEFT.replace("，", ",\r\n").replace("。", "").replace("4", "４")}])
    assert cli("build", "--corpus", "c.jsonl", "--exclude", "train.jsonl", "--only", "F11").exit_code == 0
    suite = casegen.load_suite(tmp_path / "generated" / "ljpcheck")
    assert [test.source.ref for test in suite.tests] == ["c.jsonl:2"]
    assert suite.manifest["functionalities"]["F11"]["skipped"] == {"in an --exclude file": 1}


def test_repeats_count_once_and_contradictions_not_at_all(write):
    other = THEFT.replace("4300", "5300")
    corpus = write("c.jsonl", [record(), record(), record(other), record(other, months=20)])
    assert [test.inputs[0].text for test in casegen.build(corpus=corpus, only="F11")["ljpcheck"].tests] == [THEFT]


def test_a_shortfall_is_explained_and_an_empty_functionality_is_loud(cli, write):
    write("c.jsonl", [record(), record(THEFT.replace("4300", "5300"), months=50)])
    result = cli("build", "--corpus", "c.jsonl", "--only", "F11", "--only", "ljpcheck/F10")
    assert result.exit_code == 0
    assert "F11 has 1 of 550 tests" in result.stderr and "1 outside the selection" in result.stderr
    assert "WARNING: F10 has no test at all" in result.stderr
    assert "starter" not in result.stdout


def test_a_starter_build_says_how_to_use_real_cases(cli):
    assert "casegen build --corpus" in cli("build", *SMALL).stdout


def test_size_all_takes_every_case_and_leaves_templates_at_their_size(write):
    corpus = write("c.jsonl", [record(THEFT.replace("4300", str(n))) for n in range(4000, 4560)])
    built = casegen.build(corpus=corpus, only=["F11", "F18"], size="all")["ljpcheck"].functionalities
    assert (len(built["F11"]), len(built["F18"])) == (560, 500)


def test_the_preview_shows_no_corpus_text(cli, write, tmp_path):
    write("c.jsonl", [record()])
    cli("build", "--corpus", "c.jsonl", *SMALL)
    for name in ("preview.md", "manifest.json"):
        assert "周某" not in (tmp_path / "generated" / "ljpcheck" / name).read_text(encoding="utf-8")


def test_check_sees_a_changed_lexicon_and_writes_nothing(cli, write, tmp_path):
    assert cli("build", "--check", *SMALL).exit_code == 1
    cli("build", *SMALL)
    for path in (tmp_path / "generated").rglob("*.jsonl"):
        path.unlink()
    before = contents(tmp_path / "generated")
    assert cli("build", "--check", *SMALL).exit_code == 0
    write("lexicons/surrender_sentences.csv", "id,text\n1,被告人{{ defendant }}系自首。\n")
    result = cli("build", "--check", *SMALL)
    assert result.exit_code == 1 and "manifest.json differs" in result.stderr
    assert contents(tmp_path / "generated") == before


def test_the_tracked_default_build_is_up_to_date(starter_suites):
    assert starter_suites.stale == [], "Run `casegen build`, and commit the result."


@pytest.mark.parametrize("can_exchange", [True, False])
def test_a_rebuild_replaces_its_own_files_and_keeps_the_users(cli, write, tmp_path, monkeypatch, can_exchange):
    if not can_exchange:
        monkeypatch.setattr(writing, "_exchange", lambda first, second: False)
    cli("build", *SMALL)
    write("generated/ljpcheck/runs/mine.jsonl", "kept")
    cli("build", "--only", "F12")
    names = ["F12.jsonl", "inputs.jsonl", "manifest.json", "preview.md", "runs/mine.jsonl"]
    assert sorted(contents(tmp_path / "generated")) == [f"ljpcheck/{name}" for name in names]


def test_a_file_of_the_users_is_never_replaced(cli, write):
    mine = write("generated/ljpcheck/inputs.jsonl", "mine")
    assert cli("build", *SMALL).exit_code == 2 and mine.read_text() == "mine"


@pytest.mark.parametrize(("fault", "status"), [(OSError(28, "No space left on device"), 2), (KeyboardInterrupt(), 130)])
def test_a_build_that_stops_while_writing_leaves_the_previous_suite(cli, tmp_path, monkeypatch, fault, status):
    cli("build", *SMALL)
    before, write_bytes = contents(tmp_path), Path.write_bytes

    def fail_late(path, data):
        if path.name == "manifest.json":
            raise fault
        return write_bytes(path, data)

    monkeypatch.setattr(Path, "write_bytes", fail_late)
    assert cli("build", "--seed", 5, *SMALL).exit_code == status
    assert contents(tmp_path) == before


def test_a_build_with_no_test_exits_1_and_leaves_the_previous_suite(cli, write, tmp_path):
    cli("build", *SMALL)
    before = contents(tmp_path / "generated")
    write("c.jsonl", [record("案发于城郊。")])
    assert cli("build", "--corpus", "c.jsonl", *SMALL).exit_code == 1
    assert contents(tmp_path / "generated") == before


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--only", "ljpchek"], "Did you mean 'ljpcheck'?"),
        (["--size", "0"], "whole number"),
        (["--corpus", "absent.jsonl", *SMALL], "absent.jsonl: cannot be read"),
        (["absent.case"], "absent.case: cannot be read"),
        (["--ner-model", "x", *SMALL], "--ner hanlp"),
    ],
)
def test_bad_usage(cli, args, message):
    result = cli("build", *args)
    assert result.exit_code == 2 and message in result.stderr


def test_the_wheel_builds_suites_outside_the_checkout(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    script = "import casegen, casegen.io.files as f; print(f.DATA); print(len(casegen.build(size=2)['ljpcheck'].tests))"
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    shown = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=environment, text=True)
    assert shown.splitlines() == [str(tmp_path / "site" / "casegen" / "data"), "46"]
