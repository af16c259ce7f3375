"""Settling an answer's statements on one term of custody, or else on a range."""

import re

from casegen.core.case import Ends
from casegen.core.term_rules import weight
from casegen.law.english.answers.reply import Reply
from casegen.law.english.answers.terms.leads import LIMITS, Leads
from casegen.law.english.answers.terms.lengths import is_single, lies_in
from casegen.law.english.answers.terms.stances import OF_THE_GUIDELINES, Said, Stance
from casegen.law.english.answers.terms.statements import Quoted, TermStatements
from casegen.law.english.answers.words import Words

_HEDGED = re.compile(r"\b(?:not|or|below|above|between|whether)\b")


class TermReader:
    def __init__(self, words: Words) -> None:
        self._words, self._leads = words, Leads(words)

    def __call__(self, reply: Reply) -> Ends | None:
        heard = TermStatements(reply, self._words, self._leads)
        said = self._by_elimination(reply, _corrected(reply, _of_custody(heard) + _adopted(reply, heard)))
        clear = [one for one in said if one.stance > Stance.UNCLEAR]
        if self._words("departure").search(reply.text):  # the answer means another term than its range
            clear = [one for one in clear if one.stance >= Stance.FORECAST or _is_chosen(one)]
        added_up = reply.own("consecutive")
        ends, stance = _settled(clear, together=not added_up and bool(reply.own("concurrent")))
        if not ends or (added_up and not _is_total(ends, stance, heard, added_up.start())):
            return None
        if stance >= Stance.CLOSING or (stance == Stance.MENTIONED and is_single(ends)):
            return None if reply.own("minimum_controls") and _cut(ends, heard.quoted, ("minimum",)) else ends
        return None if _cut(ends, heard.quoted, LIMITS) else self._from_guidelines(reply, ends, said)

    def _by_elimination(self, reply: Reply, said: list[Said]) -> list[Said]:
        """The one length that is not accounted for is the term, if it follows the range and lies in it."""
        unclear = [one for one in said if one.stance == Stance.UNCLEAR and not one.in_place]
        others = [one for one in said if one.stance > Stance.UNCLEAR]
        if len(unclear) != 1 or any(not one.ends or _is_chosen(one) for one in others):
            return said
        one = unclear[0]
        if self._words("negation", "permission", "refusal", "past").search(reply.text, *reply.sentence(one.at)):
            return said
        given = others[-1].ends if others and others[-1].at < one.at else None
        return [*others, one._replace(stance=Stance.MENTIONED)] if given and lies_in(one.ends, given) else said

    def _from_guidelines(self, reply: Reply, ends: Ends, said: list[Said]) -> Ends | None:
        """A range is the answer, unless the answer sets it aside, points to one place in it, or goes on to decide."""
        given_at = max(one.at for one in said if one.ends == ends)
        first, last = reply.sentence(given_at)
        later = (one for one in said if one.at > given_at and one.ends != ends)
        undecided = any(one.in_place or one.stance == Stance.UNCLEAR for one in later)
        if undecided or self._words("moot").search(reply.text, first, last):
            return None
        if is_single(ends):
            return ends
        if place := reply.own("low_end", "high_end"):
            end = ends[place.lastgroup == "high_end"]
            return None if _HEDGED.search(reply.text, *reply.sentence(place.start())) else (end, end)
        part, decision = reply.own("part_of_range"), reply.own("decision")
        return None if (part and part.end() > first) or (decision and decision.start() > given_at) else ends


def _adopted(reply: Reply, heard: TermStatements) -> list[Said]:
    """The answer may take a party's term, or the statute's, for its own, and not say the length again."""
    cue = reply.own("adopted_party", "adopted_minimum", "adopted_maximum", "adopted_last")
    if not cue or any(one.stance >= Stance.CLOSING or (one.at > cue.start() and _is_chosen(one)) for one in heard.said):
        return []
    kind = (cue.lastgroup or "").removeprefix("adopted_")
    meant = {one.ends for one in heard.quoted if one.kind == kind}
    if kind == "last":
        meant = _named_last(heard, cue.start())
    if not meant:
        return [Said(cue.start(), Stance.UNCLEAR, None)] if kind in LIMITS else []
    return [Said(cue.start(), Stance.IMPOSED, _only(meant))]


def _named_last(heard: TermStatements, at: int) -> set[Ends]:
    """After the requests of two parties, "that" may mean either."""
    earlier: list[Said | Quoted] = [*heard.said, *(one for one in heard.quoted if one.kind != "not_custody")]
    last = max((one for one in earlier if one.at < at), key=lambda one: one.at, default=None)
    if isinstance(last, Quoted):
        return {one.ends for one in heard.quoted if one.kind == last.kind}
    return {last.ends} if last and last.ends else set()


def _corrected(reply: Reply, said: list[Said]) -> list[Said]:
    """A correction that gives only a range leaves a sentence standing, and then the sentence must lie in the range."""
    corrected = reply.corrected_at(one.at for one in said if one.stance > Stance.UNCLEAR)
    later = [one for one in said if one.at >= corrected]
    chosen = [one for one in said if one.at < corrected and one.stance >= Stance.FORECAST]
    clear = [one for one in later if one.stance > Stance.UNCLEAR]
    if not chosen or any(one.stance >= Stance.CLOSING or _is_chosen(one) for one in clear):
        return later
    ranges = [one.ends for one in clear if one.ends]
    return [one if all(lies_in(one.ends, ends) for ends in ranges) else one._replace(ends=None) for one in chosen]


def _settled(said: list[Said], together: bool) -> tuple[Ends | None, Stance]:
    """The firmest statements must agree. A single term that was imposed within their range settles it.

    Of terms that run `together`, the longest is served.
    """
    said = _custody_first(said)
    stance = max((one.stance for one in said), default=Stance.MENTIONED)
    firmest = _firmest(said, stance)
    ranges = {ends for ends in firmest if ends and not is_single(ends)}
    singles = firmest - ranges or {one.ends for one in said if _is_chosen(one)}
    if not singles:
        return _only(ranges), stance
    if together and None not in singles:
        longest = max((one.ends for one in said if one.ends and _is_chosen(one)), key=_foot, default=None)
        own = max(filter(None, singles), key=_foot)
        singles = {own if stance == Stance.TOTAL or longest in (own, None) else None}
    ends = _only(singles)
    if not all(lies_in(ends, one) for one in ranges):
        return None, stance
    return ends, max(stance, Stance.IMPOSED) if ranges else stance


def _foot(ends: Ends) -> tuple[int, float]:
    return weight(ends[0])


def _only(ends: set[Ends] | set[Ends | None]) -> Ends | None:
    return next(iter(ends)) if len(ends) == 1 else None


def _firmest(said: list[Said], stance: Stance) -> set[Ends | None]:
    """A range that is adjusted step by step ends as the last. Of listed terms, the answer may go on to pick one."""
    ends = [one.ends for one in said if one.stance == stance or _rivals(one, stance)]
    last = max(said, key=lambda one: one.at, default=None)
    if last and Stance.FORECAST <= last.stance < stance == Stance.LABELLED and last.ends in ends:
        return {last.ends}
    return set(ends[-1:] if stance == Stance.FINAL_GUIDELINE else ends)


def _rivals(one: Said, stance: Stance) -> bool:
    """A term is not settled against another merely by coming last, nor against that of another count by a verb."""
    return _is_chosen(one) and (stance == Stance.CLOSING or (one.rival and Stance.CLOSING < stance < Stance.LABELLED))


def _custody_first(said: list[Said]) -> list[Said]:
    """Probation or time served counts only if it is said more firmly than any term of custody."""
    custody = max((one.stance for one in said if not one.in_place), default=0)
    return [one for one in said if not one.in_place or one.stance > custody]


def _is_chosen(one: Said) -> bool:
    """A single term that is no figure of the Guidelines."""
    return is_single(one.ends) and one.stance not in OF_THE_GUIDELINES


def _is_total(ends: Ends, stance: Stance, heard: TermStatements, added_at: int) -> bool:
    """Where terms are added up, a term is their total if it is called so, is their sum, or is labelled after them."""
    if stance == Stance.TOTAL:
        return True
    own = [one for one in heard.said if one.stance == stance and one.ends == ends]
    others = [one.ends for one in heard.said if one.ends and one.ends != ends and is_single(one.ends)]
    parts = [one.ends for one in heard.said if _is_chosen(one) and one.ends != ends]
    if len(parts) > 1 and _adds_up(ends, *parts):
        return True
    labelled = stance == Stance.LABELLED and len(own) == 1 and own[0].at > added_at
    return labelled and all(weight(other[0]) < weight(ends[0]) for other in others)


def _adds_up(total: Ends | None, *parts: Ends | None) -> bool:
    months = [ends[0] for ends in (total, *parts) if ends and not isinstance(ends[0], str)]
    return len(months) > len(parts) and months[0] == sum(months[1:])


def _of_custody(heard: TermStatements) -> list[Said]:
    """A total that takes in home detention or supervision is no term of custody."""
    terms = {one.ends for one in heard.said if one.stance < Stance.TOTAL and _is_chosen(one) and not one.in_place}
    others = {one.ends for one in heard.quoted if one.kind == "not_custody"}
    if len(terms) != 1:
        return heard.said
    mixed = (one.stance == Stance.TOTAL and any(_adds_up(one.ends, *terms, o) for o in others) for one in heard.said)
    return [one for one, is_mixed in zip(heard.said, mixed, strict=True) if not is_mixed]


def _cut(ends: Ends, quoted: list[Quoted], kinds: tuple[str, ...]) -> bool:
    """Whether a minimum or a maximum that the answer names lies across the range."""
    low, high = map(weight, ends)
    limits = (one for one in quoted if one.kind in kinds)
    return any(weight(one.ends[0]) > low if one.kind == "minimum" else weight(one.ends[1]) < high for one in limits)
