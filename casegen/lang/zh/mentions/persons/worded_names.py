"""Full names that are made of words (李万里, 高三保), in a list of people or after a title or a word such as 伙同."""

import re
from collections.abc import Iterator, Mapping

from casegen.lang.zh.characters import HAN, is_han
from casegen.lang.zh.dictionary import is_ordinary, look_up, word_from
from casegen.lang.zh.mentions.persons.descriptions import after_brackets
from casegen.lang.zh.mentions.persons.plain_names import variety
from casegen.lang.zh.mentions.persons.spelling import JOINER, JOINERS, STOPS, Spelling, joins_right

_KNOWN_PLACE = 1000  # a count in jieba's dictionary
_GOES_ON = (JOINERS - frozenset("，, ")) | frozenset("（(")  # a comma joins only after a title
_NAMING_TAGS = ("a", "t", "m", "z", "n")  # qualities, seasons, measures and things
_ACTS = frozenset("持用拿在从")


class WordedNames:
    def __init__(self, spelling: Spelling) -> None:
        self._spelling = spelling
        self._gathers = spelling.cues["gathers"].finditer
        self._surnames = spelling.surnames - spelling.function
        self._unknown = re.compile(f"{spelling.any_surname}[{HAN}]{{1,2}}(?=、)")
        self._given = spelling.given | spelling.numerals

    def find(self, text: str, names: Mapping[int, int], titles: Mapping[int, str]) -> Iterator[str]:
        """Reads each list of people from its opening, past the `names` already known."""
        yield from self._other_defendants(text, names, titles)
        done = 0
        for at, group in sorted(self._starts(text, names, titles).items()):
            expected = group not in ("", "other")  # 原告方产品
            while at >= done:
                end = names.get(at, at)
                name = self._shaped(text, at) if text[at + 1 : at + 2] != "某" else None
                if name and at + len(name) > end and self._fits(text, at, name, names, expected):
                    yield name
                    end = at + len(name)
                elif end == at:
                    if not (expected and (unknown := self._unknown.match(text, at))):
                        break
                    end = unknown.end()
                done = after_brackets(text, end)
                if not (joiner := JOINER.match(text, done)) or (joiner["comma"] and group != "defendant"):
                    break
                at, expected = joiner.end(), bool(joiner["list"])

    def _other_defendants(self, text: str, names: Mapping[int, int], titles: Mapping[int, str]) -> Iterator[str]:
        """Where one defendant is named, what stands between another 被告人 and its verb is a name: 被告人向前进上前."""
        starts = [at for at, group in titles.items() if group == "defendant"]
        bare = [at for at in starts if at not in names]
        for at in bare if len(bare) < len(starts) else ():
            if text[at : at + 1] in self._spelling.surnames:
                ends = (end for end in (at + 3, at + 2) if self._is_subject(text, at, end))
                yield from [text[at:end] for end in ends][:1]

    def _is_subject(self, text: str, start: int, end: int) -> bool:
        spelling, name = self._spelling, text[start:end]
        acts = spelling.subject.match(text, end) or spelling.verb_follows(text, end) or text[end : end + 1] in _ACTS
        if not acts or name[-1] not in self._given or name[-1] == "其" or not is_han(name):
            return False
        if "某" in text[start : end + 1] or (is_ordinary(name) and name not in spelling.word_given):
            return False
        if len(name) == 2:
            whole = word_from(text, start) == name or not joins_right(text, start + 1)
            return whole and self._is_short_name(name)
        return not joins_right(text, end - 1) and self._is_long_name(name)

    def _is_short_name(self, name: str) -> bool:
        """Not 向东, which is a direction."""
        spelling = self._spelling
        return name not in spelling.not_names and name[0] not in spelling.function and name[1] in spelling.only_given

    def _is_long_name(self, name: str) -> bool:
        """Not a verb and its tail (商量好), or a preposition and its object (向银行)."""
        if name[1:] in self._spelling.word_given:
            return True
        if name[0] in self._spelling.function:
            return self._given.issuperset(name[1:]) and not (look_up(name[1:]).frequency or look_up(name[:2]).frequency)
        opening = look_up(name[:2])
        ended = not opening.frequency or name[-1] not in self._spelling.function
        return ended and not opening.tag.startswith(("v", "d", "a")) and name[-1] not in self._spelling.grammar

    def _starts(self, text: str, names: Mapping[int, int], titles: Mapping[int, str]) -> dict[int, str]:
        """Where a list may open, with the group of the title before it."""
        listed = (
            at for at, end in names.items() if text[end : end + 1] in _GOES_ON and text[end + 2 : end + 3] != "某"
        )
        starts = dict.fromkeys(listed, "")
        for at, group in titles.items():
            end = names.get(at, at)  # most titles have one masked name, and lead nowhere
            if group != "relation" and (text[at + 1 : at + 2] != "某" or text[end : end + 1] in "，, （("):
                starts[at] = group
        for cue in self._gathers(text):
            starts[cue.end()] = "gathered"
        return starts

    def _shaped(self, text: str, start: int) -> str | None:
        """A surname, and two characters that could be a given name."""
        spelling, opening = self._spelling, text[start : start + 2]
        compound = opening in spelling.compound
        if not compound and opening[:1] not in self._surnames:
            return None
        end = start + 3 + compound
        name, given = text[start:end], text[end - 2 : end]
        if end > len(text) or not spelling.masks.isdisjoint(text[start : end + 1]) or not is_han(name):
            return None
        if opening in spelling.not_names or is_ordinary(name) or look_up(name).tag == "ns":
            return None
        place = look_up(opening).tag == "ns" and look_up(opening).frequency > _KNOWN_PLACE and not compound
        if place or spelling.kind_follows.match(name[-1]) or spelling.is_origin(text, start):
            return None
        worded = look_up(given).tag.startswith(_NAMING_TAGS) and not is_ordinary(opening, 20)
        unusual = compound and spelling.function.isdisjoint(given) and not joins_right(text, end - 1)
        return name if self._given.issuperset(given) or worded or unusual else None

    def _fits(self, text: str, start: int, name: str, names: Mapping[int, int], expected: bool) -> bool:
        """`expected`: a title or 、 stands before it. After 和 or a comma anything could."""
        spelling, end = self._spelling, start + len(name)
        following, given = text[end : end + 1], self._given.issuperset(name[-2:])
        if spelling.kind_follows.match(text, end) or spelling.business_follows.match(text, end):
            return False
        if self._ends_as_person(text, end):
            return True
        usual = given and (name[-1] not in spelling.function or start not in names)
        joiner = JOINER.match(text, end)
        joined = joiner and (joiner.end() in names or self._shaped(text, joiner.end()))
        if joined and (expected or usual or following == "、"):
            return True
        if joins_right(text, end - 1) or not spelling.goes_on(text, end):
            return False
        is_new = start not in names and name[0] in spelling.common
        if variety(text, name) > 1 and variety(text, name[:-1]) == 1:
            return usual or expected or is_new
        return self._fits_alone(name, following, expected, usual, is_new)

    def _ends_as_person(self, text: str, end: int) -> bool:
        counted, elsewhere = self._spelling.head_count, self._spelling.elsewhere
        return bool(counted.match(text, end) or elsewhere.match(text, end) or text.startswith("等人", end))

    def _fits_alone(self, name: str, following: str, expected: bool, usual: bool, is_new: bool) -> bool:
        """By its own characters, where the text around it shows nothing."""
        plain = not is_ordinary(name[:2], 20) or look_up(name).tag.startswith("nr")
        if expected:
            noun = look_up(name[1:]).tag == "n"  # 牛贩子
            return plain and (usual or len(name) > 3 or (is_new and not noun))
        return plain and usual and name[-1] not in self._spelling.function and following not in STOPS
