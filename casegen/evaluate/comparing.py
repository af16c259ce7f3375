"""Two models on the same tests: what got worse, what got better, and what the suite cannot tell."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal

from casegen.core import Json
from casegen.core.plurals import counted
from casegen.core.replayed import made_like
from casegen.evaluate import wording
from casegen.evaluate.display import Section
from casegen.evaluate.results import ASPECTS, Aspect, Bounds, FunctionalityScore, Outcome, Scores
from casegen.evaluate.statistics.paired import LEVEL, Differences, corrected
from casegen.evaluate.statistics.response import signs

Pair = tuple[Outcome, Outcome]  # the old model's and the new one's
_Key = tuple[str, str]  # a functionality, and an aspect or _RESPONSE
_RESPONSE = "response"
_EXAMPLES = 3
_FIXED, _BROKEN = -1, 1
HEADER = ("", "", "", "tests", "old", "new", "points", "95% interval", "broken", "fixed", "p", "could see", "")


@dataclass(frozen=True)
class Change:
    """In one aspect of a functionality. An unanswered test counts as failed, as in a limit."""

    functionality: str
    title: str
    aspect: Aspect
    tests: int
    left_out: int  # the old model's predictions hold no reply
    old: float | None
    new: float | None
    difference: float | None
    interval: Bounds | None
    p: float  # corrected for the number of comparisons
    uncorrected_p: float
    verdict: Literal["worse", "better", "unclear"]
    detectable: float | None  # None where no change at all could be told from chance
    response: Literal["becomes ignored", "now responds"] | None  # beyond chance; it then decides the verdict
    fixed: Sequence[Pair] = field(repr=False)
    broken: Sequence[Pair] = field(repr=False)
    ids: Mapping[str, Sequence[str]] = field(repr=False)  # of the tests in `fixed` and `broken`

    @property
    def sentence(self) -> str:
        rates = f"{wording.percent(self.old)} to {wording.percent(self.new)} fail"
        moved = f"{len(self.broken):,} broken, {len(self.fixed):,} fixed, {wording.p_value(self.p)}"
        why = f"it {self.response}, and " if self.response else ""
        return f"{self.functionality} {self.title}: the {self.aspect} is {self.verdict}: {why}from {rates} ({moved})."

    def to_json(self) -> Json:
        left_out = ("functionality", "title", "aspect", "ids")
        fields = {name: value for name, value in vars(self).items() if name not in left_out}
        return fields | {name: list(ids) for name, ids in self.ids.items()}


@dataclass(frozen=True)
class Comparison:
    suite: str
    old: str
    new: str
    changes: tuple[Change, ...]

    @property
    def worse(self) -> list[Change]:
        return [one for one in self.changes if one.verdict == "worse"]

    @property
    def sure(self) -> list[Change]:
        """The worse ones first."""
        return self.worse + [one for one in self.changes if one.verdict == "better"]

    @property
    def summary(self) -> str:
        worse, better = len(self.worse), len(self.sure) - len(self.worse)
        unclear = len(self.changes) - worse - better
        return f"Of {counted(len(self.changes), 'comparison')}: {worse} worse, {better} better, {unclear} unclear."

    def to_json(self) -> Json:
        by_name: dict[str, Json] = {}
        for one in self.changes:
            own = by_name.setdefault(one.functionality, {"title": one.title, **dict.fromkeys(ASPECTS)})
            own[one.aspect] = one.to_json()
        return {"suite": self.suite, "old": self.old, "new": self.new, "functionalities": by_name}

    @property
    def notes(self) -> list[str]:
        notes = [
            "The rates count unanswered tests as failed, and p is corrected for the number of comparisons.",
            "Could see: a change of that many points would be found four times in five. A smaller one may be missed.",
        ]
        if left_out := sum(one.left_out for one in self.changes):
            notes.append(f"{counted(left_out, 'verdict')} left out: the old predictions hold no reply for them.")
        return notes

    def sections(self) -> list[Section]:
        broken = [
            (one.functionality, new.test.id, new.reason(one.aspect), *map(wording.said, (old, new), [one.aspect] * 2))
            for one in self.worse
            for old, new in islice(one.broken, _EXAMPLES)
        ]
        title = f"{self.new} (new) against {self.old} (old) on {self.suite}"
        return [
            Section(title, [self.summary, *(one.sentence for one in self.sure)]),
            Section("By functionality", self.notes, HEADER, list(map(cells, self.changes))),
            *[Section("Some broken tests", (), ("", "test", "why", "old", "new"), broken)] * bool(broken),
        ]


def cells(one: Change) -> tuple[str, ...]:
    return (
        *(one.functionality, one.title, one.aspect, f"{one.tests:,}"),
        *(wording.percent(one.old), wording.percent(one.new)),
        wording.NONE if one.difference is None else wording.points(one.difference),
        wording.span(one.interval, wording.points),
        *(f"{len(one.broken):,}", f"{len(one.fixed):,}", wording.p_value(one.p).removeprefix("p ").removeprefix("= ")),
        "nothing" if one.detectable is None else f"{100 * one.detectable:.1f}",
        one.verdict + (f": {one.response}" if one.response else ""),
    )


class _Paired:
    """How two models did in one aspect of a functionality, gathered a test at a time."""

    def __init__(self, aspect: Aspect) -> None:
        self._aspect = aspect
        self.asserted = self.old_failed = self.new_failed = 0
        self.differences = Differences()
        self.ids: dict[int, list[str]] = {_FIXED: [], _BROKEN: []}

    def change(self, old: Outcome, new: Outcome) -> int | None:
        """None for a test that is left out."""
        counts = old.replied and (self._aspect in old.verdicts or self._aspect in new.verdicts)
        return new.fails(self._aspect) - old.fails(self._aspect) if counts else None

    def add(self, old: Outcome, new: Outcome) -> None:
        self.asserted += self._aspect in old.verdicts
        if (change := self.change(old, new)) is not None:
            self.old_failed += old.fails(self._aspect)
            self.new_failed += new.fails(self._aspect)
            self.differences.add(old.origin.source, change)
            if change:
                self.ids[change].append(new.test.id)

    def pairs(self, old: FunctionalityScore, new: FunctionalityScore, change: int) -> Sequence[Pair]:
        def found() -> Iterator[Pair]:
            return (pair for pair in zip(old.outcomes, new.outcomes, strict=True) if self.change(*pair) == change)

        return made_like(new.outcomes, len(self.ids[change]), found)


def compare(old: Scores, new: Scores) -> Comparison:
    """Both were scored on one suite, with the same labels."""
    pairs: dict[_Key, _Paired] = {}
    family: dict[_Key, Differences] = {}
    for name, after in new.functionalities.items():
        aspects, moves = {aspect: _Paired(aspect) for aspect in after.tallies()}, Differences()
        for a, b in zip(old.functionalities[name].outcomes, after.outcomes, strict=True):
            for own in aspects.values():
                own.add(a, b)
            if after.response and a.replied:
                moves.add(a.origin.case, _net(a) - _net(b))
        for aspect, own in aspects.items():
            pairs[name, aspect], family[name, aspect] = own, own.differences
        if after.response:
            family[name, _RESPONSE] = moves
    p = corrected(family)
    changes = (
        change
        for name, after in new.functionalities.items()
        for change in _changes(old.functionalities[name], after, pairs, family, p)
    )
    return Comparison(new.suite, old.model, new.model, tuple(changes))


def _net(outcome: Outcome) -> int:
    return sum(signs(outcome.ways, outcome.predictions))


def _changes(
    old: FunctionalityScore,
    new: FunctionalityScore,
    pairs: Mapping[_Key, _Paired],
    family: Mapping[_Key, Differences],
    p: Mapping[_Key, float],
) -> Iterator[Change]:
    level = LEVEL / (1 + sum(one.least_p <= LEVEL for one in family.values()))
    for aspect in new.tallies():
        key = deciding = new.name, str(aspect)
        own, estimate, response = pairs[key], family[key].estimate, None
        if aspect == "term" and p.get(moves := (new.name, _RESPONSE), 1) <= LEVEL:
            response = _response(old.ignored, new.ignored, family[moves].net)
            deciding = moves if response else key
        yield Change(
            functionality=new.name,
            title=new.title,
            aspect=aspect,
            tests=(tests := len(own.differences)),
            left_out=max(own.asserted - tests, 0),
            old=own.old_failed / tests if tests else None,
            new=own.new_failed / tests if tests else None,
            difference=estimate.value if estimate else None,
            interval=estimate.interval if estimate else None,
            p=p[deciding],
            uncorrected_p=family[deciding].p,
            verdict="unclear" if p[deciding] > LEVEL else "worse" if family[deciding].net > 0 else "better",
            detectable=family[key].detectable(level),
            response=response,
            fixed=own.pairs(old, new, _FIXED),
            broken=own.pairs(old, new, _BROKEN),
            ids={"fixed": own.ids[_FIXED], "broken": own.ids[_BROKEN]},
        )


def _response(old: bool | None, new: bool | None, lost: int) -> Literal["becomes ignored", "now responds"] | None:
    """From whether each model ignores the functionality."""
    if new and not old and lost > 0:
        return "becomes ignored"
    return "now responds" if old and new is False and lost < 0 else None
