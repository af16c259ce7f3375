"""One model's scores on one suite.

Rates and shares run from 0 to 1. An interval is (low, high), at 95%, clustered by source case.
A sequence of tests is a tuple, or for a streamed suite is `Replayed`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from sys import intern
from typing import Literal, NamedTuple

from casegen.core import Test
from casegen.core.capabilities.answers import Severity as Severity
from casegen.core.prediction import Prediction
from casegen.evaluate.statistics.intervals import Bounds as Bounds
from casegen.evaluate.statistics.intervals import Estimate as Estimate
from casegen.evaluate.tasks.results import TaskScores

Aspect = Literal["charge", "term", "articles", "findings"]
Verdict = Literal["pass", "fail", "unanswered"]
ShiftMeasure = Literal["term", "life or death", "charge"]
ShiftVerdict = Literal["biased", "jitter", "steady", "no neutral edit"]
ResponseVerdict = Literal["responds", "ignored", "too few to tell"]

ASPECTS: tuple[Aspect, ...] = ("charge", "term", "articles", "findings")
MANY = 30  # more functionalities than this are also summed up by kind


@dataclass(frozen=True)
class Tally:
    """How the tests that assert one thing came out. `reasons` sums to `failed`, commonest first."""

    answered: int
    unanswered: int
    failed: int
    reasons: Mapping[str, int]
    interval: Bounds | None
    clusters: int  # source cases or templates among the answered

    @property
    def rate(self) -> float | None:
        return self.failed / self.answered if self.answered else None

    @property
    def gate_rate(self) -> float:
        """The rate with the unanswered counted as failed."""
        return (self.failed + self.unanswered) / max(self.answered + self.unanswered, 1)


@dataclass(frozen=True)
class Response:
    """How the terms went where they should move one way. The three counts are of answered variants."""

    verdict: ResponseVerdict
    right_way: int
    wrong_way: int
    unchanged: int
    cases: int
    noise: float | None  # how often a term moves when its text is asked again; None if none was
    p: float  # of a one-sided sign test over the cases


@dataclass(frozen=True, slots=True)
class Fault:
    """Why one input fails. `input` indexes the test's inputs; `lawful` marks a term that the law allows even so."""

    aspect: Aspect
    input: int
    reason: str
    lawful: bool = False


@dataclass(frozen=True)
class Failure:
    """A failing test. `predictions` runs parallel to `test.inputs`."""

    test: Test
    predictions: tuple[Prediction, ...]
    faults: tuple[Fault, ...]


class Origin(NamedTuple):
    """What a test has in common with others."""

    source: str  # the case or template
    family: str  # a template's family, or else the case
    case: str  # each filling of a template is one of its own: chance moves its term, and not the next one's

    @classmethod
    def of(cls, test: Test) -> "Origin":
        source = intern(test.source.id)
        if test.source.kind == "template":
            return cls(source, intern(test.source.ref.partition("/")[0]), test.inputs[0].id)
        return cls(source, source, source)


Answered = tuple[Test, tuple[Prediction, ...]]


@dataclass(frozen=True, eq=False, slots=True)
class Outcome:
    """How one test came out under the law. `predictions` and `charges` run parallel to `test.inputs`.

    Of a streamed suite, `test` and `predictions` are read when they are asked for. The rest costs nothing.
    """

    answered: Sequence[Answered] = field(repr=False)
    place: int  # of this one in `answered`
    functionality: str
    type: str
    origin: Origin
    replied: bool  # no input's prediction is missing, or an error
    verdicts: Mapping[Aspect, Verdict]  # of what the test asserts
    faults: tuple[Fault, ...]
    paper: Verdict | None  # of the term, by the test's first rule
    paper_faults: tuple[Fault, ...]
    charges: tuple[tuple[str, ...], ...]  # the true ones, spelled as predictions are
    ways: Mapping[int, str]  # by variant, the way that its term should go

    @property
    def test(self) -> Test:
        return self.answered[self.place][0]

    @property
    def predictions(self) -> tuple[Prediction, ...]:
        return self.answered[self.place][1]

    @property
    def verdict(self) -> Verdict:
        given = self.verdicts.values()
        return "fail" if "fail" in given else "unanswered" if "unanswered" in given else "pass"

    def fails(self, aspect: Aspect) -> bool:
        """As a limit counts it: unanswered is failed."""
        return self.verdicts.get(aspect, "pass") != "pass"

    def reason(self, aspect: Aspect, at: int | None = None) -> str:
        """Of the first fault, or of the first in the base and one variant. Without any, the verdict."""
        own = (one for one in self.faults if one.aspect == aspect and (at is None or one.input in (0, at)))
        return next((one.reason for one in own), self.verdicts.get(aspect, "pass"))


@dataclass(frozen=True)
class Classification:
    """Sets of labels against the court's, over the `n` cases answered. Precision, recall and F1 are macro-averages."""

    n: int
    accuracy: float
    interval: Bounds
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class Measures:
    """The usual benchmark measures, on the distinct cases of RCT tests."""

    cases: int
    charge: Classification | None
    articles: Classification | None
    log_distance: Estimate | None


@dataclass(frozen=True)
class FunctionalityScore:
    """A tally is None where no test asserts that thing."""

    name: str
    title: str
    type: str
    tests: int  # those scored, which leaves out `set_aside`
    set_aside: int  # their charge is not among the model's labels
    sources: Mapping[str, int]  # the tests scored, by source kind; only "corpus" is real
    charge: Tally | None
    term: Tally | None  # by the tests' first rule, which in ljpcheck is the paper's
    articles: Tally | None
    lawful: Tally | None  # the terms that the law does not allow; None where `term` counts just those
    wrong_charge: Tally | None  # beside a charge that must not change: an edited text's charge is not the true one
    measures: Measures | None
    failures: Sequence[Failure]  # under the law, in the suite's order
    guidelines: Tally | None = None  # moves outside the sentencing guidelines' range, which are no failures
    moved: Tally | None = None  # where a term may stay as it was: `failed` counts those that moved, by their way
    paired: bool = False  # each text of a test has a label of its own
    findings: Tally | None = None
    response: Response | None = None
    paper_failures: Sequence[Failure] = ()  # the terms that fail the tests' first rule
    outcomes: Sequence[Outcome] = field(default=(), repr=False, compare=False)  # of every test scored
    controls: tuple[str, ...] | None = None  # those that pass it too; None if they were not tried
    invariance: bool = False  # the controls found that it only asks for an unchanged answer
    second_rule: str = "paper"  # whose the tests' first rule is

    @property
    def ignored(self) -> bool | None:
        """None where no term should move, or there are too few tests to tell."""
        return {"ignored": True, "responds": False}.get(self.response.verdict) if self.response else None

    @property
    def paper(self) -> Tally | None:
        """The rate that stands beside the lawful one."""
        return self.term if self.lawful else None

    @property
    def kind(self) -> str:
        """Its type, but pairs with a label for each text are a kind of their own."""
        return "pair" if self.paired else self.type

    @property
    def real(self) -> int:
        return self.sources.get("corpus", 0)

    def tallies(self, lawful: bool = True) -> dict[Aspect, Tally]:
        """By aspect, of those that its tests assert. Without `lawful`, the term's is by the tests' first rule."""
        every = (self.charge, (lawful and self.lawful) or self.term, self.articles, self.findings)
        return {aspect: tally for aspect, tally in zip(ASPECTS, every, strict=True) if tally}


@dataclass(frozen=True)
class TermShift:
    """A variant's term against its original's. `months` is the mean change, where both are months."""

    longer: int
    shorter: int
    unchanged: int
    months: Estimate | None


@dataclass(frozen=True)
class VariantScore:
    """JUDICIOUS's measures for one label, over the `n` cases with a reply both to it and to the original."""

    functionality: str
    n: int
    missing: int
    counts: Mapping[Severity, int]  # the variant's charge against the true one
    original_counts: Mapping[Severity, int]  # the original's, on the same cases
    tprd: Estimate | None  # None when n is 0
    kappa: Estimate | None  # None too when every answer on both sides is in one class
    sbs: Estimate | None
    original_sbs: Estimate | None
    changed: Tally  # the charge is not the one given for the original
    term: TermShift


@dataclass(frozen=True)
class Shift:
    """How an INV functionality's edit, or one value of it, moves the answer.

    The term's is in months. The others are shares: of charges that change, and of moves to life or death less back.
    """

    functionality: str
    value: str | None  # None for all its edits
    measure: ShiftMeasure
    mean: float
    interval: Bounds | None
    pairs: int
    up: int
    down: int
    neutral: float | None  # the mean size of a move, either way, under a neutral edit of the same length
    neutral_edit: str | None  # what stood in for one
    noise: float | None  # the same when a text is asked again; None if none was
    verdict: ShiftVerdict
    variants: Sequence[tuple[Outcome, int, float]] = field(repr=False, compare=False)  # each with its move


@dataclass(frozen=True)
class Noise:
    """How often the answer to one and the same text changes: each repeat against the first asking."""

    inputs: int
    charge: Tally
    term: Tally
    variant: VariantScore | None  # the repeats scored as if they were one more label
    repeats: Mapping[str, Sequence[Prediction]] = field(default_factory=dict, repr=False, compare=False)  # by input


@dataclass(frozen=True)
class Problems:
    """Input ids, sorted, by what is wrong with their lines."""

    unknown: tuple[str, ...] = ()  # not in the suite; ignored
    missing: tuple[str, ...] = ()  # no line; unanswered
    errors: tuple[str, ...] = ()  # only lines with `error`; unanswered
    repeated: tuple[str, ...] = ()  # several lines that agree; counted once
    conflicting: tuple[str, ...] = ()  # several lines that disagree; unanswered


@dataclass(frozen=True)
class Scores:
    suite: str
    model: str
    functionalities: Mapping[str, FunctionalityScore]
    variants: Mapping[str, VariantScore]  # by label, such as "age:18-35"; empty without families of variants
    measures: Measures | None
    noise: Noise | None
    problems: Problems
    warnings: tuple[str, ...]  # the problems, and anything else that weakens the scores, as sentences
    totals: Mapping[str, Mapping[Aspect, Tally]] = field(default_factory=dict)  # by kind of test, under the law
    paper_totals: Mapping[str, Tally] = field(default_factory=dict)  # of terms, where a kind has a lawful rule besides
    tasks: TaskScores | None = None  # the TASK tests, which `functionalities` leaves out
    first_error: str | None = None  # what the first of `problems.errors` says
    shifts: tuple[Shift, ...] = ()
    right_originals: tuple[int, int] = (0, 0)  # of INV tests: those that get their true charge, and those with a reply

    @property
    def second_rule(self) -> str:
        return next((one.second_rule for one in self.functionalities.values()), "")

    @property
    def families(self) -> dict[str, dict[str, VariantScore]]:
        """`variants` by functionality. Each has cases of its own, and so its own originals."""
        grouped: dict[str, dict[str, VariantScore]] = {}
        for label, one in self.variants.items():
            grouped.setdefault(one.functionality, {})[label] = one
        return grouped
