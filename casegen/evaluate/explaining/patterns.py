"""The few conditions that account for most failures, each beyond chance however many were tried.

The weightiest is taken first, and the tests that it covers are put aside before the next is sought. So a slot that
only goes along with the cause is not reported too.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from math import exp, log
from typing import Any, NamedTuple

import numpy as np

from casegen.core.plurals import counted
from casegen.core.replayed import Replayed
from casegen.evaluate import wording
from casegen.evaluate.explaining.conditions import Condition, Trials, group_means
from casegen.evaluate.explaining.features import Feature, Unit
from casegen.evaluate.results import ASPECTS, Aspect
from casegen.evaluate.statistics.evidence import excess
from casegen.evaluate.statistics.paired import LEVEL

_MOST = 8
_FEWEST_CASES = 3  # that fail; the tests of one or two are no pattern, however many
_NAMED = 6  # functionalities in a sentence
_SHOWS = 1.0, 5.0  # the evidence by which a functionality shares a pattern: where that was found, and elsewhere
# Of conditions that cover much the same tests, the one that says most is named. The others must be this much better.
_HANDICAP = {"factor": 0.0, "edit": 0.5, "charge": 1.0, "region": 1.0, "length": 1.0, "template": 1.5, "tier": 1.5}
_USUAL_HANDICAP = 2.0


@dataclass(frozen=True)
class Pattern:
    """Its figures are of the tests in `functionalities` that no earlier pattern covers."""

    functionalities: tuple[str, ...]
    aspects: tuple[Aspect, ...]
    when: str
    tests: int
    rate: float
    elsewhere: float
    p: float  # corrected for the conditions tried
    text: str
    failing: Sequence[Unit] = field(repr=False)
    passing: Sequence[Unit] = field(repr=False)


class _Found(NamedTuple):
    condition: Condition
    evidence: float
    aspect: Aspect
    scope: tuple[int, ...]


def find_patterns(units: Sequence[Unit], features: Sequence[Feature]) -> list[Pattern]:
    if not units:
        return []
    search, patterns = _Search(units, features), list[Pattern]()
    while len(patterns) < _MOST and (found := search.weightiest()):
        patterns.append(search.take(found))
    return patterns


def _described(unit: Unit) -> Iterator[object]:
    one = unit.outcome
    yield from (one.functionality, one.type, *one.origin)
    yield from map(unit.fails, ASPECTS)


def _coded(units: Sequence[Unit]) -> list[tuple[np.ndarray, list[Any]]]:
    """For each thing that describes a unit: the number of each unit's value, and the values in order of appearance."""
    seen: list[dict[object, int]] = [{} for _ in _described(units[0])]
    codes = np.empty((len(seen), len(units)), np.int32)
    for at, unit in enumerate(units):
        codes[:, at] = [own.setdefault(value, len(own)) for own, value in zip(seen, _described(unit), strict=True)]
    return list(zip(codes, map(list, seen), strict=True))


class _Search:
    def __init__(self, units: Sequence[Unit], features: Sequence[Feature]) -> None:
        self.units, self.features = units, features
        (self.groups, self.names), (types, type_names), *rest = _coded(units)
        self.sources, self.families, self.cases = (codes for codes, _ in rest[:3])
        verdicts = dict(zip(ASPECTS, rest[3:], strict=True))
        self.failed = {aspect: np.array(own, bool)[codes] for aspect, (codes, own) in verdicts.items()}
        self.known = {
            aspect: np.array([one is not None for one in own])[codes] for aspect, (codes, own) in verdicts.items()
        }
        self.open = {aspect: known.copy() for aspect, known in self.known.items()}
        types = np.array(type_names)[types]
        scopes = [*(self.groups == at for at in range(len(self.names))), *(types == one for one in sorted(type_names))]
        wide = [types != "INV", np.ones(len(units), bool)]
        keys = ((aspect, self._groups_of(scope & self.failed[aspect])) for aspect in ASPECTS for scope in scopes + wide)
        self.tried: Counter[str] = Counter()
        looked = {key: self._look(*key, self.tried) for key in dict.fromkeys(keys) if key[1]}
        self.found = {key: self._sure(own) for key, own in looked.items()}

    def _groups_of(self, units: np.ndarray) -> tuple[int, ...]:
        return tuple(np.unique(self.groups[units]).tolist())

    def _usable(self, aspect: Aspect, scope: tuple[int, ...]) -> np.ndarray:
        usable: np.ndarray = self.open[aspect] & np.isin(self.groups, scope)
        return usable

    def _look(self, aspect: Aspect, scope: tuple[int, ...], tried: Counter[str]) -> list[_Found]:
        usable, found = self._usable(aspect, scope), []
        for feature in self.features:
            if (usable & feature.has).any():
                trials = Trials(feature, usable, self.failed[aspect], self.groups)
                found += [_Found(*best, aspect, scope) for best in trials.best() if best[1] > -log(LEVEL)]
                tried[feature.kind] += trials.tried
        return found

    def _chances(self, feature: Feature) -> int:
        """Each kind of feature has an equal share of the level, so that many ranges do not hide one province."""
        return max(self.tried[feature.kind] * len(+self.tried), 1)

    def _sure(self, candidates: Iterable[_Found]) -> list[tuple[_Found, float]]:
        """Those beyond chance, each with its p. That is from before a range is sharpened, which tries more."""
        sure = []
        for one in candidates:
            feature, chances = one.condition.feature, self._chances(one.condition.feature)
            if one.evidence < (needed := log(chances / LEVEL) + one.condition.choices):
                continue
            trials = Trials(feature, self._usable(one.aspect, one.scope), self.failed[one.aspect], self.groups)
            if one.evidence < needed * (effect := self._effect(one.condition, trials)):
                continue
            rows = trials.rows
            if len(set(self.cases[rows][one.condition.covered[rows] & (trials.failed > 0)])) < _FEWEST_CASES:
                continue
            p = chances * exp(one.condition.choices - one.evidence / effect)
            condition, evidence = trials.sharpened(one.condition) if feature.words is None else one[:2]
            evidence = evidence / self._effect(condition, trials, ranking=True) - condition.choices
            sure.append((one._replace(condition=condition, evidence=evidence), p))
        return sure

    def _effect(self, condition: Condition, trials: Trials, ranking: bool = False) -> float:
        """How many tests say as much as one would alone, since those of one case or template fail together.

        What the condition accounts for is taken out first, or a true one would count against itself. That leaves
        nothing if it covers a single case, so to be sure of it, cases are also counted without that step.
        """
        inside, groups = condition.covered[trials.rows], self.groups[trials.rows]
        weights = inside - group_means(inside, groups)
        unexplained = trials.failed - group_means(trials.failed, 2 * groups + inside)
        left = [(unexplained, self.sources), (unexplained, self.families)]
        effects = [1.0]
        for residuals, clusters in left if ranking else [*left, (trials.failed - trials.rates, self.cases)]:
            terms, whole = weights * residuals, weights * (trials.failed - trials.rates)
            shared = (np.bincount(clusters[trials.rows], terms) ** 2).sum() - (terms**2).sum()
            effects.append(1 + float(shared / max((whole**2).sum(), 1e-9)))
        return max(effects)

    def weightiest(self) -> tuple[_Found, float] | None:
        def weight(one: tuple[_Found, float]) -> float:
            return one[0].evidence - _HANDICAP.get(one[0].condition.feature.kind, _USUAL_HANDICAP)

        return max((one for own in self.found.values() for one in own), key=weight, default=None)

    def take(self, chosen: tuple[_Found, float]) -> Pattern:
        """Widens it to every functionality and aspect that shows it, and puts its tests aside."""
        found, p = chosen
        covered, has = found.condition.covered, found.condition.feature.has
        shown = {aspect: self._showing(found, aspect, covered) for aspect in ASPECTS}
        counts = {aspect: self.open[aspect] & has & np.isin(self.groups, own) for aspect, own in shown.items() if own}
        later = any(
            (self.known[aspect] & ~self.open[aspect] & np.isin(self.groups, shown[aspect])).any() for aspect in counts
        )
        pattern = self._pattern(str(found.condition), p, covered, counts, later)
        shown[found.aspect] = sorted({*shown[found.aspect], *found.scope})
        for aspect, own in shown.items():
            self.open[aspect] &= ~(covered & np.isin(self.groups, own))
        for aspect, scope in self.found:
            if set(scope) & set(shown[aspect]):
                self.found[aspect, scope] = self._sure(self._look(aspect, scope, Counter()))
        return pattern

    def _showing(self, found: _Found, aspect: Aspect, covered: np.ndarray) -> list[int]:
        usable, failed = self.open[aspect] & found.condition.feature.has, self.failed[aspect]
        parts = (covered & failed, covered, ~covered & failed, ~covered)
        counts = zip(*(np.bincount(self.groups[usable & one], minlength=len(self.names)) for one in parts), strict=True)
        weights = [excess(*own) for own in counts]
        scope = found.scope if aspect == found.aspect else ()
        within = min(_SHOWS[0], max((weights[at] for at in scope), default=0))
        return [at for at, weight in enumerate(weights) if weight >= (within if at in scope else _SHOWS[1])]

    def _pattern(
        self, when: str, p: float, covered: np.ndarray, counts: dict[Aspect, np.ndarray], later: bool
    ) -> Pattern:
        every = np.any(list(counts.values()), axis=0)
        failed = np.any([own & self.failed[aspect] for aspect, own in counts.items()], axis=0)
        failing, passing = (self._units(np.flatnonzero(every & covered & one)) for one in (failed, ~failed))
        names, tests = tuple(self.names[at] for at in self._groups_of(every)), len(failing) + len(passing)
        rate, elsewhere = len(failing) / tests, float(failed[every & ~covered].mean())
        noun = "edited text" if any(len(unit.outcome.charges) > 2 for unit in failing) else "test"
        reasons = Counter(
            unit.outcome.reason(aspect, unit.at) for unit in failing for aspect in counts if unit.fails(aspect)
        )
        where = ", ".join(names[:_NAMED]) + f" and {len(names) - _NAMED} more" * (len(names) > _NAMED)
        others = "others that no earlier pattern covers" if later else "others"
        text = (
            f"When {when}, the {' or '.join(counts)} fails in {wording.percent(rate)} of {counted(tests, noun)}, "
            f"against {wording.percent(elsewhere)} of the {others} "
            f"({where}). Most often: {reasons.most_common(1)[0][0]}."
        )
        return Pattern(names, tuple(counts), when, tests, rate, elsewhere, p, text, failing, passing)

    def _units(self, places: np.ndarray) -> Sequence[Unit]:
        units = self.units  # and not the search, which holds much more
        return Replayed.by_place(len(places), lambda at: units[int(places[at])])
