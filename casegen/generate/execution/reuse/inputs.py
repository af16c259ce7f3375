"""The files that a build may read, found without reading a rule or a case."""

import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from casegen import core
from casegen.core import digest
from casegen.core.jurisdiction import Jurisdiction
from casegen.core.packs import installed_module
from casegen.generate.execution.request import Request
from casegen.io.files import DATA, PACKAGE, data_files, file_digest
from casegen.io.sources import visible_files
from casegen.lexicon.verdicts import FOLDER as REVIEWS

Stamp = tuple[int, int, int] | None  # a file's size, and when it was last written and last changed
_RECORDS = (".dist-info", ".egg-info")
_NO_CODE = ("__pycache__", ".")


class Unsteady(Exception):
    """What the build reads cannot be pinned down."""


class Inputs:
    """As they are when it is made. It raises `OSError` or `Unsteady` if it cannot tell."""

    def __init__(self, request: Request) -> None:
        self._request, self._started = request, time.time_ns()
        self._stamps = stamps(request)
        self._digests: dict[Path, str] = {}
        self._later: dict[Path, Stamp] = {}
        if not all(path.is_file() or path.is_dir() for path in (*request.rules, *request.corpus, *request.exclude)):
            raise Unsteady  # a pipe can be read only once
        self.all = self.digest(self._stamps)
        self.corpus = self.digest(_corpus_files(request))
        self.lexicons: dict[str, str] = {}  # by name: of the built-in file, and of one that overrides it
        for path in _data(request, "lexicons", ".csv"):
            self.lexicons[path.stem] = self.lexicons.get(path.stem, "") + self.digest([path])

    def digest(self, paths: Iterable[Path]) -> str:
        """Of their places and contents, or their absence."""
        return digest(*map(self._digest, paths), length=32)

    def _digest(self, path: Path) -> str:
        if path not in self._digests:
            if path not in self._stamps:
                self._later[path] = stamp(path)
            content = path.is_file() and file_digest(path, quick=True)
            self._digests[path] = ascii((os.path.realpath(path), path, content))
        return self._digests[path]

    def code(self, packs: Iterable[Path]) -> str:
        """Of casegen, of these packs' files, of Python, and of the version of every library."""
        files = [file for path in (PACKAGE, DATA / "grammars", *packs) for file in _code_files(path)]
        libraries = sorted(set(_libraries()))
        found = digest(self.digest(files), sys.version, ascii(libraries), length=32)
        changed = any(_changed_since(self._later.get(file), core.LOADED) for file in files)
        if changed or any(installed >= core.LOADED for _, installed in libraries):
            raise Unsteady  # this process may hold the code, or its data, as it was
        return found

    def unchanged(self) -> bool:
        """Whether the build can only have read what the digests describe."""
        return stamps(self._request) == self._stamps and not any(
            stamp(path) != then or _changed_since(then, self._started) for path, then in self._later.items()
        )


def stamps(request: Request, more: Iterable[Path] = ()) -> dict[Path, Stamp]:
    """Cheap to take, and different after any edit."""
    given = (file for path in request.rules for file in (data_files(path, ".case") if path.is_dir() else [path]))
    data = (*_data(request, "templates", ".case"), *_data(request, "lexicons", ".csv"))
    files = (*given, *data, *data_files(request.project / REVIEWS, ".jsonl"), *_corpus_files(request), *more)
    return {path: stamp(path) for path in files}


def pack_paths(name: str, pack: Jurisdiction) -> set[Path]:
    """Where a pack that is not built in has its code and data: its folders, or its one file."""
    kinds = (*type(pack).__mro__, *type(pack.language).__mro__)
    tops = {module.partition(".")[0] for module in (installed_module(name), *(kind.__module__ for kind in kinds))}
    modules = [sys.modules.get(top) for top in tops - sys.stdlib_module_names - {PACKAGE.name}]
    paths = (path for one in modules for path in getattr(one, "__path__", None) or [getattr(one, "__file__", None)])
    return {Path(path).absolute() for path in (*paths, pack.files and pack.files / "lexicons") if path}


def _data(request: Request, folder: str, suffix: str) -> list[Path]:
    roots = dict.fromkeys((DATA, request.project.resolve()))
    return [path for root in roots for path in data_files(root / folder, suffix)]


def _corpus_files(request: Request) -> list[Path]:
    given = (*request.corpus, *request.exclude)
    return [path / name for path in given for name in (visible_files(path) if path.is_dir() else [""])]


def _code_files(path: Path) -> Iterator[Path]:
    """A wheel has the rule files and lexicons among the code. They are no part of it."""
    if path.is_file():
        yield path
    for folder, folders, names in os.walk(path):
        folders[:] = sorted(one for one in folders if not one.startswith(_NO_CODE) and Path(folder, one) != DATA)
        yield from (Path(folder, name) for name in sorted(names) if not name.startswith(_NO_CODE))


def _libraries() -> Iterator[tuple[str, int]]:
    """The name of each one's record holds its version. Reading the records would take longer than the rest."""
    for folder in sys.path:
        with suppress(OSError), os.scandir(folder or ".") as entries:
            yield from ((one.name, one.stat().st_mtime_ns) for one in entries if one.name.endswith(_RECORDS))


def stamp(path: Path) -> Stamp:
    with suppress(OSError):
        status = path.stat()
        return status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return None


def _changed_since(found: Stamp, moment: int) -> bool:
    return found is not None and max(found[1:]) >= moment
