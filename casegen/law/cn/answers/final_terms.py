"""Which of an answer's terms is the final one, where it also gives one for each charge."""

import math
import re

from casegen.law.cn.answers.penalties import Term
from casegen.law.cn.answers.statements import Role, Stance, Statement

Made = tuple[Statement, tuple[Term, ...]]
_ITS_CHARGE = re.compile(r"(.?[^犯认悔两二三数各])罪(?:\([^()年月]*\))?[^。;罪年月]{0,18}$")
_REACH = 40


def are_for_several_charges(text: str, top: list[tuple[Statement, Term]]) -> bool:
    charges = {_charge_of(text, one) for one, _ in top}
    return all(charges) and len(charges) > 1


def with_combined(text: str, made: list[Made]) -> list[Made]:
    """Beside each charge's term, a last or only further one is combined if it lies from their longest to their sum."""
    own = [(one, terms[0]) for one, terms in made if terms and one.role == Role.OWN and one.stance > Stance.DENIED]
    if len(own) < 3:
        return made
    own.sort(key=lambda one: one[0].at)
    charges = {one: _charge_of(text, one) for one, _ in own}
    singles = {charges[one]: _months(single) for one, single in own if charges[one]}.values()
    others = [(one, term) for one, term in own if not charges[one]]
    if len(singles) < 2 or (len(others) != 1 and others[-1:] != own[-1:]):
        return made
    last, term = others[-1]
    if not max(singles) <= _months(term) <= sum(singles):
        return made
    final = last._replace(stance=max(last.stance, Stance.FINAL))
    return [(final if one == last else one, terms) for one, terms in made]


def without_early_finals(made: list[Made]) -> list[Made]:
    """A term that is called final does not overrule a field that comes after it."""
    last = max((one.at for one, terms in made if terms and one[1:] == (Role.OWN, Stance.LABELLED)), default=0)
    if any(one.stance == Stance.FINAL and one.at > last for one, terms in made if terms and one.role == Role.OWN):
        return made
    return [
        (one._replace(stance=Stance.LABELLED) if one.stance == Stance.FINAL and one.at < last else one, terms)
        for one, terms in made
    ]


def _charge_of(text: str, term: Statement) -> str:
    """The end of the name that stands before a term, which is enough to tell two charges apart."""
    found = _ITS_CHARGE.search(text, max(0, term.at - _REACH), term.at)
    return found[1] if found else ""


def _months(term: Term) -> float:
    return math.inf if isinstance(term, str) else term
