"""The one term that an answer settles on, in months of custody."""

import re
from collections.abc import Iterator

from casegen.law.cn.answers.fields import ITEM, Field, field_at
from casegen.law.cn.answers.final_terms import Made, are_for_several_charges, with_combined, without_early_finals
from casegen.law.cn.answers.penalties import MONTHS, Penalty, PenaltyFinder, Term, neat
from casegen.law.cn.answers.statements import Role, Said, Stance, Statement, Statements, Topic, sentence_start
from casegen.law.cn.answers.tidy import END, OPTION
from casegen.lexicon.cues import Cues

_TOPIC = Topic(
    "term_label",
    aside_before=("statute", "step", "aside"),
    aside_after=("served", "step_after", "question_after"),
    denial_before=("penalty_denial",),
    denial_after=("penalty_denial_after",),
    final_before=("final_term",),
    fallback=(Role.SUPPOSED, Role.REPORTED),
    single=True,
    claimed_by="demand",
    upheld_after="upheld_term",
)
_KINDS = ("term_label", "answer_label")
_LONGEST_BARE = 300
_BARE = re.compile(r"[\[【]?(\d{1,3}(?:\.\d{1,3})?)[\]】]?(?=\.?(?:$|[。;\n<}]|\)$| ?/>|,(?! ?\d)| ?\())")
_VALUE_START = re.compile(rf"(?:{ITEM}|{END}|{OPTION}|[\s\[【。:约]|大约)*")
_NEAR = 40
_REPRIEVE = (24,), (24.33,)  # months: two years, or 730 days
_CHARGE_ITEM = re.compile(rf"\n{ITEM}[^\n。,]{{2,25}}罪[,:]?(?:判处)?\Z")
_CASE_ITEM = re.compile(rf"\n{ITEM}[^\n]*:\Z")  # one of a list of cases
_VALUE_END = re.compile(r"左右|[。.,;\]】\n<(]| \(|$")
_REMARKED = re.compile(
    r"(?:有期徒刑|拘役)?(?:[\d.一二两三四五六七八九十零]+(?:年|个?月))+ ?\([^()\n]*"
)  # brackets after a term


class TermReader:
    def __init__(self, cues: Cues) -> None:
        self._penalties = PenaltyFinder(cues)
        self._statements: Statements[Term] = Statements(cues, _TOPIC)
        self._lead = cues.compile(f"{cues.source('term_lead')}{cues.source('term_gap')}{{0,4}}")
        self._refusal, self._item, self._ticked = cues["refusal"], cues["verdict_item"], cues["ticked_after"]
        self._combined, self._each = cues["combined_term"], cues["respectively"]
        self._topic, self._reprieved, self._pick = cues["term_topic"], cues["reprieved"], cues["picked_number"]
        self._closes = cues.compile(
            rf"{cues.source('hedge_after')}{{0,2}}(?:{cues.named('side_penalty')}|[,。;!\n<]|$)"
        )
        self._custody, self._defendant, self._verb = cues["custody"], cues["defendant_name"], cues["term_verb_after"]

    def __call__(self, text: str, fields: list[Field], acquittals: list[Statement]) -> Term | None:
        made, empty = self._made(text, fields)
        custody = any(one.kind == "kind_key" and self._custody.match(text, one.start) for one in fields)
        if not (custody or any(any(terms) and one.is_stated for one, terms in made)):
            made += empty
        made = without_early_finals(with_combined(text, made))
        if self._differs(text, made):
            return None
        made = self._without_reprieve(text, made)
        made += [(one._replace(stance=Stance(one.stance + 1)), ()) for one in acquittals]
        top = self._statements.settle(text, made)
        return self._agreed(text, top, made) if top else None

    def _without_reprieve(self, text: str, made: list[Made]) -> list[Made]:
        """Beside a reprieved sentence of death, two years under a label are the reprieve."""
        deaths = (
            one for one, terms in made if terms == ("death",) and one.role == Role.OWN and one.stance > Stance.DENIED
        )
        if not any(self._reprieved.match(text, one.at) for one in deaths):
            return made
        return [
            (one, ("death",) if terms in _REPRIEVE and one.stance >= Stance.LABELLED else terms) for one, terms in made
        ]

    def _made(self, text: str, fields: list[Field]) -> tuple[list[Made], list[Made]]:
        """The statements, and apart from them each fine or bare 0, which is the term only where there is no other."""
        found = [*self._bare(text, fields), *self._penalties(text)]
        kinds, replaced = _kinds(fields, found)
        kinds += self._heaviest(text, found)
        made: list[Made] = []
        empty: list[Made] = []
        for penalty in found if any(one.term is not None for one in found) else ():
            said = self._said(text, fields, penalty, penalty in kinds)
            if not said or said.field in replaced:
                continue
            one = self._statements.weigh(text, said)
            if penalty.term is None and self._each.before(text, penalty.start):
                made.append((one._replace(stance=max(one.stance, Stance.INFERRED)), ()))
            elif penalty.term is None:  # after "therefore", a range is often the statute's again
                made.append((one._replace(stance=Stance.STATED) if one.stance == Stance.INFERRED else one, ()))
            else:
                is_empty = penalty.term == 0 and penalty.kind in ("fine", "bare", "length")
                (empty if is_empty else made).append((one, (penalty.term,)))
        return made, empty

    def _heaviest(self, text: str, found: list[Penalty]) -> list[Penalty]:
        """Life or death is the term under any key, where the only number is a bare 0, or the length of its reprieve."""
        terms, is_bare = {one.term for one in found}, any(one.kind == "bare" for one in found)
        if terms == {"death", 24}:
            heavy = [one for one in found if self._reprieved.match(text, one.start)]
        elif is_bare and terms in ({0, "life"}, {0, "death"}):
            heavy = [one for one in found if one.term and _VALUE_END.match(text, one.end)]
        else:
            return []
        return [one for one in heavy if self._statements.weigh(text, Said(one.start, one.start, one.end)).is_stated]

    def _differs(self, text: str, made: list[Made]) -> bool:
        """Whether defendants who are named get different terms, and the firmest is not one for them all."""
        stated = sorted(
            ((one.stance, one.at, terms[0]) for one, terms in made if terms and one.is_stated),
            key=lambda one: one[:2],
        )
        terms, names = {}, []
        for _, at, term in stated if len(stated) > 1 else ():
            if names := [*self._defendant.finditer(text, sentence_start(text, at), at)]:
                terms[names[-1][0]] = term
        return bool(names) and len(set(terms.values())) > 1

    def _agreed(self, text: str, top: list[tuple[Statement, Term]], made: list[Made]) -> Term | None:
        """Terms for several defendants must be equal, and those for several charges need a combined one."""
        last, term = top[-1]
        if Stance.STATED < last.stance < Stance.LABELLED:
            top = top + self._further_items(text, last, made)
        if _is_contradicted(last, term, made):
            return None
        combined = [one for one in top if self._combined.before(text, one[0].at)]
        if len(top) == 1 or combined == top[-1:]:
            return term
        if last.stance < Stance.FINAL and are_for_several_charges(text, top):
            return None
        opening = sentence_start(text, last.at)
        if self._statements.sums_up(text, top[-2][0].at, top[-1][0].at):
            top = [one for one in top if one[0].at >= opening]
        return term if all(other == term for _, other in top) else None

    def _further_items(self, text: str, last: Statement, made: list[Made]) -> list[tuple[Statement, Term]]:
        """A verdict's opening words also govern its further items."""
        later = (one for one in made if one[0].at > last.at and one[0][1:] == (Role.OWN, Stance.STATED))
        items = (one for one in later if self._item.search(text, sentence_start(text, one[0].at), one[0].at))
        return [(one, term) for one, terms in items for term in terms]

    def _bare(self, text: str, fields: list[Field]) -> Iterator[Penalty]:
        """A number with no unit is months, where it is the whole answer or a label's whole value."""
        for field in fields or [Field("answer_label", 0, 0, len(text), "months", False)]:
            if field.kind not in _KINDS:
                continue
            picked = self._pick.search(text, field.start, field.end) if field.kind == _TOPIC.label else None
            if found := _BARE.match(text, picked.end() if picked else field.start):
                months = float(found[1]) * MONTHS[field.unit]
                alone = fields or not text[found.end() :].strip(".。") or text.startswith((END, "\n"), found.end())
                if alone and months <= _LONGEST_BARE:
                    yield Penalty(*found.span(), neat(months), "bare")
            elif field.kind == _TOPIC.label and not field.in_sentence and self._refusal.match(text, field.start):
                yield Penalty(field.start, field.end, None, "bare")

    def _said(self, text: str, fields: list[Field], penalty: Penalty, is_kind: bool) -> Said | None:
        """None for a length of time that nothing shows to be a penalty."""
        start, end, _, kind = penalty
        if is_kind or self._ticked.match(text, end):
            return Said(start, start, end, Stance.LABELLED)
        field = field_at(fields, start, _KINDS)
        alone = kind == "length" and bool(_VALUE_END.match(text, end))
        if _VALUE_START.fullmatch(text, field.start if field else 0, start):
            led = bool(field or alone or kind != "length")
        else:
            led = kind in ("exemption", "suspended") or bool(
                self._lead.before(text, start) or self._verb.match(text, end)
            )
        if not (led or _counts_unled(text, penalty, bool(field), alone) or self._is_on_topic(text, penalty)):
            return None
        if field and _REMARKED.fullmatch(text, field.start, start):
            return Said(start, start, end, Stance.MENTIONED)
        value_of = field if field and _is_value(text, field, start) else None
        return Said(start, start, end, Stance.STATED if led else Stance.MENTIONED, value_of)

    def _is_on_topic(self, text: str, penalty: Penalty) -> bool:
        """A length that is a clause to itself, soon after words on the verdict or before a fine."""
        start, end, term, kind = penalty
        closes = kind == "length" and term and text[start - 1] in ",:;。?/ \n" and self._closes.match(text, end)
        if not closes or _CASE_ITEM.search(text, max(0, start - _NEAR), start):
            return False
        return bool(closes["side_penalty"] or self._topic.search(text, max(0, start - _NEAR), start))


def _is_value(text: str, field: Field, at: int) -> bool:
    """A field's value is its first sentence, and each item that it lists for a charge."""
    return "。" not in text[field.start : at] or bool(_CHARGE_ITEM.search(text, max(0, at - _NEAR), at))


def _counts_unled(text: str, penalty: Penalty, in_field: bool, alone: bool) -> bool:
    start, end, term, kind = penalty
    closes = not text[end:].strip("。.") or END in text[end : end + len(END) + 1]
    worded = kind not in ("length", "fine") and (in_field or closes)
    listed = alone and closes and (text[start - 1] in ",;/ \n" or END in text[end:])
    return kind == "named" or worded or listed or (term is None and in_field)


def _is_contradicted(last: Statement, term: Term, made: list[Made]) -> bool:
    """Whether another term follows one that was merely stated, if only in passing."""
    later = (terms for one, terms in made if one.at > last.at and one[1:] == (Role.OWN, Stance.MENTIONED))
    return last.stance == Stance.STATED and any(terms not in ((), (term,)) for terms in later)


def _kinds(fields: list[Field], found: list[Penalty]) -> tuple[list[Penalty], list[Field]]:
    """The penalties that fields name as the kind, and the fields beside them, whose number is then no custody."""
    kinds, replaced = [], []
    for at, field in enumerate(fields):
        if field.kind == "kind_key" and (named := [one for one in found if one.start == field.start]):
            kinds += named
            beside = (*fields[at + 1 : at + 2], *fields[max(at - 1, 0) : at])
            if named[0].kind != "fine":
                replaced += [one for one in beside if one.kind == _TOPIC.label][:1]
    return kinds, replaced
