"""Signs for and against some characters being a person's name."""

from collections import Counter
from functools import lru_cache

from casegen.lang.zh.characters import is_han
from casegen.lang.zh.dictionary import is_ordinary, look_up
from casegen.lang.zh.mentions.persons.plain_names import occurrences
from casegen.lang.zh.mentions.persons.spelling import Spelling, joins_left, joins_right
from casegen.lexicon.cues import Cues

DOTS = "·•・‧▪.．"  # between the parts of a transliterated name
AFTER_TITLE = '为是系：:“"（('  # may stand between a title and the name
# Counts in jieba's dictionary, which tags many ordinary words (齐全, 温馨) as names.
_KNOWN_PLACE = 50
_FAMILIAR_WORD = 100
_COMMON_WORD = 300
_SAMPLE = 24  # repeats that are enough to judge a name by


class NameEvidence:
    def __init__(self, cues: Cues, spelling: Spelling) -> None:
        self.cues, self.spelling = cues, spelling
        self.titles = tuple(cues.words("person"))
        self._titles_by_end = {  # `endswith` tries them one by one
            title[-1]: tuple(other for other in self.titles if other[-1] == title[-1]) for title in self.titles
        }
        self.is_shaped = lru_cache(maxsize=100_000)(self._is_shaped)

    def is_open(self, name: str) -> bool:
        """Not yet masked by the court, as 张某, ××钢 and 王甲 are."""
        if name.isascii():
            return len(name) > 3
        if len(name) < 2 or not self.spelling.masks.isdisjoint(name):
            return False
        return not (len(name) == 2 and (name[1] in "甲乙丙丁" or name[1].isdigit()))

    def _is_shaped(self, name: str) -> bool:
        """A surname and one or two characters, which are no word and no place."""
        spelling = self.spelling
        if not is_han(name) or not self.is_open(name):
            return False
        if name[:2] in spelling.compound:
            return len(name) in (3, 4) and not is_ordinary(name)
        if name[0] not in spelling.surnames or len(name) > 3:
            return False
        word = look_up(name)
        if is_ordinary(name, 4) or (word.frequency > _KNOWN_PLACE and not word.tag.startswith("nr")):
            return False
        if name[0] in spelling.common:
            return name[:2] not in spelling.not_names
        # 向北京 and 于淘宝 are a preposition and its object.
        rest = look_up(name[1:])
        if len(name) > 2 and (rest.frequency > _COMMON_WORD or rest.tag in ("t", "d", "r")):
            return False
        return spelling.given.issuperset(name[1:])

    def is_titled(self, text: str, start: int) -> bool:
        before = text[start - 8 if start > 8 else 0 : start].rstrip(AFTER_TITLE)
        return before.endswith(self._titles_by_end.get(before[-1:], ()))

    def is_titled_person(self, text: str, start: int) -> bool:
        """After a title that no firm has."""
        return self.is_titled(text, start) and not self.cues["any_party"].before(text, start)

    def acts(self, text: str, end: int) -> bool:
        return self.cues["acts"].match(text, end) is not None

    def evidence(self, text: str, name: str) -> int:
        """In how many ways the text treats this as a person."""
        signs, acts = set(), self.cues["acts"].match
        for start in occurrences(text, name, _SAMPLE):
            end = start + len(name)
            if self.is_titled(text, start) and not joins_right(text, end - 1) and self.spelling.goes_on(text, end):
                signs.add("")
            if (act := acts(text, end)) and not joins_left(text, start):
                signs.add(act[0])
        return len(signs)

    def is_part(self, text: str, start: int, end: int) -> bool:
        """Whether these characters belong to a word, or to the name of a firm or a product, wherever they stand."""
        name, spelling = text[start:end], self.spelling
        starts = occurrences(text, name, _SAMPLE)
        glued = sum(self._is_glued(text, at, at + len(name)) for at in starts)
        if self.cues["not_name"].match(text, start) or glued == len(starts):
            return True
        titled = any(self.is_titled(text, at) for at in starts)
        if not titled:
            acts = any(self.acts(text, at + len(name)) for at in starts)
            if 2 * glued > len(starts) and not acts:
                return True
            if look_up(name).frequency > _FAMILIAR_WORD:
                return self.evidence(text, name) < 2
            if self.cues["trade"].match(text, end - 1):
                return not acts  # 杜桥镇
        full = len(name) > 2 and name[0] in spelling.common and spelling.only_given.issuperset(name[1:])
        if 2 * sum(self._opens(text, at, at + len(name), "trade" if full else "firm") for at in starts) > len(starts):
            return True
        if len(starts) < 3 or (name[0] in spelling.common and titled):
            return False
        return self._has_fixed_neighbour(text, name, starts, full or spelling.cued_before(text, start))

    def _opens(self, text: str, start: int, end: int, use: str) -> bool:
        """A verb parts a titled person from the firm after it: 被告人高林盗窃华联超市."""
        parted = self.is_titled_person(text, start) and self.spelling.verb_follows(text, end)
        return not parted and self.cues[use].match(text, end) is not None

    def _has_fixed_neighbour(self, text: str, name: str, starts: list[int], sure_start: bool) -> bool:
        if len({text[at - 1 : at] for at in starts}) == 1 and not sure_start:
            return True
        following, times = Counter(text[at + len(name) : at + len(name) + 1] for at in starts).most_common(1)[0]
        end = text.find(name + following) + len(name)
        acts = self.acts(text, end) or self.spelling.after.match(text, end) or following in "的与和"
        return times > 0.8 * len(starts) and following.isalpha() and not acts

    def _is_glued(self, text: str, start: int, end: int) -> bool:
        """Whether a word of the dictionary, however rare, runs across an end of the name: 养颜安神, 金樱子."""
        before, after = text[start - 1 : start], text[end : end + 1]
        if text.endswith(self._titles_by_end.get(before, ()), 0, start):
            return False
        longer = look_up(text[start : end + 1])
        if is_han(after) and longer.frequency and not (longer.tag.startswith("nr") and after in self.spelling.function):
            return True
        in_word = joins_left(text, start) or (is_han(before) and is_ordinary(before + text[start], 1000))
        if in_word and end - start > 2 and joins_right(text, start + 1):
            return True
        if not is_han(before) or not look_up(before + text[start]).frequency or self.acts(text, end):
            return False
        in_words = joins_left(text, start) and is_ordinary(text[start + 1 : end], 20)
        return before not in self.spelling.function or in_words


def is_fragment(text: str, name: str, names: set[str]) -> bool:
    """A known name cut short, or with a neighbouring character stuck to it."""
    if any(known in name and text.count(known) > text.count(name) for known in names if known != name):
        return True
    return text.count(name) <= sum(text.count(known) for known in names if name in known)
