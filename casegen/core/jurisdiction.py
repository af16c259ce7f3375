"""How a jurisdiction charges, cites and sentences. A pack under `law/`, or a stranger's, fits this protocol."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from casegen.core.capabilities.answers import Answers
from casegen.core.capabilities.civil import CivilReader
from casegen.core.capabilities.drafting import DraftRules
from casegen.core.capabilities.records import Labels, RecordReader
from casegen.core.capabilities.reviewing import ReviewPhrases
from casegen.core.capabilities.statutes import Statutes
from casegen.core.capabilities.task_answers import TaskAnswers
from casegen.core.capabilities.tasks import TaskReader
from casegen.core.language import Language


class Jurisdiction(Protocol):
    """A member that may be None is a capability that only some jurisdictions have."""

    @property
    def name(self) -> str: ...

    @property
    def language(self) -> Language: ...

    @property
    def files(self) -> Path | None:
        """A folder with the pack's own lexicons/ and templates/prompts/, if they are not among the built-in ones."""

    @property
    def second_rule(self) -> str:
        """Whose rule a test's is, where it asks more than the law does. It follows "the", as "paper" does."""

    @property
    def answers(self) -> Answers: ...

    def without_thoughts(self, reply: str) -> str:
        """A model's reply less its reasoning blocks."""

    @property
    def task_answers(self) -> TaskAnswers | None: ...

    @property
    def civil(self) -> CivilReader | None: ...

    def record_reader(self, columns: Sequence[tuple[str, str]], kind: str, labels: Labels) -> RecordReader:
        """`columns` are the user's pairs of a field and its header, and `kind` is that of the cases."""

    @property
    def draft_rules(self) -> DraftRules | None: ...

    @property
    def statutes(self) -> Statutes: ...

    @property
    def reviewing(self) -> ReviewPhrases | None: ...

    @property
    def tasks(self) -> TaskReader | None: ...
