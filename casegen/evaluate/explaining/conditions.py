"""The values and ranges of one feature under which most tests fail."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import comb, floor, inf, log, log10
from typing import Any

import numpy as np

from casegen.evaluate.explaining.features import CHARGE, LENGTH, Feature
from casegen.evaluate.statistics.evidence import evidence

_FEWEST = 3  # tests on either side of a condition
_CUTS = 20
_FINER = 48  # places at which an end of a range is tried again
_AT_ONCE = 8  # ranges, each of which takes a number for every test
_KEPT = 3  # values of a feature that are looked at closely


@dataclass(frozen=True)
class Condition:
    """Some value of the feature is at least `low` and under `high`, or else is one of `among`."""

    feature: Feature
    low: float
    high: float
    among: tuple[int, ...] = ()

    @property
    def covered(self) -> np.ndarray:
        covered, values = np.zeros_like(self.feature.has), self.feature.values
        meets = np.isin(values, self.among) if self.among else (values >= self.low) & (values < self.high)
        covered[self.feature.units[meets]] = True
        return covered

    @property
    def choices(self) -> float:
        """The logarithm of how many sets of this size could have been picked."""
        return log(comb(len(self.feature.words or ()), len(self.among))) if len(self.among) > 1 else 0

    def __str__(self) -> str:
        if (words := self.feature.words) is not None:
            others = [words[at].removeprefix(f"{self.feature.name} is ") for at in self.among[1:]]
            return " or ".join([", ".join([words[self.among[0]], *others[:-1]]), *others[-1:]])
        values = np.unique(self.feature.values)
        inside = values[(values >= self.low) & (values < self.high)]
        ends = [f"{way} {end:,.10g}" for way, end in (("at least", self.low), ("under", self.high)) if abs(end) < inf]
        said = f"{inside[0]:,.10g}" if len(inside) == 1 else " and ".join(ends)
        return f"{self.feature.name} is {said}" + " characters" * (self.feature.name == LENGTH)


class Trials:
    """The tests on which a feature is tried. Each is held against its own functionality's rate."""

    def __init__(self, feature: Feature, usable: np.ndarray, failed: np.ndarray, groups: np.ndarray) -> None:
        rows = np.flatnonzero(usable & feature.has)
        rates = group_means(failed[rows], groups[rows])
        mixed = (rates > 0) & (rates < 1)
        self.feature, self.rows, self.rates = feature, rows[mixed], rates[mixed]
        self.failed = failed[self.rows].astype(float)
        place = np.full(len(usable), -1)
        place[self.rows] = np.arange(len(self.rows))
        own = place[feature.units] >= 0
        self._units, self._values = place[feature.units[own]], feature.values[own]
        self.tried = 0

    def best(self) -> Iterator[tuple[Condition, float]]:
        """With their evidence."""
        if len(self.rows) < 2 * _FEWEST or not len(self._values):
            return
        if self.feature.words is not None:
            weights = (None, self.failed[self._units], self.rates[self._units])
            found = self._evidence(*(np.bincount(self._values, one) for one in weights))
            yield from (
                (Condition(self.feature, -inf, inf, (at,)), found[at])
                for at in np.argsort(-found, kind="stable")[:_KEPT].tolist()
            )
            if self.feature.kind == CHARGE:
                yield from self._best_set()
        else:
            cuts = np.unique(np.quantile(self._values, np.arange(1, _CUTS) / _CUTS, method="higher"))
            ends = np.concatenate([[-inf], cuts[cuts > self._values.min()], [inf]])
            yield self._best_range(ends, ends)

    def _best_set(self) -> Iterator[tuple[Condition, float]]:
        """A model may fail on many charges at once. No one of them then stands out, and a stand-in would."""
        sizes = np.bincount(self._values)
        surplus = np.bincount(self._values, (self.failed - self.rates)[self._units]) / (sizes + _FEWEST)
        order = [at for at in np.argsort(-surplus, kind="stable").tolist() if surplus[at] > 0 and sizes[at] >= _FEWEST]
        inside, options = np.zeros(len(self.rows), bool), []
        for count, at in enumerate(order, 1):
            inside[self._units[self._values == at]] = True
            found = float(self._evidence(inside.sum(), inside @ self.failed, inside @ self.rates))
            options.append((Condition(self.feature, -inf, inf, tuple(order[:count])), found))
        if options[1:]:
            yield max(options[1:], key=lambda one: one[1] - one[0].choices)

    def sharpened(self, condition: Condition) -> tuple[Condition, float]:
        """With each end of a range where it fits best, and as round as the tests allow."""
        values, found = np.unique(self._values), 0.0
        for reach in (len(values) // 8 + _FINER // 2, _FINER // 2):
            condition, _ = self._best_range(_near(values, condition.low, reach), np.array([condition.high]))
            condition, found = self._best_range(np.array([condition.low]), _near(values, condition.high, reach))
        return Condition(self.feature, _round_cut(values, condition.low), _round_cut(values, condition.high)), found

    def _best_range(self, lows: np.ndarray, highs: np.ndarray) -> tuple[Condition, float]:
        ends = np.unique(np.concatenate([lows, highs]))
        counts = np.min_scalar_type(np.bincount(self._units).max())
        below = np.zeros((len(ends) + 1, len(self.rows)), counts)
        np.add.at(below, (np.searchsorted(ends, self._values, side="right"), self._units), counts.type(1))
        below.cumsum(axis=0, dtype=counts, out=below)  # for each end and test, how many values lie under the end
        first, last = np.nonzero(lows[:, None] < highs[None, :])
        ranges = np.searchsorted(ends, np.stack([lows[first], highs[last]]))
        parts = np.split(ranges, range(_AT_ONCE, len(first) - 1, _AT_ONCE), axis=1)
        insides = ((below[high] > below[low]).astype(float) for low, high in parts)
        sums = np.hstack([(one.sum(axis=1), one @ self.failed, one @ self.rates) for one in insides])
        found = self._evidence(*sums)
        at = int(found.argmax())
        return Condition(self.feature, lows[first[at]], highs[last[at]]), float(found[at])

    def _evidence(self, size: Any, failed: Any, expected: Any) -> Any:
        enough = (size >= _FEWEST) & (len(self.rows) - size >= _FEWEST)
        self.tried += int(enough.sum())
        return enough * evidence(size, failed, expected, len(self.rows), self.failed.sum())


def group_means(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """For each value, the mean of its group."""
    means: np.ndarray = np.bincount(groups, values)[groups] / np.bincount(groups)[groups]
    return means


def _near(values: np.ndarray, end: float, reach: int) -> np.ndarray:
    """An open end stays open."""
    if abs(end) == inf:
        return np.array([end])
    at, ends = int(np.searchsorted(values, end)), np.concatenate([[-inf], values[1:], [inf]])
    places = np.linspace(max(at - reach, 0), min(at + reach, len(values)), _FINER + 1).round().astype(int)
    return np.unique(np.append(ends[places], end))


def _round_cut(values: np.ndarray, cut: float) -> float:
    """The roundest number that parts the same values."""
    if abs(cut) == inf or cut <= 0 or cut <= values[0]:
        return cut
    before = values[values < cut][-1]
    steps = (times * 10.0**power for power in range(floor(log10(cut)), -7, -1) for times in (1, 0.5))
    return next((rounded for step in steps if (rounded := floor(cut / step) * step) > before), cut)
