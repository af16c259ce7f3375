"""A record of facts and labels, in CAIL2018's shape or any other, as a case."""

from collections.abc import Callable
from typing import Any

from casegen.core import Json, Term
from casegen.core.records import CaseRecord
from casegen.io import limits
from casegen.law.cn.labels.cells import Cells, as_object, flag, is_empty
from casegen.law.cn.labels.penalties import Penalty
from casegen.law.shared.headers import ATTRIBUTES, ColumnMap, Headers, is_number

NESTED = ("meta", "term_of_imprisonment", "attributes")


def flattened(fields: Json) -> Json:
    if "meta" in fields and ("fact" in fields or isinstance(fields["meta"], dict)):
        fields = fields | as_object("meta", fields["meta"])
    for name in NESTED[1:]:
        inner = fields.get(name)
        if isinstance(inner, dict) or (isinstance(inner, str) and inner.startswith("{")):
            fields = {key: value for key, value in fields.items() if key != name} | as_object(name, inner)
    return fields


class LabelledRecord:
    """Its methods raise ValueError with the cause."""

    def __init__(self, fields: Json, plan: ColumnMap, cells: Cells, headers: Headers) -> None:
        self._headers = headers
        self._fields, self._plan, self._columns, self._cells = fields, plan, plan.columns, cells

    def read(self, kind: str, name: str, number: int, termless: bool) -> CaseRecord:
        fields, columns, cells = self._fields, self._columns, self._cells
        fact = fields[columns["fact"]]
        if not isinstance(fact, str):
            raise ValueError(f"the record has no text under '{columns['fact']}'")
        if len(fact) > limits.FACT_CHARACTERS:
            raise ValueError(f"the facts are over {limits.FACT_CHARACTERS:,} characters, which is the limit")
        if self._cell("charges")[1] is None:
            raise ValueError(f"the record has no '{columns.get('charges', 'accusation')}'")
        if fields.get("edited") is True:
            kind = "edited"
        elif fields.get("kind") in ("drafted", "starter"):
            kind = fields["kind"]
        penalty = self._penalty(termless or kind == "drafted")
        header, value = self._cell("fine")
        value = self._headers.with_row_unit(value, "fine", fields, self._plan)
        fine = cells.fine(header, value, self._plan.units.get(header, 1))
        fine = penalty.fine if penalty and fine is None else fine
        extra, term = self._extra(penalty, fine), penalty.term if penalty else None
        labels = self._listed("charges", cells.charges), self._listed("articles", cells.articles), term, fine
        return CaseRecord(
            cells.fact(fact), *labels, self._listed("defendants", cells.defendants), kind, name, number, extra
        )

    def _cell(self, field: str, header: str | None = None) -> tuple[str, Any]:
        if (header := header or self._columns.get(field)) is None:
            return field, None
        value = self._fields[header]
        if isinstance(value, dict) or (isinstance(value, list) and any(isinstance(v, list | dict) for v in value)):
            raise ValueError(f"'{header}' should be a value or a list of values, not {str(value)[:40]!r}")
        return header, tuple(value) if isinstance(value, list) else value

    def _listed(self, field: str, read: Callable[[str, Any], tuple[str, ...]]) -> tuple[str, ...]:
        headers = (None, *self._plan.further.get(field, ()))
        return tuple(dict.fromkeys(item for header in headers for item in read(*self._cell(field, header))))

    def _penalty(self, optional: bool) -> Penalty | None:
        plan, columns, cells, cell = self._plan, self._columns, self._cells, self._cell
        if isinstance(stated := self._fields.get(columns.get("term", "")), dict):  # as `casegen read cases` prints it
            value = stated.get("months") if stated.get("kind", "months") == "months" else stated["kind"]
            return cells.term("term", str(value), 1, None, None)
        if stated is None and optional:
            return None
        if not columns.keys() & {"term", "life", "death"}:
            raise ValueError("the record has no 'imprisonment'")
        header, value = cell("term")
        if "term" in plan.further:
            value = _years_and_months(header, value, cell("term", plan.further["term"][0])[1])
        value = self._headers.with_row_unit(value, "term", self._fields, plan)
        if isinstance(sort := cell("penalty")[1], str) and cells.penalties.ordered(sort):
            value = sort  # it needs no length: life, an exemption, or no custody
        return cells.term(header, value, plan.units.get(header, 1), cell("life")[1], cell("death")[1])

    def _extra(self, penalty: Penalty | None, fine: int | None) -> tuple[Any, ...]:
        exempt = flag(*self._cell("exempt"))
        if penalty and exempt and (penalty.exempt is False or fine):
            raise ValueError("the record has both an exemption and a penalty")
        if penalty and exempt is None and (penalty.exempt or penalty.term == Term("months")):
            exempt = penalty.exempt  # False where words say what was ordered in place of custody
        given = ((field, self._cells.attribute(field, self._cell(field)[1])) for field in ATTRIBUTES)
        attributes = tuple((field, value) for field, value in given if value)
        odd_days, untold = _as_printed(self._fields, penalty)
        return (exempt, odd_days, attributes, untold) if exempt is not None or odd_days or attributes or untold else ()


def _is_length(value: Any) -> bool:
    """Only a sum has commas between its digits."""
    return is_number(value) and "," not in str(value)


def _years_and_months(header: str, years: Any, months: Any) -> Any:
    """Two columns hold the parts of a term, 3 and 6, or all of it twice, 3.5 and 42."""
    if is_empty(months):
        return years
    if is_empty(years) or not _is_length(months):
        return f"{months}个月" if _is_length(months) else months
    if not _is_length(years):
        return years
    if abs(12 * float(years) - float(months)) < 0.7:
        return f"{months}个月"
    if float(years).is_integer() and float(months) < 12:
        return f"{years}年{months}个月"
    raise ValueError(f"'{header}' and the months beside it do not agree: {years} and {months}")


def _as_printed(fields: Json, penalty: Penalty | None) -> tuple[int, tuple[str, ...]]:
    """The odd days and untold grounds, which only the output of `casegen read cases` has keys for."""
    days, untold = fields.get("odd_days"), fields.get("untold")
    days = days if type(days) is int and 0 < days < 30 else penalty.odd_days if penalty else 0
    return days, tuple(map(str, untold)) if isinstance(untold, list) else ()
