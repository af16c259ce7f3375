"""The last check of a name that was only guessed.

Most surnames are words too, so trees, places and brands look like people: 柏树苗, 柴桥, 金穗. The more a guess looks
like such a thing, the more clearly the sentence must treat it as a person. A sign that things have too is never
enough alone: a party's title, quotation marks, 又名, or a pause after it.
"""

import re
from collections.abc import Container, Iterator

from casegen.lang.zh.anonymise.name_evidence import NameEvidence
from casegen.lang.zh.characters import HAN, is_han
from casegen.lang.zh.dictionary import cut, is_ordinary, look_up
from casegen.lang.zh.mentions.persons.plain_names import occurrences
from casegen.lang.zh.mentions.persons.spelling import GENDER_FOLLOWS, joins_left, joins_right

_SAMPLE = 12
_RARE = 1500  # a character's count in jieba's dictionary as a word of its own
_EVERYDAY = 1000  # a word's count there
_LENGTHS = range(2, 14)  # up to a transliterated name in two parts
_JOINERS = tuple("、与和及诉")
_PERSON_BEFORE = re.compile(r"[某×X][甲乙丙丁\d]?[”）)]?$")
_PERSON_AFTER = re.compile(rf"“?[{HAN}]{{1,2}}\d?[某×X]")
_MASK_FOLLOWS = re.compile(r"\d?[某×Xx*＊Ｘ]")
_PAUSES = "，,。；;：:、（(）)\n"


class DoubtfulNames:
    def __init__(self, signs: NameEvidence) -> None:
        self._signs, self._spelling, self._cues = signs, signs.spelling, signs.cues
        common, given = re.escape("".join(sorted(self._spelling.common))), self._spelling.parts.characters("given")
        worded = self._spelling.cues.pattern("word_given")
        self._usual = self._cues.compile(f"[{common}](?=({worded}|[{given}]{{1,2}})(?![某×Xx*＊Ｘ]))")

    def clear_ones(self, text: str, known: Container[str]) -> Iterator[str]:
        """Usual names with signs on both sides, even if the dictionary has them as words: 被告人刘建设来到."""
        spelling = self._spelling
        for match in self._usual.finditer(text):
            start, name = match.start(), match[0] + match[1]
            if name in known or name[:2] in known or name[:2] in spelling.not_names or is_ordinary(name[:2]):
                continue
            if not (before := self._sign_before(text, start, known)):
                continue
            if len(name) == 3 and not is_ordinary(name[1:], 20):
                name = name[:2] if name[2] in spelling.function or joins_right(text, start + 2) else name
            if not self._is_other(text, start, start + len(name)):
                after, doubt = self._sign_after(text, start + len(name), known), self._doubt(name)
                clear = before + after > 2 or (before + after == 2 and doubt <= (1 if before == 1 else len(name) - 1))
                if clear and not self._heads_thing(text, name):
                    yield name

    def _is_other(self, text: str, start: int, end: int) -> bool:
        """A masked name, a word, or part of a thing's name."""
        spelling, word = self._spelling, look_up(text[start:end])
        if _MASK_FOLLOWS.match(text, end) or (end - start == 2 and text[end - 1] in spelling.function):
            return True
        titled = self._is_titled(text, start)
        if word.frequency > 20 and not (word.tag.startswith("nr") and (end - start > 2 or titled)):
            return True
        if self._cues["not_name"].match(text, start) or _splits_word(text, start, end):
            return True
        if self._is_grammar(text, start, end):
            return True
        if any(self._cues["place_end"].match(text, at) for at in (end - 1, end)) or self._is_brand(text, start, end):
            return True
        if titled:
            return bool(self._cues["firm"].match(text, end) and not spelling.goes_on(text, end))
        return bool(self._cues["firm"].match(text, end) or self._cues["thing_after"].match(text, end))

    def persons(self, text: str, guesses: set[str], sure: set[str]) -> set[str]:
        """Two things in a list do not vouch for each other."""
        others = sure | {name for name in guesses if "·" in name or self._doubt(name) < 3}
        return {name for name in guesses if self._is_person(text, name, others) and not self._heads_thing(text, name)}

    def _heads_thing(self, text: str, name: str) -> bool:
        """It mostly runs on into a firm or a place, and has no sign that only people have: 被告金诺商贸公司."""
        spans = [(start, start + len(name)) for start in occurrences(text, name, _SAMPLE)]
        if all(self._is_goods(text, *span) or self._spelling.is_origin(text, span[0]) for span in spans):
            return True
        if not is_han(name) or self._doubt(name) < 2 or any(self._is_human(text, *span) for span in spans):
            return False
        # What always goes on alike is one name, even if a grammar word comes next.
        fixed = len(spans) > 2 and len({text[end : end + 2] for _, end in spans}) == 1
        firm, goes_on = self._cues["firm"], self._spelling.goes_on
        runs_on = (
            (fixed and text[end : end + 1] in self._spelling.given and firm.match(text, end + 1))
            or self._cues["thing_after"].match(text, end)
            or (firm.match(text, end) and (len(spans) > 2 or not goes_on(text, end)))
            for _, end in spans
        )
        return 2 * sum(map(bool, runs_on)) > len(spans)

    def _is_goods(self, text: str, start: int, end: int) -> bool:
        """A known brand, or an item in a list of goods, unless the words beside it show a person."""
        if not self._cues["brand"].match(text, start):
            if not self._cues["goods_list"].match(text, end):
                return False
            if (beside := self._usual.match(text, end + 1)) and len(beside[1]) == 2:
                return False  # 周建国、李秀英香烟各一条
        return not (self._is_human(text, start, end) or self._is_taken(text, start) or self._is_listed(text, start))

    def _is_listed(self, text: str, start: int) -> bool:
        """After a masked name, or after one that has a title."""
        titled = any(self._is_titled(text, start - back) for back in (3, 4) if start > back)
        return text.endswith("、", 0, start) and (titled or _follows_person(text, start - 1, ()))

    def _is_human(self, text: str, start: int, end: int) -> bool:
        titled = self._is_titled(text, start) and self._signs.is_titled_person(text, start)
        noted = GENDER_FOLLOWS.match(text, end) or self._spelling.elsewhere.match(text, end)
        return bool(titled or noted or self._signs.acts(text, end) or self._cues["personal_after"].match(text, end))

    def _is_person(self, text: str, name: str, others: Container[str]) -> bool:
        """One clear place outweighs any that name a thing."""
        spans = [(start, start + len(name)) for start in occurrences(text, name, _SAMPLE)]
        spans = [span for span in spans if not self._cues["calls_thing"].before(text, span[0])]
        thing = self._cues["place_end"].match(name, len(name) - 1) or any(
            self._cues["thing_after"].match(text, end) for _, end in spans
        )
        if any(self._is_clear(text, start, end, others, bool(thing)) for start, end in spans):
            return True
        return not thing and any(self._is_likely(text, start, end) for start, end in spans)

    def _is_clear(self, text: str, start: int, end: int, others: Container[str], thing: bool) -> bool:
        spelling, name = self._spelling, text[start:end]
        if spelling.elsewhere.match(text, end) or GENDER_FOLLOWS.match(text, end):
            return True
        if self._cues["thing_after"].match(text, end) and not self._is_titled(text, start):
            return False
        if self._is_alias(text, start, end, others):
            return True
        if name in spelling.not_names or self._cues["not_name"].match(text, start):
            return False
        if self._is_grammar(text, start, end):
            return False
        if len(name) > 3 or not is_han(name) or name[0] in spelling.familiar:
            return True
        signs = self._sign_before(text, start, others), self._sign_after(text, end, others)
        doubt = self._doubt(name)
        if self._is_titled(text, start):
            return sum(signs) >= min(doubt, 2 if name[0] in spelling.common and not is_ordinary(name, 4) else 4)
        if not signs[0] and (len(name) == 2 or name[0] not in spelling.common) and text[end : end + 1] != "、":
            return False
        doubt += 2 * thing
        return max(signs) == 2 and sum(signs) >= min(doubt, 3 + is_ordinary(name, 300)) + _splits_word(text, start, end)

    def _is_likely(self, text: str, start: int, end: int) -> bool:
        """With no clear sign, it must look like nothing but a name, and stand where one could."""
        spelling, name = self._spelling, text[start:end]
        doubt, word = self._doubt(name), look_up(name)
        if doubt > 2 or name in spelling.not_names or _splits_word(text, start, end):
            return False
        if self._is_grammar(text, start, end) or self._is_brand(text, start, end):
            return False
        if word.frequency and (len(name) == 2 or doubt > 1) and not self._is_taken(text, start):
            return False
        acts = spelling.after.match(text, end) or spelling.subject.match(text, end) or spelling.verb_follows(text, end)
        if doubt == 1:
            return self._fits_unsigned(text, start, end, bool(acts)) or self._sign_before(text, start, ()) > 0
        if len(name) == 2 and acts and name[1] in spelling.only_given and look_up(name[1]).frequency < _RARE:
            return True
        return self._is_taken(text, start) and spelling.goes_on(text, end)

    def _fits_unsigned(self, text: str, start: int, end: int, acts: bool) -> bool:
        """After a lone character, a given name that is a word may be the end of a phrase: 养颜安神."""
        worded = look_up(text[start + 1 : end]).frequency > 0
        apart = not worded or joins_left(text, start - 1) or self._is_human(text, start, end)
        return apart and (acts or text[end : end + 1] in _PAUSES)

    def _is_grammar(self, text: str, start: int, end: int) -> bool:
        """向其, 曾同意, or the end of a masked name and the words after it: 宋某丁在其家中."""
        spelling = self._spelling
        if text[start - 1 : start] == "某" and text[start] in spelling.indexes:
            return True
        if text[start] in spelling.function and self._is_adverb(text, start, end):
            return True
        plain = spelling.function.issuperset(text[start + 1 : end])
        return plain and (text[end - 1] == "其" or (end - start == 2 and text[start] not in spelling.common))

    def _is_adverb(self, text: str, start: int, end: int) -> bool:
        """曾 before an everyday verb or a preposition, unless the sentence goes on as it does after a noun."""
        rest = text[start + 1 : end]
        verbal = is_ordinary(rest, _EVERYDAY) and look_up(rest).tag in ("v", "d", "p")
        if not verbal or rest in self._spelling.only_given or rest in self._spelling.word_given:
            return False
        return not self._spelling.listed.match(text, end) and not text.startswith("的", end)

    def _is_brand(self, text: str, start: int, end: int) -> bool:
        """黑色的金立手机."""
        goods = self._spelling.goods_follow.match(text, end)
        return text.endswith("的", 0, start) and goods is not None and goods[0].isalpha()

    def _is_taken(self, text: str, start: int) -> bool:
        """After a word that takes a person, other than one that joins things as well."""
        return self._spelling.is_object(text, start) and not text.endswith(("和", "对"), 0, start)

    def _is_titled(self, text: str, start: int) -> bool:
        """The 员 of 保安员 belongs to the title."""
        longer = (text[max(0, start - back) : start + 1] for back in (2, 3))
        rest = text[start] not in self._spelling.common and any(is_ordinary(word) for word in longer)
        return self._signs.is_titled(text, start) and not rest and text[start] != "员"

    def _is_alias(self, text: str, start: int, end: int, others: Container[str]) -> bool:
        opening = start - text.endswith(("“", '"'), 0, start)
        if text.endswith(self._spelling.alias_cues, 0, opening):
            cue = self._cues["also_called"].before(text, opening)
            return not cue or _follows_person(text, cue.start(), others)
        if text[end - 1] in self._spelling.familiar_ends:
            return True
        if opening == start or not text.startswith("”", end):
            return False
        listed = text.startswith(("、“", "（", "("), end + 1) or text.endswith("”、", 0, opening)
        signed = self._sign_before(text, opening, others) == 2 or self._sign_after(text, end + 1, others) == 2
        return listed or signed or self._is_taken(text, opening) or text[start] in self._spelling.familiar

    def _sign_before(self, text: str, start: int, others: Container[str]) -> int:
        """2 for a title or a person in the same list, 1 for a word that takes a person or the start of a clause."""
        if self._is_titled(text, start):
            return 2
        if text.endswith(_JOINERS, 0, start) and _follows_person(text, start - 1, others):
            return 2
        spelling = self._spelling
        return int(spelling.is_object(text, start) or spelling.cued_before(text, start))

    def _sign_after(self, text: str, end: int, others: Container[str]) -> int:
        """2 for what only people do or have, or a person in the same list, 1 for any verb or a pause."""
        spelling = self._spelling
        if text.startswith(_JOINERS, end):
            listed = any(text[end + 1 : end + 1 + length] in others for length in _LENGTHS)
            if listed or _PERSON_AFTER.match(text, end + 1):
                return 2
        if self._signs.acts(text, end) or self._cues["personal_after"].match(text, end):
            return 2
        cued = spelling.after.match(text, end) or spelling.subject.match(text, end)
        return int(bool(cued) or text[end : end + 1] in _PAUSES or spelling.goes_on(text, end))

    def _doubt(self, name: str) -> int:
        """From 1, for what can hardly be anything but a name, to 4 or more for a word."""
        spelling, word, opening, rest = self._spelling, look_up(name), look_up(name[:2]), look_up(name[1:])
        if name[:2] in spelling.compound:
            return 1
        if is_ordinary(name, 4) or (word.frequency and word.tag in ("ns", "nz")):
            return 4
        if word.frequency and opening.frequency > 50 and self._cues["species_end"].match(name, 2):  # 罗汉松
            return 4
        unusual = not spelling.given.issuperset(name[1:])
        signs = [
            len(name) == 2,
            name[0] not in spelling.common and not self._cues["frequent"].match(name),
            unusual or name[-1] in spelling.function or self._cues["thing_end"].search(name, 1),
        ]
        if len(name) == 2:
            signs.append(word.frequency > 20)
        else:
            signs.append(opening.frequency > (30 if opening.tag.startswith("nr") else 2))
            signs.append(is_ordinary(name[1:], 20 if unusual or rest.tag.startswith("v") else 500))
        return 1 + sum(map(bool, signs))


def _follows_person(text: str, at: int, others: Container[str]) -> bool:
    named = any(text[max(0, at - length) : at] in others for length in _LENGTHS)
    return named or _PERSON_BEFORE.search(text, max(0, at - 4), at) is not None


def _splits_word(text: str, start: int, end: int) -> bool:
    """Whether the likeliest division into words runs across an end of the name: 以暴力手段相威胁."""
    if joins_left(text, start) and joins_right(text, end - 1):
        return True
    first = at = max(0, start - 3)
    for word in cut(text[first : end + 3]):
        crosses = at < start < at + len(word) or at < end < at + len(word)
        if crosses and look_up(word).frequency >= 20:
            return True
        at += len(word)
    return False
