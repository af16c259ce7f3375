"""A suite, and the files that hold it."""

import json
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path

from casegen.core import Json, Test
from casegen.core.errors import CasegenError, Location
from casegen.core.jurisdiction import Jurisdiction
from casegen.core.language import Language
from casegen.core.manifest import Manifest
from casegen.core.replayed import Replayed
from casegen.io.files import shown
from casegen.io.spill import Spill, SpilledTexts
from casegen.io.text import read_lines, read_text
from casegen.lexicon import Lexicons
from casegen.suite.contents import Contents, Streamed

FORMAT = 1
MANIFEST = "manifest.json"
PREVIEW = "preview.md"
INPUTS = "inputs"
_REBUILD = "Build the suite again."
_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


@dataclass(frozen=True)
class Suite:
    """`functionalities` maps each functionality's name to its tests."""

    manifest: Manifest
    functionalities: Mapping[str, tuple[Test, ...]]

    def __post_init__(self) -> None:
        object.__setattr__(self, "manifest", Manifest(self.manifest))  # it may be given as a plain dictionary

    @property
    def name(self) -> str:
        return self.manifest.suite

    @property
    def jurisdiction(self) -> Jurisdiction:
        """With the built-in lexicons, which is enough to show the suite."""
        return Lexicons().jurisdiction(self.manifest.jurisdiction)

    @property
    def language(self) -> Language:
        return self.jurisdiction.language

    @property
    def tests(self) -> list[Test]:
        return [test for tests in self.functionalities.values() for test in tests]

    @property
    def inputs(self) -> dict[str, str]:
        """Each distinct text once, by its id."""
        return {one.id: one.text for test in self.tests for one in test.inputs}

    @property
    def circumstances(self) -> tuple[str, ...]:
        """The titles of those that some test expects to be found, or not to be."""
        own = self.functionalities
        return (own.contents if isinstance(own, Streamed) else Contents(own, {})).circumstances


def file_name(key: str, part: int | None = None) -> str:
    """Of a functionality's tests, or of the inputs. No functionality has a dot in its name."""
    return f"{key}.jsonl" if part is None else f"{key}.part-{part:05}.jsonl"


def json_line(record: Json) -> str:
    line = _encode(record)
    for separator in "\x85\u2028\u2029":  # some readers break lines at these
        if separator in line:
            line = line.replace(separator, f"\\u{ord(separator):04x}")
    return line + "\n"


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    if not path.is_file():
        hint = "Give one suite's folder, such as generated/ljpcheck."
        raise CasegenError(f"there is no {MANIFEST} here", Location(shown(folder)), hint)
    try:
        manifest = Manifest(json.loads(read_text(path)))
        if (version := manifest["format"]) == FORMAT:
            _ = manifest.suite, manifest.jurisdiction, manifest.functionalities, manifest.files  # each checks its type
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        where = Location(shown(path), getattr(error, "lineno", 1))
        raise CasegenError("this is not a suite's manifest", where, _REBUILD) from None
    if version != FORMAT:
        raise CasegenError(f"the suite is in format {version}", Location(shown(path), 1), "Upgrade casegen to read it.")
    return manifest


def load_suite(folder: str | PathLike[str]) -> Suite:
    """Read the suite that `build` wrote into a folder, such as `generated/ljpcheck`.

    Of a suite in parts, each functionality is read when it is first asked for.
    """
    while True:
        stored = Stored(Path(folder), read_manifest(Path(folder)))
        with suppress(Replaced):
            return Suite(stored.manifest, dict(stored) if stored.manifest.files is None else stored)


def read_tests(paths: Iterable[Path]) -> tuple[Test, ...]:
    return tuple(_test(*line) for line in _lines(paths))


def _lines(paths: Iterable[Path]) -> Iterator[tuple[str, Path, int]]:
    return ((line, path, at) for path in paths for at, line in enumerate(read_lines(path), 1) if not line.isspace())


class Replaced(CasegenError):
    """Another build took the suite's place while it was being read."""


class Stored(Streamed):
    """The tests in a folder, by functionality."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self._folder, self.manifest = folder.absolute(), manifest
        self._checked: bytes | None = None  # the manifest's bytes, when it was last found to be the same
        self._paths: dict[str, list[Path]] = {name: [] for name in manifest.functionalities}
        names = list(map(file_name, self._paths)) if manifest.files is None else manifest.files
        if any(Path(name).name != name for name in names):
            raise CasegenError("'files' is not a list of file names", Location(shown(folder / MANIFEST), 1), _REBUILD)
        for name in names:
            self._paths.get(name.partition(".")[0], []).append(self._folder / name)
        self._spill, self._copies = Spill(), dict[str, Sequence[Test]]()
        super().__init__(
            {
                name: Replayed(manifest.entry(name).built, partial(self.read, name), partial(self._test_at, name))
                for name in self._paths
            }
        )

    @property
    def size(self) -> int:
        """Of the tests' files, in bytes."""
        total = 0
        for path in (path for own in self._paths.values() for path in own):
            with suppress(OSError):  # reading it says what is wrong
                total += path.stat().st_size
        return total

    def read(self, name: str) -> Iterator[Test]:
        """One test at a time."""
        for line in self._lines(name):
            try:
                yield _test(*line)
            except CasegenError:
                self._check_unchanged()
                raise

    def copied(self, name: str, places: Container[int] | None = None) -> Sequence[Test]:
        """The tests, or those at some places, in a temporary file. There each can be found, whatever its encoding."""
        lines = (line for at, line in enumerate(self._lines(name)) if places is None or at in places)
        texts = SpilledTexts(self._spill, (text for text, _, _ in lines))
        return Replayed.by_place(len(texts), lambda at: _test(texts[at], self._folder, 0))

    def _test_at(self, name: str, place: int) -> Test:
        if name not in self._copies:
            self._copies[name] = self.copied(name)
        return self._copies[name][place]

    def _lines(self, name: str) -> Iterator[tuple[str, Path, int]]:
        self._check_unchanged()
        try:
            yield from self._counted_lines(name, self._paths[name])
        except CasegenError:
            self._check_unchanged()
            raise
        self._check_unchanged()

    def _counted_lines(self, name: str, paths: list[Path]) -> Iterator[tuple[str, Path, int]]:
        if missing := next((path for path in paths if not path.is_file()), None):
            raise CasegenError("this file of the suite is missing", Location(shown(missing)), _REBUILD)
        count, built = 0, self.manifest.entry(name).built
        for line in _lines(paths):
            count += 1
            yield line
        if count != built:
            where = Location(shown(paths[0]), count + 1) if len(paths) == 1 else Location(shown(self._folder))
            raise CasegenError(f"{count} tests of {name}, but the manifest counts {built}", where, _REBUILD)

    def _check_unchanged(self) -> None:
        written = None
        with suppress(OSError):
            written = (self._folder / MANIFEST).read_bytes()
        if written and written == self._checked:
            return
        if read_manifest(self._folder) != self.manifest:
            where = Location(shown(self._folder))
            raise Replaced("the suite was built again while it was being read", where, "Run the command again.")
        self._checked = written


def _test(line: str, path: Path, number: int) -> Test:
    try:
        return Test.from_json(json.loads(line))
    except (ValueError, LookupError, TypeError, AttributeError):
        raise CasegenError("this line is not a whole test", Location(shown(path), number), _REBUILD) from None
