"""Comparing two models on one suite."""

from dataclasses import dataclass
from pathlib import Path

from casegen.api.options import WARNINGS, AnyPath
from casegen.api.predictions import Predictions
from casegen.api.score import Reading, case_suite
from casegen.core.errors import CasegenError
from casegen.core.listener import Listener
from casegen.evaluate import comparing
from casegen.evaluate.comparing import Change
from casegen.evaluate.display import as_html, as_markdown
from casegen.io.writing import FileKind
from casegen.suite import Suite

_MARK = "<!-- casegen compare -->"
_SUMMARY = FileKind.starting("a summary that casegen compare wrote", _MARK)


@dataclass(frozen=True)
class CompareResult(comparing.Comparison):
    breaches: tuple[str, ...] = ()  # with `fail_if_worse`, a sentence for each change for the worse

    def __getitem__(self, key: tuple[str, str]) -> Change:
        """By functionality and aspect, as in `result["F19", "term"]`."""
        return {(one.functionality, str(one.aspect)): one for one in self.changes}[key]

    def to_markdown(self) -> str:
        return f"{_MARK}\n{as_markdown(self.sections())}"

    def _repr_html_(self) -> str:
        return as_html(self.sections())


def compare(
    suite: Suite | AnyPath,
    old: Predictions,
    new: Predictions,
    *,
    markdown: AnyPath | None = None,
    fail_if_worse: bool = False,
    labels: AnyPath | None = None,
    accu: AnyPath | None = None,
    law: AnyPath | None = None,
    records: AnyPath | None = None,
    jobs: int | None = 1,
    project: AnyPath = ".",
    listener: Listener = WARNINGS,
) -> CompareResult:
    """Compare as `casegen compare` does. `old` and `new` are each one model's predictions, as `score` takes them."""
    if markdown:
        _SUMMARY.check(Path(markdown), "--markdown")
    loaded = case_suite(suite, "compare")
    reading = Reading(labels, accu, law, records, jobs, project, listener)
    found = comparing.compare(*reading.scores(loaded, {"old": old, "new": new}, shifts=False))
    if not any(one.tests for one in found.changes):
        raise CasegenError("the old predictions hold no reply to a whole test", hint="Finish that model's run.")
    result = CompareResult(**vars(found), breaches=tuple(one.sentence for one in found.worse if fail_if_worse))
    if markdown:
        _SUMMARY.write(Path(markdown), result.to_markdown(), "--markdown")
    return result
