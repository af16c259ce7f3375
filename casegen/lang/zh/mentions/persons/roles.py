"""Who is a defendant and who a victim."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping

from casegen.lang.zh.mentions.persons.descriptions import after_brackets
from casegen.lang.zh.mentions.persons.spelling import JOINER, JOINERS, Spelling
from casegen.lexicon import Lexicons
from casegen.lexicon.cues import WordCues

PARTIES = ("defendant", "victim")
_GROUPS = ("relation", "other", "suspect", *PARTIES)
_LIST_OR_NOTE = JOINERS | frozenset('（(”"')
_LONGEST_TITLE = 8
_OF_SEVERAL = re.compile('[”"]?[（(][^（）()]{0,12}(?:均|[二两三四五]人)')


class Roles:
    def __init__(self, lexicons: Lexicons, spelling: Spelling) -> None:
        titles = WordCues(lexicons["mention_titles"], "role")
        self._spelling, self._elsewhere = spelling, spelling.elsewhere
        self._time_ends = spelling.cues.words("time_end")
        self._groups = {title: group for group in _GROUPS for title in titles.words(group)}
        self.title = re.compile(f'({titles.pattern(*_GROUPS)})(?!民币)[）)]?[:：]? ?[“"]?')
        parties = titles.pattern(*PARTIES)
        self._title_after = re.compile(f"[（(](?:[^（）()]{{0,30}}[，,、])?[系即]?(?:本案)?({parties})[，,、）)]")

    def titles(self, text: str) -> dict[int, str]:
        """Each title's group, by where the name after it would start."""
        return {match.end(): self._groups[match[1]] for match in self.title.finditer(text)}

    def assign(
        self, text: str, names: Mapping[int, int], titles: Mapping[int, str], hints: Collection[str]
    ) -> tuple[dict[int, str], dict[str, str]]:
        """The role that a title gives at each place, and the one that each name's other repeats share.

        A name that is both a defendant's and a victim's shares none.
        """
        stated, listed, elsewhere, not_on_trial = self._read_titles(text, names, titles)
        direct: defaultdict[str, set[str]] = defaultdict(set)
        for start, role in stated.items():
            direct[text[start : names[start]]].add(role)
        not_on_trial |= {name for name in elsewhere if "defendant" not in direct.get(name, ())}
        accused = {name for name, roles in direct.items() if "defendant" in roles} - not_on_trial

        def role_of(name: str, group: str) -> str | None:
            if group == "victim":
                return group
            if group == "other" or (name in not_on_trial and name not in hints):
                return None
            return "defendant" if group == "defendant" or name in accused or name in hints or not accused else None

        shared = {}
        for name, group in listed.items():
            roles = {role_of(name, each) for each in direct.get(name, (group,))} - {None}
            if len(roles) == 1:
                shared[name] = str(roles.pop())
        for hint in hints:
            shortened = any(name.startswith(hint) for name in accused)
            if hint not in direct and hint not in elsewhere and not shortened:
                shared.setdefault(hint, "defendant")
        given = {at: role_of(text[at : names[at]], group) for at, group in stated.items()}
        return {at: role for at, role in given.items() if role}, shared

    def _read_titles(
        self, text: str, names: Mapping[int, int], titles: Mapping[int, str]
    ) -> tuple[dict[int, str], dict[str, str], set[str], set[str]]:
        stated: dict[int, str] = {}  # a title's group, by where its name starts
        listed: dict[str, str] = {}  # by name, also for the rest of a list after a title
        elsewhere: set[str] = set()  # named with a note such as 另案处理
        not_on_trial: set[str] = set()  # the same, even under a defendant's title
        for start, end in names.items():
            role = titles.get(start)
            if text[end : end + 1] in ("（", "(", "”"):
                if self._elsewhere.match(text, end):
                    elsewhere.add(text[start:end])
                if after := self._title_after.match(text, end):
                    role = self._groups[after[1]]
            if role is None or role == "relation":
                continue
            stated[start] = role
            if text[end : end + 1] not in _LIST_OR_NOTE:
                listed.setdefault(text[start:end], role)
                continue
            members = self._members(text, names, start, role)
            for at, (first, last) in enumerate(members):
                listed.setdefault(text[first:last], role)
                if role != "victim" and self._elsewhere.match(text, last):
                    covered = members[min(1, at) : at + 1] if _OF_SEVERAL.match(text, last) else [(first, last)]
                    not_on_trial.update(text[a:b] for a, b in covered if role != "other")
        return stated, listed, elsewhere, not_on_trial

    def _members(self, text: str, names: Mapping[int, int], start: int, role: str) -> list[tuple[int, int]]:
        """Those who share a title. 被告人甲和乙 is mostly one defendant and someone else, unless 二人 counts them."""
        members = [(start, names[start])]
        while (joiner := JOINER.match(text, after_brackets(text, members[-1][1]))) and joiner.end() in names:
            end = names[joiner.end()]
            shares = self._is_subject(text, start) if joiner["comma"] else self._spelling.head_count.match(text, end)
            if not (joiner["list"] or (role == "defendant" and shares)):
                break
            members.append((joiner.end(), end))
        return members

    def _is_subject(self, text: str, start: int) -> bool:
        """A comma after an object ends the clause: 抓获被告人甲，乙逃跑."""
        titles = self.title.finditer(text, max(0, start - _LONGEST_TITLE), start)
        at = max((title.start() for title in titles), default=start)
        return self._spelling.opens_clause(text, at) or text[at - 1] in self._time_ends
