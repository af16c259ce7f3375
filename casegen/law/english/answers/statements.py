"""Names in an answer, of charges, articles or circumstances: how firmly each is said, and which of them count."""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum, auto
from itertools import pairwise
from typing import NamedTuple

from casegen.law.english.answers.reply import Reply, Role
from casegen.law.english.answers.tidy import ITEM
from casegen.law.english.answers.words import CITED, Words

_AFTER = ("denial_after", "doubt_after", "name_aside_after", "charge_after")
_ALONE = re.compile(r" ?(?:[^a-z ]|under|in v|$)")
_BRACKET = r"\([^()\n]{0,120}\)"


class Stance(IntEnum):
    DENIED = auto()
    MENTIONED = auto()
    NAMED = auto()  # it stands by itself, with no sentence around it
    STATED = auto()
    LABELLED = auto()


class Name(NamedTuple):
    start: int
    end: int
    values: tuple[str, ...]


class Statement(NamedTuple):
    name: Name
    role: Role
    stance: Stance
    open: bool  # it is one of a choice, or is said to be uncertain
    listed_at: int  # where its list starts


class Statements:
    """`lead` is the role of the cues that state such a name. A list shares the stance of its first name."""

    def __init__(self, words: Words, labels: tuple[str, ...], lead: str) -> None:
        cues, self._labels, self._words = words.cues, labels, words
        filler = rf"(?:[ :,'\[{ITEM[0]}{CITED}]|{_BRACKET}|\b{cues.source('name_filler')}(?![a-z]))"
        self._filler = cues.compile(f"{filler}*+")
        self._gap = cues.compile(rf"(?:{filler}|[;&/()\n]|\b(?:and of|and|as well as|plus|nor|(?P<choice>or))\b)*+")
        self._lead = words(lead, "denial", "name_aside", "doubt")

    def weigh(self, reply: Reply, names: Sequence[Name]) -> list[Statement]:
        lists: list[list[Name]] = []
        for name in names:
            last = lists[-1][-1] if lists else None
            if last and self._goes_on(reply, last, name):
                lists[-1].append(name)
            else:
                lists.append([name])
        return [one for listed in lists for one in self._list(reply, listed)]

    def _goes_on(self, reply: Reply, last: Name, name: Name) -> bool:
        """Not if the next name opens a clause of its own, as in "guilty of theft, and fraud is not proved"."""
        text = reply.text
        if not (gap := self._gap.fullmatch(text, last.end, max(name.start, last.end))):
            return False
        if ":" in gap[0] and (CITED not in (text[last.start], text[name.start]) or self._is_denied(text, last)):
            return False
        if "\n" in gap[0] or reply.field(last.start) != reply.field(name.start):
            return False
        own_clause = self._after(reply, name.end) or self._words("verb").match(text, name.end + 1)
        return not (re.search("[,;(]", re.sub(_BRACKET, "", gap[0])) and own_clause)

    def _is_denied(self, text: str, name: Name) -> bool:
        return bool(name.start and self._words("denial").before(text, name.start - 1))

    def _after(self, reply: Reply, end: int) -> str:
        """The role of a cue after the name, which may follow a citation or a bracket."""
        last, cues = reply.sentence(end - 1)[1], self._words(*_AFTER)
        skipped = self._filler.match(reply.text, end + reply.text.startswith(")", end), last)
        places = range(end, (skipped.end() if skipped else end) + 1)
        return next((found.lastgroup or "" for at in places if (found := cues.match(reply.text, at, last))), "")

    def _list(self, reply: Reply, names: list[Name]) -> Iterable[Statement]:
        text, start, end = reply.text, names[0].start, names[-1].end
        first = reply.sentence(start)[0]
        leads = (
            cue for cue in self._lead.finditer(text, first, start) if self._filler.fullmatch(text, cue.end(), start)
        )
        lead, after = next((cue.lastgroup for cue in leads), ""), self._after(reply, end)
        role = Role.ASIDE if lead == "name_aside" else reply.role(start, end)
        if role == Role.OWN and after == "name_aside_after" and not self._is_broken(text, first, start):
            role = Role.EXPLAINED
        stance = self._stance(reply, names, lead or "", after)
        unsure = lead == "doubt" or after == "doubt_after" or self._is_choice(text, names)
        return (Statement(name, role, stance, unsure, start) for name in names)

    def _stance(self, reply: Reply, names: list[Name], lead: str, after: str) -> Stance:
        text, start, end = reply.text, names[0].start, names[-1].end
        field, opens = reply.field(start), self._opens_item(text, reply.sentence(start)[0], start)
        if lead == "denial" or after == "denial_after":
            return Stance.DENIED
        if field and field.kind in self._labels and (lead or opens):
            return Stance.LABELLED
        if lead or after == "charge_after":
            return Stance.STATED
        cited_in_brackets = text.endswith("(", 0, start) and text[start] != CITED == text[end - 1]
        if self._words("negated").before(text, start):
            return Stance.DENIED
        alone = _ALONE.match(text, end) and not self._words("discussed_after").match(text, end)
        return Stance.NAMED if alone and (opens or cited_in_brackets) else Stance.MENTIONED

    def _is_broken(self, text: str, first: int, start: int) -> bool:
        """As in "he violated the bribery statute"."""
        cues = self._words("breach").finditer(text, first, start)
        return any(self._filler.fullmatch(text, cue.end(), start) for cue in cues)

    def _is_choice(self, text: str, names: list[Name]) -> bool:
        gaps = (self._gap.fullmatch(text, a.end, max(a.end, b.start)) for a, b in pairwise(names))
        return any(gap and gap["choice"] for gap in gaps)

    def _opens_item(self, text: str, first: int, start: int) -> bool:
        """It opens its sentence, or follows a comma, a semicolon or "and" outside any bracket."""
        before = text[first:start]
        if before.count("(") > before.count(")"):
            return bool(re.search(rf"\({CITED}*$", before)) and text[start] == CITED
        marks = [mark.end() for mark in re.finditer(r"[,;:]| and | [-—] ", before)]
        return any(self._filler.fullmatch(text, first + at, start) for at in [0, *marks[-1:]])


def settled(reply: Reply, said: Sequence[Statement]) -> list[Statement]:
    """The answer's own firmest statements, less what it later denies or corrects. Nothing if they leave a choice."""
    own = [one for one in said if one.role == Role.OWN]
    corrected = reply.corrected_at(one.name.start for one in own if one.stance > Stance.MENTIONED)
    denied = {one.name.values: one.name.start for one in own if one.stance == Stance.DENIED}
    kept = [one for one in own if one.name.start >= corrected and _stands(one, denied.get(one.name.values))]
    firmest = max((one.stance for one in kept), default=None)
    kept = [one for one in kept if one.stance == firmest]
    sure = [one for one in kept if not one.open]
    return sure if len(sure) == len(kept) or firmest != Stance.LABELLED else []


def _stands(one: Statement, denied_at: int | None) -> bool:
    if denied_at is None or one.stance == Stance.LABELLED:
        return True
    return one.stance == Stance.STATED and denied_at < one.name.start
