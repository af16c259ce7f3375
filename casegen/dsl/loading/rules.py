"""Reading rule files with all that they import, and collecting their tests."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from itertools import chain
from pathlib import Path

from casegen.core import digest
from casegen.core.errors import CasegenError, in_order, raise_all, suggestion
from casegen.core.jurisdiction import Jurisdiction
from casegen.core.packs import DEFAULT_JURISDICTION, required
from casegen.dsl import limits
from casegen.dsl.declarations.case_parts import Screening
from casegen.dsl.declarations.functionality import Functionality, default_screening
from casegen.dsl.declarations.tasks import Task
from casegen.dsl.declarations.tasks.judgments import Setting
from casegen.dsl.declarations.templates.offences import Offence
from casegen.dsl.loading.findings import check_words, not_allowed
from casegen.dsl.loading.module import Module, parse_module, read_module
from casegen.dsl.loading.search_path import SearchPath
from casegen.dsl.loading.varied_values import check_varied
from casegen.dsl.origin import Origin
from casegen.dsl.syntax.rule_file import Node, string
from casegen.io.files import data_files
from casegen.lexicon import Lexicons


class Rules:
    """The given rule files, or else all of a project's and the built-in ones that it does not override."""

    def __init__(
        self,
        paths: Sequence[Path],
        project: Path | None,
        lexicons: Lexicons,
        as_of: date | None = None,
        *,
        declaring: str = "",
        lenient: bool = False,
        unsaved: Mapping[Path, str] | None = None,
        unchanged: Sequence[Module] = (),
    ) -> None:
        """`as_of` takes the place of every `law as of` line.

        With `declaring`, only the tests of that name are read, if there are any.
        If `lenient`, mistakes are kept in `errors` and not raised.
        An editor gives its `unsaved` texts by their files, and the `unchanged` modules of its last reading.
        """
        self._lexicons, self._as_of, self._search_path = lexicons, as_of, SearchPath(project, paths)
        self._modules: dict[Path, Module] = {}
        self._unsaved, self._unchanged = unsaved or {}, {module.path.resolve(): module for module in unchanged}
        self._loading: list[Path] = []
        self._preludes: dict[str, Module | None] = {}
        files = list(self._search_path.declaring(declaring)) if declaring else []
        self._only = declaring if files else ""
        with limits.clock():
            self.chosen = list(dict.fromkeys(map(self._load, files or self._search_path.chosen)))
        found = [functionality for one in self.chosen for functionality in one.functionalities]
        self.functionalities = sorted(found, key=lambda f: (f.suite, _natural(f.name)))
        self.tasks = sorted((task for one in self.chosen for task in one.tasks), key=lambda task: task.suite)
        self.tests: list[Functionality | Task] = [*self.functionalities, *self.tasks]
        self.errors = [*(error for one in self.modules for error in one.errors), *self._clashes()]
        if not lenient:
            raise_all(self.errors)

    @property
    def modules(self) -> list[Module]:
        """The chosen files and all that they import."""
        return list(self._modules.values())

    @property
    def paths(self) -> set[Path]:
        """Of the files that were read, and of those that an import would take if they were there."""
        return {module.path for module in self.modules} | self._search_path.tried

    def origins(self) -> dict[Functionality | Task, Origin]:
        """Each declaration's is worked out in its turn, so a long chain of them needs no deep recursion."""
        for declared in (one for module in self.modules for one in module.scope.names.values()):
            if declared.origin:
                _ = declared.origin.digest, declared.origin.words
        return {test: origin for module in self.chosen for test, origin in module.origins.items()}

    def warnings(self) -> list[CasegenError]:
        """Of all that `check` finds, what a build must not pass over in silence."""
        own = [one for one in self.modules if not one.built_in]
        varied = (check_varied(one, test) for one in own for test in one.functionalities)
        return in_order(not_allowed(chain(*map(check_words, own), *varied), own))

    @property
    def settings(self) -> list[Setting]:
        return [setting for task in self.tasks for setting in task.settings]

    def check_settings(self, given: Mapping[str, str]) -> None:
        declared = self.settings
        names = sorted({setting.name for setting in declared})
        for name, value in given.items():
            if name not in names:
                known = f"The settings are {', '.join(names)}." if names else "The rule files declare none."
                raise CasegenError(f"there is no setting named '{name}'", hint=suggestion(name, names) or known)
            for setting in declared:
                if setting.name == name and setting.choices and value not in setting.choices:
                    hint = f"Give one of: {', '.join(setting.choices)}."
                    raise CasegenError(f"the setting {name} cannot be '{value}'", hint=hint)

    def digest(self, suite: str) -> str:
        """Of the files that hold the suite's tests, with all that they import."""
        own = (one for one in self.modules if one.suite == suite and one.tests)
        return digest(*sorted({one.digest for one in own}))

    def _clashes(self) -> Iterator[CasegenError]:
        """Names become those of files and folders, in which some systems ignore case."""
        suites: dict[str, Functionality | Task] = {}
        seen: dict[tuple[str, str], Functionality | Task] = {}
        for one in self.tests:
            other = suites.setdefault(one.suite.lower(), one)
            first = seen.setdefault((one.suite.lower(), one.name.lower()), one)
            if type(other) is not type(one):
                cause = f"the suite '{one.suite}' has tests, so it cannot have tasks"
                yield CasegenError(cause, one.where, "Put the tasks in a file with a suite of its own.", other.where)
            elif other.suite != one.suite:
                cause = f"the suites '{one.suite}' and '{other.suite}' differ only in case"
                yield CasegenError(cause, one.where, "Spell them alike, or rename one.", other.where)
            elif other.jurisdiction is not one.jurisdiction:
                names = f"{other.jurisdiction.name} and {one.jurisdiction.name}"
                cause = f"the suite '{one.suite}' mixes the jurisdictions {names}"
                yield CasegenError(cause, one.where, "Give each jurisdiction a suite of its own.", other.where)
            elif first is not one:
                cause = f"the suite '{one.suite}' already has a test '{first.name}'"
                yield CasegenError(cause, one.where, "Rename one of them.", first.where)

    def _load(self, path: Path) -> Module:
        key = self._search_path.resolved(path)
        if key not in self._modules and key in self._unchanged:
            self._modules |= {one.path.resolve(): one for one in self._unchanged[key].with_imports()}
        if key not in self._modules:
            module = parse_module(path, self._lexicons, self._unsaved.get(key))
            module.scope.import_hint = partial(self._search_path.import_hint, asking=path)
            prelude = self._prelude(module.scope.jurisdiction)
            if key not in self._modules:  # the prelude may be this file, or import it
                self._loading.append(key)
                read_module(module, prelude, self._as_of, lambda node: self._import(node, module), self._only)
                self._modules[self._loading.pop()] = module
        return self._modules[key]

    def _prelude(self, jurisdiction: Jurisdiction) -> Module | None:
        if (name := jurisdiction.statutes.prelude) and name not in self._preludes:
            self._preludes[name] = None  # what it imports has none
            self._preludes[name] = self._load(self._search_path.named(name))
        return self._preludes.get(name or "")

    def _import(self, node: Node, importer: Module) -> Module:
        name, scope = string(node.children[0]), importer.scope
        path = self._search_path.imported(name, importer.path, scope.file.at(node))
        if self._search_path.resolved(path) in self._loading:
            raise scope.error(f"'{name}' imports this file in turn", node, "Move what both need into a third file.")
        if len(self._loading) > limits.IMPORT_DEPTH:
            raise scope.error(f"imports go more than {limits.IMPORT_DEPTH} files deep", node, "Join some of the files.")
        imported = self._load(path)
        own, other = scope.jurisdiction.name, imported.scope.jurisdiction.name
        if imported.parsed and own != other:
            hint = f"Give both the same `jurisdiction` line. Without one, a file is for {DEFAULT_JURISDICTION}."
            raise scope.error(f"'{name}' is for the jurisdiction {other}, and this file for {own}", node, hint)
        return imported


def standard_screening(jurisdiction: Jurisdiction, project: Path, lexicons: Lexicons) -> Screening:
    path = SearchPath(project).named(required(jurisdiction.statutes.prelude, jurisdiction.name, "screen a case"))
    return default_screening(Rules([path], project, lexicons).chosen[0].scope)


def declared_offences(jurisdiction: Jurisdiction, project: Path | None, lexicons: Lexicons) -> dict[str, Offence]:
    """By charge. A project's own takes the place of a built-in one."""
    modules = Rules(SearchPath(project).with_offences(), project, lexicons).chosen
    own = (
        module.scope.find(n.children[0], "offence") for module in modules for n in module.nodes if n.data == "offence"
    )
    return {offence.charge: offence for offence in own if offence.jurisdiction is jurisdiction}


def own_circumstances(project: Path, lexicons: Lexicons) -> tuple[str, ...]:
    """The titles in a project's rule files. Mistakes in those are for `check` and `build` to report."""
    files = list(data_files(project / "templates", ".case"))
    titles = set()
    for module in Rules(files, project, lexicons, lenient=True).chosen if files else ():
        for node in module.nodes:
            with suppress(CasegenError):
                if node.data == "circumstance":
                    titles.add(module.scope.find(node.children[0], "circumstance").title)
    return tuple(sorted(titles))


def _natural(name: str) -> list[str]:
    """F2 before F10."""
    return [part.zfill(12) if part.isdigit() else part for part in re.split(r"(\d+)", name)]
