"""All that is found about one model, in words and as JSON."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

import msgspec

from casegen.core import Json
from casegen.core.language import Language
from casegen.evaluate import wording
from casegen.evaluate.display import Section, shift_section
from casegen.evaluate.explaining.confusions import Confusion, Confusions
from casegen.evaluate.explaining.curves import MONEY_SLOT, Curve, Curves
from casegen.evaluate.explaining.features import Features, Unit, UnitList, units_of
from casegen.evaluate.explaining.patterns import Pattern, find_patterns
from casegen.evaluate.results import Scores, Shift
from casegen.evaluate.spreading import spread
from casegen.evaluate.to_json import shift_json

NO_PATTERN = "No pattern holds beyond chance: no slot, tier, template, charge, edit, place or length stands out."
_EXAMPLES = 3
_CURVES_SHOWN = 8
_EXCERPT = 40


@dataclass(frozen=True)
class Explanation:
    suite: str
    model: str
    patterns: tuple[Pattern, ...]
    ignored: Mapping[str, str]  # a sentence for each functionality that the term does not respond to
    shifts: tuple[Shift, ...]
    confusions: tuple[Confusion, ...]
    curves: tuple[Curve, ...]

    def to_json(self) -> Json:
        names = ("functionalities", "aspects", "when", "tests", "rate", "elsewhere", "p", "text")
        return {
            "suite": self.suite,
            "model": self.model,
            "patterns": [_fields(one, *names) | {"examples": list(_examples(one))} for one in self.patterns],
            "ignored": dict(self.ignored),
            "shifts": list(map(shift_json, self.shifts)),
            "confusions": [_fields(one, "true", "predicted", "texts", "of", "text") for one in self.confusions],
            "curves": list(map(_curve, self.curves)),
        }

    def sections(self) -> list[Section]:
        lines = []
        for number, pattern in enumerate(self.patterns, 1):
            lines.append(f"{number}. {pattern.text}")
            lines += [f"     {one['id']}: {one['said']} ({one['reason']})  {one['text']}" for one in _examples(pattern)]
        numeric = [one.text for one in self.curves if one.numeric] or [one.text for one in self.curves]
        shown = numeric[:_CURVES_SHOWN]
        if more := len(self.curves) - len(shown):
            shown.append(f"--json has {more} more, and `casegen score --html` draws them all.")
        sections = [
            Section(f"Patterns behind the failures of {self.model} on {self.suite}", lines or [NO_PATTERN]),
            Section("What it ignores", list(self.ignored.values())),
            shift_section(self.shifts),
            Section("Which charge is taken for which", [one.text for one in self.confusions]),
            Section("The term against each key factor", shown),
        ]
        return [one for one in sections if one.sentences or one.rows]


def explain(scores: Scores, language: Language, factors: Mapping[str, Mapping[str, str]]) -> Explanation:
    """`factors` gives each charge's key factors with their units. Tests that were never asked are left out."""
    names = {MONEY_SLOT, *(name for own in factors.values() for name in own)}
    money = next((own[MONEY_SLOT] for own in factors.values() if MONEY_SLOT in own), "")
    units, features, confusions, curves = UnitList(), Features(language, names, money), Confusions(), Curves(factors)
    missing = set(scores.problems.missing)
    for own in scores.functionalities.values():
        for place, outcome in enumerate(own.outcomes):
            if missing.isdisjoint(one.id for one in outcome.test.inputs):
                confusions.add(outcome)
                curves.add(outcome)
                for unit in units_of(outcome):
                    units.add(own.outcomes, place, unit.at)
                    features.add(unit)
    patterns = find_patterns(units.finished(), features.finished())
    ignored = {
        name: f"{name} {one.title} is ignored: {wording.moves(one.response)}."
        for name, one in scores.functionalities.items()
        if one.ignored and one.response
    }
    described = tuple(confusions.finished()), tuple(curves.finished())
    return Explanation(scores.suite, scores.model, tuple(patterns), ignored, scores.shifts, *described)


def _fields(found: object, *names: str) -> Json:
    return {
        name: msgspec.to_builtins(list(value) if isinstance(value := getattr(found, name), tuple) else value)
        for name in names
    }


def _curve(curve: Curve) -> Json:
    points = [[one.value, one.term] for one in curve.points]
    return _fields(curve, "charge", "factor", "real", "text", "steps") | {"points": points}


def _examples(pattern: Pattern) -> Iterator[Json]:
    for unit in islice(spread(pattern.failing, lambda unit: unit.outcome.origin), _EXAMPLES):
        aspect, test = next(filter(unit.fails, pattern.aspects)), unit.outcome.test
        about = {"id": test.id, "ref": test.source.ref, "label": test.inputs[unit.at].label, "aspect": aspect}
        said, reason = wording.said(unit.outcome, aspect, unit.at), unit.outcome.reason(aspect, unit.at)
        yield about | {"said": said, "reason": reason, "text": _excerpt(unit)}


def _excerpt(unit: Unit) -> str:
    """From just before the first edit."""
    one = unit.inputs[-1]
    start = max(one.edits[0].start - _EXCERPT // 4, 0) if one.edits else 0
    words = " ".join(one.text[start : start + _EXCERPT].split())
    return "…" * bool(start) + words + "…" * (start + _EXCERPT < len(one.text))
