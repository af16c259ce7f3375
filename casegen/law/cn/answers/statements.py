"""What an answer says, in what role and with what stance, and the one rule that settles it.

A topic's finder only says what stands where. The role and the stance come from the lexicons' cues around it.
"""

import re
from collections.abc import Hashable, Iterable
from enum import Enum, IntEnum, auto
from typing import Generic, NamedTuple, TypeVar

from casegen.law.cn.answers.fields import Field
from casegen.law.cn.answers.tidy import END
from casegen.lexicon.cues import Cues, Match

T = TypeVar("T", bound=Hashable)
_SENTENCE_END = re.compile(rf"(?s:.*)(?:[。!?]|(?<!:)(?<!:\n)\n|(?:(?<=[a-z]{{3}})(?<!art)|(?<=\)))\. |{END})")
_MARKED = re.compile(rf"[。.\]】]?{END}")
_LENGTH = re.compile("罪.{0,9}[年月].{0,30}罪")
_BRACKETS_CLOSE = re.compile(r"[^()]{4,}\)[^:]")
_REST_OF_CLAUSE = re.compile("[^,:]+(?=,)")
_REACH = 160
_AHEAD = 50  # a cue may look past the statement


class Role(Enum):
    OWN = auto()
    PROSECUTION = auto()
    DEFENCE = auto()
    SUPPOSED = auto()
    REPORTED = auto()  # a conviction with no date, which may be this one
    ASIDE = auto()  # an earlier conviction, a statute's wording, an example, a step of the working


class Stance(IntEnum):
    DENIED = auto()
    MENTIONED = auto()
    STATED = auto()
    INFERRED = auto()
    CONCLUDED = auto()
    LABELLED = auto()
    FINAL = auto()
    MARKED = auto()  # followed by the end-of-answer mark


# Cues that govern the rest of their sentence.
_ROLES = {
    "prior": Role.ASIDE,
    "reported": Role.REPORTED,
    "example": Role.ASIDE,
    "defence": Role.DEFENCE,
    "condition": Role.SUPPOSED,
    "prosecution": Role.PROSECUTION,
}
_STANCES = {"own": Stance.STATED, "inference": Stance.INFERRED, "conclusion": Stance.CONCLUDED}


class Topic(NamedTuple):
    """The lexicon roles of the cues that stand right before or after a statement on this topic."""

    label: str
    aside_before: tuple[str, ...] = ()
    aside_after: tuple[str, ...] = ()
    denial_before: tuple[str, ...] = ()
    denial_after: tuple[str, ...] = ()
    final_before: tuple[str, ...] = ()
    level: tuple[Stance, ...] = ()  # stances that count as STATED: a list's items come one by one
    fallback: tuple[Role, ...] = ()  # who is heard where the answer says nothing of its own
    single: bool = False
    claimed_by: str = ""  # without such a cue, a party is only mentioned, and claims nothing
    upheld_after: str = ""  # an earlier court's word is then the answer's own


class Said(NamedTuple):
    """Where something stands: its leading words start at `lead`, and it is the value of `field`."""

    lead: int
    start: int
    end: int
    stance: Stance = Stance.STATED  # by its form alone
    field: Field | None = None


class Statement(NamedTuple):
    at: int
    role: Role
    stance: Stance

    @property
    def is_stated(self) -> bool:
        """In the answer's own voice, and not in passing."""
        return self.role is Role.OWN and self.stance >= Stance.STATED


class Statements(Generic[T]):
    """One topic's statements. One with no values leaves the matter open: a range, a choice, a refusal."""

    def __init__(self, cues: Cues, topic: Topic) -> None:
        self._topic = topic
        self._governing = cues.compile(cues.named(*_ROLES, *_STANCES, "after_prior"))
        self._aside_before, self._aside_after, self._denial_before, self._denial_after = (
            cues.compile("|".join(map(cues.source, roles)) or "(?!)") for roles in topic[1:5]
        )
        final = "|".join(map(cues.source, topic.final_before)) or "(?!)"
        self._final = cues.compile(rf"(?:{final})(?::[^,;。\n]{{2,20}},|:?\n)?[^,;。\n]{{0,25}}")
        self._ruling = cues.compile(cues.named("rejection", "acceptance", "next_claim"))
        self._tentative, self._firm = cues["tentative_label"], cues["firm_label"]
        self._candidate = cues["candidate_label"]
        self._ground, self._runs_on, self._noun = cues["ground"], cues["ground_runs_on"], cues["referred_to"]
        self._upheld, self._claim = cues[topic.upheld_after], cues[topic.claimed_by]
        self._correction, self._refusal = cues["correction"], cues["refusal"]

    def weigh(self, text: str, said: Said) -> Statement:
        role, stance = self._in_sentence(text, said.start)
        if role in (Role.PROSECUTION, Role.DEFENCE) and not self._is_claimed(text, said.start):
            role = Role.OWN
        denied = bool(self._denial_before.before(text, said.lead) or self._denial_after.match(text, said.end))
        if role == Role.ASIDE and self._upheld.match(text, said.end):
            role = Role.OWN
        elif self._aside_before.before(text, said.lead) or self._aside_after.match(text, said.end):
            role = Role.ASIDE
        elif role in (Role.PROSECUTION, Role.DEFENCE) and not self._denial_after.match(text, said.end):
            ruling = self._ruling.search(text, said.end, said.end + _REACH)
            if ruling and not ruling["next_claim"]:
                if denied == bool(ruling["rejection"]):
                    return Statement(said.start, Role.OWN, Stance.MENTIONED)
                denied = True
            elif _MARKED.match(text, said.end) and role == Role.PROSECUTION:
                role = Role.OWN
        return Statement(said.start, role, Stance.DENIED if denied else self._firmness(text, said, stance))

    def _is_claimed(self, text: str, at: int) -> bool:
        return not self._topic.claimed_by or bool(self._claim.search(text, sentence_start(text, at), at))

    def _in_sentence(self, text: str, at: int) -> tuple[Role, Stance]:
        """Another's words last until the answer speaks for itself again."""
        stance, other, opening = Stance.STATED, "", sentence_start(text, at)
        for cue in self._governing.finditer(text, opening, at + _AHEAD):
            if cue.end() > at:
                break
            name = cue.lastgroup or ""
            if name in _STANCES:
                stance, other = max(stance, _STANCES[name]), other if _goes_on(name, other) else ""
            elif name in _ROLES:
                stays = (other, name) == ("prior", "reported") or self._has_lapsed(text, opening, cue, at)
                other = other if stays else name
            elif other in ("prior", "reported"):
                other = ""
        return _ROLES.get(other, Role.OWN), stance

    def _has_lapsed(self, text: str, opening: int, found: Match, at: int) -> bool:
        """A cue reaches no further than its brackets, or a clause that only refers to it: 鉴于指控, 指控的数额."""
        cue = found.start()
        if _BRACKETS_CLOSE.match(text, cue, at) and text.rfind("(", opening, cue) > text.rfind(")", opening, cue):
            return True
        clause = _REST_OF_CLAUSE.match(text, cue, at)
        if not clause or self._runs_on.match(text, clause.end()):
            return False
        return bool(self._ground.before(text, cue) or (found["prosecution"] and self._noun.match(text, found.end())))

    def _firmness(self, text: str, said: Said, stance: Stance) -> Stance:
        field = said.field
        shared = field and _LENGTH.search(
            text, _value_start(text, field), said.start
        )  # the mark closes more than this statement
        if self._topic.single and _MARKED.match(text, said.end) and not shared:
            return Stance.MARKED
        if self._final.before(text, said.start):
            return max(said.stance, Stance.FINAL)
        if field and self._candidate.before(text, field.label_start):
            return Stance.STATED if self._topic.single else Stance.MENTIONED
        if field and self._tentative.before(text, field.label_start):
            return Stance.STATED
        if field and not field.in_sentence:
            stance = Stance.LABELLED if field.kind == self._topic.label else Stance.CONCLUDED
        elif field and self._firm.match(text, field.label_start):
            stance = max(stance, Stance.INFERRED)
        if said.stance == Stance.MENTIONED and stance < Stance.CONCLUDED:
            return Stance.MENTIONED
        return max(stance, said.stance)

    def settle(self, text: str, made: Iterable[tuple[Statement, tuple[T, ...]]]) -> list[tuple[Statement, T]]:
        """The values of the firmest statements that stand, in order: none if the answer leaves the matter open."""
        ordered = sorted(made, key=lambda one: one[0].at)
        if not (standing := self._standing(text, ordered)):
            return []
        best = max(self._weight(one) for one, _ in standing)
        top = [(one, value) for one, value in standing if self._weight(one) == best]
        if best <= Stance.MENTIONED and self._is_guess(text, top):
            return []
        since = top[-1][0].at if best >= Stance.MENTIONED + (not self._topic.single) else -1
        doubts = (one for one, values in ordered if not values and one.at > since and one.role == Role.OWN)
        return (
            [] if any(self._weight(one) >= max(best + self._topic.single, Stance.MENTIONED) for one in doubts) else top
        )

    def _standing(self, text: str, made: list[tuple[Statement, tuple[T, ...]]]) -> list[tuple[Statement, T]]:
        """What is neither denied nor corrected, of the first role that has any."""
        each = [(one, value) for one, values in made for value in values]
        denied = {value: one.at for one, value in each if one.role == Role.OWN and one.stance == Stance.DENIED}
        for role in (Role.OWN, *self._topic.fallback):
            if kept := [(one, v) for one, v in each if one.role == role and not _is_withdrawn(one, denied.get(v))]:
                corrections = [one.start() for one in self._correction.finditer(text, kept[0][0].at, kept[-1][0].at)]
                return [one for one in kept if not corrections or one[0].at > corrections[-1]]
        return []

    def _is_guess(self, text: str, top: list[tuple[Statement, T]]) -> bool:
        """What is said in passing does not count beside a refusal, nor do suppositions that differ."""
        return bool(self._refusal.search(text)) or (top[0][0].role == Role.SUPPOSED and len({v for _, v in top}) > 1)

    def sums_up(self, text: str, earlier: int, at: int) -> bool:
        """Whether a statement replaces an equally firm one. Separate paragraphs may be on separate defendants."""
        stance = self._in_sentence(text, at)[1]
        return stance == Stance.CONCLUDED or (stance == Stance.INFERRED and "\n" not in text[earlier:at])

    def _weight(self, statement: Statement) -> int:
        if statement.role != Role.OWN:
            return 0
        return Stance.STATED if statement.stance in self._topic.level else statement.stance


def _value_start(text: str, field: Field) -> int:
    """A label within a sentence may stand inside another's value."""
    return sentence_start(text, field.start) if field.in_sentence else field.start


def _goes_on(cue: str, other: str) -> bool:
    """A party's argument may have its own "therefore"."""
    return cue == "inference" and other == "defence"


def _is_withdrawn(statement: Statement, denied_at: int | None) -> bool:
    """A denial withdraws what prose said before it, and any passing mention."""
    if denied_at is None or statement.stance >= Stance.LABELLED:
        return statement.stance == Stance.DENIED
    return statement.at <= denied_at or statement.stance <= Stance.MENTIONED


def sentence_start(text: str, at: int) -> int:
    """A line that ends in a colon belongs with the next."""
    earliest = max(0, at - _REACH)
    found = _SENTENCE_END.match(text, earliest, at)
    return found.end() if found else earliest
