"""Where a build's jobs run: in this process, or in a pool of processes. `cluster.py` has the third way."""

import sys
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait
from itertools import groupby
from typing import TypeVar

from casegen.core.errors import CasegenError
from casegen.generate.execution.context import BuildContext
from casegen.generate.execution.request import Request
from casegen.io.processes import process_pool, stop
from casegen.io.signals import uninterrupted

T = TypeVar("T")
Job = Callable[[BuildContext], T]
Done = Callable[[int], None]


class Workers:
    """This process alone."""

    count = 1

    def __init__(self, context: BuildContext) -> None:
        self._context = context

    def run(self, jobs: Sequence[Job[T]], done: Done) -> list[T]:
        """If several jobs fail, the error is that of the first in the list, however they are run."""
        results = []
        for number, job in enumerate(jobs):
            results.append(job(self._context))
            done(number)
        return results

    def close(self) -> None:
        """Whatever still runs is stopped."""


class ProcessWorkers(Workers):
    def __init__(self, context: BuildContext, count: int) -> None:
        super().__init__(context)
        self.count = count
        self._pool: ProcessPoolExecutor | None = None

    def run(self, jobs: Sequence[Job[T]], done: Done) -> list[T]:
        if len(jobs) < 2:
            return super().run(jobs, done)
        if not self._pool:
            # A forked worker finds the rules already read; a spawned one reads them again.
            _contexts[id(self)] = self._context
            forks = sys.platform == "linux" and not self._context.uses_model
            self._pool = process_pool(self.count, "fork" if forks else "spawn")
        try:
            return self._hand_out_all(self._pool, jobs, done)
        except BrokenExecutor:
            raise CasegenError("a worker process died, perhaps for lack of memory", hint="Try --jobs 1.") from None

    def _hand_out_all(self, pool: ProcessPoolExecutor, jobs: Sequence[Job[T]], done: Done) -> list[T]:
        """A worker that finishes a job gets the next in the list, since neighbours read the same cases."""
        waiting, running = set(range(len(jobs))), dict[Future[T], int]()
        results: dict[int, T] = {}
        errors: dict[int, BaseException] = {}

        def hand_out(wished: int) -> None:
            if waiting:
                number = wished if wished in waiting else _middle_of_longest_run(waiting)
                waiting.remove(number)
                with uninterrupted():  # a worker may start here
                    running[pool.submit(_work, id(self), self._context.request, jobs[number])] = number

        for worker in range(self.count):
            hand_out(worker * len(jobs) // self.count)
        while any(number < min(errors, default=len(jobs)) for number in running.values()):
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                number = running.pop(future)
                if error := future.exception():
                    errors[number] = error
                    waiting.difference_update(range(number, len(jobs)))
                else:
                    results[number] = future.result()
                    done(number)
                hand_out(number + 1)
        if errors:
            raise errors[min(errors)]
        return [results[number] for number in range(len(jobs))]

    def close(self) -> None:
        if self._pool:
            stop(self._pool)
        _contexts.pop(id(self), None)


def _middle_of_longest_run(numbers: set[int]) -> int:
    runs = groupby(enumerate(sorted(numbers)), key=lambda pair: pair[1] - pair[0])
    longest = max(([number for _, number in run] for _, run in runs), key=len)
    return longest[len(longest) // 2]


_contexts: dict[int, BuildContext] = {}


def _work(pool: int, request: Request, job: Job[T]) -> T:
    if pool not in _contexts:
        _contexts[pool] = BuildContext(request)
    return job(_contexts[pool])
