"""JSON objects and Markdown tables, rewritten as lines of `label:value`."""

import json
import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import starmap
from typing import Any

from casegen.lexicon.cues import Cue, Cues

_DECODER = json.JSONDecoder(strict=False)
_OBJECT = re.compile(r'\{\s*"')
_MAY_BE_LAX = re.compile(r"//|/\*|,\s*[}\]]")
_LAX = re.compile(
    r'("(?:[^"\\\n]|\\.){0,2000}")|(?<=[\s,])(?://.*|/\*.{0,200}?\*/)|,(?=\s*(?://.*\s*)?[}\]])'
)  # comments, last commas
_WORD_BREAK = re.compile(r"[_-]|(?<=[a-z])(?=[A-Z])")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
TABLE = re.compile(r"^([^|\n]*\|.*)\n[-: ]*\|[-:| ]*((?:\n[^|\n]*\|.*)+)", re.MULTILINE)
_RULE = re.compile(r"[-:| ]+")
_MAX_BROKEN = 20
_MAX_DEPTH = 8
_LABELS = ("charge_label", "article_label", "term_label", "findings_label", "answer_label")


class Verdicts:
    """What a table's cell, or a key's value, says of the charge or the article beside it."""

    def __init__(self, cues: Cues) -> None:
        self._verdict, self._no = cues["verdict_label"], cues["ruled_out"]
        self._law, self._own, self._other = cues["law_key"], cues["criminal_law"], cues["other_law"]

    def rules_out(self, head: str, value: str) -> bool:
        return bool(self._verdict.fullmatch(head) and self._no.match(value))

    def is_other_law(self, head: str, value: str) -> bool:
        return bool(self._law.fullmatch(head) and self._other.search(value) and not self._own.search(value))


class JsonLines:
    def __init__(self, cues: Cues, units: Mapping[str, str], labels: tuple[str, ...] = ()) -> None:
        """`units` has what follows a number of "years", "months" and "days". `labels` are further roles of keys."""
        self._units, self._labels = units, labels
        self._key = cues.compile(
            cues.named(
                "other_key", "kind_key", "unit_key", "value_key", "bound_key", "life", "death", *_LABELS, *labels
            )
        )
        self._unit = cues.compile(rf"[ /]?\(?(?:in )?{cues.named(*units)}数?\)?$")
        self._yes_or_no, self._filler = cues["yes_or_no"], cues["key_filler"]
        self._verdicts = Verdicts(cues)
        self._describe = lru_cache(1024)(self._describe_key)

    def replace(self, text: str) -> str:
        """Broken JSON stays as it is, and is read as text."""
        pieces, done, at, broken = [], 0, 0, 0
        text = _LAX.sub(r"\1", text) if _MAY_BE_LAX.search(text) else text
        while broken < _MAX_BROKEN and (opening := _OBJECT.search(text, at)):
            try:
                fields, at = _DECODER.raw_decode(text, opening.start())
            except (ValueError, RecursionError):
                at, broken = opening.end(), broken + 1
                continue
            pieces += [text[done : opening.start()], *self._lines(fields, "", 0)]
            done = at
        return "\n".join([*pieces, text[done:]])

    def _describe_key(self, key: str) -> tuple[str, str, str]:
        """A key's words, role and unit: termMonths is ("term", "term_label", "months")."""
        words, unit = _WORD_BREAK.sub(" ", unicodedata.normalize("NFKC", key)).lower().strip(), ""
        if not self._key.fullmatch(words) and self._key.match(plain := self._filler.remove(words).strip()):
            words = plain
        if found := self._unit.search(words):
            words, unit = words[: found.start()], found.lastgroup or ""
        role = self._key.fullmatch(words)
        return words, (role and role.lastgroup) or "", unit

    def _describe_within(self, key: str, parent: str, of_case: bool) -> tuple[str, str, str]:
        """A key such as "value" or "months" takes its meaning from the key above it, or from the charge beside it."""
        words, role, unit = self._describe(key)
        parent_words, parent_role, parent_unit = self._describe(parent)
        only_unit = unit and not words and (parent_role in ("term_label", "answer_label") or of_case)
        if role != "other_key" and (only_unit or (role == "value_key" and parent_role in _LABELS)):
            return parent_words or "term", "term_label" if unit else parent_role, unit or parent_unit
        return words, role, unit

    def _has_charge(self, fields: dict[str, Any]) -> bool:
        return any(self._describe(key)[1] == "charge_label" for key in fields)

    def _is_ruled_out(self, fields: dict[str, Any]) -> bool:
        """A charge that is weighed and rejected, as by "applies": false, or an article of another law."""
        plain = {key: str(value).lower() for key, value in fields.items() if isinstance(value, str | int)}
        roles = {self._describe(key)[1] for key in plain}
        said = [(self._describe(key)[0], value) for key, value in plain.items()]
        if "charge_label" not in roles and any(starmap(self._verdicts.is_other_law, said)):
            return True
        return not roles.isdisjoint((*_LABELS[:2], "value_key")) and any(starmap(self._verdicts.rules_out, said))

    def _lines(self, fields: dict[str, Any], parent: str, depth: int) -> Iterator[str]:
        parent_role = self._describe(parent)[1]
        term = _TermParts(self._yes_or_no, self._units)
        # Beside a list of charges that have terms of their own, an object's own term is the combined one.
        listed = [v[0] for v in fields.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
        of_case = not depth or self._has_charge(fields)
        for key, value in fields.items():
            words, role, unit = self._describe_within(key, parent, of_case)
            if role == "other_key" or value is None or depth > _MAX_DEPTH:
                continue
            if (listed and role == "term_label") or (words == "total" and any(map(self._has_charge, listed))):
                words, role = "total term", "term_label"
            yield from self._inner_lines(value, key, depth + 1)
            if role in self._labels and not isinstance(value, dict | list):
                yield f"{words}:{value}{self._units.get(unit, '')}\n"
                continue
            yield from term.take(value, words, role, unit, parent_role)
        if line := term.line(parent_role in ("term_label", "answer_label"), not depth):
            yield line

    def _inner_lines(self, value: Any, key: str, depth: int) -> Iterator[str]:
        for inner in value if isinstance(value, list) else [value]:
            if isinstance(inner, dict) and not self._is_ruled_out(inner):
                yield from self._lines(inner, key, depth)


class _TermParts:
    """A term spread over several keys of one object."""

    def __init__(self, yes_or_no: Cue, units: Mapping[str, str]) -> None:
        self._yes_or_no, self._units = yes_or_no, units
        self.label, self.kind, self.unit, self.is_range = "term", "", "", False
        self.flags: list[str] = []
        self.numbers: dict[str, str] = {}

    def take(self, value: Any, words: str, role: str, unit: str, parent_role: str) -> Iterator[str]:
        """Keeps a part of the term, and gives any other value as a line."""
        values = value if isinstance(value, list) else [value]
        plain = ";".join(str(v) for v in values if type(v) in (str, int, float))
        if isinstance(value, bool) or (value in ([], {}) and role == "findings_label"):
            plain = str(value or False)
        if role in ("life", "death"):
            self.flags += [words] if value in (True, "true", "是") else []
        elif role == "kind_key":
            self.kind = plain
        elif role == "unit_key":
            self.unit = plain
        elif role == "bound_key":
            self.is_range |= parent_role == "term_label"
        elif role == "term_label" and plain:
            yield from self._take_term(plain, words, unit, several=len(values) > 1)
        elif plain and (role in _LABELS or self._yes_or_no.fullmatch(plain.lower())):
            yield f"{words}:{plain}\n"
        elif isinstance(value, str) and parent_role not in _LABELS[:3]:
            yield value

    def _take_term(self, plain: str, words: str, unit: str, several: bool) -> Iterator[str]:
        if _NUMBER.fullmatch(plain):
            self.label, self.numbers[unit] = words, plain
        elif several and _NUMBER.fullmatch(plain.replace(";", "")):
            yield f"{words}:{plain.replace(';', '-')}{self._units['months']}"
        else:
            yield f"{words}:{plain}\n"
            self.kind = self.kind or (plain if len(plain) < 5 else "")

    def line(self, is_term: bool, outermost: bool) -> str:
        """A kind of penalty stands alone only where the object is the term, or the whole answer."""
        if self.flags:
            return f"{self.label}:{' or '.join(self.flags)}\n"
        numbers = {unit: number for unit, number in self.numbers.items() if float(number)}
        if 12 * float(numbers.get("years", 0)) == float(numbers.get("months", -1)):
            del numbers["years"]  # the same term twice
        length = "".join(numbers[unit] + word for unit, word in self._units.items() if unit in numbers)
        if not length and self.numbers:
            length = numbers[""] + (self.unit or self._units["months"]) if "" in numbers else "0"
        kind = f"kind:{self.kind}\n" if self.kind and (length or is_term or outermost) and not self.is_range else ""
        return kind + (f"{self.label}:{length}\n" if length else "")


def cells_of(row: str) -> list[str]:
    """Empty ones too, so that each stays under its head."""
    return [cell.strip() for cell in row.strip().removeprefix("|").removesuffix("|").split("|")]


def rows_of(table: re.Match[str]) -> list[list[str]]:
    """Of a match of `TABLE`, the heads first."""
    return [cells_of(line) for line in (table[1], *table[2].split("\n")[1:])]


def untabled(text: str, label: Cue) -> str:
    """A table's labels may head its columns or its rows."""
    lines: list[str] = []
    heads: list[str] = []
    rows = text.split("\n")
    for row, below in zip(rows, [*rows[1:], ""], strict=True):
        cells = [cell.strip() for cell in row.strip(" |").split("|")]
        if "|" not in row:
            heads = []
            lines.append(row)
        elif _RULE.fullmatch(row):
            continue
        elif "|" in below and _RULE.fullmatch(below) and all(len(c) < 25 for c in cells) and _heads(cells, label):
            heads = cells
        elif heads:
            lines += [f"{head}:{cell}" for head, cell in zip(heads, cells, strict=False)]
        elif label.fullmatch(cells[0]) or (row.lstrip().startswith("|") and ":" not in cells[0]):
            lines.append(f"{cells[0]}:{';'.join(cells[1:])}")
        else:
            lines.append(";".join(cells))
    return "\n".join(lines)


def _heads(cells: list[str], label: Cue) -> bool:
    labels = [bool(label.fullmatch(cell)) for cell in cells]
    return any(labels[1:]) or (labels[0] and len(cells) > 2)
