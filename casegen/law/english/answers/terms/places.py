"""A place in an answer where a term may be said, and what the words around it show."""

from casegen.law.english.answers.reply import Reply
from casegen.law.english.answers.terms.leads import Leads
from casegen.law.english.answers.words import Words


class Place:
    """It is `direct` if it follows its cue, its label or the start of its sentence at once."""

    def __init__(self, reply: Reply, words: Words, leads: Leads, start: int, end: int) -> None:
        self.text, self.words, self.leads, self.start, self.end = reply.text, words, leads, start, end
        (self.first, self.last), self.field = reply.sentence(start), reply.field(start)
        self.role, self.label = reply.role(start, end), self.field.kind if self.field else ""
        self.lead, self.lead_up = leads.before(self.text, self.first, start), self.text[self.first : start]
        self.direct = leads.adjoins(self.text, self.lead.end, start)

    def after(self, *roles: str) -> bool:
        """Whether it stands just after one of these cues."""
        return bool(self.words(*roles).before(self.text, self.start))

    def before(self, *roles: str) -> bool:
        return bool(self.words(*roles).match(self.text, self.end, self.last))

    def sentence_has(self, *roles: str) -> bool:
        return bool(self.words(*roles).search(self.text, self.first, self.last))

    def opens_clause(self) -> bool:
        opening = max(self.first, *(self.text.rfind(mark, self.first, self.start) for mark in ",;:—"))
        return self.leads.adjoins(self.text, opening, self.start) or self.after("consequence_before")

    def is_forecast(self) -> bool:
        """Whether its clause says what the answer expects, and nothing there denies it."""
        first, last = self.first, self.last
        for turn in self.words("contrast").finditer(self.text, first, last):
            if turn.end() <= self.start:
                first = turn.end()
            else:
                last = min(last, max(turn.start(), self.end))
        if self.after("duration") or self.words("negation").search(self.text, first, last):
            return False
        return bool(self.words("forecast").search(self.text, first, last))

    def is_past_or_denied(self) -> bool:
        clause = self.lead_up.rpartition(",")[2]
        past = self.words("past").search(clause) and not self.words("present").search(clause)
        return bool(past or self.words("negation").search(clause))
