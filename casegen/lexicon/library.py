"""The built-in lexicons and a project's own, by name."""

import json
from copy import copy
from functools import cached_property
from pathlib import Path

from casegen.core import digest
from casegen.core.errors import CasegenError, Location, suggestion
from casegen.core.jurisdiction import Jurisdiction
from casegen.core.packs import DEFAULT_JURISDICTION, find_jurisdiction
from casegen.io.files import DATA, data_files, shown
from casegen.lexicon import usage
from casegen.lexicon.patterns import PatternBudget
from casegen.lexicon.project_limits import check_project
from casegen.lexicon.reader import read_lexicon
from casegen.lexicon.table import Lexicon
from casegen.lexicon.verdicts import Verdicts, entry_subject, read_verdicts


class Lexicons:
    """A lexicon's name is its file's, in whichever folder. A project's file overrides the built-in one.

    Entries that the project's reviewers have rejected are left out.
    """

    def __init__(self, project: Path | None = None) -> None:
        if project:
            check_project(project)
        self._paths = _by_name(DATA / "lexicons")
        for name, path in _by_name(project / "lexicons").items() if project else ():
            # In a checkout the project's files are the built-in ones, whose patterns can be trusted.
            if name not in self._paths or path.read_bytes() != self._paths[name].read_bytes():
                self._paths[name] = path
        self.verdicts = Verdicts(read_verdicts(project))
        self._reviewed = {name.partition("/")[0] for name in self.verdicts.names("entry")}
        self.budget = PatternBudget()
        self._whole: dict[str, Lexicon] = {}
        self._loaded: dict[str, Lexicon] = {}
        self.packs: dict[str, Jurisdiction] = {}
        self._noting = True

    @cached_property
    def unnoted(self) -> "Lexicons":
        """The same lexicons, with no note in `usage`. It is for names that a rule spells out, and never for a pack."""
        view = copy(self)
        view._noting = False
        return view

    def jurisdiction(self, name: str = DEFAULT_JURISDICTION, where: Location | None = None) -> Jurisdiction:
        """The pack of that name, working with these lexicons. Those that it brings are added."""
        if name not in self.packs:
            pack = self.packs[name] = find_jurisdiction(name, where)(self)
            if pack.files:
                self._paths |= _by_name(pack.files / "lexicons") | self._paths
        return self.packs[name]

    def __contains__(self, name: str) -> bool:
        if self._noting:
            usage.note(usage.SOUGHT + name)
        return name in self._paths

    def __getitem__(self, name: str) -> Lexicon:
        if self._noting:
            usage.note(name)
        if name not in self._loaded:
            lexicon = self.whole(name)
            if name in self._reviewed:
                kept = [e for e in lexicon.entries if self.verdicts.state(entry_subject(name, e)) != "rejected"]
                lexicon = Lexicon(name, kept)
            self._loaded[name] = lexicon
        return self._loaded[name]

    def whole(self, name: str) -> Lexicon:
        """With its rejected entries."""
        if self._noting:
            usage.note(name)
        if name not in self._whole:
            self._whole[name] = read_lexicon(self.path(name), self.budget)
        return self._whole[name]

    def path(self, name: str) -> Path:
        if name not in self._paths:
            raise CasegenError(f"there is no lexicon named '{name}'", hint=suggestion(name, self.names))
        return self._paths[name]

    @property
    def names(self) -> list[str]:
        return sorted(self._paths)

    def digest(self) -> str:
        """How a file was saved makes no difference. A broken one stops only what uses it."""
        # What `repr` escapes depends on the Unicode version, and so on Python's.
        return digest(*(json.dumps((name, self._content(name)), ensure_ascii=False) for name in self.names))

    def _content(self, name: str) -> object:
        try:
            return [sorted(entry.columns.items()) for entry in self.unnoted[name].entries]
        except CasegenError as error:
            return error.cause


def _by_name(folder: Path) -> dict[str, Path]:
    paths: dict[str, Path] = {}
    for path in data_files(folder, ".csv"):
        if path.stem in paths:
            cause = f"{shown(paths[path.stem])} is also named '{path.stem}'"
            raise CasegenError(cause, Location(shown(path), 1), "Rename one of the two lexicons.")
        paths[path.stem] = path
    return paths
