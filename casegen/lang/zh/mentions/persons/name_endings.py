"""Where a masked name ends: at its mask, or after an index (甲, 1) or a given name's character (罗某平).

Each occurrence is read alone first. Where that leaves doubt (is 赵某12000元 about 赵某 or 赵某1?), the spellings that
the rest of the text is sure of decide.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from casegen.lang.zh.characters import is_han
from casegen.lang.zh.dictionary import is_ordinary, look_up
from casegen.lang.zh.mentions.persons.spelling import DIGITS, Spelling, joins_right

Ends = tuple[int, ...]  # where a name may end, the likeliest first
_NUMBER = re.compile(r"\d+")
_YEAR = re.compile("(?:19|20)[0-9]{2}年")
_LATIN = re.compile("[A-Za-z0-9]")
_CLOSERS = frozenset("、，,。；;（(）)”的")
_NOT_GIVEN = frozenset("等家处的妻夫父母")
_BLANK = "××"  # how the corpus hides a charge or a penalty


class NameEndings:
    def __init__(self, spelling: Spelling) -> None:
        self._spelling = spelling
        self._weak_indexes = spelling.parts.words("weak_index")
        in_names = spelling.given | spelling.masks | spelling.indexes | self._weak_indexes
        self._stops = (spelling.function | _CLOSERS) - in_names
        self._not_indexes = spelling.parts.tuple("not_index")

    def read(self, text: str, start: int, mask: int, end: int, titled: bool) -> Ends:
        """`mask` to `end` is the run of masks."""
        spelling, following = self._spelling, text[end : end + 1]
        if end - mask > 2 and text.startswith(_BLANK, mask):
            return (min(end - 2, mask + 2), end)
        if following in self._stops and text[end + 1 : end + 2] not in "某（":  # the usual case
            return (end,)
        if following in spelling.masks:
            beyond = text[end + 1 : end + 2]
            lone = beyond not in spelling.masks and not _LATIN.match(beyond) and end - mask == 1
            return (end + 1,) if lone else (end,)
        if not following.isalnum():
            return (end,)
        if following in DIGITS:
            return self._before_number(text, end)
        if ends := self._before_index(text, end):
            return ends
        one_hidden = end - mask == 1 and (mask - start == 1 or text[mask - 1] in DIGITS)
        if not one_hidden and text[start:mask] not in spelling.compound:
            return (end, end + 1) if following in self._weak_indexes else (end,)
        return self._before_character(text, end, titled)

    def _before_index(self, text: str, end: int) -> Ends:
        """Nothing if what follows cannot be an index such as 甲 or B."""
        following, beyond = text[end], text[end + 1 : end + 2]
        if following in self._spelling.indexes:
            sure = beyond != "某" and not text.startswith(self._not_indexes, end)
        elif following.isascii():
            sure = following.isupper() and beyond in _CLOSERS
        elif following in self._weak_indexes and following not in self._spelling.only_given:
            sure = beyond in _CLOSERS and following != "子"
        else:
            return ()
        return (end + 1,) if sure else (end, end + 1)

    def _before_character(self, text: str, end: int, titled: bool) -> Ends:
        spelling, following, beyond = self._spelling, text[end], text[end + 1 : end + 2]
        if beyond == "某" and following in spelling.surnames:
            return (end, end + 1)
        if beyond == "（" and following not in _NOT_GIVEN and spelling.elsewhere.match(text, end + 1):
            return (end + 1,)
        if following in spelling.only_given:
            if beyond in _CLOSERS:
                return (end + 1,)
            in_word = joins_right(text, end) or spelling.goods_follow.match(text, end + 1)
            return (end, end + 1) if in_word else (end + 1, end)
        if following in spelling.never_given:
            return (end,)
        enclosed = beyond in ("（", "、") and following != "家" and is_han(following)
        return (end + 1,) if enclosed and (titled or text[end - 3 : end - 2] == "、") else (end, end + 1)

    def _before_number(self, text: str, end: int) -> Ends:
        number = _NUMBER.match(text, end)
        assert number
        length = len(number[0])
        if int(text[end]) == 0 or _YEAR.match(text, end):
            return (end,)
        if _YEAR.match(text, end + 1):
            return (end + 1,)
        if length <= 2 and not self._spelling.unit.match(text, number.end()):
            return (end + 1,) if length == 1 else (end + 2, end + 1, end)
        if length == 1 and is_ordinary(text[end + 1 : end + 3], 100) and text[end + 1] not in "万千百个次克元人":
            return (end + 1, end)  # 张某1头部
        return (end,) if text[end + 1] == "0" and length > 2 else (end, end + 1)

    def settle(self, text: str, candidates: Sequence[tuple[int, Ends]], hints: Collection[str]) -> list[int]:
        sure = {text[start : ends[0]] for start, ends in candidates if len(ends) == 1}
        for hint in hints:
            if len(hint) > 2 and not (hint[-1] in self._spelling.function and hint[:-1] in sure):
                sure.add(hint)
        if doubtful := [candidate for candidate in candidates if len(candidate[1]) == 2]:
            sure |= self._repeated(text, doubtful, sure)
        return [ends[0] if len(ends) == 1 else self._choose(text, start, ends, sure) for start, ends in candidates]

    def _repeated(self, text: str, candidates: Sequence[tuple[int, Ends]], sure: set[str]) -> set[str]:
        """A character that keeps following a name, whatever comes next, is part of it."""
        sequels: defaultdict[str, set[str]] = defaultdict(set)
        for start, ends in candidates:
            if abs(ends[0] - ends[1]) == 1:
                end = max(ends)
                sequels[text[start:end]].add(text[end : end + 1])
        names = set()
        for name, after in sequels.items():
            if len(after) < 2 or (last := name[-1]) in DIGITS:
                continue
            unrivalled = name[:-1] not in sure and sum(other[:-1] == name[:-1] for other in sequels) == 1
            alone = sum(not look_up(last + following).frequency for following in after)
            if last in self._spelling.only_given:
                found = alone >= (1 if unrivalled else 3 if _is_verb(last) else 2)
            else:
                found = unrivalled and alone >= 2 and len(after) >= (3 if last in self._spelling.function else 2)
            if found:
                names.add(name)
        return names

    def _choose(self, text: str, start: int, ends: Ends, sure: set[str]) -> int:
        known = [end for end in ends if text[start:end] in sure]
        if not known or known == [ends[0]]:
            return ends[0]
        short, long = min(ends), max(ends)
        following = text[short]
        if following in DIGITS:
            return known[0]
        if len(known) > 1:
            return short if joins_right(text, short) and not self._starts_word_after(text, long) else long
        likely_given = ends[0] == long and not _is_verb(following) and self._spelling.goes_on(text, long)
        return long if likely_given else known[0]

    @staticmethod
    def _starts_word_after(text: str, end: int) -> bool:
        return look_up(text[end : end + 2]).frequency > look_up(text[end - 1 : end + 1]).frequency


def _is_verb(character: str) -> bool:
    word = look_up(character)
    return word.frequency > 3000 and word.tag in ("v", "p", "d", "c", "m", "f", "q")
