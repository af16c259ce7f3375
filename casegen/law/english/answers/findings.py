"""The circumstances that an answer finds, by their titles."""

import re

from casegen.law.english.answers.charges import spaced
from casegen.law.english.answers.reply import Reply, Role
from casegen.law.english.answers.statements import Name, Stance, Statement, Statements, settled
from casegen.law.english.answers.words import Words
from casegen.lexicon import Lexicon
from casegen.lexicon.cues import any_of

_FOUND = (Role.OWN, Role.SCORED)


class FindingReader:
    """`titles` are those of the suite's circumstances. `names` gives them, and others, further names."""

    def __init__(self, names: Lexicon, words: Words, titles: tuple[str, ...]) -> None:
        self._names, self._words = names, words
        self._titles = {spaced(title): title for title in (*(e.filled("title") for e in names.entries), *titles)}
        self._title = re.compile(rf"\b{any_of(self._titles)}(?![a-z])")
        self._statements = Statements(words, ("findings_label",), "finding_lead")

    def __call__(self, reply: Reply) -> tuple[str, ...] | None:
        """None where the answer does not speak of circumstances, or leaves one open."""
        text = spaced(reply.text)
        fields = [field for field in reply.fields if field.kind == "findings_label"]
        corrected = reply.corrected_at(field.start for field in fields)
        fields = [field for field in fields if field.start >= corrected]
        said = self._statements.weigh(reply, self._named(text))
        said = [one._replace(role=Role.OWN) for one in said if one.role in _FOUND and one.name.start >= corrected]
        if not any(one.stance == Stance.LABELLED for one in said):
            if any(self._words("nothing").match(text, field.start, field.end) for field in fields):
                return ()
            # In prose, each circumstance is found in a sentence of its own, however firmly.
            said = [one._replace(stance=Stance.NAMED) if one.stance > Stance.DENIED else one for one in said]
        return _settled_titles(reply, said)

    def _named(self, text: str) -> list[Name]:
        found = [Name(*title.span(), (self._titles[title[0]],)) for title in self._title.finditer(text)]
        taken = {at for name in found for at in range(name.start, name.end)}
        for start, end, entry in self._names.find(text):
            if taken.isdisjoint(range(start, end)):
                taken.update(range(start, end))
                found.append(Name(start, end, (self._titles[spaced(entry.columns["title"])],)))
        return sorted(found)


def _settled_titles(reply: Reply, said: list[Statement]) -> tuple[str, ...] | None:
    firmest = max((one.stance for one in said), default=None)
    if not said or any(one.open and one.stance == firmest for one in said):
        return None
    return tuple(dict.fromkeys(one.name.values[0] for one in settled(reply, said)))
