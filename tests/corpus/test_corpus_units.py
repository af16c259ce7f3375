"""A bare number takes the unit that its table states, wherever it states it, or is refused."""

import pytest
from corpus_samples import delimited, items, printed, workbook
from samples import INJURY, THEFT

from casegen.corpus import BadRecord, ReadOptions, read_cases

HEADER, ROW = ["案情", "罪名", "刑期", "罚金"], [THEFT, "盗窃", 3, 3]
BOTH, YEARS, LARGE, NEITHER = (36, 30_000), (36, 3), (3, 30_000), (3, 3)


def page(rows):
    return "<table>" + "".join(f"<tr>{''.join(f'<td>{cell or chr(32)}' for cell in row)}" for row in rows) + "</table>"


@pytest.fixture(params=[delimited, page, lambda rows: workbook(案件=rows)], ids=["csv", "html", "xlsx"])
def saved(request, write):
    return lambda *rows: write("t.table", request.param(list(rows)))


def values(path):
    (case,) = printed(path)
    return case["term"]["months"], case["fine"]


def is_refused(path):
    found = items(path, skip_bad=True)
    return found and all(isinstance(one, BadRecord) and "unit" in one.cause for one in found)


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("刑期单位：年  罚金单位：万元", BOTH),
        ("（刑期：年；罚金：万元）", BOTH),
        ("说明：刑期以年计，罚金以万元计", BOTH),
        ("注：刑期单位为年，罚金单位为万元。", BOTH),
        ("备注：刑期、罚金的单位分别为年和万元。", BOTH),
        ("注：1.刑期按“年”填写；2.罚金以人民币万元为单位。", BOTH),
        ("2021年刑事案件统计表（单位：年、万元）", BOTH),
        ("2021年刑事案件统计表（刑期：月；罚金：万元）", LARGE),
        ("填报单位：刑庭  金额单位：万元", LARGE),
        ("注：金额以万元计。", LARGE),
        ("注：被告人均已成年。制表：周、李", NEITHER),
        ("单 位：件、人、万 元", LARGE),
        ("注：刑期一栏填写年数，罚金栏的数字代表万元", BOTH),
        ("注：刑期为宣告刑，单位为年；审限单位为天。", YEARS),
        ("注：" + "本表只收录已经生效的一审案件，" * 15 + "刑期以年为单位。", YEARS),
        ("注：缓刑期以年计，涉案金额单位为万元。", NEITHER),
        ("注：年龄单位为年。", NEITHER),
        ("某县各罪名（单位：年）", YEARS),
        ("注：刑期已由年折算为月，罚金单位：元", NEITHER),
        ("注：只收刑期三年以下、罚金 5 万元以下的案件，截至2021年12月。", NEITHER),
        ("制表单位：刑庭    年  月  日", NEITHER),
    ],
)
def test_a_note_above_or_below_the_table(saved, note, expected):
    assert values(saved([note], HEADER, ROW)) == expected
    assert values(saved(HEADER, ROW, [], [note])) == expected


@pytest.mark.parametrize(
    "note",
    ["罚金单位：美元", "注：罚金单位为卢布", "刑期单位：周", "单位：年、月", "案件表（万元）", "罚金单位：10万元"],
)
def test_a_unit_that_cannot_be_applied_is_refused(saved, note):
    assert is_refused(saved([note], HEADER, ROW)) and is_refused(saved(HEADER, ROW, [note]))
    assert values(saved([note], HEADER, [THEFT, "盗窃", "三年", "3万元"])) == BOTH
    assert values(saved([note], ["案情", "罪名", "刑期（年）", "罚金（万元）"], ROW)) == BOTH


def test_notes_that_disagree_or_stand_between_cases_are_refused(saved):
    assert is_refused(saved(["单位：年"], HEADER, ROW, ["注：刑期单位为月"]))
    assert is_refused(saved(HEADER, ROW, ["单位：年"], HEADER, [INJURY, *ROW[1:]]))
    assert is_refused(saved(HEADER, ROW, ["案情", "罪名", "刑期（年）", "罚金"], ROW))
    assert len(printed(saved(["单位：年"], HEADER, ROW, ["单位：年"], HEADER, ROW))) == 2


@pytest.mark.parametrize(
    ("units", "expected"),
    [
        ([None, None, "（年）", "（万元）"], BOTH),
        (["单位", None, "年", "万元"], BOTH),
        (["文本", "文本", "单位：年", "[万元]"], BOTH),
        ([None, None, None, "(万元)"], LARGE),
        ([None, None, "年", "元"], YEARS),
    ],
)
def test_a_row_of_units_under_the_header(saved, units, expected):
    assert values(saved(HEADER, units, ROW)) == expected


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"刑期_年": 3, "罚金_万元": 3}, BOTH),
        ({"刑期 年": 3, "罚金金额-万": 3}, BOTH),
        ({"imprisonment_in_years": 3, "罚金单位：万元": 3}, BOTH),
        ({"刑期（按年计）": 3, "罚金（人民币万元）": 3}, BOTH),
        ({"term_years": 3, "罚金（元）": 3, "判刑年": 2021}, YEARS),
        ({"刑期": 3, "罚金": 3, "罚金单位": "万元"}, LARGE),
        ({"刑期": 3, "罚金": 3, "罚金单位": "/", "刑期单位": "年"}, YEARS),
        ({"刑期": 3, "罚金": 3, "单位": "万元"}, LARGE),
        ({"刑期": 3, "罚金": 3, "单位": "万年县人民法院"}, NEITHER),
    ],
)
def test_a_unit_in_a_header_or_in_a_column_of_its_own(write, fields, expected):
    record = {"案情": THEFT, "罪名": "盗窃"} | fields
    assert (
        values(write("t.jsonl", [record])) == values(write("t.csv", delimited([record, record.values()]))) == expected
    )


def test_an_unknown_unit_in_a_header_or_a_column_is_refused(write):
    assert is_refused(write("t.csv", delimited([[*HEADER[:3], "罚金（万美元）"], ROW])))
    assert is_refused(write("t.csv", delimited([[*HEADER[:3], "罚金（×10000）"], ROW])))
    (bad,) = items(write("t.csv", delimited([[*HEADER, "罚金单位"], [*ROW, "卢布"]])), skip_bad=True)
    assert "number of yuan" in bad.cause


def test_a_note_that_its_commas_spread_over_every_column(write):
    assert values(write("t.csv", delimited([HEADER, ROW, ["注：刑期以年计", "罚金以万元计", "其余", "从略"]]))) == BOTH


def test_a_note_outside_the_table(write):
    assert values(write("t.html", f"<p>刑期单位：<b>年</b></p>{page([HEADER, ROW])}注：罚金以万元计")) == BOTH
    assert is_refused(write("t.xlsx", workbook(案件=[HEADER, ROW], 说明=[["刑期", "单位：年"]])))


def test_an_english_table_s_units(write):
    rows = [["facts", "charge", "term", "fine (thousands)"], ["Doe took a parcel.", "theft", 3, 3]]
    path = write("t.csv", delimited([*rows, ["Note: terms are in years."]]))
    (case,) = read_cases(path, ReadOptions(jurisdiction="us"))
    assert (case.term.months, case.fine) == (36, 3000)
