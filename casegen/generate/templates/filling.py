"""Tests from templates, spread evenly over penalty intervals and then over templates."""

from collections import Counter, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice

from casegen.core import Interval, Test, digest
from casegen.core.hashing import key_of
from casegen.core.skip import Skip
from casegen.dsl.declarations.functionality import FromStories, Functionality
from casegen.dsl.declarations.templates.stories import Story
from casegen.generate.outcome import Outcome
from casegen.generate.templates.from_template import TemplateTests

# A template that fails this often in a row has nothing more to give in an interval.
_MOST_FAILURES = 300


@dataclass
class _Supply:
    story: Story
    interval: Interval
    tests: TemplateTests
    key: str  # with the number of a draw, it fixes that draw's choices
    draws: int = 0


@dataclass(frozen=True)
class Filling:
    functionality: Functionality
    source: FromStories
    seed: int
    edit: Callable[[Test, str], Test] | None  # given a test and its defendant's name

    def fill(self, size: int, outcome: Outcome) -> None:
        stories, evenly = self.source.stories, self.functionality.evenly
        if not evenly:
            self._spread(stories, size - len(outcome.tests), outcome)
            return
        for charge, share in evenly.shares(size).items():
            built = sum(charge in test.gold.charges for test in outcome.tests.values())
            self._spread([one for one in stories if one.template.offence.charge == charge], share - built, outcome)

    def _spread(self, stories: Sequence[Story], count: int, outcome: Outcome) -> None:
        tiers: dict[Interval, deque[_Supply]] = {}
        for story in stories:
            plans = [plan for plan in story.plans if story.days(plan)]
            if not plans:
                outcome.skipped[self._why_unused(story)] += 1
            for interval in sorted({plan.base.interval for plan in plans}):
                own = [plan for plan in plans if plan.base.interval == interval]
                key = key_of(self.seed, self.functionality.name, story.template.name, interval.low, interval.high)
                supply = _Supply(story, interval, TemplateTests(story, own, self.functionality, self.source), key)
                tiers.setdefault(interval, deque()).append(supply)
        turns = deque(tiers[interval] for interval in sorted(tiers))
        _put_unused_first(turns, count // max(len(turns), 1))
        while turns and count > 0:
            supplies = turns[0]
            if self._add_one(supplies[0], outcome):
                supplies.rotate(-1)
                turns.rotate(-1)
                count -= 1
            else:
                supplies.popleft()
                if not supplies:
                    turns.popleft()

    def _why_unused(self, story: Story) -> str:
        if not story.plans and self.source.vary and self.source.vary.kind == "thresholds":
            return "a template with no threshold to cross"
        return "a template that the law of that day does not cover"

    def _add_one(self, supply: _Supply, outcome: Outcome) -> bool:
        for _ in range(_MOST_FAILURES):
            supply.draws += 1
            key = digest(supply.key, supply.draws)
            try:
                test = supply.tests.test(key)
                outcome.add(self.edit(test, str(test.slots.get("defendant", ""))) if self.edit else test)
            except Skip as skip:
                reason = skip
            else:
                return True
        name, interval = supply.story.template.name, supply.interval
        outcome.skipped[f"template {name} ran out at {interval.low}–{interval.high} months: {reason}"] += 1
        return False


def _put_unused_first(intervals: Sequence[deque[_Supply]], share: int) -> None:
    """An interval with more templates than tests starts with those that would otherwise have none."""
    chances = Counter(supply.story for supplies in intervals for supply in supplies)
    dealt = Counter[Story]()
    for supplies in sorted(intervals, key=len):
        if len(supplies) > share:
            order = sorted(supplies, key=lambda supply: (dealt[supply.story], chances[supply.story]))
            supplies.clear()
            supplies.extend(order)
        dealt.update(supply.story for supply in islice(supplies, share))
