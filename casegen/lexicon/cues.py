"""Cues: the rows of some lexicons, grouped by a column, with each group joined into one pattern."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

import regex

from casegen.core.errors import CasegenError, Location
from casegen.lexicon.first_characters import guarded, scanner
from casegen.lexicon.patterns import TimedPattern
from casegen.lexicon.table import Entry, Lexicon

Match = re.Match[str]
_NOTHING = "(?!)"
_NOT_INSIDE_WORD = "(?!(?<=[a-z])[a-z])"
_LOOK_BACK = 60
_OPENING_FLAGS = re.compile(r"\(\?([aimsu]+)\)")


class Cue:
    """A pattern with the methods of a compiled one. If a project's own pattern is part of it, it has a time limit."""

    def __init__(self, source: str, entries: Iterable[Entry], start: str = "") -> None:
        self.source, self._sought = source, f"{start}(?:{source})"
        self._own = [entry for entry in entries if entry.pattern and not entry.built_in]

    @cached_property
    def match(self) -> Callable[..., Match | None]:
        return self._method("match", self.source)

    @cached_property
    def fullmatch(self) -> Callable[..., Match | None]:
        return self._method("fullmatch", self.source)

    @cached_property
    def search(self) -> Callable[..., Match | None]:
        return self._method("search", self._sought)

    @cached_property
    def finditer(self) -> Callable[..., Iterator[Match]]:
        return self._method("finditer", self._sought)

    @cached_property
    def _match_backward(self) -> Callable[..., Match | None]:
        return self._method("match", self.source, regex.REVERSE)

    def before(self, text: str, end: int) -> Match | None:
        """A match that ends at `end`."""
        return self._match_backward(text, end - _LOOK_BACK if end > _LOOK_BACK else 0, end) if end else None

    def remove(self, text: str) -> str:
        return self.replace(text, lambda _: "")

    def replace(self, text: str, rewrite: Callable[[str], str]) -> str:
        pieces: list[str] = []
        at = 0
        for found in self.finditer(text):
            pieces += text[at : found.start()], rewrite(found[0])
            at = found.end()
        return "".join(pieces) + text[at:]

    def _method(self, name: str, source: str, flags: int = 0) -> Callable[..., Any]:
        if self._own:
            where = Location(self._own[0].where.file)
            return partial(self._timed, TimedPattern(regex.compile(source, flags), where), name)
        compiled: Any = None
        with suppress(re.error):  # `re` is the faster, where it can read the pattern
            scans = source.startswith(_NOT_INSIDE_WORD)  # a search of a model's long answer
            if name == "finditer" and not scans:
                return scanner(source)
            compiled = None if flags else re.compile(guarded(source) if scans else source)
        method: Callable[..., Any] = getattr(compiled or regex.compile(source, flags), name)
        return method

    def _timed(self, limited: TimedPattern, name: str, text: str, *span: int) -> Any:
        try:
            return limited.run(name, text, *span)
        except CasegenError:
            for entry in self._own:  # a row that is also too slow alone is named by its line
                entry.timed.run("finditer", text, *span)
            raise


class Cues:
    """A group with no row matches nothing, unless every group that is asked for is `required`.

    `lower` is for texts in lower case that may hold English: a search then never starts inside an English word.
    """

    def __init__(self, *lexicons: Lexicon, column: str = "use", required: bool = False, lower: bool = False) -> None:
        self._lexicons, self._column, self._required, self._lower = lexicons, column, required, lower
        self._start = _NOT_INSIDE_WORD if lower else ""
        self._entries = [entry for lexicon in lexicons for entry in lexicon.entries]
        self._groups: defaultdict[str, list[Entry]] = defaultdict(list)
        self._cues: dict[str, Cue] = {}
        self._parts: dict[str, Lexicon] = {}
        for entry in self._entries:
            self._groups[entry.filled(column)].append(entry)

    def __getitem__(self, group: str) -> Cue:
        if group not in self._cues:
            self._cues[group] = Cue(self.source(group), self._rows(group), self._start)
        return self._cues[group]

    def source(self, group: str) -> str:
        """Patterns are tried in the rows' order, and then words, the longest first. It is one bracketed item."""
        rows = sorted(self._rows(group), key=lambda entry: 0 if entry.pattern else -len(entry.text))
        sources = (_joinable(e) or re.escape(e.text.lower() if self._lower else e.text) for e in rows)
        return f"(?:{'|'.join(f'(?:{source})' for source in sources) or _NOTHING})"

    def named(self, *groups: str) -> str:
        """The source for any of the groups, each captured under its name."""
        return f"(?:{'|'.join(f'(?P<{group}>{self.source(group)})' for group in groups)})"

    def compile(self, source: str) -> Cue:
        """For a pattern built around `source` or `named`. Compiled in any other way, it would have no time limit."""
        return Cue(source, (entry for entry in self._entries if entry.pattern in source), self._start)

    def words(self, *groups: str) -> frozenset[str]:
        return frozenset(entry.text for group in groups for entry in self._rows(group))

    def lexicon(self, group: str) -> Lexicon:
        """The group's rows, to find each on its own, so that matches may overlap."""
        if group not in self._parts:
            self._parts[group] = Lexicon(group, self._rows(group))
        return self._parts[group]

    def _rows(self, group: str) -> Sequence[Entry]:
        if self._required and not self._groups[group]:
            names = ", ".join(lexicon.name for lexicon in self._lexicons)
            hint = f"A project's own {names} must keep every {self._column} of the built-in one."
            raise CasegenError(f"no lexicon has a row with the {self._column} '{group}'", hint=hint)
        return self._groups[group]


def _joinable(entry: Entry) -> str:
    """Python 3.10's `re` would give a row's flags to all that it is joined with. A project's rows never go to `re`."""
    flags = _OPENING_FLAGS.match(entry.pattern) if entry.built_in else None
    return f"(?{flags[1]}:{entry.pattern[flags.end() :]})" if flags else entry.pattern


class WordCues(Cues):
    """For a lexicon that may hold only plain words. They cannot run away, so `re` may compile them directly."""

    def __init__(self, lexicon: Lexicon, column: str = "use") -> None:
        if entry := next((entry for entry in lexicon.entries if entry.pattern), None):
            raise CasegenError(f"'{lexicon.name}' takes no patterns", entry.where, "Give each word its own row.")
        super().__init__(lexicon, column=column)

    def tuple(self, *groups: str) -> tuple[str, ...]:
        """For `str.startswith` and `str.endswith`."""
        return (*sorted(self.words(*groups)),)

    def pattern(self, *groups: str) -> str:
        return f"(?:{any_of(self.words(*groups))})"

    def characters(self, *groups: str) -> str:
        """The one-character words, ready to go between square brackets."""
        return re.escape("".join(sorted(word for word in self.words(*groups) if len(word) == 1))) or "\0"


def any_of(words: Iterable[str]) -> str:
    """A pattern for the longest of these words, shaped as a tree because `re` tries alternatives one by one."""
    tails: defaultdict[str, list[str]] = defaultdict(list)
    for word in sorted(set(words)):
        tails[word[:1]].append(word[1:])
    optional = tails.pop("", None) is not None
    if not tails:
        return "" if optional else _NOTHING
    branches = "|".join(re.escape(first) + any_of(rest) for first, rest in tails.items())
    return f"(?:{branches})?" if optional else f"(?:{branches})" if len(tails) > 1 else branches
