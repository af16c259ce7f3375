"""Asking a model about a suite."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

from casegen.api.options import WARNINGS, AnyPath, Names, names, open_suite, optional_path, project_folder, suite_folder
from casegen.ask.clients.choice import ModelChoice
from casegen.ask.clients.function import Function
from casegen.ask.runs.predictions_file import RunResult
from casegen.ask.runs.prompts import SuitePrompt
from casegen.ask.runs.refusals import describe_refusals
from casegen.ask.runs.run_suite import RunScope, run_suite
from casegen.core import Test
from casegen.core.errors import CasegenError, Location, suggestion
from casegen.core.listener import Listener
from casegen.core.option_checks import check_choice, check_whole
from casegen.io.files import shown
from casegen.io.signals import long_job
from casegen.lexicon import Lexicons
from casegen.suite import Suite
from casegen.suite.chain import Chains, subtasks
from casegen.suite.streaming import streams

__all__ = ["RunResult", "describe_refusals", "run"]


def run(
    suite: Suite | AnyPath,
    model: str | Function | None = None,
    *,
    out: AnyPath | None = None,
    name: str | None = None,
    same_model: bool = False,
    python: str | Function | None = None,
    predictor: AnyPath | None = None,
    command: str | None = None,
    base_url: str | None = None,
    key_env: str | None = None,
    temperature: float | None = None,
    max_tokens: int | None = None,
    param: Mapping[str, Any] | Iterable[str] = (),
    stream: bool = False,
    interpreter: AnyPath | None = None,
    one_shot: bool = False,
    accu: AnyPath | None = None,
    law: AnyPath | None = None,
    batch_size: int | None = None,
    concurrency: int | None = None,
    retries: int | None = None,
    timeout: float | None = None,
    give_up_after: int = 25,
    prompt: AnyPath | None = None,
    mode: Literal["oracle", "chain", "both"] = "oracle",
    repeat: int = 0,
    only: Names = (),
    limit: int | None = None,
    project: AnyPath = ".",
    listener: Listener = WARNINGS,
) -> RunResult:
    """Ask a model as `casegen run` does. With `out`, answers are saved as they come, and the same call resumes.

    `model` is a name at an endpoint, or a callable from a text to an answer or to a dict of `charges`, `articles` and
    `term`. A callable runs in this process, with no timeout. What it raises leaves that input unanswered.
    `name` is what the predictions call the model. `same_model` resumes although the model seems to have changed.
    """
    choice = ModelChoice(
        model=model,
        python=python,
        predictor=predictor,
        command=command,
        base_url=base_url,
        key_env=key_env,
        temperature=temperature,
        max_tokens=max_tokens,
        param=param,
        stream=stream,
        name=name,
        accu=accu,
        law=law,
        interpreter=interpreter,
        batch_size=batch_size,
        one_shot=one_shot,
        concurrency=concurrency,
        retries=retries,
        timeout=timeout,
        give_up_after=give_up_after,
    )
    check_choice("mode", mode, ("oracle", "chain", "both"))
    check_whole(0, repeat=repeat)
    check_whole(1, limit=limit)
    loaded, folder = open_suite(suite), project_folder(project)
    _check_fit(loaded, choice, bool(prompt), repeat)
    if mode != "oracle" and not Chains(loaded).subtasks:
        hint = "A chain needs two or more tasks that follow one another, as in the suite jurisbench."
        raise CasegenError(f"--mode {mode}: this suite has no chain", Location(shown(suite_folder(suite))), hint)
    template = SuitePrompt(loaded, str(prompt or ""), folder) if prompt or choice.kind == "model" else None
    for note in template.notes if template else ():
        listener.say(note)
    carry = None if mode == "oracle" else _carrier(loaded, folder)
    scope = RunScope(repeat, limit, mode != "chain", carry, same_model, _chosen(loaded, names(only), mode))
    pack = Lexicons(folder).jurisdiction(loaded.manifest.jurisdiction)
    with long_job(), closing(choice.open(pack, listener)) as opened, ExitStack() as stack:
        file = Path(stack.enter_context(TemporaryDirectory()), "run.jsonl") if out is None else Path(out)
        result = run_suite(loaded, opened, file, template, choice.pace(listener), scope, listener)
    result.out = optional_path(out)
    return result


def _check_fit(suite: Suite, choice: ModelChoice, prompted: bool, repeat: int) -> None:
    tasks = subtasks(suite)
    choice.check_prompt(prompted)
    if choice.predictor and any(tasks.values()):
        raise CasegenError("a Predictor cannot answer a suite's tasks", hint="Give --model, --python or --command.")
    if repeat and len(tasks) == len(suite.functionalities):
        raise CasegenError("--repeat measures the noise in charges and terms, and tasks have neither", hint="Drop it.")


def _chosen(suite: Suite, only: tuple[str, ...], mode: str) -> frozenset[str]:
    """Named as for `build`: a functionality, `suite/functionality` or the suite."""
    known = [name for name, tests in streams(suite).items() if tests]
    chosen: set[str] = set()
    for given in only:
        if not (found := {name for name in known if given in (name, suite.name, f"{suite.name}/{name}")}):
            hint = suggestion(given, known) or f"It has tests of: {', '.join(known)}."
            raise CasegenError(f"--only: the suite has no test of '{given}'", hint=hint)
        chosen |= found
    if only and mode != "oracle":
        raise CasegenError(f"--mode {mode} takes each case through all its tasks", hint="Drop --only, or use --limit.")
    return frozenset(chosen)


def _carrier(suite: Suite, project: Path) -> Callable[[Test, str], str | None]:
    from casegen.evaluate.tasks.scoring import TaskScorer  # slow to import

    return TaskScorer(suite, Lexicons(project)).marker.carry
