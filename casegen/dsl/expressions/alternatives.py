"""Several ways to say one thing in a story, written {[one|another]}. Each test takes one of them.

Groups that open with {[= are tied: in one text, those with as many ways take the same one.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from hashlib import shake_128
from struct import unpack
from typing import NamedTuple

from casegen.core.errors import CasegenError, Location

TELLING = "key of the telling"  # no slot can have this name
_HOW = "Alternatives are written {[one|another]}, and open and close within one branch of an `if`."
_SIGN = re.compile(r"\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}|\{\[=?|\]\}|[|\uff5c]", re.S)
_KEYWORD = re.compile(r"\{%[-+]?\s*(\w+)")
# Unicode keeps these four for a program's own use, so no value holds them. A group's number follows its opening,
# and tied groups share 0.
_OPEN, _OR, _CLOSE, _SEAM, _FIRST_NUMBER = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3", 0xE000
RESERVED = f"{_OPEN}{_OR}{_CLOSE}{_SEAM}"
_INNERMOST = re.compile(f"{_OPEN}(.)([^{_OPEN}{_CLOSE}]*){_CLOSE}", re.S)
_MARK = re.compile(f"({_OPEN}.|{_OR}|{_CLOSE})", re.S)


class Group(NamedTuple):
    number: int
    ways: list[list["Part"]]


Part = str | int | Group  # words as they stand, or the place of a value


class Alternatives:
    """`marked` is the source with its groups numbered, so that a group is told alike in both texts of a pair."""

    def __init__(self, source: str, at: Callable[[int], Location]) -> None:
        self._source, self._count = source.encode(), 0
        self.marked = "".join(self._pieces(source, at))

    def _pieces(self, source: str, at: Callable[[int], Location]) -> Iterator[str]:
        opened: list[re.Match[str]] = []  # groups and blocks
        done = 0
        for sign in _SIGN.finditer(source):
            yield source[done : sign.start()]
            done, written, in_group = sign.end(), sign[0], bool(opened) and opened[-1][0].startswith("{[")
            if keyword := _KEYWORD.match(written):
                if keyword[1] in ("if", "for"):
                    opened.append(sign)
                elif keyword[1] != "set" and in_group:
                    raise CasegenError("this {[ is not closed in its branch", at(opened[-1].start()), _HOW)
                elif keyword[1].startswith("end"):
                    del opened[-1:]
            elif written.startswith("{["):
                opened.append(sign)
                self._count += 1
                written = _OPEN + chr(_FIRST_NUMBER + (0 if written.endswith("=") else self._count))
            elif written == "]}" and self._count:
                if not in_group:
                    raise CasegenError("this ]} closes no alternatives", at(sign.start()), _HOW)
                opened.pop()
                written = _CLOSE
            elif in_group and len(written) == 1:
                written = _OR
            yield written
        if opened:
            raise CasegenError("this {[ is never closed", at(opened[-1].start()), _HOW)
        yield source[done:]

    def rolls(self, key: object) -> tuple[int, ...]:
        """Sixteen bits for each group, by its number."""
        return unpack(f">{self._count + 1}H", shake_128(str(key).encode() + self._source).digest(2 * self._count + 2))

    def chosen(self, pieces: list[str], key: object) -> list[str]:
        """The pieces of a text that was filled from `marked`, with one way left of each group."""
        rolls = self.rolls(key)

        def one(group: re.Match[str]) -> str:
            ways = group[2].split(_OR)
            return f"{_SEAM}{ways[rolls[ord(group[1]) - _FIRST_NUMBER] * len(ways) >> 16]}{_SEAM}"

        return list(filter(None, _resolved(_SEAM.join(pieces), one).split(_SEAM)))


def nested(pieces: Iterable[str | int]) -> list[Part]:
    """The pieces of a `marked` text as a tree, from which `told` takes one way of each group."""
    opened = [Group(0, [[]])]
    for piece in pieces:
        for part in filter(None, _MARK.split(piece)) if isinstance(piece, str) else [piece]:
            if part == _OR:
                opened[-1].ways.append([])
            elif part == _CLOSE:
                group = opened.pop()
                opened[-1].ways[-1].append(group)
            elif isinstance(part, str) and part[0] == _OPEN:
                opened.append(Group(ord(part[1]) - _FIRST_NUMBER, [[]]))
            else:
                opened[-1].ways[-1].append(part)
    return opened[0].ways[0]


def told(parts: list[Part], rolls: Sequence[int], values: Sequence[str]) -> list[str]:
    pieces, ahead = [], parts[::-1]
    while ahead:
        part = ahead.pop()
        if isinstance(part, str):
            pieces.append(part)
        elif isinstance(part, int):
            pieces.append(values[part])
        else:
            number, ways = part
            ahead += ways[rolls[number] * len(ways) >> 16][::-1]
    return pieces


def listed(text: str, write: Callable[[list[str]], str]) -> str:
    """A text that was made from `marked`, with all the ways of each group, for someone who reviews it."""
    return _resolved(text, lambda group: write(group[2].split(_OR)))


def _resolved(text: str, write: Callable[[re.Match[str]], str]) -> str:
    found = 1
    while found and _OPEN in text:
        text, found = _INNERMOST.subn(write, text)
    return text
