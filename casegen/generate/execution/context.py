"""What each process of a build holds: the rules, the lexicons and what reads a case."""

from collections.abc import Sequence
from functools import cache, cached_property
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from casegen.core.analysed_text import TextTools
from casegen.core.errors import CasegenError, suggestion
from casegen.core.option_checks import check_choice
from casegen.core.packs import one_of
from casegen.core.split import SIDES
from casegen.corpus.collection import Corpus
from casegen.dsl.declarations.functionality import Functionality
from casegen.dsl.declarations.tasks import Task
from casegen.dsl.loading.rules import Rules
from casegen.dsl.loading.search_path import BUILT_IN, SearchPath
from casegen.generate.edits.screening import ScreenedCases
from casegen.generate.execution.request import Request
from casegen.generate.reviews.usable_tests import Review
from casegen.generate.select.label_filter import LabelFilter
from casegen.generate.split import Side
from casegen.lexicon import Lexicons
from casegen.lexicon.usage import Usage

_SHARED_RULES = "law"  # the one folder of built-in rule files that is no suite
Key = tuple[str, str]  # a suite and a functionality, as one process names them to another


class BuildContext:
    def __init__(self, request: Request) -> None:
        self.request, self.usage = request, Usage()
        self.lexicons = Lexicons(request.project)
        self.rules = Rules(files := _rule_files(request), request.project, self.lexicons, request.as_of)
        if files != request.rules and dict(request.settings).keys() - {one.name for one in self.rules.settings}:
            self.rules = Rules((), request.project, self.lexicons, request.as_of)  # another suite may declare it
        self.rules.check_settings(dict(request.settings))
        self.chosen = _choose([*self.rules.functionalities, *self.rules.tasks], request.only)
        self.side = None
        if request.split is not None:
            check_choice("split", request.split, SIDES)
            self.side, self.chosen = Side(request.split, self.rules.functionalities), _without_tasks(self.chosen)
        self.functionalities = {(one.suite, one.name): one for one in self.chosen if isinstance(one, Functionality)}
        self.tasks = [one for one in self.chosen if isinstance(one, Task)]
        self.suites = sorted({one.suite for one in self.chosen})
        self.review = Review(self.lexicons, self.chosen, request.reviewed_only)
        self.tools = TextTools(self.lexicons, request.ner, request.ner_model)
        self.languages = {one.suite: one.jurisdiction.language for one in self.chosen}
        self.tools.check_back_end(self.languages.values())
        self.finders = {suite: self.tools.finder(language) for suite, language in self.languages.items()}
        self.uses_model = any(finder.uses_model for finder in self.finders.values())
        self.screened = ScreenedCases(self.tools)
        self.usable = cache(self._usable)
        self._opened: tuple[Corpus, LabelFilter] | None = None

    def wanted(self, functionality: Functionality | Task) -> int:
        return self.request.size if isinstance(self.request.size, int) else functionality.size

    def _usable(self, key: Key) -> tuple[Functionality | None, dict[str, int]]:
        """The functionality less what the other side has or reviewers have not let through, and the reasons."""
        own, elsewhere = self.side.keep(self.functionalities[key]) if self.side else (self.functionalities[key], {})
        usable, lacking = self.review.usable(own) if own else (None, {})
        return usable, elsewhere | lacking

    def open(self, corpus: Corpus) -> tuple[Corpus, LabelFilter]:
        """Each job brings its own copy of the corpus's handle. What was learnt through the first is kept."""
        if not self._opened or self._opened[0] != corpus:
            self._opened = corpus, LabelFilter(corpus.labels)
        return self._opened

    @cached_property
    def corpus_jurisdiction(self) -> str:
        """A build reads one corpus: for the tests of cases, and the default's if those are of several jurisdictions."""
        return one_of(one.jurisdiction.name for one in self.functionalities.values() if one.cases)

    @cached_property
    def lexicon_digest(self) -> str:
        return self.lexicons.digest()

    @cached_property
    def signature(self) -> dict[str, object]:
        """Two machines build the same tests only if they agree on these."""
        return {
            "version of casegen": _version("casegen"),
            "version of faker": _version("faker"),
            "set of rule files": [self.rules.digest(suite) for suite in self.suites],
            "set of lexicons": self.lexicon_digest,
            "set of reviews": [self.review.coverage(suite) for suite in self.suites],
            "model": [self.finders[suite].description for suite in self.suites],
        }


def _rule_files(request: Request) -> tuple[Path, ...]:
    """The project's files, and the built-in folders of the suites that `only` points at. Nothing means all.

    Reading them all would take longer than the rest of a small build.
    """
    if request.rules or not request.only:
        return request.rules
    search, needed = SearchPath(request.project), set[str]()
    suites = {path: name.split("/")[0] for name, path in search.by_name.items() if path.is_relative_to(BUILT_IN)}
    for name in request.only:
        suite, _, functionality = name.rpartition("/")
        found = ({suite or name} - {_SHARED_RULES}) & set(suites.values())
        if suite or not found:  # no built-in test has the name of a built-in suite
            found |= {suites[path] for path in search.declaring(functionality) if path in suites}
        if not found:
            return ()
        needed |= found
    return tuple(path for path in search.chosen if path not in suites or suites[path] in needed)


def _without_tasks(chosen: list[Functionality | Task]) -> list[Functionality | Task]:
    if all(isinstance(one, Task) for one in chosen):
        raise CasegenError("civil tasks cannot be split", hint="Keep training judgments out with --exclude.")
    return [one for one in chosen if isinstance(one, Functionality)]


def _version(package: str) -> str:
    try:
        return version(package)
    except PackageNotFoundError:
        return ""


def _choose(declared: Sequence[Functionality | Task], only: tuple[str, ...]) -> list[Functionality | Task]:
    names = [(one.suite, one.name, f"{one.suite}/{one.name}") for one in declared]
    known = sorted({name for group in names for name in group})
    for name in only:
        if name not in known:
            hint = suggestion(name, known) or f"The suites are {', '.join(sorted({one.suite for one in declared}))}."
            raise CasegenError(f"no suite or functionality is named '{name}'", hint=hint)
    if not declared:
        raise CasegenError(
            "the rule files declare no test", hint="Add a `test` block; docs/reference/language.md shows one."
        )
    return [one for one, group in zip(declared, names, strict=True) if not only or set(only) & set(group)]
