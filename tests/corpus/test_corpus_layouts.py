"""Tables and pages laid out as people lay them out. The cases are model-written."""

import io
from email.message import EmailMessage

import pytest
from corpus_samples import CASES, HEADER, JUDGED, ROWS, delimited, items, judgment, page, printed, word_file, workbook
from openpyxl import load_workbook
from samples import INJURY, THEFT

from casegen.core.errors import CasegenError


def formatted(rows, merged=(), **formats):
    book = load_workbook(io.BytesIO(workbook(案件=rows)))
    for cells in merged:
        book.active.merge_cells(cells)
    for cell, number_format in formats.items():
        book.active[cell].number_format = number_format
    book.save(out := io.BytesIO())
    return out.getvalue()


def term(case):
    return (case["term"]["months"] if case["term"]["kind"] == "months" else case["term"]["kind"]), case.get("odd_days")


@pytest.mark.parametrize(
    ("header", "cells", "months", "days"),
    [
        ("刑期（天）", "45", 1, 15),
        ("刑期（年）,刑期（月）", "3,6", 42, None),
        ("刑期（年）,刑期（月）", "3.5,42", 42, None),
        ("刑期（月）,刑期（年）", "6,", 6, None),
        ("刑期（年）,刑期（月）", "无期徒刑,0", "life", None),
        ("刑期,刑期单位", "3,年", 36, None),
        ("刑种,刑期", "管制,12", 0, None),
        ("刑种,刑期", "无期徒刑,", "life", None),
        ("刑种,刑期", "有期徒刑,12", 12, None),
    ],
)
def test_a_term_in_other_units_or_two_columns(write, header, cells, months, days):
    (case,) = printed(write("t.csv", f"案情,罪名,{header}\n{THEFT},盗窃,{cells}\n"))
    assert term(case) == (months, days)


@pytest.mark.parametrize(
    ("header", "cells", "cause"),
    [
        ("罪名,刑期（年）,刑期（月）", "盗窃,3,20", "do not agree"),
        ("罪名,刑期（年）,刑期（月）", '盗窃,"1,5",6', "should be months"),
        ("罪名,刑期（年）,刑期（月）", '盗窃,3,"1,5"', "should be months"),
        ("罪名,刑期", "无罪,0", "acquitted"),
    ],
)
def test_labels_that_make_no_case_are_refused(write, header, cells, cause):
    with pytest.raises(CasegenError, match=cause):
        printed(write("t.csv", f"案情,{header}\n{THEFT},{cells}\n"))


@pytest.mark.parametrize(("note", "months", "fine"), [("单位：年、万元", 36, 10_000), ("填报单位：刑庭", 3, 1)])
def test_a_note_of_units_above_the_header(write, note, months, fine):
    header = "案情,罪名,刑期,罚金"
    (case,) = printed(write("t.csv", f"案件表\n{note}\n{header}\n{THEFT},盗窃,3,1\n{header}\n"))
    assert (case["term"]["months"], case["fine"]) == (months, fine)


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("罪名1,罪名2,罪名3", "诈骗,盗窃,"),
        ("罪名,罪名二", "诈骗,盗窃"),
        ("罪名", "1.诈骗罪 2.盗窃罪"),
        ("罪名", "犯诈骗和盗窃罪"),
    ],
)
def test_several_charges(write, header, cells):
    assert printed(write("t.csv", f"案情,刑期,{header}\n{THEFT},8,{cells}\n"))[0]["charges"] == ["诈骗", "盗窃"]


@pytest.mark.parametrize(
    ("cited", "articles"),
    [
        ("第72-74条", "72 73 74"),
        ("第七十二条至第七十四条", "72 73 74"),
        ("第133-1条", "133-1"),
        ("第二百六十四条、第六十七第三款、第二条款", "264 67"),
        ("《刑法》第十二条、1979年《中华人民共和国刑法》第一百五十一条", "12"),
    ],
)
def test_citations(write, cited, articles):
    (case,) = printed(write("t.csv", f"案情,刑期,罪名,法条\n{THEFT},8,盗窃,{cited}\n"))
    assert case["articles"] == articles.split()


def test_a_header_of_two_rows(write):
    rows = [["案情", "判决情况", None, None, None, "被告人"], [None, *HEADER[1:5], None], *ROWS]
    assert printed(write("t.csv", delimited(rows))) == CASES
    rows = [["案情", "罪名", "刑期"], [None, None, "年", "月"], [THEFT, "盗窃", 3, 6]]
    assert [term(case) for case in printed(write("t.xlsx", formatted(rows, ["A1:A2", "C1:D1"])))] == [(42, None)]


def test_merged_cells_and_a_unit_in_a_number_format(write):
    rows = [["案情", "罪名", "刑期"], [THEFT, "盗窃", 3], [None, "诈骗", None], [INJURY, None, 8]]
    cases = printed(write("t.xlsx", formatted(rows, ["A2:A3", "C2:C3", "B3:B4"], C2='0"年"')))
    assert [(case["fact"], case["charges"], case["term"]["months"]) for case in cases] == [
        (THEFT, ["盗窃", "诈骗"], 36),
        (INJURY, ["诈骗"], 8),
    ]


def test_a_sheet_of_cases_without_a_known_header_is_named(write):
    book = workbook(甲=[HEADER, ROWS[0]], 乙=[["经过", "罪名"], [INJURY, "故意伤害"]], 说明=[["本表收录两件案件。"]])
    _, skipped = items(write("t.xlsx", book))
    assert skipped.reason == "no header names a column of facts (sheet 乙)"


def test_a_saved_page_with_links_to_other_judgments(write):
    markup = page("首页\n王某合同纠纷民事判决书\n上诉人李某诈骗案\n" + judgment())
    message = EmailMessage()
    message.set_content(markup, subtype="html", cte="quoted-printable")
    message.make_related()
    assert printed(write("j.html", markup)) == printed(write("j.mhtml", bytes(message))) == [JUDGED]


def test_a_judgment_set_in_a_word_table_with_a_tracked_change(write):
    run = "<w:r><w:t>{}</w:t></w:r>".format
    change = f"</w:t></w:r><w:del>{run('九')}</w:del><w:ins>{run('五')}</w:ins><w:r><w:t>"
    rows = "".join(f"<w:tr><w:tc><w:p>{run(line)}</w:p></w:tc></w:tr>" for line in judgment().split("\n"))
    body = f"<w:tbl>{rows.replace('拘役五个月', f'拘役{change}个月')}</w:tbl>"
    assert printed(write("j.docx", word_file(body))) == [JUDGED]
