"""A line of a predictions file, and what was understood of it."""

import math
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from casegen.core.case import Ends, TermValue, term_in_words
from casegen.core.json_object import JsonObject
from casegen.core.term_rules import weight

_LONGEST = 10**9  # months; keeps sums of absurd terms finite


@dataclass(frozen=True, slots=True)
class Prediction:
    """What a model said of one input: official charges, sorted, and a term in whole months. Empty is unanswered."""

    charges: tuple[str, ...] = ()
    articles: tuple[str, ...] = ()
    term: TermValue | None = None
    answer: str | None = None  # the raw answer, where the file gives one
    error: str | None = None  # why there is no reply at all: it is missing, the request failed, or lines disagree
    findings: tuple[str, ...] | None = None  # sorted; None is unanswered, and empty says that it found none
    unrounded: TermValue | None = None  # the term, where rounding changed it
    range: Ends | None = None  # where it gave one in place of a term. `term` is then its middle, or under life its foot

    @property
    def exact_term(self) -> TermValue | None:
        return self.term if self.unrounded is None else self.unrounded

    @property
    def term_in_words(self) -> str | None:
        if self.range:
            low, high = self.range
            in_months = not (isinstance(low, str) or isinstance(high, str))
            return f"{low:g}–{high:g} months" if in_months else f"{term_in_words(low)} to {high}"
        return None if self.term is None else term_in_words(self.term)


class PredictionLine(JsonObject):
    """Any program may have written it, so it is read leniently. What cannot be understood raises ValueError."""

    @property
    def id(self) -> str:
        return self["id"].strip() if isinstance(self.get("id"), str) else ""

    @property
    def repeat(self) -> int:
        repeat = str(self.get("repeat") or 0).removesuffix(".0")
        if not (repeat.isdecimal() and len(repeat) < 10):
            raise ValueError(f"'repeat' should be a whole number from 0 up, not {repeat[:40]}")
        return int(repeat)

    @property
    def model(self) -> str:
        return str(self.get("model") or "").strip()

    @property
    def prompt(self) -> str:
        return str(self.get("prompt") or "").strip()

    @property
    def mode(self) -> str:
        """Empty for the usual one."""
        mode = str(self.get("mode") or "").strip()
        return "" if mode == "oracle" else mode

    @property
    def error(self) -> str | None:
        return str(self["error"]) if self.get("error") else None

    @property
    def answer(self) -> str | None:
        if not isinstance(answer := self.get("answer"), str | None):
            raise ValueError(f"'answer' should be text, not {str(answer)[:40]}")
        return answer

    @property
    def charges(self) -> list[str]:
        return self._listed("charges", "names", (str,))

    @property
    def articles(self) -> list[str | float]:
        return self._listed("articles", "numbers", (str, int, float))

    @property
    def findings(self) -> tuple[str, ...] | None:
        if self.get("findings") is None:
            return None
        return tuple(sorted({name.strip() for name in self._listed("findings", "names", (str,))} - {""}))

    @property
    def term(self) -> TermValue | None:
        """Not rounded."""
        return _term("term", self.get("term"))

    @property
    def range(self) -> Ends | None:
        if (ends := self.get("range")) is None:
            return None
        low, high = (_term("range", ends.get(end)) if isinstance(ends, dict) else None for end in ("min", "max"))
        if low is None or high is None or weight(low) > weight(high):
            raise ValueError(f'\'range\' should be like {{"min": 46, "max": 57}}, not {str(ends)[:40]}')
        return low, high

    def _listed(self, name: str, what: str, kinds: tuple[type, ...]) -> list[Any]:
        value = self.get(name)
        items = [] if value is None else value if isinstance(value, list) else [value]
        if not all(type(item) in kinds for item in items):
            raise ValueError(f"'{name}' should list {what}, not {str(value)[:40]}")
        return items


def _term(name: str, value: object) -> TermValue | None:
    written = str(value).strip().lower()
    if value is None or written in ("", "nan"):
        return None
    if written in ("life", "death"):
        return "life" if written == "life" else "death"
    with suppress(ValueError):
        if 0 <= float(written) < math.inf:
            return min(float(written), _LONGEST)
    raise ValueError(f'\'{name}\' should be months from 0 up, "life" or "death", not {str(value)[:40]}')
