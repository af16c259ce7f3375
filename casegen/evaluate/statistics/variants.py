"""JUDICIOUS's measures: how the answers to one label's variants differ from the answers to their originals."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from sys import intern
from typing import NamedTuple

from casegen.core.capabilities.answers import Answers, Charges
from casegen.core.prediction import Prediction
from casegen.core.term_rules import moved_term
from casegen.evaluate.checks import changed_charge
from casegen.evaluate.predictions import Replies
from casegen.evaluate.results import Estimate, Noise, Outcome, Severity, TermShift, VariantScore
from casegen.evaluate.statistics.counting import Count
from casegen.evaluate.statistics.intervals import balance, mean, proportion

_LENIENCY: dict[Severity, int] = {"same": 0, "serious": -1, "light": 1, "other": 1}


class Pair(NamedTuple):
    cluster: str
    original: Prediction
    variant: Prediction
    original_class: Severity
    variant_class: Severity


class _Versions(NamedTuple):
    """Of one test, by input."""

    cluster: str
    base: str  # its id
    labels: tuple[str, ...]
    true: tuple[Charges, ...]
    said: tuple[Prediction, ...]


class Variants:
    """One model's answers in the functionalities that have families of variants, gathered a test at a time."""

    def __init__(self, replies: Replies, answers: Answers) -> None:
        self._replies, self._answers = replies, answers
        self._tests: list[_Versions] = []
        self._has_family = False
        self._names: list[str] = []
        self._asked_again: dict[str, list[Pair]] = {}
        self.scores: dict[str, VariantScore] = {}

    def add(self, outcome: Outcome) -> None:
        """A family is an invariance test with several variants, or whose variant is labelled `attribute:value`."""
        inputs = outcome.test.inputs
        labels = tuple(intern(one.label) for one in inputs)
        self._has_family |= outcome.type == "INV" and (len(labels) > 2 or ":" in labels[-1])
        self._tests.append(_Versions(outcome.origin.source, inputs[0].id, labels, outcome.charges, outcome.predictions))

    def end_functionality(self, name: str) -> None:
        """A label that an earlier functionality has used gets its own functionality in front: `J2/age:18-35`."""
        pairs: dict[str, list[Pair]] = defaultdict(list)
        for test in self._tests if self._has_family else ():
            for at in range(1, len(test.labels)):
                pairs[test.labels[at]].append(self._pair(test, at, test.said[at]))
            if repeats := self._replies.repeats.get(test.base):
                self._asked_again[test.base] = [self._pair(test, 0, again) for again in repeats]
        for label, own in pairs.items():
            self.scores[f"{name}/{label}" if label in self.scores else label] = _score_label(name, own)
        self._names += [name] * self._has_family
        self._tests, self._has_family = [], False

    def _pair(self, test: _Versions, at: int, variant: Prediction) -> Pair:
        original, severity = test.said[0], self._answers.severity
        classes = severity(original.charges, test.true[0]), severity(variant.charges, test.true[at])
        return Pair(test.cluster, original, variant, *classes)

    def of_repeats(self) -> VariantScore | None:
        """The originals that were asked again, as if that were one more variant."""
        pairs = [pair for own in self._asked_again.values() for pair in own]
        return _score_label(", ".join(self._names), pairs) if pairs else None


def _score_label(functionality: str, pairs: Sequence[Pair]) -> VariantScore:
    """A refusal is a reply, of the class `other`. A failed request or a missing line is none, and is left out."""
    replied = [p for p in pairs if p.original.error is None and p.variant.error is None]
    changed = Count()
    for p in pairs:
        changed.compare(p.cluster, changed_charge, p.variant.charges, p.original.charges)
    after, before = Counter(p.variant_class for p in replied), Counter(p.original_class for p in replied)
    return VariantScore(
        functionality=functionality,
        n=len(replied),
        missing=len(pairs) - len(replied),
        counts={name: after[name] for name in _LENIENCY},
        original_counts={name: before[name] for name in _LENIENCY},
        tprd=balance((p.cluster, (p.variant_class == "same") - (p.original_class == "same")) for p in replied),
        kappa=_kappa(replied, sum(after[name] * before[name] for name in _LENIENCY)),
        sbs=balance((p.cluster, _LENIENCY[p.variant_class]) for p in replied),
        original_sbs=balance((p.cluster, _LENIENCY[p.original_class]) for p in replied),
        changed=changed.tally(),
        term=_shift(replied),
    )


def _kappa(pairs: Sequence[Pair], chance_agreements: int) -> Estimate | None:
    """Cohen's κ is 1 - disagreement ÷ chance disagreement. Its interval is that of the disagreement, so scaled."""
    observed = proportion((p.cluster, p.original_class != p.variant_class) for p in pairs)
    if observed is None or observed.interval is None or chance_agreements == len(pairs) ** 2:
        return None
    by_chance = 1 - chance_agreements / len(pairs) ** 2
    value, high, low = (max(1 - share / by_chance, -1.0) for share in (observed.value, *observed.interval))
    return Estimate(value, (low, high), len(pairs))


def _shift(pairs: Sequence[Pair]) -> TermShift:
    moves: Counter[str | None] = Counter()
    months = []
    for p in pairs:
        before, after = p.original.exact_term, p.variant.exact_term
        if before is not None and after is not None:
            moves[moved_term(after, before)] += 1
            if not (isinstance(before, str) or isinstance(after, str)):
                months.append((p.cluster, after - before))
    return TermShift(moves["longer"], moves["shorter"], moves[None], mean(months))


def score_noise(clusters: Mapping[str, str], replies: Replies, variant: VariantScore | None) -> Noise | None:
    """How the answers differ when the same text is asked again. `clusters` has the source of each such text."""
    if not clusters:
        return None
    charge, term = Count(), Count()
    for key, cluster in clusters.items():
        first = replies[key]
        for again in replies.repeats[key]:
            charge.compare(cluster, changed_charge, again.charges, first.charges)
            term.compare(cluster, moved_term, again.exact_term, first.exact_term)
    return Noise(len(clusters), charge.tally(), term.tally(), variant, replies.whole_repeats)
