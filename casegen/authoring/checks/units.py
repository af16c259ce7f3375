"""Numbers that a text writes in another unit than their own."""

from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from typing import NamedTuple

from jinja2 import nodes

from casegen.core.language import Language
from casegen.dsl.declarations.case_parts import Phrase
from casegen.dsl.declarations.functionality import Functionality
from casegen.dsl.declarations.templates.offences import NumberFactor
from casegen.dsl.declarations.templates.slots import Slot
from casegen.dsl.expressions.compiler import Expr
from casegen.dsl.expressions.text_template import TextTemplate
from casegen.dsl.loading.findings import Finding
from casegen.dsl.reviewable.dependencies import reach
from casegen.dsl.syntax.rule_file import Node
from casegen.lexicon import Lexicon

_KEEPING = ("abs", "int", "float", "round", "string")
_MULTIPLES = tuple(10**power for power in range(3, 9))  # dividing by one changes the unit, and takes no share


class _Unit(NamedTuple):
    name: str
    scale: Decimal = Decimal(1)  # 10,000 for a sum that is counted in ten thousands

    def __str__(self) -> str:
        return self.name if self.scale == 1 else f"{self.scale.normalize():,f}s of {self.name}"


_Units = Mapping[str, _Unit]


class _UnitReader:
    def __init__(self, language: Language) -> None:
        self._quantities = language.quantities
        self.filters = language.writing.number_filters
        self.known = self._quantities.units if self._quantities else ()

    def at(self, words: str) -> _Unit | None:
        found = self._quantities.unit_at(words) if words and self._quantities else None
        return _Unit(*found) if found else None

    def named(self, unit: str) -> _Unit:
        """A unit may be declared in the language's own word for it."""
        return (None if unit.isascii() else self.at(unit)) or _Unit(unit.replace("meters", "metres"))


def check_units(test: Functionality) -> Iterator[Finding]:
    reader = _UnitReader(test.jurisdiction.language)
    for story in test.stories.stories if test.stories else ():
        factors = story.template.charges.factors
        units = {name: reader.named(one.unit) for name, one in factors.items() if isinstance(one, NumberFactor)}
        with_slots = _with_slots(units, story.slots, reader)
        for wording in story.wordings:
            yield from _check_text(wording, with_slots, reader)
    for phrase in reach([test.cases.step] if test.cases else [], Phrase, (Lexicon, Expr)):
        yield from _check_text(phrase.wording, _with_slots({}, phrase.slots, reader), reader)


def _with_slots(given: _Units, slots: Iterable[Slot], reader: _UnitReader) -> _Units:
    """A slot that declares no unit has that of the values from which it is worked out."""
    units = dict(given)
    for slot in slots:
        inherited = _of_expr(slot.source.tree, units) if isinstance(slot.source, Expr) else None
        if unit := (reader.named(slot.unit) if slot.unit else inherited):
            units[slot.name] = unit
    return units


def _of_expr(node: Node, units: _Units) -> _Unit | None:
    if node.data == "name":
        return units.get(node.children[0])
    if node.data not in ("arithmetic", "range_"):
        return None
    left, right = node.children[0], node.children[-1]
    number = right.children[0] if right.data == "constant" and right.children[0].type == "NUMBER" else None
    sign = node.children[1] if node.data == "arithmetic" else "+"
    return _joined(sign, _of_expr(left, units), _of_expr(right, units), float(number) if number else None)


def _of_tag(node: nodes.Node | None, units: _Units) -> _Unit | None:
    if isinstance(node, nodes.Name):
        return units.get(node.name)
    if isinstance(node, nodes.Filter) and node.name in _KEEPING:
        return _of_tag(node.node, units)
    if isinstance(node, nodes.BinExpr):
        number = node.right.value if isinstance(node.right, nodes.Const) else None
        return _joined(node.operator, _of_tag(node.left, units), _of_tag(node.right, units), number)
    return None


def _joined(sign: str, left: _Unit | None, right: _Unit | None, number: object) -> _Unit | None:
    if sign in ("+", "-"):
        return left or right
    if not left or not isinstance(number, int | float) or sign not in ("*", "/", "//"):
        return None
    if number not in _MULTIPLES:
        return left if sign != "*" and number < min(_MULTIPLES) and number not in (10, 100) else None
    return left._replace(scale=left.scale / int(number) if sign == "*" else left.scale * int(number))


def _check_text(wording: TextTemplate, units: _Units, reader: _UnitReader) -> Iterator[Finding]:
    for output in wording.nodes_of(nodes.Output):
        for tag, following in zip(output.nodes, [*output.nodes[1:], None], strict=True):
            if isinstance(tag, nodes.TemplateData):
                continue
            words = following.data if isinstance(following, nodes.TemplateData) else ""
            if (cause := _mismatch(tag, words, units, reader)) and (name := tag.find(nodes.Name) or tag):
                hint = "Write the unit that the number has, or work the number out in the other, as with / 10000."
                yield Finding("unit", cause, wording.find(getattr(name, "name", ""), tag.lineno), hint)


def _mismatch(tag: nodes.Node, words: str, units: _Units, reader: _UnitReader) -> str:
    writer = ""
    if isinstance(tag, nodes.Filter) and tag.name in reader.filters and tag.node:
        writer, tag = tag.name, tag.node
    own = _of_tag(tag, units)
    written = reader.at(words) if own or writer else None  # this is slow, and most tags hold no number
    if writer in reader.known:  # the filter writes its unit
        if written and written.name == writer:
            return f"`| {writer}` writes the unit, and the text writes it again"
        fits = not own or own == _Unit(writer)
        return "" if fits else f"this number is in {own}, and `| {writer}` writes it in {writer}"
    if not own or not written or own == written:
        return ""
    # A unit that the language has no word for may be another name for the written one, unless that is plain money.
    sure = own.name in reader.known or (written.name in reader.filters and written.scale == 1)
    return f"this number is in {own}, and the text writes it in {written}" if sure else ""
