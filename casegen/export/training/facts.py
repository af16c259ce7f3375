"""What the tests know of each text and each pair. A range stays a range, and a direction a direction."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec import Struct

from casegen.core import Input, Test
from casegen.core.case import TermValue
from casegen.core.expect import Findings
from casegen.core.term_rules import Move, Near, Range, Same, Within
from casegen.export.known_labels import known_labels
from casegen.suite import Suite
from casegen.suite.streaming import contents, dict_for, each_test

Order = Literal["same", "longer", "shorter", "not longer", "not shorter"]


# No key is `id` or `articles`, or scoring would take the file for a model's results.
class TextFacts(Struct, tag="text", tag_field="kind", rename={"id": "input", "articles": "cited"}):
    """`term` is a court's own. `interval` is what the law allows. `lookalikes` are wrong charges that it suggests."""

    id: str
    text: str
    source: str
    split: str | None
    charges: tuple[str, ...]
    articles: tuple[str, ...]
    term: TermValue | None
    interval: Range | None
    present: list[str]
    absent: list[str]
    lookalikes: list[str]


class PairFacts(Struct, frozen=True, tag="pair", tag_field="kind"):
    """The second text's term is `order` beside the first's."""

    first: str
    second: str
    order: Order


class _Claims(NamedTuple):
    """What the tests that hold a text say of it. The source is the first one's."""

    source: str
    intervals: frozenset[Range] = frozenset()
    present: frozenset[str] = frozenset()
    absent: frozenset[str] = frozenset()
    charges: frozenset[str] = frozenset()  # of any text beside it, or that its wording suggests

    def joined(self, test: Test, one: Input) -> "_Claims":
        interval, findings = _interval(test, one), test.expect_of(one).findings or Findings()
        charges = {charge for other in test.inputs for charge in test.gold_of(other).charges}
        return _Claims(
            self.source,
            self.intervals.union([interval] if interval else []),
            self.present.union(findings.present),
            self.absent.union(findings.absent),
            self.charges.union(charges, [str(test.slots["suggests"])] if "suggests" in test.slots else []),
        )


def text_facts(suite: Suite) -> Iterator[TextFacts]:
    """One text can stand in several tests. Where they differ about it, nothing is known."""
    claims, texts = dict_for(suite), contents(suite).texts
    for test in each_test(suite):
        for one in test.inputs:
            claims[one.id] = claims.get(one.id, _Claims(test.source.id)).joined(test, one)
    for key, gold in known_labels(suite).items():
        own: _Claims = claims[key]
        yield TextFacts(
            id=key,
            text=texts[key],
            source=own.source,
            split=suite.manifest.split,
            charges=gold.charges,
            articles=gold.articles,
            term=gold.term.value if gold.term else None,
            interval=next(iter(own.intervals)) if len(own.intervals) == 1 else None,
            present=sorted(own.present - own.absent),
            absent=sorted(own.absent - own.present),
            lookalikes=sorted(own.charges.difference(gold.charges)) if gold.charges else [],
        )


def _interval(test: Test, one: Input) -> Range | None:
    rule = test.expect_of(one).term
    return rule.lawful or rule.range if isinstance(rule, Within) else rule.lawful if isinstance(rule, Near) else None


def pair_facts(suite: Suite) -> Iterator[PairFacts]:
    """By the law's rule: where a judge may leave the term as it is, the order says so."""
    for test in each_test(suite):
        base, *variants = test.inputs
        for one in variants:
            if order := _order(test, one):
                yield PairFacts(base.id, one.id, order)


def _order(test: Test, one: Input) -> Order | None:
    rule = test.expect_of(one).term
    rule = rule.moves if isinstance(rule, Within) and rule.moves else rule
    if isinstance(rule, Same):
        return "same"
    if isinstance(rule, Move):
        if rule.way == "longer":
            return "longer" if rule.lawful_limits.strict else "not shorter"
        return "shorter" if rule.lawful_limits.strict else "not longer"
    before, after = _interval(test, test.inputs[0]), _interval(test, one)
    if not (before and after):
        return None
    return "not shorter" if lies_below(before, after) else "not longer" if lies_below(after, before) else None


def lies_below(lower: Range, upper: Range) -> bool:
    """They share at most an end."""
    return lower != upper and not (lower.life or lower.death) and lower.max <= upper.min
