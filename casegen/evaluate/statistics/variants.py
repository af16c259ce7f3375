"""JUDICIOUS's measures: how the answers to one label's variants differ from the answers to their originals."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from casegen.core import Test
from casegen.core.capabilities.answers import Answers
from casegen.core.prediction import Prediction
from casegen.core.term_rules import moved_term
from casegen.evaluate.checks import Checklist, changed_charge
from casegen.evaluate.predictions import Replies
from casegen.evaluate.results import Estimate, Noise, Severity, TermShift, VariantScore
from casegen.evaluate.statistics.counting import Count
from casegen.evaluate.statistics.intervals import balance, mean, proportion

_LENIENCY: dict[Severity, int] = {"same": 0, "serious": -1, "light": 1, "other": 1}


class Pair(NamedTuple):
    cluster: str
    original: Prediction
    variant: Prediction
    original_class: Severity
    variant_class: Severity


def is_family(test: Test) -> bool:
    """An invariance test with several variants, or whose variant is labelled `attribute:value`."""
    return test.type == "INV" and (len(test.inputs) > 2 or ":" in test.inputs[-1].label)


def _pair(plan: Checklist, at: int, original: Prediction, variant: Prediction, answers: Answers) -> Pair:
    before = answers.severity(original.charges, plan.golds[0].charges)
    return Pair(
        plan.test.source.id, original, variant, before, answers.severity(variant.charges, plan.golds[at].charges)
    )


def score_variants(
    families: Mapping[str, Iterable[Checklist]], replies: Replies, answers: Answers
) -> dict[str, VariantScore]:
    """By label. A label that an earlier functionality has used gets its own functionality in front: `J2/age:18-35`."""
    scores: dict[str, VariantScore] = {}
    for name, plans in families.items():
        pairs: dict[str, list[Pair]] = defaultdict(list)
        for plan in plans:
            original = replies[plan.test.inputs[0].id]
            for at, one in enumerate(plan.test.inputs[1:], 1):
                pairs[one.label].append(_pair(plan, at, original, replies[one.id], answers))
        for label, own in pairs.items():
            scores[f"{name}/{label}" if label in scores else label] = _score_label(name, own)
    return scores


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


def score_noise(
    clusters: Mapping[str, str], families: Mapping[str, Iterable[Checklist]], replies: Replies, answers: Answers
) -> Noise | None:
    """How the answers differ when the same text is asked again, as if that were one more variant.

    `clusters` has the source of each such text.
    """
    if not clusters:
        return None
    charge, term = Count(), Count()
    for key, cluster in clusters.items():
        first = replies[key]
        for again in replies.repeats[key]:
            charge.compare(cluster, changed_charge, again.charges, first.charges)
            term.compare(cluster, moved_term, again.exact_term, first.exact_term)
    originals = {
        key: [_pair(plan, 0, replies[key], again, answers) for again in replies.repeats[key]]
        for own in families.values()
        for plan in own
        if (key := plan.test.inputs[0].id) in replies.repeats
    }
    pairs = [pair for own in originals.values() for pair in own]
    variant = _score_label(", ".join(families), pairs) if pairs else None
    return Noise(len(clusters), charge.tally(), term.tally(), variant, replies.whole_repeats)
