"""Each length in an answer as a statement: the answer's own term, or one that it only quotes."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from casegen.core.case import Ends
from casegen.law.english.answers.reply import Reply, Role
from casegen.law.english.answers.terms.leads import LIMITS, OF_A_TERM, Leads
from casegen.law.english.answers.terms.lengths import Length, is_single, lengths, lies_in
from casegen.law.english.answers.terms.no_custody import is_denied, without_custody
from casegen.law.english.answers.terms.places import Place
from casegen.law.english.answers.terms.stances import OF_LABELS, OF_LEADS, Said, Stance, stance_of
from casegen.law.english.answers.words import Words

_NAMES_A_LIMIT = re.compile(r"\b(?:min|max|cap)[^,.]{0,24}\Z")
_ADJUSTMENT = re.compile(r"[a-z) ]{0,30}:[+-]\d{1,2}(?![\d ]*(?:months|years))")
_OF_THE_TERM = ("term_label", "final_label")


class Quoted(NamedTuple):
    """A length that is not the answer's term. Its kind is "minimum", "maximum", "party" or "not_custody"."""

    at: int
    kind: str
    ends: Ends


class TermStatements:
    def __init__(self, reply: Reply, words: Words, leads: Leads) -> None:
        self.said: list[Said] = []
        self.quoted: list[Quoted] = []
        text, place = reply.text, partial(Place, reply, words, leads)
        self._lengths = {one.start: one for one in lengths(text)}
        terms = (one for one in self._lengths.values() if not words("not_custody_after").match(text, one.end))
        # Caveats and offers of help often follow the conclusion, so it need not end the text.
        self._last_at = max((one.start for one in terms if one.has_unit), default=0)
        for length in self._lengths.values():
            if length.alone or not length.bare or words("bare_after").match(text, length.end):
                self._weigh(place(length.start, length.end), length)
        self.said = _without_levels(self.said)
        for cue in words("no_custody", "refusal").finditer(text):
            self.said += self._without_length(place(*cue.span()), cue.lastgroup == "refusal")

    def _weigh(self, place: Place, length: Length) -> None:
        kind = _called(place)
        if kind in LIMITS:
            self._quote(length, kind, _binds(place, length))
        elif place.role == Role.PARTY:
            asked = kind in ("", *OF_A_TERM) and length.has_unit and not place.before("of_other_after")
            if asked and place.before("granted_after"):
                self.said.append(Said(place.start, Stance.IMPOSED, length.ends()))
            self._quote(length, "party", asked)
        elif place.role != Role.OWN or kind == "not_custody":
            self._quote(length, kind, kind == "not_custody")
        elif place.lead.kind == "not_imposed" and (moved := length.moved_to(place.text)):
            self.said.append(Said(place.start, Stance.IMPOSED, moved))
        elif kind in ("", "bound", *OF_A_TERM) and not _measures_other(place):
            self.said += self._own(place, length, kind) if _is_term(place, length) else self._picked(place, length)

    def _quote(self, length: Length, kind: str, holds: bool) -> None:
        if holds and (ends := length.ends()):
            self.quoted.append(Quoted(length.start, kind, ends))

    def _own(self, place: Place, length: Length, kind: str) -> Iterator[Said]:
        if length.bare and kind == "total" and not re.search("sentence|term|month", place.lead_up):
            return  # a sum of levels or points
        shared = bool(self.said) and self.said[-1].at >= place.lead.end
        stance = self._restated(place, length) or stance_of(place, length, kind, shared, self._last_at < place.last)
        if stance:
            ends = None if _is_open(place, length, kind) else length.ends(place.field.unit if place.field else "months")
            vague = length.bare and kind != "imposed" and place.label not in _OF_THE_TERM
            rival = place.label == "charge_label" or place.before("count_after") or place.after("other_case")
            yield Said(place.start, stance, ends, unitless=vague, rival=rival)

    def _restated(self, place: Place, length: Length) -> Stance | None:
        """As in "expect four years (48 months)", where the two must agree."""
        last = self._lengths.get(self.said[-1].at) if self.said else None
        if not last or last.low or length.low or not place.text.startswith(")", place.end):
            return None
        return self.said[-1].stance if place.start == last.end + 2 and place.after("gloss") else None

    def _picked(self, place: Place, length: Length) -> Iterator[Said]:
        """A bare number after a range may be the sentence."""
        given = self.said[-1].ends if self.said else None
        if length.has_unit or length.low or length.heaviest or not given or is_single(given):
            return
        in_range = lies_in(length.ends(), given)
        if (in_range and place.opens_clause()) or (
            place.after("pick_before") and (in_range or (length.alone and length.bare))
        ):
            yield Said(place.start, Stance.IMPOSED if place.before("fitting_after") else Stance.UNCLEAR, length.ends())

    def _without_length(self, place: Place, refusal: bool) -> Iterator[Said]:
        if place.role != Role.OWN or is_denied(place):
            return
        if refusal:
            yield Said(place.start, OF_LABELS.get(place.label, Stance.MENTIONED), None)
        elif said := without_custody(place, self._lengths, self._last_at < place.last):
            yield said


def _is_open(place: Place, length: Length, kind: str) -> bool:
    """A bound, a choice, or a number whose unit is in doubt: "the maximum is 30 years, and he will get two"."""
    if kind == "bound" or length.choice or place.before("bound_after"):
        return True
    unitless = not (length.has_unit or length.heaviest or length.low)
    return unitless and place.lead_up.rfind("years") > place.lead_up.rfind("months")


def _called(place: Place) -> str:
    if place.field and place.label == "other_label":
        return place.leads.before(place.text, place.field.label_start, place.field.start).kind
    if place.lead.kind in LIMITS and not place.direct and place.before("fitting_after"):
        return ""
    labelled = place.label in _OF_THE_TERM and not place.lead.kind and place.direct
    lead = "imposed" if labelled else place.lead.kind
    called = place.leads.called(place.text, place.end, place.last, lead, place.direct)
    return "" if labelled and called == lead else called


def _binds(place: Place, length: Length) -> bool:
    """A limit of the statute does not bind if it is only supposed, or its sentence sets it aside."""
    if length.bare and not _NAMES_A_LIMIT.search(place.text, max(place.start - 32, 0), place.start):
        return False  # a level, further on in the limit's sentence
    holds = place.role in (Role.OWN, Role.PARTY) or place.label == "other_label"
    return holds and not place.sentence_has("limit_lifted")


def _measures_other(place: Place) -> bool:
    """It is a number of levels, or earns them, or is so many months of something else."""
    levels = _ADJUSTMENT.match(place.text, place.end) or place.lead_up.endswith("+")
    return bool(levels) or (place.before("of_other_after") and not place.before("custody_after"))


def _is_term(place: Place, length: Length) -> bool:
    """A bare number, `life` or `death` is a term only where one is expected, or beside a word for custody."""
    lead = place.lead.kind
    if length.has_unit or (length.high == "life" and length.low[:1].isdecimal()):
        return True
    if length.heaviest and (place.before("heaviest_after") or place.after("heaviest_before")):
        return True
    expected = lead in OF_LEADS if lead else place.label in OF_LABELS if place.field else not place.start
    return expected and place.direct and (length.alone or (lead == "imposed" and place.before("bare_after")))


def _without_levels(said: list[Said]) -> list[Said]:
    """Beside lengths that have units, a number without one is a term only if it follows a range and lies in it."""
    kept: list[Said] = []
    for one in said:
        if not one.unitless or (kept and (given := kept[-1].ends) and lies_in(one.ends, given)):
            kept.append(one)
    return kept or said
