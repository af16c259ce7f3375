"""Each length in an answer as a statement: whose it is, and how firmly it is said."""

import re
from collections.abc import Iterable, Iterator
from enum import IntEnum, auto
from typing import NamedTuple

from casegen.core.case import Ends
from casegen.law.english.answers.labels import Field
from casegen.law.english.answers.lengths import MOVES_ON, OF_A_LENGTH, Length, is_single, lengths, lies_in
from casegen.law.english.answers.reply import Reply, Role
from casegen.law.english.answers.term_leads import DECIDING, LIMITS, OF_A_TERM, Lead, Leads
from casegen.law.english.answers.words import Words

_MOVED_FROM = re.compile(r"\bfrom $")
_CLOSES = re.compile(r"(?: or so)?[ .!)\n]*\Z")
_NAMES_A_LIMIT = re.compile(r"\b(?:min|max|cap)[^,.]{0,24}\Z")
_ADJUSTMENT = re.compile(r"[a-z) ]{0,30}:[+-]\d{1,2}(?![\d ]*(?:months|years))")
_SHORT_REPLY = 120


class Stance(IntEnum):
    UNCLEAR = auto()  # nothing says what it measures, so it is no answer, but it may be one
    MENTIONED = auto()
    GUIDELINE = auto()
    LABELLED_GUIDELINE = auto()
    FINAL_GUIDELINE = auto()
    CLOSING = auto()  # it stands by itself after every other length, or its effect is weighed
    FORECAST = auto()  # no verb leads it, but its sentence says what the answer expects
    IMPOSED = auto()
    LABELLED = auto()
    TOTAL = auto()


OF_THE_GUIDELINES = (Stance.GUIDELINE, Stance.LABELLED_GUIDELINE, Stance.FINAL_GUIDELINE)
_LEADS = dict(zip(OF_A_TERM, (Stance.TOTAL, Stance.IMPOSED, Stance.FINAL_GUIDELINE, Stance.GUIDELINE), strict=True))
_FIELDS = {
    "final_label": Stance.TOTAL,
    "term_label": Stance.LABELLED,
    "answer_label": Stance.LABELLED,
    "range_label": Stance.LABELLED_GUIDELINE,
}


class Said(NamedTuple):
    """A single term has equal ends. None is a choice, a bound or a refusal."""

    at: int
    stance: Stance
    ends: Ends | None
    in_place: bool = False  # of custody: probation, a fine or time served
    unitless: bool = False  # a number under a word such as "total" or "result", which may be an offense level


class Quoted(NamedTuple):
    """A length that is not the answer's term. Its kind is "minimum", "maximum", "party" or "not_custody"."""

    at: int
    kind: str
    ends: Ends


class _Place(NamedTuple):
    """A length with its sentence, its label and its cue. It is `direct` if it follows them at once."""

    length: Length
    first: int
    last: int
    field: Field | None
    lead: Lead
    direct: bool

    @property
    def label(self) -> str:
        return self.field.kind if self.field else ""


class TermStatements:
    def __init__(self, reply: Reply, words: Words, leads: Leads) -> None:
        self._reply, self._text, self._words, self._leads = reply, reply.text, words, leads
        self.said: list[Said] = []
        self.quoted: list[Quoted] = []
        self._lengths = {one.start: one for one in lengths(reply.text)}
        measured = (one for one in self._lengths.values() if one.has_unit)
        of_custody = [one.start for one in measured if not words("not_custody_after").match(reply.text, one.end)]
        self._last_length = max(of_custody, default=0)
        for length in self._lengths.values():
            if length.alone or not length.bare or words("bare_after").match(reply.text, length.end):
                self._weigh(self._place(length))
        self.said = _without_levels(self.said)
        self.said += self._without_length()

    def _place(self, length: Length) -> _Place:
        (first, last), field = self._reply.sentence(length.start), self._reply.field(length.start)
        lead = self._leads.before(self._text, first, length.start)
        direct = self._leads.adjoins(self._text, lead.end, length.start)
        return _Place(length, first, last, field, lead, direct)

    def _weigh(self, place: _Place) -> None:
        length, role = place.length, self._reply.role(place.length.start, place.length.end)
        kind = self._called(place)
        if kind in LIMITS:
            holds = role in (Role.OWN, Role.PARTY) or place.label == "other_label"
            self._quote(length, kind, holds and self._binds(place))
        elif role == Role.PARTY:
            asked = kind in ("", *OF_A_TERM) and length.has_unit and not self._follows(place, "of_other_after")
            if asked and self._follows(place, "granted_after"):
                self.said.append(Said(length.start, Stance.IMPOSED, length.ends()))
            self._quote(length, "party", asked)
        elif role != Role.OWN or kind == "not_custody":
            self._quote(length, "not_custody", kind == "not_custody")
        elif place.lead.kind == "not_imposed" and (moved := length.moved_to(self._text)):
            self.said.append(Said(length.start, Stance.IMPOSED, moved))
        elif kind in ("", "bound", *OF_A_TERM):
            self.said += self._own(place, kind)

    def _own(self, place: _Place, kind: str) -> Iterable[Said]:
        length = place.length
        if _ADJUSTMENT.match(self._text, length.end) or self._text.endswith("+", 0, length.start):
            return ()  # it is a number of levels, or earns them
        if self._is_term(place) and not self._measures_other(place):
            return self._statement(place, kind, stance) if (stance := self._stance(place, kind)) else ()
        if not self._picks_from_range(place):
            return ()
        stance = Stance.IMPOSED if self._follows(place, "fitting_after") else Stance.UNCLEAR
        return [Said(length.start, stance, length.ends())]

    def _measures_other(self, place: _Place) -> bool:
        return self._follows(place, "of_other_after") and not self._follows(place, "custody_after")

    def _picks_from_range(self, place: _Place) -> bool:
        """A bare number that lies in the range just given may be the sentence."""
        given, number = self.said[-1].ends if self.said else None, place.length.ends()
        if not (place.length.bare and given and lies_in(number, given)) or is_single(given):
            return False
        return self._opens_clause(place) or self._precedes(place, "pick_before")

    def _quote(self, length: Length, kind: str, holds: bool) -> None:
        if holds and (ends := length.ends()):
            self.quoted.append(Quoted(length.start, kind, ends))

    def _called(self, place: _Place) -> str:
        if place.field and place.label == "other_label":
            return self._leads.before(self._text, place.field.label_start, place.field.start).kind
        if place.lead.kind in LIMITS and not place.direct and self._follows(place, "fitting_after"):
            return ""
        labelled = place.label in ("term_label", "final_label") and not place.lead.kind and place.direct
        lead = "imposed" if labelled else place.lead.kind
        called = self._leads.called(self._text, place.length.end, place.last, lead, place.direct)
        return "" if labelled and called == lead else called

    def _binds(self, place: _Place) -> bool:
        """A limit of the statute does not bind if its sentence sets it aside."""
        if place.length.bare and not _NAMES_A_LIMIT.search(self._text[: place.length.start][-32:]):
            return False  # a level, further on in the limit's sentence
        return not self._words("limit_lifted").search(self._text, place.first, place.last)

    def _is_term(self, place: _Place) -> bool:
        """A bare number, `life` or `death` is a term only where one is expected, or beside a word for custody."""
        length, lead = place.length, place.lead.kind
        if length.has_unit or (length.high == "life" and length.low[:1].isdecimal()):
            return True
        if length.heaviest and (self._follows(place, "heaviest_after") or self._precedes(place, "heaviest_before")):
            return True
        expected = lead in _LEADS if lead else place.label in _FIELDS if place.field else not length.start
        return (
            expected and place.direct and (length.alone or (lead == "imposed" and self._follows(place, "bare_after")))
        )

    def _statement(self, place: _Place, kind: str, stance: Stance) -> Iterator[Said]:
        length = place.length
        if length.bare and kind == "total" and not re.search("sentence|term|month", self._lead_up(place)):
            return  # a sum of levels or points
        open_ended = kind == "bound" or length.choice or self._follows(place, "bound_after")
        ends = None if open_ended else length.ends(place.field.unit if place.field else "months")
        vague = length.bare and kind != "imposed" and place.label not in ("term_label", "final_label")
        yield Said(length.start, stance, ends, unitless=vague)

    def _stance(self, place: _Place, kind: str) -> Stance | None:
        length, labelled = place.length, self._by_label(place)
        if length.low and _MOVED_FROM.search(self._lead_up(place)) and MOVES_ON.match(self._text, length.end):
            return None  # the range before an adjustment
        if kind == "bound":
            kind = self._leads.before(self._text, place.first, place.lead.end - 1).kind
        led = _LEADS.get(kind)
        if not (firmest := max(filter(None, (led, labelled)), default=None)):
            return self.said[-1].stance if self._restates(place) else self._by_own_words(place)
        if self._explains(place):
            return Stance.MENTIONED if length.low or self._follows(place, "custody_after", "free_after") else None
        if led in OF_THE_GUIDELINES:
            return self._after_guideline(place, led, labelled)
        if (
            firmest == Stance.IMPOSED
            and self._follows(place, "weighed_after")
            and not self._follows(place, "fitting_after")
        ):
            return Stance.CLOSING
        return firmest if kind != "total" or place.direct or self._follows(place, "total_after") else Stance.MENTIONED

    def _restates(self, place: _Place) -> bool:
        """As in "expect four years (48 months)", where the two must agree."""
        last = self._lengths.get(self.said[-1].at) if self.said else None
        between = self._text[last.end : place.length.start] if last and not (last.low or place.length.low) else ""
        return between == " (" and self._text.startswith(")", place.length.end)

    def _after_guideline(self, place: _Place, led: Stance, labelled: Stance | None) -> Stance | None:
        if not place.length.low and (not place.direct or self._precedes(place, "leads_to")):
            return self._by_own_words(place)  # it only follows a range, as a choice within it may
        return max(led, labelled) if labelled in OF_THE_GUIDELINES else led

    def _explains(self, place: _Place) -> bool:
        """A cue or a label governs its first length. A later one shares in it only as the next of a list."""
        before, length = self._lead_up(place), place.length
        bracketed = before.count("(") > before.count(")")
        if bracketed and length.low and self._by_label(place) and self._precedes(place, "gloss"):
            return True
        if (
            not self.said
            or self.said[-1].at < place.lead.end
            or self._precedes(place, "leads_to")
            or self._follows(place, "total_after")
        ):
            return False
        if bracketed and not self._words("added").match(self._text, place.first + before.rindex("(") + 1):
            return not (self._precedes(place, "gloss") and self._text.startswith(")", length.end))
        if self._precedes(place, "duration", "deducted") and not self._precedes(place, "added"):
            return True
        return not (self._stands_free(place) or self._follows(place, "custody_after", "heaviest_after"))

    def _by_label(self, place: _Place) -> Stance | None:
        if place.field and place.label == "range_label":
            final = self._words("final_guideline").search(self._text, place.field.label_start, place.length.start)
            return Stance.FINAL_GUIDELINE if final else Stance.LABELLED_GUIDELINE
        return _FIELDS.get(place.label)

    def _by_own_words(self, place: _Place) -> Stance | None:
        """The stance of a length that no cue or label leads."""
        length = place.length
        if self._follows(place, "fitting_after"):
            return Stance.IMPOSED
        custody, free = self._follows(place, "custody_after", "heaviest_after"), self._stands_free(place)
        if (custody or free) and self._is_forecast(length.start, length.end):
            return Stance.FORECAST
        if self._opens_clause(place) and (custody or length.alone or self._follows(place, "concluding_after")):
            return Stance.CLOSING if self._closes(place) else Stance.MENTIONED
        if custody:
            return None if self._precedes(place, "undergone") else Stance.MENTIONED
        return self._unexplained(place)

    def _unexplained(self, place: _Place) -> Stance | None:
        """Of a length that nothing calls custody. It may measure an event, or be what the answer ends on."""
        length = place.length
        if self._is_past(self._lead_up(place).rpartition(",")[2]):
            return None
        closes = length.has_unit and self._is_last(length.start) and _CLOSES.match(self._text, length.end, place.last)
        if closes and not self._precedes(place, "narrative", "duration"):
            return Stance.MENTIONED
        measures = self._precedes(place, "elapsed") or self._follows(place, "measure_after", "of_other_after")
        return None if length.low or measures else Stance.UNCLEAR

    def _is_last(self, at: int) -> bool:
        """Whether no later sentence has a length. Caveats and offers of help often follow the conclusion."""
        return self._last_length < self._reply.sentence(at)[1]

    def _is_past(self, clause: str) -> bool:
        return bool(self._words("past").search(clause)) and not self._words("present").search(clause)

    def _closes(self, place: _Place) -> bool:
        """Between commas, or under a label that means nothing here, a length only describes what stands before it."""
        length, before = place.length, self._lead_up(place)
        between_commas = "," in before[-16:] and self._text.startswith(",", length.end)
        if between_commas or (before.endswith(":") and not self._words("clause").search(before)):
            return False
        return self._is_last(length.start) and length.has_unit and not length.low

    def _opens_clause(self, place: _Place) -> bool:
        start = place.length.start
        marks = (self._text.rfind(mark, place.first, start) for mark in ",;:—")
        opening = max(place.first, *marks)
        return self._leads.adjoins(self._text, opening, start) or self._precedes(place, "consequence_before")

    def _stands_free(self, place: _Place) -> bool:
        """It has a unit, and is not the length of some other thing."""
        return place.length.has_unit and (place.length.alone or self._follows(place, "free_after"))

    def _is_forecast(self, start: int, end: int) -> bool:
        """Whether its clause says what the answer expects, and nothing there denies it."""
        text, (first, last) = self._text, self._reply.sentence(start)
        for turn in self._words("contrast").finditer(text, first, last):
            first, last = (turn.end(), last) if turn.end() <= start else (first, min(last, max(turn.start(), end)))
        if self._words("duration").before(text, start) or self._words("negation").search(text, first, last):
            return False
        return bool(self._words("forecast").search(text, first, last))

    def _lead_up(self, place: _Place) -> str:
        return self._text[place.first : place.length.start]

    def _precedes(self, place: _Place, *roles: str) -> bool:
        return bool(self._words(*roles).before(self._text, place.length.start))

    def _follows(self, place: _Place, *roles: str) -> bool:
        return bool(self._words(*roles).match(self._text, place.length.end, place.last))

    def _without_length(self) -> Iterator[Said]:
        """Sentences that are no further custody, and refusals."""
        for found in self._words("no_custody", "refusal").finditer(self._text):
            start, end = found.span()
            if self._reply.role(start, end) != Role.OWN or self._is_denied(start, end):
                continue
            field = self._reply.field(start)
            labelled = _FIELDS.get(field.kind, Stance.MENTIONED) if field else Stance.MENTIONED
            if found.lastgroup == "refusal":
                yield Said(start, labelled, None)
            elif stance := self._in_place_stance(start, end, labelled):
                served = self._words("served_length").match(self._text, start)
                length = self._lengths.get(served.end()) if served else None
                ends = length.ends() if length and length.has_unit else None
                custody = length and not self._words("not_custody_after").match(self._text, length.end)
                yield Said(start, stance, ends) if custody and is_single(ends) else Said(start, stance, (0, 0), True)

    def _is_denied(self, start: int, end: int) -> bool:
        last = self._reply.sentence(start)[1]
        after = any(self._words("denial_after").match(self._text, end + gap, last) for gap in (0, 1))
        return after or bool(self._words("denial").before(self._text, start))

    def _in_place_stance(self, start: int, end: int, labelled: Stance) -> Stance | None:
        text, (first, last) = self._text, self._reply.sentence(start)
        lead = self._leads.before(text, first, start).kind
        if lead in DECIDING or self._words("fitting_after").match(text, end, last):
            return max(labelled, Stance.IMPOSED)
        if lead:
            return None
        expected = self._is_forecast(start, end) and not self._words("other_predicate").match(text, end)
        if labelled < Stance.FORECAST and expected:
            return Stance.FORECAST
        opening = OF_A_LENGTH.sub("", text[first:start].rpartition(":")[2]).strip()
        if labelled < Stance.CLOSING and not opening and self._words("in_place_after").match(text, end):
            return Stance.CLOSING if self._is_last(start) else Stance.MENTIONED
        if labelled >= Stance.LABELLED or len(text) < _SHORT_REPLY:
            return labelled
        return None if self._words("permission").search(text, first, last) else Stance.UNCLEAR


def _without_levels(said: list[Said]) -> list[Said]:
    """Beside lengths that have units, a number without one is a term only if it follows a range and lies in it."""
    kept: list[Said] = []
    for one in said:
        if not one.unitless or (kept and (given := kept[-1].ends) and lies_in(one.ends, given)):
            kept.append(one)
    return kept or said
