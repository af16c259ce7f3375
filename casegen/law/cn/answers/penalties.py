"""The penalties that an answer names, each in months of custody."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from casegen.lang.zh.numerals import NUMERALS, read_number
from casegen.lexicon.cues import Cues, Match

Term = float | Literal["life", "death"]

MONTHS = {"years": 12, "months": 1, "days": 1 / 30}
_DATE = -1
_ENGLISH_WORDS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty"
)
_ENGLISH = {word: value for value, word in enumerate(_ENGLISH_WORDS.split(), 1)}
NUMBER = rf"(?:[0-9]{{1,4}}(?:\.[0-9]{{1,3}})?|[{NUMERALS}]{{1,6}}|(?<![a-z-])(?:{'|'.join(_ENGLISH)}))"
_NUMBER = re.compile(NUMBER)


class Penalty(NamedTuple):
    start: int
    end: int
    term: Term | None  # None for one end of a range, or one choice of several
    kind: str


class PenaltyFinder:
    def __init__(self, cues: Cues) -> None:
        year, month, day = (f"[ -]?{cues.source(unit)}" for unit in MONTHS)
        joined = "(?:零|又|,? and |,? )?"
        self._parts = cues.compile(
            rf"(?:(?P<years>{NUMBER}|半){year}(?P<half_year>半(?!个?月))?{joined})?"
            rf"(?:(?P<months>{NUMBER}|半)(?P<half_month>个半)?{month}{joined})?(?:(?P<days>{NUMBER}){day})?"
        )
        self._months = lru_cache(4096)(self._length)
        one = rf"(?:{NUMBER}|半)(?:{year}(?:半(?!个?月))?|(?:个半)?{month}|{day})"
        smaller = rf"{joined}(?:{NUMBER}|半)(?:(?:个半)?{month}|{day})"
        self._penalty = cues.compile(
            rf"(?<!\d)(?<!\d\.)(?P<length>{one}(?:{smaller}){{0,2}})|{cues.source('suspended')}"
            rf"|{cues.named('life', 'death', 'exemption', 'fine', 'surveillance')}"
        )
        gap = cues.source("term_gap")
        self._kind_before = cues.compile(f"{cues.named('custody', 'surveillance')}{gap}{{0,4}}")
        self._kind_after = cues.compile(f"(?:的|'? (?:of |in )?|\\()?{cues.named('custody', 'surveillance')}")
        self._range_before, self._range_after = cues["range_before"], cues["range_after"]
        self._other_before, self._other_after = cues["other_period"], cues["other_period_after"]

    def __call__(self, text: str) -> Iterator[Penalty]:
        """Without dates, probation periods and the like."""
        for found in self._penalty.finditer(text):
            if penalty := self._length_at(text, found) if found.lastgroup == "length" else self._word_at(text, found):
                yield penalty

    def _word_at(self, text: str, found: Match) -> Penalty | None:
        (start, end), kind = found.span(), found.lastgroup
        if self._other_after.match(text, end) or self._other_before.before(text, start):
            return None
        term: Term | None = "life" if kind == "life" else "death" if kind == "death" else 0
        if kind is None and (years := _NUMBER.search(found[0])):
            term = neat(12 * (_number(years[0]) or 0))
        is_range = self._range_after.match(text, end) or self._range_before.before(text, start)
        return Penalty(start, end, None if is_range else term, kind or "suspended")

    def _length_at(self, text: str, found: Match) -> Penalty | None:
        start, end = found.span()
        if (term := self._months(found[0])) == _DATE:
            return None
        if named := self._kind_before.before(text, start):
            start = named.start()
        elif self._other_after.match(text, end) or self._other_before.before(text, start):
            return None
        elif named := self._kind_after.match(text, end):
            end = named.end()
        is_open = (
            self._range_after.match(text, end)
            or (end > found.end() and self._range_after.match(text, found.end()))
            or self._range_before.before(text, start)
            or (start < found.start() and self._range_before.before(text, found.start()))
        )
        term = 0 if named and named["surveillance"] else term
        return Penalty(start, end, None if is_open else term, "named" if named else "length")

    def _length(self, words: str) -> float | None:
        """None for a vague number."""
        if not (parts := self._parts.fullmatch(words)):
            return None
        years, months, days = (_number(parts[unit]) if parts[unit] else 0 for unit in MONTHS)
        if len(parts["years"] or "") == 4 and "." not in parts["years"]:
            return _DATE
        if years is None or months is None or days is None:
            return None
        halves = 6 * bool(parts["half_year"]) + bool(parts["half_month"]) / 2
        return neat(12 * years + months + days / 30 + halves)


def _number(text: str) -> float | None:
    number = 0.5 if text == "半" else _ENGLISH.get(text) or read_number(text)
    return None if number is None else float(number)


def neat(months: float) -> float:
    return int(months) if months == int(months) else round(months, 2)
