"""What is known of each test before any answer: the things that a pattern of failures can be about."""

from array import array
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import isfinite
from sys import intern
from typing import Any, NamedTuple

import numpy as np

from casegen.core import Input
from casegen.core.language import Language
from casegen.core.replayed import Replayed
from casegen.core.sharing import Shared
from casegen.core.term_rules import Near, Range, Within
from casegen.evaluate.edit_values import added_values, phrases, removed_values
from casegen.evaluate.results import Aspect, Outcome

LENGTH, CHARGE = "the text's length", "charge"
_ANSWER = {"charge": "charges", "term": "term", "articles": "articles", "findings": "findings"}
Value = str | float  # a condition in words, or a number to cut into ranges
Entry = tuple[str, str, Value | None]  # a feature's kind and name, and a value of it


class Unit(NamedTuple):
    """A test. Of a test with several variants, the base and one of them."""

    outcome: Outcome
    at: int

    @property
    def inputs(self) -> list[Input]:
        return [self.outcome.test.inputs[at] for at in dict.fromkeys((0, self.at))]

    def fails(self, aspect: Aspect) -> bool | None:
        """None where it is not known, or not asserted."""
        if aspect not in self.outcome.verdicts:
            return None
        if len(self.outcome.charges) < 3:
            return self.outcome.fails(aspect)
        test = self.outcome.test
        if not test.expect_of(test.inputs[self.at]).get(aspect):
            return None
        if self.outcome.verdicts[aspect] != "unanswered":
            return any(one.aspect == aspect and one.input in (0, self.at) for one in self.outcome.faults)
        absent = (None,) if aspect == "findings" else (None, ())
        return any(getattr(self.outcome.predictions[at], _ANSWER[aspect]) in absent for at in (0, self.at)) or None


def units_of(outcome: Outcome) -> list[Unit]:
    return [Unit(outcome, at) for at in range(1, len(outcome.charges)) or [0]]


class UnitList:
    """Units by where their outcomes are, so that none is held."""

    def __init__(self) -> None:
        self._among: list[Sequence[Outcome]] = []
        self._places, self._inputs = array("I"), array("I")

    def add(self, among: Sequence[Outcome], place: int, at: int) -> None:
        self._among.append(among)
        self._places.append(place)
        self._inputs.append(at)

    def finished(self) -> Sequence[Unit]:
        return Replayed.by_place(len(self._among), lambda n: Unit(self._among[n][self._places[n]], self._inputs[n]))


@dataclass(frozen=True, eq=False)
class Feature:
    """`units` and `values` run parallel, and a unit may have several values. With `words`, a value indexes them."""

    kind: str
    name: str
    has: np.ndarray  # for each unit, whether the feature applies to it at all
    units: np.ndarray
    values: np.ndarray
    words: Sequence[str] | None


class _Column:
    """One feature's values, as they come."""

    def __init__(self, numeric: bool) -> None:
        self._without, self._units = array("i"), array("i")
        self._values: array[Any] = array("d" if numeric else "i")
        self._codes: dict[str, int] | None = None if numeric else {}

    def add(self, unit: int, value: Value | None) -> None:
        if value is None:
            self._without.append(unit)
        else:
            self._units.append(unit)
            self._values.append(value if self._codes is None else self._codes.setdefault(str(value), len(self._codes)))

    def feature(self, kind: str, name: str, count: int) -> Feature:
        has, units, values = np.zeros(count, bool), np.asarray(self._units), np.asarray(self._values)
        has[units] = has[np.asarray(self._without)] = True
        if self._codes is None:
            return Feature(kind, name, has, units, values, None)
        words, ranks = np.unique(np.array(list(self._codes), object), return_inverse=True)
        return Feature(kind, name, has, units, ranks.astype(np.int32)[values], list(words))


class Features:
    """Gathered a unit at a time. `factors` are the slots that decide a tier, and `money` is the unit of sums."""

    def __init__(self, language: Language, factors: Collection[str], money: str) -> None:
        self._language, self._factors, self._money = language, factors, money
        self._columns: dict[tuple[str, str, bool], _Column] = {}
        self._of_bases: dict[str, tuple[Entry, ...]] = {}  # a case is the base of many tests
        self._shared, self._count = Shared(), 0

    def add(self, unit: Unit) -> None:
        base, *variants = unit.inputs
        if base.id not in self._of_bases:
            self._of_bases[intern(base.id)] = tuple(self._shared[entry] for entry in self._in_text(base))
        of_texts = (*self._of_bases[base.id], *(entry for one in variants for entry in self._in_text(one)))
        for kind, name, value in dict.fromkeys((*_of_test(unit, self._factors), *_of_edit(unit), *of_texts)):
            if (key := (kind, name, isinstance(value, float))) not in self._columns:
                self._columns[key] = _Column(numeric=key[-1])
            self._columns[key].add(self._count, value)
        self._count += 1

    def _in_text(self, one: Input) -> Iterable[Entry]:
        return _in_text(one.text, self._language, self._money)

    def finished(self) -> list[Feature]:
        """It then holds nothing."""
        self._of_bases.clear()
        self._shared.clear()
        return [self._columns.pop(key).feature(*key[:2], self._count) for key in list(self._columns)]


def as_number(value: object) -> float | None:
    usable = isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e18 and isfinite(value)
    return float(value) if usable else None  # type: ignore[arg-type]


def lawful_range(outcome: Outcome, one: Input) -> Range | None:
    rule = outcome.test.expect_of(one).term
    return rule.lawful or rule.range if isinstance(rule, Within) else rule.lawful if isinstance(rule, Near) else None


def _of_test(unit: Unit, factors: Collection[str]) -> Iterator[Entry]:
    test = unit.outcome.test
    if test.source.kind == "template":
        yield "template", "template", f"template is {test.source.ref}"
        if "/" in test.source.ref:
            yield "template", "template", f"template is one of {test.source.ref.partition('/')[0]}"
    for charge in (*unit.outcome.charges[0], *unit.outcome.charges[unit.at]):
        yield CHARGE, CHARGE, f"{CHARGE} is {charge}"
    for one in unit.inputs:
        if allowed := lawful_range(unit.outcome, one):
            yield "tier", "tier", f"the lawful tier is {allowed.describe(test.gold_of(one))}"
        for name, given in test.slots_of(one).items():
            for value in given if isinstance(given, list) else [given]:
                number = as_number(value)
                yield "factor" if name in factors else "slot", name, f"{name} is {value}" if number is None else number


def _of_edit(unit: Unit) -> Iterator[Entry]:
    if not unit.at:
        return
    base, variant = unit.inputs
    slots = unit.outcome.test.slots_of(variant)
    yield "edit", "edit", None if variant.label.partition(":")[0] in slots else f"the edit is {variant.label}"
    for rule, value in (*added_values(variant), *removed_values(base, variant)):
        if rule not in slots and not value.isdigit():
            yield "edit", "edit", f"{rule} is {value}"
    yield from (("wording", "wording", f"the edit adds “{words}”") for words in (None, *phrases(variant)) if words)
    yield "wording", "wording", None


def _in_text(text: str, language: Language, money: str) -> Iterator[Entry]:
    """A real case has no slots, so its sums and provinces are read from its text."""
    yield "length", LENGTH, float(len(text))
    if regions := language.regions:
        yield from (("region", "named", name and f"the text names {name}") for name in (None, *regions.named(text)))
        yield from (("place", "place", name and f"a place lies in {name}") for name in (None, *regions.of_places(text)))
    if language.quantities and (
        sums := [float(one.value) for one in language.quantities.find(text, money) if one.value]
    ):
        yield "sum", "the largest amount in the text", max(sums)
        yield "sum", "the first amount in the text", sums[0]
        yield from (("sum", "an amount in the text", one) for one in sums)
