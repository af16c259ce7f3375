"""What every pack must do: the built-in ones, and the example that is installed as a stranger's is.

To hold your own installed pack to these: CASEGEN_PACKS=NAME pytest tests/law/test_every_pack.py
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from openpyxl import load_workbook

import casegen
from casegen.ask.runs.prompts import find_prompt
from casegen.core.capabilities.answers import Answer, Answers
from casegen.core.capabilities.records import RecordReader
from casegen.core.capabilities.reviewing import ReviewPhrases
from casegen.core.capabilities.statutes import Statutes
from casegen.core.capabilities.writing import Writing
from casegen.core.jurisdiction import Jurisdiction
from casegen.core.language import Language
from casegen.core.packs import built_in_jurisdictions
from casegen.lexicon import Lexicons
from casegen.review.wording import Wording

EXAMPLE = Path(__file__).resolve().parents[2] / "examples" / "toy_pack"
NAMES = os.environ.get("CASEGEN_PACKS", "").split() or [*built_in_jurisdictions(), "ruritania"]
OF_TASKS = ("field.", "judgment.", "title.judgment", "page.about_judgments")
OPTIONAL_WORDS = ("pattern.foreign",)


@pytest.fixture(scope="module", autouse=True)
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    offline = "--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check", "--no-cache-dir"
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", *offline, "--target", folder, EXAMPLE], check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield


@pytest.fixture(scope="module", params=NAMES)
def law(request, installed):
    return Lexicons().jurisdiction(request.param)


@pytest.fixture(scope="module")
def has_terms(law):
    return any(own and own.allowed.high for own in map(law.statutes.penalty_range, law.statutes.charges))


@pytest.fixture(scope="module")
def offences(law):
    """Some charges, each with its article."""
    current = (charge for charge in law.statutes.charges if law.statutes.penalty_range(charge))
    found = [(charge, own[0]) for charge in current if (own := law.statutes.other_articles(charge, "99999"))]
    return found[:: max(len(found) // 40, 1)]


def answer_in_words(law, charge, article, term):
    given = {"charges": [charge], "articles": [article], "term": term}
    asked = find_prompt("train", Path(), law.name).messages(
        kind="verdict", answer=given, articles=True, term=term is not None
    )
    return asked[-1]["content"]


def scripts(text):
    return {"Latin" if char.isascii() else "Han" for char in re.findall("[a-z\u4e00-\u9fff]", text)}


def test_the_example_installs_and_builds(cli):
    assert cli("check", EXAMPLE / "poaching.case").exit_code == 0
    suite = casegen.build(EXAMPLE / "poaching.case")["poaching"]
    assert (suite.manifest.jurisdiction, len(suite.tests)) == ("ruritania", 13)
    assert {(test.gold.charges, test.gold.articles) for test in suite.tests} == {(("poaching",), ("12",))}


def test_it_has_every_member_of_the_protocols(law):
    parts = {Jurisdiction: law, Language: law.language, Writing: law.language.writing, Answers: law.answers}
    parts |= {Statutes: law.statutes, RecordReader: law.record_reader((), "corpus", "required")}
    for protocol, part in (parts | ({ReviewPhrases: law.reviewing} if law.reviewing else {})).items():
        members = [name for name in (*vars(protocol), *protocol.__annotations__) if not name.startswith("_")]
        assert members and [name for name in members if not hasattr(part, name)] == []


def test_official_names_stay_as_they_are(law, offences):
    assert offences and law.statutes.charge_hint("no such charge") and not law.answers.is_charge("no such charge")
    for charge, article in offences:
        assert law.answers.charges([charge]) == (charge,) and law.answers.is_charge(charge)
        assert law.answers.articles([article]) == (article,) and law.answers.offence_articles([article])
        assert not law.statutes.charge_hint(charge) and not law.statutes.other_articles(charge, article)
        assert law.answers.severity((charge,), (charge,)) == "same"


def test_it_reads_the_answers_that_it_teaches(law, offences, has_terms):
    for number, (charge, article) in enumerate(offences):
        term = (0, 7, 18, 120, "life")[number % 5] if has_terms else None
        assert law.answers.read(answer_in_words(law, charge, article, term)) == Answer((charge,), (article,), term)


@pytest.mark.parametrize("reply", ["", "?", "{", '{"a": [', "<think>12", "\0\ud800", "§§ ((", "| | |\n|-|"])
def test_a_reply_that_says_nothing_is_unanswered(law, reply):
    assert law.answers.read(reply) == Answer() and law.answers.findings(reply, ("a title",)) is None


@pytest.mark.parametrize("name", ["judge", "judge-zero-shot", "judge-findings"])
def test_its_prompts_are_in_its_language(law, name, has_terms):
    messages = find_prompt(name, Path(), law.name).messages(case="1234567", circumstances=["7654321"])
    text = " ".join(message["content"] for message in messages)
    assert "1234567" in text and scripts(text) == scripts(law.language.slips.sample_word)
    if name == "judge-findings" and has_terms:  # findings are the circumstances of a sentence
        assert "7654321" in text


def test_it_reads_a_record_and_what_it_prints_of_it(law, offences, cli, write):
    charge, article = offences[0]
    record = {"fact": law.language.slips.sample_question, "charges": [charge], "articles": [article], "term": 18}
    printed = cli("read", "cases", write("cases.jsonl", [record]), "--jurisdiction", law.name).stdout
    assert json.loads(printed).items() >= (record | {"term": {"kind": "months", "months": 18}}).items()
    assert cli("read", "cases", write("again.jsonl", printed), "--jurisdiction", law.name).stdout == printed


def test_its_reviewers_have_every_word(law):
    if not law.reviewing:
        pytest.skip("the pack words no reviews")
    texts, usual = Wording(law).texts, Wording(Lexicons().jurisdiction()).texts
    needed = [key for key in usual if key not in OPTIONAL_WORDS and (law.tasks or not key.startswith(OF_TASKS))]
    assert [key for key in needed if key not in texts or texts[key].count("{}") != usual[key].count("{}")] == []
    assert set(texts) <= set(usual)


def test_rules_are_built_scored_and_reviewed(law, offences, has_terms, cli, write):
    (charge, article), (other, elsewhere) = offences[0], offences[-1]
    rules = write(
        "own.case",
        f'''casegen 1 jurisdiction {law.name}
        offence o "{charge}" article "{article}" {{ factor f in things 1 .. 99 {{ at least 1 -> 12 .. 24 months }} }}
        test T "t" mft size 3 {{
          offence o; template a "{law.language.slips.sample_word} {{{{ f }}}}"
          expect charge, articles, term within factors
        }}''',
    )
    inputs = casegen.build(rules, out="out")["own"].inputs
    for said, cited, term, rate in ((charge, article, 18, 0), (other, elsewhere, 25, 1)):
        lines = [{"id": key, "answer": answer_in_words(law, said, cited, term)} for key in inputs]
        score = json.loads(cli("score", "out/own", write("said.jsonl", lines), "--json").stdout)["functionalities"]["T"]
        assert [score[aspect]["rate"] for aspect in ("charge", "term")] == [rate, rate if has_terms else None]
    if law.reviewing:
        say = Wording(law)
        assert cli("review", "export", "--rules", rules, "--only", "bands", "--out", "review.xlsx").exit_code == 0
        header, row = (workbook := load_workbook("review.xlsx"))[say("sheet.bands")].iter_rows()
        row[[cell.value for cell in header].index(say("column.verdict"))].value = say("verdict.reject")
        workbook.save("review.xlsx")
        assert cli("review", "import", "review.xlsx", "--rules", rules, "--reviewer", "Ann").exit_code == 0
        assert not casegen.build(rules)["own"].tests


def test_a_reasoning_block_is_no_part_of_a_reply(law):
    assert [law.without_thoughts(reply).strip() for reply in ("<think>1</think>2", "<think>1")] == ["2", ""]
