"""Reviewers' verdicts, applied to a build.

An unreviewed word can keep a test out, and never lets one in. So with `reviewed_only` every guard stays as it is,
edits and templates write only what is approved, and a test is refused when an unreviewed entry is found in it.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from casegen.core import Json, Test
from casegen.dsl.declarations.case_parts import Blank, Cut
from casegen.dsl.declarations.factor_moves import VaryFactor
from casegen.dsl.declarations.functionality import FromCases, Functionality
from casegen.dsl.declarations.tasks import Task
from casegen.dsl.declarations.templates.slots import Slot
from casegen.dsl.declarations.templates.stories import Story, Template
from casegen.dsl.expressions.compiler import Expr
from casegen.dsl.reviewable.dependencies import lexicons_of, reach
from casegen.dsl.reviewable.literal_words import blanks_of, shared_parts, written_by
from casegen.dsl.reviewable.subjects import (
    bands_of,
    concurrence_subject,
    decides,
    penalties,
    sum_subject,
    sums_of,
    template_subject,
)
from casegen.generate.reviews.approved_words import INLINE, Approved, NothingToWrite
from casegen.lexicon import Entry, Lexicon, Lexicons
from casegen.lexicon.verdicts import Subject, entry_subject, judgment_digest, rated_subject
from casegen.suite.review_coverage import AWAITED, UNCHECKED

_TAG = re.compile(r"\{\{.*?\}\}|\{%.*?%\}", re.S)


class Review:
    def __init__(self, lexicons: Lexicons, functionalities: Sequence[Any], reviewed_only: bool = False) -> None:
        self._lexicons, self._verdicts, self._only = lexicons, lexicons.verdicts, reviewed_only
        self._functionalities = {(one.suite, one.name): one for one in functionalities}
        self._on_rules = reviewed_only or any(map(self._verdicts.names, ("band", "template", "wording")))
        self._approved = Approved(lambda subject: not self._fault(subject))
        self._of_tasks: dict[Task, str] = {}
        self._unreviewed_of, self._part = cache(self._find_unreviewed), cache(self._find_part)
        # Suites share templates and lexicons.
        self._template_subject, self._entry_subjects = cache(template_subject), cache(self._find_entry_subjects)

    def usable(self, functionality: Functionality) -> tuple[Functionality | None, dict[str, int]]:
        """Less the templates that may not be used, with the reasons. None if nothing is left to build from."""
        if not self._on_rules:
            return functionality, {}
        lacking = Counter[str]()
        cases, stories = self._cases(functionality, lacking), functionality.stories
        if functionality.cases and not cases and stories and not stories.vary:  # they would be edited as cases are
            stories = None
        if stories:
            kept = tuple(filter(None, (self._story(story, lacking) for story in stories.stories)))
            stories = replace(stories, stories=kept) if kept else None
        return replace(functionality, cases=cases, stories=stories) if cases or stories else None, dict(lacking)

    def _cases(self, functionality: Functionality, lacking: Counter[str]) -> FromCases | None:
        if not (cases := functionality.cases):
            return None
        # What these take out of a case leaves no trace in the test, so they count only when reviewed whole.
        erasers = lexicons_of([*reach(cases, Cut), *reach(cases, Blank)]) if self._only else []
        whole = [name for name in erasers if self._part(name, approved=False).entries]
        words = [INLINE for blank in blanks_of(functionality) if self._fault(blank.subject)]
        try:
            cases = replace(cases, step=cases.step and self._approved.step(cases.step))
        except NothingToWrite as nothing:
            words += nothing.args
        if whole:
            lacking[f"{AWAITED}every entry of the lexicons that screen cases: {', '.join(whole)}"] = 1
        if words and self._only:
            lacking[f"{AWAITED}the words that it writes, in {', '.join(dict.fromkeys(words))}"] = 1
        elif words:
            lacking["a rejected wording"] = 1
        faults = {fault for vary in reach(cases.step, VaryFactor) for fault in self._of_factor(vary)}
        lacking.update(sorted(faults))
        return None if whole or words or faults else cases

    def _of_factor(self, vary: VaryFactor) -> Iterator[str]:
        """Any band of the offence may decide a real case's tier, and any description may be written into it."""
        for offence in vary.offences.values():
            faults = {self._fault(penalty.subject) for penalty in penalties(offence)}
            yield from (f"{fault} penalty band of {offence.charge}" for fault in faults if fault)
            written = lexicons_of(offence.factors[vary.name].cues.descriptions) if self._only else []
            yield from (f"an unapproved entry of {name}" for name in written if self._part(name, False).entries)

    def _story(self, story: Story, lacking: Counter[str]) -> Story | None:
        template, plans, faults = story.template, story.plans, set()
        if fault := self._fault(template_subject(template)):
            lacking[f"{fault} template"] += 1
            return None
        if fault := max((self._fault(part.subject) for part in shared_parts(story.slots).values()), default=""):
            lacking[f"{fault} part of a story"] += 1
            return None
        if (rule := template.charges.concurrence) and (fault := self._fault(concurrence_subject(rule))):
            lacking[f"{fault} rule for several charges"] += 1
            return None
        for key, offence in template.charges.offences.items():
            for penalty in penalties(offence):
                if fault := self._fault(penalty.subject):
                    kept = tuple(plan for plan in plans if not decides(penalty, key, plan))
                    faults |= {f"{fault} penalty band of {offence.charge}"} if len(kept) < len(plans) else set()
                    plans = kept
        empty = self._of_slots(story)
        lacking.update(sorted(faults | empty))
        if empty or (faults and not plans):
            return None
        return replace(story, plans=plans, slots=tuple(map(self._approved.slot, story.slots)))

    def _of_slots(self, story: Story) -> set[str]:
        """Why its slots cannot be drawn or worked out. A table's row also rests on where the others start."""
        found = {f"no approved entry in {name}" for slot in story.slots for name in self._approved.emptied(slot)}
        tables = {name for slot in story.slots for name in slot.tables} if self._only else ()
        found |= {f"an unapproved entry of {name}" for name in tables if self._part(name, False).entries}
        sums = (self._fault(sum_subject(slot)) for slot in story.worked if slot.lines)
        return found | {f"{fault} sum" for fault in sums if fault}

    def _fault(self, subject: Subject) -> str:
        state = self._verdicts.state(subject)
        return "a rejected" if state == "rejected" else "an unapproved" if self._only and state != "approved" else ""

    def _find_part(self, name: str, approved: bool) -> Lexicon:
        states = ((entry, self._verdicts.state(entry_subject(name, entry))) for entry in self._lexicons[name].entries)
        return Lexicon(name, [entry for entry, state in states if (state == "approved") == approved])

    def refusal(self, test: Test, judgment: Json | None = None) -> str:
        """Why the test must stay out, or nothing. `judgment` is the record of the one that a task's test is from."""
        rated = self._verdicts.history("test", f"{test.suite}/{test.id}")
        if rated and self._verdicts.majority(rated_subject(test)) == "rejected":
            return "rejected by its raters"
        if judgment:
            return self._task_refusal(test, judgment)
        name = self._only and self._unreviewed_in(test)
        return f"an unapproved entry of {name}" if name else ""

    def _task_refusal(self, test: Test, judgment: Json) -> str:
        task, name = self._functionalities[test.suite, test.functionality], f"{test.suite}/{test.source.id}"
        if task not in self._of_tasks:
            faults = [f"{fault} wording" for one in written_by(task) if (fault := self._fault(one.subject))]
            quoted = (one for one in lexicons_quoted(task) if self._only and self._part(one, approved=False).entries)
            self._of_tasks[task] = next(iter([*faults, *(f"an unapproved entry of {one}" for one in quoted)]), "")
        state = "unreviewed"
        if self._verdicts.history("judgment", name):
            state = self._verdicts.majority(Subject("judgment", name, judgment_digest(judgment)))
        if state == "rejected":
            return "a reviewer found an error in the judgment's fields or keywords"
        return UNCHECKED if self._only and state != "approved" else self._of_tasks[task]

    def _unreviewed_in(self, test: Test) -> str:
        lexicons, drawn = self._unreviewed_of(test.suite, test.functionality)
        for slots in (test.slots, *(one.slots or {} for one in test.inputs)):
            for value in slots.values():
                if name := drawn.get(str(value)):
                    return name
        # A mask of places writes its region before it.
        masks = [edit.new for one in test.inputs for edit in one.edits if "place" in edit.rule.split("+")]
        if masks and (editing := self._functionalities[test.suite, test.functionality].jurisdiction.language.editing):
            regions = self._part(editing.region_lexicon, approved=False)
            if any(mask[:end] in regions.words for mask in masks for end in range(3, len(mask))):
                return regions.name
        charges = test.gold.charges
        texts = [*(one.text for one in test.inputs), "\n".join((*charges, *test.gold.articles))]
        for lexicon in lexicons:
            own = lexicon.for_charges(charges)
            if any(own.found_in(text) or any(_wrote(entry, text) for entry in own.entries) for text in texts):
                return lexicon.name
        return ""

    def _find_unreviewed(self, suite: str, name: str) -> tuple[list[Lexicon], dict[str, str]]:
        """Of a functionality's lexicons: the parts to look for in a text, and the lexicon of each word for a slot."""
        functionality = self._functionalities[suite, name]
        found = [self._part(one, approved=False) for one in lexicons_of(functionality, without=(Story,))]
        drawn = {
            word: one
            for one in lexicons_of([story.slots for story in reach(functionality, Story)])
            for word in self._part(one, approved=False).words.keys() - self._part(one, approved=True).words.keys()
        }
        return [one for one in found if one.entries], drawn

    def coverage(self, suite: str) -> Json:
        """For the manifest: the review of what the suite's rules name, and of tests of this suite."""
        own = [one for (name, _), one in self._functionalities.items() if name == suite]
        templates = reach(own, Template, without=(Slot, Expr))
        subjects = {
            "entries": [subject for name in lexicons_behind(own) for subject in self._entry_subjects(name)],
            "bands": [
                *(band for one in {t.charges: t for t in templates}.values() for band in bands_of(one)),
                *map(sum_subject, sums_of(own)),
            ],
            "templates": list(map(self._template_subject, templates)),
            "wordings": [written.subject for one in own for written in written_by(one)],
        }
        counts = {kind: _count(map(self._verdicts.state, set(group))) for kind, group in subjects.items()}
        for kind in ("test", "judgment"):
            if rated := [one for one in self._verdicts.last_rated(kind) if one.name.startswith(f"{suite}/")]:
                counts[f"{kind}s"] = _count(map(self._verdicts.majority, rated))
        return {"reviewed_only": self._only, **counts}

    def _find_entry_subjects(self, name: str) -> list[Subject]:
        return [entry_subject(name, entry) for entry in self._lexicons.unnoted.whole(name).entries]


def lexicons_behind(functionalities: Sequence[Functionality | Task]) -> list[str]:
    """Less those of slots that a template declares and never uses."""
    quoted = (name for one in functionalities if isinstance(one, Task) for name in lexicons_quoted(one))
    return sorted({*lexicons_of(list(functionalities), without=(Template,)), *quoted})


def lexicons_quoted(task: Task) -> list[str]:
    return task.jurisdiction.tasks.lexicons_quoted(task.given) if task.jurisdiction.tasks else []


def _count(states: Iterable[str]) -> Json:
    counts = Counter(states)
    return {"total": counts.total(), "approved": counts["approved"], "rejected": counts["rejected"]}


def _wrote(entry: Entry, text: str) -> bool:
    """Could this wording with slots have been filled into the text?"""
    if entry.pattern or "{" not in entry.text:
        return False
    return (any if "{%" in entry.text else all)(piece in text for piece in _TAG.split(entry.text) if piece)
