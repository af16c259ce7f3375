"""Where rule files are found, and which of them a file may import."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path, PureWindowsPath

from casegen.core.errors import CasegenError, Location, closest, suggestion
from casegen.dsl import limits
from casegen.dsl.syntax.rule_file import RuleFile
from casegen.io.files import DATA, data_files, shown
from casegen.io.text import read_text
from casegen.lexicon.project_limits import check_project

BUILT_IN = DATA / "templates"
_SUFFIX = ".case"
_MOST_MEANT = 3


class SearchPath:
    """A project's rule files and the built-in ones that it does not override, by their path below `templates/`."""

    def __init__(self, project: Path | None, given: Sequence[Path] = ()) -> None:
        if project:
            check_project(project)
        self._roots = [*([(project / "templates").resolve()] if project else []), BUILT_IN]
        self.by_name = {
            path.relative_to(root).as_posix(): path for root in self._roots[::-1] for path in data_files(root, _SUFFIX)
        }
        named = [file for path in given for file in (data_files(path, _SUFFIX) if path.is_dir() else [path])]
        self.chosen = named if given else list(self.by_name.values())
        folders = [*([project] if project else []), *(path if path.is_dir() else path.parent for path in given)]
        self._text, self.resolved = cache(_text_if_readable), cache(Path.resolve)
        self._open = [*self._roots, *(folder.resolve() for folder in folders)]
        self.tried: set[Path] = set()  # where an import may lead, whether or not a file is there

    def imported(self, name: str, importer: Path, where: Location) -> Path:
        """An override that imports its own name gets the built-in file, and so extends it."""
        try:
            beside = self.resolved(importer.parent / name)
            names = [beside.relative_to(root).as_posix() for root in self._roots if beside.is_relative_to(root)]
            if beside.suffix.lower() != _SUFFIX or not any(map(beside.is_relative_to, self._open)):
                beside = BUILT_IN
            self.tried.add(importer.parent / name)
            # A file beside a built-in one can be overridden too.
            candidates = [*map(self.by_name.get, names), beside, self.by_name.get(name)]
            path = next((path for path in candidates if path and path.is_file()), None)
        except (OSError, RuntimeError):  # a name that is too long, or a circle of links
            path = None
        if path and self.resolved(path) == self.resolved(importer):
            original = next((BUILT_IN / own for own, file in self.by_name.items() if file == path), path)
            return original if original.is_file() else path
        if path:
            return path
        if Path(name).is_absolute() or ".." in Path(name).parts:
            hint = "Only .case files in the project, or in the folder of the rule files given, can be imported."
            raise CasegenError(f"there is no rule file '{name}' within reach", where, hint)
        return self.named(name, where)

    def named(self, name: str, where: Location | None = None) -> Path:
        if name not in self.by_name:
            hint = self._meant(name) or suggestion(name, self.by_name) or "`casegen builtin` lists the built-in ones."
            raise CasegenError(f"there is no rule file '{name}'", where, hint)
        return self.by_name[name]

    def _meant(self, written: str) -> str:
        """The files of that name in any folder, those with an offence first; or the file of the charge so named."""
        stem = PureWindowsPath(written).stem  # which takes either slash
        offence = re.compile(r'\boffence\s+(\w+)\s+"([^"]*)"')
        declared = {name: sum(offence.findall(self._text(path)), ()) for name, path in self.by_name.items()}
        close = closest(stem, (path.stem for path in self.by_name.values()))
        found = [name for name, path in self.by_name.items() if stem in declared[name] or path.stem == stem]
        found = found or [name for name, path in self.by_name.items() if path.stem == close]
        folder = PureWindowsPath(written).parent.name
        found = [name for name in found if Path(name).parent.name == folder] or found
        found.sort(key=lambda name: not declared[name])
        return f"Did you mean {' or '.join(map(repr, found[:_MOST_MEANT]))}?" if found else ""

    def declaring(self, name: str) -> Iterator[Path]:
        """The chosen files that seem to declare a test or task, found without parsing any."""
        pattern = re.compile(rf'\b(?:test|task)\s+"?{re.escape(name)}"?\s+"')
        return (path for path in self.chosen if pattern.search(self._text(path)))

    def with_offences(self) -> list[Path]:
        """The files that seem to declare an offence, the project's last."""
        pattern = re.compile(r'\boffence\s+\w+\s+"')
        found = (path for path in self.chosen if pattern.search(self._text(path)))
        return sorted(found, key=lambda path: not path.is_relative_to(BUILT_IN))

    def own_if_apart(self) -> list[Path]:
        """The project's files, if they override no built-in file and join no built-in suite."""
        own = {name: path for name, path in self.by_name.items() if not path.is_relative_to(BUILT_IN)}
        if any((BUILT_IN / name).exists() for name in own):
            return []
        built_in = [path for name, path in self.by_name.items() if name not in own]
        return [] if self._suites(own.values()) & self._suites(built_in) else list(own.values())

    def _suites(self, paths: Iterable[Path]) -> set[str]:
        texts = {path: self._text(path) for path in paths}
        named = (re.findall(r"\bsuite\s+(\w+)", text) or [path.stem] for path, text in texts.items() if "size" in text)
        return {name.lower() for names in named for name in names}

    def import_hint(self, name: str, kinds: Sequence[str], asking: Path) -> str:
        pattern = re.compile(rf"^(?:{'|'.join(kinds)}) +{re.escape(name)}\s", re.M)
        others = ((own, path) for own, path in self.by_name.items() if path != asking.resolve())
        home = next((own for own, path in others if pattern.search(self._text(path))), "")
        return f'It is declared in {home}. Above this line, put: import "{home}"' if home else ""


def _text_if_readable(path: Path) -> str:
    try:
        return read_rule_file(path).text
    except CasegenError:
        return ""


def read_rule_file(path: Path, unsaved: str | None = None) -> RuleFile:
    """`unsaved` is what an editor holds in its place."""
    where = Location(shown(path))
    if path.is_symlink() and path.resolve().suffix.lower() != _SUFFIX:
        raise CasegenError("this is a link to something other than a rule file", Location(str(path)), "Delete it.")
    size = len(unsaved.encode(errors="replace")) if unsaved is not None else path.is_file() and path.stat().st_size
    if size > limits.FILE_BYTES:
        hint = "Split it up, and move long lists into lexicons."
        raise CasegenError(f"a rule file is at most {limits.FILE_BYTES:,} bytes long", where, hint)
    return RuleFile(where.file, read_text(path) if unsaved is None else unsaved)
