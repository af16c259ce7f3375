"""Scoring models' predictions on a suite."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from casegen.api.options import WARNINGS, AnyPath, Paths, check_rate, open_suite, optional_path, paths, project_folder
from casegen.api.predictions import Predictions, files_among, read_sources, sources_of
from casegen.ask.clients.cail_labels import CailLabels
from casegen.ask.clients.choice import ModelChoice
from casegen.ask.runs.prompts import find_prompt
from casegen.core import Json
from casegen.core.errors import CasegenError
from casegen.core.listener import Listener
from casegen.core.option_checks import check_whole, flag
from casegen.evaluate.controls.passes import try_controls, with_controls
from casegen.evaluate.display import as_html, score_sections
from casegen.evaluate.gate import EVERY, breaches
from casegen.evaluate.results import Scores
from casegen.evaluate.rows import rows
from casegen.evaluate.scoring import only_model, score_each, score_records
from casegen.evaluate.tasks.embedding import Embedding
from casegen.evaluate.tasks.grading import Grader, Graders
from casegen.evaluate.tasks.judge import Judge
from casegen.evaluate.to_json import to_json
from casegen.evaluate.workers import AnswerWorkers
from casegen.export.result_file import Scored
from casegen.export.training.overlap import Overlap, overlap
from casegen.io.git_ignore import ignore_files
from casegen.io.signals import long_job
from casegen.io.writing import FileKind
from casegen.lexicon import Lexicons
from casegen.suite import Suite
from casegen.suite.format import json_line
from casegen.suite.streaming import contents

_VERDICTS = ".casegen-verdicts.jsonl"  # hidden, so that *.jsonl does not take it for predictions
_REPORT = FileKind.starting("a report of casegen", r"\s*<!(?i:doctype html)>.*<title>[^<]* \xb7 casegen</title>")
_TESTS = FileKind.starting(
    "a list of verdicts that --tests wrote", r'\{"model": [^\n]*?, "source_id": "[^\n]*?, "verdict": '
)


@dataclass(frozen=True)
class ScoreResult:
    models: Mapping[str, Scores] = field(repr=False)  # by name; those of files come first
    breaches: tuple[str, ...]  # a sentence for each limit of `fail_above` that is not kept
    judge_errors: Counter[str]  # why verdicts are missing
    judge_gave_up: bool
    suite: Suite = field(repr=False)
    training: Overlap | None = None  # with `trained_on`

    @cached_property
    def tests(self) -> list[Json]:
        """A row for each test and model, as `--tests` writes them. `pandas.DataFrame` takes the list."""
        return [row for scores in self.models.values() for row in rows(self.suite, scores)]

    def __iter__(self) -> Iterator[Json]:
        return iter(self.tests)

    def _repr_html_(self) -> str:
        return as_html([section for scores in self.models.values() for section in score_sections(scores)])

    @property
    def scores(self) -> Scores:
        """Those of the only model."""
        return only_model(self.models.values())

    def to_json(self) -> Json:
        """What `casegen score --json` prints."""
        about = {"notice": self.suite.manifest.notice, "training": self.training and self.training.to_json()}
        return to_json(list(self.models.values())) | {name: value for name, value in about.items() if value}


def score(
    suite: Suite | AnyPath,
    predictions: Predictions | Iterable[Predictions],
    *,
    html: AnyPath | None = None,
    tests: AnyPath | None = None,
    labels: AnyPath | None = None,
    trained_on: Paths = (),
    fail_above: float | Mapping[str, float] | None = None,
    paper: bool = False,
    lawful: bool = True,
    controls: bool = True,
    accu: AnyPath | None = None,
    law: AnyPath | None = None,
    records: AnyPath | None = None,
    jobs: int | None = 1,
    embedding: AnyPath | None = None,
    judge: str | None = None,
    base_url: str | None = None,
    key_env: str | None = None,
    param: Mapping[str, Any] | Iterable[str] = (),
    concurrency: int | None = None,
    retries: int | None = None,
    timeout: float | None = None,
    verdicts: AnyPath | None = None,
    same_model: bool = False,
    project: AnyPath = ".",
    listener: Listener = WARNINGS,
) -> ScoreResult:
    """Score as `casegen score` does.

    `predictions` is a file or folder, a list of dicts, the result of `run`, a callable to ask, or a list of these.
    `fail_above` is a rate, or rates by functionality, where the key "" stands for all the others.
    It holds the lawful rate, and an ignored functionality breaks it. With `paper`, or `lawful=False`, it holds only
    the rate by the tests' first rule.
    `controls` marks the functionalities that a constant or cue words pass.
    With `jobs=None`, each core reads raw answers.
    """
    of_judge: Json = {"base_url": base_url, "key_env": key_env, "param": param}
    of_judge |= {"concurrency": concurrency, "retries": retries, "timeout": timeout}
    limits, sources, folder = _limits(fail_above), sources_of(predictions), project_folder(project)
    files = files_among(sources)
    check_whole(1, jobs=jobs)
    _check_output(html, _REPORT, "--html", *files, labels, accu, law, records, verdicts, tests)
    _check_output(tests, _TESTS, "--tests", *files, labels, accu, law, records, verdicts)
    loaded, lexicons = open_suite(suite, may_be_empty=True), Lexicons(folder)
    _check_graders(loaded, bool(embedding), bool(judge), **of_judge, verdicts=verdicts, same_model=same_model or None)
    pack = lexicons.jurisdiction(loaded.manifest.jurisdiction)
    scored = _scored(loaded, lexicons, accu, law, records)
    training = overlap(loaded, paths(trained_on))
    results = read_sources(sources, scored, listener)
    graders: dict[str, Grader] = {"embedding": Embedding(str(embedding))} if embedding else {}
    asked = None
    with long_job(), ExitStack() as stack:
        if judge:
            choice, file = ModelChoice(model=judge, **of_judge), optional_path(verdicts) or _verdicts_by(files)
            ignore_files([file] if loaded.manifest.holds_real_cases else [])  # a verdict's reason quotes the case
            model = stack.enter_context(closing(choice.open(pack, listener)))
            pace = choice.pace(listener)
            graders["judge"] = asked = Judge(model, pace, find_prompt("grade", folder), file, same_model)
        workers = AnswerWorkers(folder, jobs)
        models = score_records(loaded, results, lexicons, labels, workers, Graders(graders, listener))
    models = with_controls(models, try_controls(loaded, lexicons)) if controls else models
    models = _warned(models, training)
    paper = paper or not lawful
    above = tuple(f"{scores.model}: {breach}" for scores in models for breach in breaches(scores, limits, paper))
    if html:
        from casegen.api.key_factors import explanations
        from casegen.evaluate.report import render_report  # slow to import

        _REPORT.write(
            Path(html), render_report(loaded, models, explanations(loaded, models, folder, listener)), "--html"
        )
    failed = (asked.errors, asked.gave_up) if asked else (Counter[str](), False)
    result = ScoreResult({scores.model: scores for scores in models}, above, *failed, loaded, training)
    if tests:
        lines = (json_line(row) for scores in models for row in rows(loaded, scores))
        _TESTS.write(Path(tests), (line.encode(errors="backslashreplace") for line in lines), "--tests")
    ignore_files([Path(one) for one in (html, tests) if one and loaded.manifest.holds_real_cases])
    return result


@dataclass(frozen=True)
class Reading:
    """The options with which `compare` and `explain` read predictions."""

    labels: AnyPath | None
    accu: AnyPath | None
    law: AnyPath | None
    records: AnyPath | None
    jobs: int | None
    project: AnyPath
    listener: Listener

    def scores(self, suite: Suite, sides: Mapping[str, Predictions], shifts: bool = True) -> list[Scores]:
        """In one pass over the suite. A side's name, if it has one, goes with its warnings to the listener."""
        sources, folder = list(map(sources_of, sides.values())), project_folder(self.project)
        check_whole(1, jobs=self.jobs)
        lexicons, workers = Lexicons(folder), AnswerWorkers(folder, self.jobs)
        scored = _scored(suite, lexicons, self.accu, self.law, self.records)
        with long_job():
            results = (read_sources(own, scored, self.listener) for own in sources)
            models = score_each(suite, results, lexicons, optional_path(self.labels), workers, shifts)
        for side, scores in zip(sides, models, strict=True):
            for warning in scores.warnings:
                self.listener.say(f"{scores.model}{side and f' ({side})'}: {warning}")
        return models


def _scored(
    suite: Suite, lexicons: Lexicons, accu: AnyPath | None, law: AnyPath | None, records: AnyPath | None
) -> Scored:
    statutes = lexicons.jurisdiction(suite.manifest.jurisdiction).statutes
    return Scored(suite, CailLabels(accu, law, statutes.article_number), optional_path(records))


def case_suite(given: Suite | AnyPath, command: str) -> Suite:
    """For a command that works on charges and terms."""
    suite = open_suite(given)
    if (found := contents(suite)).metrics.total() == found.tests:
        hint = "`casegen score` sets several models' scores on tasks side by side."
        raise CasegenError(f"{command} needs tests of charges or terms, and this suite has only tasks", hint=hint)
    return suite


def _warned(models: list[Scores], training: Overlap | None) -> list[Scores]:
    warning = training and training.warning()
    return [replace(scores, warnings=(warning, *scores.warnings)) for scores in models] if warning else models


def _check_output(path: AnyPath | None, kind: FileKind, option: str, *others: AnyPath | None) -> None:
    if path and Path(path).resolve() in {Path(one).resolve() for one in others if one}:
        raise CasegenError(f"{option} would overwrite {path}", hint="Give the file a name of its own.")
    if path:
        kind.check(Path(path), option)


def _limits(given: float | Mapping[str, float] | None) -> Mapping[str, float]:
    limits = given if isinstance(given, Mapping) else {} if given is None else {EVERY: given}
    for rate in limits.values():
        check_rate(rate)
    return limits


def _check_graders(suite: Suite, embedding: bool, judge: bool, **of_judge: object) -> None:
    for name, value in of_judge.items():
        if value not in (None, (), {}) and not judge:
            raise CasegenError(f"{flag(name)} is for the judge", hint="Give --judge MODEL too.")
    if (embedding or judge) and not contents(suite).metrics["similarity"]:
        raise CasegenError(f"--{'judge' if judge else 'embedding'} scores free text, and this suite asks for none")


def _verdicts_by(files: list[Path]) -> Path:
    return (files[0].parent if files and files[0].is_file() else Path()) / _VERDICTS
