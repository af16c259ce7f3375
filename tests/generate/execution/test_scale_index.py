"""The cheap look: the quick reader, fingerprints, cue words, and the index on disk."""

import gzip
import json
import os
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scale_samples import theft

from casegen.core.errors import CasegenError
from casegen.corpus import ReadOptions, columns, index, read_cases
from casegen.corpus.batches import Batch
from casegen.corpus.collection import Collector, distinct_cases
from casegen.corpus.scanning import scan
from casegen.io import limits

TEXTS = st.lists(st.text("自首投案男a1１，。 \n\U00020000", max_size=8), min_size=1, max_size=6)


@given(
    TEXTS, st.lists(st.lists(st.text("自首案a\U00020000", min_size=1, max_size=3), min_size=1, max_size=3), max_size=3)
)
def test_a_cue_is_found_where_python_finds_it_and_never_across_two_texts(texts, cues):
    expected = [sum(any(word in text for word in cue) << bit for bit, cue in enumerate(cues)) for text in texts]
    assert Batch(texts).holding(tuple(map(tuple, cues))).tolist() == expected


@given(TEXTS)
def test_fingerprints_agree_just_when_the_words_do(texts):
    plain = ["".join(filter(str.isalnum, text)).replace("１", "1") for text in texts]
    prints = Batch(texts).fingerprints().tolist()
    assert len(set(prints)) == len(set(plain)) == len(set(zip(plain, prints, strict=True)))
    assert prints == [Batch([text]).fingerprints()[0] for text in texts]


def lines(records, end="\n"):
    return "".join(json.dumps(one, ensure_ascii=False) + end for one in records).encode()


def collect(tmp_path, paths, share=None, exclude=(), **options):
    folder = tmp_path / f"scratch-{len(list(tmp_path.iterdir()))}"
    folder.mkdir()
    collector = Collector(paths, exclude, ReadOptions(**options), seed=0)
    collected = collector.gather([(job, scan(job)) for job in collector.scans(folder, (), share)], folder)
    return list(collected.corpus.cases(range(collected.corpus.count))), collected


SOME = [theft(number, months=number % 5, life_imprisonment=number == 3) for number in range(30)]
ODD = theft(99, charges=["[走私、贩卖、运输、制造]毒品罪"], defendant=":张某", fine=12.0)


@pytest.mark.parametrize(
    "content",
    [
        lines([*SOME, ODD]),
        b"\xef\xbb\xbf" + lines(SOME, "\r\n\r\n") + b"\x1a",
        gzip.compress(lines([*SOME[:20], ODD | {"kind": "drafted"}, *SOME[20:]])),
        lines([*SOME[:20], ODD | {"caseID": 7}, ODD | {"fact": "另一案。", "gender": "女"}, *SOME[20:]]),
        lines(SOME[:20]) + json.dumps(ODD, indent=2).encode() + b"\n" + lines(SOME[20:]),
        lines(SOME).decode().encode("gb18030"),
        lines(SOME[:5], "") + lines(SOME[5:10], " ") + lines(SOME[10:15], "\r") + lines(SOME[15:]),
    ],
    ids=["plain", "windows", "drafted", "more keys", "spread", "gb18030", "several to a line"],
)
def test_the_quick_way_reads_what_the_reader_reads(write, monkeypatch, content):
    monkeypatch.setattr(columns, "_BLOCK_BYTES", 1000)
    path = write("c.jsonl", content)
    assert sorted(distinct_cases([path]), key=lambda case: int(case.ref[8:])) == list(read_cases(path))


def test_a_key_that_means_nothing_keeps_the_quick_way(write, monkeypatch):
    monkeypatch.setattr("casegen.corpus.Reader.read", None)
    assert len(distinct_cases([write("c.jsonl", [*SOME, ODD | {"caseID": 7}])])) == 31


@pytest.mark.parametrize("bad", [b"{broken\n", lines([theft(98, months=-1)]), b'{"fact": "\xff"}\n'])
def test_a_bad_record_after_quick_blocks_is_named_by_its_line(write, tmp_path, monkeypatch, bad):
    monkeypatch.setattr(columns, "_BLOCK_BYTES", 1000)
    path = write("c.jsonl", lines(SOME[:20]) + b"\n" + bad + lines(SOME[20:]))
    with pytest.raises(CasegenError, match=r"c\.jsonl:22: "):
        distinct_cases([path])
    cases, collected = collect(tmp_path, [path], skip_bad=True)
    assert len(cases) == 30 and "c.jsonl:22: " in collected.bad[0]


@pytest.mark.parametrize("end", ["\r", "\r\n", "\r\r\n", "\n\n", " "])
def test_lines_are_counted_as_the_reader_counts_them(write, monkeypatch, end):
    monkeypatch.setattr(columns, "_BLOCK_BYTES", 1000)
    path, places = write("c.jsonl", lines(SOME[:2], end) + lines(SOME[2:]) + b"{broken\n"), []
    for read in (lambda: distinct_cases([path]), lambda: list(read_cases(path))):
        with pytest.raises(CasegenError, match="broken JSON") as raised:
            read()
        places.append(raised.value.where)
    assert places[0] == places[1]


def test_the_quick_way_refuses_facts_that_are_too_long(write, monkeypatch):
    monkeypatch.setattr(limits, "FACT_CHARACTERS", 2000)
    with pytest.raises(CasegenError, match=r"c\.jsonl:2: the facts are over 2,000"):
        distinct_cases([write("c.jsonl", [SOME[0], theft(1, "".join(map(chr, range(0x4E00, 0x5600))))])])


@given(st.integers(0, 1300), st.integers(550, 950), st.integers(0, 700), st.integers(1, 18))
def test_a_text_is_monotonous_if_a_stretch_at_a_multiple_of_300_has_few_characters(before, run, after, kinds):
    varied = "".join(map(chr, range(0x4E00, 0x5400)))
    text = varied[:before] + (varied[-kinds:] * run)[:run] + varied[:after]
    expected = any(len(set(text[at : at + 600])) <= 16 for at in range(0, len(text) - 599, 300))
    assert limits.any_monotonous(["", f" {text}\n"]) == expected


def test_repeats_conflicts_and_exclusions_are_found_across_files_shares_and_buckets(write, tmp_path, monkeypatch):
    records = [theft(number) for number in range(200)]
    again = [theft(0, " "), theft(1), theft(1, fine=5), theft(2, months=11), theft(3, charges=["抢夺"]), theft(4)]
    paths = [write("a.jsonl", records), write("b.jsonl", again)]
    exclude = [write("train.jsonl", [{"text": theft(number)["fact"].replace("，", ",")} for number in (4, 5, 777)])]
    cases, collected = collect(tmp_path, paths, exclude=exclude)
    assert collected.about_cases["left_out"] == {
        "a repeat of another case": 3,
        "in an --exclude file": 3,
        "the same facts with different verdicts": 4,
    }
    assert {case.fact.strip() for case in cases} == {one["fact"] for one in records[:2] + records[6:]}
    monkeypatch.setattr(index, "_ROWS_IN_MEMORY", 16)
    shared, in_shares = collect(tmp_path, paths, 20_000, exclude)
    assert (shared, in_shares.about_cases) == (cases, collected.about_cases)
    backwards, _ = collect(tmp_path, [write("c.jsonl", (records + again)[::-1])], exclude=exclude)
    assert [(case.fact, case.fine) for case in backwards] == [(case.fact, case.fine) for case in cases]


def test_an_excluded_case_stays_out_when_names_are_replaced(write, tmp_path):
    named = [theft(number, "周建国到案后如实供述。", defendant="周建国") for number in range(2)]
    (case,), _ = collect(tmp_path, [write("c.jsonl", named)], exclude=[write("x.jsonl", named[:1])])
    assert case.ref == "c.jsonl:2" and "周建国" not in case.fact


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="there are no named pipes here")
def test_a_pipe_is_opened_once(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_bytes, args=[lines(SOME)], daemon=True).start()
    assert len(collect(tmp_path, [pipe], share=2000)[0]) == 30
