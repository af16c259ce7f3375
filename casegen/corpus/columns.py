"""A part's cases as columns, a batch at a time.

JSON lines go to the jurisdiction's block reader. From the first block that it refuses, the rest of the part goes to
the Reader, which also decides what is a bad record.
"""

from collections.abc import Generator, Iterator
from dataclasses import replace

import numpy as np

from casegen.core.records import CaseColumns, CaseLabels, CaseRecord, Item
from casegen.corpus.parts import Part, format_of
from casegen.corpus.reader import Reader
from casegen.corpus.rows import is_note
from casegen.io import limits

# Both are small enough for the processor's cache.
_BLOCK_BYTES, _BATCH_CHARACTERS = 1 << 19, 1 << 17
_MARK = b"\xef\xbb\xbf"


class ColumnReader:
    def __init__(self, reader: Reader) -> None:
        self._reader, self._read_block = reader, reader.records.block_reader(self._number)
        self.labels: dict[CaseLabels, int] = {}

    def read(self, part: Part) -> Iterator[CaseColumns | Item]:
        """Whatever is not a case that a test could be made from comes on its own."""
        if not (rest := (yield from self._quick_blocks(part))):
            return
        records: list[CaseRecord] = []
        characters = 0
        for item in self._reader.read(rest):
            if type(item) is not CaseRecord or item.kind == "edited":
                yield item
                continue
            records.append(item)
            characters += len(item.fact) + 1
            if characters > _BATCH_CHARACTERS:
                yield self._of_records(records)
                records, characters = [], 0
        if records:
            yield self._of_records(records)

    def _of_records(self, records: list[CaseRecord]) -> CaseColumns:
        facts, charges, articles, terms, fines, defendants, kinds, _, numbers, extras = zip(*records, strict=True)
        known, shared = self.labels, zip(charges, terms, fines, extras, strict=True)
        labels = [known.get(one) or self._number(CaseLabels(*one)) for one in shared]  # type: ignore[call-overload]
        return CaseColumns(facts, labels, articles, defendants, kinds, numbers)

    def _number(self, labels: CaseLabels) -> int:
        return self.labels.setdefault(labels, len(self.labels))

    def _quick_blocks(self, part: Part) -> Generator[CaseColumns, None, Part | None]:
        """Returns what is left of the part."""
        source = part.source
        if not self._read_block or is_note(source, self._reader.records):
            return part
        if not (part.encoding or format_of(source) == "json"):
            return part
        if not (encoding := part.encoding or source.encoding()).startswith("utf-8"):
            return part
        start, line, before = part.start, part.line, part.records_before
        with source.open(part.start, part.end) as stream:
            while block := stream.read(_BLOCK_BYTES) + stream.readline(limits.FACT_CHARACTERS):
                try:
                    columns = self._read_block(block if start else block.removeprefix(_MARK), before + 1)
                except ValueError:
                    break
                if limits.any_monotonous(columns.facts):
                    break
                if columns.facts:
                    yield columns
                start, line, before = start + len(block), line + _line_ends(block), before + len(columns.facts)
        if before == part.records_before:
            return part
        return replace(part, start=start, line=line, records_before=before, encoding=encoding) if block else None


def _line_ends(block: bytes) -> int:
    """As the Reader counts them."""
    bare_returns = block.count(b"\r") - block.count(b"\r\n") if b"\r" in block else 0
    return int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n"))) + bare_returns
