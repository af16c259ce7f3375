"""Many texts at once, in arrays: which are alike, and which hold certain words."""

import codecs
import unicodedata
from collections.abc import Sequence
from functools import cache, cached_property
from hashlib import sha256
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.uint64]
MOST_CUES = 64
_UNITS = 1 << 16


class Batch:
    def __init__(self, texts: Sequence[str]) -> None:
        self.encoded = [data for data, _ in map(codecs.utf_16_le_encode, texts)]
        self._units = np.frombuffer(b"".join(self.encoded), "<u2")
        self._ends = np.fromiter(map(len, self.encoded), np.intp, len(texts)).cumsum() // 2

    @cached_property
    def folded(self) -> tuple[NDArray[np.uint16], NDArray[np.intp]]:
        """The letters and digits of all the texts, in their plain forms, and where each text ends."""
        folded = _folding().take(self._units)
        kept = np.flatnonzero(folded != 0)
        return folded.take(kept), kept.searchsorted(self._ends)

    def fingerprints(self) -> Numbers:
        """The same for texts that differ only in white space, punctuation or the width of characters."""
        words, fresh, digests = self.folded[0].data, sha256().copy, []
        for start, end in pairwise([0, *self.folded[1].tolist()]):
            found = fresh()  # quicker than making one
            found.update(words[start:end])
            digests.append(found.digest())
        return np.frombuffer(b"".join(digests), "<u8")[::4]

    def holding(self, cues: tuple[tuple[str, ...], ...]) -> Numbers:
        """For each text, bit N says whether it holds any word of the Nth cue."""
        bits = np.zeros(len(self._ends), np.uint64)
        for first, words in _by_first_unit(cues).items():
            starts = np.flatnonzero(self._units == first)
            texts = self._ends.searchsorted(starts, "right")
            room = self._ends[texts] - starts
            for rest, bit in words.items():
                found = np.flatnonzero(room > len(rest))
                for offset, unit in enumerate(rest, 1):
                    found = found[self._units[starts[found] + offset] == unit]
                bits[texts[found]] |= np.uint64(bit)
        return bits


def mix(numbers: Numbers) -> Numbers:
    """Scrambles, and keeps different numbers different: the last step of SplitMix64."""
    numbers = (numbers ^ (numbers >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    numbers = (numbers ^ (numbers >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return numbers ^ (numbers >> np.uint64(31))


@cache
def _folding() -> NDArray[np.uint16]:
    """From a UTF-16 unit to its plain form, or to 0 if it is no part of a word."""
    table = np.arange(_UNITS, dtype="<u2")
    # Ideographs, Hangul and halves of pairs stay as they are.
    for unit in (*range(0x3400), *range(0xA000, 0xAC00), *range(0xE000, _UNITS)):
        if not chr(unit).isalnum():
            table[unit] = 0
        elif len(plain := unicodedata.normalize("NFKC", chr(unit))) == 1 and ord(plain) < _UNITS:
            table[unit] = ord(plain)
    return table


@cache
def _by_first_unit(cues: tuple[tuple[str, ...], ...]) -> dict[int, dict[tuple[int, ...], int]]:
    """The rest of each word, with the bits of its cues."""
    words: dict[int, dict[tuple[int, ...], int]] = {}
    for number, cue in enumerate(cues):
        for word in cue:
            first, *rest = np.frombuffer(word.encode("utf-16-le"), "<u2").tolist()
            rests = words.setdefault(first, {})
            rests[tuple(rest)] = rests.get(tuple(rest), 0) | 1 << number
    return words
