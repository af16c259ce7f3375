"""Names with no mask: full names, 张3, and names in several parts."""

import re
from collections.abc import Iterable

from casegen.lang.zh.characters import HAN
from casegen.lang.zh.dictionary import holds_word, is_ordinary, look_up, word_from
from casegen.lang.zh.mentions.persons.spelling import DIGITS, GENDER_FOLLOWS, Spelling, joins_left, joins_right

_IN_PARTS = re.compile(f"([{HAN}]{{2,7}}[·•・.．])[{HAN}]{{2,7}}")
_LETTERS = re.compile(r"([A-Za-z])\1?(?![A-Za-z0-9某])")
_NOTED = re.compile(".{2,5}[（(]")
_SAMPLE = 16  # repeats that are enough to tell where a name ends


def occurrences(text: str, name: str, most: int | None = None) -> list[int]:
    starts: list[int] = []
    at = text.find(name)
    while at >= 0 and len(starts) != most:
        starts.append(at)
        at = text.find(name, at + len(name))
    return starts


def variety(text: str, name: str) -> int:
    """How many different characters follow a name. A fragment of a longer word has only one."""
    return len({text[at + len(name) : at + len(name) + 1] for at in occurrences(text, name, _SAMPLE)})


def _is_familiar_word(pair: str) -> bool:
    word = look_up(pair)
    return word.tag == "ns" or word.frequency > 100


class PlainNames:
    def __init__(self, spelling: Spelling) -> None:
        self._spelling = spelling
        surnames = re.escape("".join(sorted(spelling.common | (spelling.surnames - spelling.function))))
        self._shaped = re.compile(
            f"[{surnames}](?=[{spelling.parts.characters('given')}1-9甲乙丙]){spelling.cued('before')}"
        )

    def at(self, text: str, start: int, strict: bool) -> str | None:
        """The name that starts here, where one is expected. `strict` wants a usual surname and given name."""
        name = self._lettered(text, start, strict) or self._numbered(text, start) or self._spelled(text, start, strict)
        is_place = name and len(name) == 2 and self._spelling.kind_follows.match(text, start + 2)
        return None if is_place or (name and self._spelling.is_origin(text, start)) else name

    def _lettered(self, text: str, start: int, strict: bool) -> str | None:
        match = (
            None if strict or text[start : start + 1] not in self._spelling.common else _LETTERS.match(text, start + 1)
        )
        return text[start : match.end()] if match else None

    def _spelled(self, text: str, start: int, strict: bool) -> str | None:
        spelling = self._spelling
        match = spelling.han_run.match(text, start)
        if not match or "某" in match[0][:2]:
            return None
        run = match[0]
        if (
            not strict
            and GENDER_FOLLOWS.match(text, match.end())
            and len(run) < 5
            and run[:2] not in spelling.not_names
        ):
            return None if "某" in run or (run[0] in spelling.function and run[0] not in spelling.surnames) else run
        if not strict and (parts := _IN_PARTS.match(text, start)) and self._is_foreign(run):
            return self._repeated_part(text, parts[0], len(parts[1]) + 2)
        head = 2 if run[:2] in spelling.compound else 1
        if head == 1 and (run[0] not in spelling.surnames or run[0] in spelling.familiar):
            return None if strict else self._unusual(text, start, run)
        return self._after_surname(text, start, run, head, strict)

    def _after_surname(self, text: str, start: int, run: str, head: int, strict: bool) -> str | None:
        """The surname is the first `head` characters of `run`."""
        if (
            len(run) == head
            or run[head] == "某"
            or (run[head] in self._spelling.numerals and text.startswith("×", start + 2))
        ):
            return None
        if not strict and (longer := self._transliterated(text, run)):
            return longer
        name = self._given_name(text, run, head)
        if text.startswith("某", start + len(name)) or (strict and not self._spelling.given.issuperset(name[head:])):
            return None
        return name if head == 2 or self._reads_as_name(text, start, name, strict) else None

    def untitled(self, text: str, known: Iterable[str]) -> list[str]:
        """Full names that have no title, found by their shape and the words around them."""
        names = [name for name in known if len(name) > 2]
        for match in self._shaped.finditer(text):
            start = match.start()
            if text.startswith(tuple(names), start) or is_ordinary(text[start : start + 2], 10):
                continue
            if _is_familiar_word(text[start : start + 2]) and not _NOTED.match(text, start):
                continue  # only a note such as （另案处理） could make a name of it
            name = self.at(text, start, strict=True)
            if name and self._acts_as_person(text, start, name):
                names.append(name)
        return names

    def _numbered(self, text: str, start: int) -> str | None:
        spelling, name, after = self._spelling, text[start : start + 2], text[start + 2 : start + 3]
        if len(name) < 2 or name[0] not in spelling.surnames or name[0] in spelling.function or after in spelling.masks:
            return None
        if name[1] in DIGITS:
            quantity = (after.isascii() and after.isalnum()) or after == "-" or spelling.unit.match(text, start + 2)
            return None if quantity else name
        ended = after not in spelling.only_given or joins_right(text, start + 2)
        return name if name[1] in "甲乙丙" and ended and not is_ordinary(name, 10) else None

    def _given_name(self, text: str, run: str, head: int) -> str:
        """The surname with one character or two, as its repeats vote."""
        spelling, short, long = self._spelling, run[: head + 1], run[: head + 2]
        if long == short or long[-1] == "某":
            return short
        last, (sequels, alone, rivals) = long[-1], self._votes(text, short, long[-1])
        if last in spelling.only_given or (last == short[-1] and last in spelling.given):
            keeps = alone > rivals or (len(sequels) > 1 and (alone or not rivals))
        elif last in spelling.function:
            closed = last != "家" and not sequels.isdisjoint("（、， " if last in spelling.given else " ")
            keeps = not rivals and (closed or (len(sequels) > 2 and alone > 0))
        else:
            keeps = alone > 0 and not rivals
        return long if keeps else short

    def _votes(self, text: str, short: str, last: str) -> tuple[set[str], int, int]:
        """What follows `short` + `last`, how often `last` starts no word there, and how often `short` ends alone."""
        sequels, alone, rivals = set(), 0, 0
        for start in occurrences(text, short, _SAMPLE):
            at = start + len(short)
            following = text[at : at + 1]
            if following == last:
                sequels.add(text[at + 1 : at + 2])
                alone += not joins_right(text, at)
            elif following not in self._spelling.only_given or joins_right(text, at):
                rivals += 1
        return sequels, alone, rivals

    def _reads_as_name(self, text: str, start: int, name: str, strict: bool) -> bool:
        """Tells 陈述, 曾因 and 于当日 from names."""
        spelling = self._spelling
        followers, usual = variety(text, name), spelling.given.issuperset(name[1:])
        if name[:2] in spelling.not_names or (len(name) == 2 and is_ordinary(name, 10)) or self._is_place(name, strict):
            if len(name) == 3 and name[2] in spelling.only_given and not is_ordinary(name, 3):
                return followers > 1
            return not strict and usual and followers > 2 and self._is_titled_word(text, start, name)
        if is_ordinary(name, 1 if name[0] in spelling.function else 10):
            return False
        if len(name) == 2:
            return self._is_short_name(text, start, strict, followers, usual)
        return self._is_long_name(name, strict, followers, usual)

    def _is_titled_word(self, text: str, start: int, name: str) -> bool:
        """A word that often stands after a title: 江山 may be a person, 自首 may not."""
        possible = name not in self._spelling.not_names and (name[0] in self._spelling.common or not is_ordinary(name))
        return possible and variety(text, text[max(0, start - 2) : start] + name) > 1

    def _is_short_name(self, text: str, start: int, strict: bool, followers: int, usual: bool) -> bool:
        spelling, surname, given, end = self._spelling, text[start], text[start + 1], start + 2
        in_word = joins_right(text, start + 1)
        if surname in spelling.common and given in spelling.numerals:  # 张三, but not 张一万
            return not (strict or in_word) and spelling.goes_on(text, end) and not spelling.unit.match(text, end)
        if given in spelling.only_given and spelling.after.match(text, end) and not strict:
            return not in_word
        if given in spelling.never_given:
            return False
        if in_word or given in spelling.function:
            return followers > 2 and surname not in spelling.function
        return followers > 1 or (usual and surname not in spelling.function)

    def _is_long_name(self, name: str, strict: bool, followers: int, usual: bool) -> bool:
        spelling = self._spelling
        if name[1] == name[2] and usual and not strict:
            return True
        if is_ordinary(name[:2], 10):
            return name[2] in spelling.only_given and followers > 1
        if name[0] in spelling.common:
            return usual or not is_ordinary(name[1:], 200) or followers > 2
        if is_ordinary(name[1:], 200) or name[1] in spelling.function:
            return usual and followers > 2 and name[0] not in spelling.function
        return (usual and (name[0] not in spelling.function or not strict)) or followers > 1

    @staticmethod
    def _is_place(name: str, strict: bool) -> bool:
        """jieba tags many people's names as places, so after a title only a well-known place counts."""
        return look_up(name).tag == "ns" and (strict or look_up(name).frequency > 300)

    def _transliterated(self, text: str, run: str) -> str | None:
        """Four characters or more that always come together and hold no word, though the first is a surname."""
        name = self._repeated_part(text, run, 2)
        if (
            len(name) < 4
            or "某" in name
            or not self._spelling.never_given.isdisjoint(name[3:])
            or holds_word(name[2:], 20)
        ):
            return None
        return name if not holds_word(name, 300) and variety(text, name) > 1 else None

    def _is_foreign(self, name: str) -> bool:
        return name[0] not in self._spelling.function and not holds_word(name, 300)

    def _unusual(self, text: str, start: int, run: str) -> str | None:
        """A name with a rare surname or none: it is no word, and repeats before different words."""
        first = word_from(text, start)
        if run[0] in self._spelling.function or (len(first) > 1 and is_ordinary(first, 3)):
            return None
        name = self._repeated_part(text, run, 2)
        if "某" in name or (len(name) < 4 and not self._spelling.never_given.isdisjoint(name)):
            return None
        if name[0] not in self._spelling.familiar and not self._is_foreign(name):
            return None
        familiar = name[0] in self._spelling.familiar and len(name) == 2 and name[1] in self._spelling.only_given
        return name if familiar or variety(text, name) > (1 if len(name) > 2 else 2) else None

    def _repeated_part(self, text: str, run: str, shortest: int) -> str:
        """The longest start of `run` that comes as often as its first few characters do."""
        count = text.count(run[:shortest])
        for length in range(shortest, len(run)):
            ended = run[length] in self._spelling.function or is_ordinary(run[length : length + 2], 50)
            if text.count(run[: length + 1]) < count or (count == 1 and ended):
                return run[:length]
        return run

    def _is_in_dictionary(self, name: str) -> bool:
        if _is_familiar_word(name[:2]) or (name[0] not in self._spelling.common and look_up(name[1:]).tag == "ns"):
            return True
        return look_up(name).frequency > 100 or is_ordinary(name)

    def _acts_as_person(self, text: str, start: int, name: str) -> bool:
        spelling = self._spelling
        if spelling.elsewhere.match(text, start + len(name)):
            return True
        if self._is_in_dictionary(name) or (name[0] not in spelling.common and len(name) == 2):
            return False
        if spelling.kind_follows.match(name[-1]) or spelling.goods_follow.match(text, start + len(name)):
            return False
        if text[start - 1 : start].isalnum() and joins_left(text, start):
            return False
        strong = name[0] in spelling.common and len(name) > 2 and name[1] != "家" and not is_ordinary(name[1:], 500)
        evidence: dict[str, int] = {}  # by what follows, so that a repeated phrase counts once
        for at in occurrences(text, name, _SAMPLE):
            end = at + len(name)
            if spelling.kind_follows.match(text, end) or spelling.business_follows.match(text, end):
                return False
            if spelling.cued_before(text, at) and not text.endswith("“", 0, at):
                acts = text[end : end + 1].isalpha() and spelling.goes_on(text, end)
                evidence[text[end : end + 1]] = 2 if spelling.after.match(text, end) else acts
        return sum(evidence.values()) >= (1 if strong else 3)
