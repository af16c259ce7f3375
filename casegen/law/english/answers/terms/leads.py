"""What the cues around a length call it: a sentence, a range, a limit of the statute, or no custody."""

from typing import NamedTuple

from casegen.law.english.answers.terms.lengths import OF_A_LENGTH
from casegen.law.english.answers.words import CITED, Words

DECIDING = ("total", "imposed")
OF_A_TERM = (*DECIDING, "final_guideline", "guideline")
LIMITS = ("minimum", "maximum")
_ROLES = ("not_imposed", *OF_A_TERM, "estimate", "term_of", *LIMITS, "bound", "not_custody")
_AFTER = ("total_after", "minimum_after", "maximum_after", "guideline_after", "not_custody_after")
# The first cue governs the second: "I do not think he will receive", "I impose the minimum".
_CARRIED_ON = {
    ("not_imposed", "imposed"),
    ("not_imposed", "estimate"),
    ("not_imposed", "term_of"),
    ("imposed", "minimum"),
    ("imposed", "maximum"),
}


class Lead(NamedTuple):
    kind: str
    end: int


class Leads:
    def __init__(self, words: Words) -> None:
        self._words = words
        self._filler = words.cues.compile(rf"[\W{CITED}]*+(?:{words.cues.source('term_filler')}\b\W*+)*+")

    def adjoins(self, text: str, start: int, end: int) -> bool:
        """Whether nothing but marks and words such as "about" stands between the two places."""
        return bool(self._filler.fullmatch(text, start, end))

    def before(self, text: str, first: int, start: int) -> Lead:
        """The nearest cue before it in its sentence. One in a bracket holds no further than the bracket."""
        lead = Lead("", first)
        for cue in self._words(*_ROLES).finditer(text, first, start):
            kind, between = cue.lastgroup or "", text[cue.end() : start]
            if self._reaches(kind, between, lead.kind):
                lead = Lead(self._then(lead.kind, kind, text[lead.end : cue.start()]), cue.end())
        return lead

    def called(self, text: str, end: int, last: int, lead: str, direct: bool) -> str:
        """A cue after a length outweighs the one before, except in "I impose the 60-month minimum"."""
        cue = self._words(*_AFTER).match(text, end, last)
        called = (cue.lastgroup or "").removesuffix("_after") if cue else ""
        imposed = direct and lead in DECIDING and called in (*LIMITS, "guideline")
        return lead if imposed else called or lead

    def _reaches(self, kind: str, between: str, earlier: str) -> bool:
        if kind == "bound" and (between.strip() or earlier not in ("", *OF_A_TERM)):
            return False
        if kind == "estimate" and not self._filler.fullmatch(OF_A_LENGTH.sub("", between)):
            return False  # such a verb has many other objects
        if kind == "not_custody" and "," in between:
            return False
        if kind not in OF_A_TERM and self._words("consequence").search(between):
            return False  # what follows from a limit is no limit
        return between.count(")") <= between.count("(")

    def _then(self, lead: str, cue: str, between: str) -> str:
        """What follows `a term of` is the sentence, unless the statute is being told: `punishable by a term of`."""
        if (lead, cue) in _CARRIED_ON and (
            not between.strip() or self._words("same_clause").fullmatch(between.strip())
        ):
            return lead
        if cue == "estimate":
            return "imposed"
        if cue == "term_of":
            return lead if lead in LIMITS and between.count(" ") < 5 and "," not in between else "imposed"
        return lead if (lead, cue) == ("final_guideline", "guideline") else cue
