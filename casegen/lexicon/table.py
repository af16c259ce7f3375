"""A lexicon's entries, and finding them in a text."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, lru_cache

import regex

from casegen.core.errors import CasegenError, Location
from casegen.core.words import Hit
from casegen.lexicon.pattern_filter import PatternFilter, Way, ways_of
from casegen.lexicon.patterns import PatternBudget, TimedPattern, compile_pattern
from casegen.lexicon.spellings import spellings

# Watching the clock costs more than most searches, so built-in patterns run untimed on texts this short.
_SHORT_TEXT = 2000
_REMEMBERED_TEXTS = 1024


@dataclass(frozen=True, eq=False)
class Entry:
    """One row. `text` is a word to find or write; beside a `pattern` it is an example of what that finds."""

    id: str
    text: str
    pattern: str
    columns: Mapping[str, str]
    where: Location
    built_in: bool = False
    budget: PatternBudget | None = None  # of the project whose own row this is

    def __str__(self) -> str:
        return self.text

    @cached_property
    def charges(self) -> frozenset[str]:
        """The only charges that the row holds for; empty when it holds for all."""
        return frozenset(self.listed("charges"))

    def filled(self, column: str) -> str:
        """A cell that may not be empty."""
        if value := self.columns.get(column):
            return value
        hint = f"Fill in the column '{column}' as the built-in lexicon does."
        raise CasegenError(f"the row has no {column}", self.where, hint)

    def number(self, column: str) -> Decimal | None:
        """None for an empty cell."""
        if (cell := self.columns.get(column, "")) and not re.fullmatch(r"[0-9]+(\.[0-9]+)?", cell):
            raise CasegenError(f"'{cell}' is no number", self.where, f"Write the column '{column}' in plain figures.")
        return Decimal(cell) if cell else None

    def listed(self, column: str) -> list[str]:
        cell = self.columns.get(column, "")
        for mark in spellings("marks", ";"):
            cell = cell.replace(mark, ";")
        return [item.strip() for item in cell.split(";") if item.strip()]

    @cached_property
    def timed(self) -> TimedPattern:
        """The pattern, under the time limit."""
        compiled = (self.budget.compile if self.budget else compile_pattern)(self.pattern, self.where)
        return TimedPattern(compiled, None if self.built_in else self.where)

    @cached_property
    def quick(self) -> "re.Pattern[str] | regex.Pattern[str]":
        """The pattern, with no time limit. The standard library's engine is faster, where it can read the pattern."""
        try:
            return re.compile(self.pattern)
        except re.error:
            return compile_pattern(self.pattern, self.where)

    @cached_property
    def ways(self) -> list[Way]:
        """A user's pattern is run by `regex`, which reads some signs in its own way, so none are worked out from it."""
        stated = [frozenset(words)] if (words := self.listed("needs")) else []
        return [stated + way for way in ways_of(self.pattern)] if self.built_in else [stated]

    def checked(self) -> "Entry":
        """Raises if a user's pattern is broken."""
        if self.pattern and not self.built_in:
            _ = self.timed
        return self

    def holds_for(self, charges: Iterable[str]) -> bool:
        return not self.charges or not self.charges.isdisjoint(charges)


class Lexicon:
    def __init__(self, name: str, entries: Iterable[Entry], remembered: int = _REMEMBERED_TEXTS) -> None:
        self.name = name
        self.entries = tuple(entries)
        self.words = {entry.text: entry for entry in self.entries if not entry.pattern}
        self._patterns = [entry for entry in self.entries if entry.pattern]
        self._built_in = all(entry.built_in for entry in self._patterns)
        self._narrowed: dict[frozenset[str], Lexicon] = {}
        self._of_rows: dict[tuple[Entry, ...], Lexicon] = {}
        self._remembered = remembered

    def __contains__(self, text: str) -> bool:
        return text in self.words or any(
            entry.quick.fullmatch(text) if self._untimed(text) else entry.timed.run("fullmatch", text)
            for entry in self._patterns
        )

    @cached_property
    def _words(self) -> re.Pattern[str] | None:
        longest_first = sorted(self.words, key=len, reverse=True)
        return re.compile("|".join(map(re.escape, longest_first))) if self.words else None

    @cached_property
    def _pattern_filter(self) -> PatternFilter[Entry]:
        return PatternFilter((entry, entry.ways) for entry in self._patterns)

    @cached_property
    def _named_charges(self) -> frozenset[str]:
        return frozenset().union(*(entry.charges for entry in self.entries))

    def for_charges(self, charges: tuple[str, ...]) -> "Lexicon":
        """The rows that hold for a case with these charges."""
        if not self._named_charges:
            return self
        named = self._named_charges.intersection(charges)
        if named not in self._narrowed:
            # A corpus has thousands of lists of charges, and most of them keep the same rows.
            rows = tuple(entry for entry in self.entries if entry.holds_for(named))
            if rows not in self._of_rows:
                self._of_rows[rows] = Lexicon(self.name, rows, remembered=16)
            self._narrowed[named] = self._of_rows[rows]
        return self._narrowed[named]

    def _untimed(self, text: str) -> bool:
        return self._built_in and len(text) <= _SHORT_TEXT

    def found_in(self, text: str) -> bool:
        if self._words and self._words.search(text):
            return True
        for entry in self._pattern_filter.passing(text) if self._patterns else ():
            if entry.quick.search(text) if self._untimed(text) else entry.timed.run("search", text):
                return True
        return False

    @cached_property
    def find(self) -> Callable[[str], tuple[Hit, ...]]:
        """Every match, in the order of the text, the longer first. Matches of different rows may overlap."""
        return lru_cache(self._remembered)(self._find)

    def blanked(self, text: str) -> str:
        """Spaces in place of what is found, so that offsets still hold."""
        for hit in self.find(text):
            text = text[: hit.start] + " " * (hit.end - hit.start) + text[hit.end :]
        return text

    def _find(self, text: str) -> tuple[Hit, ...]:
        hits = [Hit(*m.span(), self.words[m[0]]) for m in self._words.finditer(text)] if self._words else []
        for entry in self._pattern_filter.passing(text) if self._patterns else ():
            for match in entry.quick.finditer(text) if self._untimed(text) else entry.timed.run("finditer", text):
                if match[0]:
                    hits.append(Hit(match.start(), match.end(), entry))
        if len(hits) > 1:
            hits.sort(key=lambda hit: (hit.start, -hit.end))
        return tuple(hits)
