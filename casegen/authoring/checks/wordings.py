"""Texts and slots that do not do what their author thinks."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from jinja2 import nodes

from casegen.core.errors import CasegenError, suggestion
from casegen.dsl.declarations.case_parts import UNNAMED, Addition, Attribute, Circumstance, Phrase
from casegen.dsl.declarations.functionality import Functionality
from casegen.dsl.declarations.templates.offences import ChoiceFactor
from casegen.dsl.declarations.templates.plans import CHARGE
from casegen.dsl.declarations.templates.slots import SLOT_LINES
from casegen.dsl.declarations.templates.stories import PROVINCE, Story
from casegen.dsl.declarations.validity import LAW_DAY
from casegen.dsl.expressions.compiler import Expr
from casegen.dsl.expressions.text_template import TextTemplate
from casegen.dsl.loading.findings import Finding
from casegen.dsl.loading.module import Module
from casegen.dsl.reviewable.dependencies import reach
from casegen.lexicon import Lexicon

_HALF_A_TAG = re.compile(r"(?<!\{)\{\s*(\w+)[\w. |]*\}")
_NAMES = re.compile(r"\{\{\s*(?:defendant|victim)\s*\}\}")


def check_texts(test: Functionality) -> Iterator[Finding]:
    vary = test.stories.vary if test.stories else None
    for story in _stories([test]):
        template = story.template
        factors = template.charges.factors
        values = {name: list(factor.choices) for name, factor in factors.items() if isinstance(factor, ChoiceFactor)}
        if vary and vary.kind == "offence":
            values[CHARGE] = [offence.charge for offence in template.charges.offences.values()]
        for wording in story.wordings:
            yield from _half_tags(wording)
            yield from _impossible_branches(wording, values)


def _stories(tests: Iterable[Functionality]) -> list[Story]:
    return [story for test in tests if test.stories for story in test.stories.stories]


def _half_tags(wording: TextTemplate) -> Iterator[Finding]:
    for tag in _HALF_A_TAG.finditer(wording.plain):
        written = wording.source[tag.start() : tag.end()]
        hint = f"A slot takes two braces: {{{{ {tag[1]} }}}}."
        yield Finding("braces", f"'{written}' would be written as it stands", wording.at(tag.start()), hint)


def _impossible_branches(wording: TextTemplate, values: Mapping[str, Sequence[str]]) -> Iterator[Finding]:
    for comparison in wording.nodes_of(nodes.Compare):
        if isinstance(left := comparison.expr, nodes.Name) and left.name in values:
            right, known = comparison.ops[0].expr, values[left.name]
            for item in right.items if isinstance(right, nodes.List | nodes.Tuple) else [right]:
                if isinstance(item, nodes.Const) and item.value not in known:
                    hint = suggestion(str(item.value), known) or f"It has {wording.writing.list_mark.join(known)}."
                    where = wording.at(max(wording.source.find(f'"{item.value}"'), 0))
                    yield Finding("never", f"'{left.name}' is never \"{item.value}\"", where, hint)


def check_additions(module: Module) -> Iterator[Finding]:
    for target in _targets(module):
        for phrase in target.addition.phrases if target.addition else ():
            yield from _half_tags(phrase.wording)
            text = _NAMES.sub(module.scope.writing.sample_name, phrase.wording.source)
            if isinstance(target, Circumstance) and "{" not in text and not target.cues.found_in(text):
                hint = "An added sentence is read again, and kept only if a cue shows in it. Use one, or add to `cues`."
                yield Finding("cue", f"no cue of '{target.name}' is in this wording", phrase.entry.where, hint)
        if isinstance(target, Circumstance):
            yield from _check_versions(target)


def _check_versions(circumstance: Circumstance) -> Iterator[Finding]:
    for kind, addition in circumstance.versions.items():
        for phrase in addition.phrases:
            yield from _half_tags(phrase.wording)
            if kind == UNNAMED and circumstance.title in phrase.wording.source:
                cause = f"this unnamed wording holds the name {circumstance.title}"
                yield Finding("cue", cause, phrase.entry.where, "Tell only the facts that make the circumstance.")


def _phrases(parts: object) -> list[Phrase]:
    return [phrase for addition in reach(parts, Addition, (Lexicon, Expr, Phrase)) for phrase in addition.phrases]


def _targets(module: Module) -> list[Circumstance | Attribute]:
    kinds = ("circumstance", "attribute")
    return [module.scope.find(node.children[0], node.data) for node in module.nodes if node.data in kinds]


def check_spare_templates(module: Module, tests: Sequence[Functionality]) -> Iterator[Finding]:
    """Of templates that no test here uses. A test may give one any name with `vary`, so a slip is only likely."""
    used = {story.template for story in _stories(tests)}
    own = (module.scope.find(node.children[0], "stories") for node in module.nodes if node.data == "stories")
    for template in (template for templates in own for template in templates if template not in used):
        branching = (one.expr for one in template.wording.nodes_of(nodes.Compare))
        varied = {one.name for one in branching if isinstance(one, nodes.Name)}
        try:
            template.wording.check_names(
                {*template.charges.factors, *template.slots, *varied, CHARGE, LAW_DAY, PROVINCE}
            )
        except CasegenError as failure:
            for error in failure.errors:
                if error.where and error.hint.startswith("Did you mean"):
                    yield Finding("slot", error.cause, error.where, error.hint, certain=False)


def check_slots(module: Module, tests: Sequence[Functionality]) -> Iterator[Finding]:
    """A `slots` block may hold more than is used, and so may stories that none of these tests uses."""
    stories, at = _stories(tests), module.scope.file.at
    phrases = _phrases([_targets(module), [test.cases.step for test in tests if test.cases]])
    drawn = {slot.where for story in stories for slot in story.slots} | {s.where for p in phrases for s in p.slots}
    used = {story.template.where for story in stories}
    for node in module.nodes:
        inner = list(node.iter_subtrees_topdown())
        unused = any(at(one.children[0]) not in used for one in inner if one.data == "template")
        if node.data != "slots" and not unused:
            for name in (line.children[0] for line in inner if line.data in SLOT_LINES):
                if at(name) not in drawn:
                    hint = f"Write {{{{ {name} }}}} in a text, or delete the line."
                    yield Finding("unused-slot", f"no text uses the slot '{name}'", at(name), hint)
