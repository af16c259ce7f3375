"""Excel workbooks."""

import html
import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cache, lru_cache
from itertools import chain, islice, repeat, zip_longest
from typing import IO, Any, NamedTuple

from casegen.core.capabilities.tables import TableHeaders
from casegen.core.errors import CasegenError
from casegen.io.formats import UNSUPPORTED, RecordFault, Row
from casegen.io.formats.formulas import cannot_be_zero
from casegen.io.formats.merged_cells import SheetRow, merged_down, sheet_matches, unmerged
from casegen.io.formats.office import opening
from casegen.io.formats.tables import (
    TITLE_ROWS,
    UNCALCULATED,
    Cells,
    Header,
    find_header,
    no_header,
    row_text,
    table_rows,
    with_noted_units,
)
from casegen.io.sources import Source

SHEET = "\0sheet"  # a row's sheet, in a workbook that has several
_FORMULA = re.compile(rb"<(?:\w+:)?f[ />]")
_INLINE = re.compile(rb"[<:]t(?: [^<>]*)?>([^<]+)<")
_RECALCULATED = re.compile(rb"""fullCalcOnLoad=["'](?:1|true)""")
_FORMAT_PIECE = re.compile(r'"([^"]*)"|[\\!](.)|\[[^\]]*\]|[_*].|((?i:general)|[0#?][0#?,.]*)|(;.*)|(.)')
_ESCAPED = re.compile(r"_x(00[0-9A-Fa-f]{2})_")


class _Sheet(NamedTuple):
    title: str
    values: Any
    formulas: Any  # the same sheet as it was typed, if it has any formula
    stale: bool  # its writer asks Excel to calculate everything, and puts 0 for each result


@contextmanager
def _sheets(source: Source) -> Iterator[list[_Sheet]]:
    from openpyxl import load_workbook

    held = source.seekable()
    with held if isinstance(held, io.BytesIO) else held.open("rb") as file, ExitStack() as stack:
        with opening(source):
            stale, sheets = bool(_RECALCULATED.search(_settings(file, source))), []
            load: Any = cache(
                lambda values: stack.enter_context(closing(load_workbook(file, True, False, values, False)))
            )
            for sheet in load(True).worksheets:
                with sheet._get_source() as xml:
                    typed = load(False)[sheet.title] if any(sheet_matches(xml, _FORMULA)) else None
                sheets.append(_Sheet(sheet.title, sheet, typed, stale))
        yield sheets


def _settings(file: IO[bytes], source: Source) -> bytes:
    with zipfile.ZipFile(file) as archive:
        names = archive.namelist()
        settings = archive.read("xl/workbook.xml") if "xl/workbook.xml" in names else b""
    if b"purl.oclc.org/ooxml/spreadsheetml" in settings or "xl/workbook.bin" in names:
        cause = f"casegen does not read {'a Strict Open XML' if settings else 'a binary (xlsb)'} workbook"
        raise CasegenError(cause, source.at(), "Save it as an ordinary Excel workbook (xlsx).")
    return settings


def sheet_values(source: Source) -> Iterator[SheetRow]:
    """Every row of every sheet, hidden or not, with no regard to headers."""
    with _sheets(source) as sheets:
        for sheet in sheets:
            yield from _cells(sheet, None, source)


def workbook_rows(source: Source, headers: TableHeaders) -> Iterator[Row]:
    """Of every visible sheet that has a header."""
    with _sheets(source) as every:
        sheets = [sheet for sheet in every if sheet.values.sheet_state == "visible"]
        tops = [(sheet, list(islice(_cells(sheet, headers, source), TITLE_ROWS))) for sheet in sheets]
        tables = [(sheet, header) for sheet, top in tops if (header := find_header(top, headers))]
        if not tables:
            raise no_header(chain.from_iterable(top for _, top in tops), headers, source.file)
        # A sheet of notes may list the columns' names, one a row.
        tables = [table for table in tables if table[1].columns.known > 1] or tables
        number, unread = 0, [(sheet, top) for sheet, top in tops if all(sheet is not read for read, _ in tables)]
        for sheet, header in _with_units(tables, [top for _, top in unread], headers, source):
            for row in table_rows(_records(sheet, header, headers, source), header, headers, source.file, number):
                number = row[0]
                yield _on_sheet(row, sheet.title) if len(sheets) > 1 else row
        for after, title in enumerate(_unread_cases(unread), number + 1):
            yield after, 1, {UNSUPPORTED: f"no header names a column of facts (sheet {title})"}


def _unread_cases(tops: list[tuple[_Sheet, list[SheetRow]]]) -> list[str]:
    return [sheet.title for sheet, top in tops if any(_may_be_a_case(cells) for _, cells in top)]


def _has_inline_unit(sheet: _Sheet, headers: TableHeaders, source: Source) -> bool:
    with opening(source), sheet.values._get_source() as xml:
        inline = (html.unescape(text.decode(errors="replace")) for text in sheet_matches(xml, _INLINE))
        return any(map(headers.states_unit, inline))


def _with_units(
    tables: list[tuple[_Sheet, Header]], others: list[list[SheetRow]], headers: TableHeaders, source: Source
) -> Iterator[tuple[_Sheet, Header]]:
    """A look at its texts spares most sheets a second reading. What another sheet says may not be about this one."""
    in_shared = cache(lambda: any(map(headers.states_unit, tables[0][0].values._shared_strings)))  # one for all sheets
    for sheet, header in tables:
        if header.columns.penalties:
            noted = in_shared() or _has_inline_unit(sheet, headers, source)
            notes = [(sheet.title, True), *((row_text(cells), False) for _, cells in chain(*others))]
            header = with_noted_units(header, _cells(sheet, headers, source) if noted else (), headers, notes)
        yield sheet, header


def _may_be_a_case(cells: list[Any]) -> bool:
    filled = [cell for cell in cells if cell is not None]
    return len(filled) > 1 and any(len(str(cell)) > 30 for cell in filled)


def _records(sheet: _Sheet, header: Header, headers: TableHeaders, source: Source) -> Iterator[Cells]:
    with opening(source), sheet.values._get_source() as xml:
        merges = merged_down(xml)
    return unmerged(_cells(sheet, headers, source), merges, header, headers.list_mark)


def _on_sheet(row: Row, title: str) -> Row:
    number, line, fields = row
    if isinstance(fields, RecordFault):
        return number, line, fields._replace(cause=f"{fields.cause} (sheet {title})")
    return number, line, fields | {SHEET: title}


def _cells(sheet: _Sheet, headers: TableHeaders | None, source: Source) -> Iterator[SheetRow]:
    typed = _rows(sheet.formulas) if sheet.formulas else repeat(())
    rows = (
        (line, _values(list(pairs), line, sheet.stale, headers))
        for line, pairs in enumerate(map(zip_longest, _rows(sheet.values), typed), 1)
    )
    while True:
        with opening(source):
            batch = list(islice(rows, 64))
        if not batch:
            return
        yield from batch


def _rows(sheet: Any) -> Iterator[Any]:
    sheet.reset_dimensions()  # some programs write a size that leaves rows out
    yield from sheet.iter_rows()


def _values(pairs: list[tuple[Any, Any]], line: int, stale: bool, headers: TableHeaders | None) -> list[Any]:
    """From each cell's result, and what was typed in it."""

    def lacks_result(cell: Any, formula: Any) -> bool:
        if cell.value is None:
            return bool(cell.data_type != "str")
        return cell.value == 0 and (stale or cannot_be_zero(formula, line, [one.value for one, _ in pairs]))

    return [
        UNCALCULATED if typed and typed.data_type == "f" and lacks_result(cell, typed.value) else _shown(cell, headers)
        for cell, typed in pairs
    ]


def _shown(cell: Any, headers: TableHeaders | None) -> Any:
    """A number's unit may be only in its format."""
    value = cell.value
    if isinstance(value, str):
        return _ESCAPED.sub(lambda found: chr(int(found[1], 16)), value)
    if headers and type(value) in (int, float) and (unit := headers.unit_in(_after_number(cell.number_format or ""))):
        return f"{value}{unit}"
    return value


@lru_cache(256)
def _after_number(number_format: str) -> str:
    """The words that a format shows after a positive number. Nothing if it scales the number to fit them."""
    numbers, words = [], ""
    for quoted, escaped, number, _, bare in _FORMAT_PIECE.findall(number_format):
        numbers += [number] if number else []
        words = "" if number else words + quoted + escaped + bare
    return words.strip() if len(numbers) == 1 and not numbers[0].endswith(",") else ""
