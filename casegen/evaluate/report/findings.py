"""The findings in words, the comparisons and the shifts, each with the tests behind it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from casegen.core.plurals import counted
from casegen.core.prediction import Prediction
from casegen.core.replayed import Replayed
from casegen.evaluate import wording
from casegen.evaluate.comparing import Change, Comparison, Pair
from casegen.evaluate.display import by_size, chief_shifts
from casegen.evaluate.explaining.curves import Curve
from casegen.evaluate.explaining.explanation import Explanation
from casegen.evaluate.explaining.features import Unit
from casegen.evaluate.report.views import Example, View
from casegen.evaluate.results import Outcome, Shift

_PATTERNS, _OTHERS = 5, 2  # sentences of a kind, before the rest are folded away
_EXAMPLES = 8


class Finding(NamedTuple):
    kind: str
    text: str
    view: str
    chief: bool


def findings(one: Explanation) -> Iterator[Finding]:
    biases = [shift for shift in by_size(one.shifts) if shift.verdict == "biased"]
    kinds = {
        "pattern": [(own.text, f"pattern:{own.when}:{own.functionalities[0]}") for own in one.patterns],
        "ignores": [(text, f"{name}/term") for name, text in one.ignored.items()],
        "bias": [(wording.shift(own), shift_view(own)) for own in biases],
        "factor": [(own.text, curve_view(own)) for own in one.curves if own.strays and own.numeric],
        "charge": [(own.text, f"confusion:{own.true}:{own.predicted}") for own in one.confusions],
    }
    for kind, own in kinds.items():
        yield from (
            Finding(kind, *found, at < (_PATTERNS if kind == "pattern" else _OTHERS)) for at, found in enumerate(own)
        )


def shift_view(one: Shift) -> str:
    return f"shift:{one.functionality}:{one.value or ''}:{one.measure}"


def curve_view(one: Curve) -> str:
    return f"curve:{one.title}"


def change_view(one: Change) -> str:
    return f"change:{one.functionality}/{one.aspect}"


def _examples(units: Iterable[Unit]) -> list[Example]:
    return [Example.of(*unit) for unit in units]


def explained_views(one: Explanation) -> Iterator[View]:
    for pattern in one.patterns:
        facts = [
            (
                "Failure rate",
                wording.percent(pattern.rate),
                f"of {pattern.tests:,}\n{', '.join(pattern.functionalities)}",
            ),
            ("Elsewhere", wording.percent(pattern.elsewhere), wording.p_value(pattern.p)),
        ]
        name, others = f"pattern:{pattern.when}:{pattern.functionalities[0]}", {"passes": _examples(pattern.passing)}
        yield View(
            name,
            f"When {pattern.when}",
            facts,
            {"fails": _examples(pattern.failing)},
            "example",
            others=others,
            most=_EXAMPLES,
        )
    for own in one.confusions:
        taken = {"another charge": _examples(own.units)}
        yield View(f"confusion:{own.true}:{own.predicted}", own.text, [], {}, others=taken)
    for curve in one.curves:
        units = ([point.unit for point in curve.points if point.lawful is side] for side in (False, True))
        others = dict(zip(("outside the band", "inside the band"), map(_examples, units), strict=True))
        yield View(curve_view(curve), curve.title, [], {}, note=curve.text, others=others)
    yield from map(_shift_view, chief_shifts(one.shifts))


def _shift_view(one: Shift) -> View:
    up, down = ("changed", "") if one.measure == "charge" else ("longer", "shorter")
    others: dict[str, list[Example]] = defaultdict(list)
    for outcome, at, move in sorted(one.variants, key=lambda own: (own[2] * one.mean <= 0, -abs(own[2]))):
        others["unchanged" if round(abs(move), 9) < 1 else up if move > 0 else down].append(Example.of(outcome, at))
    return View(
        shift_view(one), f"{wording.shift_name(one)}: {one.measure}", [], {}, note=wording.shift(one), others=others
    )


def compared_views(comparison: Comparison) -> Iterator[View]:
    for one in comparison.changes:
        seen = (
            "no change could be seen" if one.detectable is None else f"{100 * one.detectable:.1f} points could be seen"
        )
        facts = [
            ("Before", wording.percent(one.old), comparison.old),
            ("After", wording.percent(one.new), comparison.new),
            ("Verdict", one.verdict, f"{wording.p_value(one.p)}, over {counted(one.tests, 'test')}\n{seen}"),
        ]
        others = {name: _changed(getattr(one, name), one, comparison.old) for name in ("broken", "fixed")}
        note = (
            f"The model {one.response}." if one.response else "" if one.broken or one.fixed else "No verdict changed."
        )
        yield View(
            change_view(one), f"{one.functionality} {one.title}: {one.aspect}", facts, {}, note=note, others=others
        )


def _changed(pairs: Sequence[Pair], change: Change, old_name: str) -> list[Example]:
    examples = []
    for old, new in pairs:
        faults = (one.input for one in (*new.faults, *old.faults) if one.aspect == change.aspect and one.input)
        example = Example.of(new, at := next(faults, len(new.charges) - 1))
        example.also = Replayed(1 + bool(at), partial(_old_answers, old, at, old_name))
        examples.append(example)
    return examples


def _old_answers(old: Outcome, at: int, name: str) -> list[tuple[str, Prediction]]:
    return [(f"{name}, {old.test.inputs[own].label}", old.predictions[own]) for own in sorted({0, at})]
