"""Whether a model's terms respond to a circumstance or a threshold. One unchanged term is lawful, but not all."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import comb

from casegen.core.prediction import Prediction
from casegen.core.term_rules import moved_term, way_taken
from casegen.evaluate.predictions import Replies
from casegen.evaluate.results import Outcome, Response, ResponseVerdict
from casegen.evaluate.statistics.intervals import balance, proportion

_LEVEL = 0.01  # how often a model that moves at random is taken to respond
_FEWEST_CASES = 10  # to call a functionality ignored
_SURE_RESPONSE = 0.5  # right less wrong, as a share of pairs; the answers must rule this out to be called ignoring
_SIGNS = {"right way": 1, "wrong way": -1, None: 0}


class Moves:
    """How the terms of one functionality went, gathered a test at a time."""

    def __init__(self, replies: Replies) -> None:
        self._replies, self._expected = replies, False
        self._moves: list[tuple[str, int]] = []
        self._asked_again: set[str] = set()

    def add(self, outcome: Outcome) -> None:
        self._expected |= bool(outcome.ways)
        self._moves += [(outcome.origin.case, sign) for sign in signs(outcome.ways, outcome.predictions)]
        self._asked_again.update(one.id for one in outcome.test.inputs if one.id in self._replies.repeats)

    def response(self) -> Response | None:
        """None where no test says which way a term should go."""
        if not self._expected:
            return None
        moves, replies, by_case = self._moves, self._replies, Counter[str]()
        for case, sign in moves:
            by_case[case] += sign
        p = _sign_test(sum(net > 0 for net in by_case.values()), sum(net < 0 for net in by_case.values()))
        noise = _noise(self._asked_again, replies)
        noise = _noise(replies.repeats, replies) if noise is None else noise
        went = Counter(sign for _, sign in moves)
        return Response(_verdict(moves, len(by_case), p, noise), went[1], went[-1], went[0], len(by_case), noise, p)


def signs(ways: Mapping[int, str], predictions: Sequence[Prediction]) -> Iterator[int]:
    """For each answered variant that should move: 1 for the right way, -1 for the wrong way, and 0 for neither."""
    for at, way in ways.items():
        if (base := predictions[0].exact_term) is not None and (term := predictions[at].exact_term) is not None:
            yield _SIGNS[way_taken(way, term, base)]


def _verdict(moves: list[tuple[str, int]], cases: int, p: float, noise: float | None) -> ResponseVerdict:
    right, net = proportion((case, sign > 0) for case, sign in moves), balance(moves)
    if not (right and right.interval and net and net.interval):
        return "too few to tell"
    by_chance = (noise or 0) / 2  # noise goes either way
    if p <= _LEVEL and right.interval[0] > by_chance:
        return "responds"
    room = min(net.interval[1], right.interval[1] - by_chance)
    return "ignored" if cases >= _FEWEST_CASES and room < _SURE_RESPONSE else "too few to tell"


def _sign_test(right: int, wrong: int) -> float:
    """The chance of so many right ones, or more, if each went either way."""
    count = right + wrong
    ways = term = comb(count, right)
    for taken in range(right, count):
        term = term * (count - taken) // (taken + 1)
        ways += term
    return ways / (1 << count)


def _noise(inputs: Iterable[str], replies: Replies) -> float | None:
    """How often the term moves when one of these texts is asked again."""
    moved = [
        moved_term(term, first) is not None
        for key in inputs
        for again in replies.repeats.get(key, ())
        if (first := replies[key].exact_term) is not None and (term := again.exact_term) is not None
    ]
    return sum(moved) / len(moved) if moved else None
