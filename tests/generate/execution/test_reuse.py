"""A build takes over what is unchanged, and always gives the bytes and the words of a clean one."""

import gzip
import io
import json
import os
import random
import re
import shutil
import sys
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import count

import pytest
from reuse_samples import ARGUMENTS, CASES, CHANGES, RECORDS, Change, lines, set_up
from scale_samples import contents, theft

import casegen
from casegen import core
from casegen.generate.execution import builder, jobs, watching
from casegen.generate.execution.reuse import inputs, record
from casegen.io.files import DATA
from casegen.lexicon import Lexicons, library
from casegen.lexicon.patterns import SlowText
from casegen.lexicon.reader import read_lexicon

EVERYTHING = {"plain", "gave_up", "weather", "street", "market"}
ASKED = {"rules": ARGUMENTS[:2], "corpus": "corpus", "exclude": "training.jsonl"}
read_once = cache(read_lexicon)
pytestmark = pytest.mark.filterwarnings("ignore:--exclude")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """Most of a small build's time would go to reading the built-in lexicons again."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        library,
        "read_lexicon",
        lambda path, budget: read_once(path) if DATA in path.parents else read_lexicon(path, budget),
    )
    set_up(tmp_path)
    return tmp_path


def built_anew(**asked):
    """The functionalities that a build into `generated` does not reuse."""
    result = casegen.build(**ASKED | {"out": "generated", "load": False} | asked)
    names = ((suite.name, name) for suite in result.summaries for name in suite.manifest.functionalities)
    return {name for suite, name in names if name not in result.reused.get(suite, ())}


def clean(project, **asked):
    shutil.rmtree(project / "clean", ignore_errors=True)
    assert not casegen.build(**ASKED | asked, out="clean", load=False).reused
    return contents(project / "clean")


def stored(project):
    from casegen.io.cache import _folder

    return _folder() / record._name(project / "generated")


def without_digests(files):
    """Those of the inputs, which any edit changes."""
    manifests = {name: json.loads(text) for name, text in files.items() if name.endswith("manifest.json")}
    return files | {name: manifest["functionalities"] for name, manifest in manifests.items()}


def rebuild_and_compare(project, cli, names, jobs=1):
    """Builds with these changes, twice, and holds both against a clean build. Gives the first one's output."""

    def said(result, out):
        words = [line for line in result.stdout.replace(out, "OUT").splitlines() if "eused" not in line]
        return result.exit_code, words, result.stderr

    arguments = ["build", *set_up(project, [CHANGES[name] for name in names]), "--jobs"]
    shutil.rmtree(project / "clean", ignore_errors=True)
    expected = said(cli(*arguments, 1, "--out", "clean"), "clean")
    assert expected[0] == ("--reviewed-only" in names), expected
    results = []
    for _ in range(2):
        results.append(cli(*arguments, jobs))
        assert said(results[-1], "generated") == expected, names
        for suite in (project / "clean").glob("*/"):
            assert contents(project / "generated" / suite.name) == contents(suite), names
    return results[0]


def test_each_edit_gives_a_clean_builds_bytes_and_rebuilds_only_what_rests_on_it(project, cli):
    cli("build", *ARGUMENTS, "--jobs", 1)
    before, recorded = contents(project / "generated"), stored(project).read_bytes()
    shutil.copytree(project / "generated", project / "before")
    for name, change in CHANGES.items():
        shutil.rmtree(project / "generated")
        shutil.copytree(project / "before", project / "generated")
        stored(project).write_bytes(recorded)
        result = rebuild_and_compare(project, cli, [name])
        assert result.exit_code or without_digests(contents(project / "generated")) != without_digests(before), name
        if change.rebuilds is not None:
            assert "eused" in result.stdout and set(re.findall(r"\w/(\w+)[,.]\s", result.stdout)) <= change.rebuilds, (
                name
            )


def test_after_any_run_of_edits_a_build_is_as_a_clean_one(project, cli):
    """Each step makes or undoes two changes, so what one build reused is reused again."""
    rng, applied = random.Random(0), {"--split"}
    names = [name for name, change in CHANGES.items() if change.rebuilds]
    for step in range(7):
        rebuild_and_compare(project, cli, [name for name in CHANGES if name in applied], jobs=1 + step % 2)
        applied ^= set(rng.sample(names, 2))


def test_the_same_build_again_parses_nothing_and_says_so(project, cli, monkeypatch):
    first = cli("build", *ARGUMENTS)
    suites = casegen.build(**ASKED, out="generated", fresh=True)
    cli("build", *ARGUMENTS)
    files = contents(project / "generated")
    with monkeypatch.context() as patch:
        patch.setattr("casegen.generate.execution.lifecycle.BuildContext", None)
        again = cli("build", *ARGUMENTS)
        assert casegen.build(**ASKED, out="generated") == suites
    assert "--exclude: read 1 record" in again.stderr and again.stderr == first.stderr
    assert "Every functionality is unchanged" in again.stdout and "eused" not in first.stdout
    assert contents(project / "generated") == files
    assert "eused" not in cli("build", *ARGUMENTS, "--fresh").stdout
    edited = cli("build", *set_up(project, [CHANGES["a test"]]))
    assert "Reused 4 of 5 functionalities, and built stories/market." in edited.stdout


def test_a_comment_or_an_unused_lexicon_changes_only_the_manifest(project, write):
    built_anew()
    write("rules/cases.case", "# A comment.\n\n" + CASES)
    write("lexicons/unused.csv", "id,text\nu1,乙\n")
    assert built_anew() == set() and contents(project / "generated") == clean(project)


def test_a_lexicon_that_code_sought_in_vain_is_a_dependency(project, write, monkeypatch):
    def sized(context, _):
        return 2 if "optional" in context.lexicons else 3

    monkeypatch.setattr(jobs.BuildContext, "wanted", sized)
    built_anew()
    write("lexicons/optional.csv", "id,text\no1,甲\n")
    assert built_anew() == EVERYTHING and contents(project / "generated") == clean(project)


def test_a_lexicon_that_a_worker_read_is_a_dependency(project):
    built_anew(jobs=2)
    set_up(project, [CHANGES["a lexicon that only a pack's editor reads"]])
    assert "gave_up" in built_anew(jobs=2) and contents(project / "generated") == clean(project)


def test_whether_an_edits_cues_were_sought_is_part_of_its_key(project, monkeypatch):
    built_anew()
    monkeypatch.setattr(builder, "MOST_CUES", 0)
    assert built_anew(only=("cases", "stories")) == {"gave_up"}


def test_a_wording_that_moves_to_the_other_side_is_noticed(project, write):
    """The first test to use a wording settles its side."""
    test = 'test {} "T" inv size 30 {{ from cases; add text {} at end of facts expect same charge }}\n'
    rules = "casegen 1\n" + test.format("b", '"天气晴朗。", "道路平坦。"')
    asked = {"rules": write("sides.case", rules), "split": "test"}
    built_anew(**asked)
    write("sides.case", rules + test.format("a", '"天气晴朗。", "道路平坦。", "一路无话。"'))
    assert built_anew(**asked) == {"a", "b"} and contents(project / "generated") == clean(project, **asked)


def test_a_suite_in_parts_is_reused_whole(project, monkeypatch):
    monkeypatch.setattr(builder, "_MOST_CASES_WHOLE", 2)
    built_anew(size="all")
    set_up(project, [CHANGES["a test"]])
    assert built_anew(size="all") == {"market"} and contents(project / "generated") == clean(project, size="all")
    assert (project / "generated/cases/plain.part-00000.jsonl").exists()
    assert (
        casegen.build(**ASKED, size="all", out="generated")["cases"].tests
        == casegen.build(**ASKED, size="all")["cases"].tests
    )


def test_tasks_are_reused_as_a_suite(project, write):
    asked = {"rules": (), "corpus": (), "exclude": (), "only": ("jurisbench/1", "jurisbench/2"), "size": 3}
    assert built_anew(**asked) == {"1", "2"}
    set_up(project, [CHANGES["a slot's lexicon"]])
    assert built_anew(**asked) == set() and contents(project / "generated") == clean(project, **asked)
    assert built_anew(**asked, settings={"depth_cause": "民间借贷纠纷"}) == {"1", "2"}


def test_a_packs_code_and_lexicons_and_the_libraries_are_dependencies(project, write, monkeypatch):
    example = DATA / "examples/toy_pack"
    pack = shutil.copytree(example / "ruritania", project / "site/zenda")
    write("site/zenda-1.dist-info/METADATA", "Name: zenda\nVersion: 1\n")
    write("site/zenda-1.dist-info/entry_points.txt", "[casegen.jurisdictions]\nruritania = zenda:Ruritania\n")
    monkeypatch.syspath_prepend(project / "site")
    monkeypatch.setitem(sys.modules, "zenda", None)
    del sys.modules["zenda"]
    asked, both = {"rules": example / "poaching.case"}, {"poaching", "ten-deer"}
    assert built_anew(**asked) == built_anew(**asked) == both  # its code is newer than this process
    monkeypatch.setattr(core, "LOADED", 2**63)
    assert (built_anew(**asked), built_anew(**asked)) == (both, set())
    for file in (pack / "__init__.py", pack / "lexicons/ruritania_charges.csv", project / "site/faker-99.dist-info"):
        with file.open("a") as stream:
            stream.write("\n")
        assert (built_anew(**asked), built_anew(**asked)) == (both, set()), file


@pytest.mark.parametrize("name", ["site/faker-99.dist-info", "grammars/casegen.lark"])
def test_nothing_is_recorded_by_a_process_that_may_hold_an_older_library_or_data(project, write, monkeypatch, name):
    """A notebook or `--watch` keeps what it has loaded, and its tests would pass for those of the new files."""
    write(name, "newer than this process")
    monkeypatch.syspath_prepend(project / "site")
    monkeypatch.setattr(inputs, "DATA", project)
    assert built_anew(only="street") == {"street"} and not stored(project).exists()
    monkeypatch.setattr(core, "LOADED", 2**63)
    assert (built_anew(only="street"), built_anew(only="street")) == ({"street"}, set())


def test_an_edit_that_keeps_a_files_size_and_time_is_noticed(project):
    """By a process that has read the file before, too."""

    def put(name, data):
        (project / name).write_bytes(data)
        os.utime(project / name, (1e9, 1e9))

    def zipped(name):
        with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
            archive.writestr(name, lines(RECORDS))
        return data.getvalue()

    header, *rows = next((DATA / "lexicons").rglob("surnames.csv")).read_bytes().splitlines(keepends=True)
    for member, order in (("a.jsonl", rows), ("b.jsonl", rows[::-1])):
        put("cases.zip", zipped(member))
        put("lexicons/surnames.csv", b"".join([header, *order]))
        assert built_anew(corpus="cases.zip", only=["plain", "market"]) == {"plain", "market"}
    assert Lexicons(project).path("surnames") == project / "lexicons/surnames.csv"
    assert {test.source.ref.split(":")[0] for test in casegen.load_suite("generated/cases").tests} == {
        "cases.zip/b.jsonl"
    }


def test_a_harmed_file_of_a_suite_is_made_again(project):
    built_anew()
    files = contents(project / "generated")
    for name, harm, anew in (
        ("plain.jsonl", lambda text: text.replace(b'"months": 10', b'"months": 11'), {"plain"}),
        ("plain.jsonl", lambda text: text[:-1], {"plain"}),
        ("gave_up.jsonl", None, {"gave_up"}),
        ("inputs.jsonl", lambda text: text.replace(b"2017", b"2018"), set()),
        ("manifest.json", lambda text: text.replace(b'"doubtful": 1', b'"doubtful": 2'), set()),
        ("preview.md", None, set()),
        (".gitignore", None, set()),
    ):
        path = project / "generated/cases" / name
        path.write_bytes(harm(path.read_bytes())) if harm else path.unlink()
        assert contents(project / "generated") != files
        assert built_anew() == anew and contents(project / "generated") == files


def test_a_damaged_or_foreign_record_does_no_harm(project):
    built_anew(seed=1)
    foreign = stored(project).read_bytes()
    built_anew()
    files, whole, rng = contents(project / "generated"), stored(project).read_bytes(), random.Random(0)
    read = record.read_record(project / "generated")
    for at in rng.sample(range(len(whole)), 200):
        for data in (whole[:at], whole[:at] + bytes([whole[at] ^ 1 << at % 8]) + whole[at + 1 :]):
            stored(project).write_bytes(data)
            assert record.read_record(project / "generated") in (read, record.Record())
    for data in (b"{}", gzip.compress(b"[1]"), gzip.compress(b"\xff"), gzip.compress(b'{"suites": {"cases": 1}}')):
        stored(project).write_bytes(data)
        assert record.read_record(project / "generated") == record.Record()
    for data in (whole[:-1], foreign):
        stored(project).write_bytes(data)
        assert built_anew() == EVERYTHING and contents(project / "generated") == files
    stored(project).write_bytes(foreign)  # its keys fit, and the files are those of another build
    assert "street" in built_anew(seed=1) and contents(project / "generated") == clean(project, seed=1)


def test_a_record_that_others_can_write_is_not_read(project):
    built_anew()
    stored(project).chmod(0o666)
    assert built_anew() == EVERYTHING


def test_the_record_holds_no_text_of_a_case(project, write):
    write("corpus/周建国案.jsonl", lines([theft(30, charges=["周建国的怪罪"])]) + '{"fact": "周建国\n')
    with pytest.warns(UserWarning):
        built_anew(skip_bad=True)
    text = gzip.decompress(stored(project).read_bytes()).decode()
    assert "gave_up" in text and "周" not in text and not any(one["fact"][8:20] in text for one in RECORDS)


def test_only_so_many_records_are_kept(project, monkeypatch):
    monkeypatch.setattr(record, "_MOST_FOLDERS", 2)
    for name in ("a", "b", "generated"):
        record.write_record(project / name, record.Record())
    assert len(list(stored(project).parent.glob("build-*"))) == 2


def test_check_never_trusts_the_record(project, cli, monkeypatch):
    """Here the record vouches for tests that a faulty builder made."""
    with monkeypatch.context() as patch:
        patch.setattr(jobs.BuildContext, "wanted", lambda *_: 1)
        built_anew()
    assert built_anew() == set()
    assert cli("build", *ARGUMENTS, "--check").exit_code == 1


def test_what_ran_out_of_time_is_not_kept(project, monkeypatch):
    def slow(*_):
        raise SlowText("slow")

    build = jobs.CaseTestMaker._admit
    with monkeypatch.context() as patch, pytest.warns(UserWarning, match="too long to search"):
        patch.setattr(jobs.CaseTestMaker, "_admit", lambda *args: slow() if "1003" in args[1].fact else build(*args))
        built_anew()
    assert "plain" in built_anew() and contents(project / "generated") == clean(project)


def test_a_file_that_is_edited_during_a_build_is_not_vouched_for(project, monkeypatch):
    collect = builder.Builder.collect
    with monkeypatch.context() as patch:
        patch.setattr(
            builder.Builder, "collect", lambda *args: set_up(project, [CHANGES["a label"]]) and collect(*args)
        )
        built_anew()
    set_up(project)
    assert "plain" in built_anew() and contents(project / "generated") == clean(project)


def test_two_builds_at_once_each_get_their_own_tests(project):
    expected, barrier = [casegen.build(**ASKED, seed=seed) for seed in (0, 1)], threading.Barrier(2)

    def builds(seed):
        for _ in range(2):
            barrier.wait(60)
            assert casegen.build(**ASKED, seed=seed, out="generated") == expected[seed]

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(builds, (0, 1)))
    built_anew()
    assert contents(project / "generated") == clean(project)


def test_watching_builds_after_each_edit_and_outlives_a_mistake(project, cli, monkeypatch):
    edits = [Change("rules/offence.case", "factor", "faktor"), CHANGES["a slot's lexicon"]]
    turns = count()

    def sleep(seconds):
        if seconds == watching._SECONDS:
            if (turn := next(turns)) == len(edits):
                raise KeyboardInterrupt
            set_up(project, [edits[turn]])

    monkeypatch.setattr(watching, "sleep", sleep)
    result = cli("build", *ARGUMENTS, "--watch", "--jobs", 1)
    assert (result.exit_code, result.stderr.count("Watching for changes")) == (130, 3)
    assert "rules/offence.case:3" in result.stderr and "and built stories/street." in result.stdout
    assert contents(project / "generated") == clean(project)
