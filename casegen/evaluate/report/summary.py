"""The card that sums up a model at the top of the page."""

from collections import Counter
from dataclasses import dataclass

from casegen.evaluate.display import by_size, chief_shifts
from casegen.evaluate.report import heatmap
from casegen.evaluate.report.chart import Line, lines
from casegen.evaluate.results import Scores, Shift, Tally
from casegen.evaluate.tasks.results import SubtaskScore, TaskScores

_WEAKEST = 3


@dataclass(frozen=True)
class Weakness:
    view: str
    functionality: str
    title: str
    aspect: str
    tally: Tally

    @property
    def why(self) -> str:
        commonest, *others = self.tally.reasons
        return f"most often {commonest}" if others else commonest


@dataclass(frozen=True)
class Card:
    scores: Scores
    unanswered: dict[str, int]
    weakest: list[Weakness]
    subtasks: list[SubtaskScore]  # the lowest
    ignored: list[Line]
    undecided: list[str]  # functionalities with too few tests to tell whether the model responds
    shift: Shift | None  # the largest


def card(scores: Scores) -> Card:
    every = [line for one in scores.functionalities.values() for line in lines(one)]
    unanswered: Counter[str] = Counter()
    for line in every:
        unanswered[line.aspect] += line.tally.unanswered
    found = [Weakness(line.view, line.score.name, line.score.title, line.aspect, line.tally) for line in every]
    found += [
        Weakness(heatmap.label_view(label), variant.functionality, label, "charge", variant.changed)
        for label, variant in scores.variants.items()
    ]
    weakest = sorted((one for one in found if one.tally.failed), key=_surest, reverse=True)[:_WEAKEST]
    weakest.sort(key=lambda one: one.tally.rate or 0, reverse=True)
    undecided = [line.score.name for line in every if line.response and line.score.ignored is None]
    ignored = [line for line in every if line.ignored]
    moving = [one for one in by_size(chief_shifts(scores.shifts)) if one.verdict != "steady"]
    return Card(scores, dict(+unanswered), weakest, _lowest(scores.tasks), ignored, undecided, next(iter(moving), None))


def _surest(one: Weakness) -> tuple[float, int]:
    """By the interval's lower end, so that a handful of tests does not crowd out a sure failure."""
    return one.tally.interval[0] if one.tally.interval else 0, one.tally.failed


def _lowest(tasks: TaskScores | None) -> list[SubtaskScore]:
    scored = [(one.score.value, one) for one in tasks.oracle.subtasks.values() if one.score] if tasks else []
    return [one for score, one in sorted(scored, key=lambda pair: pair[0])[:_WEAKEST] if score < 1]
