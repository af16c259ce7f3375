"""A text whose tags only write values. Most are such, and filling one needs no parsing or compiling by Jinja."""

import re
from collections.abc import Mapping
from typing import Any

from casegen.core.capabilities.writing import Writing
from casegen.dsl import limits
from casegen.dsl.expressions import sandbox
from casegen.dsl.expressions.alternatives import RESERVED, TELLING, Alternatives, nested, told

_WORD = r"(?!(?i:true|false|none|not|self)\b)[A-Za-z]\w*"
_TAG = re.compile(rf"\{{\{{ *({_WORD})(?:\.({_WORD}))? *(?:\| *({_WORD}) *)?\}}\}}", re.ASCII)
_NEEDS_JINJA = re.compile(rf"\{{[{{%#]|[\r{RESERVED}]")


def simple_names(source: str, writing: Writing) -> list[str] | None:
    """The names that the text uses, or None if it is not simple."""
    pieces = _TAG.split(source)
    known = all(not name or name in writing.number_filters or name in writing.text_filters for name in pieces[3::4])
    simple = known and not any(map(_NEEDS_JINJA.search, pieces[::4])) and "{{{" not in source
    return sorted(set(pieces[1::4])) if simple else None


class SimpleText:
    def __init__(self, source: str, alternatives: Alternatives | None, writing: Writing) -> None:
        pieces = _TAG.split(alternatives.marked if alternatives else source)
        self._sandbox, self._alternatives, literals = sandbox.environment(writing), alternatives, pieces[::4]
        self._tags = list(zip(pieces[1::4], pieces[2::4], pieces[3::4], strict=True))
        self._pieces = [literals[0], *(piece for literal in literals[1:] for piece in ("", literal))]
        self._parts = nested(at if at % 2 else piece for at, piece in enumerate(self._pieces)) if alternatives else []
        self._room = limits.TEXT - sum(map(len, literals))

    def pieces(self, values: Mapping[str, Any]) -> list[str]:
        """As Jinja would give them, with one way of each group. An error says nothing of its place."""
        written = []
        for name, column, filter_ in self._tags:
            value = self._sandbox.getattr(values[name], column) if column else values[name]
            if filter_:
                value = self._sandbox.filters[filter_](value)
            written.append(f"{value}" if type(value) is int or isinstance(value, str) else self._sandbox.written(value))
        if sum(map(len, written)) > self._room:
            raise OverflowError
        pieces = self._pieces.copy()
        pieces[1::2] = written
        ways = self._alternatives
        return told(self._parts, ways.rolls(values.get(TELLING)), pieces) if ways else pieces
