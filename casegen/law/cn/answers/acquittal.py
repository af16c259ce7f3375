"""Where an answer acquits, which leaves it with neither a charge nor a term."""

from casegen.law.cn.answers.fields import Field
from casegen.law.cn.answers.statements import Role, Said, Stance, Statement, Statements, Topic
from casegen.lexicon.cues import Cues

_TOPIC = Topic("", ("statute",), ("question_after",), ("denial", "penalty_denial"), ("denial_after",))
_MARKS = ("罪", "责任", "guilt", "acquit", "convict", "liable")  # most answers need no search


class Acquittals:
    def __init__(self, cues: Cues) -> None:
        self._statements: Statements[str] = Statements(cues, _TOPIC)
        self._no_term = cues["no_term_field"]
        denied = rf"{cues.named('guilt_label', 'proof_label')}[:=?\]】]{cues.source('negative_value')}"
        self._cue = cues.compile(f"{denied}|{cues.named('not_guilty_field', 'acquittal')}")

    def __call__(self, text: str, fields: list[Field]) -> list[Statement]:
        """One in prose overrules the prose before it. One in a field overrules the other fields, wherever they are."""
        found = []
        for cue in self._cue.finditer(text) if any(mark in text for mark in _MARKS) else ():
            end = cue.end() if cue["acquittal"] else cue.start()  # a field's reasons deny the charge, not the field
            one = self._statements.weigh(text, Said(cue.start(), cue.start(), end))
            if not cue["acquittal"] and one.role == Role.PROSECUTION:  # the field before it held the indictment
                one = one._replace(role=Role.OWN)
            if not one.is_stated or (cue["proof_label"] and not _has_one_charge(fields)):
                continue
            if not cue["acquittal"] or self._settles_fields(text, fields, one.at):
                found.append(Statement(len(text), Role.OWN, Stance.FINAL))
            else:
                found.append(one._replace(stance=max(one.stance, Stance.CONCLUDED)))
        return found

    def _settles_fields(self, text: str, fields: list[Field], at: int) -> bool:
        """It is a field's value, or the reason why no charge has a term."""
        if any(field.start == at and not field.in_sentence for field in fields):
            return True
        terms = [field for field in fields if field.kind == "term_label" and not field.in_sentence]
        return bool(terms) and all(self._no_term.match(text, field.start) for field in terms)


def _has_one_charge(fields: list[Field]) -> bool:
    return sum(field.kind == "charge_label" and not field.in_sentence for field in fields) <= 1
