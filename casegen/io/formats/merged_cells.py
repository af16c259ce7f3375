"""A sheet's merged cells, of which only the first holds the value."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import IO, Any

from casegen.io.formats import RecordFault
from casegen.io.formats.tables import UNCALCULATED, Cells, Header

Merges = dict[int, list[tuple[int, int]]]  # first row → (column from 0, last row)
SheetRow = tuple[int, list[Any]]

_MERGE = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})["']""")
_BLOCK, _OVERLAP = 1 << 20, 1 << 13


def sheet_matches(xml: IO[bytes], pattern: re.Pattern[bytes]) -> Iterator[Any]:
    """As `findall` gives them, though one at the edge of a block may come twice."""
    tail = b""
    while block := xml.read(_BLOCK):
        yield from pattern.findall(tail + block)
        tail = block[-_OVERLAP:]


def merged_down(xml: IO[bytes]) -> Merges:
    """openpyxl gives these only for a sheet that it holds whole in memory."""
    from openpyxl.utils import column_index_from_string

    merges: Merges = {}
    for column, first, last in sorted(set(sheet_matches(xml, _MERGE))):
        if int(last) > int(first):
            merges.setdefault(int(first), []).append((column_index_from_string(column.decode()) - 1, int(last)))
    return merges


def unmerged(rows: Iterable[SheetRow], merges: Merges, header: Header, list_mark: str) -> Iterator[Cells]:
    """A value holds for every row that it spans, and the rows that one text spans are one record."""
    names, texts = header.columns.names, header.columns.texts
    text_column = names.index(texts[0]) if texts else -1
    spanning: dict[int, tuple[int, Any]] = {}  # column → (last row, value)
    record: list[SheetRow] = []
    written = Counter[int]()  # how many of the record's rows have a value of their own in each column
    for line, cells in rows:
        spanning = {column: span for column, span in spanning.items() if span[0] >= line}
        if record and text_column not in spanning:
            yield _joined(record, written, header, list_mark)
            record, written = [], Counter()
        if any(cell is not None for cell in cells):
            written.update(column for column, cell in enumerate(cells) if cell and column not in spanning)
            for column, (_, value) in spanning.items():
                cells += [None] * (column + 1 - len(cells))
                cells[column] = value
        for column, last in merges.get(line, ()) if line > header.line else ():
            spanning[column] = last, cells[column] if column < len(cells) else None
        record.append((line, cells))
    if record:
        yield _joined(record, written, header, list_mark)


def _joined(record: list[SheetRow], written: Counter[int], header: Header, list_mark: str) -> Cells:
    if len(record) == 1:
        return record[0]
    columns = list(zip_longest(*(cells for _, cells in record)))
    named = list(enumerate(header.columns.names[: len(columns)]))
    if any(len(set(columns[at]) - {None}) > 1 for at, name in named if name == header.columns.charges):
        for at, name in named:
            if name in header.columns.penalties and written[at] > 1:
                cause = f"each charge under the merged text has its own '{name}', so the combined one is not known"
                return record[0][0], RecordFault(cause, "Merge those cells too, and put the combined one there.")
    return record[0][0], [_one_cell(column, list_mark) for column in columns]


def _one_cell(values: Sequence[Any], list_mark: str) -> Any:
    if UNCALCULATED in values:
        return UNCALCULATED
    distinct = list(dict.fromkeys(value for value in values if value is not None))
    return list_mark.join(map(str, distinct)) if len(distinct) > 1 else next(iter(distinct), None)
