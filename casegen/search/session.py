"""A hunt from start to end: the rules and the corpus, the saved answers, and the suite that it writes."""

from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from casegen.ask.clients.choice import ModelChoice
from casegen.ask.runs.predictions_file import Run
from casegen.ask.runs.prompts import SuitePrompt
from casegen.core import Expect, Gold, Json, Source, Test
from casegen.core.errors import CasegenError
from casegen.core.expect import Findings
from casegen.core.listener import Listener
from casegen.core.manifest import Manifest
from casegen.core.packs import DEFAULT_JURISDICTION
from casegen.corpus.collection import Collected
from casegen.corpus.scanning import scan
from casegen.dsl.declarations.expectations import Expectation
from casegen.dsl.declarations.functionality import Functionality
from casegen.dsl.reviewable.dependencies import reach
from casegen.generate.execution.context import BuildContext
from casegen.generate.execution.lifecycle import collector_for
from casegen.generate.execution.request import Request
from casegen.io.git_ignore import ignore_files
from casegen.io.journal import Journal
from casegen.io.scratch import scratch_folder
from casegen.search.asking import Asker
from casegen.search.hunted_suite import SUITE, HuntFinding, hunted_suite
from casegen.search.hunter import Hunter
from casegen.search.space import Space
from casegen.suite import Suite, replace_folders
from casegen.suite.folder import check_replaceable

PREDICTIONS = "predictions.jsonl"


@dataclass(frozen=True)
class HuntResult:
    """`suite` holds the failing tests, and `predictions` every answer. `score` takes the two."""

    suite: Suite = field(repr=False)
    predictions: list[Json] = field(repr=False)
    findings: list[HuntFinding]
    asked: int  # texts, with each asking of the same one
    earlier: int  # of those, the ones whose answers were saved
    tried: int  # tests
    unanswered: int  # of those tests
    flukes: int  # failures that did not come again
    errors: Counter[str]
    gave_up: bool


@dataclass(frozen=True)
class Hunt:
    request: Request
    choice: ModelChoice
    budget: int
    out: Path
    prompt: str
    same_model: bool
    listener: Listener

    def run(self) -> HuntResult:
        context = BuildContext(self.request)
        for warning in context.rules.warnings():
            self.listener.say(warning.labelled("warning:"))
        chosen = self._chosen(context)
        check_replaceable(self.out / SUITE, from_corpus=bool(self.request.corpus))
        pack, collector = chosen[0].jurisdiction, collector_for(context)
        with scratch_folder(None) as folder:
            collected = collector.gather([(job, scan(job)) for job in collector.scans(folder)], folder)
            for line in collected.notes():
                self.listener.say(line)
            manifest = Manifest(suite=SUITE, jurisdiction=pack.name, functionalities={})
            prompt = self._prompt(manifest, chosen)
            with closing(self.choice.open(pack, self.listener)) as model, Journal(self.out / PREDICTIONS) as journal:
                ignore_files([self.out / PREDICTIONS] if self.request.corpus else [])  # an answer may quote its case
                pace = self.choice.pace(self.listener)
                run = Run(model, prompt, pace, journal, self.budget, lambda *_: None, self.same_model)
                return self._search(Space(context, collected.corpus, chosen), run, manifest, collected, model.name)

    def _search(self, space: Space, run: Run, manifest: Manifest, collected: Collected, model: str) -> HuntResult:
        asker = Asker(run, self.budget, manifest, space.context.lexicons, self.listener.stage("Hunting"))
        found = Hunter(space, asker, self.request.seed).hunt()
        asker.check_model({})
        tried, asked = len(asker.outcomes), len(asker.asked)
        about = {"model": model, "budget": self.budget, "asked": asked, "tried": tried, "flukes": asker.flukes}
        suite, files, findings = hunted_suite(found, space, asker, collected, about)
        unanswered = sum(one.verdict == "unanswered" for one in asker.outcomes.values())
        if unanswered < tried:  # a model that never answered must not empty an earlier hunt's suite
            replace_folders({self.out / SUITE: files})
        lines, result = list(map(dict, run.saved.values())), run.result
        return HuntResult(
            suite,
            lines,
            findings,
            asked,
            result.earlier,
            tried,
            unanswered,
            asker.flukes,
            result.errors,
            result.gave_up,
        )

    def _chosen(self, context: BuildContext) -> list[Functionality]:
        """A suite has one jurisdiction."""
        usable = [one for key in context.functionalities if (one := context.usable(key)[0])]
        if not usable:
            hint = "A hunt takes tests of charges and terms. Civil tasks are asked with `casegen run`."
            raise CasegenError("there is no functionality to hunt in", hint=hint)
        names = {one.jurisdiction.name for one in usable}
        if len(names) > 1 and (self.request.only or self.request.rules or DEFAULT_JURISDICTION not in names):
            cause = f"these tests are of several jurisdictions: {', '.join(sorted(names))}"
            raise CasegenError(cause, hint="Choose those of one with --only.")
        return [one for one in usable if len(names) == 1 or one.jurisdiction.name == DEFAULT_JURISDICTION]

    def _prompt(self, manifest: Manifest, chosen: list[Functionality]) -> SuitePrompt | None:
        """It is fixed before any test is made, so it lists every circumstance that the rules could ask about."""
        if not self.prompt and self.choice.kind != "model":
            return None
        expected = (one.findings for one in reach(chosen, Expectation) if one.findings)
        titles = Findings(tuple(title for one in expected for title in (*one.present, *one.absent)))
        asking = Test(SUITE, SUITE, "MFT", Source("", "", ""), (), Gold(), Expect.asking(None, None, (), titles))
        return SuitePrompt(Suite(manifest, {SUITE: (asking,)}), self.prompt, self.request.project)
