"""Asking a language model for new cases."""

from contextlib import closing
from pathlib import Path
from typing import Any

from casegen.api.options import WARNINGS, AnyPath, Names, Paths, names, paths, project_folder
from casegen.ask.clients.choice import ModelChoice
from casegen.ask.runs.prompts import find_prompt
from casegen.core.listener import Listener
from casegen.core.option_checks import check_whole
from casegen.corpus.collection import distinct_cases
from casegen.draft.draft_filter import draft_rules
from casegen.draft.drafting import Drafting, DraftRequest
from casegen.io.signals import long_job
from casegen.lexicon import Lexicons

_ATTEMPTS_A_CASE = 4


def draft(
    charges: Names = (),
    *,
    out: AnyPath,
    count: int = 45,
    definition: Names = (),
    corpus: Paths = (),
    keep_names: bool = False,
    examples: int = 3,
    attempts: int | None = None,
    seed: int = 0,
    prompt: AnyPath = "draft",
    project: AnyPath = ".",
    listener: Listener = WARNINGS,
    **model: Any,
) -> Drafting:
    """Draft as `casegen draft` does. The model is named as for `run`."""
    check_whole(1, count=count, attempts=attempts)
    check_whole(0, 20, examples=examples)
    choice, folder = ModelChoice(**model), project_folder(project)
    lexicons = Lexicons(folder)
    chosen = draft_rules(lexicons).charges(names(charges), names(definition))
    request = DraftRequest(chosen, count, attempts or _ATTEMPTS_A_CASE * count, examples, seed, keep_names)
    with long_job(), closing(choice.open(lexicons.jurisdiction(), listener, usual_temperature=1)) as opened:
        drafting = Drafting(request, distinct_cases(paths(corpus)), find_prompt(str(prompt), folder), folder, lexicons)
        if examples and (bare := [one.charge.name for one in drafting.by_charge.values() if not one.examples]):
            listener.say(f"No usable example, so drafting from the definition alone: {'; '.join(bare)}")
        drafting.run(opened, choice.pace(listener), Path(out), listener.stage("Drafting"))
    return drafting
