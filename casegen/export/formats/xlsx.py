"""A workbook to read: an overview, then a sheet a functionality with a row an input."""

import re
import shutil
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Any
from zipfile import BadZipFile, ZipFile, ZipInfo

from casegen.core import Input, Test
from casegen.core.errors import CasegenError, display_width
from casegen.core.plurals import possessive
from casegen.export.filling import fill
from casegen.export.job import Job, Output
from casegen.io.spill import file_blocks, no_room
from casegen.suite.expected import Style, expected, labels_in_words
from casegen.suite.streaming import first_of, streams

MOST_ROWS = 1_048_576
LONGEST_CELL = 32_767  # in UTF-16 code units
_LINE, _TALLEST_ROW = 16, 409  # points
_DATE = datetime(2000, 1, 1)  # fixed, so that a suite always gives the same bytes

Cell = str | int | list[tuple[str, bool]]  # a list is a text in pieces, each new or not

_OVERVIEW = {"Functionality": 16, "Title": 44, "Type": 8, "Tests": 10, "From real cases": 16, "Sheet": 16}
_COLUMNS = {
    "Test": 22,
    "Input": 16,
    "Text": 100,
    "Changes": 40,
    "Expected charge": 20,
    "Expected term": 24,
    "Original's label": 24,
    "Basis": 24,
    "Source": 22,
    "Input id": 23,
}
_TASK_COLUMNS = {
    "Test": 22,
    "Question": 120,
    "Reference answer": 70,
    "Keywords": 30,
    "Metric": 14,
    "Tier": 13,
    "How the reference was derived": 32,
    "Source": 22,
    "Input id": 23,
}
# Cut here, a text looks neither like the library's own markup nor like an escaped character.
_INSIDE_MARKUP = re.compile(r"(?<=^<)(?=r>)|(?<=_)(?=x[0-9A-Fa-f]{4}_)")
# XML cannot hold these, so they show as their pictures (␀ to ␟).
_VISIBLE = {code: 0x2400 + code for code in range(32) if chr(code) not in "\t\n"} | {0xFFFE: 0xFFFD, 0xFFFF: 0xFFFD}


def write(job: Job) -> Output:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    try:
        with TemporaryDirectory(prefix="casegen-") as folder, TemporaryFile() as made, TemporaryFile() as steady:
            with Workbook(made, {"constant_memory": True, "tmpdir": folder}) as book:
                _fill(book, job)
            _repack(made, steady)
            return Output(job.spill.put(file_blocks(steady)))
    except (OSError, FileCreateError) as error:
        raise no_room(error) from None


def _repack(made: IO[bytes], steady: IO[bytes]) -> None:
    """Without the modes and times that its files had on this machine's disk."""
    with ZipFile(made) as source, ZipFile(steady, "w") as target:
        for member in source.infolist():
            bare = ZipInfo(member.filename)
            bare.compress_type, bare.file_size = member.compress_type, member.file_size
            with source.open(member) as old, target.open(bare, "w") as new:
                shutil.copyfileobj(old, new)
    steady.seek(0)


def _fill(book: Any, job: Job) -> None:
    book.set_properties({"title": job.suite.name, "author": "casegen", "created": _DATE})
    names, style = _sheet_names(list(job.suite.functionalities)), Style.of(job.suite.jurisdiction)
    _overview(_Sheet(book, "Overview", _OVERVIEW), job, names)
    for name, tests in streams(job.suite).items():
        columns, row = (_TASK_COLUMNS, _task_row) if (first := first_of(tests)) and first.task else (_COLUMNS, _row)
        sheet = _Sheet(book, names[name], columns)
        for number, test in enumerate(tests):
            for at in range(len(test.inputs)):
                sheet.add(row(test, at, style), shaded=number % 2 == 1)
        sheet.page.autofilter(0, 0, sheet.rows - 1, len(columns) - 1)
        sheet.page.row_sizes.clear()  # they only place pictures
        sheet.page._opt_close()  # or a file stays open for each sheet, and a system may allow as few as 256


def wrote(path: Path) -> bool:
    """A program that saves the workbook puts its own date on it."""
    try:
        with ZipFile(path) as book:
            about = book.read("docProps/core.xml").decode(errors="replace")
    except (BadZipFile, KeyError):
        return False
    return ">casegen<" in about and f"{_DATE.isoformat()}Z</dcterms:modified>" in about


def _sheet_names(functionalities: list[str]) -> dict[str, str]:
    names, taken = {}, {"overview", "history"}  # Excel keeps the second for itself
    for functionality in functionalities:
        name = stem = re.sub(r"[\[\]:*?/\\'\x00-\x1f]", "_", functionality)[:24]
        copy = 1
        while name.lower() in taken:
            copy += 1
            name = f"{stem} ({copy})"
        taken.add(name.lower())
        names[functionality] = name
    return names


def _overview(sheet: "_Sheet", job: Job, names: dict[str, str]) -> None:
    suite = job.suite
    for name in suite.functionalities:
        about, kinds = suite.manifest.entry(name), job.contents.sources[name]
        sheet.add([name, about.title, about.type, kinds.total(), kinds["corpus"]])
        sheet.page.write_url(sheet.rows - 1, len(_OVERVIEW) - 1, f"internal:'{names[name]}'!A1", string=names[name])
    sheet.page.write_column(
        sheet.rows + 1, 0, fill("workbook_legend.txt", whose=possessive(suite.jurisdiction.second_rule)).splitlines()
    )


def _row(test: Test, at: int, style: Style) -> list[Cell]:
    base, one = test.inputs[0], test.inputs[at]
    decided, asked = labels_in_words(test.gold_of(one), style), expected(test, at, style)
    return [
        test.id,
        one.label,
        _marked(base, one),
        "\n".join(_change(base.text[edit.start : edit.end], edit.new) for edit in one.edits),
        _lines(asked["charge"], _articles(asked["articles"])),
        _lines(asked["term"], asked["findings"]),
        "" if at else _lines(decided["charge"], _articles(decided["articles"]), decided["term"]),
        _lines(*test.basis),
        _lines(test.source.kind, test.source.ref),
        one.id,
    ]


def _task_row(test: Test, at: int, style: Style) -> list[Cell]:
    assert test.task
    one, gold = test.inputs[at], test.gold
    return [
        *(test.id, one.text, gold.answer, style.mark.join(gold.keywords if "keywords" in gold else ())),
        *(test.task.metric, test.task.tier or "", gold.derived or ""),
        *(_lines(test.source.kind, test.source.ref), one.id),
    ]


def _articles(numbers: str | None) -> str | None:
    return numbers and f"Art. {numbers}"


def _lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def _change(old: str, new: str) -> str:
    return f"{old} → {new}" if old and new else f"removed: {old}" if old else f"added: {new}"


def _marked(base: Input, one: Input) -> Cell:
    pieces = [(text, kind == "ins") for kind, text in one.pieces(base) if kind != "del"]
    return pieces if "".join(text for text, _ in pieces) == one.text else one.text


class _Sheet:
    def __init__(self, book: Any, name: str, columns: dict[str, int]) -> None:
        self.page, self.rows = book.add_worksheet(name), 1
        self._widths = list(columns.values())
        # The quote prefix keeps a text that starts with = a text even after its cell is edited.
        plain = {"text_wrap": True, "valign": "top", "quote_prefix": True}
        self._styles = book.add_format(plain), book.add_format(plain | {"bg_color": "#F2F2F2"})
        self._new = book.add_format({"font_color": "#0B57D0", "underline": 1, "bold": True})
        self.page.write_row(0, 0, list(columns), book.add_format({"bold": True, "bg_color": "#DDE5F0", "bottom": 1}))
        for column, width in enumerate(columns.values()):
            self.page.set_column(column, column, width)
        self.page.freeze_panes(1, 0)
        self.page.set_landscape()
        self.page.fit_to_pages(1, 0)

    def add(self, cells: Sequence[Cell], shaded: bool = False) -> None:
        """The library takes the rows only in their order, and a long text goes on in those below."""
        style, columns = self._styles[shaded], []
        for column, cell in enumerate(cells):
            if isinstance(cell, int):
                self.page.write_number(self.rows, column, cell, style)
            columns.append([] if isinstance(cell, int) else _fitted([(cell, False)] if isinstance(cell, str) else cell))
        for row in zip_longest(*columns):
            lines = 1
            for column, pieces in enumerate(row):
                if pieces is not None:
                    self._write(self.rows, column, pieces, style)
                    lines = max(lines, _wrapped_lines(pieces, self._widths[column]))
            self.page.set_row(self.rows, min(_LINE * lines + 4, _TALLEST_ROW))  # not every program fits it to its text
            self.rows += 1
        if self.rows > MOST_ROWS:
            raise CasegenError(f"{self.page.name} has more rows than a sheet holds", hint="Build it with a --size.")

    def _write(self, row: int, column: int, pieces: list[tuple[str, bool]], style: Any) -> None:
        pieces = [(part, new) for piece, new in pieces for part in _INSIDE_MARKUP.split(piece)]
        if not pieces:
            self.page.write_blank(row, column, None, style)
        elif len(pieces) > 1:
            parts = [part for piece, new in pieces for part in ((self._new, piece) if new else (piece,))]
            # The library wants three parts at the least, so the first gets a format even if it needs none.
            self.page.write_rich_string(row, column, *([] if pieces[0][1] else [self._styles[0]]), *parts, style)
        else:
            self.page.write_string(row, column, pieces[0][0], style)


def _wrapped_lines(pieces: list[tuple[str, bool]], width: int) -> int:
    text = "".join(piece for piece, _ in pieces)
    return sum(1 + int(1.05 * display_width(line) / width) for line in text.split("\n"))


def _fitted(pieces: list[tuple[str, bool]]) -> Iterator[list[tuple[str, bool]]]:
    """The pieces of each cell that a text fills."""
    cell: list[tuple[str, bool]] = []
    room = LONGEST_CELL
    for piece, new in pieces:
        rest = piece.translate(_VISIBLE)
        while rest:
            head = rest[:room].encode("utf-16-le", "replace")[: 2 * room].decode("utf-16-le", "ignore")
            if head:
                cell.append((head, new))
            rest, room = rest[len(head) :], room - len(head.encode("utf-16-le")) // 2
            if rest:
                yield cell
                cell, room = [], LONGEST_CELL
    yield cell
