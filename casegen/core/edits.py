"""Applying edits, and finding them between two texts."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import pairwise, takewhile
from operator import eq

from casegen.core import Edit

_MANY_PIECES = 200  # matching is slow beyond this, so what two such texts start and end with is left out of it


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """The edits must be sorted and must not overlap."""
    parts, at = [], 0
    for edit in edits:
        if edit.start < at or edit.end < edit.start or edit.end > len(text):
            raise ValueError(f"{edit} is out of order or out of range")
        parts += [text[at : edit.start], edit.new]
        at = edit.end
    return "".join(parts) + text[at:]


def overlap(edits: list[Edit]) -> bool:
    return any(later.start < earlier.end for earlier, later in pairwise(edits))


def first_apart(edits: Iterable[Edit]) -> tuple[Edit, ...]:
    """Sorted, and without each one that overlaps one given before it."""
    taken: set[int] = set()
    kept = []
    for edit in edits:
        if taken.isdisjoint(span := range(edit.start, edit.end)):
            taken.update(span)
            kept.append(edit)
    return tuple(sorted(kept, key=lambda edit: edit.start))


def difference(base: str, variant: str, rule: str, marks: str) -> tuple[Edit, ...]:
    """The edits that turn one text into another, in whole clauses so that a diff reads well."""
    old, new = (list(filter(None, re.split(f"([{re.escape(marks)}])", text))) for text in (base, variant))
    skipped = 0
    if len(old) > _MANY_PIECES:
        alike = _alike(old, new)
        skipped, old, new = len("".join(old[:alike])), old[alike:], new[alike:]
        alike = _alike(reversed(old), reversed(new))
        old, new = old[: len(old) - alike], new[: len(new) - alike]
    edits = []
    for kind, old_from, old_to, new_from, new_to in SequenceMatcher(None, old, new).get_opcodes():
        if kind != "equal":
            start, end = (skipped + len("".join(old[:count])) for count in (old_from, old_to))
            edits.append(Edit(start, end, "".join(new[new_from:new_to]), rule))
    return tuple(edits)


def _alike(first: Iterable[str], second: Iterable[str]) -> int:
    """For how many pieces the two agree."""
    return sum(takewhile(bool, map(eq, first, second)))
