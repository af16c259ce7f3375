"""A tidy reply's sentences, and the role that the words before a statement give it."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from enum import Enum, auto

from casegen.law.english.answers.labels import SENTENCE_END, Field, Labels
from casegen.law.english.answers.tidy import Tidier
from casegen.law.english.answers.words import CITED, Words
from casegen.law.shared.charge_table import Citations

_STEPS = ("correction", "prior", "party", "supposed", "explained", "verdict", "turn", "pause")
_REACH = 400


class Role(Enum):
    OWN = auto()
    PARTY = auto()
    SUPPOSED = auto()
    SCORED = auto()  # it earns points or levels
    EXPLAINED = auto()  # the law on it is told
    ASIDE = auto()  # an earlier conviction, or a question


_ROLES = {"prior": Role.ASIDE} | {role.name.lower(): role for role in Role}


class Reply:
    def __init__(self, text: str, fields: list[Field], cited: list[tuple[int, int, tuple[str, ...]]], words: Words):
        self.text, self.fields, self.cited, self._words = text, fields, cited, words
        stops = (stop.end() for stop in SENTENCE_END.finditer(text))
        self._starts = sorted({0, *stops, *(at for field in fields for at in (field.label_start, field.start))})
        self._corrections = [found.start() for found in words("correction").finditer(text)]

    def sentence(self, at: int) -> tuple[int, int]:
        number = bisect_right(self._starts, at)
        end = self._starts[number] if number < len(self._starts) else len(self.text)
        return max(self._starts[number - 1], at - _REACH), min(end, at + _REACH)

    def field(self, at: int) -> Field | None:
        number = bisect_right(self.fields, at, key=lambda field: field.start)
        return self.fields[number - 1] if number and at < self.fields[number - 1].end else None

    def own(self, *roles: str) -> re.Match[str] | None:
        """The last of these cues that the answer says for itself, and does not deny."""
        for cue in reversed([*self._words(*roles).finditer(self.text)]):
            clause = self.text[self.sentence(cue.start())[0] : cue.start()].rpartition(",")[2]
            if self.role(cue.end() - 1, cue.end()) == Role.OWN and not self._words("negation").search(clause):
                return cue
        return None

    def role(self, start: int, end: int) -> Role:
        """A cue governs the rest of its sentence, until the answer speaks for itself again."""
        (first, last), field, role = self.sentence(start), self.field(start), Role.OWN
        if field and field.kind == "other_label":
            of_party = self._words("party_name").search(self.text, field.label_start, field.start)
            return Role.PARTY if of_party else Role.ASIDE
        if self.text.endswith(("?", "?\n", "?:", "? "), first, last):
            return Role.ASIDE
        for cue in self._words(*_STEPS).finditer(self.text, first, min(last, start + _REACH)):
            if cue.start() >= start:
                break
            if cue.lastgroup in _ROLES:
                role = _ROLES[cue.lastgroup] if role in (Role.OWN, Role.ASIDE) else role
            elif cue.lastgroup in ("turn", "correction") or role == Role.ASIDE:
                role = Role.OWN
        cues = self._words("party_after", "supposed_after", "prior_after", "scored_after")
        after = cues.match(self.text, end, last)
        if not after or (after.lastgroup == "scored_after" and role != Role.OWN):
            return role
        return _ROLES[(after.lastgroup or "").removesuffix("_after")]

    def corrected_at(self, places: Iterable[int]) -> int:
        """The last correction that has one of these statements after it. What came before no longer counts."""
        last = max(places, default=0)
        return max((at for at in self._corrections if at <= last), default=0)


class ReplyReader:
    def __init__(self, words: Words, citations: Citations) -> None:
        self._words, self._citations, self._labels = words, citations, Labels(words)
        self._tidy = Tidier(words.cues, self._labels.of_columns)

    def __call__(self, answer: str) -> Reply:
        text = self._tidy(answer)
        cited = self._citations.find(text)
        pieces, done = [], 0
        for start, end, _ in cited:
            pieces += [text[done:start], CITED * (end - max(start, done))]
            done = max(done, end)
        text = "".join([*pieces, text[done:]])
        text, fields = self._labels(text)
        return Reply(text, fields, [one for one in cited if one.start < len(text)], self._words)
