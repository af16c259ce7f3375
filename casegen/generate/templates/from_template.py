"""Tests from one template: each a text, or a pair of texts."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import lru_cache

from casegen.core import Expect, Gold, Input, Interval, Json, KeyedRandom, Source, Test
from casegen.core.capabilities.writing import as_text
from casegen.core.edits import difference
from casegen.core.skip import Skip
from casegen.dsl.declarations.functionality import FromStories, Functionality
from casegen.dsl.declarations.templates.plans import StoryPlan, Vary
from casegen.dsl.declarations.templates.situations import Situation
from casegen.dsl.declarations.templates.slots import Passage, Slot
from casegen.dsl.declarations.templates.stories import PROVINCE, Story
from casegen.dsl.declarations.validity import ALWAYS, LAW_DAY
from casegen.dsl.expressions.alternatives import TELLING
from casegen.dsl.expressions.values import row
from casegen.generate.templates.drawing import draw_number, draw_slots, redraw_slots, to_json
from casegen.generate.templates.worked_range import WORKING, WorkedRange, work_out

_PLAIN = {str, int}


def from_template(
    story: Story, plans: Sequence[StoryPlan], functionality: Functionality, source: FromStories, key: str
) -> Test:
    return TemplateTests(story, plans, functionality, source).test(key)


class TemplateTests:
    def __init__(
        self, story: Story, plans: Sequence[StoryPlan], functionality: Functionality, source: FromStories
    ) -> None:
        self._story, self._plans, self._functionality, self._source = story, plans, functionality, source
        self._ready: dict[int, _PlanTests] = {}

    def test(self, key: str) -> Test:
        rng = KeyedRandom(key)
        place = rng.below(len(self._plans))
        if not (ready := self._ready.get(place)):
            ready = self._ready[place] = _PlanTests(self._story, self._plans[place], self._functionality, self._source)
        return ready.test(key, rng)


@lru_cache(maxsize=1024)
def _passages_last(slots: tuple[Slot, ...]) -> tuple[Slot, ...]:
    """Many draws find no value that fits, and a passage that was filled before then is wasted."""
    early: set[str] = set()
    for slot in reversed(slots):
        if not slot.wording or slot.name in early:
            early |= {slot.name, *slot.names}
    return tuple(sorted(slots, key=lambda slot: slot.name not in early))


class _PlanTests:
    """What the tests of one plan have in common is worked out once, and they share it."""

    def __init__(self, story: Story, plan: StoryPlan, functionality: Functionality, source: FromStories) -> None:
        self._story, self._plan, self._functionality = story, plan, functionality
        self._slots = _passages_last(story.slots)
        self._vary, self._expect, self._days, base = source.vary, source.expect, story.days(plan), plan.base
        self._setting = {name: value for name, value in ((LAW_DAY, story.day), (PROVINCE, base.province)) if value}
        self._dated = self._days != ALWAYS
        self._source = Source("template", story.template.name, story.template.name)
        self._gold, self._usual = _gold(base), self._expected(base.interval)
        self._basis = _distinct(functionality.basis, *(side.basis for side in plan.situations))
        self._lawful = WorkedRange(base.interval, [], ())

    def test(self, key: str, rng: KeyedRandom) -> Test:
        story, plan, functionality = self._story, self._plan, self._functionality
        given: Json = dict(plan.base.choices)
        for name, zone in plan.base.numbers.items():
            given[name] = draw_number(zone, rng)
        given |= self._setting
        if sides := self._vary and _sides(plan, self._vary, rng):
            given[plan.varied] = sides[0]
        values = draw_slots(self._slots, given, key, self._days)
        inputs: tuple[Input, ...] = (Input("original", self._text(values)),)
        worked = work_out(story.worked, values, plan.base.interval) if story.worked else self._lawful
        cites, slots = worked.basis, _slots(values, worked)
        if sides:
            again = redraw_slots(self._slots, given | {plan.varied: sides[1]}, key, self._days, values)
            inputs, more = self._pair(inputs[0], worked, values, again)
            cites += more
        if story.template.suggests:
            slots["suggests"] = story.template.suggests
        expect = self._expected(worked.interval) if story.worked else self._usual
        basis = _distinct(self._basis, cites) if cites else self._basis
        suite, name = functionality.suite, functionality.name
        return Test(suite, name, functionality.type, self._source, inputs, self._gold, expect, basis, slots)

    def _expected(self, tier: Interval) -> Expect:
        """Of the only text, or of the first."""
        expect, base = self._expect, self._plan.base
        return (expect.of_base if self._vary else expect.resolved)(base, tier=tier) if expect else Expect()

    def _pair(
        self, first: Input, worked: WorkedRange, values: Json, again: Json
    ) -> tuple[tuple[Input, Input], tuple[str, ...]]:
        """Both texts, and the provisions by which the range of the second is worked out."""
        story, expect, (base, variant) = self._story, self._expect, self._plan.situations
        other = work_out(story.worked, again, variant.interval)
        if story.worked and self._functionality.type == "DIR" and worked.interval == other.interval:
            raise Skip("the two texts have the same range")
        second = self._variant(first.text, values, again, _slots(again, other))
        if expect and expect.labels_each_text:
            first = replace(first, gold=self._gold, expect=self._expected(worked.interval))
            second = replace(second, gold=_gold(variant), expect=expect.resolved(variant, tier=other.interval))
        elif expect and (expect.findings or expect.moves):
            second = replace(second, expect=expect.resolved(base))
        return (first, second), other.basis

    def _variant(self, base: str, values: Json, again: Json, slots: Json) -> Input:
        name, writing = self._plan.varied, self._functionality.jurisdiction.language.writing
        changed = (slot for slot in self._slots if not slot.fixed and again[slot.name] != values[slot.name])
        if name in self._plan.base.numbers and any(isinstance(again[slot.name], str) for slot in changed):
            raise Skip("the story does not suit both numbers")
        text = self._text(again)
        if text == base:
            raise Skip("the two texts are alike")
        label = f"{name}:{as_text(again[name], writing)}"
        return Input(label, text, difference(base, text, name, writing.clause_marks), slots)

    def _text(self, values: Json) -> str:
        for name, value in values.items() if self._dated else ():
            if type(value) is date and name != LAW_DAY and not self._days.in_force(value):
                raise Skip("a date lies outside the period of the thresholds")
        if text := self._story.template.wording.fill(values):
            return text
        raise Skip("the text is empty")


def _sides(plan: StoryPlan, vary: Vary, rng: KeyedRandom) -> tuple[object, object]:
    """What the varied name is in the first text and in the second."""
    (base, variant), name = plan.situations, plan.varied
    if vary.thresholds:
        return rng.pick(vary.crossings(base))
    if vary.options:
        first = rng.pick(vary.options)
        return row(first), row(rng.pick([option for option in vary.options if option is not first]))
    if vary.kind == "value":
        return vary.before, vary.after
    if vary.kind == "offence":
        return base.offences[0].charge, variant.offences[0].charge
    if name in base.choices:
        return base.choices[name], variant.choices[name]
    below, above = base.numbers[name], variant.numbers[name]
    if above[0] < below[0]:
        return below[0], above[-1]
    # Just under the threshold, or the last round figure: not every story can have an odd sum.
    return rng.pick((below.limit, below[-1])), above[0]


def _slots(values: Json, worked: WorkedRange) -> Json:
    """Less passages, which the text holds already."""
    slots = {
        name: value if type(value) in _PLAIN else to_json(value)
        for name, value in values.items()
        if type(value) is not Passage
    }
    slots.pop(LAW_DAY, None)
    del slots[TELLING]
    return slots | {WORKING: worked.working} if worked.working else slots


def _distinct(*cites: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(sum(cites, ())))


def _gold(situation: Situation) -> Gold:
    articles = dict.fromkeys(article for offence in situation.offences for article in offence.articles)
    return Gold.of((offence.charge for offence in situation.offences), articles)
