"""A real case, and the same case with one key factor changed."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from casegen.core import Edit, Interval, Json, KeyedRandom
from casegen.core.edits import apply_edits, overlap
from casegen.core.skip import Skip, first_made
from casegen.dsl.declarations.factor_moves import VaryFactor
from casegen.dsl.declarations.templates.offences import ChoiceFactor, NumberFactor
from casegen.generate.edits.analysed_case import AnalysedCase
from casegen.generate.factors.numbers import overlapping
from casegen.generate.factors.reading import FactorReading, mentions, read_factors
from casegen.generate.factors.rewording import descriptions_in, reworded
from casegen.generate.factors.scaling import Scaling, ratios, scaled_alone
from casegen.generate.factors.tiers import Tiers, tiers_of
from casegen.lexicon.cues import any_of

# A rough number, and any new one, keeps its tier even if it is this much off.
_ROUGH_MARGIN, _NEW_MARGIN = Decimal("1.03"), Decimal("1.1")
# Nor is a new number close under the next threshold, where a court may go up a tier, or an estimate close over one.
_CLOSE = Decimal("1.25")
_ROUNDING = Decimal("0.05")


class Side(NamedTuple):
    """One text of the pair."""

    slots: Json
    tier: Interval | None


@dataclass(frozen=True)
class Move:
    edits: tuple[Edit, ...]
    base: Side
    variant: Side
    upwards: bool
    basis: tuple[str, ...]


class _Option(NamedTuple):
    """`reading` is what the new text should read as. Its edits are made only if the tier suits."""

    upwards: bool
    reading: FactorReading
    value: str | Decimal
    edits: Callable[[], list[Edit]]


def move_factor(analysed: AnalysedCase, vary: VaryFactor, key: str, tiered: bool) -> Move:
    """`tiered`: each text's term will be expected within its tier."""
    return _Mover(analysed, vary, key, tiered).move()


class _Mover:
    def __init__(self, analysed: AnalysedCase, vary: VaryFactor, key: str, tiered: bool) -> None:
        self._analysed, self._vary, self._key, self._tiered = analysed, vary, key, tiered
        self._needs_tier = tiered or vary.crosses is not None
        self._offence = vary.offences[analysed.charges[0]]
        self._factor, self._reading = self._offence.factors[vary.name], read_factors(analysed, self._offence)
        if vary.name not in self._reading.stated:
            raise Skip("the factor cannot be read for sure")
        self._stated = self._reading.stated[vary.name]

    def move(self) -> Move:
        self._check_traces(self._analysed)
        factor, own = self._factor, self._reading
        if isinstance(factor, NumberFactor):
            scaling = Scaling(self._analysed, factor, self._stated)
            margin = _ROUGH_MARGIN if scaling.is_rough else Decimal(1)
            own = self._with_number(scaling, 1 / margin, margin)
            options = self._numbers(factor, scaling)
        else:
            options = self._choices(factor)
        tiers = self._own_tiers(own)
        tiered = ((option, self._tiers(option.reading)) for option in options)
        suited = (one for one in tiered if self._suits(tiers.only, one[1].only))
        return first_made(lambda one: self._made(one[0], tiers, one[1]), suited, Skip("no other value suits the tiers"))

    def _check_traces(self, analysed: AnalysedCase) -> None:
        cues = self._factor.cues
        described = descriptions_in(analysed, cues)
        for hit in cues.traces.for_charges(analysed.charges).find(analysed.text):
            if not overlapping(hit.start, hit.end, described):
                raise Skip("something hangs on the factor that cannot move with it", text=analysed.text, hits=[hit])

    def _tiers(self, reading: FactorReading) -> Tiers:
        return tiers_of(self._analysed, self._offence, reading, self._vary.as_of) if self._needs_tier else Tiers()

    def _own_tiers(self, reading: FactorReading) -> Tiers:
        tiers, term = self._tiers(reading), self._analysed.case.term
        if self._needs_tier and not tiers.only:
            raise Skip("the case's tier is not the same everywhere, or cannot be told")
        if tiers.only and term and term not in tiers.only:
            raise Skip("the court's term lies outside the case's tier")
        return tiers

    def _suits(self, own: Interval | None, other: Interval | None) -> bool:
        return not self._needs_tier or (bool(other) and self._vary.crosses in (None, own != other))

    def _ways(self) -> list[bool]:
        fixed = self._vary.upwards
        return list(KeyedRandom(self._key, "way").shuffled([True, False])) if fixed is None else [fixed]

    def _with_number(self, scaling: Scaling, least_times: Decimal, most_times: Decimal) -> FactorReading:
        least, most = scaling.extremes
        span = least * least_times, most * most_times
        return replace(self._reading, numbers=self._reading.numbers | {self._vary.name: span})

    def _numbers(self, factor: NumberFactor, scaling: Scaling) -> Iterator[_Option]:
        margin = _CLOSE if scaling.is_rough else _NEW_MARGIN
        for upwards in self._ways():
            for ratio in ratios(self._vary, upwards, self._key):
                value = Decimal(self._stated.value) * ratio
                if not self._needs_tier or (value <= factor.high if upwards else value >= factor.low):
                    reading = self._with_number(scaling, ratio / margin, ratio * _CLOSE)
                    yield _Option(upwards, reading, value, partial(scaling.edits, ratio))

    def _choices(self, factor: ChoiceFactor) -> Iterator[_Option]:
        """Values are declared from the lightest up. The nearest goes first."""
        name, every, own = self._vary.name, list(factor.choices), self._reading.choices[self._vary.name]
        if self._vary.values:
            before, after = self._vary.values
            if own != (before,):
                raise Skip("the factor has another value")
            later = every.index(after) > every.index(before)
            wanted = [(later if self._vary.upwards is None else self._vary.upwards, after)]
        else:
            sides = {True: every[every.index(own[-1]) + 1 :], False: every[: every.index(own[0])]}
            wanted = [(upwards, value) for upwards in self._ways() for value in sides[upwards]]
        for upwards, value in wanted:
            reading = replace(self._reading, choices=self._reading.choices | {name: (value,)})
            yield _Option(upwards, reading, value, partial(self._reworded, factor, value, upwards))

    def _reworded(self, factor: ChoiceFactor, value: str, upwards: bool) -> list[Edit]:
        ratio = ratios(self._vary, upwards, self._key)[0]
        companions = scaled_alone(self._analysed, factor.cues.companions, ratio)
        return [*reworded(self._analysed, factor, value, self._key), *companions]

    def _made(self, option: _Option, tiers: Tiers, other: Tiers) -> Move:
        analysed, name = self._analysed, self._vary.name
        allowed = self._allowed(tiers.only, other.only)
        edits = sorted([*option.edits(), *self._renamed(tiers.only, other.only)])
        if overlap(edits):
            raise Skip("two edits overlap")
        again = self._read_again(analysed.of(apply_edits(analysed.text, edits)), option)
        sides = (
            Side({factor: stated.plain for factor, stated in reading.stated.items()}, tier)
            for reading, tier in zip((self._reading, again), allowed, strict=True)
        )
        upwards = tiers.only < other.only if tiers.only and other.only and tiers.only != other.only else option.upwards
        basis = tuple(dict.fromkeys((*self._offence.basis, *tiers.basis, *other.basis)))
        return Move(tuple(replace(edit, rule=name) for edit in edits), next(sides), next(sides), upwards, basis)

    def _allowed(self, own: Interval | None, other: Interval | None) -> tuple[Interval | None, Interval | None]:
        """A ground for going below a tier takes its minimum away. Only a move down then still binds the new text."""
        analysed = self._analysed
        if not (self._tiered and own and other and (own.low or other.low)):
            return own, other
        if not analysed.jurisdiction.statutes.may_go_below_tier(analysed.charges, analysed.text):
            return own, other
        if not other < own:
            raise Skip("a circumstance may take the term below its tier")
        return replace(own, low=0), replace(other, low=0)

    def _renamed(self, own: Interval | None, other: Interval | None) -> list[Edit]:
        """The words by which the statute calls a tier move with it."""
        factor, names = self._factor, self._factor.cues.names
        found = list(re.finditer(any_of(names), self._analysed.text))
        if not found or not isinstance(factor, NumberFactor):
            return []
        named = {band.interval: name for t in factor.tables for band, name in zip(t.bands, names, strict=False)}
        if not own or not other or other not in named or any(one[0] != named.get(own) for one in found):
            raise Skip("the facts name a tier that cannot be moved with the factor")
        return [Edit(*one.span(), named[other]) for one in found if own != other]

    def _read_again(self, edited: AnalysedCase, option: _Option) -> FactorReading:
        name, again = self._vary.name, read_factors(edited, self._offence)
        stated = again.stated.get(name)
        if isinstance(option.value, str):
            holds = option.value in again.choices[name] and not set(again.choices[name]) & {
                *self._reading.choices[name]
            }
        else:
            holds = bool(stated and abs(Decimal(stated.value) / option.value - 1) <= _ROUNDING)
        before, after = ({**one.choices, **one.numbers, name: None} for one in (self._reading, again))
        if not stated or not holds or before != after:
            raise Skip("the changed facts do not read as they should", text=edited.text)
        if self._needs_tier and mentions(edited, self._offence.unsettled):
            raise Skip("no other value suits the tiers")
        if isinstance(self._factor, NumberFactor):
            self._check_traces(edited)
        return again
