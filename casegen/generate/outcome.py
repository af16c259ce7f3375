"""What came of building a functionality."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from casegen.core import Test
from casegen.core.skip import Skip

REPEATED = "the same text as another test"


@dataclass
class Outcome:
    tests: dict[str, Test] = field(default_factory=dict)
    skipped: Counter[str] = field(default_factory=Counter)
    refusal: Callable[[Test], str] | None = None  # why a test may not be used, if it may not

    def add(self, test: Test) -> None:
        if (own := test.id) in self.tests:
            raise Skip(REPEATED)
        if self.refusal and (reason := self.refusal(test)):
            raise Skip(reason)
        self.tests[own] = test


def by_count(reasons: Counter[str]) -> dict[str, int]:
    return dict(sorted((+reasons).items(), key=lambda item: (-item[1], item[0])))
