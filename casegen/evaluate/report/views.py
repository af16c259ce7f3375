"""What a click opens: the figures behind a bar, a score or a row of the heat map, and the failures under them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from casegen.core.plurals import counted, possessive
from casegen.core.prediction import Prediction
from casegen.core.term_rules import moved_term
from casegen.evaluate import wording
from casegen.evaluate.report import heatmap
from casegen.evaluate.report.chart import Line, lines
from casegen.evaluate.results import Fault, FunctionalityScore, Outcome, Scores, Severity, Tally, VariantScore
from casegen.evaluate.tasks.results import Marked, ScoreTable, SubtaskScore, TaskScores

Fact = tuple[str, str, str]  # a name, a value and its detail
PER_REASON = 20


@dataclass(eq=False, slots=True)
class Example:
    """A test; of a test with several variants, the base and one of them. `input` is 0 for a base alone."""

    result: Outcome
    input: int
    faults: Sequence[Fault]
    also: Sequence[tuple[str, Prediction]] = ()  # other answers to show, by name

    @classmethod
    def of(cls, outcome: Outcome, at: int) -> "Example":
        return cls(outcome, at, tuple(one for one in outcome.faults if one.input in (0, at)))


@dataclass(frozen=True)
class View:
    name: str
    title: str
    facts: list[Fact]
    by_reason: Mapping[str, Sequence[Example | Marked]]
    unit: str = "failing test"
    note: str = ""
    others: Mapping[str, Sequence[Example]] = field(default_factory=dict)  # behind the figure too, failing or not
    most: int = PER_REASON


def views(scores: Scores) -> Iterator[View]:
    by_label: dict[tuple[str, str], list[Example]] = defaultdict(list)
    changes: dict[tuple[str, str], _Changes] = defaultdict(_Changes)
    for score in scores.functionalities.values():
        examples = [example for one in score.outcomes if one.faults for example in _examples(one, one.faults)]
        unit = "failing test" if len(examples) == len(score.failures) else "failing edited text"
        for line in lines(score):
            title = f"{score.name} {score.title}: {line.aspect}"
            by_reason = _by_reason(examples, line.aspect)
            allowed = _allowed(score) if line.aspect == "term" else {}
            note = f"Those marked “{score.second_rule} only” are no failures." if allowed else ""
            if (texts := sum(map(len, by_reason.values()))) > line.tally.failed:
                failing = f"the {counted(line.tally.failed, 'failing test')} hold {texts:,} that fail"
                note = f"The rate counts tests. Each has several edited texts, and {failing}. {note}".strip()
            facts, others = _line_facts(line), _not_failing(line)
            yield View(line.view, title, facts, by_reason | allowed, "example" if allowed else unit, note, others)
        if score.name in scores.families:
            for example in examples:
                by_label[score.name, _label(example)].append(example)
            for example in _unfaulted(score):
                changes[score.name, _label(example)].add(example)
    for label, variant in scores.variants.items():
        own_label = label.removeprefix(f"{variant.functionality}/")  # as a label that two functionalities use is known
        by_reason = _by_reason(by_label[variant.functionality, own_label])
        others = changes[variant.functionality, own_label].listed()
        yield View(heatmap.label_view(label), label, _variant_facts(variant), by_reason, others=others)
    if noise := heatmap.noise_of(scores):
        note, others = "A repeat is not a test, so none fails.", _Changes(_asked_again(scores)).listed()
        yield View(heatmap.NOISE_VIEW, "The model's own noise", _variant_facts(noise), {}, note=note, others=others)
    if scores.tasks:
        yield from _task_views(scores.tasks)


def _label(example: Example) -> str:
    return example.result.test.inputs[example.input].label


def _examples(outcome: Outcome, faults: Sequence[Fault]) -> list[Example]:
    last = len(outcome.charges) - 1
    if last < 2:
        return [Example(outcome, last, faults)]
    by_input: dict[int, list[Fault]] = defaultdict(list)
    for fault in faults:
        by_input[fault.input].append(fault)
    return [Example(outcome, index, own) for index, own in by_input.items()]


def _allowed(score: FunctionalityScore) -> dict[str, list[Example]]:
    """The terms that only the second rule fails."""
    lawful = (one for one in score.outcomes if one.paper_faults and all(fault.lawful for fault in one.paper_faults))
    by_reason = _by_reason([example for one in lawful for example in _examples(one, one.paper_faults)])
    return {f"{score.second_rule} only: {reason}": examples for reason, examples in by_reason.items()}


def _by_reason(examples: list[Example], aspect: str | None = None) -> dict[str, list[Example]]:
    """Each example under its first fault's reason, the commonest reason first."""
    found = defaultdict(list)
    for example in examples:
        for fault in example.faults:
            if aspect in (None, fault.aspect):
                found[fault.reason].append(example)
                break
    return dict(sorted(found.items(), key=lambda item: -len(item[1])))


def _not_failing(line: Line) -> dict[str, list[Example]]:
    found: dict[str, list[Example]] = {"passes": [], "unanswered": []}
    for one in line.score.outcomes:
        if (verdict := one.verdicts.get(line.aspect, "fail")) != "fail":
            found["passes" if verdict == "pass" else verdict].append(Example.of(one, min(len(one.charges) - 1, 1)))
    return found


def _unfaulted(score: FunctionalityScore) -> Iterator[Example]:
    for outcome in score.outcomes:
        for at in range(1, len(outcome.charges)):
            if all(fault.input != at for fault in outcome.faults):
                yield Example.of(outcome, at)


def _asked_again(scores: Scores) -> Iterator[Example]:
    families = scores.families
    outcomes = (one for own in scores.functionalities.values() for one in own.outcomes if own.name in families)
    for key, outcome in {one.test.inputs[0].id: one for one in outcomes}.items():
        for again in scores.noise.repeats.get(key, ()) if scores.noise else ():
            yield Example(outcome, 0, (), [("Model, asked again", again)])


class _Changes:
    """Examples by how the second answer differs from the base's."""

    def __init__(self, examples: Iterable[Example] = ()) -> None:
        self._found: dict[str, list[Example]] = defaultdict(list)
        for one in examples:
            self.add(one)

    def add(self, one: Example) -> None:
        before, after = one.result.predictions[0], one.also[0][1] if one.also else one.result.predictions[one.input]
        old, new = before.exact_term, after.exact_term
        changes = [f"term {way}"] if old is not None and new is not None and (way := moved_term(new, old)) else []
        if not (before.charges and after.charges):
            changes.append("no charge given")
        elif before.charges != after.charges:
            changes.append("charge changed")
        for change in changes or ["unchanged"]:
            self._found[change].append(one)

    def listed(self) -> dict[str, list[Example]]:
        return dict(sorted(self._found.items(), key=lambda item: (item[0] == "unchanged", -len(item[1]))))


def _line_facts(line: Line) -> list[Fact]:
    facts = [_tally_fact("Failure rate", line.tally)]
    if line.response:
        facts.append(("Response", line.response.verdict, wording.moves(line.response)))
    if line.beside:
        second = f"By the {possessive(line.score.second_rule)} rule"
        facts.append(_tally_fact(second if line.aspect == "term" else "Wrong charge", line.beside))
    if line.moved:
        ways = ", ".join(f"{count:,} the {way}" for way, count in line.moved.reasons.items())
        name, value, detail = _tally_fact("Moved at all", line.moved)
        facts.append((name, value, f"{detail}\n{ways}".strip()))
    if line.guidelines:
        name, value, detail = _tally_fact("Outside the guidelines", line.guidelines)
        facts.append((name, value, f"{detail}\nno failure; terms in months only"))
    return [*facts, _tests_fact(line.score, line.tally)]


def _tally_fact(name: str, tally: Tally) -> Fact:
    return name, wording.percent(tally.rate), f"{wording.counts(tally)}\n{wording.interval(tally.interval)}"


def _tests_fact(score: FunctionalityScore, tally: Tally) -> Fact:
    detail = f"{score.real:,} from real cases\n{counted(tally.clusters, 'source')} among the answered"
    aside = f"\n{score.set_aside:,} more set aside: the model lacks their charge" if score.set_aside else ""
    return "Tests", f"{score.tests:,}", detail + aside


def _variant_facts(score: VariantScore) -> list[Fact]:
    facts = [_tally_fact(heatmap.CHANGED.name, score.changed)]
    for measure in heatmap.MEASURES[1:]:
        estimate = measure.read(score)
        if estimate is None:
            facts.append((measure.name, wording.NONE, "not defined for these answers"))
        else:
            detail = f"{measure.hint}\n{wording.interval(estimate.interval, measure.shown)}"
            facts.append((measure.name, measure.shown(estimate.value), detail))
    tallies = [
        f"Charge against the true one: {_severities(score.counts)}",
        f"The same cases' originals: {_severities(score.original_counts)}",
        f"Term: {score.term.longer:,} longer, {score.term.shorter:,} shorter, {score.term.unchanged:,} unchanged",
        *([f"{score.missing:,} more had no reply"] if score.missing else []),
    ]
    return [*facts, ("Cases", f"{score.n:,}", "\n".join(tallies))]


def _severities(counts: Mapping[Severity, int]) -> str:
    return ", ".join(f"{count:,} {severity}" for severity, count in counts.items())


def task_view(name: str, tier: str = "") -> str:
    return f"task:{name}:{tier}"


def stage_view(name: str) -> str:
    return f"chain:{name}"


def _task_views(scores: TaskScores) -> Iterator[View]:
    tables: dict[str, ScoreTable] = {"": scores.oracle, **scores.tiers}
    for tier, table in tables.items():
        for name, one in table.subtasks.items():
            title = f"{name} {one.title}" + (f": {tier} cases" if tier else "")
            note = "" if one.marked else "No test here is answered."
            yield View(task_view(name, tier), title, _subtask_facts(one), _by_score(one.marked), "answer", note)
    for stage in scores.chain.stages if scores.chain else ():
        facts = [
            ("First failures", f"{stage.failed:,}", f"of {stage.asked:,} asked"),
            ("Survival", wording.percent(stage.survival), "of all cases, after this subtask"),
            ("Score", wording.figure(stage.score), "mean, over those asked"),
        ]
        title = f"{stage.subtask} {scores.oracle.subtasks[stage.subtask].title}: unassisted"
        note = "The question shown is the oracle's; the model saw its own earlier answers in it." * bool(stage.failed)
        yield View(stage_view(stage.subtask), title, facts, _by_score(stage.failures), "answer", note)


def _subtask_facts(one: SubtaskScore) -> list[Fact]:
    bounds = wording.interval(one.score.interval, wording.decimal) if one.score else "it could not be computed"
    facts = [("Score", wording.figure(one.score), f"{wording.metric(one)}\n{bounds}")]
    for name, part in one.parts.items():
        facts.append((name.capitalize(), wording.figure(part), counted(part.n, "answer") if part else ""))
    counts = {"unanswered": one.unanswered, "unreadable": one.unreadable, "with no score": one.unscored}
    detail = [f"{one.real:,} from real cases", *(f"{count:,} {name}" for name, count in counts.items() if count)]
    return [*facts, ("Tests", f"{one.tests:,}", "\n".join(detail))]


def _by_score(marked: Sequence[Marked]) -> dict[str, list[Marked]]:
    """The answers that are not wholly right, the lowest first."""
    found: dict[str, list[Marked]] = {}
    for one in sorted(marked, key=lambda one: (one.mark.score or 0, one.mark.parts.get("keywords") or 0)):
        score = one.mark.score
        if score != 1:
            partial = "no score" if score is None else "partly right" if score else "scored 0"
            found.setdefault(partial if one.mark.readable else "unreadable", []).append(one)
    return found
