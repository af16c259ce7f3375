"""Questions with their right answers, and a wrong one where the tests rule one out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import NamedTuple, TypeVar

import msgspec

from casegen.ask.runs.prompts import find_prompt
from casegen.core import Json, KeyedRandom, digest
from casegen.core.errors import CasegenError, Location
from casegen.core.split import TEST
from casegen.core.term_rules import Range
from casegen.export.job import Job
from casegen.export.training.facts import Order, PairFacts, TextFacts, lies_below, pair_facts, text_facts
from casegen.io.files import shown
from casegen.io.spill import Spilled, Spool
from casegen.suite import Suite
from casegen.suite.streaming import dict_for

_T = TypeVar("_T")
FACTS = "facts.jsonl"
_SWAPPED: dict[Order, Order] = {"longer": "shorter", "not shorter": "not longer", "same": "same"}
_SWAPPED |= {after: before for before, after in _SWAPPED.items()}
_UNSPLIT = "This suite is not the train side of a split, so other builds share its cases, templates and wordings."


class Lesson(NamedTuple):
    question: str
    right: str
    wrong: str | None


class Lessons:
    """The prompt `train`, in the suite's language, has all the words."""

    def __init__(self, job: Job) -> None:
        suite, where = job.suite, Location(shown(job.folder))
        if job.has_tasks:
            raise CasegenError("training data is made of tests of charges and terms, and this suite has tasks", where)
        if suite.manifest.split == TEST:
            hint = "Export a build with --split train."
            raise CasegenError("this is the test side of a split, which must stay out of training", where, hint)
        self._prompt = find_prompt("train", job.project, suite.manifest.jurisdiction)
        self._job, self._texts = job, Spool(text_facts(suite))
        self._pairs = Spool(_distinct(pair_facts(suite), suite))
        self._tiers: dict[tuple[str, ...], dict[Range, None]] = defaultdict(dict)
        for one in self._texts:
            self._tiers[one.charges] |= {one.interval: None} if one.interval else {}
        about_texts = (lesson for one in self._texts for lesson in self._of_text(one))
        self.all = Spool(_distinct(chain(about_texts, map(self._of_pair, self._pairs)), suite))
        counts = f"{len(self.all):,} chat records and {sum(1 for _ in self.with_wrong):,} preference pairs."
        self.notes = (counts, *[_UNSPLIT] * (not suite.manifest.split))

    @property
    def with_wrong(self) -> Iterator[Lesson]:
        return (one for one in self.all if one.wrong)

    @property
    def facts_file(self) -> Mapping[str, Spilled]:
        return {FACTS: self._job.json_lines(map(msgspec.to_builtins, chain(self._texts, self._pairs)))}

    def _lesson(self, kind: str, asked: Json, right: object, wrong: object) -> Lesson:
        def words(answer: object) -> str:
            return self._prompt.messages(kind=kind, answer=answer, **asked)[-1]["content"]

        return Lesson(words(None), words(right), None if wrong is None else words(wrong))

    def _of_text(self, one: TextFacts) -> Iterator[Lesson]:
        rng = KeyedRandom(one.id)
        if one.charges:
            right = {"charges": one.charges, "articles": one.articles, "term": one.term}
            if one.articles or one.term is not None:
                asked = {"case": one.text, "articles": bool(one.articles), "term": one.term is not None}
                yield self._lesson("verdict", asked, right, None)
            if one.lookalikes or not (one.articles or one.term is not None):
                wrong = [rng.pick(one.lookalikes)] if one.lookalikes else None
                yield self._lesson("charge", {"case": one.text}, one.charges, wrong)
        if own := one.interval:
            others = [tier for tier in self._tiers[one.charges] if lies_below(tier, own) or lies_below(own, tier)]
            other = msgspec.to_builtins(rng.pick(others)) if others else None
            yield self._lesson("interval", {"case": one.text}, msgspec.to_builtins(own), other)
        for title in (*one.present, *one.absent):
            yield self._lesson("finding", {"case": one.text, "title": title}, title in one.present, title in one.absent)

    def _of_pair(self, pair: PairFacts) -> Lesson:
        """The edited text comes first in half of them, so that its place gives nothing away."""
        texts = self._job.contents.texts
        first, second, order = texts[pair.first], texts[pair.second], pair.order
        rng = KeyedRandom(pair.first, pair.second)
        if rng.below(2):
            first, second, order = second, first, _SWAPPED[order]
        ruled_out = {"longer": "shorter", "not shorter": "shorter", "shorter": "longer", "not longer": "longer"}
        wrong = ruled_out.get(order) or rng.pick(("longer", "shorter"))
        return self._lesson("order", {"first": first, "second": second}, order, wrong)


def _distinct(items: Iterable[_T], suite: Suite) -> Iterator[_T]:
    seen = dict_for(suite)
    for item in items:
        if (key := digest(repr(item), length=32)) not in seen:
            seen[key] = None
            yield item
