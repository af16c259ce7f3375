"""One text of a case, with the values that conditions and wordings read."""

import math
from collections.abc import Callable
from dataclasses import replace
from operator import attrgetter
from typing import Any

from casegen.core import Case, Edit, Json, KeyedRandom, digest
from casegen.core.analysed_text import AnalysedText, TextTools
from casegen.core.capabilities.editing import (
    PURPOSES,
    Circumstances,
    CircumstanceWords,
    Cutting,
    Editing,
    Genders,
    Retelling,
    Roles,
)
from casegen.core.jurisdiction import Jurisdiction
from casegen.core.packs import required
from casegen.core.roles import OTHER_ROLES
from casegen.core.skip import Absent, Skip, first_made
from casegen.dsl.declarations.case_parts import CASE_VALUES, Addition, Guard, Phrase
from casegen.generate.templates.drawing import draw_slots
from casegen.lexicon import Lexicon

_NO_WORDING = "no wording suits the charge"
LABEL_VALUES: dict[str, Callable[[Case], Any]] = {
    "original": lambda case: case.fact,
    **dict.fromkeys(("charge", "charges"), lambda case: case.charges),
    "articles": lambda case: tuple(int(article) if article.isdecimal() else article for article in case.articles),
    "term": lambda case: case.term and (case.term.months if case.term.kind == "months" else math.inf),
    "penalty": lambda case: case.term and case.term.kind,
    "exempt": lambda case: bool(case.exempt),
    "exemption_known": lambda case: case.exempt is not None,
    **{name: attrgetter(name) for name in ("fine", "odd_days", "untold")},
}


class GuardSkip(Skip):
    """A condition in the rules keeps the case out."""

    def __init__(self, guard: Guard, case: "AnalysedCase") -> None:
        super().__init__(guard.reason)
        self.guard, self.case = guard, case


class GuardAbsent(GuardSkip, Absent):
    """By an edit's own `unless`."""


class AnalysedCase(AnalysedText):
    def __init__(self, case: Case, text: str, jurisdiction: Jurisdiction, tools: TextTools) -> None:
        super().__init__(text, jurisdiction.language, tools, case.charges, case.defendants)
        self.case, self.jurisdiction = case, jurisdiction
        self._verdicts: dict[Guard, bool] = {}

    def of(self, text: str) -> "AnalysedCase":
        return self if text == self.text else AnalysedCase(self.case, text, self.jurisdiction, self.tools)

    @property
    def editing(self) -> Editing:
        return required(self.language.editing, self.language.name, "edit a case or find a circumstance in it")

    @property
    def circumstances(self) -> Circumstances:
        return required(self.editing.circumstances, self.language.name, PURPOSES["circumstances"])

    @property
    def roles(self) -> Roles:
        return required(self.editing.roles, self.language.name, PURPOSES["roles"])

    @property
    def cutting(self) -> Cutting:
        return required(self.editing.cutting, self.language.name, PURPOSES["cutting"])

    @property
    def retelling(self) -> Retelling:
        return required(self.editing.retelling, self.language.name, PURPOSES["retelling"])

    @property
    def genders(self) -> Genders:
        return required(self.editing.genders, self.language.name, PURPOSES["genders"])

    def __contains__(self, name: str) -> bool:
        return name in CASE_VALUES

    def __getitem__(self, name: str) -> Any:
        match name:
            case "case":
                return self
            case "facts":
                return self.text
            case "defendants" | "victims":
                return self.names(name[:-1])
            case "anonymised":
                return self.case.anonymised
            case "others":
                return self.names(None)
            case "defendant" | "victim":
                return self.written(self.only(name))
            case "first_date" | "last_date":
                if not self.periods:
                    raise Skip("the facts give no date")
                return min(p.first for p in self.periods) if name == "first_date" else max(p.last for p in self.periods)
        if name in OTHER_ROLES:
            return self.written(self.roles.holder(self, name))
        return LABEL_VALUES[name](self.case)

    def holds(self, guard: Guard) -> bool:
        if guard not in self._verdicts:
            self._verdicts[guard] = bool(guard.condition(self))
        return self._verdicts[guard]

    def pass_guards(self, guards: tuple[Guard, ...]) -> None:
        for guard in guards:
            if self.holds(guard):
                raise GuardSkip(guard, self)

    def has(self, circumstance: CircumstanceWords) -> bool:
        return self.circumstances.is_present(self, circumstance)

    def _fill(self, phrase: Phrase, key: str, values: Json) -> str:
        given = {name: values[name] if name in values else self[name] for name in phrase.needs}
        return phrase.wording.fill(draw_slots(phrase.slots, given, key))

    def filled(self, words: str, fills: Addition | None, key: str, groups: Json) -> str:
        """Words to write, with their values and groups."""
        phrase = next((one for one in fills.phrases if one.entry.text == words), None) if fills else None
        return self._fill(phrase, key, groups) if phrase else words

    def all_filled(self, words: Lexicon, fills: Addition, key: str) -> Lexicon:
        if not fills.phrases:
            return words
        return Lexicon(words.name, (replace(row, text=self.filled(row.text, fills, key, {})) for row in words.entries))

    def insertion(self, addition: Addition, rule: str, key: str, values: Json) -> Edit:
        """Of the first wording, in the seed's order, for which the case has the names, the dates and a place."""

        def placed(phrase: Phrase) -> Edit:
            words = self._fill(phrase, key, values)
            placements = KeyedRandom(key, "placement").shuffled(phrase.placements)
            return first_made(lambda at: self.editing.insert(self, words, at, rule), placements, Skip(_NO_WORDING))

        phrases = KeyedRandom(key, "wording").shuffled(addition.phrases)
        ranks = {pair: digest(key, pair) for pair in {phrase.pair for phrase in phrases}}
        phrases.sort(key=lambda phrase: ranks[phrase.pair])
        return first_made(placed, (one for one in phrases if one.entry.holds_for(self.charges)), Skip(_NO_WORDING))
