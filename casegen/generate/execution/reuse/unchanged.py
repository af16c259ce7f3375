"""The suites and functionalities that a build can take over, though something has changed."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from casegen.core import Json, digest
from casegen.core.manifest import Manifest
from casegen.corpus.collection import Collected
from casegen.dsl.declarations.functionality import Functionality
from casegen.dsl.declarations.tasks import Task
from casegen.generate.execution.built import Built
from casegen.generate.execution.context import BuildContext, Key
from casegen.generate.execution.manifest import describe_sources, describe_tasks
from casegen.generate.execution.reuse.earlier import Earlier
from casegen.generate.execution.reuse.inputs import Unsteady, pack_paths
from casegen.generate.execution.reuse.keys import Keys
from casegen.generate.execution.reuse.record import (
    MadeBuild,
    MadeFunctionality,
    MadeSuite,
)
from casegen.lexicon.patterns import SlowText
from casegen.suite.assembly import Staged, manifest_text
from casegen.suite.format import MANIFEST, PREVIEW, file_name
from casegen.suite.pieces import Piece, piece_of


class Reuse:
    """What a builder asks for before it builds, and tells afterwards. This one has nothing, and keeps nothing."""

    def suite(self, name: str) -> Staged | None:
        return None

    def piece(self, key: Key) -> Piece | None:
        return None

    def note(self, suites: Iterable[str], asked: frozenset[str]) -> None:
        """Work on these suites may rest on these lexicons."""

    def note_piece(self, key: Key, piece: Piece, asked: frozenset[str]) -> None:
        """Of one whole functionality."""

    def save(self, built: Built, warnings: list[str]) -> None: ...


def reuse_for(earlier: Earlier | None, context: BuildContext, collected: Collected) -> Reuse:
    with suppress(OSError, Unsteady):
        return _Unchanged(earlier, context, collected) if earlier else Reuse()
    return Reuse()


class _Unchanged(Reuse):
    def __init__(self, earlier: Earlier, context: BuildContext, collected: Collected) -> None:
        self._earlier, self._context, self._collected = earlier, context, collected
        self._packs = sorted({str(path) for pack in context.lexicons.packs.items() for path in pack_paths(*pack)})
        self._keys = Keys(context, earlier.inputs, earlier.inputs.code(map(Path, self._packs)), collected.corpus)
        self._kept: dict[str, MadeSuite] = {}
        self._pieces: dict[Key, tuple[Piece, frozenset[str]]] = {}
        self._asked: dict[str, frozenset[str]] = defaultdict(frozenset)

    def suite(self, name: str) -> Staged | None:
        """If none of its functionalities has changed. Its manifest tells of today's rules, lexicons and reviews."""
        made = self._earlier.usable.suites.get(name)
        if not made or made.key != self._keys.of(self._tests(name), made.lexicons):
            return None
        if not (staged := self._earlier.suite(name, self._collected.corpus.folder)):
            return None
        self._kept[name] = made
        manifest = Manifest(staged.manifest | self._sources(staged.manifest))
        return replace(staged, manifest=manifest, files=staged.files | {MANIFEST: manifest_text(manifest)})

    def _sources(self, old: Manifest) -> Json:
        if old.judgments:
            return describe_tasks(self._context, old.suite, self._collected, Manifest(judgments=old["judgments"]))
        return describe_sources(self._context, old.suite, self._collected)

    def piece(self, key: Key) -> Piece | None:
        (suite, name), folder = key, self._collected.corpus.folder
        if not (own := self._earlier.usable.suites.get(suite)) or not (made := own.functionalities.get(name)):
            return None
        if made.key != self._keys.of([self._context.functionalities[key]], made.lexicons):
            return None
        if not (copy := self._earlier.copy(suite, made.file, folder)):
            return None
        try:
            with copy.open("rb") as lines:
                piece = piece_of(suite, name, lines, Counter(made.skipped), folder)
        except ValueError:  # such as a number that JSON has no way to write
            return None
        finally:
            copy.unlink()
        self.note_piece(key, piece, made.lexicons)
        return piece

    def note(self, suites: Iterable[str], asked: frozenset[str]) -> None:
        for suite in suites:
            self._asked[suite] |= asked

    def note_piece(self, key: Key, piece: Piece, asked: frozenset[str]) -> None:
        self._pieces[key] = piece, asked
        self.note([piece.suite], asked)

    def save(self, built: Built, warnings: list[str]) -> None:
        """What ran out of time may not do so again. A warning that quotes the corpus is not kept."""
        sound = [one for one in built.suites if one.count and SlowText.REASON not in str(one.files[MANIFEST])]
        suites, last = {one.name: self._made(one) for one in sound}, None
        rules, quotes = self._context.rules, self._collected.bad or self._collected.unlisted
        if len(suites) == len(built.suites) and not quotes and all(one.path.is_file() for one in rules.modules):
            paths = sorted(str(path.absolute()) for path in rules.paths)
            last = MadeBuild("", paths, self._packs, list(suites), built.left_out, warnings)
        self._earlier.save(suites, last)

    def _made(self, staged: Staged) -> MadeSuite:
        files = {**staged.manifest.file_digests, **{name: digest(staged.files[name]) for name in (PREVIEW, MANIFEST)}}
        if kept := self._kept.get(staged.name):
            return MadeSuite(kept.key, kept.lexicons, files, kept.texts, kept.parts, kept.functionalities)
        own, last_part = {}, staged.parts - 1 if staged.parts > 1 else None
        for (suite, name), (piece, asked) in self._pieces.items():
            if suite == staged.name and (file := file_name(name, last_part)) in files:
                key = self._keys.of([self._context.functionalities[suite, name]], asked)
                own[name] = MadeFunctionality(key, asked, file, dict(piece.accounts[name].skipped))
        asked = self._asked[staged.name]
        return MadeSuite(self._keys.of(self._tests(staged.name), asked), asked, files, staged.texts, staged.parts, own)

    def _tests(self, suite: str) -> list[Functionality | Task]:
        return [one for one in self._context.chosen if one.suite == suite]
