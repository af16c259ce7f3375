import io
from pathlib import Path

import pytest
from canned import canned_fixture  # noqa: F401

from casegen.core import Edit, Input, Source, Test
from casegen.export.formats import xlsx
from casegen.export.job import Job
from casegen.suite import Suite

openpyxl = pytest.importorskip("openpyxl", reason='pip install ".[test]"')


def workbook(*inputs, names=("F",)):
    test = Test("s", "F", "INV", Source("template", "=t", "t"), inputs, {"charges": [], "term": None}, {})
    manifest = {"suite": "s", "functionalities": {name: {"title": "=title"} for name in names}}
    content = xlsx.write(Job(Suite(manifest, dict.fromkeys(names, (test,))), Path(), Path())).content
    return openpyxl.load_workbook(io.BytesIO(bytes(content)))


def rows(sheet):
    head, *body = sheet.values
    return [dict(zip(head, row, strict=True)) for row in body]


def test_the_workbook_shows_every_input_and_what_is_expected(canned, tmp_path):
    book = openpyxl.load_workbook(canned.export("xlsx", tmp_path / "suite.xlsx"))
    assert book.sheetnames == ["Overview", *canned.suite.functionalities]
    assert [(row["Functionality"], row["Tests"], row["From real cases"]) for row in rows(book["Overview"])[:3]] == [
        (name, len(tests), 0) for name, tests in canned.suite.functionalities.items()
    ]
    for name, tests in canned.suite.functionalities.items():
        assert [(row["Test"], row["Input id"], row["Text"].replace("␍", "\r")) for row in rows(book[name])] == [
            (test.id, one.id, one.text) for test in tests for one in test.inputs
        ]
    original, variant = rows(book["F19"])[:2]
    assert original["Expected term"] is None and "months" in original["Original's label"]
    assert variant["Expected term"].startswith("equal or longer (paper: longer") and variant["Original's label"] is None
    assert variant["Changes"].startswith("removed: ")


@pytest.mark.parametrize(
    "text", ["=1+1", "{=A1}", "+1", "-1", "@A1", "007", "#N/A", "mailto:a", "<r>甲</r>", "<r>&", " 甲 ", "_x0041_"]
)
def test_text_stays_text(text):
    book = workbook(Input("=label", text), Input("v", text + "乙", (Edit(len(text), len(text), "乙"),)))
    assert [row["Text"] for row in rows(book["F"])] == [text, text + "乙"]
    assert {cell.data_type for sheet in book for row in sheet for cell in row if isinstance(cell.value, str)} == {"s"}


def test_many_sheets_keep_few_files_open():
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, limits[1]))
    try:
        book = workbook(Input("o", "甲"), names=[f"F{number}" for number in range(260)])
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    assert rows(book["F259"])[0]["Text"] == "甲"


def test_control_characters_become_visible():
    assert rows(workbook(Input("o", "甲\x00\x0b\x1b\uffff\t\n乙"))["F"])[0]["Text"] == "甲␀␋␛\ufffd\t\n乙"


def test_an_over_long_text_continues_below_and_loses_nothing():
    base = "甲" * 32_766 + "𠮷" * 20_000
    variant = Input("v", "乙" * 40_000 + base, (Edit(0, 0, "乙" * 40_000),))
    found = rows(workbook(Input("o", base), variant)["F"])
    assert [row["Input"] for row in found] == ["o", None, None, "v", None, None, None]
    assert "".join(row["Text"] for row in found) == base + variant.text
    assert max(len(row["Text"].encode("utf-16-le")) for row in found) == 2 * xlsx.LONGEST_CELL


def test_rows_are_as_tall_as_their_text():
    sheet = workbook(Input("o", "甲"), Input("v", "乙" * 500), Input("w", "丙" * 5000))["F"]
    short, long, longest = (sheet.row_dimensions[row].height for row in (2, 3, 4))
    assert short < 150 < long < 408 < longest <= 409


def test_any_functionality_gets_a_sheet():
    names = ("overview", "a/b", "A:b", "长" * 40, "长" * 41)
    sheets = workbook(Input("o", "甲"), names=names).sheetnames
    assert sheets == ["Overview", "overview (2)", "a_b", "A_b (2)", "长" * 24, "长" * 24 + " (2)"]


def test_a_workbook_that_someone_has_saved_is_not_replaced(canned, cli):
    path = canned.export("xlsx", "suite.xlsx")
    openpyxl.load_workbook(path).save(path)
    result = cli("export", canned.folder, "--to", "xlsx", "--out", path)
    assert result.exit_code == 2 and "not replaced" in result.stderr
