"""The values of the language, and its operators."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Any

from casegen.core.errors import closest
from casegen.dsl import limits
from casegen.dsl.expressions.durations import UNITS, Days, Years, moved, unit_of
from casegen.dsl.expressions.numbers import without_noise
from casegen.lexicon import Entry, Lexicon

_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d*)(\.\d+)?")
_DATE_PARTS = ("year", "month", "day")
_TOO_LARGE = 10**limits.DIGITS


class Refusal(ValueError):
    """A value does not suit its use. The message is for the author, and whoever catches it adds the place."""


class Row(str):
    """A lexicon's row: its text, with the columns as attributes."""


@lru_cache(maxsize=50_000)
def row(entry: Entry) -> Row:
    value = Row(entry.text)
    vars(value).update({name.replace(" ", "_"): _cell(cell) for name, cell in entry.columns.items()})
    return value


def _cell(text: str) -> str | int | float:
    if len(text) < 100 and (number := _NUMBER.fullmatch(text)):
        value = float(text.replace(",", ""))
        return value if number[1] and not value.is_integer() else int(value)
    return text


@dataclass(frozen=True)
class Range:
    """Numbers or dates, both ends included."""

    low: Any
    high: Any

    def __contains__(self, value: Any) -> bool:
        return _at_most(self.low, value) and _at_most(value, self.high)


def length_of_time(number: Any, word: str) -> int:
    unit, each = UNITS[word.removesuffix("s")]
    if isinstance(number, bool) or not isinstance(number, int | float) or unit_of(number) or number * each % 1:
        raise Refusal(f"{described(number)} is no whole number of {'days' if unit is Days else 'months'}")
    return unit(bounded(number * each))


def between(low: Any, high: Any) -> Range:
    """In `1 .. 3 years` the unit is both ends'."""
    if type(low) is type(high) and isinstance(low, (int, date)):
        return Range(low, high)
    if unit_of(high) and isinstance(low, int | float) and not unit_of(low):
        low = length_of_time(low, "years" if isinstance(high, Years) else type(high).__name__.lower())
    _shared_unit(low, high)
    found: Range = bounded(Range(low, high))
    return found


def _shared_unit(left: Any, right: Any) -> type[int] | None:
    first, second = unit_of(left), unit_of(right)
    if first and second and first is not second:
        raise Refusal("months differ in their days; move the date instead, as in `later > earlier + 5 years`")
    return first or second


def described(value: Any) -> str:
    if isinstance(value, str):
        return f'the words "{value[:20]}"' if value else "an empty text"
    if isinstance(value, bool):
        return "a condition"
    if isinstance(value, int | float):
        return f"the number {value}"
    if isinstance(value, date):
        return f"the date {value.isoformat()}"
    kinds = {tuple: "a list", list: "a list", Range: "a range", Lexicon: "a lexicon", type(None): "a missing value"}
    return kinds.get(type(value), "this value")


def size(value: Any) -> int:
    """About how many characters a value would print as."""
    if isinstance(value, str):
        return len(value) + 1
    if isinstance(value, (tuple, list)):
        return 1 + sum(map(size, value))
    if isinstance(value, dict):
        return size(tuple(value.items()))
    return size((value.low, value.high)) if isinstance(value, Range) else 1


def bounded(value: Any) -> Any:
    """Values are made from values, so without a bound each line could double the last."""
    if isinstance(value, int):
        if abs(value) >= _TOO_LARGE:
            raise Refusal(f"a number has at most {limits.DIGITS} digits")
    elif not isinstance(value, date) and size(value) > limits.TEXT:
        raise Refusal(f"a value is at most {limits.TEXT:,} characters long")
    return value


def column(value: Any, name: str) -> Any:
    if isinstance(value, Row) and name in (cells := vars(value)):
        return cells[name]
    if isinstance(value, date) and name in _DATE_PARTS:
        return getattr(value, name)
    known = vars(value) if isinstance(value, Row) else _DATE_PARTS if isinstance(value, date) else ()
    close = closest(name, known)
    others = f" (did you mean '{close}'?)" if close else f" (it has {', '.join(known)})" if known else ""
    owner = f"the row '{value}'" if isinstance(value, Row) else described(value)
    raise Refusal(f"there is no column '{name}' in {owner}{others}")


def count(value: Any) -> int:
    if not isinstance(value, tuple | str | Lexicon):
        raise Refusal(f"{described(value)} cannot be counted")
    return len(value.entries if isinstance(value, Lexicon) else value)


def is_in(value: Any, group: Any, write: Callable[[Any], str] = str) -> bool:
    """A list on the left, such as a case's charges, is in a group when any of it is."""
    if not isinstance(group, (tuple, str, Lexicon, Range)):
        raise Refusal(f"'in' needs a range, a list or a lexicon on its right, not {described(group)}")
    if isinstance(value, tuple):
        return any(is_in(item, group, write) for item in value)
    if isinstance(group, (str, Lexicon)):
        return value is not None and write(value) in group
    return value in group


def _is(left: Any, right: Any) -> bool:
    return right in left if isinstance(left, tuple) and not isinstance(right, tuple) else bool(left == right)


def _ordering(compare: Callable[[Any, Any], bool]) -> Callable[[Any, Any], bool]:
    def holds(left: Any, right: Any) -> bool:
        if type(left) is not type(right):
            _shared_unit(left, right)
        try:
            return left is not None and right is not None and compare(left, right)
        except TypeError:
            raise Refusal(f"{described(left)} cannot be compared with {described(right)}") from None

    return holds


def _arithmetic(sign: str, work: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def result(left: Any, right: Any) -> Any:
        plain = type(right) is int and type(left) in (int, date)  # nearly all are
        unit = None if plain else _shared_unit(left, right)
        try:
            value = bounded(work(left, right) if plain else without_noise(work(left, right)))
        except TypeError:
            raise Refusal(f"'{sign}' cannot join {described(left)} and {described(right)}") from None
        except ArithmeticError:
            raise Refusal(f"{described(left)} {sign} {described(right)} has no result") from None
        # Months over months are a bare number.
        return unit(value) if unit and isinstance(value, int) and not (sign == "//" and unit_of(right)) else value

    return result


def _add(left: Any, right: Any) -> Any:
    return moved(left, right, 1) if isinstance(left, date) else left + right


def _subtract(left: Any, right: Any) -> Any:
    if isinstance(left, date):
        return Days((left - right).days) if isinstance(right, date) else moved(left, right, -1)
    return left - right


def multiply(left: Any, right: Any) -> Any:
    if not isinstance(left, int | float) or not isinstance(right, int | float):
        raise Refusal("only numbers can be multiplied")
    return left * right


_at_most = _ordering(operator.le)
OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "<": _ordering(operator.lt),
    "<=": _at_most,
    ">": _ordering(operator.gt),
    ">=": _ordering(operator.ge),
    "==": _is,
    "is": _is,
    "!=": lambda left, right: not _is(left, right),
    "is not": lambda left, right: not _is(left, right),
    "+": _arithmetic("+", _add),
    "-": _arithmetic("-", _subtract),
    "*": _arithmetic("*", multiply),
    "//": _arithmetic("//", operator.floordiv),
}
