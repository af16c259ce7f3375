"""Which of a model's drafts are fit to be cases."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from casegen.core import Case
from casegen.core.analysed_text import TextTools
from casegen.core.capabilities.drafting import DraftRules
from casegen.core.packs import required
from casegen.core.skip import Skip
from casegen.dsl.loading.rules import standard_screening
from casegen.generate.edits.analysed_case import AnalysedCase
from casegen.generate.edits.screening import screen
from casegen.lexicon import Lexicons

NEAR = 0.6  # the share of the shorter text's three-character pieces that the other has too
_MARKUP = re.compile(r"^\s*(?:```.*|#+ .*|-{3,}|>)|\*\*", re.M)
_NOT_WORDS = re.compile(r"[\W_]+")


def draft_rules(lexicons: Lexicons) -> DraftRules:
    pack = lexicons.jurisdiction()
    return required(pack.draft_rules, pack.name, "draft cases")


class DraftFilter:
    def __init__(self, project: Path, lexicons: Lexicons) -> None:
        self._rules, self._tools = draft_rules(lexicons), TextTools(lexicons)
        self._jurisdiction = lexicons.jurisdiction()
        self._screening = standard_screening(self._jurisdiction, project, lexicons)
        self._seen: list[tuple[str, frozenset[str], str]] = []

    def example(self, case: Case) -> str | None:
        """A decided case as it may be shown to the model, if it may."""
        with suppress(Skip):
            self._rules.check_example(case)
            text = screen(AnalysedCase(case, case.fact, self._jurisdiction, self._tools), self._screening).text
            self._rules.check_length(text)
            return text
        return None

    def remember(self, text: str, kind: str) -> None:
        """`kind` is what a later repeat is counted as a repeat of."""
        self._seen.append((_bare(text), self._pieces(text), kind))

    def admit(self, answer: str, charge: str) -> Case:
        """The draft as a case, or `Skip` with the reason that it is dropped for."""
        text = self._rules.unwrapped(_MARKUP.sub("", self._jurisdiction.without_thoughts(answer)).strip())
        case = Case(text, (charge,), (), None, None, (), "drafted")
        self._rules.check_form(case)
        self._refuse_repeats(text)
        if self._rules.gives_answer_away(text):
            raise Skip("it gives the answer away")
        screened = screen(AnalysedCase(case, text, self._jurisdiction, self._tools), self._screening)
        if screened.text != text:
            raise Skip("it gives the answer away")
        self._rules.check_story(case)
        self.remember(text, "another draft")
        return replace(case, defendants=screened.names("defendant"))

    def _refuse_repeats(self, text: str) -> None:
        bare, pieces = _bare(text), self._pieces(text)
        for other, _, kind in self._seen:
            if bare == other:
                raise Skip(f"a repeat of {kind}")
        for _, others, kind in self._seen:
            if others and len(pieces & others) >= NEAR * min(len(pieces), len(others)):
                raise Skip(f"a near-repeat of {kind}")

    def _pieces(self, text: str) -> frozenset[str]:
        """Other names, times, places and figures do not make another case."""
        characters = list(text)
        for mention in self._tools.finder(self._jurisdiction.language).find(text, ()):
            if mention.kind in ("person", "time", "place"):
                characters[mention.start : mention.end] = " " * (mention.end - mention.start)
        story = re.sub(r"\d", "", _bare("".join(characters)))
        return frozenset(story[at : at + 3] for at in range(len(story) - 2))


def _bare(text: str) -> str:
    return _NOT_WORDS.sub("", unicodedata.normalize("NFKC", text))
