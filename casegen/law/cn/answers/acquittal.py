"""Where an answer acquits, which leaves it with neither a charge nor a term."""

from casegen.law.cn.answers.fields import Field
from casegen.law.cn.answers.statements import Role, Said, Stance, Statement, Statements, Topic
from casegen.lexicon.cues import Cues

_TOPIC = Topic("", ("statute",), ("question_after",), ("denial", "penalty_denial"), ("denial_after",))


class Acquittals:
    def __init__(self, cues: Cues) -> None:
        self._statements: Statements[str] = Statements(cues, _TOPIC)
        self._cue = cues.compile(cues.named("not_guilty_field", "unproven_field", "acquittal"))

    def __call__(self, text: str, fields: list[Field]) -> list[Statement]:
        """One in prose overrules the prose before it. One in a field overrules the other fields, wherever they are."""
        found = []
        for cue in self._cue.finditer(text) if "罪" in text or "guilt" in text or "acquit" in text else ():
            one = self._statements.weigh(text, Said(cue.start(), cue.start(), cue.end()))
            if not one.is_stated or (cue["unproven_field"] and not _follows_only_charge(fields, one.at)):
                continue
            if not cue["acquittal"] or any(f.start == one.at and not f.in_sentence for f in fields):
                found.append(Statement(len(text), Role.OWN, Stance.FINAL))
            else:
                found.append(one._replace(stance=max(one.stance, Stance.CONCLUDED)))
        return found


def _follows_only_charge(fields: list[Field], at: int) -> bool:
    starts = [field.start for field in fields if field.kind == "charge_label" and not field.in_sentence]
    return len(starts) == 1 and starts[0] < at
