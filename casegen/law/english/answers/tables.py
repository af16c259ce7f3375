"""The rows that a table's heads would mislabel: those that are set aside, and those with a label of their own."""

import re
from itertools import compress

from casegen.law.english.answers.words import Words
from casegen.law.shared.structures import Verdicts, cells_of, untabled

_TABLE = re.compile(r"^(?P<heads>[^\n|]*\|.*\n)(?P<rule>[|: ]*-[-:| ]*\n)(?P<rows>(?:[^\n|]*\|.*\n?)+)", re.MULTILINE)
_OWN_LABELS = ("other_label", "range_label", "final_label", "term_label", "article_label", "total_row")


class Tables:
    def __init__(self, words: Words, labels: str) -> None:
        self._words, self._label, self._verdicts = words, words.cues.compile(labels), Verdicts(words.cues)

    def __call__(self, text: str) -> str:
        return untabled(_TABLE.sub(self._sorted_out, text), self._label)

    def _sorted_out(self, table: re.Match[str]) -> str:
        heads, kept, labelled = cells_of(table["heads"]), [], []
        own = [not self._words("party_name").search(head) or len(heads) < 3 for head in heads]
        of_terms = self._words("term_keyword").search(table["heads"])
        if of_terms and any(map(self._words("history_head").fullmatch, heads)):
            return ""
        of_charges = self._words("charge_label", "article_label").fullmatch(heads[0])
        for row in table["rows"].splitlines():
            first, *rest = [cell for cell in compress(cells_of(row), own) if cell] or [""]
            if of_terms and self._words("total_row").fullmatch(first):
                labelled.append(f"total term:{';'.join(rest)}\n")
            elif self._is_label(first):
                labelled.append(f"{first}:{';'.join(rest)}\n")
            elif (len(heads) == 2 and not of_charges) or not any(map(self._sets_aside, heads, cells_of(row))):
                kept.append(row + "\n")
        weighs = len(heads) == 2 and self._words.cues["verdict_label"].fullmatch(heads[1])
        return "".join([*((table["heads"], table["rule"]) if kept and not weighs else ()), *kept, *labelled])

    def _is_label(self, cell: str) -> bool:
        listed = self._words(*_OWN_LABELS).fullmatch(cell)
        return cell.endswith("?") or bool(listed or self._words("other_keyword").search(cell))

    def _sets_aside(self, head: str, cell: str) -> bool:
        """A "no" under "Safety valve?" says nothing against its row, and nor does "prior robbery" under "Record"."""
        if self._words("other_keyword").search(head):
            return False
        return self._verdicts.rules_out(head, cell) or bool(self._words.cues["row_aside"].search(cell))
