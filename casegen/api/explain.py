"""Explaining why a model fails."""

from dataclasses import dataclass

from casegen.api.key_factors import explanations
from casegen.api.options import WARNINGS, AnyPath, project_folder
from casegen.api.predictions import Predictions
from casegen.api.score import Reading, case_suite
from casegen.core.listener import Listener
from casegen.evaluate.display import as_html
from casegen.evaluate.explaining.explanation import Explanation
from casegen.suite import Suite


@dataclass(frozen=True)
class ExplainResult(Explanation):
    def _repr_html_(self) -> str:
        return as_html(self.sections())


def explain(
    suite: Suite | AnyPath,
    predictions: Predictions,
    *,
    labels: AnyPath | None = None,
    accu: AnyPath | None = None,
    law: AnyPath | None = None,
    records: AnyPath | None = None,
    jobs: int | None = 1,
    project: AnyPath = ".",
    listener: Listener = WARNINGS,
) -> ExplainResult:
    """Explain as `casegen explain` does. `predictions` are one model's, as `score` takes them."""
    loaded = case_suite(suite, "explain")
    models = Reading(labels, accu, law, records, jobs, project, listener).scores(loaded, {"": predictions})
    (found,) = explanations(loaded, models, project_folder(project), listener)
    return ExplainResult(**vars(found))
