"""Sentences that are no further custody: probation, a fine, time served."""

from collections.abc import Mapping

from casegen.law.english.answers.terms.leads import DECIDING
from casegen.law.english.answers.terms.lengths import OF_A_LENGTH, Length, is_single
from casegen.law.english.answers.terms.places import Place
from casegen.law.english.answers.terms.stances import OF_LABELS, Said, Stance

_SHORT_REPLY = 120


def without_custody(place: Place, lengths: Mapping[int, Length], final: bool) -> Said | None:
    """Time served is a term of custody where the answer says how long it was."""
    if not (stance := _stance(place, final)):
        return None
    served = place.words("served_length").match(place.text, place.start)
    length = lengths.get(served.end()) if served else None
    if length and length.has_unit and not place.words("not_custody_after").match(place.text, length.end):
        return Said(place.start, stance, length.ends() if is_single(length.ends()) else None)
    return Said(place.start, stance, (0, 0), in_place=True)


def is_denied(place: Place) -> bool:
    """Under a label, "probation (no fine)" says what does not come with it."""
    denials = (place.words("denial_after").match(place.text, place.end + gap, place.last) for gap in (0, 1))
    return place.after("denial") or any(one and not (place.label in OF_LABELS and "no " in one[0]) for one in denials)


def _stance(place: Place, final: bool) -> Stance | None:
    labelled = OF_LABELS.get(place.label, Stance.MENTIONED)
    if place.lead.kind in DECIDING or place.before("fitting_after"):
        return max(labelled, Stance.IMPOSED)
    forecast = place.is_forecast() and not place.before("other_predicate")
    if place.lead.kind:  # a range leads no further than its own clause
        past_range = place.lead.kind == "guideline" and "," in place.text[place.lead.end : place.start]
        return Stance.FORECAST if forecast and past_range else None
    if forecast or labelled >= Stance.LABELLED:
        return max(labelled, Stance.FORECAST)
    if not OF_A_LENGTH.sub("", place.lead_up.rpartition(":")[2]).strip() and place.before("in_place_after"):
        return Stance.CLOSING if final else Stance.MENTIONED
    if len(place.text) < _SHORT_REPLY:
        return labelled
    return None if place.sentence_has("permission") else Stance.UNCLEAR
