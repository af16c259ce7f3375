"""The penalty bands and templates of rule files, as things that a reviewer can approve."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass
from functools import lru_cache

from casegen.core import digest
from casegen.core.capabilities.writing import as_text
from casegen.core.errors import CasegenError, Location
from casegen.dsl.declarations.functionality import Functionality
from casegen.dsl.declarations.tasks import Task
from casegen.dsl.declarations.templates.concurrence import Concurrence
from casegen.dsl.declarations.templates.offences import BandTable, Choice, NumberFactor, Offence
from casegen.dsl.declarations.templates.plans import StoryPlan
from casegen.dsl.declarations.templates.slots import Slot, drawing_order
from casegen.dsl.declarations.templates.stories import Template
from casegen.dsl.declarations.validity import Validity
from casegen.dsl.expressions.compiler import Expr
from casegen.dsl.reviewable.dependencies import reach
from casegen.dsl.reviewable.literal_words import written_by
from casegen.io.files import shown
from casegen.lexicon import Lexicons
from casegen.lexicon.verdicts import Subject, Verdict, entry_subject

_SAID = {"reject": "rejected", "change": "asks for a change to", "comment": "commented on"}


@dataclass(frozen=True, eq=False)
class Penalty:
    """One band: a factor's value, or one line of a table of bands, with the interval that it selects."""

    offence: Offence
    factor: str
    line: Choice | BandTable
    subject: Subject
    index: int = 0  # of the band in its table
    before: tuple[BandTable, ...] = ()  # the tables that take their cases first


def penalties(offence: Offence) -> Iterator[Penalty]:
    for name, factor in offence.factors.items():
        if isinstance(factor, NumberFactor):
            yield from _bands(offence, name, factor)
            continue
        for choice in (choice for lines in factor.choices.values() for choice in lines):
            if choice.interval:
                subject = _subject(offence, f"{name}/{choice.value}", choice, choice.value, astuple(choice.interval))
                yield Penalty(offence, name, choice, subject)


def _bands(offence: Offence, name: str, factor: NumberFactor) -> Iterator[Penalty]:
    for at, table in enumerate(factor.tables):
        earlier = [one for one in factor.tables[:at] if one.province == table.province]
        before = tuple(one for one in earlier if one.validity & table.validity and _outlasts(one, earlier, table))
        conditions = [_text(one.condition) for one in (*before, table)]
        for index, band in enumerate(table.bands):
            ceiling = [above.lowest for above in table.bands[index + 1 : index + 2]]
            content = (conditions, table.province, band.lowest, band.highest, ceiling, astuple(band.interval))
            subject = _subject(offence, f"{name}/{band.lowest}", table, *content)
            yield Penalty(offence, name, table, subject, index, before)


def _outlasts(one: BandTable, earlier: list[BandTable], table: BandTable) -> bool:
    """Does its condition, in one version or another, hold throughout the later table's period?"""
    covered = table.validity.first.toordinal() - 1
    for version in sorted(earlier, key=lambda version: version.validity.first):
        if _text(version.condition) == _text(one.condition) and version.validity.first.toordinal() <= covered + 1:
            covered = max(covered, version.validity.last.toordinal())
    return covered >= table.validity.last.toordinal()


def _subject(offence: Offence, name: str, line: Choice | BandTable, *content: object) -> Subject:
    days = line.validity & offence.validity
    seen = digest(offence.articles, offence.basis, line.basis, *_days(days, offence), *content)
    return Subject("band", f"{offence.charge}/{name}", seen)


def _days(days: Validity, offence: Offence) -> list[str]:
    """As the reviewer saw them. Stored verdicts hold a digest of this form."""
    return [as_text(day, offence.jurisdiction.language.writing) for day in (days.since, days.until)]


def concurrence_subject(rule: Concurrence) -> Subject:
    bounds = [[(_text(one.months), _text(one.condition)) for one in side] for side in (rule.floors, rule.caps)]
    return Subject("band", "several charges", digest(bounds, rule.basis))


def sums_of(tests: Iterable[Functionality | Task]) -> list[Slot]:
    """Those behind the ranges that the tests expect."""
    sources = (one.stories for one in tests if isinstance(one, Functionality) and one.stories)
    stories = (story for source in sources for story in source.stories)
    return list(dict.fromkeys(slot for story in stories for slot in story.worked if slot.lines))


def sum_subject(slot: Slot) -> Subject:
    cite = next((cite for line in slot.lines for cite in line.basis), "")
    return Subject("band", f"{slot.name}/{cite}".rstrip("/"), digest(_text(slot.source)))


def slots_of(template: Template) -> tuple[Slot, ...]:
    """Those that its text needs."""
    names = {name for slot in template.slots.values() for name in slot.names}
    return drawing_order(template.wording.names, template.slots, (names - template.slots.keys()))[0]


def template_subject(template: Template) -> Subject:
    slots = sorted(
        (slot.name, _text(slot.source), _text(slot.condition), slot.step or 1) for slot in slots_of(template)
    )
    charges = [offence.charge for offence in template.charges.offences.values()]
    setting = (template.provinces, *_days(template.validity, template.offence), sorted(template.given.items()))
    return Subject("template", template.name, digest(_text(template.wording.source), slots, charges, *setting))


def _text(part: Expr | str | None) -> str:
    """Laying a rule out anew is no edit."""
    return _without_spaces(part.text if isinstance(part, Expr) else part or "")


@lru_cache(maxsize=4096)  # templates share most of their slots
def _without_spaces(text: str) -> str:
    return "".join(text.split())


def bands_of(template: Template) -> list[Subject]:
    rule = template.charges.concurrence
    own = [penalty.subject for offence in template.charges.offences.values() for penalty in penalties(offence)]
    return [*own, *([concurrence_subject(rule)] if rule else [])]


def decides(penalty: Penalty, key: str, plan: StoryPlan) -> bool:
    """Could the band bear on the plan's label? A threshold bounds its neighbours, so a table counts as a whole.

    `key` is the template's name for the offence.
    """
    for situation in plan.situations:
        if penalty.offence not in situation.offences or not penalty.line.validity & situation.validity:
            continue
        seen = situation.choices
        factors = penalty.offence.factors
        choices = {name: seen.get(f"{key}_{name}", seen.get(name, one.usually)) for name, one in factors.items()}
        if not factors[penalty.factor].in_stories:
            continue
        if isinstance(penalty.line, Choice):
            if choices[penalty.factor] == penalty.line.value:
                return True
        elif penalty.line.province in ("", situation.province):
            holding = [not one.condition or one.condition(choices) for one in (*penalty.before, penalty.line)]
            if holding[-1] and not any(holding[:-1]):
                return True
    return False


def objections(functionalities: Sequence[Functionality | Task], lexicons: Lexicons) -> list[CasegenError]:
    """What reviewers have asked of the author, and what has not been edited since."""
    verdicts = lexicons.verdicts
    places: dict[Subject, Location] = {}
    if verdicts.names("band") or verdicts.names("template"):
        for template in reach(functionalities, Template):
            places[template_subject(template)] = template.where
            for offence in template.charges.offences.values():
                places |= {penalty.subject: offence.where for penalty in penalties(offence)}
            if rule := template.charges.concurrence:
                places[concurrence_subject(rule)] = rule.where
        places |= {sum_subject(slot): slot.where for slot in sums_of(functionalities)}
    if verdicts.names("wording"):
        places |= {written.subject: written.where for one in functionalities for written in written_by(one)}
    for name in sorted({name.partition("/")[0] for name in verdicts.names("entry")} & set(lexicons.names)):
        places |= {entry_subject(name, entry): entry.where for entry in lexicons[name].entries}
    for name in filter(lexicons.__contains__, verdicts.names("lexicon")):
        places[Subject("lexicon", name, "")] = Location(shown(lexicons.path(name)))
    return [
        _objection(verdict, where)
        for subject, where in places.items()
        for verdict in verdicts.standing(subject)
        if verdict.verdict in _SAID
    ]


def _objection(verdict: Verdict, where: Location) -> CasegenError:
    subject = verdict.subject
    cause = f"{verdict.reviewer} {_SAID[verdict.verdict]} the {subject.kind} {subject.name} ({verdict.date})"
    wanted = verdict.details.get("proposed")
    notes = [verdict.comment, wanted and f"Proposed: {wanted}"]
    if verdict.verdict == "reject":
        notes.append("No test is built on it until it is edited or approved.")
    return CasegenError(cause, where, "\n  ".join(" ".join(str(note).split()) for note in notes if note))
