"""The `offence` line of templates: one offence, either of two, or several at once."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, cached_property, reduce
from itertools import product
from math import prod
from operator import and_, or_
from typing import Any

from casegen.dsl.declarations.templates.concurrence import Concurrence
from casegen.dsl.declarations.templates.offences import ChoiceFactor, NumberFactor, Offence
from casegen.dsl.declarations.templates.situations import Given, Situation, most_situations, situations
from casegen.dsl.scope import Scope
from casegen.dsl.syntax.rule_file import Node

MOST_AT_ONCE = 4


@dataclass(frozen=True, eq=False)
class OffenceLine:
    """Without a `concurrence`, two offences are alternatives: a pair's first text is one, its second the other."""

    offences: dict[str, Offence]
    concurrence: Concurrence | None = None

    @property
    def alternatives(self) -> bool:
        return len(self.offences) > 1 and not self.concurrence

    @cached_property
    def _names(self) -> dict[str, dict[str, str]]:
        """What a template calls the factors. A shared name gets a prefix, but for alternatives' numbers."""
        counts = Counter(name for offence in self.offences.values() for name in offence.story_factors)

        def is_one_fact(name: str) -> bool:
            numbers = all(
                isinstance(offence.story_factors.get(name), NumberFactor) for offence in self.offences.values()
            )
            return counts[name] == 1 or (self.alternatives and numbers)

        return {
            key: {name: name if is_one_fact(name) else f"{key}_{name}" for name in offence.story_factors}
            for key, offence in self.offences.items()
        }

    @cached_property
    def factors(self) -> dict[str, ChoiceFactor | NumberFactor]:
        found: dict[str, ChoiceFactor | NumberFactor] = {}
        for key, offence in self.offences.items():
            for name, factor in offence.story_factors.items():
                found.setdefault(self._names[key][name], factor)
        return found

    def each(self, given: Given, day: date | None, province: str) -> list[list[Situation]]:
        """Each offence's own situations, under the names that a template uses."""
        return [self._situations(key, tuple(self._own(key, given).items()), day, province) for key in self.offences]

    @cached_property
    def _situations(self) -> Callable[..., list[Situation]]:
        """Many templates allow the same facts, and many tests use one template."""

        @cache
        def find(key: str, given: tuple[tuple[str, Any], ...], day: date | None, province: str) -> list[Situation]:
            found = situations(self.offences[key], dict(given), day, province)
            return [_renamed(situation, self._names[key]) for situation in found]

        return find

    def _own(self, key: str, given: Given) -> Given:
        return {name: given[seen] for name, seen in self._names[key].items() if seen in given}

    def most_situations(self, given: Given) -> int:
        return prod(most_situations(offence, self._own(key, given)) for key, offence in self.offences.items())

    def together(self, given: Given, day: date | None, province: str) -> Iterator[Situation]:
        for parts in product(*self.each(given, day, province)):
            if not self.concurrence:
                yield parts[0]
                continue
            yield Situation(
                tuple(self.offences.values()),
                reduce(or_, (part.choices for part in parts)),
                reduce(or_, (part.numbers for part in parts)),
                self.concurrence.combine([part.interval for part in parts]),
                tuple(dict.fromkeys(sum((part.basis for part in parts), ()) + self.concurrence.basis)),
                reduce(and_, (part.validity for part in parts)),
                province,
            )


def _renamed(situation: Situation, names: dict[str, str]) -> Situation:
    choices = {names[name]: value for name, value in situation.choices.items()}
    return replace(situation, choices=choices, numbers={names[name]: run for name, run in situation.numbers.items()})


def read_offence_line(node: Node, scope: Scope) -> OffenceLine:
    names, rule = (node.children[:-1], node.children[-1]) if node.data == "of_several" else (node.children, None)
    offences: dict[str, Offence] = {}
    for name in filter(None, names):
        offence: Offence = scope.find(name, "offence")
        if any(other.charge == offence.charge for other in offences.values()):
            raise scope.error(f"{offence.charge} is named twice", name, "Repeats of one offence are one charge.")
        if len(offences) == MOST_AT_ONCE:
            raise scope.error(f"a template tells of at most {MOST_AT_ONCE} offences", name, "Leave one out.")
        offences[str(name)] = offence
    return OffenceLine(offences, rule and scope.find(rule, "concurrence"))
