"""A test as the choices that made it, so that one choice can be changed and the rest kept."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import log2
from typing import Any

from casegen.core import Case, Expect, Input, Test
from casegen.core.edits import difference
from casegen.core.skip import Skip
from casegen.core.term_rules import Same
from casegen.dsl.declarations.functionality import Functionality
from casegen.dsl.declarations.steps import Step
from casegen.dsl.declarations.templates.plans import StoryPlan
from casegen.dsl.declarations.templates.slots import Slot
from casegen.dsl.declarations.templates.stories import Story
from casegen.dsl.expressions.durations import unit_of
from casegen.dsl.expressions.numbers import Numbers
from casegen.dsl.expressions.values import Range, row
from casegen.evaluate.edit_values import added_values, phrases
from casegen.generate.edits.from_case import CaseTestMaker
from casegen.generate.edits.screening import ScreenedCases
from casegen.generate.execution.context import BuildContext
from casegen.generate.templates.drawing import numbers_in, to_json
from casegen.generate.templates.from_template import from_template
from casegen.lexicon import Lexicon

STACKED = "stacked"  # the functionality of a test with the edits of several
NUMBER = "number"  # the kind of feature that is a factor's size
Feature = tuple[str, str]


@dataclass(frozen=True)
class StoryRecipe:
    """`key` draws every factor and slot that `pins` gives no value."""

    functionality: Functionality
    story: Story
    plan: StoryPlan
    key: str
    pins: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Layer:
    """One key gives the same value and wording in any case that can take them."""

    functionality: Functionality
    step: Step | None
    key: str


@dataclass(frozen=True)
class CaseRecipe:
    case: Case
    layers: tuple[Layer, ...]


Recipe = StoryRecipe | CaseRecipe


@dataclass(frozen=True, eq=False)
class Probe:
    """A test to try. `pinnable` has a story's drawn slots, each with its numbers if it is drawn from a range."""

    recipe: Recipe
    test: Test
    features: frozenset[Feature]
    pinnable: Mapping[str, Numbers | None] = field(default_factory=dict)


def make(recipe: Recipe, context: BuildContext) -> Probe:
    """By a build's own steps, so it raises Skip wherever a build would."""
    return _from_story(recipe, context) if isinstance(recipe, StoryRecipe) else _from_case(recipe, context)


def edit_features(variant: Input) -> set[Feature]:
    found = {("edit", rule) for edit in variant.edits for rule in edit.rule.split("+")}
    found |= {("value", value) for _, value in added_values(variant)}
    return found | {("wording", words) for words in phrases(variant)}


def _features(test: Test) -> set[Feature]:
    found = {("source", test.source.id), *(("charge", charge) for charge in test.gold.charges)}
    return found.union(*map(edit_features, test.inputs[1:]))


def _allowed(test: Test, context: BuildContext) -> Test:
    if reason := context.review.refusal(test):
        raise Skip(reason)
    return test


def _from_story(recipe: StoryRecipe, context: BuildContext) -> Probe:
    functionality, base, pins = recipe.functionality, recipe.plan.base, recipe.pins
    assert functionality.stories
    if any(pins[name] not in zone for name, zone in base.numbers.items() if name in pins):
        raise Skip("a number lies outside its tier")
    numbers = {name: _only(pins[name], zone) for name, zone in base.numbers.items() if name in pins}
    plan = replace(recipe.plan, base=replace(base, numbers=base.numbers | numbers))
    pinnable: dict[str, Numbers | None] = {}
    story = replace(recipe.story, slots=tuple(_pinned(slot, pins, pinnable) for slot in recipe.story.slots))
    test = from_template(story, [plan], functionality, functionality.stories, recipe.key)
    if functionality.cases and not functionality.stories.vary:
        maker = CaseTestMaker(functionality, ScreenedCases(context.tools), context.request.seed)
        test = maker.edit_story(test, str(test.slots.get("defendant", "")))
    features = _features(test) | {(f"slot {name}", str(test.slots[name])) for name in (*pinnable, *base.choices)}
    for name in base.numbers:  # in steps of about a fifth
        features.add((NUMBER, f"{test.gold.charges} {name} {round(4 * log2(abs(test.slots[name]) or 1))}"))
    return Probe(recipe, _allowed(test, context), frozenset(features), pinnable)


def _only(number: float, zone: Numbers) -> Numbers:
    count = zone.counts[zone.index(number)]
    return Numbers(range(count, count + 1), zone.parts)


def _pinned(slot: Slot, pins: Mapping[str, Any], pinnable: dict[str, Numbers | None]) -> Slot:
    """A pin only narrows what the slot draws from, and its condition stays."""
    if slot.fixed or isinstance(source := slot.source, str):
        return slot

    def narrowed(values: Any) -> Any:
        options, pin = source(values), pins.get(slot.name)
        if isinstance(options, Range) and all(isinstance(end, int | float) for end in (options.low, options.high)):
            numbers = numbers_in(options, slot)
            pinnable.setdefault(slot.name, numbers)
            if pin is None:
                return options
            pinned = unit(pin) if (unit := unit_of(options.high)) and numbers.parts == 1 else pin
            return Range(pinned, pinned) if pin in numbers else ()
        if isinstance(options, Lexicon | tuple):
            pinnable.setdefault(slot.name, None)
            if pin is not None and isinstance(options, Lexicon):
                return tuple(row(entry) for entry in options.entries if entry.text == pin)
            if pin is not None and isinstance(options, tuple):
                return tuple(option for option in options if to_json(option) == pin)
        return options

    return replace(slot, source=replace(source, function=narrowed))


def _edited(case: Case, layer: Layer, screened: ScreenedCases, context: BuildContext) -> Test:
    maker = CaseTestMaker(layer.functionality, screened, context.request.seed)
    return _allowed(maker.test(case, layer.step, layer.key), context)


def _from_case(recipe: CaseRecipe, context: BuildContext) -> Probe:
    """Each edit of a stack passes its guards twice: on the case, and on what the edits before it made of the case."""
    case, (first, *later) = recipe.case, recipe.layers
    tests = [_edited(case, first, context.screened, context)]
    for layer in later:
        _edited(case, layer, context.screened, context)
        text = tests[-1].inputs[-1].text
        tests.append(_edited(replace(case, fact=text), layer, ScreenedCases(context.tools), context))
        if tests[-1].inputs[0].text != text:
            raise Skip("screening changes the edited text")
    test = _stacked(tests, first.functionality) if later else tests[0]
    features = _features(tests[0]).union(*(edit_features(one.inputs[1]) for one in tests[1:]))
    return Probe(recipe, test, frozenset(features))


def _stacked(tests: list[Test], first: Functionality) -> Test:
    """It asks only what every edit asks, and allows the term all their slack together."""
    if any(len(one.inputs) != 2 for one in tests):
        raise Skip("only single edits are stacked")
    rules = [rule for one in tests for rule in {edit.rule for edit in one.inputs[1].edits} - {"text"}]
    if len(set(rules)) < len(rules):
        raise Skip("one edit would undo another")
    expected = [one.expect_of(one.inputs[1]) for one in tests]
    slack = [one.term.within for one in expected if isinstance(one.term, Same)]
    term = Same(sum(slack)) if len(slack) == len(tests) else None
    charge = "same" if all(one.charge == "same" for one in expected) else None
    base, text = tests[0].inputs[0].text, tests[-1].inputs[1].text
    if text == base or not (charge or term):
        raise Skip("the edits together test nothing")
    edits = difference(base, text, STACKED, first.jurisdiction.language.writing.clause_marks)
    inputs = Input("original", base), Input(" + ".join(one.inputs[1].label for one in tests), text, edits)
    basis = tuple(dict.fromkeys(cite for one in tests for cite in one.basis))
    return replace(tests[0], functionality=STACKED, inputs=inputs, expect=Expect.asking(charge, term), basis=basis)
