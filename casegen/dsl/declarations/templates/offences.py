"""Offences: key factors and the penalty intervals they select."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from lark import Token

from casegen.core import Interval
from casegen.core.errors import Location, suggestion
from casegen.core.jurisdiction import Jurisdiction
from casegen.dsl.declarations.templates.factor_cues import FactorCues, lines_of, read_factor_cues, read_unsettled
from casegen.dsl.declarations.validity import ALWAYS, Validity, read_validity
from casegen.dsl.expressions.compiler import Expr, compile_expr
from casegen.dsl.expressions.numbers import PLACES, Exact, exact, parts_of
from casegen.dsl.scope import Scope
from casegen.dsl.syntax.rule_file import Node, cited, keywords, name_or_string, string
from casegen.lexicon import Lexicon

MOST_ARTICLES = 5


@dataclass(frozen=True)
class Choice:
    value: str
    interval: Interval | None
    basis: tuple[str, ...]
    validity: Validity


@dataclass(frozen=True)
class ChoiceFactor:
    choices: dict[str, tuple[Choice, ...]]  # a value has one line for each period
    usually: str | None
    title: str
    cues: FactorCues
    in_stories: bool


@dataclass(frozen=True)
class Band:
    """Starts at `lowest` in the strictest province, and at `highest` in the mildest."""

    lowest: Exact
    highest: Exact
    interval: Interval


@dataclass(frozen=True)
class BandTable:
    bands: tuple[Band, ...]
    basis: tuple[str, ...]
    condition: Expr | None = None
    validity: Validity = ALWAYS
    province: str = ""


@dataclass(frozen=True)
class NumberFactor:
    low: Exact
    high: Exact
    step: Exact | None
    tables: tuple[BandTable, ...]
    usually: Exact | None
    title: str
    unit: str
    cues: FactorCues
    in_stories: bool

    @cached_property
    def parts(self) -> int:
        """10 if its finest number has one decimal place, and so on."""
        thresholds = (end for table in self.tables for band in table.bands for end in (band.lowest, band.highest))
        return parts_of(self.low, self.high, self.step or 1, self.usually or 0, *thresholds)


@dataclass(frozen=True, eq=False)
class Offence:
    charge: str
    articles: tuple[str, ...]
    basis: tuple[str, ...]
    confused_with: tuple[str, ...]
    factors: dict[str, ChoiceFactor | NumberFactor]
    validity: Validity
    where: Location
    jurisdiction: Jurisdiction
    unsettled: Lexicon  # what may change a real case's tier, and is no factor

    @property
    def story_factors(self) -> dict[str, ChoiceFactor | NumberFactor]:
        return {name: factor for name, factor in self.factors.items() if factor.in_stories}

    @property
    def dated_rules(self) -> list["Offence | Choice | BandTable"]:
        """All that has a period of its own: the offence, its choices and its blocks of thresholds."""
        rules: list[Offence | Choice | BandTable] = [self]
        for factor in self.factors.values():
            rules += factor.tables if isinstance(factor, NumberFactor) else sum(factor.choices.values(), ())
        return rules

    @property
    def citations(self) -> list[tuple[str, ...]]:
        """The ways to cite it: the first article, with any of the others."""
        first, *others = self.articles
        return [(first, *more) for count in range(len(self.articles)) for more in combinations(others, count)]


def read_offence(node: Node, scope: Scope) -> Offence:
    name, charge, articles, since, until, cite, *parts = node.children
    if len(articles.children) > MOST_ARTICLES:
        raise scope.error(f"an offence has at most {MOST_ARTICLES} articles", articles, "Put the others in `cite`.")
    factors = _factors(parts, scope)
    deciding = [factor for factor in factors.values() if factor.in_stories and _decides(factor)]
    if not deciding:
        raise scope.error("no factor of this offence gives a penalty", name, "Add one, with `-> 0 .. 36 months`.")
    if len(deciding) > 1 and not scope.only(parts, "heaviest"):
        hint = "Say how they combine: `heaviest factor applies`."
        raise scope.error("several factors of this offence give a penalty", name, hint)
    return Offence(
        string(charge),
        tuple(map(name_or_string, articles.children)),
        cited(cite),
        tuple(string(token) for part in parts if part.data == "confused" for token in part.children),
        factors,
        read_validity(since, until, scope),
        scope.file.at(name),
        scope.jurisdiction,
        read_unsettled(parts, scope),
    )


def _factors(parts: list[Node], scope: Scope) -> dict[str, ChoiceFactor | NumberFactor]:
    nodes = [part for part in parts if part.data.endswith("_factor")]
    choices = [str(part.children[0]) for part in nodes if part.data == "choice_factor"]
    factors: dict[str, ChoiceFactor | NumberFactor] = {}
    for part in nodes:
        factor = part.children[0]
        if factor in factors:
            first = scope.file.at(next(one.children[0] for one in nodes if one.children[0] == factor))
            raise scope.error(f"the offence already has a factor '{factor}'", factor, "Rename one of them.", first)
        factors[str(factor)] = _choices(part, scope) if factor in choices else _number(part, scope, choices)
    return factors


def _decides(factor: ChoiceFactor | NumberFactor) -> bool:
    return isinstance(factor, NumberFactor) or any(c.interval for lines in factor.choices.values() for c in lines)


def read_interval(node: Node, scope: Scope) -> Interval:
    first, first_unit, last, unit, *others = node.children
    low, high = read_months(first, first_unit or unit, scope), read_months(last, unit, scope)
    _check_order(low, high, first, scope)
    penalties = [keywords(penalty) for penalty in others]
    return Interval(low, high, "life" in penalties, "death" in penalties)


def read_months(number: Token, unit: Node, scope: Scope) -> int:
    months = _read_exact(number, scope) * (12 if keywords(unit).startswith("year") else 1)
    if keywords(unit).startswith("day") or months % 1:
        raise scope.error("terms are compared in whole months", number, "Write, for example, 6 months or 1.5 years.")
    return int(months)


def _read_exact(token: Token, scope: Scope) -> Exact:
    if len(token.partition(".")[2]) > PLACES:
        raise scope.error(f"a number has at most {PLACES} decimal places", token, "Count in a smaller unit.")
    return exact(scope.file.number(token))


def read_bounds(first: Token, last: Token, scope: Scope) -> tuple[Exact, Exact]:
    low, high = _read_exact(first, scope), _read_exact(last, scope)
    _check_order(low, high, first, scope)
    return low, high


def _check_order(low: Exact, high: Exact, first: Token, scope: Scope) -> None:
    if low > high:
        raise scope.error(f"the range runs backwards, from {low} to {high}", first, "Put the smaller number first.")


def read_step_size(node: Node | None, scope: Scope) -> Exact | None:
    step = _read_exact(node.children[0], scope) if node else None
    if node and not step:
        raise scope.error("a step is more than 0", node)
    return step


def _choices(node: Node, scope: Scope) -> ChoiceFactor:
    name, title, usually, cite, *parts = node.children
    if not (lines := lines_of(parts, "choice")):
        raise scope.error("the factor has no value", name, "List its values, each in quotes.")
    choices: dict[str, tuple[Choice, ...]] = {}
    for value, interval, since, until, own_cite in (line.children for line in lines):
        validity, earlier = read_validity(since, until, scope), choices.get(string(value), ())
        if any(other.validity & validity for other in earlier):
            hint = "Keep one of the two lines, or give them periods that do not overlap."
            first = scope.file.at(next(line for line in lines if line.children[0] == value))
            raise scope.error(f"the factor already has the value {value}", value, hint, first)
        choice = Choice(string(value), interval and read_interval(interval, scope), cited(own_cite or cite), validity)
        choices[choice.value] = (*earlier, choice)
    default = usually and scope.file.literal(usually.children[0])
    if usually and default not in choices:
        hint = f"{suggestion(str(default), choices)} It has {scope.writing.list_mark.join(choices)}.".strip()
        raise scope.error("this is not one of the factor's values", usually.children[0], hint)
    shown = string(title) if title else str(name)
    return ChoiceFactor(choices, default, shown, read_factor_cues(parts, scope), not lines_of(parts, "cases_only"))


def _number(node: Node, scope: Scope, choices: list[str]) -> NumberFactor:
    name, title, unit, first, last, step, usually, cite, *parts = node.children
    blocks = lines_of(parts, "bands", "table")
    low, high = read_bounds(first, last, scope)
    default = _read_exact(usually.children[0], scope) if usually and usually.children[0].type == "NUMBER" else None
    if usually and not (default is not None and low <= default <= high):
        hint = "Write the value that most cases have, without quotes, or widen the factor's range."
        raise scope.error(f"a number from {low} to {high} is needed here", usually.children[0], hint)
    if blocks[0].data == "bands":
        tables = [BandTable(_bands(blocks[0], scope), cited(cite))]
    else:
        tables = [_table(block, scope, cited(cite), choices) for block in blocks]
    shown = string(title) if title else str(name)
    in_cases = read_factor_cues(parts, scope), not lines_of(parts, "cases_only")
    return NumberFactor(low, high, read_step_size(step, scope), tuple(tables), default, shown, str(unit), *in_cases)


def _table(node: Node, scope: Scope, basis: tuple[str, ...], choices: list[str]) -> BandTable:
    head, only_in, since, until, cite, bands = node.children
    condition = None if head.data == "otherwise" else compile_expr(head, scope)
    if condition:
        condition.check_names(choices)
    province = string(only_in.children[0]) if only_in else ""
    return BandTable(_bands(bands, scope), basis + cited(cite), condition, read_validity(since, until, scope), province)


def _bands(node: Node, scope: Scope) -> tuple[Band, ...]:
    bands: list[Band] = []
    for threshold, interval in (band.children for band in node.children):
        lowest, highest = read_bounds(threshold.children[0], threshold.children[-1], scope)
        if bands and (lowest <= bands[-1].lowest or highest <= bands[-1].highest):
            hint, before = "List them from the lowest up.", scope.file.at(node.children[len(bands) - 1].children[0])
            raise scope.error("this threshold is not above the one before", threshold, hint, before)
        bands.append(Band(lowest, highest, read_interval(interval, scope)))
    return tuple(bands)
