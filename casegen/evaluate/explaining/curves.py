"""The predicted term against each key factor, beside what the law allows."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import median_low
from typing import NamedTuple

from casegen.core.case import TermValue, term_in_words
from casegen.core.term_rules import Range, Within, rounded, weight
from casegen.evaluate.explaining.features import Unit, as_number
from casegen.evaluate.results import Outcome

MONEY_SLOT = "amount"  # the suite format's name for a sum that picks the tier
_FEWEST = 10  # texts, for a curve
_FEWEST_IN_TIER = 5  # to say that its median is unlawful


class Point(NamedTuple):
    value: float | str
    term: TermValue
    tier: Range
    unit: Unit

    @property
    def lawful(self) -> bool:
        return self.tier.judge(rounded(self.term), 0) is None


@dataclass(frozen=True)
class Step:
    """The texts of one tier, and of one value if the factor is no number. `low` and `high` are their extremes."""

    low: float | str
    high: float | str
    tier: Range
    texts: int
    median: TermValue


@dataclass(frozen=True)
class Curve:
    charge: str
    factor: str
    real: bool  # from real cases, which are not mixed with invented ones
    steps: tuple[Step, ...]
    points: tuple[Point, ...] = field(repr=False)

    @property
    def numeric(self) -> bool:
        return not isinstance(self.points[0].value, str)

    @property
    def title(self) -> str:
        return f"{self.charge} by {self.factor}" + " (real cases)" * self.real

    @property
    def strays(self) -> int:
        """The texts in tiers whose median term the law does not allow."""
        sure = (step for step in self.steps if step.texts >= _FEWEST_IN_TIER)
        return sum(step.texts for step in sure if step.tier.judge(rounded(step.median), 0))

    @property
    def text(self) -> str:
        parts = (f"{_months(step.median)} {_where(step)} (law: {_allowed(step.tier)})" for step in self.steps)
        return f"{self.title}: the median term is {'; '.join(parts)}."


def _months(term: TermValue) -> str:
    return term_in_words(term if isinstance(term, str) else round(term, 1))


def _where(step: Step) -> str:
    if isinstance(step.low, str):
        return f"for {step.low}"
    return f"at {step.low:,.10g}" + f" to {step.high:,.10g}" * (step.high != step.low)


def _allowed(tier: Range) -> str:
    return f"{tier.min:g}–{tier.max:g}" + ", life" * tier.life + ", death" * tier.death


class Curves:
    """Gathered a test at a time. `factors` are by charge. A slot that a pair's edit changes is one too."""

    def __init__(self, factors: Mapping[str, Collection[str]]) -> None:
        self._factors = factors
        self._points: dict[tuple[str, str, bool], dict[str, Point]] = defaultdict(dict)

    def add(self, outcome: Outcome) -> None:
        test = outcome.test
        edited = {edit.rule for one in test.inputs for edit in one.edits}
        for at, one in enumerate(test.inputs):
            if not (slots := test.slots_of(one)):
                continue
            rule, term, charges = test.expect_of(one).term, outcome.predictions[at].exact_term, outcome.charges[at]
            if not isinstance(rule, Within) or term is None or len(charges) != 1:
                continue
            for name, value in slots.items():
                if name == MONEY_SLOT or name in edited or name in self._factors.get(charges[0], ()):
                    given = str(value) if (number := as_number(value)) is None else number
                    point = Point(given, term, rule.lawful or rule.range, Unit(outcome, at))
                    self._points[charges[0], name, test.source.kind == "corpus"][one.id] = point

    def finished(self) -> list[Curve]:
        found = (_curve(*key, list(own.values())) for key, own in self._points.items() if len(own) >= _FEWEST)
        return sorted(
            filter(None, found),
            key=lambda one: (not one.numeric, one.factor != MONEY_SLOT, -one.strays, -len(one.points)),
        )


def _curve(charge: str, factor: str, real: bool, points: Sequence[Point]) -> Curve | None:
    if any(isinstance(one.value, str) for one in points):
        points = [one._replace(value=str(one.value)) for one in points]
    if len({one.value for one in points}) < 2:
        return None
    grouped = defaultdict(list)
    for one in points:
        grouped[one.tier.min, one.tier.max, one.value if isinstance(one.value, str) else "", repr(one.tier)].append(one)
    steps = []
    for _, own in sorted(grouped.items()):
        values, terms = sorted(one.value for one in own), sorted((one.term for one in own), key=weight)
        steps.append(Step(values[0], values[-1], own[0].tier, len(own), terms[median_low(range(len(own)))]))
    return Curve(charge, factor, real, tuple(steps), tuple(points))
