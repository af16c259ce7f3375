"""Conditions and values, compiled from the syntax tree into functions of named values."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import partial, reduce
from typing import Any, Protocol

from casegen.core.capabilities.writing import as_text
from casegen.core.errors import CasegenError, Location, UnknownName, raise_all, suggestion
from casegen.dsl.expressions.tables import USUAL_COLUMN, Table
from casegen.dsl.expressions.values import (
    OPERATORS,
    Refusal,
    between,
    bounded,
    column,
    count,
    described,
    is_in,
    length_of_time,
)
from casegen.dsl.scope import Scope
from casegen.dsl.syntax.rule_file import Node, keywords
from casegen.lexicon import Lexicon, Lexicons


class Values(Protocol):
    def __contains__(self, name: str, /) -> bool: ...
    def __getitem__(self, name: str, /) -> Any: ...


_Function = Callable[[Values], Any]


@dataclass(frozen=True, eq=False)
class Expr:
    function: _Function
    names: dict[str, Location]
    where: Location
    lexicons: Lexicons
    text: str
    tree: Node
    scope: Scope

    def __call__(self, values: Values) -> Any:
        try:
            return self.function(values)
        except Refusal as error:
            hint = "Compare numbers with numbers and words with words; an empty cell is no number."
            raise CasegenError(f"this cannot be worked out: {error}", self.where, hint) from None

    def check_names(self, known: Collection[str]) -> None:
        lexicons = self.lexicons.unnoted
        raise_all(self._unknown(name, known) for name in self.names if name not in known and name not in lexicons)

    def _unknown(self, name: str, known: Collection[str]) -> UnknownName:
        hint = suggestion(name, [*known, *self.lexicons.names]) or f"Known here: {', '.join(sorted(known))}."
        if not name.isascii() and not hint.startswith("Did"):
            hint = f'{self.scope.slips.gloss(name, known)} If these are words, put them in quotes: "{name}".'.strip()
        return UnknownName(f"no value or lexicon named '{name}'", self.names[name], hint)


def compile_expr(node: Node, scope: Scope, **constants: Any) -> Expr:
    """A constant that is None is left as a name."""
    compiler = _Compiler(scope, constants)
    function, file = compiler.compile(node), scope.file
    return Expr(function, compiler.names, file.at(node), scope.lexicons, file.written(node), node, scope)


class _Compiler:
    """One method for each kind of node in the grammar's last part."""

    def __init__(self, scope: Scope, constants: dict[str, Any]) -> None:
        self.scope, self._constants = scope, constants
        self.names: dict[str, Location] = {}
        self._known: dict[_Function, Any] = {}  # the parts that rest on no value, with their results

    def compile(self, node: Node) -> _Function:
        function: _Function = getattr(self, f"_{node.data.rstrip('_')}")(*node.children)
        return function

    def _constant(self, token: Any) -> _Function:
        return self._always(self.scope.file.literal(token))

    def _always(self, value: Any) -> _Function:
        def function(_: Values) -> Any:
            return value

        self._known[function] = value
        return function

    def _folded(self, function: _Function, *parts: _Function) -> _Function:
        """Worked out now, if its parts are. One that cannot be worked out says so when it is used."""
        if all(part in self._known for part in parts):
            with suppress(Refusal):
                return self._always(function({}))
        return function

    def _name(self, token: Any) -> _Function:
        name, lexicons = str(token), self.scope.lexicons.unnoted
        if constant := self._constants.get(name):
            return lambda _: constant
        self.names.setdefault(name, self.scope.file.at(token))
        return lambda values: values[name] if name in values else lexicons[name]

    def _column(self, node: Node, name: Any) -> _Function:
        if name == "csv" and node.data == "name":
            raise self.scope.error("a lexicon goes by its bare name", node, f"Drop .csv: write {node.children[0]}.")
        owner, heading = self.compile(node), str(name)
        return lambda values: column(owner(values), heading)

    def _lookup(self, token: Any, value: Node, kind: Node | None, heading: Node | None) -> _Function:
        table = Table(self.scope.lexicon(token).name, self.scope.lexicons)
        self.names.setdefault(str(token), self.scope.file.at(token))
        if not heading and USUAL_COLUMN not in table.columns:
            hint = f'Name the column to read: {token} for … column "NAME".'
            raise self.scope.error(f"the table {token} has no column '{USUAL_COLUMN}'", token, hint)
        key, among, under = (node and self.compile(node) for node in (value, kind, heading))
        assert key
        return lambda values: table.cell(
            key(values), among(values) if among else "", under(values) if under else USUAL_COLUMN
        )

    def _count(self, token: Any) -> _Function:
        counted = self._name(token)
        return lambda values: count(counted(values))

    def _list(self, *nodes: Node) -> _Function:
        items = [self.compile(node) for node in nodes]
        if all(node.data == "constant" for node in nodes):
            return self._always(tuple(item({}) for item in items))
        return self._folded(lambda values: bounded(tuple([item(values) for item in items])), *items)

    def _binary(self, combine: Callable[[Any, Any], Any], *nodes: Node) -> _Function:
        left, right = map(self.compile, nodes)
        if right in self._known:
            constant = self._known[right]
            return self._folded(lambda values: combine(left(values), constant), left)
        return lambda values: combine(left(values), right(values))

    def _arithmetic(self, left: Node, sign: str, right: Node) -> _Function:
        return self._binary(OPERATORS[sign], left, right)

    def _range(self, low: Node, high: Node) -> _Function:
        return self._binary(between, low, high)

    def _length(self, node: Node, unit: Node) -> _Function:
        number, word = self.compile(node), keywords(unit)
        return self._folded(lambda values: length_of_time(number(values), word), number)

    def _in(self, value: Node, group: Node) -> _Function:
        return self._binary(partial(is_in, write=partial(as_text, writing=self.scope.writing)), value, group)

    def _not_in(self, value: Node, group: Node) -> _Function:
        within = self._in(value, group)
        return lambda values: not within(values)

    def _compare(self, *nodes: Node) -> _Function:
        links = [
            self._binary(OPERATORS[keywords(nodes[at])], nodes[at - 1], nodes[at + 1]) for at in range(1, len(nodes), 2)
        ]
        return reduce(_both, links)

    def _not(self, node: Node) -> _Function:
        condition = self.compile(node)
        return lambda values: not condition(values)

    def _and(self, *nodes: Node) -> _Function:
        return _both(*map(self.compile, nodes))

    def _or(self, *nodes: Node) -> _Function:
        left, right = map(self.compile, nodes)
        return lambda values: left(values) or right(values)

    def _mention(self, node: Node, words: Node, every_charge: Node | None) -> _Function:
        subject, lexicon, writing = self.compile(node), self.scope.words(words), self.scope.writing

        def mentions(values: Values) -> bool:
            text, charges = subject(values), _charges(values)
            if isinstance(text, tuple):
                text = "\n".join(as_text(item, writing) for item in text)
            elif not isinstance(text, str):
                raise Refusal(f"only a text can mention words, not {described(text)}")
            if every_charge:
                return all(_shows(lexicon.for_charges((charge,)), text) for charge in charges)
            return lexicon.for_charges(charges).found_in(text)

        return mentions

    def _has(self, node: Node, name: Any) -> _Function:
        if node.data != "name" or node.children[0] != "case":
            raise self.scope.error("only a case has circumstances", node, f"Write `case has {name}`.")
        case, circumstance = self.compile(node), self.scope.find(name, "circumstance")
        return lambda values: case(values).has(circumstance)


def _both(left: _Function, right: _Function) -> _Function:
    return lambda values: left(values) and right(values)


def _charges(values: Values) -> tuple[str, ...]:
    """A template's slots have none."""
    charges: tuple[str, ...] = values["charges"] if "case" in values else ()
    return charges


def _shows(signs: Lexicon, text: str) -> bool:
    """A charge that has no rows cannot be checked, and passes."""
    return not signs.entries or signs.found_in(text)
