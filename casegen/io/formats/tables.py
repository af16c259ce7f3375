"""Rows of cells, under a header that may follow a title."""

import datetime
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from typing import Any, NamedTuple

from casegen.core import Json
from casegen.core.capabilities.tables import Columns, Note, TableHeaders
from casegen.core.errors import CasegenError, Location
from casegen.io.formats import NOT_TEXT, QUOTE_HINT, RecordFault, Row
from casegen.io.text import UNREADABLE

TITLE_ROWS = 30
Cells = tuple[int, Sequence[Any] | RecordFault]  # a line, and what stands on it
_SPACES = "".join(space for space in map(chr, range(0x3001)) if unicodedata.category(space) == "Zs")
_PADDING = _SPACES + "\t\ufeff\u200b\x1a\0"
_FULLEST_CELL = 32_767
LONG_CELL = _FULLEST_CELL // 7  # a shorter one was not cut
_MOST_NOTES = 1000
_SHORT_TEXT = 20  # a shorter one may be a label, a count or a unit
UNCALCULATED = "#UNCALCULATED!"  # stands for a formula that has no result
_RECALCULATE = (
    "Recalculate the whole workbook, and then save it: Ctrl+Alt+F9 in Excel, Ctrl+Shift+F9 in LibreOffice. "
    "Saving alone may keep a false 0."
)
# A spreadsheet writes its errors in its own language.
_ERROR = re.compile(r"#(?:N/A|#{2,}|[¡¿]?[^\W\da-z][\w/]{0,12}[^\w\s]|[^\W\da-z]{2,12})|Err:5\d\d")


class Header(NamedTuple):
    line: int
    columns: Columns
    written: tuple[str, ...]  # its last row, as it stands in the file


def _names(cells: Sequence[Any]) -> tuple[str, ...]:
    return tuple("" if cell is None else str(cell).strip().strip(_PADDING) for cell in cells)


def find_header(rows: Iterable[Cells], headers: TableHeaders) -> Header | None:
    """The row, or the two rows, with the most known names."""
    best: Header | None = None
    above: tuple[str, ...] = ()
    for line, cells in rows:
        names = () if isinstance(cells, RecordFault) else _names(cells)
        if any(len(name) >= 200 or headers.is_sentence(name) for name in names):
            above = ()
            continue
        found = headers.recognise(names, above)
        if found and (best is None or found.known + found.stacked > best.columns.known):  # two rows win a tie
            best = Header(line, found, names)
        above = names
    return best


def no_header(rows: Iterable[Cells], headers: TableHeaders, file: str) -> CasegenError:
    filled = ((line, list(filter(None, _names(cells)))) for line, cells in rows if not isinstance(cells, RecordFault))
    line, names = max(filled, key=lambda row: len(row[1]), default=(1, []))
    seen = ", ".join(name[:12] for name in names[:12]).replace(UNREADABLE, "?")
    cause = f"no header names {headers.sought}" + (f" among: {seen}" if seen else "")
    return CasegenError(cause, Location(file, line), "Add a header, or name the columns: --column fact=HEADER.")


def with_noted_units(
    header: Header, rows: Iterable[Cells], headers: TableHeaders, beside: Iterable[Note] = ()
) -> Header:
    """A closing note bears on every row before it, so this goes through the table before any row is read."""
    if not header.columns.penalties:
        return header
    notes, pending, any_case = list(beside), set[str](), False
    for line, cells in rows:
        if isinstance(cells, RecordFault) or line == header.line:
            continue
        text = row_text(cells) if line < header.line else _aside(list(map(_value, cells)), header, headers)
        if text is None:
            notes += [(note, not any_case) for note in sorted(pending)] if pending else []
            pending, any_case = set(), True
        elif text and len(pending) + len(notes) < _MOST_NOTES and headers.states_unit(text):
            pending.add(text)
    notes += [(note, True) for note in sorted(pending)]
    return header._replace(columns=headers.with_units(header.columns, notes)) if notes else header


def row_text(cells: Sequence[Any]) -> str:
    return "|".join(filter(None, _names(cells)))


def _aside(values: list[Any], header: Header, headers: TableHeaders) -> str | None:
    """The text of a row that is no record: an empty one, a note, a total, a heading, units, or the header again."""
    columns, filled = header.columns, [value for value in values if value is not None]
    if not filled or (filled[0] in header.written and _names(values)[: len(header.written)] == header.written):
        return ""
    fields = dict(zip(columns.names, values, strict=False))
    if columns.texts and len(str(fields.get(columns.texts[0]))) < _SHORT_TEXT:
        if units := [f"{name}:{fields[name]}" for name in columns.penalties if headers.is_unit(str(fields.get(name)))]:
            return ";".join(units)
        if filled[0] in header.written and headers.states_unit(text := row_text(values)):
            return text
        if _has_label(fields, filled, columns, headers):
            return row_text(filled)
    elif columns.texts and _has_case(fields, filled, columns):
        return None
    return _note(fields, filled, columns, headers)


def _note(fields: Json, filled: list[Any], columns: Columns, headers: TableHeaders) -> str | None:
    lacking = any(fields.get(name) is None for name in columns.needed)
    if lacking or len(filled) < max(2, len(columns.names) - 1):
        return row_text(filled) if _is_note(filled, lacking, columns, headers) else None
    spread = _is_footer(filled, headers) and headers.states_unit(row_text(filled))
    return row_text(filled) if spread else None


def _has_label(fields: Json, filled: list[Any], columns: Columns, headers: TableHeaders) -> bool:
    """That of a total or a sign-off, first or in place of the facts or the charge. Or a heading alone."""
    places = (filled, [fields.get(columns.texts[0])], [fields.get(columns.charges)])
    heading = len(filled) == 1 and headers.is_heading(str(filled[0]))
    return heading or any(_is_footer(cells, headers) for cells in places)


def _has_case(fields: Json, filled: list[Any], columns: Columns) -> bool:
    """A long text with a figure for its penalty, whatever a column before it says."""
    figures = (str(fields.get(name))[:1].isdigit() for name in columns.penalties)
    return any(figures) and fields.get(columns.texts[0]) != filled[0]


def _is_footer(filled: list[Any], headers: TableHeaders) -> bool:
    """By its first words, which may follow a serial number."""
    first = next((cell for cell in filled if isinstance(cell, str) and not cell.isdigit()), "")
    return headers.is_footer(first) and not _ERROR.fullmatch(first)


def _is_note(filled: list[Any], lacking: bool, columns: Columns, headers: TableHeaders) -> bool:
    """A comma in a note may have spread it over the first columns."""
    if _is_footer(filled, headers):
        return True
    unlabelled = lacking or not re.search(r"\d", row_text(filled[1:]))
    return bool(columns.penalties) and unlabelled and headers.states_unit(row_text(filled))


def table_rows(
    rows: Iterable[Cells], header: Header, headers: TableHeaders, file: str, number: int = 0
) -> Iterator[Row]:
    if header.columns.fault:
        raise CasegenError(header.columns.fault, Location(file, header.line))
    above: Json = {}
    for line, cells in rows:
        if line > header.line and (
            found := cells if isinstance(cells, RecordFault) else _record(cells, header, headers, above)
        ):
            above = {} if isinstance(found, RecordFault) else found
            number += 1
            yield number, line, found


def _record(cells: Sequence[Any], header: Header, headers: TableHeaders, above: Json) -> Json | RecordFault | None:
    columns, width, values = header.columns, len(header.columns.names), list(map(_value, cells))
    if _aside(values, header, headers) is not None:
        return None
    fields = dict(zip(columns.names, values + [None] * (width - len(values)), strict=False))
    lacking = [name for name in columns.needed if fields.get(name) is None]
    if any(value is not None for value in values[width:]):
        return RecordFault(f"{len(values)} cells, but the header has {width}", QUOTE_HINT)
    if any(isinstance(value, str) and UNREADABLE in value for value in values):
        return NOT_TEXT
    if any(map(_is_full, compress(cells, map(columns.used.__contains__, columns.names)))):
        return RecordFault("the text fills a spreadsheet's cell to its limit, so its end was cut off")
    return RecordFault(f"'{lacking[0]}' is empty") if lacking else _settled(fields, columns, headers, above)


def _is_full(cell: Any) -> bool:
    """Excel counts in UTF-16, and other programs in characters, with a carriage return as one, none or `_x000D_`."""
    if not isinstance(cell, str) or len(cell) < LONG_CELL:
        return False
    lengths, returns = (len(cell), len(cell.encode("utf-16-le")) // 2), cell.count("\r")
    return any(_FULLEST_CELL - length in (0, 6 * returns, -returns) for length in lengths)


def _settled(fields: Json, columns: Columns, headers: TableHeaders, above: Json) -> Json | RecordFault:
    """With each ditto mark replaced. #N/A, where a row need not have a value, says that it has none."""
    for name in columns.used:
        if not isinstance(value := fields[name], str) or len(value) > 255:
            continue
        if value == UNCALCULATED:
            return RecordFault(f"'{name}' is a formula that was never calculated", _RECALCULATE)
        if _ERROR.fullmatch(value) and (value != "#N/A" or name in columns.needed + columns.texts):
            return RecordFault(f"'{name}' holds the spreadsheet's error {value[:16]}", "Mend the cell, or its formula.")
        if headers.is_ditto(value):
            if above.get(name) is None:
                return RecordFault(f"'{name}' repeats the row above, which gives none", "Write the value out.")
            fields[name] = above[name]
    return fields


def _value(cell: Any) -> Any:
    if isinstance(cell, str):
        cell = cell.strip(_PADDING)
        if cell.startswith('="') and cell.endswith('"'):  # how exports keep a spreadsheet from reading a number
            cell = cell[2:-1]
        return None if not cell or cell.isspace() else cell
    if isinstance(cell, datetime.date | datetime.time | datetime.timedelta):
        return str(cell).removesuffix(" 00:00:00")
    return cell
