"""The Criminal Law's charges, penalties and provisions, as the lexicons hold them."""

import re
import sys
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache

from casegen.core import Interval, Term
from casegen.core.capabilities.statutes import PenaltyRange
from casegen.core.errors import suggestion
from casegen.core.period import Period
from casegen.core.words import Word
from casegen.lang.zh.quantities import ChineseQuantities
from casegen.lexicon import Lexicons

_PARAGRAPHS = re.compile("(?:第[^第]+[款项])+$")
_ANY_PENALTY = Interval(0, 180, life=True, death=True)  # Articles 33 and 45
_BELOW = "below "
_DETENTION = 6  # Article 42: its most months, and a fixed term's fewest
_NEXT_TIER_DOWN = {180: 84, 120: 36, 84: 36}  # by a tier's foot, the lowest that the next one's can be


def _interval(row: Word, most_months: int = _ANY_PENALTY.high) -> Interval:
    least, most = row.columns.get("min", ""), row.columns.get("max", "")
    months = int(most) if most.isdecimal() else most_months
    return Interval(int(least) if least.isdecimal() else 0, months, most in ("life", "death"), most == "death")


def _combined(ranges: list[Interval]) -> Interval:
    """Article 69: from the heaviest term up to their sum, but at most 1, 20 or 25 years."""
    total = sum(one.high for one in ranges)
    cap = 12 if all(one.high <= _DETENTION for one in ranges) else 240 if total < 420 else 300
    life, death = any(one.life for one in ranges), any(one.death for one in ranges)
    return Interval(max(one.low for one in ranges), min(total, cap), life, death)


class CriminalLaw:
    provisions = "provisions"
    sample_citation = "刑法 第…条"
    article_number = r"\d+(-\d+|之.)?"
    vary_by_region = True  # each province sets its own thresholds
    prelude: str | None = "law/screening.case"

    def __init__(self, lexicons: Lexicons) -> None:
        self._lexicons, self._quantities = lexicons, ChineseQuantities(lexicons)
        self._penalty_ranges = lru_cache(1024)(self.penalty_range)

    @property
    def charges(self) -> Collection[str]:
        return self._lexicons["charge_names"].words

    def charge_hint(self, written: str) -> str:
        known = [entry.text for name in ("charge_names", "not_charges") for entry in self._lexicons[name].entries]
        if written in known:
            return ""
        bare = written.removesuffix("罪")
        # 贩卖毒品 is short for a selective charge that holds all its characters.
        fuller = min((name for name in known if set(bare) <= set(name)), key=len, default="")
        hint = f"Did you mean '{fuller}'?" if fuller else suggestion(bare, known)
        rule = "A charge is written in full, without 罪. Add one of your own to the lexicon charge_names."
        return f"{hint} {rule}".strip()

    def other_articles(self, charge: str, article: str) -> list[str]:
        rows = self._lexicons["charge_articles"].for_charges((charge,))
        return [] if rows.found_in(article) else [row.text for row in rows.entries if charge in row.charges]

    def penalty_range(self, charge: str) -> PenaltyRange | None:
        ranges = self._lexicons["statutory_ranges"]
        if not (row := ranges.words.get(charge)):
            return None
        least, most = row.columns.get("min", ""), row.columns.get("max", "")
        ends = (entry.columns.get("max", "") for entry in ([row] if most.isdecimal() else ranges.entries))
        months = max(map(int, filter(str.isdecimal, ends)), default=sys.maxsize)
        top = [f"{months} months" * (months < sys.maxsize), most * (not most.isdecimal())]
        return PenaltyRange(_interval(row, months), f"{least} .. {' or '.join(filter(None, top))}", row.where)

    def lawful_range(
        self,
        charges: Collection[str],
        facts: str,
        real: Term | None,
        tiers: Mapping[str, Interval] | None = None,
        days: Period | None = None,
    ) -> Interval | None:
        """A petty offence may go unpunished (Article 37). A grave one leaves its tier only on a ground (Article 63).

        A court that went below the range had such a ground, whether or not the facts name it.
        """
        ranges = [self._tier(charge, facts, (tiers or {}).get(charge), days) for charge in charges]
        allowed = _combined(ranges or [_ANY_PENALTY])
        if allowed.low <= _DETENTION or (real and real.kind == "months" and real.months < allowed.low):
            return replace(allowed, low=0)
        grounds = {hit.entry for hit in self._lexicons["reducing_grounds"].for_charges(tuple(charges)).find(facts)}
        if len(grounds) > 1 or any(ground.columns.get("exempts") for ground in grounds):
            return replace(allowed, low=0)
        if self._may_be_accessory(facts):
            return replace(allowed, low=0)
        return replace(allowed, low=_NEXT_TIER_DOWN.get(allowed.low, 0)) if grounds else allowed

    def _may_be_accessory(self, facts: str) -> bool:
        """In a joint crime, a court may find anyone but a plain leader to be one (Article 27)."""
        joint = any(hit.entry.columns.get("joint") for hit in self._lexicons["possible_reductions"].find(facts))
        return joint and not self._lexicons["leader_cues"].found_in(facts)

    def _tier(self, charge: str, facts: str, read: Interval | None, days: Period | None) -> Interval:
        """What the offence's range, the tier that was read, and the tiers that the facts plainly stay in all allow."""
        rows = (hit.entry for hit in self._lexicons["plain_tiers"].for_charges((charge,)).find(facts))
        plain = (_interval(row) for row in rows if self._stays_below(row, facts))
        bounds = [self._range_then(charge, days), *plain, *filter(None, [read])]
        high = min(one.high for one in bounds)
        low = min(max(one.low for one in bounds), high)
        return Interval(low, high, all(one.life for one in bounds), all(one.death for one in bounds))

    def _stays_below(self, row: Word, facts: str) -> bool:
        """A row's column `below UNIT` holds if all the numbers in that unit, whosever they are, add up to less.

        The facts must have a number in one of the row's units.
        """
        limits = {name.removeprefix(_BELOW): row.number(name) for name in row.columns if name.startswith(_BELOW)}
        sums = [(self._at_most(facts, unit), limit) for unit, limit in limits.items() if limit]
        return not sums or (any(most for most, _ in sums) and all(most < limit for most, limit in sums))

    def _at_most(self, facts: str, unit: str) -> Decimal:
        found = self._quantities.find(facts, unit)
        values = [one.value for one in found if one.value is not None]
        doubts = (hit.entry.columns.get("unit") for hit in self._lexicons["open_totals"].find(facts))
        if len(values) < len(found) or unit in doubts:
            return Decimal("Infinity")
        most = sum(values, Decimal(0))
        adds_up_the_rest = len(found) > 2 and any(one.total and one.value == most / 2 for one in found)
        return most / 2 if adds_up_the_rest else most

    def _range_then(self, charge: str, days: Period | None) -> Interval:
        """An act keeps the law of its day where that is lighter (Article 12). It lies somewhere within `days`."""
        today = known.allowed if (known := self._penalty_ranges(charge)) else _ANY_PENALTY
        if not (row := self._lexicons["earlier_ranges"].words.get(charge)):
            return today
        earlier, until = _interval(row), row.columns.get("until")
        if not until or (days and days.last.isoformat() <= until):
            return earlier
        return today if days and days.first.isoformat() > until else replace(today, low=min(today.low, earlier.low))

    def may_go_below_tier(self, charges: tuple[str, ...], facts: str) -> bool:
        lexicons = (self._lexicons[name] for name in ("reducing_grounds", "possible_reductions"))
        return any(grounds.for_charges(charges).found_in(facts) for grounds in lexicons)

    def unlisted(self, citation: str) -> Iterator[str]:
        """A citation is like 刑法 第十七条、第六十七条第三款；…. An article's row covers its paragraphs."""
        provisions = self._lexicons[self.provisions]
        for source in re.split("[;；]", citation.partition(" (")[0]):
            law, _, listed = source.strip().partition(" ")
            for part in listed.split("、") if not law.isascii() else ():  # English is a remark, and no provision
                named, article = (f"{law} {one}".strip() for one in (part, _PARAGRAPHS.sub("", part)))
                if not _PARAGRAPHS.fullmatch(part) and named not in provisions and article not in provisions:
                    yield named
