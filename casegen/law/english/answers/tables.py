"""The rows that a table's heads would mislabel: those that are set aside, and those with a label of their own."""

import re

from casegen.law.english.answers.words import Words
from casegen.law.shared.structures import untabled

_TABLE = re.compile(r"^(?P<heads>[^\n|]*\|.*\n)(?P<rule>[|: ]*+-[-:| ]*+\n)(?P<rows>(?:[^\n|]*\|.*\n?)+)", re.MULTILINE)
_OWN_LABELS = ("other_label", "range_label", "final_label", "term_label", "article_label", "total_row")


class Tables:
    def __init__(self, words: Words, labels: str) -> None:
        self._words, self._label = words, words.cues.compile(labels)

    def __call__(self, text: str) -> str:
        return untabled(_TABLE.sub(self._sorted_out, text), self._label)

    def _sorted_out(self, table: re.Match[str]) -> str:
        heads, kept, labelled = _cells(table["heads"]), [], []
        for row in table["rows"].splitlines():
            first, *rest = [cell for cell in _cells(row) if cell] or [""]
            if self._words("total_row").fullmatch(first) and self._words("term_keyword").search(table["heads"]):
                labelled.append(f"total term:{';'.join(rest)}\n")
            elif first.endswith("?") or self._is_label(first):
                labelled.append(f"{first}:{';'.join(rest)}\n")
            elif len(heads) == 2 and not self._words("charge_label", "article_label").fullmatch(heads[0]):
                kept.append(row + "\n")  # a name and its value
            elif not self._is_aside(_cells(row), heads):
                kept.append(row + "\n")
        return "".join([*((table["heads"], table["rule"]) if kept else ()), *kept, *labelled])

    def _is_label(self, cell: str) -> bool:
        return bool(self._words(*_OWN_LABELS).fullmatch(cell) or self._words("other_keyword").search(cell))

    def _is_aside(self, cells: list[str], heads: list[str]) -> bool:
        """A "no" under "Mandatory minimum?" says nothing against its row."""
        marks = (
            cell for cell, head in zip(cells, heads, strict=False) if not self._words("other_keyword").search(head)
        )
        return any(map(self._words.cues["row_aside"].search, marks))


def _cells(row: str) -> list[str]:
    return [cell.strip() for cell in row.strip().removeprefix("|").removesuffix("|").split("|")]
