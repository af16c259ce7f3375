"""What a test asserts, as checks on its inputs' predictions."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from casegen.core import Expect, Gold, Input, Test
from casegen.core.capabilities.answers import Answers, Charges
from casegen.core.case import Ends, TermValue
from casegen.core.errors import CasegenError, Location
from casegen.core.expect import Findings
from casegen.core.prediction import Prediction
from casegen.core.term_rules import INAPPLICABLE, Judges, Move, TermRule, Within, in_whole_months

Column = Literal["charge", "term", "articles", "findings", "lawful", "guidelines", "moved", "wrong_charge"]
Judge = Callable[[Any, Any], str | None]

_TYPES = ("MFT", "INV", "DIR", "RCT")
_EXPECTATIONS = ("charge", "term", "articles", "findings")
_FIELD = {"charge": "charges", "wrong_charge": "charges", "guidelines": "term"}  # or else the column's own name
_FIELD |= {"lawful": "exact_term", "moved": "exact_term"}
_TERM_COLUMNS = ("term", "lawful", "guidelines", "moved")


class Truth(NamedTuple):
    """An input's gold in the form that predictions take."""

    charges: Charges
    articles: tuple[str, ...]
    term: TermValue | None


class Check(NamedTuple):
    """`judge` takes the values predicted for `input` and for `against`, and gives the reason for a failure."""

    input: int
    against: int
    judge: Judge
    relative: bool = False  # it asks how the two differ


class _Label(NamedTuple):
    value: object
    judge: Judge


@dataclass
class _Demands:
    """What is asked of one input."""

    truth: Truth
    labels: dict[Column, _Label] = field(default_factory=dict)  # whatever the answers to the other inputs
    comparisons: dict[Column, Judge] = field(default_factory=dict)  # of a variant, given the base's answer
    has_lawful: bool = False
    tier: Within | None = None
    way: str | None = None  # that a variant's term should go


@dataclass(frozen=True)
class Checklist:
    """A test made ready for any number of models. `golds` runs parallel to its inputs."""

    test: Test
    line: int  # among those of its functionality
    golds: tuple[Truth, ...]
    checks: dict[Column, list[Check]]
    has_lawful: bool  # the law allows more than the test does
    paired: bool  # its texts have different labels
    ways: dict[int, str]  # by variant, where a model that applies the law gives a longer or a shorter term

    def faults(self, column: Column, predictions: Sequence[Prediction]) -> list[tuple[int, str]] | None:
        """Each failing input with its reason; None when an answer that the checks need is absent."""
        values = [getattr(one, _FIELD.get(column, column)) for one in predictions]
        absent = (None,) if column == "findings" else (None, ())
        faults = []
        for at, against, judge, relative in self.checks[column]:
            if values[at] in absent or values[against] in absent:
                return None
            ranges = [predictions[one].range for one in (at, against) if column in _TERM_COLUMNS]
            if not any(ranges):
                reason = judge(values[at], values[against])
            elif relative and not all(ranges):
                return None  # a range is neither longer nor shorter than a single term
            else:
                own, other = (predictions[one].range or (values[one],) * 2 for one in (at, against))
                reason = _at_both_ends(judge, own, other)
            if reason:
                faults.append((at, reason))
        return faults


def _at_both_ends(judge: Judge, own: Ends, other: Ends) -> str | None:
    """A range passes if both its ends do. It has moved if one end has: the statute may hold the other in place."""
    reasons = [judge(*ends) for ends in zip(own, other, strict=True)]
    decisive = [reason for reason in reasons if reason not in ("unchanged", INAPPLICABLE)]
    return next(filter(None, decisive or reasons), None)


def plan(test: Test, line: int, answers: Answers) -> Checklist:
    try:
        return _plan(test, line, answers)
    except ValueError as error:
        cause = error.cause if isinstance(error, CasegenError) else str(error)
    except (LookupError, TypeError, AttributeError, ArithmeticError):
        cause = "its 'expect' or 'gold' is not whole"
    where = Location(f"{test.functionality}.jsonl", line)
    raise CasegenError(f"{test.id} cannot be scored: {cause}", where, "Build the suite again, or upgrade casegen.")


def _plan(test: Test, line: int, answers: Answers) -> Checklist:
    if test.type not in _TYPES:
        raise ValueError(f"the type {test.type!r} is unknown")
    common = _demands(test.expect, test.gold, answers) if any(map(_inherits, test.inputs)) else None
    demands = [
        common if common and _inherits(one) else _demands(test.expect_of(one), test.gold_of(one), answers)
        for one in test.inputs
    ]
    checks: dict[Column, list[Check]] = {}
    for at, demand in enumerate(demands[1:], 1):
        for column, judge in demand.comparisons.items():
            checks.setdefault(column, []).append(Check(at, at if column == "wrong_charge" else 0, judge, True))
    _add_near_miss_checks(test, demands, checks)
    paired = _add_label_checks(demands, checks)
    ways = {at: way for at, one in enumerate(demands[1:], 1) if (way := one.way or _across_tiers(demands[0], one))}
    golds, has_lawful = tuple(one.truth for one in demands), any(one.has_lawful for one in demands)
    return Checklist(test, line, golds, checks, has_lawful, paired, ways)


def _add_near_miss_checks(test: Test, demands: Sequence[_Demands], checks: dict[Column, list[Check]]) -> None:
    """A version with a circumstance is held against the next as against the base, if the next only lacks it."""
    for at in range(1, len(demands) - 1):
        told, missed = (test.expect_of(one).findings for one in test.inputs[at : at + 2])
        if demands[at].way and told and missed and told.present and told.present == missed.absent:
            for column in ("term", "lawful"):
                if judge := demands[at].comparisons.get(column):
                    checks[column].append(Check(at, at + 1, partial(_out_of_order, judge), True))


def _out_of_order(judge: Judge, term: object, near_miss: object) -> str | None:
    return judge(term, near_miss) and "out of order with the near miss"


def _across_tiers(base: _Demands, variant: _Demands) -> str | None:
    """Of one offence's tiers that share at most an end."""
    if not (base.tier and variant.tier and base.truth.charges == variant.truth.charges):
        return None
    lower, upper = sorted((base.tier.interval, variant.tier.interval))
    if lower == upper or lower.life or lower.death or lower.high > upper.low:
        return None
    return "longer" if lower == base.tier.interval else "shorter"


def _inherits(one: Input) -> bool:
    return not (one.gold or one.expect)


def _demands(expect: Expect, gold: Gold, answers: Answers) -> _Demands:
    if unknown := [name for name, value in expect.items() if value and name not in _EXPECTATIONS]:
        raise ValueError(f"the expectation {unknown[0]!r} is unknown")
    term, rule = gold.term, expect.term
    truth = Truth(answers.charges(gold.charges), answers.articles(gold.articles), term.value if term else None)
    demands = _Demands(truth)
    _demand_charge(expect.charge, demands)
    if rule:
        _demand_term(rule, rule.judges(gold), demands)
    if isinstance(rule, Within):
        demands.tier, rule = rule, rule.moves
        if rule:
            _demand_term(rule, rule.judges(gold), demands)
    findings = expect.findings
    if findings and (findings.present or findings.absent):
        demands.labels["findings"] = _Label(None, partial(_wrong_findings, findings))
    near_miss = findings and findings.absent and not findings.present  # it need earn nothing
    if isinstance(rule, Move) and (rule.strict or not near_miss):
        demands.way = rule.way
    if sets := expect.articles:
        demands.labels["articles"] = _articles_label(sets, truth.charges, answers)
    return demands


def _demand_charge(rule: str | None, demands: _Demands) -> None:
    true = demands.truth.charges
    if rule == "gold":
        if not true:
            raise ValueError("it expects the gold charge, but has none")
        demands.labels["charge"] = _Label(true, lambda charges, _: _wrong_charge(charges, true))
    elif rule == "same":
        demands.comparisons["charge"] = changed_charge
        if true:
            demands.comparisons["wrong_charge"] = lambda charges, _: _wrong_charge(charges, true)
    elif rule is not None:
        raise ValueError(f"the charge rule {rule!r} is unknown (known: gold, same)")


def _demand_term(rule: TermRule, judges: Judges, demands: _Demands) -> None:
    demands.has_lawful |= rule.has_lawful
    columns: dict[Column, Judge | None] = {"term": judges.term, "lawful": judges.lawful or in_whole_months(judges.term)}
    columns |= {"guidelines": judges.guidelines, "moved": judges.moved}
    for column, judge in columns.items():
        if judge and rule.relative:
            demands.comparisons[column] = judge
        elif judge:
            demands.labels[column] = _Label(replace(rule, moves=None) if isinstance(rule, Within) else rule, judge)


def _add_label_checks(demands: Sequence[_Demands], checks: dict[Column, list[Check]]) -> bool:
    """Whether the texts have different labels."""
    paired = False
    for column in dict.fromkeys(column for one in demands for column in one.labels):
        own = {at: one.labels[column] for at, one in enumerate(demands) if column in one.labels}
        differ = 0 in own and any(label.value != own[0].value for label in own.values())
        found = _pair_checks(own) if differ else (Check(at, at, label.judge) for at, label in own.items())
        checks[column] = sorted([*checks.get(column, ()), *found], key=lambda check: check.input)
        paired |= differ
    return paired


def _pair_checks(labels: Mapping[int, _Label]) -> Iterator[Check]:
    """Texts with different labels. A variant did not move if the base is right, and its answer would be so too."""
    fits_base = labels[0].judge

    def variant(judge: Judge) -> Judge:
        def moved(value: Any, base: Any) -> str | None:
            reason = judge(value, value)
            return "did not move" if reason and not (fits_base(base, base) or fits_base(value, value)) else reason

        return moved

    yield Check(0, 0, lambda value, _: fits_base(value, value) and "wrong base")
    yield from (Check(at, 0, variant(label.judge)) for at, label in labels.items() if at)


def changed_charge(charges: Charges, base: Charges) -> str | None:
    return None if charges == base else "changed"


def _wrong_charge(charges: Charges, gold: Charges) -> str | None:
    if charges == gold:
        return None
    given, wanted = set(charges), set(gold)
    return "missing charge" if given < wanted else "extra charge" if given > wanted else "wrong charge"


def _wrong_findings(wanted: Findings, found: tuple[str, ...], _: object) -> str | None:
    faults = [f"missed {title}" for title in wanted.present if title not in found]
    return next(iter(faults + [f"wrongly found {title}" for title in wanted.absent if title in found]), None)


def _articles_label(sets: list[tuple[str, ...]], charges: Charges, answers: Answers) -> _Label:
    """General provisions may be cited besides, as may an offence's penalty and the articles that refer to it."""
    acceptable = {answers.offence_articles(answers.articles(one)) for one in sets}
    companions, referring = answers.companions(charges), answers.referring(charges)

    def judge(articles: tuple[str, ...], _: object) -> str | None:
        cited = answers.offence_articles(articles)
        whole = [wanted for wanted in acceptable if wanted <= cited]
        if any(all(companions.get(article) in wanted for article in cited - wanted - referring) for wanted in whole):
            return None
        if whole:
            return "extra article"
        return "missing article" if any(cited < wanted for wanted in acceptable) else "wrong articles"

    return _Label(acceptable, judge)
