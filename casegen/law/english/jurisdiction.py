"""A whole pack in English, from a table of charges. Each member imports its code when first used."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from casegen.core.capabilities.answers import Answers
from casegen.core.capabilities.records import Labels, RecordReader
from casegen.core.capabilities.reviewing import ReviewPhrases
from casegen.core.capabilities.statutes import Statutes
from casegen.lang.en.pack import English
from casegen.law.shared.charge_table import Citations, TabledStatutes
from casegen.lexicon import Lexicon, Lexicons


class EnglishJurisdiction:
    """A subclass gives its `name`. It needs the lexicon NAME_charges, and may have NAME_charge_aliases."""

    name: str
    files: Path | None = None
    second_rule = "guidelines"
    task_answers = civil = draft_rules = tasks = None

    def __init__(self, lexicons: Lexicons) -> None:
        self.lexicons, self.language = lexicons, English(lexicons)

    def make_citations(self) -> Citations:
        from casegen.law.english.citations import NumberedCitations

        return NumberedCitations()

    @cached_property
    def _citations(self) -> Citations:
        return self.make_citations()

    @cached_property
    def _charges(self) -> Lexicon:
        return self.lexicons[f"{self.name}_charges"]

    def _optional(self, table: str) -> Lexicon:
        name = f"{self.name}_{table}"
        return self.lexicons[name] if name in self.lexicons else Lexicon(name, ())

    @cached_property
    def answers(self) -> Answers:
        from casegen.law.english.answers.reader import EnglishAnswers

        names = self._optional("charge_aliases"), self._optional("circumstance_names")
        return EnglishAnswers(self.lexicons["english_answer_cues"], self._charges, *names, self._citations)

    def without_thoughts(self, reply: str) -> str:
        from casegen.law.shared import replies

        return replies.without_thoughts(reply)

    def record_reader(self, columns: Sequence[tuple[str, str]], kind: str, labels: Labels) -> RecordReader:
        from casegen.law.english.records import EnglishRecordReader
        from casegen.law.shared.headers import Headers

        return EnglishRecordReader(Headers(self.lexicons["english_headers"], columns), self.answers, kind, labels)

    @cached_property
    def statutes(self) -> Statutes:
        return TabledStatutes(self._charges, self._citations)

    @cached_property
    def reviewing(self) -> ReviewPhrases:
        from casegen.law.english.reviewing.phrases import EnglishPhrases

        return EnglishPhrases(self._charges.words, self.second_rule)
