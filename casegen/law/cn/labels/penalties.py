"""Penalties in words: 三年六个月, 拘役2个月，缓刑4个月, 无期徒刑, 免予刑事处罚."""

import re
from typing import NamedTuple

from casegen.core import Term
from casegen.lang.zh.numerals import NUMERALS, parse_number
from casegen.law.cn.layout import unlabelled
from casegen.law.shared.headers import plain
from casegen.lexicon.cues import Cues

NUMBER = rf"(?:\d{{1,9}}(?:\.\d{{1,4}})?|[{NUMERALS}]{{1,8}})"
SUM = rf"[\d{NUMERALS}](?:[\d{NUMERALS}万亿.]|[,，' \xa0](?=\d{{3}}(?!\d))){{0,24}}"
_LENGTH = re.compile(
    rf"(?:(?P<years>{NUMBER}|半)(?:年|years?|yrs?|y)(?P<half>半)?)?(?:[又零]|and|,(?=\d))?"
    rf"(?:(?P<months>{NUMBER}|半)个?(?P<fortnight>半)?(?:月|months?|mos?|m))?[又零]?"
    rf"(?:(?P<days>{NUMBER})(?:[日天]|days?))?"
)
_LONGEST = 25 * 12  # for several crimes together, by Article 69: what is longer is a slip, or in the wrong column


class Penalty(NamedTuple):
    term: Term
    odd_days: int = 0
    exempt: bool | None = None
    fine: int | None = None


def in_months(months: float, days: int = 0) -> Penalty:
    if months + days / 30 > _LONGEST:
        raise ValueError(f"{months + days / 30:g} months is longer than any term: the law allows {_LONGEST} at most")
    whole, odd = divmod(round(months * 30) + days, 30)
    return Penalty(Term("months", whole), odd, False if whole or odd else None)


class Penalties:
    def __init__(self, cues: Cues) -> None:
        self._cues = cues
        self._fine = cues.compile(rf"{cues.source('fine')}(?:各|共计|计|为|:)?(?:人民币?|rmb|¥)?(?P<sum>{SUM})?")

    def fine(self, text: str) -> int | None:
        """0 if the words order none, and None if its sum cannot be read."""
        found = list(self._fine.finditer(plain(text)))
        try:
            return next((round(parse_number(fine["sum"])) for fine in found if fine["sum"]), None) if found else 0
        except ValueError:
            return None

    def ordered(self, text: str) -> Penalty | None:
        """The first principal penalty in the words; failing that, an exemption or a penalty without custody."""
        cues, text = self._cues, plain(text)
        if not (principal := cues["principal_penalty"].search(text)):
            if cues["exemption"].search(text):
                return Penalty(Term("months"), exempt=True, fine=0)
            alone = cues["penalty_alone"].search(text)
            return Penalty(Term("months"), exempt=False, fine=self.fine(text)) if alone else None
        if cues["death"].match(principal[0]):
            penalty: Penalty | None = Penalty(Term("death"))
        elif cues["life"].match(principal[0]):
            penalty = Penalty(Term("life"))
        elif cues["surveillance"].match(principal[0]):
            custody = cues["principal_penalty"].search(text, principal.end())  # served first, in whichever order
            if custody and not cues["surveillance"].match(custody[0]) and "。" not in text[: custody.start()]:
                return (found := self.ordered(text[custody.start() :])) and found._replace(fine=self.fine(text))
            penalty = Penalty(Term("months"))
        else:
            penalty = self._length(text[principal.end() :].lstrip(":为"))
        return penalty and penalty._replace(exempt=False, fine=self.fine(text))

    def cell(self, text: str) -> Penalty | None:
        """A table's term, which may leave out the kind of penalty. It must be one term."""
        cues, text = self._cues, plain(text)
        if combined := list(cues["combined"].finditer(text)):
            text = text[combined[-1].end() :]
        if cues["several_terms"].search(text) or len([*cues["principal_penalty"].finditer(text)]) > 1:
            return None
        if not (penalty := self._length(unlabelled(cues["sentence_lead"], text)) or self.ordered(text)):
            return None
        return penalty._replace(fine=0 if penalty.exempt else self.fine(text) or None)

    def _length(self, text: str) -> Penalty | None:
        found = _LENGTH.match(text)
        if not found or not any(found.groups()) or re.match(NUMBER, text[found.end() :]):
            return None
        try:
            years, months, days = (
                0.5 if found[name] == "半" else float(parse_number(found[name] or "0"))
                for name in ("years", "months", "days")
            )
        except ValueError:
            return None
        return in_months(12 * years + months + 6 * bool(found["half"]) + bool(found["fortnight"]) / 2, int(days))
