"""Persons: every repeat of each name, who it is, and their role in the case."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from casegen.core.mention import Mention
from casegen.lang.zh.characters import HAN
from casegen.lang.zh.dictionary import is_ordinary
from casegen.lang.zh.mentions.persons.descriptions import DescriptionFinder, after_brackets
from casegen.lang.zh.mentions.persons.masked_names import MaskedNames
from casegen.lang.zh.mentions.persons.names_by_position import NamesByPosition
from casegen.lang.zh.mentions.persons.nicknames import Nicknames, owners
from casegen.lang.zh.mentions.persons.plain_names import PlainNames, occurrences
from casegen.lang.zh.mentions.persons.roles import Roles
from casegen.lang.zh.mentions.persons.spelling import DIGITS, Spelling, joins_left
from casegen.lang.zh.mentions.persons.worded_names import WordedNames
from casegen.lexicon import Lexicons

_LIST_ITEM = re.compile(r"(?<=、)[\u4e00-\u9fff]{2,3}?(?=、|等|[二两三四五]人)|[\u4e00-\u9fff]{2,3}(?=、)")
_HINT = re.compile(f"[{HAN}][{HAN}0-9A-Za-z×Ｘｘ*＊·•]+|[A-Z]{{2,}}")
_DESCRIBED = frozenset("（(，,”")


class Persons(NamedTuple):
    """The names in one text. Their roles are worked out only if they are asked for, which an anonymiser seldom does."""

    names: dict[int, int]  # the end of each, by its start
    entities: dict[str, str]  # the name that each alias stands for
    nicknames: set[str]
    worded: set[str]  # names that only their place tells from words
    roles: Callable[[], tuple[dict[int, str], dict[str, str]]]  # as `Roles.assign` gives them


class PersonFinder:
    def __init__(self, lexicons: Lexicons) -> None:
        self._spelling = spelling = Spelling(lexicons)
        self._masked = MaskedNames(spelling)
        self._plain = PlainNames(spelling)
        self._by_position = NamesByPosition(spelling)
        self._worded = WordedNames(spelling)
        self._nicknames = Nicknames(spelling)
        self._roles = Roles(lexicons, spelling)
        self._descriptions = DescriptionFinder(lexicons)

    def find(self, text: str, defendants: Sequence[str] = ()) -> list[Mention]:
        persons = self.read(text, defendants)
        names, entities, (stated, shared) = persons.names, persons.entities, persons.roles()
        name_ends = {end for start, end in names.items() if not entities or text[start:end] not in entities}
        surnames = dict.fromkeys(persons.nicknames, "")
        found = []
        for start, end in names.items():
            name = text[start:end]
            entity = entities.get(name, name)
            if (surname := surnames.get(name)) is None:
                surname = surnames[name] = "" if "·" in name else self._spelling.surname_of(name)
            person = Mention(start, end, "person", stated.get(start) or shared.get(entity), entity, surname)
            found.append(person)
            if text[end : end + 1] in _DESCRIBED and end in name_ends:
                found += self._descriptions.find(text, person, name_ends)
        return found

    def read(self, text: str, defendants: Sequence[str]) -> Persons:
        titles = self._roles.titles(text)
        hints = self._clean(text, defendants)
        names = self._masked.find(text, titles, hints)
        aliases = self._nicknames.aliases(text)
        nicknames = {*self._nicknames.quoted(text), *aliases.values()}
        plain = self._titled(text, names, titles)
        plain.update(self._plain.untitled(text, plain))
        plain.update(hint for hint in hints if self._is_plain_hint(text, hint, plain))
        if plain or nicknames:
            self._add_repeats(text, names, titles, plain, nicknames)
        while placed := self._by_position.find(text, names) - plain:
            plain |= placed
            nicknames.update(filter(self._by_position.is_familiar, placed))
            self._add_repeats(text, names, titles, placed, set())
        if worded := set(self._worded.find(text, names, titles)):
            for start in [start for name in worded for start in occurrences(text, name)]:
                names.pop(start, None)  # the same name, cut short
            self._add_repeats(text, names, titles, worded, set())
        roles = cache(lambda: self._roles.assign(text, names, titles, hints))
        return Persons(names, owners(text, names, aliases), nicknames, worded, roles)

    def _clean(self, text: str, defendants: Sequence[str]) -> list[str]:
        hints = []
        for defendant in defendants:
            for hint in _HINT.findall(self._roles.title.sub(" ", defendant)):
                if hint in text and hint not in self._spelling.not_names:
                    hints.append(hint)
        return hints

    def _is_plain_hint(self, text: str, hint: str, known: Collection[str]) -> bool:
        """A hint with no mask, unless it is a fragment of a name in the text, or a name and the word after it."""
        if not self._spelling.masks.isdisjoint(hint[1:]) and not hint.isascii():
            return False
        repeats = text.count(hint)
        return not any(name.startswith(hint) and text.count(name) == repeats > 1 for name in known if name != hint)

    def _titled(self, text: str, names: Mapping[int, int], titles: Mapping[int, str]) -> set[str]:
        """The unmasked names after each title, and in the list that follows it."""
        spelling = self._spelling
        found: set[str] = set()
        for at, group in titles.items():
            strict = group == "relation"
            while True:
                end = names.get(at)
                if end is None:
                    name = text[at : at + 3] if text[at : at + 3] in found else self._plain.at(text, at, strict)
                    if name is None and group == "defendant":
                        name = self._list_item(text, at)
                    if name is None:
                        break
                    found.add(name)
                    end = at + len(name)
                at = after_brackets(text, end) + 1
                if text[at - 1 : at] != "、" or self._roles.title.match(text, at):
                    break
                strict = strict or not (
                    text[at : at + 1] in spelling.common
                    or (group == "defendant" and text[at : at + 1] in spelling.surnames)
                )
        return found

    def _list_item(self, text: str, at: int) -> str | None:
        """In a list of defendants, what has a surname and is no word is a name, however unusual the rest."""
        item = _LIST_ITEM.match(text, at)
        if not item or item[0][0] not in self._spelling.surnames or not self._spelling.masks.isdisjoint(item[0]):
            return None
        return None if is_ordinary(item[0], 10) or item[0] in self._spelling.not_names else item[0]

    def _add_repeats(
        self, text: str, names: dict[int, int], titles: Mapping[int, str], plain: set[str], nicknames: set[str]
    ) -> None:
        taken = {at for start, end in names.items() for at in range(start, end)}
        for name in sorted(plain | nicknames, key=lambda name: (-len(name), name)):
            for start in occurrences(text, name):
                end = start + len(name)
                if not taken.isdisjoint(range(start, end)):
                    continue
                if start in titles or self._is_repeat(text, start, end, name not in plain):
                    names[start] = end
                    taken.update(range(start, end))

    def _is_repeat(self, text: str, start: int, end: int, is_nickname: bool) -> bool:
        spelling, name, before, after = self._spelling, text[start:end], text[start - 1 : start], text[end : end + 1]
        if before in ("“", '"') and after in ("”", '"'):
            return True
        if is_nickname and (len(name) == 1 or is_ordinary(name, 10)):
            return text.endswith(spelling.alias_cues, 0, start)
        if name[-1] in DIGITS:
            return after not in DIGITS and after not in spelling.masks and before not in DIGITS
        if name.isascii():
            return not any(side.isascii() and side.isalnum() for side in (before, after))
        if len(name) > 2:
            return True
        if after == "某" or spelling.kind_follows.match(text, end):
            return False
        if after and name[0] in spelling.familiar and is_ordinary(name + after, 3):  # 小白菜
            return False
        return spelling.cued_before(text, start) or spelling.goes_on(text, end) or not joins_left(text, start)
