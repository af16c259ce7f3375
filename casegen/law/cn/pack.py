"""The PRC's pack. Each member imports its code when first used, so that commands start quickly."""

from collections.abc import Sequence
from functools import cached_property

from casegen.core.capabilities.answers import Answers
from casegen.core.capabilities.civil import CivilReader
from casegen.core.capabilities.drafting import DraftRules
from casegen.core.capabilities.records import Labels, RecordReader
from casegen.core.capabilities.reviewing import ReviewPhrases
from casegen.core.capabilities.statutes import Statutes
from casegen.core.capabilities.task_answers import TaskAnswers
from casegen.core.capabilities.tasks import TaskReader
from casegen.core.jurisdiction import Jurisdiction
from casegen.lang.zh.pack import Chinese
from casegen.lexicon import Lexicons


class China:
    name, files, second_rule = "cn", None, "paper"

    def __init__(self, lexicons: Lexicons) -> None:
        self._lexicons = lexicons
        self.language = Chinese(lexicons)

    @cached_property
    def answers(self) -> Answers:
        from casegen.law.cn.answers.reader import AnswerReader

        return AnswerReader(self._lexicons)

    def without_thoughts(self, reply: str) -> str:
        from casegen.law.shared import replies

        return replies.without_thoughts(reply)

    @cached_property
    def task_answers(self) -> TaskAnswers:
        from casegen.law.cn.task_answers.reader import TaskAnswerReader

        return TaskAnswerReader(self._lexicons)

    @cached_property
    def civil(self) -> CivilReader:
        from casegen.law.cn.civil import reader

        return reader.CivilReader(self._lexicons)

    def record_reader(self, columns: Sequence[tuple[str, str]], kind: str, labels: Labels) -> RecordReader:
        from casegen.law.cn.records import ChineseRecordReader

        return ChineseRecordReader(self._lexicons, columns, kind, labels)

    @cached_property
    def draft_rules(self) -> DraftRules:
        from casegen.law.cn.drafting import ChineseDraftRules

        return ChineseDraftRules(self._lexicons)

    @cached_property
    def statutes(self) -> Statutes:
        from casegen.law.cn.statutes import CriminalLaw

        return CriminalLaw(self._lexicons)

    @cached_property
    def reviewing(self) -> ReviewPhrases:
        from casegen.law.cn.reviewing.phrases import CourtPhrases

        return CourtPhrases(self._lexicons)

    @cached_property
    def tasks(self) -> TaskReader:
        from casegen.law.cn.tasks.reader import CivilTasks

        return CivilTasks(self._lexicons)


def make(lexicons: Lexicons) -> Jurisdiction:
    return China(lexicons)
