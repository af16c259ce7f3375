"""Whether two models differ on the same tests, where tests of one source may change together."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from math import erfc, sqrt
from statistics import NormalDist
from typing import TypeVar

import numpy as np

from casegen.evaluate.statistics.intervals import Estimate, balance, mean

LEVEL = 0.05
_POWER = NormalDist().inv_cdf(0.8)
_EXACT_UP_TO = 10_000  # changed tests; beyond this the normal curve is as good
_Key = TypeVar("_Key")


class Differences:
    """From (source, new less old) for each test."""

    def __init__(self, observations: Iterable[tuple[str, int]] = ()) -> None:
        self._sources: list[str] = []
        self._values: list[int] = []
        for one in observations:
            self.add(*one)

    def add(self, source: str, change: int) -> None:
        self._sources.append(source)
        self._values.append(change)

    def __len__(self) -> int:
        return len(self._values)

    def _observations(self) -> Iterable[tuple[str, int]]:
        return zip(self._sources, self._values, strict=True)

    def _sums(self) -> Counter[str]:
        sums = Counter[str]()
        for source, change in self._observations():
            sums[source] += change
        return sums

    @cached_property
    def _changes(self) -> list[int]:
        """Asked for only when all are added."""
        return [abs(total) for total in self._sums().values() if total]

    @property
    def net(self) -> int:
        return sum(self._values)

    @property
    def estimate(self) -> Estimate | None:
        """Where every source changed alike, the padded interval keeps some doubt."""
        found = mean(self._observations())
        if not (found and found.interval and found.interval[1] - found.interval[0] > 1e-9):
            return balance(self._observations())
        return Estimate(found.value, (max(found.interval[0], -1.0), min(found.interval[1], 1.0)), found.n)

    @property
    def least_p(self) -> float:
        """If every source that changed had gone the same way."""
        return min(2 * 0.5 ** len(self._changes), 1.0)

    @property
    def p(self) -> float:
        """The chance of so large a net change, if each source's could as well have gone the other way."""
        total = sum(self._changes)
        if total > _EXACT_UP_TO:
            return erfc(abs(self.net) / sqrt(2 * sum(size * size for size in self._changes)))
        chances = np.ones(1)
        for size in self._changes:
            chances = (np.concatenate([chances, np.zeros(size)]) + np.concatenate([np.zeros(size), chances])) / 2
        return min(2 * float(chances[(total + abs(self.net)) // 2 :].sum()), 1.0)

    def detectable(self, level: float) -> float | None:
        """The least rise in the rate, spread over the sources, that gives p below `level` four times in five."""
        if not (count := len(self)):
            return None
        sums, sizes, net = self._sums(), Counter(self._sources), self.net
        spread = sum((sums[source] - size * net / count) ** 2 for source, size in sizes.items())
        rises = np.arange(1, 1001) / 1000
        chance = spread + count * rises * (1 - rises)
        if_flipped = chance + rises**2 * sum(size * size for size in sizes.values())
        needed = -NormalDist().inv_cdf(level / 2) * np.sqrt(if_flipped) + _POWER * np.sqrt(chance)
        seen = rises[rises * count >= needed]
        return float(seen[0]) if len(seen) else None


def corrected(family: Mapping[_Key, Differences]) -> dict[_Key, float]:
    """Holm's p values. Those with too few changes ever to reach the level need no share of it, as Tarone showed."""
    own = {key: one.p for key, one in family.items()}
    able = sorted((key for key, one in family.items() if one.least_p <= LEVEL), key=own.__getitem__)
    found, highest = dict.fromkeys(family, 1.0), 0.0
    for rank, key in enumerate(able):
        highest = found[key] = min(max(highest, own[key] * (len(able) - rank)), 1.0)
    return found
