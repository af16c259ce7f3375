"""Which charge is taken for which."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from sys import intern

from casegen.core.plurals import counted
from casegen.evaluate.explaining.features import Unit
from casegen.evaluate.results import Outcome

_FEWEST, _MOST = 3, 10
Charges = tuple[str, ...]


@dataclass(frozen=True)
class Confusion:
    true: Charges
    predicted: Charges
    texts: int
    of: int  # answered texts with the true charge
    units: tuple[Unit, ...] = field(repr=False)

    @property
    def text(self) -> str:
        taken = f"{' + '.join(self.true)} is taken for {' + '.join(self.predicted)}"
        return f"{taken} in {self.texts:,} of {counted(self.of, 'text')}."


class Confusions:
    """Each text whose charge is asserted counts once, and its irrelevant edits not at all."""

    def __init__(self) -> None:
        self._seen: set[str] = set()
        self._totals = Counter[Charges]()
        self._wrong: dict[tuple[Charges, Charges], list[Unit]] = defaultdict(list)

    def add(self, outcome: Outcome) -> None:
        test = outcome.test
        for at, (one, true, said) in enumerate(zip(test.inputs, outcome.charges, outcome.predictions, strict=True)):
            rule = test.expect_of(one).charge
            if (rule == "gold" or (rule and not at)) and true and said.charges and one.id not in self._seen:
                self._seen.add(intern(one.id))
                self._totals[true] += 1
                if true != said.charges:
                    self._wrong[true, said.charges].append(Unit(outcome, at))

    def finished(self) -> list[Confusion]:
        """The commonest first."""
        often = ((key, own) for key, own in self._wrong.items() if len(own) >= _FEWEST)
        found = [Confusion(*key, len(own), self._totals[key[0]], tuple(own)) for key, own in often]
        return sorted(found, key=lambda one: -one.texts)[:_MOST]
