"""Lengths of time. They are numbers that remember their unit, so that a date moves by the calendar."""

from calendar import monthrange
from datetime import date, timedelta


class Days(int):
    pass


class Months(int):
    pass


class Years(Months):
    """Counted in months, as terms are."""


# By a unit's word: its type, and how many of what that type counts it holds.
UNITS: dict[str, tuple[type[int], int]] = {"day": (Days, 1), "month": (Months, 1), "year": (Years, 12)}


def unit_of(value: object) -> type[int] | None:
    return Months if isinstance(value, Months) else Days if isinstance(value, Days) else None


def moved(day: date, length: int, sign: int) -> date:
    """A bare number is days. A month that lacks the day gives its last."""
    if not isinstance(length, Months):
        return day + timedelta(sign * length)
    year, month = divmod(day.year * 12 + day.month - 1 + sign * length, 12)
    if not date.min.year <= year <= date.max.year:
        raise OverflowError(year)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))
