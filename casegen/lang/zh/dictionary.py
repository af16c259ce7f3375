"""Word boundaries from jieba's dictionary.

jieba takes seconds to build its index, and a caller can change it. The finder asks about few words, so it bisects
the dictionary's file instead: no index, no cache, and the same answers whatever else uses jieba.
"""

from bisect import bisect_left
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import accumulate
from math import inf, log
from pathlib import Path
from typing import NamedTuple

from casegen.core.errors import CasegenError

_LOG_TOTAL = log(60_000_000)  # the sum of the dictionary's counts
_LONGEST = 4
_PAGE = 32  # lines
_PROPER_TAGS = ("nr", "ns", "nt", "nz")


class Word(NamedTuple):
    frequency: int
    tag: str


_UNKNOWN = Word(0, "")
_DEAD_END = Word(0, "")  # and no word starts with it either, so nothing longer need be looked up


@cache
def _pages() -> tuple[list[bytes], list[bytes]]:
    """Each page's last line, and the pages. They take far less memory than single lines, and less time to search."""
    spec = find_spec("jieba")
    if spec is None or spec.origin is None:
        raise CasegenError("jieba is not installed", hint="Install it with: pip install jieba")
    lines = sorted(Path(spec.origin).with_name("dict.txt").read_bytes().splitlines())
    pages = [b"\n" + b"\n".join(lines[at : at + _PAGE]) for at in range(0, len(lines), _PAGE)]
    del lines  # so that none of its memory is held by a line that is kept
    return [page.rpartition(b"\n")[2] for page in pages[:-1]], pages


@lru_cache(maxsize=200_000)
def look_up(text: str) -> Word:
    if len(text) > 2 and look_up(text[:2]) is _DEAD_END:
        return _DEAD_END
    (last_lines, pages), key = _pages(), text.encode(errors="replace")
    page = pages[bisect_left(last_lines, key)]
    if (at := page.find(b"\n" + key)) < 0:
        return _DEAD_END
    word, frequency, tag = page[at:].split(None, 3)[:3]
    return Word(int(frequency), tag.decode()) if word == key else _UNKNOWN


def is_ordinary(text: str, at_least: int = 1) -> bool:
    """Whether this is a word and not a proper name."""
    word = look_up(text)
    return word.frequency >= at_least and not word.tag.startswith(_PROPER_TAGS)


def holds_word(text: str, at_least: int) -> bool:
    """Whether any two neighbouring characters make an ordinary word."""
    return any(is_ordinary(text[at : at + 2], at_least) for at in range(len(text) - 1))


@lru_cache(maxsize=100_000)
def cut(text: str) -> tuple[str, ...]:
    """The likeliest division of a few characters into words."""
    best: list[tuple[float, tuple[str, ...]]] = [(0.0, ()), *[(-inf, ())] * len(text)]
    for start in range(len(text)):
        score, words = best[start]
        for end, word in enumerate(accumulate(text[start : start + _LONGEST]), start + 1):
            found = look_up(word)
            if found.frequency or end == start + 1:
                option = score + log(found.frequency or 1) - _LOG_TOTAL, (*words, word)
                if option > best[end]:
                    best[end] = option
            elif found is _DEAD_END:
                break
    return best[-1][1]


def word_from(text: str, start: int) -> str:
    """The word that starts here, given that one does."""
    pair = look_up(text[start : start + 2])
    if pair is _DEAD_END or not (pair.frequency or look_up(text[start : start + 4]).frequency):
        return text[start : start + 1]
    return cut(text[start : start + _LONGEST])[0] if start < len(text) else ""


def word_until(text: str, end: int) -> str:
    """The word that ends here, given that one does."""
    if end < 2 or not look_up(text[end - 2 : end]).frequency:
        return text[max(0, end - 1) : end]
    return cut(text[max(0, end - _LONGEST) : end])[-1]
