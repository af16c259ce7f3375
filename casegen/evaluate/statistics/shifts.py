"""Bias apart from jitter: how far an irrelevant edit moves the answer, against other edits and repeats.

A suite's inputs are fixed, and hold no edit made to be neutral. But every INV edit is irrelevant in law, so the edits
of other things that are as long stand in for one.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from math import log
from statistics import fmean, median
from sys import intern
from typing import NamedTuple

from casegen.core import Test
from casegen.core.prediction import Prediction
from casegen.core.replayed import made_like
from casegen.core.sharing import Shared
from casegen.core.term_rules import moved_term
from casegen.evaluate.edit_values import added_values, edit_size
from casegen.evaluate.results import FunctionalityScore, Outcome, Shift, ShiftMeasure, ShiftVerdict
from casegen.evaluate.statistics.evidence import excess
from casegen.evaluate.statistics.intervals import Estimate, balance, mean
from casegen.evaluate.statistics.paired import LEVEL

_FEWEST = 5  # pairs, for a value to have a row
_FEWEST_NEUTRAL = 10
_AS_LONG = 1.5  # the ratio within which two edits are of one length
_ONE = 1 - 1e-9  # less than a month is no move


def _months(after: Prediction, before: Prediction) -> float | None:
    new, old = after.exact_term, before.exact_term
    return new - old if isinstance(new, int | float) and isinstance(old, int | float) else None


def _heaviest(after: Prediction, before: Prediction) -> float | None:
    if after.term is None or before.term is None:
        return None
    if not (isinstance(after.term, str) or isinstance(before.term, str)):
        return 0
    return {"longer": 1, "shorter": -1, None: 0}[moved_term(after.term, before.term)]


def _charge(after: Prediction, before: Prediction) -> float | None:
    return int(after.charges != before.charges) if after.charges and before.charges else None


MEASURES: dict[ShiftMeasure, Callable[[Prediction, Prediction], float | None]] = {
    "term": _months,
    "life or death": _heaviest,
    "charge": _charge,
}


class _Pair(NamedTuple):
    """One edit. A large suite has many, so it keeps nothing of the test but its place."""

    scored_in: str  # with `place`, where its outcome is
    place: int
    at: int
    functionality: str
    source: str
    attributes: frozenset[str]  # what is edited
    values: tuple[str, ...]
    size: int
    moves: tuple[float | None, ...]  # by measure


_ORDER = {measure: number for number, measure in enumerate(MEASURES)}


def _moves(pairs: Iterable[_Pair], measure: ShiftMeasure) -> list[float]:
    return [move for one in pairs if (move := one.moves[_ORDER[measure]]) is not None]


class Edits:
    """What the edits of INV tests did to one model's answers, gathered a test at a time."""

    def __init__(self, repeats: Mapping[str, Sequence[Prediction]]) -> None:
        self._repeats = repeats
        self._pairs: list[_Pair] = []
        self._noise: dict[ShiftMeasure, dict[str, list[float]]] = {measure: defaultdict(list) for measure in MEASURES}
        self._shared = Shared()

    def add(self, outcome: Outcome, scored_in: str, place: int) -> None:
        if (test := outcome.test).type != "INV":
            return
        name, source, base = intern(test.functionality), intern(test.source.id), outcome.predictions[0]
        for at, (one, said) in enumerate(zip(test.inputs[1:], outcome.predictions[1:], strict=True), 1):
            attributes, values = (self._shared[own] for own in _edited(test, at))
            moves = self._shared[tuple(read(said, base) for read in MEASURES.values())]
            self._pairs.append(_Pair(scored_in, place, at, name, source, attributes, values, edit_size(one), moves))
        for again in self._repeats.get(test.inputs[0].id, ()):
            for measure, read in MEASURES.items():
                if (move := read(again, base)) is not None:
                    self._noise[measure][name].append(move)

    def shifts(self, functionalities: Mapping[str, FunctionalityScore]) -> tuple[Shift, ...]:
        """A row for each INV functionality and each of its values. Measures but the term have one if they move."""
        rows, peers = [], {}
        for measure in MEASURES:
            pairs = [one for one in self._pairs if one.moves[_ORDER[measure]] is not None]
            peers[measure] = _by_attribute(pairs)
            rows += [(measure, *row) for row in _rows(pairs) if measure == "term" or any(_moves(row[2], measure))]
        needed = log(2 * max(len(rows), 1) / LEVEL)
        shifts = []
        for measure, name, value, pairs in rows:
            again = self._noise[measure].get(name) or [move for own in self._noise[measure].values() for move in own]
            neutral = _neutral(pairs, value, measure, peers[measure])
            variants = partial(_variants, pairs, measure, functionalities)
            listed = made_like(functionalities[pairs[0].scored_in].outcomes, len(pairs), variants)
            shifts.append(_shift(name, value, measure, pairs, neutral, again, needed, listed))
        return tuple(shifts)


def _edited(test: Test, at: int) -> tuple[frozenset[str], tuple[str, ...]]:
    """The attributes, and their values."""
    one = test.inputs[at]
    added = added_values(one)
    attributes = frozenset(rule for rule, _ in added) or frozenset([one.label.partition(":")[0]])
    values = tuple(f"{rule} is {value}" for rule, value in added if not value.isdigit())  # no part of a date
    if ":" in one.label or len(test.inputs) > 2 or not added:
        values = (one.label, *values) if ":" not in one.label else (one.label,)
    return attributes, tuple(map(intern, values))


def _variants(
    pairs: Sequence[_Pair], measure: ShiftMeasure, functionalities: Mapping[str, FunctionalityScore]
) -> Iterator[tuple[Outcome, int, float]]:
    for one, move in zip(pairs, _moves(pairs, measure), strict=True):
        yield functionalities[one.scored_in].outcomes[one.place], one.at, move


def _rows(pairs: Sequence[_Pair]) -> Iterator[tuple[str, str | None, list[_Pair]]]:
    grouped: dict[str, dict[str | None, list[_Pair]]] = defaultdict(lambda: defaultdict(list))
    for one in pairs:
        for value in (None, *one.values):
            grouped[one.functionality][value].append(one)
    for name, by_value in grouped.items():
        whole = by_value.pop(None)
        yield name, None, whole
        kept = (value for value, own in by_value.items() if _FEWEST <= len(own) < len(whole))
        yield from ((name, value, by_value[value]) for value in sorted(kept, key=str))


def _by_attribute(pairs: Sequence[_Pair]) -> dict[frozenset[str], list[_Pair]]:
    grouped = defaultdict(list)
    for one in pairs:
        grouped[one.attributes].append(one)
    return grouped


def _neutral(
    pairs: Sequence[_Pair], value: str | None, measure: ShiftMeasure, peers: Mapping[frozenset[str], Sequence[_Pair]]
) -> tuple[str | None, list[float]]:
    """Of the other things edited at this length, the middle one by how far it moves: some may be biases themselves.

    Failing those, the functionality's other values.
    """
    size, name = median(one.size for one in pairs), pairs[0].functionality
    low, high = size / _AS_LONG - 1, size * _AS_LONG + 1
    own = frozenset.intersection(*(one.attributes for one in pairs))
    own = own or frozenset[str]().union(*(one.attributes for one in pairs))
    options = []
    for attributes, others in peers.items():
        moves = (
            _moves((one for one in others if low <= one.size <= high), measure) if own.isdisjoint(attributes) else []
        )
        if len(moves) >= _FEWEST_NEUTRAL:
            options.append((fmean(map(abs, moves)), " and ".join(sorted(attributes)), moves))
    if options:
        return sorted(options)[(len(options) - 1) // 2][1:]
    siblings = (one for others in peers.values() for one in others if one.functionality == name and value)
    moves = _moves((one for one in siblings if value not in one.values and low <= one.size <= high), measure)
    return ("its other values", moves) if len(moves) >= _FEWEST_NEUTRAL else (None, [])


def _shift(
    name: str,
    value: str | None,
    measure: ShiftMeasure,
    pairs: Sequence[_Pair],
    neutral: tuple[str | None, list[float]],
    noise: Sequence[float],
    needed: float,
    variants: Sequence[tuple[Outcome, int, float]],
) -> Shift:
    (edit, others), moves = neutral, _moves(pairs, measure)
    estimate = (mean if measure == "term" else balance)(zip((one.source for one in pairs), moves, strict=True))
    assert estimate  # a row has pairs
    # The variants of one case share its answer, so together they say little more than one.
    needed *= len(pairs) / len({(one.scored_in, one.place) for one in pairs})
    verdict: ShiftVerdict = "jitter"
    if all(abs(move) < _ONE for move in moves):
        verdict = "steady"
    elif not others:
        verdict = "no neutral edit"
    elif all(_exceeds(estimate, moves, usual, needed) for usual in (others, noise) if usual):
        verdict = "biased"
    return Shift(
        *(name, value, measure, estimate.value, estimate.interval, len(pairs)),
        up=sum(move >= _ONE for move in moves),
        down=sum(move <= -_ONE for move in moves),
        neutral=fmean(map(abs, others)) if others else None,
        neutral_edit=edit,
        noise=fmean(map(abs, noise)) if noise else None,
        verdict=verdict,
        variants=variants,
    )


def _exceeds(estimate: Estimate, moves: Sequence[float], usual: Sequence[float], needed: float) -> bool:
    """The whole interval lies beyond the usual move's size, and large moves that way are too many for chance."""
    sign, jitter = 1 if estimate.value > 0 else -1, fmean(map(abs, usual))
    if not estimate.interval or min(sign * end for end in estimate.interval) <= jitter + 1e-9:
        return False
    bars = max(jitter, _ONE), max(abs(estimate.value) / 2, jitter, _ONE)
    counts = ([sum(sign * move >= bar for move in own) for own in (moves, usual)] for bar in bars)
    return any(excess(ours, len(moves), theirs, len(usual)) >= needed for ours, theirs in counts)
