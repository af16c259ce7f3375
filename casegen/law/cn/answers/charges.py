"""The charges that an answer settles on."""

import re
from collections.abc import Iterator
from itertools import takewhile

from casegen.law.cn.answers.charge_lists import ChargeLists
from casegen.law.cn.answers.charge_names import NAME_END, SUFFIX, ChargeNames
from casegen.law.cn.answers.fields import BLOCK, ITEM, Field, field_at
from casegen.law.cn.answers.statements import Role, Said, Stance, Statement, Statements, Topic
from casegen.law.cn.answers.tidy import END
from casegen.lexicon.cues import Cues

_TOPIC = Topic(
    "charge_label",
    aside_before=("statute", "aside"),
    aside_after=("question_after", "aside_after"),
    denial_before=("denial",),
    denial_after=("denial_after",),
    final_before=("final_charge",),
    level=(Stance.INFERRED,),
    fallback=(Role.PROSECUTION, Role.SUPPOSED, Role.REPORTED),
    upheld_after="upheld_charge",
)
_LINE = re.compile(rf"(?:\A|\n|{END})(?=[^\n])")
_NUMBERED = re.compile(ITEM)
_NUMBERED_LINES = re.compile(ITEM + BLOCK.pattern)
_OPENING_WORDS = re.compile(rf".+[^{SUFFIX}],[^,;。:\n<]{{9}}")
_HEADING_END = re.compile(r"[。.:\n<,;]|$|\d{3}")
_SUFFIXED_CLAUSE = re.compile(rf"[^,;。:\n]{{2,25}}(?<![的之]){NAME_END}(?:[。,】]|$)")
_NAME = r"[^,;。:\n<\[(]{2,12}"
_MARKED_LIST = re.compile(
    rf"({_NAME}(?:[,;]{_NAME}){{0,5}});?{END}(?:[;、 ]?{_NAME}{END}){{0,5}}"
)  # the marks show it to be a list
_NEXT_ITEM = re.compile(rf"{ITEM}|{_MARKED_LIST.pattern}")
_BARE_END = r"(?:[,。;(]|论|的罪名|而非|而不是)"
_FACTS_BELOW = re.compile(rf"\n+{ITEM}?\d{{4}}年")
_BRIEF = 60
_Settled = tuple[Statement, str]
_Made = tuple[Statement, tuple[str, ...]]


class ChargeReader:
    def __init__(self, names: ChargeNames, cues: Cues) -> None:
        self._names, self._list = names, ChargeLists(names, cues)
        self._statements: Statements[str] = Statements(cues, _TOPIC)
        self._lead = cues.compile(cues.named("charge_lead", "weak_charge_lead"))
        self._alternative = cues.compile(f"[,( ]{{0,2}}{cues.source('alternative')}")
        self._addition, self._refusal, self._verb = cues["addition"], cues["refusal"], cues["charge_verb_after"]
        self._second = cues.compile(f"{SUFFIX},?{cues.source('alternative')}")
        self._firm_lead = cues["charge_lead"]
        self._conduct = cues.compile(rf"[^,;。\n{SUFFIX}]{{2,30}},{cues.source('conduct_lead')}")
        self._added = cues.compile(rf"{cues.source('addition')}[^。]{{0,30}}")
        self._several, self._open = cues["several_charges"], cues["open_after"]
        self._overruling = cues.compile(cues.named("final_charge", "correction"))

    def __call__(
        self, text: str, fields: list[Field], acquittals: list[Statement], cited: tuple[str, ...]
    ) -> tuple[str, ...]:
        made = [one for field in fields for one in self._labelled(text, field)]
        if not any(
            one.role == Role.OWN and one.stance >= Stance.LABELLED for one, _ in made
        ) or self._overruling.search(text):
            made += self._in_prose(text, fields)
            made += self._before_verbs(text, made)
            made += self._merely_named(text, made)
        settled = self._statements.settle(text, [*made, *((one, ()) for one in acquittals)])
        settled = self._narrowed(text, settled, cited)
        *names, last = list(dict.fromkeys(name for _, name in settled)) or [""]
        if backed := () if acquittals else self._completed(text, made, settled, cited):
            return backed
        cut_short = names and text.endswith(last) and text.count(last) > 1 and not self._names.known(last)
        return tuple(names if cut_short or not last else [*names, last])

    def _narrowed(self, text: str, settled: list[_Settled], cited: tuple[str, ...]) -> list[_Settled]:
        """Prose may pass other charges on its way to the only one whose article it applies."""
        last = [(one, name) for one, name in settled if one.at == settled[-1][0].at]
        backed = {name for _, name in settled if self._names.article(name) in cited}
        if len(last) != 1 or backed != {last[0][1]} or last[0][0].stance > Stance.INFERRED:
            return settled
        joined = self._several.search(text) or self._added.before(text, last[0][0].at)
        return settled if joined else last

    def _completed(
        self, text: str, made: list[_Made], settled: list[_Settled], cited: tuple[str, ...]
    ) -> tuple[str, ...]:
        """The charges that articles back, where prose states none outright, or only some of those that it punishes."""
        names, firmest = {name for _, name in settled}, max((one.stance for one, _ in settled), default=Stance.DENIED)
        if len(names) < 2 and not any(one.is_stated for one, _ in settled):
            return self._backed(text, made, cited)
        backed = self._backed(text, made, cited) if firmest <= Stance.INFERRED and self._several.search(text) else ()
        return backed if names < set(backed) else ()

    def _backed(self, text: str, made: list[_Made], cited: tuple[str, ...]) -> tuple[str, ...]:
        """Those that the answer names and whose articles it applies: one, or several that it punishes together."""
        if not cited or any(one.role == Role.OWN and not names for one, names in made) or self._refusal.search(text):
            return ()
        denied = {name for one, names in made if one[1:] == (Role.OWN, Stance.DENIED) for name in names}
        named = dict.fromkeys([*(name for _, names in made for name in names), *self._all_named(text, cited)])
        backed = tuple(name for name in named if self._names.article(name) in cited and name not in denied)
        distinct = len(set(map(self._names.article, backed))) == len(backed)
        return backed if len(backed) == 1 or (distinct and self._several.search(text)) else ()

    def _all_named(self, text: str, cited: tuple[str, ...]) -> list[str]:
        """A charge of a cited article needs no suffix."""
        bare = [name for name in self._names.defined_by(cited) if name in text and re.search(name + _BARE_END, text)]
        return [name for _, _, name in self._names.named(text)] + bare

    def _made(self, text: str, said: Said, names: tuple[str, ...]) -> _Made:
        """A choice between charges names none."""
        one, other = self._statements.weigh(text, said), self._alternative.match(text, said.end)
        is_choice = (other and self._list(text, other.end())[0]) or self._second.before(text, said.lead)
        return one, () if (is_choice or self._open.match(text, said.end)) and one.stance > Stance.DENIED else names

    def _labelled(self, text: str, field: Field) -> Iterator[_Made]:
        listed, value = field.kind == _TOPIC.label, text[: field.end]
        if not listed and field.kind != "answer_label":
            return
        if charge := self._after_conduct(value, field):
            yield charge
            yield from self._further(text[: _list_end(text, field)], field, charge[0].at) if listed else ()
            return
        if listed and (marked := _MARKED_LIST.match(text, field.start)) and marked.end(1) == field.end:
            value = text[: field.start] + marked[0].replace(END, ";").replace(",", ";").replace(";、", ";")
            names, end = self._list.whole(value, field.start)
        else:
            names, end = self._list(value, field.start, listed)
        said = Said(field.start, field.start, end, Stance.CONCLUDED, field)
        if not names:
            if listed and not field.in_sentence and self._refusal.match(value, field.start):
                yield self._made(value, said, ())
        elif _OPENING_WORDS.fullmatch(value, field.start, end + 10) and not any(map(self._names.known, names)):
            return
        elif listed or _HEADING_END.match(value, end) or self._alternative.match(value, end):
            yield self._made(value, said, names)
            yield from self._further(text[: _list_end(text, field)], field, end) if listed else ()

    def _after_conduct(self, value: str, field: Field) -> _Made | None:
        """罪名:持刀劫取财物,构成抢劫罪."""
        if not (lead := self._conduct.match(value, field.start)):
            return None
        conduct, _, leading = lead[0].partition(",")
        if self._names.known(conduct) and not self._firm_lead.search(leading):  # 盗窃,属于侵犯财产罪
            return None
        names, end = self._list(value, lead.end(), known_only=not _SUFFIXED_CLAUSE.match(value, lead.end()))
        return self._made(value, Said(field.start, lead.end(), end, Stance.CONCLUDED, field), names) if names else None

    def _further(self, value: str, field: Field, end: int) -> Iterator[_Made]:
        """A label's other charges: added after a semicolon, or in a list whose items have their reasons."""
        stop = end + len(value[end:].partition("。")[0]) if value.startswith(";", end) else end
        for lead in self._lead.finditer(value, end, stop):
            names, after = self._list(value, lead.end(), known_only=True)
            if names and self._addition.before(value, lead.start()):
                yield self._made(value, Said(*lead.span(), after, Stance.CONCLUDED, field), names)
        itemised = _NUMBERED.match(value, field.start) or value[field.start - 1] == "\n"
        while itemised and (start := value.find("\n", end) + 1):
            names, end = self._list(value, start)
            if names and _HEADING_END.match(value, end):
                yield self._made(value, Said(start, start, end, Stance.CONCLUDED, field), names)

    def _in_prose(self, text: str, fields: list[Field]) -> list[_Made]:
        """After a lead, or at the head of a line. What is added to a statement is as firm as that."""
        made: list[_Made] = []
        last = None
        for lead, start, form in self._starts(text):
            next_item = form == "line" and last and _NEXT_ITEM.match(text, start)
            firm = form == "charge_lead" or not start
            is_only = form == "weak_charge_lead" and not made and _SUFFIXED_CLAUSE.match(text, start)
            names, end = self._list(text, start, known_only=not any((firm, next_item, is_only, not lead)))
            if not names or (form == "line" and not self._is_own_line(text, start, end, bool(last))):
                continue
            field = None if form == "line" else field_at(fields, start, ("answer_label",))
            stance = Stance.CONCLUDED if field else Stance.STATED if firm else Stance.MENTIONED
            if last and (next_item or (firm and self._addition.before(text, lead))):
                stance = max(stance, last.stance)
            if not all(map(self._names.known, names)) and self._runs_over_lead(text, start, end):
                continue
            made.append(self._made(text, Said(lead, start, end, stance), names))
            if _stands(made[-1][0]):
                last = made[-1][0]
        return made

    def _is_own_line(self, text: str, start: int, end: int, after_statement: bool) -> bool:
        """Whether a charge at the head of a line stands alone, and is no heading in the case restated."""
        bare = SUFFIX not in text[start:end]
        if bare and _NUMBERED.match(text, start) and _FACTS_BELOW.match(text, end):
            return False
        if text[end - 1] in "]】" or (bare and self._verb.match(text, end)):
            return True
        restated = start and not after_statement and bare and len(text) > _BRIEF and not text.startswith(END, end)
        return bool(_HEADING_END.match(text, end)) and not restated

    def _runs_over_lead(self, text: str, start: int, end: int) -> bool:
        """Whether words on no list only lead up to a name, as 定 does in 定盗窃罪."""
        leads = takewhile(lambda lead: lead.end() < end, self._lead.finditer(text, start))
        return any(self._list(text, lead.end(), known_only=True)[1] == end for lead in leads)

    def _starts(self, text: str) -> list[tuple[int, int, str | None]]:
        leads = [(lead.start(), lead.end(), lead.lastgroup) for lead in self._lead.finditer(text)]
        return sorted(leads + [(line.end(), line.end(), "line") for line in _LINE.finditer(text)])

    def _before_verbs(self, text: str, made: list[_Made]) -> list[_Made]:
        """Names that their verb follows. It picks one of those that were only mentioned, unless all are punished."""
        if not self._verb.search(text):
            return []
        several = self._several.search(text)
        named = [(start, end, name) for start, end, name in self._names.named(text) if self._verb.match(text, end)]
        starts = {start for start, _, _ in named}
        firmest = max((one.stance for one, _ in made if one.at in starts and _stands(one)), default=Stance.MENTIONED)
        stance = max(firmest, Stance.STATED) if several else Stance.STATED  # each is as firm as the first
        seen = {name for one, names in made if _is_settled(one, firmest if several else None) for name in names}
        return [
            (self._statements.weigh(text, Said(start, start, end, stance)), (name,))
            for start, end, name in named
            if name not in seen
        ]

    def _merely_named(self, text: str, made: list[_Made]) -> list[_Made]:
        """With no other statement, the one charge that is named and not denied."""
        if any(one.role != Role.ASIDE and one.stance > Stance.DENIED for one, _ in made):
            return []
        seen = {name for _, names in made for name in names}
        found: list[_Made] = [
            (self._statements.weigh(text, Said(start, start, end, Stance.MENTIONED)), (name,))
            for start, end, name in self._names.named(text)
            if name not in seen
        ]
        denials = [one for one in found if one[0].stance == Stance.DENIED]
        denied = {names for one, names in denials if one.role == Role.OWN}
        named = {names: one for one, names in found if _stands(one) and names not in denied}
        return denials + [
            (one._replace(stance=Stance.MENTIONED), names) for names, one in named.items() if len(named) == 1
        ]


def _stands(one: Statement) -> bool:
    return one.role == Role.OWN and one.stance > Stance.DENIED


def _is_settled(one: Statement, firmest: Stance | None) -> bool:
    """Whether a verb adds nothing to a statement. `firmest` is that of several charges that are punished together."""
    if firmest is None:
        return one.stance != Stance.MENTIONED
    return one.stance == Stance.DENIED or (_stands(one) and one.stance >= firmest)


def _list_end(text: str, field: Field) -> int:
    """A numbered list goes on past a label inside one of its items."""
    items = _NUMBERED_LINES.match(text, field.start)
    return max(field.end, items.end()) if items and not text.startswith(END, field.end) else field.end
