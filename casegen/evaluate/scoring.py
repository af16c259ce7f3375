"""Scoring models' predictions on a suite."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from os import PathLike
from pathlib import Path
from sys import intern
from typing import TypeVar

from casegen.core import Test
from casegen.core.capabilities.answers import Answers
from casegen.core.errors import CasegenError, Location
from casegen.core.json_object import MalformedField
from casegen.core.jurisdiction import Jurisdiction
from casegen.core.plurals import counted
from casegen.core.prediction import Prediction
from casegen.core.replayed import made_like
from casegen.core.sharing import Shared
from casegen.core.split import TRAIN
from casegen.core.term_rules import INAPPLICABLE
from casegen.evaluate.checks import Checklist, Column, plan
from casegen.evaluate.lawful_rules import with_lawful_rule
from casegen.evaluate.outcome_list import OutcomeList
from casegen.evaluate.predictions import PredictionReader, Replies, read_labels
from casegen.evaluate.results import (
    ASPECTS,
    Answered,
    Aspect,
    Failure,
    Fault,
    FunctionalityScore,
    Origin,
    Outcome,
    Problems,
    Scores,
    Tally,
    Verdict,
)
from casegen.evaluate.statistics.counting import Count
from casegen.evaluate.statistics.measures import Cases, measure
from casegen.evaluate.statistics.response import Moves
from casegen.evaluate.statistics.shifts import Edits
from casegen.evaluate.statistics.variants import Variants, score_noise
from casegen.evaluate.tasks.grading import Graders
from casegen.evaluate.tasks.scoring import TaskScorer, task_warnings
from casegen.evaluate.workers import AnswerWorkers
from casegen.io.files import shown
from casegen.io.records import Record
from casegen.lexicon import Lexicons
from casegen.suite import Suite
from casegen.suite.chain import subtasks
from casegen.suite.streaming import contents, first_of, is_streamed, streams

_T = TypeVar("_T")
_IDS_SHOWN = 3
_NAMES_SHOWN = 8
_PROBLEMS = {
    "unknown": "not in the suite, ignored",
    "missing": "missing, so unanswered",
    "errors": "with an error and no reply, so unanswered",
    "repeated": "repeated with the same answer, counted once",
    "conflicting": "repeated with answers that disagree, so unanswered",
}


def score_records(
    suite: Suite,
    files: Mapping[Path, Iterable[Record]],
    lexicons: Lexicons | None = None,
    labels: str | PathLike[str] | None = None,
    workers: AnswerWorkers | None = None,
    graders: Graders | None = None,
) -> list[Scores]:
    """The scores of each model, in order of appearance. A path names its records' model, unless they do.

    `labels` is a file of the charges that the models can output; tests of any other charge are set aside.
    `workers` reads raw answers in other processes, by the lexicons of its own project.
    `graders` are the models that score tasks' free texts.
    """
    scorer = _Scorer(suite, lexicons or Lexicons(), None if labels is None else Path(labels), graders)
    return scorer.score(scorer.reader(workers).read(files))


def score_each(
    suite: Suite,
    sides: Iterable[Mapping[Path, Iterable[Record]]],
    lexicons: Lexicons,
    labels: Path | None,
    workers: AnswerWorkers,
    shifts: bool,
) -> list[Scores]:
    """As `score_records`, but each side's files are one model's, whatever it is called. `shifts` take time and room."""
    scorer = _Scorer(suite, lexicons, labels, None)
    return scorer.score([only_model(scorer.reader(workers).read(files)) for files in sides], shifts)


def only_model(models: Collection[_T]) -> _T:
    if len(models) > 1:
        raise CasegenError(f"these are the results of {len(models)} models", hint="Give or choose one's.")
    return next(iter(models))


class _Tested:
    """What the tests of one functionality show, whatever the model."""

    def __init__(self) -> None:
        self.sources = Counter[str]()
        self.cases: Cases = {}
        self.charges: set[str] = set()  # the true ones, as the tests spell them
        self.has_lawful, self.paired = False, True

    def add(self, plan: Checklist) -> None:
        test = plan.test
        self.sources[test.source.kind] += 1
        if test.type == "RCT":
            self.cases[test.inputs[0].id] = intern(test.source.id), plan.golds[0]
        self.charges.update(name for one in test.inputs for name in test.gold_of(one).get("charges") or ())
        self.has_lawful |= plan.has_lawful
        self.paired &= plan.paired


class _Model:
    """What is gathered of one model over the whole suite."""

    def __init__(
        self, replies: Replies, answers: Answers, answered: Callable[[str, int], Answered], shifts: bool
    ) -> None:
        self.answered = lru_cache(1)(answered)  # most who ask for a test ask several times running
        self.replies, self.edits = replies, Edits(replies.repeats) if shifts else None
        self.variants = Variants(replies, answers)
        self.missing: set[str] = set()
        self.asked_again: dict[str, str] = {}  # by input, its source
        self.right_originals: dict[str, bool] = {}
        self.functionalities: dict[str, FunctionalityScore] = {}
        self.totals: dict[str, dict[Aspect, Count]] = {}
        self.paper: dict[str, Count] = defaultdict(Count)

    def add(self, outcome: Outcome, name: str, place: int) -> None:
        ids, base = [one.id for one in outcome.test.inputs], outcome.predictions[0]
        self.missing.update(key for key in ids if key not in self.replies.first)
        self.asked_again.update((intern(key), outcome.origin.source) for key in ids if key in self.replies.repeats)
        if outcome.type == "INV" and "charge" in outcome.verdicts and outcome.charges[0] and base.error is None:
            self.right_originals[intern(ids[0])] = base.charges == outcome.charges[0]
        self.variants.add(outcome)
        if self.edits:
            self.edits.add(outcome, name, place)

    def include(self, one: FunctionalityScore, counts: Mapping[Column, Count]) -> None:
        self.functionalities[one.name] = one
        self.variants.end_functionality(one.name)
        for aspect in filter(counts.__contains__, ASPECTS):
            self.totals.setdefault(one.kind, {}).setdefault(aspect, Count()).include(counts[_deciding(aspect)])
        if one.term:
            self.paper[one.kind].include(counts["term"])

    def tallied_totals(self) -> dict[str, dict[Aspect, Tally]]:
        return {kind: {name: count.tally() for name, count in own.items()} for kind, own in self.totals.items()}

    def tallied_paper_totals(self) -> dict[str, Tally]:
        return {kind: self.paper[kind].tally() for kind in {o.kind for o in self.functionalities.values() if o.lawful}}


class _Sheet:
    """What is gathered of one model in one functionality. With `shared`, no test is held."""

    def __init__(self, model: _Model, name: str, shared: Shared | None) -> None:
        self.model, self._name = model, name
        self._listed = None if shared is None else OutcomeList(partial(model.answered, name), shared)
        self.counts: dict[Column, Count] = defaultdict(Count)
        self.moves = Moves(model.replies)
        self._held: list[Outcome] = []
        self.tests = self.failed = self.failed_on_paper = 0

    def add(self, plan: Checklist) -> None:
        outcome = _run(plan, tuple(self.model.replies[one.id] for one in plan.test.inputs), self.counts)
        self.model.add(outcome, self._name, self.tests)
        self.moves.add(outcome)
        self.tests += 1
        self.failed += bool(outcome.faults)
        self.failed_on_paper += bool(outcome.paper_faults)
        if self._listed:
            self._listed.add(outcome, plan.line)
        else:
            self._held.append(outcome)

    def outcomes(self) -> Sequence[Outcome]:
        return self._listed.finished() if self._listed else tuple(self._held)


def _answered(
    tests: Mapping[str, Sequence[Test]], law: Jurisdiction, replies: Replies, name: str, line: int
) -> Answered:
    test = with_lawful_rule(tests[name][line - 1], law)
    return test, tuple(replies.whole(one.id) for one in test.inputs)


class _Scorer:
    """It goes through the suite once for all the models."""

    def __init__(self, suite: Suite, lexicons: Lexicons, labels: Path | None, graders: Graders | None) -> None:
        self._law = lexicons.jurisdiction(suite.manifest.jurisdiction)
        self.suite, self.answers = suite, self._law.answers
        tasks = subtasks(suite)
        self.tasks = TaskScorer(suite, lexicons, graders) if tasks else None
        self._tests = {name: tests for name, tests in streams(suite).items() if name not in tasks}
        if labels and not self._tests:
            raise CasegenError("--labels lists charges, and tasks have none", Location(shown(labels)), "Drop it.")
        self._labels = labels and read_labels(labels, self.answers)
        if labels and not any(True for name in self._tests for _ in self._plans(name)):
            raise CasegenError("these labels set every test aside", Location(shown(labels), 1), "Check the file.")

    def reader(self, workers: AnswerWorkers | None) -> PredictionReader:
        tasks, found = self.tasks.inputs if self.tasks else (), contents(self.suite)
        try:
            circumstances = found.circumstances
        except MalformedField:
            circumstances = ()  # planning the test says what is wrong, and where
        law, workers = self.suite.manifest.jurisdiction, workers or AnswerWorkers(jobs=1)
        return PredictionReader(found.texts, tasks, self.answers, law, workers, circumstances, is_streamed(self.suite))

    def _plans(self, name: str) -> Iterator[Checklist]:
        for line, test in enumerate(self._tests[name], 1):
            one = plan(with_lawful_rule(test, self._law), line, self.answers)
            if not self._labels or all(self._labels.issuperset(gold.charges) for gold in one.golds):
                yield one

    def score(self, replies: Sequence[Replies], shifts: bool = True) -> list[Scores]:
        models, shared = (
            [_Model(own, self.answers, partial(_answered, self._tests, self._law, own), shifts) for own in replies],
            Shared(),
        )
        tested = {name: _Tested() for name in self._tests}
        for name, about in tested.items():
            sheets = [_Sheet(model, name, shared if is_streamed(self.suite) else None) for model in models]
            for one in self._plans(name):
                about.add(one)
                for sheet in sheets:
                    sheet.add(one)
            for sheet in sheets:
                sheet.model.include(self._functionality(name, about, sheet), sheet.counts)
        return [self._scores(model, tested) for model in models]

    def _scores(self, model: _Model, tested: Mapping[str, _Tested]) -> Scores:
        replies, functionalities, tasks = model.replies, model.functionalities, None
        if self.tasks:
            tasks = self.tasks.score(_texts(replies.first), _texts(replies.chained))
            if not replies.chained or not self.tasks.inputs.isdisjoint(replies.first):  # a chain alone is a whole run
                model.missing |= self.tasks.inputs - replies.first.keys()
        problems = replies.problems(model.missing)
        cases = {key: case for about in tested.values() for key, case in about.cases.items()}
        return Scores(
            suite=self.suite.name,
            model=replies.model,
            functionalities=functionalities,
            totals=model.tallied_totals(),
            paper_totals=model.tallied_paper_totals(),
            variants=model.variants.scores,
            measures=measure(cases, replies, self.answers),
            noise=score_noise(model.asked_again, replies, model.variants.of_repeats()),
            problems=problems,
            warnings=(
                *_about_suite(self.suite),
                *_warnings(problems, replies),
                *self._unlisted_charges(replies, {name for about in tested.values() for name in about.charges}),
                *(task_warnings(tasks) if tasks else ()),
            ),
            tasks=tasks,
            shifts=model.edits.shifts(functionalities) if model.edits else (),
            right_originals=(sum(model.right_originals.values()), len(model.right_originals)),
            first_error=replies[problems.errors[0]].error if problems.errors else None,
        )

    def _unlisted_charges(self, replies: Replies, own: set[str]) -> Iterator[str]:
        """Only a person can tell an invented name from one more way to write a right one."""
        given = Counter(name for key in sorted(replies.first) for name in replies[key].charges)
        unlisted = (name for name, _ in given.most_common() if not self.answers.is_charge(name))
        if named := [f"{name} ({given[name]:,})" for name in unlisted if name not in own]:
            examples = ", ".join(named[:_NAMES_SHOWN]) + (", …" if len(named) > _NAMES_SHOWN else "")
            yield (
                f"{counted(len(named), 'charge name')} on no list, so scored as written: {examples}. "
                "If one means an official charge, add it to the lexicon of aliases."
            )

    def _functionality(self, name: str, tested: _Tested, sheet: _Sheet) -> FunctionalityScore:
        outcomes = sheet.outcomes()
        tallies = {column: count.tally() for column, count in sheet.counts.items()}
        differs = tested.has_lawful or tallies.get("lawful") != tallies.get("term")
        about, tests = self.suite.manifest.entry(name), self._tests[name]
        return FunctionalityScore(
            name=name,
            title=about.title,
            type=(first_of(tests) or about).type,
            tests=sheet.tests,
            set_aside=len(tests) - sheet.tests,
            sources=dict(sorted(tested.sources.items())),
            charge=tallies.get("charge"),
            term=tallies.get("term"),
            articles=tallies.get("articles"),
            lawful=tallies.get("lawful") if differs else None,
            wrong_charge=tallies.get("wrong_charge"),
            measures=measure(tested.cases, sheet.model.replies, self.answers),
            failures=made_like(outcomes, sheet.failed, partial(_failures, outcomes, on_paper=False)),
            guidelines=tallies.get("guidelines"),
            moved=tallies.get("moved"),
            paired=bool(sheet.tests) and tested.paired,
            findings=tallies.get("findings"),
            response=sheet.moves.response(),
            paper_failures=made_like(outcomes, sheet.failed_on_paper, partial(_failures, outcomes, on_paper=True)),
            outcomes=outcomes,
            second_rule=self._law.second_rule,
        )


def _failures(outcomes: Iterable[Outcome], on_paper: bool) -> Iterator[Failure]:
    for one in outcomes:
        if faults := one.paper_faults if on_paper else one.faults:
            yield Failure(one.test, one.predictions, faults)


def _texts(predictions: Mapping[str, Prediction]) -> dict[str, str]:
    return {key: one.answer for key, one in predictions.items() if one.answer and one.error is None}


def _deciding(aspect: Aspect) -> Column:
    return "lawful" if aspect == "term" else aspect


def _run(plan: Checklist, predictions: tuple[Prediction, ...], counts: dict[Column, Count]) -> Outcome:
    """Count one test. It fails once, however many inputs fail, and is counted under the first one's reason."""
    found: dict[Column, dict[int, str]] = {}
    verdicts: dict[Column, Verdict] = {}
    for column in plan.checks:
        faults, count = plan.faults(column, predictions), counts[column]
        if faults is None:
            count.unanswered += 1
            verdicts[column] = "unanswered"
            continue
        applied = [fault for fault in faults if fault[1] != INAPPLICABLE]
        if applied or len(faults) < len(plan.checks[column]):
            count.add(plan.test.source.id, applied[0][1] if applied else None)
            found[column], verdicts[column] = {}, "fail" if applied else "pass"
            for at, reason in applied:
                found[column].setdefault(at, reason)
    failed = tuple(Fault(aspect, *fault) for aspect in ASPECTS for fault in found.get(_deciding(aspect), {}).items())
    paper = tuple(Fault("term", at, why, at not in found["lawful"]) for at, why in found.get("term", {}).items())
    by_aspect = {aspect: verdicts[_deciding(aspect)] for aspect in ASPECTS if _deciding(aspect) in verdicts}
    charges = tuple(gold.charges for gold in plan.golds)
    test, replied = plan.test, all(one.error is None for one in predictions)
    about = test.functionality, test.type, Origin.of(test), replied
    return Outcome([(test, predictions)], 0, *about, by_aspect, failed, verdicts.get("term"), paper, charges, plan.ways)


def _about_suite(suite: Suite) -> Iterator[str]:
    if suite.manifest.notice:
        yield suite.manifest.notice
    if suite.manifest.split == TRAIN:
        yield "This is the train side of a split. To judge a model that was trained on it, score the test side."


def _warnings(problems: Problems, replies: Replies) -> Iterator[str]:
    for kind, meaning in _PROBLEMS.items():
        if ids := getattr(problems, kind):
            examples = ", ".join(ids[:_IDS_SHOWN]) + (", …" if len(ids) > _IDS_SHOWN else "")
            yield f"{counted(len(ids), 'id')} {meaning}: {examples}"
    if replies.namesake:
        yield f"Files named '{replies.namesake}' disagree, so each is scored as a model of its own."
    if len(replies.prompts) > 1:
        yield f"These predictions come from {len(replies.prompts)} prompts. Give each its own model name."
    if replies.other_modes:
        yield f"Lines with a 'mode' do not apply to this suite: {replies.other_modes:,} ignored."
