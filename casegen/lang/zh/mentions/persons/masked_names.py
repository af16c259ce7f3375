"""Names that a court has partly hidden (王某甲, 杨1某, 田X), told from other hidden words (50万某, 高某市)."""

import re
from collections.abc import Collection, Iterator, Mapping

from casegen.lang.zh.characters import HAN, is_han
from casegen.lang.zh.dictionary import cut, holds_word, is_ordinary, look_up
from casegen.lang.zh.mentions.persons.name_endings import Ends, NameEndings
from casegen.lang.zh.mentions.persons.spelling import DIGITS, GENDER_FOLLOWS, Spelling, joins_left
from casegen.lang.zh.mentions.persons.word_surnames import WordSurnames

_FURTHER_PART = re.compile(f"[·•][{HAN}]{{0,3}}?某+")
_LATIN = re.compile("[A-Za-z]")
_Candidate = tuple[int, int, int, bool, Ends]  # its start, its mask's span, whether it has a title, its possible ends


class MaskedNames:
    def __init__(self, spelling: Spelling) -> None:
        self._spelling = spelling
        self._endings = NameEndings(spelling)
        self._words = WordSurnames(spelling)
        masks = spelling.parts.characters("mask")
        self._mask = re.compile("|".join(f"{mask}{mask}*" for mask in map(re.escape, sorted(spelling.masks))) or "(?!)")
        self._long_stem = re.compile(f"((?:(?![{masks}])[{HAN}]){{2,4}})[1-9]?([{masks}])")
        self._quantity = spelling.parts.words("quantity") | DIGITS
        self._only_surnames = spelling.surnames - spelling.function
        self._measures = spelling.parts.words("measure")
        self._places = spelling.cues.tuple("not_after")
        self._homes = spelling.cues.tuple("home")
        self._business = re.compile(f"[{HAN}]{{0,4}}?{spelling.cues.pattern('business')}")

    def find(self, text: str, titles: Mapping[int, str], hints: Collection[str]) -> dict[int, int]:
        """Each name's start and end. `titles` gives the role of each title by where it ends."""
        candidates = list(self._candidates(text, titles, self._long_stems(text, titles, hints)))
        ends = self._endings.settle(text, [(start, ends) for start, _, _, _, ends in candidates], hints)
        spans, persons, doubted = {}, set(hints), set[str]()
        for (start, at, mask_end, titled, _), end in zip(candidates, ends, strict=True):
            spans[start] = end
            if (name := text[start:end]) not in persons:
                (persons if titled or self._is_person(text, start, at, mask_end, end) else doubted).add(name)
        if doubted <= persons:
            return spans
        names = {start: end for start, end in spans.items() if text[start:end] in persons}
        persons |= self._words.persons(text, spans, names, titles)
        return {start: end for start, end in spans.items() if text[start:end] in persons}

    def _candidates(self, text: str, titles: Mapping[int, str], stems: tuple[str, ...]) -> Iterator[_Candidate]:
        done, common, compound = 0, self._spelling.common, self._spelling.compound
        for mask in self._mask.finditer(text):
            at, end = mask.span()
            usual = text[at - 1 : at] in common and not (stems or at in titles or text[at - 2 : at] in compound)
            start = at - 1 if usual else self._start(text, at, end, titles, stems)
            if start is None or start < done:
                continue
            titled = start in titles and (titles[start] != "relation" or text[start] in self._only_surnames)
            if not titled and self._is_noise(text, start, at, end):
                continue
            part = text[end : end + 1] in "·•" and _FURTHER_PART.match(text, end)
            ends = (part.end(),) if part else self._endings.read(text, start, at, end, titled)
            if titled or not self._spelling.kind_follows.match(text, ends[0]):
                yield start, at, end, titled, ends
                done = min(ends)

    def _long_stems(self, text: str, titles: Mapping[int, str], hints: Collection[str]) -> tuple[str, ...]:
        """Names that keep several characters before the mask (代学某, 吉克某某), as opposed to 被告人向高某."""
        starts = (start for start, role in titles.items() if text[start + 1 : start + 2] != "某" and role != "relation")
        stems = {match[1] for at in starts if (match := self._long_stem.match(text, at)) and self._is_stem(text, match)}
        stems.update(match[1] for hint in hints if (match := self._long_stem.match(hint)))
        return tuple(sorted(stems, key=lambda stem: (-len(stem), stem)))

    def _is_stem(self, text: str, match: re.Match[str]) -> bool:
        spelling, (stem, mask), repeats = self._spelling, match.groups(), text.count(match[0])
        if len(stem) == 2 and stem[0] in spelling.common and (stem[1] not in spelling.common or match[0][2] in DIGITS):
            return mask == "某" or not text.startswith(mask, match.end())
        if repeats < text.count(match[0][len(stem) - 1 :]) or (mask != "某" and (len(stem) > 2 or repeats < 3)):
            return False
        return not self._holds_word(stem) and (stem[-1] not in spelling.surnames or (repeats > 1 and len(stem) == 2))

    def _holds_word(self, stem: str) -> bool:
        spelling = self._spelling
        if stem[0] in spelling.function and (len(stem) > 2 or stem[0] not in spelling.surnames):
            return True
        return stem[-1] in spelling.never_given or holds_word(stem, 30)

    def _start(self, text: str, at: int, end: int, titles: Mapping[int, str], stems: tuple[str, ...]) -> int | None:
        spelling, head = self._spelling, at - 1
        if at in titles or (text[head:at] == "、" and text[at] == "某"):
            unnamed = text[at] != "×" and end - at > 1 and titles.get(at) != "relation"
            return at if unnamed and spelling.goes_on(text, end + (text[end : end + 1] in spelling.indexes)) else None
        while head > 0 and at - head < 3 and text[head] in DIGITS:
            head -= 1
        if head - 1 in titles and _LATIN.match(text, head):
            head -= 1
        if head < 0 or not is_han(text[head]) or text[head] == "某":
            return None
        return self._stem_start(text, head, at, end, head in titles, stems)

    def _stem_start(self, text: str, head: int, at: int, end: int, titled: bool, stems: tuple[str, ...]) -> int | None:
        """`head` is the last character that the name keeps before its mask."""
        spelling = self._spelling
        if stems and text.endswith(stems, 0, head + 1):
            return head + 1 - next(len(stem) for stem in stems if text.endswith(stem, 0, head + 1))
        first, second = text[head - 1 : head], text[head]
        if titled:
            return head if second in spelling.surnames or second not in spelling.function else None
        if first + second in spelling.compound:
            return head - 1
        if second not in spelling.common and head == at - 1 and text[at] == "某" and self._has_two(text, head - 1, end):
            return head - 1
        return head

    def _has_two(self, text: str, start: int, end: int) -> bool:
        """Whether an untitled name keeps two characters before its mask."""
        spelling, stem = self._spelling, text[start : start + 2]
        if start >= 0 and stem[0] in spelling.common and stem[1] in spelling.numerals:  # 周一某
            return spelling.cued_before(text, start) and spelling.goes_on(text, end)
        if start < 0 or not is_han(stem) or stem[0] in spelling.function or is_ordinary(stem) or "某" in stem:
            return False
        if joins_left(text, start):
            return False
        if stem[0] in spelling.common and (stem[1] in spelling.only_given or stem[1] in spelling.indexes):
            return look_up(stem).tag != "ns"
        listed = spelling.cued_before(text, start) and spelling.listed.match(text, end) is not None
        return listed and not spelling.cued_before(text, start + 1) and stem[1] not in spelling.function

    def _is_noise(self, text: str, start: int, at: int, end: int) -> bool:
        """A sum (50万某), a vague phrase (位于某地), a model or plate (苏XA123), or sizes (宽4×6)."""
        if text[start] in self._spelling.grammar and self._words.is_vague(text, start, end):
            return True
        if text[at] != "某" and (_LATIN.match(text, end) or (text[at - 1] in DIGITS and text[end : end + 1] in DIGITS)):
            return True
        if text[start] != "万" or text[start - 1 : start] not in self._quantity:
            return False
        return not (
            text[max(0, start - 2) : start - 1] in self._spelling.masks and self._spelling.after.match(text, end)
        )

    def _is_person(self, text: str, start: int, at: int, mask_end: int, end: int) -> bool:
        """Whether this occurrence alone shows that the name is a person's."""
        spelling, head = self._spelling, text[start]
        if head in spelling.masks:
            return False
        if spelling.business_follows.match(text, end):
            return self._owns_business(text, start, at, end)
        if GENDER_FOLLOWS.match(text, end) and (head in spelling.surnames or head not in spelling.function):
            return True
        plain, indexed = text[at] == "某", self._is_indexed(text, at, mask_end, end)
        cued, followed = spelling.cued_before(text, start), spelling.after.match(text, end) is not None
        if not followed and mask_end - at == 1 and self._is_trade_name(text, start, end):
            return False
        if head in spelling.common or text[start : start + 2] in spelling.compound:
            return self._is_common_person(text, start, at, mask_end, indexed or cued, followed)
        if not plain:
            return head in spelling.surnames and head not in spelling.function and cued and followed
        return self._is_rare_person(text, start, end, indexed or mask_end - start > 2)

    def _owns_business(self, text: str, start: int, at: int, end: int) -> bool:
        """王某某商店 has an owner; 鲁某贸易公司 is a trade name."""
        owner = text[start] in self._spelling.common and end - start > 2 and not joins_left(text, start)
        return owner and text[at] == "某" and not text.endswith((*self._places, "“"), 0, start)

    def _is_indexed(self, text: str, at: int, mask_end: int, end: int) -> bool:
        """高1某 or 高某甲."""
        return text[at] == "某" and (
            text[at - 1] in DIGITS or (end > mask_end and text[mask_end] not in self._spelling.given)
        )

    def _is_common_person(self, text: str, start: int, at: int, mask_end: int, marked: bool, followed: bool) -> bool:
        """A usual surname. `marked` by an index or by the word before it."""
        if text[at] != "某" and (mask_end - at > 2 or text[at - 1] in DIGITS):
            return False
        return marked or (text[at] == "某" and followed) or not (self._is_count(text, start) or joins_left(text, start))

    def _is_rare_person(self, text: str, start: int, end: int, strong: bool) -> bool:
        """A surname that is also a plain word, or none at all. `strong` is a shape such as 高某某 or 高1某."""
        spelling, head = self._spelling, text[start]
        cued, followed = spelling.cued_before(text, start), spelling.after.match(text, end) is not None
        listed = spelling.listed.match(text, end) is not None
        if head in spelling.function:
            return head in spelling.surnames and cued and self._is_function_surname(text, start, end, strong, listed)
        if strong and text.startswith(self._homes, end) and head not in self._places:
            return cued or not joins_left(text, start) or head in spelling.surnames
        if head not in spelling.surnames and head not in spelling.familiar:
            return cued and (listed or (strong and followed)) and not joins_left(text, start)
        return self._is_word_surname(text, start, end, strong, cued, followed)

    def _is_function_surname(self, text: str, start: int, end: int, strong: bool, listed: bool) -> bool:
        if self._spelling.cued_before(text, start + 1):  # 向某某借款 hides the whole name
            return listed and not joins_left(text, start)
        in_clause = text[start - 1 : start].isalnum() or text[start - 1 : start] == "、"
        return listed or (in_clause and strong and self._spelling.goes_on(text, end))

    def _is_word_surname(self, text: str, start: int, end: int, strong: bool, cued: bool, followed: bool) -> bool:
        if not cued:
            return (followed or (strong and self._spelling.goes_on(text, end))) and self._starts_word(text, start)
        if not (strong or followed) and text[start - 1 : start].isalnum() and joins_left(text, start):
            return False
        return (strong or self._spelling.goes_on(text, end)) and not self._is_gloss(text, start, end)

    def _is_trade_name(self, text: str, start: int, end: int) -> bool:
        """金某 of 青河市金某明月小区."""
        if not text.endswith((*self._places, "“"), 0, start) or text[end : end + 1] in self._spelling.function:
            return False
        business = self._business.match(text, end)
        return business is not None and not any(look_up(word).tag == "v" for word in cut(business[0]) if len(word) > 1)

    def _starts_word(self, text: str, start: int) -> bool:
        return not self._is_count(text, start) and text[start] not in self._places and not joins_left(text, start)

    def _is_count(self, text: str, start: int) -> bool:
        return text[start] in self._measures and text[start - 1] in self._quantity

    @staticmethod
    def _is_gloss(text: str, start: int, end: int) -> bool:
        """A thing's other name, alone in brackets."""
        return text.endswith(("（", "("), 0, start) and text.startswith(("）", ")"), end)
