"""The outcomes of a streamed suite's tests, in a few bytes each."""

from array import array
from collections.abc import Callable, Sequence
from dataclasses import replace

from casegen.core.replayed import Replayed
from casegen.core.sharing import Shared
from casegen.evaluate.results import Answered, Origin, Outcome


class OutcomeList:
    """Most tests come out as some other did, so each way is kept once. A test is read again only if it is asked for."""

    def __init__(self, answered: Callable[[int], Answered], shared: Shared) -> None:
        """`answered` reads the test on a line, with its predictions."""
        self._answered, self._shared = answered, shared
        self._kinds: dict[object, Outcome] = {}
        self._lines = array("I")
        self._alike: list[Outcome] = []
        self._origins: list[Origin] = []
        self._charges: list[tuple[tuple[str, ...], ...]] = []

    def add(self, one: Outcome, line: int) -> None:
        verdicts, ways = tuple(one.verdicts.items()), tuple(one.ways.items())
        kind = one.functionality, one.type, one.replied, verdicts, one.faults, one.paper, one.paper_faults, ways
        if not (alike := self._kinds.get(kind)):
            alike = self._kinds[kind] = replace(one, answered=())
        self._lines.append(line)
        self._alike.append(alike)
        self._origins.append(self._shared[one.origin])
        self._charges.append(self._shared[one.charges])

    def finished(self) -> Sequence[Outcome]:
        self._kinds.clear()
        answered = Replayed.by_place(len(self._lines), lambda at: self._answered(self._lines[at]))

        def outcome(at: int) -> Outcome:
            own = self._alike[at]
            return replace(own, origin=self._origins[at], charges=self._charges[at], answered=answered, place=at)

        return Replayed.by_place(len(self._lines), outcome)
