"""CSV and TSV, with whichever separator."""

import csv
import io
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import IO

from casegen.core.capabilities.tables import TableHeaders
from casegen.io import limits
from casegen.io.formats import QUOTE_HINT, RecordFault, Row
from casegen.io.formats.tables import (
    LONG_CELL,
    TITLE_ROWS,
    Cells,
    Header,
    find_header,
    no_header,
    table_rows,
    with_noted_units,
)
from casegen.io.sources import Source

_SEPARATORS = ",\t;|"
_SAMPLE = 1 << 16
_TOO_LONG = RecordFault(f"the record is over {limits.RECORD_CHARACTERS:,} characters, which is the limit", QUOTE_HINT)


def delimited_rows(source: Source, headers: TableHeaders) -> Iterator[Row] | None:
    """None for a text that is no table, and whose name does not say that it is one."""
    with source.text(newline="") as stream:
        sample = stream.read(_SAMPLE).lstrip("\ufeff")
    marks = _SEPARATORS + headers.separators
    tried = {mark: list(islice(_cells(io.StringIO(sample, ""), mark), TITLE_ROWS)) for mark in marks}
    found = [(header, mark) for mark, rows in tried.items() if (header := find_header(rows, headers))]
    named_so = source.suffix in (".csv", ".tsv", ".tab")
    if found:
        header, separator = max(found, key=lambda pair: (pair[0].columns.known, len(pair[0].columns.names)))
        if named_so or header.columns.known > 1 or (len(header.columns.names) > 1 and separator in ",\t"):
            return _rows(source, header, separator, headers)
    if named_so or sample.partition("\n")[0].count("\t") > 1:
        raise no_header((row for mark in _SEPARATORS for row in tried[mark]), headers, source.file)
    return None


def _rows(source: Source, header: Header, separator: str, headers: TableHeaders) -> Iterator[Row]:
    with source.text(newline="") as stream:
        header = with_noted_units(header, _cells(stream, separator), headers)
    with source.text(newline="") as stream:
        yield from table_rows(_cells(stream, separator), header, headers, source.file)


class _Lines:
    """Keeps the lines of the row being read, so that a quote left open costs one line and not the rest."""

    def __init__(self, stream: IO[str]) -> None:
        self._stream = stream
        self.again: deque[str] = deque()
        self.taken: list[str] = []
        self.length = 0

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        line = self.again.popleft() if self.again else self._stream.readline(limits.RECORD_CHARACTERS + 1)
        if not line:
            raise StopIteration
        self.taken.append(line)
        self.length += len(line)
        if self.length > limits.RECORD_CHARACTERS:
            raise OverflowError
        return line.replace("\0", "")  # padding, which csv refuses before Python 3.11

    def finish_line(self) -> None:
        line = self.taken[-1]
        while line and not line.endswith(("\n", "\r")):
            line = self._stream.readline(_SAMPLE)


def _indented(cells: list[str], lines: list[str], separator: str) -> list[str]:
    """With the spaces that open a cell, since they count towards a spreadsheet's limit."""
    try:
        whole = next(csv.reader((line.replace("\0", "") for line in lines), delimiter=separator))
    except csv.Error:
        return cells
    return whole if [cell.lstrip(" ") for cell in whole] == [cell.lstrip(" ") for cell in cells] else cells


def _cells(stream: IO[str], separator: str) -> Iterator[Cells]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD_CHARACTERS))
    lines, line = _Lines(stream), 1
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        lines.taken, lines.length = [], 0
        cells: list[str] | RecordFault
        try:
            cells = next(reader)
        except StopIteration:
            return
        except OverflowError:
            lines.finish_line()
            cells = _TOO_LONG
        except csv.Error as error:
            cells = RecordFault(f"broken CSV: {error}", QUOTE_HINT)
        if isinstance(cells, RecordFault):
            lines.again.extendleft(reversed(lines.taken[1:]))
            del lines.taken[1:]
        elif lines.length > LONG_CELL:
            cells = _indented(cells, lines.taken, separator)
        yield line, cells
        line += len(lines.taken)
