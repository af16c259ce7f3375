"""Reading many raw answers in several processes. Long answers take most of the time that scoring needs."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from casegen.core.capabilities.answers import Answer, Answers
from casegen.io.processes import cores, process_pool
from casegen.io.signals import uninterrupted
from casegen.lexicon import Lexicons

Read = Callable[[Iterable[str]], dict[str, Answer]]
_BATCH = 100
_NO_PROCESSES = (BrokenExecutor, OSError, NotImplementedError)


@dataclass(frozen=True)
class AnswerWorkers:
    """`jobs` is the most processes to start: by default one a core. Each must have `least_work` characters to read."""

    project: Path | None = None
    jobs: int | None = None
    least_work: int = 100_000

    @contextmanager
    def reading(self, answers: Iterable[str], jurisdiction: str) -> Iterator[Read]:
        """Gives a function that reads some of these answers at a time.

        It reads nothing where processes would not pay or cannot be had, and leaves the answers to the caller.
        """
        pool = None
        if (jobs := self._worth(answers)) > 1:
            with suppress(*_NO_PROCESSES):
                pool = process_pool(jobs)

        def read(texts: Iterable[str]) -> dict[str, Answer]:
            if pool and (some := list(dict.fromkeys(texts))):
                with suppress(*_NO_PROCESSES):
                    with uninterrupted():  # a worker may start here
                        found = pool.map(partial(_read, self.project, jurisdiction), some, chunksize=_BATCH)
                    return dict(zip(some, found, strict=True))
            return {}

        with pool or nullcontext():
            yield read

    def _worth(self, answers: Iterable[str]) -> int:
        """How many processes."""
        most, work, seen = self.jobs or cores(), 0, set()
        for answer in answers if most > 1 else ():
            work += 0 if answer in seen else len(answer)
            seen.add(answer)
            if work >= most * self.least_work:
                break
        return min(most, work // self.least_work)


@cache
def _answers(project: Path | None, jurisdiction: str) -> Answers:
    return Lexicons(project).jurisdiction(jurisdiction).answers


def _read(project: Path | None, jurisdiction: str, answer: str) -> Answer:
    return _answers(project, jurisdiction).read(answer)
