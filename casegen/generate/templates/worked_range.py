"""The range of terms that a template's slots work out, kept within what its factors allow."""

import re
from dataclasses import dataclass
from math import inf

from casegen.core import Interval, Json
from casegen.core.errors import CasegenError
from casegen.dsl.declarations.templates.slots import Slot
from casegen.dsl.declarations.templates.sums import Step, Total
from casegen.dsl.expressions.tables import Cell
from casegen.dsl.expressions.values import Range, described

WORKING = "working"  # beside a test's slots
_CELL = re.compile(r"(\d{1,6}|life)(?: *(?:[-–—]|\.\.) *(\d{1,6}|life))?")
_SIGNS = {"add": "+", "subtract": "-"}


@dataclass(frozen=True)
class WorkedRange:
    interval: Interval
    working: list[str]
    basis: tuple[str, ...]


def work_out(slots: tuple[Slot, ...], values: Json, lawful: Interval) -> WorkedRange:
    """`slots` are the sums and look-ups behind the range, and then the range. With none, it is the lawful one."""
    if not slots:
        return WorkedRange(lawful, [], ())
    low, high = _ends(values[slots[-1].name], slots[-1])
    first, last = (int(min(max(end, lawful.low), lawful.high)) for end in (low, high))
    interval = Interval(first, last, lawful.life and high == inf)
    totals = [values[slot.name] for slot in slots if slot.lines]
    working = [_shown(slot.name, values[slot.name]) for slot in slots[:-1] if _counts(values[slot.name])]
    working += [f"{slots[-1].name} = {_span(low, high)}"]
    working += [f"within the lawful {_months(lawful)}: {_months(interval)}"]
    basis = tuple(cite for total in totals for step in total.steps for cite in step.line.basis)
    return WorkedRange(interval, working, basis)


def _ends(value: object, slot: Slot) -> tuple[float, float]:
    ends: tuple[float, float] | None = None
    if isinstance(value, Range) and isinstance(value.low, int) and isinstance(value.high, int):
        ends = value.low, value.high
    elif cell := _CELL.fullmatch(str(value)):
        low, high = (inf if end == "life" else int(end) for end in (cell[1], cell[2] or cell[1]))
        ends = low, high
    if not ends or ends[0] > ends[1]:
        hint = "Give it months, the fewer first: 12 .. 18 months, or a cell such as 12-18, 360-life or life."
        raise CasegenError(f"'{slot.name}' is no range of terms, but {described(value)}", slot.where, hint)
    return ends


def _counts(value: object) -> bool:
    return not isinstance(value, Total) or bool(value.steps)


def _shown(name: str, value: object) -> str:
    steps = "; ".join(map(_step, value.steps)) if isinstance(value, Total) else ""
    return f"{name} = {value}" + f": {steps}" * bool(steps)


def _step(step: Step) -> str:
    line, amount = step
    reason = ", ".join(filter(None, (line.reason, amount.row if isinstance(amount, Cell) else "")))
    reason = reason or (line.amount.text if line.amount.names else "")
    sign = _SIGNS.get(line.verb, f"{line.verb} ")
    return " ".join(filter(None, (f"{sign}{amount}", reason, *(f"[{cite}]" for cite in line.basis))))


def _span(low: float, high: float) -> str:
    return "–".join("life" if end == inf else str(end) for end in dict.fromkeys((low, high)))


def _months(interval: Interval) -> str:
    return _span(interval.low, inf if interval.life else interval.high)
