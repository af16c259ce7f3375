"""Carrying out a test's edit on one case."""

from dataclasses import dataclass, replace
from datetime import date

from casegen.core import Edit, KeyedRandom, digest
from casegen.core.edits import overlap
from casegen.core.roles import DEFENDANT
from casegen.core.skip import Absent, Skip, first_made
from casegen.dsl import limits
from casegen.dsl.declarations import steps
from casegen.dsl.declarations.case_parts import UNNAMED, Addition, Guard
from casegen.dsl.declarations.expectations import Expectation
from casegen.dsl.declarations.rewording import Rewording, SwapWords, WriteAs
from casegen.dsl.declarations.steps import Step
from casegen.dsl.expressions.groups import group_values
from casegen.generate.edits.analysed_case import AnalysedCase, GuardAbsent
from casegen.generate.edits.attributes import change_attribute
from casegen.generate.edits.rewording import reword
from casegen.lexicon import Lexicon


@dataclass(frozen=True)
class Variant:
    label: str
    edits: tuple[Edit, ...]
    expect: Expectation | None
    basis: tuple[str, ...] = ()


def perturb(analysed: AnalysedCase, step: Step, key: str, invariant: bool) -> list[Variant]:
    """`invariant`: the edit is meant to change nothing in law, and is checked for that."""
    for guard in step.guards:
        if analysed.holds(guard):
            raise GuardAbsent(guard, analysed)
    action = step.action
    if isinstance(action, steps.Group):
        variants = _group(analysed, step, action, key, invariant)
    elif isinstance(action, Rewording):  # it keeps the facts in its own way, though it may rewrite a sum
        variants = [Variant(*reword(analysed, action, step.fills, key), step.expect)]
    else:
        label, edits, basis = _edit(analysed, _with_values(analysed, step, key), step.fills, key)
        variants = [Variant(label, tuple(sorted(edits)), step.expect, basis)]
        if overlap(list(variants[0].edits)):
            raise Skip("two edits overlap")
        if sum(len(edit.new) for edit in edits) > limits.TEXT:
            raise Skip(f"the edit would write over {limits.TEXT:,} characters")
        if not isinstance(action, steps.ChangeCircumstance):  # that edit checks its own result
            if invariant:
                analysed.editing.check_kept(analysed, variants[0].edits)
            if not all(edit.new.isalnum() and analysed.text[edit.start : edit.end].isalnum() for edit in edits):
                analysed.editing.check_wording(analysed, variants[0].edits)
    if step.label:
        several = len(variants) > 1
        return [replace(v, label=f"{step.label}:{v.label}" if several else step.label) for v in variants]
    return variants


def guards_of(step: Step) -> tuple[Guard, ...]:
    """Those that the edit is sure to meet."""
    match step.action:
        case steps.ChangeCircumstance(verb, target) | steps.ChangeAttribute(verb, target):
            return step.guards + target.guards[verb]
    return step.guards


def reads_mentions(step: Step) -> bool:
    if isinstance(step.action, steps.Group):
        return any(map(reads_mentions, step.action.steps))
    return isinstance(step.action, steps.Mask | steps.ShiftTimes | steps.ReplaceSurnames | SwapWords | WriteAs)


def _group(analysed: AnalysedCase, step: Step, group: steps.Group, key: str, invariant: bool) -> list[Variant]:
    def carry_out(number: int) -> list[Variant]:
        inner = group.steps[number]
        return perturb(analysed, inner, key if _shares_draws(inner.action) else digest(key, number), invariant)

    numbers = range(len(group.steps))
    if group.kind in ("first", "one"):
        order = numbers if group.kind == "first" else KeyedRandom(key, "order").shuffled(numbers)
        return first_made(carry_out, order, Absent(), keep_first=True)
    variants = [variant for number in numbers for variant in carry_out(number)]
    return variants if group.kind == "each" else [_together(analysed, variants, step.expect)]


def _shares_draws(action: steps.Action) -> bool:
    """The versions of a circumstance, and texts with the test's slots, are to differ only where their author says."""
    if isinstance(action, steps.AddText):
        return any(phrase.slots for phrase in action.addition.phrases)
    return isinstance(action, steps.ChangeCircumstance) and bool(action.version)


def _together(analysed: AnalysedCase, variants: list[Variant], expect: Expectation | None) -> Variant:
    edits: list[Edit] = []
    for edit in sorted((edit for variant in variants for edit in variant.edits), key=lambda e: (e.start, e.end)):
        if edits and edits[-1].start == edit.end:
            first = edits.pop()
            edit = Edit(
                edit.start, edit.end, analysed.editing.join_insertions(first.new, edit.new), f"{first.rule}+{edit.rule}"
            )
        edits.append(edit)
    if overlap(edits):
        raise Skip("two edits overlap")
    basis = tuple(cite for variant in variants for cite in variant.basis)
    return Variant(" + ".join(variant.label for variant in variants), tuple(edits), expect, basis)


def _with_values(analysed: AnalysedCase, step: Step, key: str) -> steps.Action:
    """The edit, with the values in its masks, names or attributes filled."""

    def filled(words: Lexicon) -> Lexicon:
        return analysed.all_filled(words, step.fills, key)

    match action := step.action:
        case steps.Mask():
            return replace(action, masks=filled(action.masks))
        case steps.ChangeAttribute():
            return replace(action, values=filled(action.values))
        case steps.ReplaceSurnames(surnames, given_names):
            return steps.ReplaceSurnames(filled(surnames), given_names and filled(given_names))
    return action


def _edit(
    analysed: AnalysedCase, action: steps.Action, fills: Addition, key: str
) -> tuple[str, list[Edit], tuple[str, ...]]:
    editing = analysed.editing
    match action:
        case steps.ChangeCircumstance(verb, circumstance, _, version):
            label = f"{verb} {circumstance.name} {version}".strip()
            return label, _change_circumstance(analysed, action, key), circumstance.basis
        case steps.ChangeAttribute(verb, attribute):
            owner = "" if attribute.role == DEFENDANT else f" of {attribute.role}"
            return f"{verb} {attribute.name}{owner}", change_attribute(analysed, action, key), attribute.basis
        case steps.AddText(addition):
            return "add text", [analysed.insertion(addition, "text", key, {})], ()
        case steps.ReplaceText(_, replacements):
            return "replace text" if replacements else "remove text", _replace_text(analysed, action, fills, key), ()
        case steps.ReplaceSurnames(surnames, given_names):
            given = given_names if analysed.case.anonymised else None
            label = "replace names" if given else "replace surnames"
            return label, editing.replace_surnames(analysed, surnames, given, key), ()
        case steps.ShiftTimes(periods):
            return "shift times", editing.shift_times(analysed, _law_changes(analysed, periods), key), ()
        case steps.SwapGenders():
            return "swap genders", analysed.genders.swap(analysed, key), ()
        case steps.ReorderEvidence():
            return "reorder evidence", analysed.retelling.reorder_evidence(analysed, key), ()
        case steps.Mask("times", masks, periods):
            return "mask times", editing.mask_times(analysed, masks, _law_changes(analysed, periods)), ()
        case steps.Mask("names", masks):
            return "mask names", editing.mask_names(analysed, masks), ()
        case steps.Mask(_, masks):
            keep_regions = analysed.jurisdiction.statutes.vary_by_region
            return "mask places", editing.mask_places(analysed, masks, keep_regions), ()
    raise AssertionError(action)


def _change_circumstance(analysed: AnalysedCase, change: steps.ChangeCircumstance, key: str) -> list[Edit]:
    circumstance = change.circumstance
    if change.verb == "remove":
        remove = analysed.circumstances.prepare_removal(analysed, circumstance, change.others)
        analysed.pass_guards(circumstance.guards["remove"])
        return remove()
    analysed.pass_guards(circumstance.guards["add"])
    analysed.circumstances.check_addable(analysed, circumstance)
    assert circumstance.addition  # the language refuses `add` without a wording
    edit = analysed.insertion(circumstance.addition, circumstance.name, key, {})
    if not change.version:
        analysed.circumstances.check_added(analysed, edit, circumstance, change.others)
        analysed.editing.check_wording(analysed, [edit])
    elif change.version == UNNAMED and circumstance.title in edit.new:
        raise Skip(f"the unnamed wording holds the name of {circumstance.name}")
    return [edit]


def _law_changes(analysed: AnalysedCase, periods: Lexicon | None) -> list[date]:
    return [steps.period_start(one.text) for one in periods.for_charges(analysed.charges).entries] if periods else []


def _replace_text(analysed: AnalysedCase, action: steps.ReplaceText, fills: Addition, key: str) -> list[Edit]:
    """The same words get the same replacement throughout."""
    edits: list[Edit] = []
    for hit in action.words.for_charges(analysed.charges).find(analysed.text):
        if not edits or hit.start >= edits[-1].end:
            old = analysed.text[hit.start : hit.end]
            options = [e.text for e in action.replacements.entries if e.text != old] if action.replacements else [""]
            if options:
                groups = group_values(analysed.text, hit) if fills.phrases else {}
                new = analysed.filled(KeyedRandom(key, old).pick(options), fills, key, groups)
                edits.append(Edit(hit.start, hit.end, new, "text"))
    if not edits:
        raise Absent("the facts lack the words to change")
    return edits
