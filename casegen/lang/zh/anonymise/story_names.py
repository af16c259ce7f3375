"""People whom only the story names, perhaps once."""

import re
from collections.abc import Iterator
from functools import lru_cache

from casegen.lang.zh.anonymise.name_evidence import AFTER_TITLE, NameEvidence
from casegen.lang.zh.characters import HAN
from casegen.lang.zh.dictionary import is_ordinary, look_up
from casegen.lang.zh.mentions.persons.plain_names import occurrences
from casegen.lang.zh.mentions.persons.spelling import joins_left, joins_right
from casegen.lexicon.cues import any_of

_DOT = re.compile(f"[·•・](?<=[{HAN}]{{2}}.)(?=[{HAN}]{{2}})")
_PAUSES = frozenset("，,。；;：:（(）)\n")
_LONGEST_PART = 6


class StoryNames:
    def __init__(self, signs: NameEvidence) -> None:
        self._signs, self._spelling, self._cues = signs, signs.spelling, signs.cues
        self._grammar = self._spelling.function - self._spelling.given - self._spelling.numerals
        self._surname = self._possible_starts()
        self._names_in = lru_cache(maxsize=100_000)(self._readings)

    def _possible_starts(self) -> re.Pattern[str]:
        """Most surnames in a text start no name, and a pattern rules one out far faster than the checks below."""
        spelling, given = self._spelling, self._spelling.parts.characters("given")
        leads = "".join(sorted({*spelling.function, *AFTER_TITLE, *(title[-1] for title in self._signs.titles)}))
        rare = f"(?=[{given}])(?:(?<=[{re.escape(leads)}].)|{spelling.cued('before')})"  # as in `_has_rare_surname`
        usual, heads = "".join(sorted(spelling.common)), "".join(sorted(spelling.surnames | spelling.compound))
        compound = f"(?<=(?={any_of(spelling.compound)}[{HAN}]).)"
        unmasked = f"(?!.?[{spelling.parts.characters('mask')}])"
        # It opens with a set of characters, which `re` finds far faster than a look-ahead.
        return re.compile(f"[{re.escape(heads)}]{unmasked}(?:(?<=[{re.escape(usual)}])(?=[{HAN}])|{rare}|{compound})")

    def find(self, text: str, known: set[str]) -> Iterator[str]:
        taken = {at for name in known for start in occurrences(text, name) for at in range(start, start + len(name))}
        for dot in _DOT.finditer(text):
            if dot.start() not in taken and (name := self._in_parts(text, dot.start())):
                taken.update(at for begin in occurrences(text, name) for at in range(begin, begin + len(name)))
                yield name
        for match in self._surname.finditer(text):
            start = match.start()
            names = self._names_in(text[start : start + 3 + (text[start : start + 2] in self._spelling.compound)])
            if names and start not in taken and (name := self._name_at(text, start, names, taken)):
                taken.update(at for begin in occurrences(text, name) for at in range(begin, begin + len(name)))
                yield name

    def _in_parts(self, text: str, dot: int) -> str | None:
        """A transliterated name, which is spelled with few characters."""
        sound = self._cues["transliterated"]
        start, end = dot, dot + 1
        while dot - start < _LONGEST_PART and start and sound.match(text, start - 1, start):
            start -= 1
        while end - dot <= _LONGEST_PART and sound.match(text, end, end + 1):
            end += 1
        return text[start:end] if dot - start > 1 and end - dot > 2 else None

    def _name_at(self, text: str, start: int, names: tuple[str, ...], taken: set[int]) -> str | None:
        """Few places have any sign of a person, so the dearer checks against one come last."""
        for name in names:
            end = start + len(name)
            if end - 1 in taken or text[end : end + 1] in self._spelling.masks or self._is_trade(text, end):
                continue
            if not self._is_name(text, start, end, taken) or self._ends_word(text, start, end):
                continue
            if not self._runs_on(text, start, end):
                return None if self._signs.is_part(text, start, end) else name
        return None

    def _readings(self, opening: str) -> tuple[str, ...]:
        """The names that these characters could start with in some text, the longer first."""
        spelling = self._spelling
        head = 2 if opening[:2] in spelling.compound else 1
        if is_ordinary(opening[:2], 20) or (head == 1 and look_up(opening[:2]).frequency > 2000):
            return ()  # most surnames in a text start an everyday word
        names = []
        for name in (opening[:length] for length in (head + 2, head + 1) if length <= len(opening)):
            if head == 1 and name[0] not in spelling.common:
                possible = name[-1] in spelling.only_given or self._cues["frequent"].match(name) is not None
            else:
                possible = self._grammar.isdisjoint(name[head:])
            if possible and self._signs.is_shaped(name):
                names.append(name)
        return tuple(names)

    def _is_name(self, text: str, start: int, end: int, taken: set[int]) -> bool:
        spelling, name = self._spelling, text[start:end]
        head = 2 if name[:2] in spelling.compound else 1
        if head == 1 and name[0] not in spelling.common:
            return self._has_rare_surname(text, start, end, taken)
        evidence = self._signs.evidence(text, name)
        if spelling.given.issuperset(name[head:]):
            return evidence > 0 or self._stands_alone(text, start, end) or self._is_listed(text, start, end, taken)
        return evidence > 1 or (len(name) > 2 and self._takes_part(text, start, end))

    def _follows_word(self, text: str, start: int) -> bool:
        return text[start - 1 : start] in self._spelling.function or self._spelling.cued_before(text, start)

    def _ends_word(self, text: str, start: int, end: int) -> bool:
        """Whether the surname belongs to the word before it."""
        if self._signs.is_titled(text, start) or not joins_left(text, start):
            return False
        return not (self._follows_word(text, start) and self._signs.acts(text, end))

    def _has_rare_surname(self, text: str, start: int, end: int, taken: set[int]) -> bool:
        spelling, name, titled = self._spelling, text[start:end], self._signs.is_titled(text, start)
        if not (titled or self._follows_word(text, start)):
            return False
        frequent = self._cues["frequent"].match(name) is not None
        evidence = self._signs.evidence(text, name) + self._is_listed(text, start, end, taken)
        if name[0] in spelling.function:  # a preposition too, unless it follows one: 向于海涛借款
            second = frequent and len(name) > 2 and (titled or text[start - 1 : start] in spelling.function)
            return evidence > 1 or (second and name[1] not in spelling.common and self._stands_alone(text, start, end))
        return evidence > 0 or (frequent and not look_up(name).frequency and self._stands_alone(text, start, end))

    def _stands_alone(self, text: str, start: int, end: int) -> bool:
        """A name by its characters alone, between words that leave it nothing else to be."""
        name, spelling, before, after = text[start:end], self._spelling, text[start - 1 : start], text[end : end + 1]
        if name[-1] not in spelling.only_given and name[1] not in spelling.only_given:
            return False
        if not spelling.goes_on(text, end) or any(look_up(part).tag in ("ns", "nz") for part in (name[:2], name[1:])):
            return False
        if look_up(name[:2]).frequency and not look_up(name[:2]).tag.startswith("nr"):
            return False
        if len(name) > 2 and spelling.only_given.issuperset(name[1:]):
            return True
        if is_ordinary(name[1:], 300) and len(name) > 2:
            return False
        opens = not before or before in spelling.function or before in _PAUSES or after in ("（", "(")
        return opens and (
            not after or after in spelling.function or after in _PAUSES or spelling.verb_follows(text, end)
        )

    def _takes_part(self, text: str, start: int, end: int) -> bool:
        """A name of unusual characters, where the sentence wants a person: 李铁蛋把牛还给了孙二狗."""
        name, spelling = text[start:end], self._spelling
        if look_up(name).frequency or look_up(name[:2]).frequency > 10 or look_up(name[1:]).frequency > 50:
            return False
        if self._signs.is_titled(text, start) or spelling.is_object(text, start - (text[start - 1 : start] == "了")):
            return (
                text[end : end + 1] in _PAUSES or self._signs.acts(text, end) or bool(spelling.after.match(text, end))
            )
        return spelling.opens_clause(text, start) and (
            self._signs.acts(text, end) or spelling.after.match(text, end) is not None
        )

    def _is_trade(self, text: str, end: int) -> bool:
        """Whether a word such as 公司 or 县 follows, or starts at the last character."""
        trade = self._cues["trade"].match
        doubtful = text[end - 1] not in self._spelling.given or text[end : end + 1].isdigit()
        return bool(trade(text, end) or (doubtful and trade(text, end - 1)))

    def _runs_on(self, text: str, start: int, end: int) -> bool:
        """Whether the name's characters belong to words: 陈述的, or the 明 of 张三明知."""
        last = text[end - 1]
        if end - start > 2 and self._signs.acts(text, end - 1):
            return True
        if end - start > 2 and last in self._spelling.function and text[end : end + 1].isalnum():
            return not self._signs.acts(text, end) and not self._spelling.after.match(text, end)
        act = self._cues["acts"].match(text, end)
        return joins_right(text, end - 1) and (not act or (len(act[0]) == 1 and is_ordinary(last + act[0], 100)))

    def _is_listed(self, text: str, start: int, end: int, taken: set[int]) -> bool:
        """Beside a known person: 张三、李四 or 张三与李四."""
        joined = "、与和及诉"
        follows = (start - 2 in taken and text[start - 1] in joined) and (
            end in taken or text[end + 1 : end + 2] in self._spelling.masks or self._spelling.goes_on(text, end)
        )
        return follows or (end + 1 in taken and text[end] in joined and not joins_left(text, start))
