"""Why a case or a draw gives no test."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from casegen.core.words import Hit

A = TypeVar("A")
T = TypeVar("T")


class Skip(Exception):
    """No sound test can be made. The message is the reason that it is counted under.

    `hits` are the words in `text` that are to blame, for a preview to show.
    """

    def __init__(self, reason: str = "", *, text: str = "", hits: Sequence[Hit] = ()) -> None:
        super().__init__(reason)
        self.text, self.hits = text, hits


class Absent(Skip):
    """The edit is simply not meant for this case, so a later edit's reason says more."""


def first_made(make: Callable[[A], T], options: Iterable[A], reason: Skip, keep_first: bool = False) -> T:
    """Of the first option that is not skipped. Else the last reason is raised, or the first that is no `Absent`."""
    try:
        for option in options:
            try:
                return make(option)
            except Skip as skip:
                reason = reason if keep_first and not isinstance(reason, Absent) else skip
        raise reason
    finally:
        del reason  # its traceback holds this frame, and such cycles would keep whole cases in memory
