"""Each test's verdict as a row of a table."""

from collections.abc import Iterator, Sequence

from casegen.core import Json, Test
from casegen.core.prediction import Prediction
from casegen.evaluate.results import ASPECTS, Outcome, Scores
from casegen.evaluate.tasks.results import Marked
from casegen.suite import Suite
from casegen.suite.streaming import streams


def rows(suite: Suite, scores: Scores) -> Iterator[Json]:
    """One for every test of the suite, in its order. All rows of cases have the same keys."""
    subtasks = scores.tasks.oracle.subtasks.values() if scores.tasks else ()
    marked = {one.test.id: one for own in subtasks for one in own.marked}
    for name, tests in streams(suite).items():
        own = scores.functionalities.get(name)
        for test, outcome in _with_outcomes(tests, own.outcomes if own else ()):
            about = {"model": scores.model, "id": test.id, "functionality": test.functionality, "type": test.type}
            about |= {"source": test.source.kind, "ref": test.source.ref, "source_id": test.source.id}
            yield about | (_of_task(marked.get(test.id)) if test.task else _of_case(test, outcome))


def _with_outcomes(tests: Sequence[Test], outcomes: Sequence[Outcome]) -> Iterator[tuple[Test, Outcome | None]]:
    """They are in one order, but a test that was set aside has none."""
    if len(outcomes) == len(tests):
        yield from ((one.test, one) for one in outcomes)
        return
    later = iter(outcomes)
    due = next(later, None)
    for test in tests:
        if due and due.test.id == test.id:
            yield test, due
            due = next(later, None)
        else:
            yield test, None


def _of_task(one: Marked | None) -> Json:
    if one is None:
        return {"verdict": "unanswered", "score": None, "answer": None}
    score = one.mark.score
    verdict = "unscored" if score is None else "pass" if score == 1 else "fail"
    return {"verdict": verdict, "score": score, "answer": one.answer}


def _of_case(test: Test, outcome: Outcome | None) -> Json:
    said = outcome.predictions if outcome else [Prediction()] * len(test.inputs)
    faults = outcome.faults if outcome else ()
    answers = [
        {
            "id": one.id,
            "label": one.label,
            "slots": test.slots_of(one),
            "charges": list(own.charges),
            "articles": list(own.articles),
            "term": own.exact_term,
            "range": own.range and dict(zip(("min", "max"), own.range, strict=True)),
            "findings": None if own.findings is None else list(own.findings),
            "answer": own.answer,
            "error": own.error,
            "reasons": [f"{fault.aspect}: {fault.reason}" for fault in faults if fault.input == at],
        }
        for at, (one, own) in enumerate(zip(test.inputs, said, strict=True))
    ]
    return {
        "verdict": outcome.verdict if outcome else "set aside",
        **{aspect: outcome and outcome.verdicts.get(aspect) for aspect in ASPECTS},
        "paper": outcome and outcome.paper,
        "reasons": list(dict.fromkeys(f"{fault.aspect}: {fault.reason}" for fault in faults)),
        "slots": test.slots_of(test.inputs[0]),
        "length": len(test.inputs[0].text),
        "gold_charges": list(test.gold.charges),
        "gold_term": test.gold.term and test.gold.term.value,
        "predicted_charges": answers[0]["charges"],
        "predicted_term": answers[0]["term"],
        "variant_term": answers[1]["term"] if len(answers) == 2 else None,
        "answers": answers,
    }
