"""Choosing the tests that fit in the page, and putting them as its script reads them."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

from casegen.core import Json, Test
from casegen.core.prediction import Prediction
from casegen.evaluate import wording
from casegen.evaluate.report import diffs
from casegen.evaluate.report.views import PER_REASON, Example, View
from casegen.evaluate.results import Origin
from casegen.evaluate.spreading import spread
from casegen.evaluate.tasks.results import Marked
from casegen.suite.expected import Style, expected, labels_in_words

_OTHERS, _SLOWER = 5, 4  # examples of a group that holds no failures, and the turns that it waits for each
BUDGET = 2_500_000  # bytes of examples in a page


class _Store:
    """Each example once, and each test's text once however many models fail it."""

    def __init__(self, style: Style) -> None:
        self._style = style
        self.tests: list[Json] = []
        self.examples: list[Json] = []
        self.size = 0
        self._tests: dict[tuple[str, int], int] = {}
        self._examples: dict[Example | Marked, int] = {}

    def add(self, example: Example | Marked) -> int:
        test, index = _tested(example), example.input if isinstance(example, Example) else 0
        key = test.id, index
        if key not in self._tests:
            about = {"id": test.id, "kind": test.source.kind, "ref": test.source.ref}
            shown = _task(test) if test.task else _test(test, index, self._style)
            self._tests[key] = self._append(self.tests, about | shown)
        if example not in self._examples:
            record = _example(example, self._style) if isinstance(example, Example) else _marked(example)
            self._examples[example] = self._append(self.examples, {"test": self._tests[key], **record})
        return self._examples[example]

    def _append(self, records: list[Json], record: Json) -> int:
        text = json.dumps(record, ensure_ascii=False)
        escaped = sum(map(text.count, "<>&'"))  # each takes six bytes in the page
        self.size += len(text.encode(errors="replace")) + 5 * escaped
        records.append(record)
        return len(records) - 1


def drill_down(by_model: Sequence[Iterable[View]], style: Style) -> Json:
    """Every reason of every view takes one example in turn, so that a full page starves none of them."""
    by_name: dict[str, list[Json | None]] = {}
    queues: list[tuple[list[Example | Marked], Json]] = []
    for number, views in enumerate(by_model):
        for view in views:
            groups: list[tuple[str, Sequence[Example | Marked], bool]] = [
                (*one, True) for one in view.by_reason.items()
            ]
            groups += [(name, own, False) for name, own in view.others.items() if own]
            reasons = [{"name": name, "count": len(own), "examples": [], "fails": fails} for name, own, fails in groups]
            record = {
                "title": view.title,
                "facts": view.facts,
                "reasons": reasons,
                "unit": view.unit,
                "note": view.note,
            }
            by_name.setdefault(view.name, [None] * len(by_model))[number] = record
            chosen = _varied([(own, view.most if fails else _OTHERS) for _, own, fails in groups])
            queues += zip(chosen, reasons, strict=True)
    store = _Store(style)
    for turn in range(PER_REASON):
        for examples, reason in queues:
            at = turn if reason["fails"] else len(reason["examples"])
            if at < len(examples) and (reason["fails"] or turn % _SLOWER == 0) and store.size < BUDGET:
                reason["examples"].append(store.add(examples[at]))
    capped = any(len(reason["examples"]) < reason["count"] for _, reason in queues)
    cap = {"capped": capped, "per_reason": PER_REASON, "full": store.size >= BUDGET}
    return {"views": by_name, "tests": store.tests, "examples": store.examples, **cap}


def _tested(example: Example | Marked) -> Test:
    return example.result.test if isinstance(example, Example) else example.test


def _origin(example: Example | Marked) -> Origin:
    return example.result.origin if isinstance(example, Example) else Origin.of(example.test)


def _varied(groups: Sequence[tuple[Sequence[Example | Marked], int]]) -> list[list[Example | Marked]]:
    """So many of each group, of the families that the view has shown least. Groups with less choice choose first."""
    waiting = [[(_origin(one).family, one) for one in islice(spread(own, _origin), 3 * most)] for own, most in groups]
    chosen: list[list[Example | Marked]] = [[] for _ in groups]
    shown: Counter[str] = Counter()
    for at in sorted(range(len(groups)), key=lambda at: (-groups[at][1], len(dict(waiting[at])))):
        while waiting[at] and len(chosen[at]) < groups[at][1]:
            counts = [shown[name] for name, _ in waiting[at]]
            name, example = waiting[at].pop(counts.index(min(counts)))
            chosen[at].append(example)
            shown[name] += 1
    return chosen


def _test(test: Test, index: int, style: Style) -> Json:
    base, shown = test.inputs[0], test.inputs[index]
    return {
        "labels": [base.label, shown.label] if index else [base.label],
        "text": diffs.folded(shown.pieces(base)),
        "gold": labels_in_words(test.gold_of(shown), style),
        "expected": expected(test, index, style),
        "expected_of_base": of_base if index and any((of_base := expected(test, 0, style)).values()) else None,
        "basis": test.basis,
    }


def _task(test: Test) -> Json:
    return {
        "labels": [test.inputs[0].label],
        "text": diffs.ends(test.inputs[0].text),
        "reference": diffs.clipped("same", test.gold.answer),
        "derived": test.gold.derived,
    }


def _marked(one: Marked) -> Json:
    scores = {"score": one.mark.score, **one.mark.parts}
    return {
        "scores": [f"{name}: {wording.figure(score)}" for name, score in scores.items()],
        "notes": {name: note for name, note in one.mark.notes.items() if note},
        "answer": diffs.clipped("same", one.answer),
    }


def _example(example: Example, style: Style) -> Json:
    indexes = [0, example.input] if example.input else [0]
    faults = [
        {"aspect": fault.aspect, "row": indexes.index(fault.input), "reason": fault.reason, "lawful": fault.lawful}
        for fault in example.faults
    ]
    predictions = [_prediction(example.result.predictions[index], style) for index in indexes]
    return {
        "faults": faults,
        "predictions": predictions,
        "also": [{"name": name, **_prediction(one, style)} for name, one in example.also],
    }


def _prediction(prediction: Prediction, style: Style) -> Json:
    return {
        **labels_in_words(prediction, style),
        "answer": diffs.clipped("same", prediction.answer or ""),
        "error": diffs.clipped("same", prediction.error or ""),
    }
