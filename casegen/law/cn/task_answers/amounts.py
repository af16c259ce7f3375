"""Which of the figures in a passage is its answer, and which are only steps, parts or remarks."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from casegen.lang.zh.numerals import read_number
from casegen.law.cn.answers.statements import Role, Said, Stance, Statements, Topic
from casegen.law.cn.task_answers.reply import FIGURE, WHOLE
from casegen.lexicon.cues import Cues

_SUM = re.compile(
    rf"(?<![0-9.])(?:[¥￥]({FIGURE})[元圆]?|({FIGURE})[元圆](?:({WHOLE})角)?零?(?:({WHOLE})分)?"
    rf"|(?<![a-z第])(?=[0-9])(?P<bare>{FIGURE})(?=$|[-\n|。;=≈+×÷/~—–或至到→]|,(?![0-9]{{3}})|的一半|减半| or))"
    r"(?!每|/[^0-9¥])整?"
)
_ASIDE = re.compile(r"\([^()]*\)")
_ASIDE_DEPTH = 3
_MOST = 60  # figures of one passage
_TOPIC = Topic("", aside_before=("side_sum",), denial_before=("denial",), denial_after=("sum_denial_after",))


class _Figure(NamedTuple):
    start: int
    end: int
    value: Decimal | None  # None for a vague sum, such as 三四千元
    is_bare: bool


class Amounts:
    def __init__(self, cues: Cues) -> None:
        self._statements: Statements[Decimal] = Statements(cues, _TOPIC)
        self._operand, self._operand_after = cues["operand"], cues["operand_after"]
        self._operation, self._choice, self._filler = cues["operation"], cues["choice"], cues["sum_filler"]
        self._result = cues.compile(f"{cues.source('total')}{cues.source('sum_filler')}?")
        self._alone = cues.compile(rf"(?:^|[,;、\n]){cues.source('sum_filler')}?")

    def answer(self, passage: str, unit: int) -> Decimal | None:
        """None for a range, a choice, or a working with no result. `unit` is that of a figure which has none."""
        text = self._unbracketed(passage)
        figures = list(_figures(text, unit))
        if not (stated := self._stated(text, figures)):
            return None
        chosen = self._chosen(text, stated, figures)
        rivals = (pair for pair in pairwise(stated) if chosen in pair and not _alike(*pair))
        return None if any(self._is_choice(text, *pair) for pair in rivals) else chosen.value

    def in_order(self, passage: str, unit: int) -> Iterator[list[Decimal | None]]:
        """All the sums, and then only those that are neither steps nor remarks."""
        yield [one.value for one in _figures(passage, unit) if not one.is_bare]
        text = self._unbracketed(passage)
        stated = self._stated(text, list(_figures(text, unit)))
        yield [one.value for one in stated]
        steps = [a for a, b in pairwise(stated) if self._operation.match(text, a.end) and self._is_result(text, b)]
        yield [one.value for one in stated if one not in steps]

    def has_choice(self, passage: str) -> bool:
        return any(self._choice.fullmatch(passage, a.end, b.start) for a, b in pairwise(_figures(passage, 1)))

    def _unbracketed(self, passage: str) -> str:
        """A bracket is dropped, unless it goes on with the calculation or offers another sum."""

        def kept(aside: re.Match[str]) -> str:
            inner = f",{aside[0][1:-1]}"
            goes_on = self._operation.match(inner) or self._choice.match(inner)
            return f"{inner}," if goes_on and _SUM.search(inner) else ""

        text = passage
        for _ in range(_ASIDE_DEPTH):
            text = _ASIDE.sub(kept, text)
        return text if _SUM.search(text) else re.sub("[()]", ",", passage)

    def _stated(self, text: str, figures: list[_Figure]) -> list[_Figure]:
        """Those in the answer's own voice, or else the only one that there is."""
        whole = [
            one
            for one in figures
            if not (self._operand.before(text, one.start) or self._operand_after.match(text, one.end))
        ]
        if not all(one.is_bare for one in whole):
            whole = [one for one in whole if not one.is_bare or self._is_result(text, one) or _is_offered(text, one)]
        weighed = [(one, self._statements.weigh(text, Said(one.start, one.start, one.end))) for one in whole]
        standing = [(one, said.role) for one, said in weighed if said.stance != Stance.DENIED]
        return [one for one, role in standing if role == Role.OWN or len(standing) == 1]

    def _chosen(self, text: str, stated: list[_Figure], figures: list[_Figure]) -> _Figure:
        """The opening sum, or else the first line's result; but if that is worked on, the last result."""
        first = stated[0]
        opens = not first.start or self._filler.fullmatch(text, 0, first.start)
        results = [one for one in stated[1:] if self._is_result(text, one)]
        chosen = [first, *(one for one in results if not opens and "\n" not in text[: one.start])][-1]
        later = [one for one in figures if one.start > chosen.start]
        if self._operation.match(text, chosen.end):
            return [chosen, *results][-1]
        reused = any(one.value == chosen.value and one not in stated for one in later)
        if not opens and (reused or "\n" in text[: first.start]):
            return [chosen, *results][-1]
        totals = (one for one in results if _is_total(one, stated))
        return results[-1] if any(not _alike(one, chosen) for one in totals) else chosen

    def _is_result(self, text: str, one: _Figure) -> bool:
        return bool(self._result.before(text, one.start)) or self._is_alone(text, one)

    def _is_alone(self, text: str, one: _Figure) -> bool:
        return bool(self._alone.before(text, one.start)) and text[one.end : one.end + 1] in ",;、。\n|"

    def _is_choice(self, text: str, one: _Figure, other: _Figure) -> bool:
        """Two sums with nothing but a comma between them are one too, unless they are added up."""
        if self._choice.match(text, one.end, other.start) or self._choice.before(text, other.start):
            return True
        return text[one.end : other.start] in (",", "、", ";") and self._is_alone(text, other)


def _figures(text: str, unit: int) -> Iterator[_Figure]:
    for found, _ in zip(_SUM.finditer(text), range(_MOST), strict=False):
        bare = found["bare"] or ""
        yuan, jiao, fen = (read_number(part or "0") for part in (found[1] or found[2] or bare, found[3], found[4]))
        value = None if yuan is None or jiao is None or fen is None else yuan + jiao / 10 + fen / 100
        yield _Figure(*found.span(), value * unit if value and bare[-1:].isdecimal() else value, bool(bare))


def _is_offered(text: str, one: _Figure) -> bool:
    """A figure with no unit that opens the passage, or stands beside another to choose from."""
    return (
        not text[: one.start].strip(":|=")
        or text[one.start - 1] in "或~至到 "
        or text[one.end :][:1] in (*"或~—–至到 ",)
    )


def _alike(one: _Figure, other: _Figure) -> bool:
    """The same sum, perhaps rounded."""
    return one.value is not None and other.value is not None and abs(one.value - other.value) < 1


def _is_total(one: _Figure, stated: list[_Figure]) -> bool:
    return one.value == sum(part.value or 0 for part in stated[: stated.index(one)])
