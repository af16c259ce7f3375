"""Slots, and the order in which they can be drawn."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from lark import Token

from casegen.core.capabilities.writing import Writing
from casegen.core.errors import CasegenError, Location, suggestion
from casegen.core.packs import required
from casegen.dsl import limits
from casegen.dsl.declarations.templates.offences import read_step_size
from casegen.dsl.declarations.templates.sums import SumLine, read_sum
from casegen.dsl.expressions.compiler import Expr, compile_expr
from casegen.dsl.expressions.numbers import Exact
from casegen.dsl.expressions.tables import tables_in
from casegen.dsl.expressions.text_template import TextTemplate
from casegen.dsl.scope import Scope
from casegen.dsl.syntax.rule_file import Node, string

SLOT_LINES = ("drawn_slot", "faker_slot", "fixed_slot", "text_slot", "sum_slot")


class Passage(str):
    """What a slot with a text of its own was filled to."""


@dataclass(frozen=True, eq=False)
class Slot:
    """Drawn from `source`, or from the faker provider that it names, or `fixed` at its value."""

    name: str
    where: Location
    source: Expr | str
    condition: Expr | None = None
    step: Exact | None = None
    fixed: bool = False
    writing: Writing | None = None  # if it draws from faker
    unit: str = ""
    lines: tuple[SumLine, ...] = ()  # of a sum
    wording: TextTemplate | None = None  # of a passage
    title: str = ""  # of a passage that is reviewed on its own

    @cached_property
    def names(self) -> frozenset[str]:
        """Of the other values that it rests on."""
        parts = (part for part in (self.source, self.condition) if isinstance(part, Expr))
        return frozenset(name for part in parts for name in part.names) - {self.name}

    @cached_property
    def options(self) -> tuple[Any, ...]:
        """The list that it draws from, if that is always the same and any of it will do."""
        source = self.source
        if self.fixed or self.condition or isinstance(source, str) or source.tree.data != "list_":
            return ()
        return source({}) if all(item.data == "constant" for item in source.tree.children) else ()

    @property
    def tables(self) -> list[str]:
        """The lexicons in which it looks a value up."""
        return [
            name for part in (self.source, self.condition) if isinstance(part, Expr) for name in tables_in(part.tree)
        ]


def read_slots(parts: Iterable[Node], scope: Scope) -> dict[str, Slot]:
    """The slots among a block's lines. Its `use` lines may also name guards, which are passed over."""
    slots: dict[str, Slot] = {}
    for part in parts:
        if part.data in SLOT_LINES:
            slots[str(part.children[0])] = _slot(part, scope)
        elif part.data == "use":
            for name in part.children:
                used = scope.find(name, "slots", "guards")
                slots |= used if isinstance(used, dict) else {}
    return slots


def _slot(node: Node, scope: Scope) -> Slot:
    name, measured_in, source, *rest = node.children
    where, unit = scope.file.at(name), str(measured_in.children[0]) if measured_in else ""
    if node.data == "fixed_slot":
        return Slot(str(name), where, compile_expr(source, scope), fixed=True, unit=unit)
    if node.data == "sum_slot":
        total, lines = read_sum(node, scope)
        return Slot(str(name), where, total, fixed=True, unit=unit, lines=lines)
    if node.data == "text_slot":
        wording = read_text(rest[0], scope)
        title = string(source) if source else ""
        return Slot(str(name), where, _filling(wording, node, scope), fixed=True, wording=wording, title=title)
    condition = rest[-1] and compile_expr(rest[-1].children[0], scope)
    if node.data == "faker_slot":
        providers = required(
            scope.writing.faker_providers or None, scope.jurisdiction.name, "draw from faker", scope.file.at(source)
        )
        if source not in providers:
            hint = suggestion(source, providers) or f"It offers {', '.join(providers)}."
            if "date" in source or "time" in source:
                hint = "Its dates would differ from day to day. Draw from a range: 2022-01-01 .. 2024-12-31."
            raise scope.error(f"faker has no provider '{source}' here", source, hint)
        return Slot(str(name), where, str(source), condition, writing=scope.writing)
    return Slot(str(name), where, compile_expr(source, scope), condition, read_step_size(rest[0], scope), unit=unit)


def read_text(token: Token, scope: Scope) -> TextTemplate:
    first, language = token.line or 1, scope.jurisdiction.language
    return TextTemplate(string(token), lambda line: scope.file.location(first + line), language, story=True)


def _filling(wording: TextTemplate, node: Node, scope: Scope) -> Expr:
    def fill(values: Any) -> Passage:
        return Passage(wording.fill(values))

    names = {name: wording.find(name) for name in wording.names}
    return Expr(fill, names, scope.file.at(node.children[0]), scope.lexicons, wording.source, node, scope)


def drawing_order(
    wanted: Iterable[str], slots: Mapping[str, Slot], given: Collection[str]
) -> tuple[tuple[Slot, ...], set[str]]:
    """The slots that `wanted` needs, each after those it depends on, and the given names that they rest on."""
    ordered: dict[str, Slot] = {}
    reached: set[str] = set()
    known = {*given, *slots}

    def visit(name: str, path: tuple[str, ...]) -> None:
        if name in given:
            reached.add(name)
        elif name in path:
            cause = f"slots depend on one another in a circle: {' → '.join((*path[path.index(name) :], name))}"
            raise CasegenError(cause, slots[name].where, "Let one of them be drawn first, on its own.")
        elif len(path) > limits.SLOT_CHAIN:
            cause = f"this slot rests on a chain of over {limits.SLOT_CHAIN} others"
            raise CasegenError(cause, slots[path[0]].where, "Work it out in fewer steps.")
        elif name in slots and name not in ordered:
            slot = slots[name]
            for expr in (slot.source, slot.condition):
                if isinstance(expr, Expr):
                    if name in expr.names or not known.issuperset(expr.names):
                        expr.check_names(known - {name} if expr is slot.source else known)
                    for other in expr.names:
                        if other != name:
                            visit(other, (*path, name))
            ordered[name] = slot

    for name in given:
        if name in slots:
            raise CasegenError(f"'{name}' already has a value here", slots[name].where, "Give the slot another name.")
    for name in wanted:
        visit(name, ())
    return tuple(ordered.values()), reached
