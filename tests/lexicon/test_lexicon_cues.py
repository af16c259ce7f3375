"""Cues grouped by a column, and the limits on a project's own patterns."""

from dataclasses import replace

import pytest

from casegen.core.errors import CasegenError
from casegen.lexicon import Lexicon, Lexicons, patterns
from casegen.lexicon.cues import Cues, WordCues

RUNAWAY = "(a|aa)+$"
TRAP = "a" * 80 + "z"


@pytest.fixture
def own(write, tmp_path):
    def lexicon(*rows):
        write("lexicons/own.csv", "\n".join(["id,text,pattern,use", *rows]))
        return Lexicons(tmp_path)["own"]

    return lexicon


@pytest.fixture
def quick_limit(monkeypatch):
    monkeypatch.setattr(patterns, "PATTERN_SECONDS", 0.05)


def test_a_group_finds_its_longest_word_and_no_other_groups(own):
    cues = Cues(own("1,判处,,verb", "2,判处罚金,,verb", "3,三年,.年,term"))
    assert cues["verb"].search("并判处罚金三年")[0] == "判处罚金"
    assert cues["verb"].before("并判处三年", 3)[0] == "判处"
    assert cues["term"].remove("判处三年，缓刑五年") == "判处，缓刑"
    assert cues.compile(cues.named("verb", "term")).search("三年").lastgroup == "term"
    assert cues["absent"].search("判处") is None


def test_a_row_that_does_not_fit_is_named(own):
    with pytest.raises(CasegenError, match=r"own\.csv:2: the row has no use"):
        Cues(own("1,判处,,"))
    with pytest.raises(CasegenError, match=r"own\.csv:2: 'own' takes no patterns"):
        WordCues(own("1,三年,.年,term"))
    with pytest.raises(CasegenError, match="no lexicon has a row with the use 'term'"):
        Cues(own("1,判处,,verb"), required=True)["term"]


@pytest.mark.parametrize("method", ["match", "fullmatch", "search", "finditer", "remove"])
def test_a_runaway_row_is_stopped_and_named(own, quick_limit, method):
    cues = Cues(own("1,b,b+,slow", f"2,aa,{RUNAWAY},slow"))
    for cue in (cues["slow"], cues.compile(cues.source("slow") + "c?")):
        with pytest.raises(CasegenError, match=r"own\.csv:3: the pattern ran"):
            getattr(cue, method)(TRAP)


@pytest.mark.parametrize(
    ("name", "role", "read"),
    [
        ("answer_stances", "example", lambda pack: pack.answers.read(TRAP + "，判处三年")),
        ("answer_task_cues", "conclusion", lambda pack: pack.task_answers.gives(TRAP, ["是"])),
    ],
)
def test_a_runaway_cue_for_answers_is_stopped(write, tmp_path, quick_limit, name, role, read):
    write(f"lexicons/{name}.csv", f"id,text,pattern,role\n1,aa,{RUNAWAY},{role}\n")
    with pytest.raises(CasegenError, match=rf"{name}\.csv:2: the pattern ran"):
        read(Lexicons(tmp_path).jurisdiction())


def test_a_runaway_cue_for_corpora_is_stopped(cli, write, quick_limit):
    built_in = Lexicons().path("corpus_documents").read_text(encoding="utf-8")
    row = {"id": "slow", "text": "aa", "pattern": RUNAWAY, "role": "heading"}
    cells = ",".join(row.get(name, "") for name in built_in.partition("\n")[0].split(","))
    write("lexicons/corpus_documents.csv", f"{built_in}{cells}\n")
    write("cases.txt", TRAP + "\n本院认为，被告人张某犯盗窃罪。判决如下：判处有期徒刑一年。")
    write("own.case", 'casegen 1 test T "t" rct size 1 { from cases expect charge }')
    result = cli("build", "own.case", "--corpus", "cases.txt", "--jobs", "1")
    line = built_in.count("\n") + 1
    assert result.exit_code == 2 and f"corpus_documents.csv:{line}: the pattern ran" in result.stderr


def test_each_project_has_its_own_budget_of_patterns(own, monkeypatch):
    monkeypatch.setattr(patterns, "SMALLEST", patterns.ALL_UNROLLED)
    first, second = own("1,甲子,甲.,a", "2,甲乙,甲.,a"), own("1,乙丑,乙.,a")
    assert first.found_in("甲子") and second.found_in("乙丑")
    with pytest.raises(CasegenError, match="too many or too large, taken together"):
        own("1,甲子,甲.,a", "2,乙丑,乙.,a")


def test_a_lexicon_may_have_a_chinese_header_and_marks(write, tmp_path):
    write("lexicons/own.csv", "编号,词语,适用罪名\n1,扒窃,盗窃；抢夺\n")
    assert Lexicons(tmp_path)["own"].words["扒窃"].charges == {"盗窃", "抢夺"}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("built_in", [True, False])
def test_a_rows_flags_hold_for_that_row_alone(own, built_in):
    rows = own("1,甲,(?m)^甲|^丙,mark", "2,乙,^乙,mark").entries
    cue = Cues(Lexicon("own", [replace(row, built_in=built_in) for row in rows]))["mark"]
    assert [found[0] for found in cue.finditer("乙\n甲\n乙\n丙")] == ["乙", "甲", "丙"]
    assert cue.search("丁\n丙") and not cue.search("丁\n乙")
