"""A Markdown table, less the rows and columns that the answer rules out or gives to others."""

import re

from casegen.law.shared.structures import TABLE, Verdicts, rows_of, untabled
from casegen.lexicon.cues import Cue, Cues

_CHARGE = re.compile(r"(?<!犯)罪(?:\(|$)")
_Rows = list[list[str]]


class Tables:
    def __init__(self, cues: Cues, label: Cue) -> None:
        self._label, self._verdicts = label, Verdicts(cues)
        self._topic = cues.compile(f".{{0,4}}{cues.named('charge_label', 'article_label')}")
        others = cues.named("prosecution", "defence", "party", "aside_heading")
        self._other = cues.compile(f"{others}{cues.source('view')}?")
        self._aside = cues["aside_heading"]
        self._remark, self._total, self._term = cues["remark_label"], cues["total_label"], cues["term_label"]

    def __call__(self, text: str) -> str:
        return untabled(TABLE.sub(self._sifted, text), self._label)

    def _sifted(self, table: re.Match[str]) -> str:
        rows = rows_of(table)
        if len({len(row) for row in rows}) > 1:
            return table[0]
        if self._aside.fullmatch(rows[0][0]):
            return ""
        heads, *body = _turned(self._kept(_turned(self._kept(rows))))
        totals = [row for row in body if self._total.fullmatch(row[0]) and len(body) > 2]
        written = [self._line(heads, row) for row in body if row not in totals]
        term = next((at for at, head in enumerate(heads) if at and self._term.fullmatch(head)), len(heads) - 1)
        written += [f"\n{row[0]}{';'.join(row[1:term])}。\n决定执行:{row[term]}" for row in totals[-1:]]
        return "\n".join([f"|{'|'.join(heads)}|", "|-|", *written])

    def _kept(self, rows: _Rows) -> _Rows:
        """The first row heads the others. Turned, the same goes for columns."""
        heads, *body = rows
        body = [row for row in body if self._label.fullmatch(row[0]) or not self._is_ruled_out(heads, row)]
        own = [row for row in body if not self._other.fullmatch(row[0])]
        return [heads, *(own or body)]

    def _is_ruled_out(self, heads: list[str], row: list[str]) -> bool:
        if not (any(map(self._topic.fullmatch, heads)) or _CHARGE.search(row[0])):
            return False
        rejected = any(map(self._verdicts.rules_out, heads[1:], row[1:]))
        return rejected or any(map(self._verdicts.is_other_law, heads, row))

    def _line(self, heads: list[str], row: list[str]) -> str:
        """Beside a label, a remark is no part of the value. The articles of charges that are compared are no list."""
        if self._topic.fullmatch(row[0]) and sum(bool(_CHARGE.search(head)) for head in heads) > 1:
            return f"|{';'.join(row[1:])}"
        if len(row) == 3 and self._label.fullmatch(row[0]) and self._remark.fullmatch(heads[2]):
            return f"|{row[0]}|{row[1]}。{row[2]}|"
        return f"|{'|'.join(row)}|"


def _turned(rows: _Rows) -> _Rows:
    return [list(column) for column in zip(*rows, strict=True)]
