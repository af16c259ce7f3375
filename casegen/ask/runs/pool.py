"""Asking many questions at once, with retries."""

import random
import re
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from casegen.ask.clients.protocol import Model, Question, Reply, RequestFailure
from casegen.core.listener import Listener

_LONGEST_BACKOFF = 30
_LONGEST_LIMIT = 60  # rate limits are by the minute, so the pauses must soon add up to one
_LONG_PAUSE = 10
_FIGURES = re.compile(r"[\w-]*\d[\w-]*", re.ASCII)  # a request's id, a count or a time


@dataclass(frozen=True)
class Pace:
    """`backoff` is the pause in seconds before the first retry. With `give_up_after` 0 a run never gives up.

    The `listener` is told why, when an input fails twice or must wait long.
    """

    concurrency: int = 1
    retries: int = 1
    backoff: float = 0
    give_up_after: int = 25
    listener: Listener = field(default_factory=Listener)


class RequestPool:
    """`batches` and `take` are never called at the same time, nor after `run` has returned.

    A thread asks again only once `take` has its last reply, so a kill loses no more than the requests under way.
    """

    def __init__(
        self, model: Model, pace: Pace, batches: Iterator[Sequence[Question]], take: Callable[[Question, Reply], None]
    ) -> None:
        self._model, self._pace, self._batches, self._take = model, pace, batches, take
        self._lock, self._over = threading.Lock(), threading.Event()
        self._working, self._quiet_until = pace.concurrency, 0.0
        self._error: BaseException | None = None
        self._told: set[str] = set()

    def run(self) -> None:
        try:
            for _ in range(self._pace.concurrency):  # daemons, so that an end need not wait for a stalled request
                threading.Thread(target=self._work, daemon=True).start()
            while not self._over.wait(0.2):  # Windows delivers Ctrl-C only between waits
                pass
        finally:
            with self._lock:
                self._over.set()
                error = self._error
        if error:
            raise error

    def stop(self) -> None:
        self._over.set()

    def _work(self) -> None:
        try:
            while batch := self._next():
                self._ask(batch)
        except BaseException as error:
            with self._lock:
                if not self._over.is_set():
                    self._error = error
                    self._over.set()
        with self._lock:
            self._working -= 1
            if not self._working:
                self._over.set()

    def _next(self) -> Sequence[Question]:
        with self._lock:
            return () if self._over.is_set() else next(self._batches, ())

    def _ask(self, batch: Sequence[Question]) -> None:
        alone = list(batch)
        if len(batch) > 1:  # one bad input can spoil a batch, so those that fail are asked singly
            alone = []
            for question, reply in zip(batch, self._model.ask(batch), strict=True):
                if isinstance(reply, RequestFailure):
                    alone.append(question)
                else:
                    self._deliver(question, reply)
        for question in alone:
            self._ask_with_retries(question)

    def _ask_with_retries(self, question: Question) -> None:
        not_before = 0.0
        for attempt in range(self._pace.retries + 1):
            while (pause := max(not_before, self._quiet_until) - time.monotonic()) > 0 and not self._over.wait(pause):
                pass
            if self._over.is_set():
                return
            (reply,) = self._model.ask([question])
            if not (isinstance(reply, RequestFailure) and reply.transient):
                break
            growth, longest = (4, _LONGEST_LIMIT) if reply.wait == 0 else (2, _LONGEST_BACKOFF)
            backoff = min(self._pace.backoff * growth ** min(attempt, 16), longest) * random.uniform(0.75, 1)
            not_before = time.monotonic() + max(backoff, reply.wait or 0)
            if reply.wait is not None and (
                reply.wait or attempt < self._pace.retries
            ):  # a rate limit holds for every thread
                self._quiet_until = max(self._quiet_until, time.monotonic() + (reply.wait or backoff))
            if attempt < self._pace.retries and (attempt or (reply.wait or 0) >= _LONG_PAUSE):
                self._tell_once(reply.message)
        self._deliver(question, reply)

    def _tell_once(self, message: str) -> None:
        kind = _FIGURES.sub("", message)
        with self._lock:
            if not (self._over.is_set() or kind in self._told):
                self._told.add(kind)
                self._pace.listener.inform(f"Waiting to try again: {message}")

    def _deliver(self, question: Question, reply: Reply) -> None:
        with self._lock:
            if not self._over.is_set():
                self._take(question, reply)
