"""Which patterns could match a text at all, told by one scan for the plain words that they need."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, Generic, TypeVar

from ahocorasick_rs import BytesAhoCorasick, Implementation

from casegen.lexicon.first_characters import PARSER

T = TypeVar("T")
Need = frozenset[str]  # one of these words must be in the text
Way = list[Need]  # all that one alternative of a pattern needs
_EMPTY: Need = frozenset([""])
_MOST_WORDS, _MOST_OPTIONAL = 64, 3
_REMEMBERED = 256
# Only `regex` reads \p{…} and \K. Any class can stand in for them, since no word is taken from a class.
_ESCAPE = re.compile(r"(\\p\{\w+\}|\\K)|\\.")


class PatternFilter(Generic[T]):
    def __init__(self, items: Iterable[tuple[T, Sequence[Way]]]) -> None:
        """Each need is one bit, which any of its words sets. An item waits for all the bits of one of its ways."""
        bits: dict[Need, int] = {}
        self._ways = [
            (item, sum({bits.setdefault(need, 1 << len(bits)) for need in way})) for item, ways in items for way in ways
        ]
        met: defaultdict[str, int] = defaultdict(int)
        for need, bit in bits.items():
            for word in need:
                met[word] |= bit
        self._bits = list(met.values())
        # A build takes turns with hundreds of these, so the smallest kind of automaton is the fastest.
        words = BytesAhoCorasick(map(_encoded, met), implementation=Implementation.ContiguousNFA)
        self._scan = words.find_matches_as_indexes
        self._passing = lru_cache(_REMEMBERED)(self._with_needs_met)

    def passing(self, text: str) -> tuple[T, ...]:
        """The items that could match, in their order."""
        met, bits = 0, self._bits
        for word, _, _ in self._scan(_encoded(text), True):
            met |= bits[word]
        return self._passing(met)

    def _with_needs_met(self, met: int) -> tuple[T, ...]:
        return tuple({item: None for item, needs in self._ways if met & needs == needs})


@lru_cache(4)  # many lexicons look at one text in turn
def _encoded(text: str) -> bytes:
    return text.encode(errors="surrogatepass")


def ways_of(pattern: str) -> list[Way]:
    """A text that the pattern matches meets all the needs of one of these. It needs nothing if `re` cannot read it."""
    try:
        parsed = PARSER.parse(_ESCAPE.sub(lambda escape: r"\w" if escape[1] else escape[0], pattern))
    except re.error:
        return [[]]
    if parsed.state.flags & re.IGNORECASE:
        return [[]]
    branches = parsed[0][1][1] if len(parsed) == 1 and parsed[0][0].name == "BRANCH" else [parsed]
    return [_rarer(_of_sequence(branch)[1]) for branch in branches]


def _rarer(needs: Way) -> Way:
    """Single characters are found so often that they cost more than they rule out."""
    return [need for need in needs if min(map(len, need)) > 1] or needs


# The two functions below give all the strings that a part can match, or None if those are many, and the part's needs.


def _of_sequence(items: Any) -> tuple[Need | None, list[Need]]:
    needs: list[Need] = []
    run, whole = _EMPTY, True
    for operator, value in items:
        strings, own = _of_item(operator.name, value)
        if strings and len(run) * len(strings) <= _MOST_WORDS:
            run = frozenset(start + end for start in run for end in strings)
        else:
            needs += [run, *own]
            run, whole = _EMPTY, False
    return run if whole else None, [need for need in (*needs, run) if "" not in need]


def _of_item(name: str, value: Any) -> tuple[Need | None, list[Need]]:
    match name:
        case "LITERAL":
            return (strings := frozenset(chr(value))), [strings]
        case "IN" if all(operator.name == "LITERAL" for operator, _ in value):
            return (strings := frozenset(chr(code) for _, code in value)), [strings]
        case "BRANCH":
            return _of_branches([_of_sequence(branch) for branch in value[1]])
        case "SUBPATTERN" if not value[1]:  # it sets no flag
            return _of_sequence(value[3])
        case "ATOMIC_GROUP":
            return _of_sequence(value)
        case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT" if value[0]:
            return None, _of_sequence(value[2])[1]
        case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT" if value[1] == 1:
            optional = _of_sequence(value[2])[0]
            return (optional | _EMPTY if optional and len(optional) <= _MOST_OPTIONAL else None), []
        case "ASSERT":
            return None, _of_sequence(value[1])[1]
        case "ASSERT_NOT" | "AT":
            return _EMPTY, []
    return None, []


def _of_branches(branches: list[tuple[Need | None, list[Need]]]) -> tuple[Need | None, list[Need]]:
    """Whichever branch matches, its rarest need is met, and so is its next. Longer words are taken to be rarer."""
    known = [strings for strings, _ in branches if strings]
    strings = Need().union(*known) if len(known) == len(branches) else None
    ranked = [sorted(needs, key=lambda need: (-min(map(len, need)), len(need)))[:2] for _, needs in branches]
    if not all(ranked):
        return strings, []
    return strings, list(dict.fromkeys(Need().union(*(needs[rank] for needs in ranked)) for rank in (0, -1)))
