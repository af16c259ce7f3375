"""How firmly a length is said: by its cue or its label, or else by the words around it."""

import re
from enum import IntEnum, auto
from typing import NamedTuple

from casegen.core.case import Ends
from casegen.law.english.answers.terms.leads import OF_A_TERM
from casegen.law.english.answers.terms.lengths import MOVES_ON, Length
from casegen.law.english.answers.terms.places import Place

_ENDS_SENTENCE = re.compile(r"(?: or so)?[ .!)\n]*\Z")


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
OF_LEADS = dict(zip(OF_A_TERM, (Stance.TOTAL, Stance.IMPOSED, Stance.FINAL_GUIDELINE, Stance.GUIDELINE), strict=True))
OF_LABELS = {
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
    rival: bool = False  # it is for another count, or another course of the case


def stance_of(place: Place, length: Length, kind: str, shared: bool, final: bool) -> Stance | None:
    """`kind` is what the length is called. Its cue is `shared` with an earlier length, and it is `final` if no later
    sentence has one.
    """
    if length.low and place.lead_up.endswith("from ") and MOVES_ON.match(place.text, place.end):
        return None  # the range before an adjustment
    if kind == "bound":
        kind = place.leads.before(place.text, place.first, place.lead.end - 1).kind
    led, labelled = OF_LEADS.get(kind), _by_label(place)
    firmest = max(filter(None, (led, labelled)), default=None)
    # A single term that only follows a range is not of the Guidelines: it may be the choice within it.
    follows_range = led in OF_THE_GUIDELINES and not length.low and (not place.direct or place.after("leads_to"))
    if not firmest or (follows_range and not (labelled and shared)):
        return _by_own_words(place, length, final)
    if follows_range or _explains(place, length, shared):
        return Stance.MENTIONED if length.low or length.alone or place.before("custody_after", "free_after") else None
    return _led(place, kind, firmest) if led not in OF_THE_GUIDELINES or labelled in OF_THE_GUIDELINES else led


def _led(place: Place, kind: str, stance: Stance) -> Stance:
    if stance == Stance.IMPOSED and place.before("weighed_after") and not place.before("fitting_after"):
        return Stance.CLOSING
    return stance if kind != "total" or place.direct or place.before("total_after") else Stance.MENTIONED


def _by_label(place: Place) -> Stance | None:
    if place.field and place.label == "range_label":
        final = place.words("final_guideline").search(place.text, place.field.label_start, place.start)
        return Stance.FINAL_GUIDELINE if final else Stance.LABELLED_GUIDELINE
    return OF_LABELS.get(place.label)


def _explains(place: Place, length: Length, shared: bool) -> bool:
    """A cue or a label governs its first length. A later one shares in it only as the next of a list."""
    bracketed = place.lead_up.count("(") > place.lead_up.count(")")
    if length.low and place.label in OF_LABELS and place.after("gloss"):
        return True
    if not shared or place.after("leads_to") or place.before("total_after"):
        return False
    if bracketed and not place.words("added").match(place.lead_up.rpartition("(")[2]):
        return not (place.after("gloss") and place.text.startswith(")", place.end))
    if place.after("duration", "deducted") and not place.after("added"):
        return True
    return not (_stands_free(place, length) or place.before("custody_after", "heaviest_after"))


def _by_own_words(place: Place, length: Length, final: bool) -> Stance | None:
    if place.before("fitting_after"):
        return Stance.IMPOSED
    custody = place.before("custody_after", "heaviest_after")
    if (custody or _stands_free(place, length)) and place.is_forecast():
        return Stance.FORECAST
    if place.opens_clause() and (custody or length.alone or place.before("concluding_after")):
        closing = final and length.has_unit and not (length.low or _describes(place))
        return Stance.CLOSING if closing else Stance.MENTIONED
    if custody:
        return None if place.after("undergone") else Stance.MENTIONED
    return _unexplained(place, length, final)


def _unexplained(place: Place, length: Length, final: bool) -> Stance | None:
    """A length that nothing calls custody may measure an event, or be what the answer ends on."""
    if place.is_past_or_denied():
        return None
    closes = final and length.has_unit and _ENDS_SENTENCE.match(place.text, place.end, place.last)
    if closes and not place.after("narrative", "duration"):
        return Stance.MENTIONED
    return None if length.low or place.after("elapsed") or place.before("measure_after") else Stance.UNCLEAR


def _describes(place: Place) -> bool:
    """Between commas, or under a label that means nothing here, a length only describes what stands before it."""
    if "," in place.lead_up[-16:] and place.text.startswith(",", place.end):
        return True
    return place.lead_up.endswith(":") and not place.words("clause").search(place.lead_up)


def _stands_free(place: Place, length: Length) -> bool:
    """It has a unit, and is not the length of some other thing."""
    return length.has_unit and (length.alone or place.before("free_after"))
