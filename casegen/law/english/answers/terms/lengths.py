"""What is said of a term: the lengths and ranges in a text, and their months."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from casegen.core.case import Ends, TermValue
from casegen.core.term_rules import weight
from casegen.lang.en.numerals import NUMBER, read_number

_MONTHS = {"y": 12, "m": 1, "w": 7 / 30, "d": 1 / 30}
_UNIT = re.compile(r"(?:years?|yrs?|months?|mos?|weeks?|days?)(?![a-z])")
_NUMBER = rf"(?:{NUMBER})(?: \(\d+\))?"
_COUNT, _AND = rf"(?:{_NUMBER}|\ban?(?= ))[ -]?", r"(?:,? and | & |,? |-and-)"
_DAYS = rf"{_COUNT}(?:weeks?|days?)"
_ODD_DAY = r"(?: plus | ?\+ ?| & )(?:1|one|a) day"
_FROM_MONTHS = rf"{_COUNT}(?:months?|mos?)(?:{_AND}{_DAYS}|{_ODD_DAY})?|{_DAYS}"
LENGTH = rf"(?:{_COUNT}(?:years?|yrs?)(?: and a half|{_AND}(?:{_FROM_MONTHS})|{_ODD_DAY})?|{_FROM_MONTHS})(?![a-z])"
OF_A_LENGTH = re.compile(rf"{LENGTH}(?:'s?| of)? $")  # before "probation"
_HEAVIEST = r"(?:life|death)(?![a-z])"
_TO = r"(?:(?<!ty) ?[-~] ?|[ -]to[ -]| through | down to )"
_TERM = re.compile(
    rf"(?<![\w$.§])(?<!\d,)(?:(?P<between>between )?(?P<low>{LENGTH}|{_NUMBER})"
    rf"(?(between) and |(?:{_TO}|(?P<choice>,? or |/)))(?P<high>{LENGTH}|{_HEAVIEST}|{_NUMBER})"
    rf"|(?P<one>{LENGTH}|{_HEAVIEST}|{_NUMBER}))"
)
_PARTS = re.compile(rf"({NUMBER}|\ban?(?= ))(?: \(\d+\))?[ -]?({_UNIT.pattern})?")
_ALONE = re.compile(r"[ )}\]]*(?:[.;(\n!—]|,(?!\d)|- |$)")
MOVES_ON = re.compile(" (?:up |down )?to ")  # after the first of two ranges
_LONGEST_BARE = 1200
_SPELLINGS = {
    re.compile(r"\b(?:(?:a|one|1)[ -])?year[ -]and[ -]a[ -]day\b"): "a year and a day",
    re.compile(r"\b(?<!and )(?:half a|a half[ -]?) ?year\b"): "6 months",
    re.compile(r"\b(?<!half )(?:a|one)(?: full)? decade\b(?! and)"): "10 years",
    re.compile(r"(?<=\d) \((years|months|days)\)(?!:)"): r" \1",
    re.compile(rf"\b(?:about|roughly|around|nearly|just over|just under) {_COUNT}years \((\d+ months)\)"): r"\1",
    re.compile(r"(?<![\d.])[\d.]+(?: months)?(?: [-×x/] [\d./]+(?:%| months)?){1,4} = (?=[\d.]+ months)"): "",
    re.compile(r"(?<=\d) ?(?:±|\+/-) ?\d+"): "",
}


class Length(NamedTuple):
    """`low` is empty unless it is a range or a choice."""

    start: int
    end: int
    low: str
    high: str
    choice: bool
    has_unit: bool
    alone: bool  # no word follows it

    @property
    def bare(self) -> bool:
        return not self.low and self.high.isdecimal()

    @property
    def heaviest(self) -> bool:
        return self.high in ("life", "death")

    def ends(self, unit: str = "months") -> Ends | None:
        """`unit` is that of a number which has none. A single term has equal ends."""
        high = _months(self.high, unit)
        last_unit = _UNIT.search(self.high)
        low = _months(self.low, last_unit[0] if last_unit else unit) if self.low else high
        return None if low is None or high is None or weight(low) > weight(high) else (low, high)

    def moved_to(self, text: str) -> Ends | None:
        """As in "I vary from 33 months to 24 months", which is no range."""
        moves = _UNIT.search(self.low) and text.endswith("from ", 0, self.start)
        return self._replace(low="").ends() if moves and not MOVES_ON.match(text, self.end) else None


def respelt(text: str) -> str:
    """Idioms become plain lengths, a result loses its working, and an estimate its margin."""
    for written, plain in _SPELLINGS.items():
        text = written.sub(plain, text)
    return text


def lengths(text: str) -> Iterator[Length]:
    for found in _TERM.finditer(text):
        words = found["low"] or "", found["one"] or found["high"]
        alone = bool(_ALONE.match(text, found.end()))
        yield Length(*found.span(), *words, bool(found["choice"]), bool(_UNIT.search(found[0])), alone)


def is_single(ends: Ends | None) -> bool:
    return ends is not None and ends[0] == ends[1]


def lies_in(ends: Ends | None, other: Ends) -> bool:
    return ends is not None and weight(other[0]) <= weight(ends[0]) and weight(ends[1]) <= weight(other[1])


def _to_add(sizes: list[tuple[float, float]]) -> list[tuple[float, float]]:
    """Each number with its unit's months. 365 days are a year."""
    if [size for _, size in sizes[:2]] == [12, 1] and sizes[1][0] >= 12:
        return sizes[1:] if sizes[0][0] * 12 == sizes[1][0] else []  # "5 years, 60 months" is no sum
    if [size for _, size in sizes] == [_MONTHS["d"]] and sizes[0][0] > 360:
        return [(sizes[0][0] // 365, 12), (min(sizes[0][0] % 365, 360), _MONTHS["d"])]
    return sizes


def _months(written: str, unit: str) -> TermValue | None:
    if written in ("life", "death"):
        return "life" if written == "life" else "death"
    written, half = written.removesuffix(" and a half"), written.endswith(" and a half")
    parts = [(1 if n in ("a", "an") else read_number(n), _MONTHS[(u or unit)[0]]) for n, u in _PARTS.findall(written)]
    if any(number is None for number, _ in parts):
        return None
    sizes = _to_add([(float(number or 0), size) for number, size in parts])
    months = round(sum(number * size for number, size in sizes) + 6 * half, 2)
    if not sizes or (months > _LONGEST_BARE and not _UNIT.search(written)):
        return None
    return int(months) if months == int(months) else months
