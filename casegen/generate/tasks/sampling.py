"""Counting what the judgments state, and drawing each set's sample in one pass."""

import sys
from bisect import insort
from collections import Counter
from collections.abc import Mapping
from itertools import chain, islice, zip_longest
from typing import Any

from casegen.core import Json
from casegen.core.capabilities.civil import Causes
from casegen.core.capabilities.tasks import TaskReader
from casegen.core.errors import CasegenError, suggestion
from casegen.core.judgment import Judgment
from casegen.dsl.declarations.tasks import JudgmentSet
from casegen.dsl.declarations.tasks.names import PARTICULARS, STATED
from casegen.generate.outcome import by_count
from casegen.io.spill import DiskDict

COMMONEST = "commonest"


def values(judgment: Judgment, settings: Mapping[str, str]) -> dict[str, Any]:
    """What a rule's condition can name. What is not stated is empty."""
    stated = {name: getattr(judgment, name) for name in PARTICULARS} | judgment.fields
    parties = tuple(party.name for party in judgment.parties)
    return {**settings, **{name: value or "" for name, value in stated.items()}, "parties": parties}


class MissingCounts:
    """The missing rates of the paper's Table 7."""

    def __init__(self) -> None:
        self.total = self.complete = 0
        self.missing = dict.fromkeys(STATED, 0)

    def count(self, judgment: Judgment) -> None:
        stated = values(judgment, {})
        self.total += 1
        self.complete += all(judgment.fields.values())
        for name in STATED:
            self.missing[name] += not stated[name]

    def to_json(self) -> Json:
        rates = {name: {"count": n, "rate": round(n / max(self.total, 1), 4)} for name, n in self.missing.items()}
        return {"read": self.total, "all_seven_fields": self.complete, "missing": rates}


class JudgmentSampler:
    """Keeps the judgments of the lowest ranks, so the sample does not depend on their order."""

    def __init__(
        self, rules: JudgmentSet, size: int, settings: Mapping[str, str], causes: Causes, reader: TaskReader
    ) -> None:
        self._rules, self._size, self._settings, self._causes = rules, size, settings, causes
        self._reader = reader
        optional = {name for name, when in rules.may_lack if not when or when(settings)}
        self.required = [name for name in rules.must_state if name not in optional]
        self.cause = self._wanted_cause()
        self._most = min(size, rules.most_of_each_cause or sys.maxsize)
        # Any cause may turn out the commonest, so each has a sample of its own until the end.
        self._ranks: dict[str, list[str]] = {}  # sorted
        self._kept = DiskDict[tuple[str, str], Judgment]()
        self._fullest: dict[str, tuple[str, Judgment]] = {}  # of each cause, the first that lacks nothing
        self._usable = Counter[str]()
        self._skipped = Counter[tuple[str, str]]()

    def _wanted_cause(self) -> str | None:
        if not (setting := self._rules.cause):
            return None
        name = self._settings.get(setting.name, setting.default).strip()
        if today := COMMONEST if name == COMMONEST else self._causes.today(name):
            return today
        hint = suggestion(name, [COMMONEST, *(path[-1] for path in self._causes.paths)])
        where = setting.where if name == setting.default else None
        raise CasegenError(f"'{name}' is no cause of action", where, hint or f"Give a full name, or {COMMONEST}.")

    def offer(self, judgment: Judgment, rank: str, repeat: bool) -> None:
        cause = (judgment.cause or "") if self.cause or self._rules.most_of_each_cause else ""
        if reason := self._fault(judgment):
            self._skipped[cause, reason] += not repeat
            return
        self._usable[cause] += not repeat
        if self.cause not in (None, COMMONEST, cause):
            return
        if self._is_full(judgment):
            first = self._fullest.get(cause, (rank, judgment))
            self._fullest[cause] = min(first, (rank, judgment), key=lambda pair: (pair[0], pair[1].text))
        ranks, key = self._ranks.setdefault(cause, []), (cause, rank)
        if repeat and key in self._kept:
            self._kept[key] = min(self._kept[key], judgment, key=lambda one: one.text)
        elif len(ranks) < self._most or rank < ranks[-1]:
            insort(ranks, rank)
            self._kept[key] = judgment
            if len(ranks) > self._most:
                del self._kept[cause, ranks.pop()]

    def _is_full(self, judgment: Judgment) -> bool:
        stated = values(judgment, self._settings)
        return all(stated[name] for name in self._rules.must_state)

    def _fault(self, judgment: Judgment) -> str | None:
        stated = values(judgment, self._settings)
        if lacking := next((name for name in self.required if not stated[name]), None):
            return f"the judgment states no {lacking}"
        if (self.cause or self._rules.most_of_each_cause) and (fault := self._reader.cause_fault(judgment)):
            return fault
        return next((guard.reason for guard in self._rules.guards if guard.condition(stated)), None)

    def draw(self) -> tuple[list[Judgment], Json]:
        """With a limit for each cause, the causes take turns, so that a small sample is as broad as it can be."""
        commonest = min(+self._usable, key=lambda name: (-self._usable[name], name), default=None)
        cause = commonest if self.cause == COMMONEST else self.cause
        groups = [[(name, rank) for rank in ranks] for name, ranks in self._ranks.items() if cause in (None, name)]
        turns = chain.from_iterable(zip_longest(*sorted(groups, key=lambda group: group[0][1])))
        sample = [self._kept[key] for key in islice(filter(None, turns), self._size)]
        if sample and (cause or "") in self._fullest and not any(map(self._is_full, sample)):
            sample[-1] = self._fullest[cause or ""][1]  # or a task on an optional field would have no test
        return sample, self._account(sample, cause, commonest)

    def _left_out(self, cause: str | None) -> Counter[str]:
        skipped = Counter[str]()
        for (name, reason), count in self._skipped.items():
            skipped[reason if cause in (None, name) else "of another cause"] += count
        for name, count in self._usable.items():
            if cause not in (None, name):
                skipped["of another cause"] += count
            elif self._rules.most_of_each_cause:
                skipped["its cause has enough cases"] += max(0, count - self._rules.most_of_each_cause)
        return skipped

    def _account(self, sample: list[Judgment], cause: str | None, commonest: str | None) -> Json:
        about: Json = {"cause": cause, "setting": self._rules.cause.name or None} if self._rules.cause else {}
        if self.cause and commonest and commonest != cause:
            about["commonest"] = {"cause": commonest, "usable": self._usable[commonest]}
        return about | {
            "must_state": self.required,
            "usable": sum(count for name, count in self._usable.items() if cause in (None, name)),
            "sampled": len(sample),
            "causes": len({judgment.cause for judgment in sample}),
            "skipped": by_count(self._left_out(cause)),
        }
