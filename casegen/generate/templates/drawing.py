"""Drawing values for slots."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from functools import cache, lru_cache
from itertools import repeat
from typing import Any

from casegen.core import Json, KeyedRandom
from casegen.core.errors import CasegenError
from casegen.core.hashing import first_roll
from casegen.core.skip import Skip
from casegen.dsl.declarations.templates.slots import Slot
from casegen.dsl.declarations.validity import ALWAYS, Validity
from casegen.dsl.expressions.alternatives import TELLING
from casegen.dsl.expressions.durations import unit_of
from casegen.dsl.expressions.numbers import PLACES, Exact, Numbers, exact, parts_of
from casegen.dsl.expressions.values import Range, Row, is_in, row
from casegen.lexicon import Lexicon

_TRIES = 60
_QUICK_TRIES = 5


def draw_slots(slots: Iterable[Slot], given: Json, key: object, days: Validity = ALWAYS) -> Json:
    """Each slot has its own stream of choices, so that a change to one leaves the others as they were."""
    values = {**given, TELLING: key}
    for slot in slots:
        if options := slot.options:
            values[slot.name] = options[first_roll(key, slot.name) % len(options)]
        else:
            values[slot.name] = _draw(slot, values, key, days)
    return values


def redraw_slots(slots: Iterable[Slot], given: Json, key: object, days: Validity, drawn: Json) -> Json:
    """For the second text of a pair: a slot keeps the value that was `drawn` for it, if that still fits."""
    values = {**given, TELLING: key}
    changed = {name for name, value in given.items() if value is not drawn.get(name)}
    for slot in slots:
        values[slot.name] = drawn[slot.name]
        if changed & slot.names and (slot.fixed or not _still_fits(slot, values)):
            values[slot.name] = _draw(slot, values, key, days)
            changed.add(slot.name)
    return values


def _still_fits(slot: Slot, values: Json) -> bool:
    if not isinstance(slot.source, str) and not is_in(values[slot.name], slot.source(values)):
        return False
    return slot.condition is None or bool(slot.condition(values))


def draw_number(zone: Numbers, rng: KeyedRandom) -> float:
    """Evenly by order of magnitude: real sums crowd toward the bottom of a tier."""
    numbers = zone.counts
    if (first := numbers[0]) <= 0 or len(numbers) < 20:
        return zone.value(rng.pick(numbers))
    value: float = first * (numbers[-1] / first) ** (rng.below(10_001) / 10_000)
    return zone.value(numbers[round((value - first) / numbers.step)])


def to_json(value: Any) -> Any:
    if isinstance(value, str):
        return str(value)
    if isinstance(value, int):
        return value if isinstance(value, bool) else int(value)
    if isinstance(value, tuple):
        return [to_json(item) for item in value]
    return value.isoformat() if isinstance(value, date) else value if isinstance(value, float) else str(value)


def _draw(slot: Slot, values: Json, key: object, days: Validity) -> Any:
    if isinstance(slot.source, str):
        return _first_fitting(slot, _from_faker(slot, KeyedRandom(key, slot.name)), values)
    source = slot.source(values)
    if slot.fixed:
        return source
    if isinstance(source, Range):
        counts, value_of = _steps(slot, source, days)
        if counts and slot.condition is None:
            return value_of(counts[first_roll(key, slot.name) % len(counts)])
        picks = map(KeyedRandom(key, slot.name).pick, repeat(counts, _TRIES if counts else 0))
        return _first_fitting(slot, map(value_of, picks), values)
    options = _rows(source) if isinstance(source, Lexicon) else source
    if not isinstance(options, tuple):
        hint = f"Draw from a lexicon, a [list] or a range, or write `slot {slot.name} = …`."
        raise CasegenError(f"nothing can be drawn from '{source}'", slot.where, hint)
    if options and slot.condition is None:
        return options[first_roll(key, slot.name) % len(options)]
    return _from_list(slot, options, values, KeyedRandom(key, slot.name))


def _fitting(slot: Slot, candidates: Iterable[Any], values: Json) -> Iterator[Any]:
    """Each is tried in its place among the other values, and left there."""
    name, condition = slot.name, slot.condition
    for value in candidates:
        values[name] = value
        if condition is None or condition(values):
            yield value


def _first_fitting(slot: Slot, candidates: Iterable[Any], values: Json) -> Any:
    for value in _fitting(slot, candidates, values):
        return value
    raise _nothing_fits(slot)


def _nothing_fits(slot: Slot) -> Skip:
    return Skip(f"no value of the slot '{slot.name}' fits")


@lru_cache(maxsize=1024)
def _rows(lexicon: Lexicon) -> tuple[Row, ...]:
    return tuple(map(row, lexicon.entries))


def _from_list(slot: Slot, options: Sequence[Any], values: Json, rng: KeyedRandom) -> Any:
    for value in _fitting(slot, map(rng.pick, repeat(options, _QUICK_TRIES if options else 0)), values):
        return value
    if fitting := list(_fitting(slot, options, values)):
        return rng.pick(fitting)
    raise _nothing_fits(slot)


def _steps(slot: Slot, source: Range, within: Validity) -> tuple[range, Callable[[int], Any]]:
    """The whole numbers that count a range's values, and what makes a value of one."""
    low, high = source.low, source.high
    if isinstance(low, date) and isinstance(high, date):
        step, first = max(int(slot.step or 1), 1), low.toordinal()
        early = max(within.first.toordinal() - first, 0)
        return range(first + early + -early % step, min(high, within.last).toordinal() + 1, step), date.fromordinal
    if not isinstance(low, int | float) or not isinstance(high, int | float):
        raise CasegenError(f"{low!r} .. {high!r} is no range of numbers or of dates", slot.where)
    numbers, unit = numbers_in(source, slot), unit_of(high)
    return numbers.counts, unit if unit and numbers.parts == 1 else numbers.value


def numbers_in(source: Range, slot: Slot) -> Numbers:
    return _numbers(source.low, source.high, slot.step)


@lru_cache(maxsize=1024)
def _numbers(low: float, high: float, step: Exact | None) -> Numbers:
    first, last = (exact(round(end, PLACES)) for end in (low, high))
    parts = parts_of(step) if step else parts_of(first, last)
    return Numbers.between(first, last, step or Decimal(1) / parts, parts)


@cache
def _faker(locale: str) -> Any:
    from faker import Faker

    return Faker(locale)


def _from_faker(slot: Slot, rng: KeyedRandom) -> Iterator[Any]:
    assert slot.writing
    provider, faker = str(slot.source), _faker(slot.writing.faker_locale)
    for _ in range(_TRIES):
        faker.seed_instance(rng.below(2**63))
        if slot.writing.suits(provider, value := getattr(faker, provider)()):
            yield value
