"""The characters that a pattern's matches can start with. `re` tries every alternative at every position otherwise."""

import importlib
import re
import sys
from collections.abc import Callable, Iterator
from typing import Any

PARSER = importlib.import_module("re._parser" if sys.version_info >= (3, 11) else "sre_parse")
_ANY = "any"
_EMPTY = "empty"
_CLASSES = {"CATEGORY_DIGIT": r"\d", "CATEGORY_SPACE": r"\s"}


def guarded(source: str) -> str:
    """The same pattern behind a look at the next character, where that can rule out a position."""
    first = _first_set(PARSER.parse(source))
    return f"(?={first}){source}" if first else source


def scanner(source: str) -> Callable[..., Iterator[re.Match[str]]]:
    """The pattern's `finditer`. `re` leaps to the next possible start only if a character or a set opens a pattern."""
    pattern, parsed = re.compile(source), PARSER.parse(source)
    if not (first := _first_set(parsed)) or parsed[0][0].name in ("LITERAL", "IN"):
        return pattern.finditer
    try:
        next_start = re.compile(f"{first}(?<=(?={source})(?s:.))").search
    except re.error:  # it refers to a group of its own, which nothing in a look-behind may
        return pattern.finditer

    def finditer(text: str, at: int = 0, end: int = sys.maxsize) -> Iterator[re.Match[str]]:
        while (start := next_start(text, at, end)) and (found := pattern.match(text, start.start(), end)):
            yield found
            at = found.end()

    return finditer


def _first_set(parsed: Any) -> str:
    first = _first(parsed)
    unknown = not first or first & {_ANY, _EMPTY} or parsed.state.flags != re.UNICODE
    return "" if unknown else f"[{''.join(sorted(first))}]"


def _first(items: Any) -> set[str]:
    found: set[str] = set()
    for operator, value in items:
        one = _of_item(operator.name, value)
        found |= one - {_EMPTY}
        if _EMPTY not in one:
            return found
    return found | {_EMPTY}


def _of_item(name: str, value: Any) -> set[str]:
    match name:
        case "LITERAL":
            return {re.escape(chr(value))}
        case "RANGE":
            return {"-".join(re.escape(chr(end)) for end in value)}
        case "CATEGORY":
            return {_CLASSES.get(value.name, _ANY)}
        case "IN":
            return {one for operator, inner in value for one in _of_item(operator.name, inner)}
        case "BRANCH":
            return {one for branch in value[1] for one in _first(branch)}
        case "SUBPATTERN" if not value[1]:
            return _first(value[3])
        case "MAX_REPEAT" | "MIN_REPEAT":
            return _first(value[2]) | (set() if value[0] else {_EMPTY})
        case "FAILURE" | "ASSERT_NOT" if not (value and value[1]):  # (?!) matches nothing
            return set()
        case "ASSERT" | "ASSERT_NOT" | "AT":
            return {_EMPTY}
    return {_ANY}
