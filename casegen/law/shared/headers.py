"""Which column, or key, holds which field."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import chain, zip_longest
from typing import Any

from casegen.core import Json
from casegen.core.capabilities.tables import Columns, Note
from casegen.core.errors import CasegenError, suggestion
from casegen.law.shared.units import MEASURED, Units
from casegen.lexicon import Lexicon
from casegen.lexicon.cues import Cues

ATTRIBUTES = ("gender", "ethnicity", "education")
FIELDS = (
    "judgment",
    "fact",
    "charges",
    "articles",
    "term",
    "penalty",
    "term_unit",
    "life",
    "death",
    "fine",
    "fine_unit",
    "exempt",
    "defendants",
    *ATTRIBUTES,
)
_LISTS = ("charges", "articles", "defendants")
_UNIT_SHOWN = re.compile(r"(?i)\(?(years?|months?|days?)")
_DITTO = re.compile(r"""(?i)\(?(?:〃|″|"|”|''|ditto|same as above)[).]?""")
_NO_UNIT = re.compile(r"(?i)\W*(?:none|null|nan|n/?a)?\W*")
_REMARK = re.compile(r"[(\[【/](.*?)[)\]】]?$")


@dataclass(frozen=True)
class ColumnMap:
    columns: dict[str, str]  # field → header
    units: dict[str, Fraction]  # header → months or money in one of the column's units
    further: dict[str, tuple[str, ...]]  # field → the columns that add to its first: charge2, or months beside years
    sections: tuple[str, ...]  # the headers of a judgment's parts, in its order
    loose_fact: bool  # its header, such as "text", may as well stand over a whole judgment
    doubt: str

    @property
    def usable(self) -> bool:
        return "fact" in self.columns or "judgment" in self.columns or bool(self.sections)


def plain(text: str) -> str:
    return re.sub(r"\s+", "", unicodedata.normalize("NFKC", text)).lower()


def is_number(value: Any) -> bool:
    return bool(re.fullmatch(r"\d[\d,]{0,14}(\.\d+)?", str(value).strip()))


def no_charge(fields: Json, plan: ColumnMap) -> ValueError:
    header = plan.columns["charges"]
    return ValueError(f"'{header}' is empty: {str(fields[header])[:40]!r} names no charge")


def _key(header: str) -> str:
    return re.sub(r"[_*:\ufeff\u200b\"-]", "", plain(header)).rpartition(".")[2]


def _is_named(own: str, key: str, name: str) -> bool:
    return _key(own) in (key, name) or key.startswith(f"{_key(own)}(")


def _further(
    best: dict[str, list[tuple[int, str]]], numbered: dict[str, list[str]], units: dict[str, Fraction]
) -> dict[str, tuple[str, ...]]:
    """Leaves in `best` only the first column of a field that takes up several."""
    further = {}
    for field, headers in numbered.items():
        if field not in best or best[field][0][0] == 2:
            best[field], headers = [(1, headers[0])], headers[1:]
        further[field] = tuple(headers)
    terms = sorted(best.get("term", ()), key=lambda pair: -units[pair[1]])
    if [units[header] for _, header in terms] == [12, 1] and terms[0][0] == terms[1][0]:
        best["term"], further["term"] = terms[:1], (terms[1][1],)
    return further


class Headers:
    """It knows the ways of English tables. `table` has the names that a field goes by."""

    separators, list_mark = "", ";"
    sought = "a column of facts"
    numbering = "0123456789"  # as in charge1, charge2
    ditto = _DITTO

    def __init__(self, table: Lexicon, mapped: Sequence[tuple[str, str]]) -> None:
        for field, _ in mapped:
            if field not in FIELDS:
                hint = suggestion(field, list(FIELDS)) or f"The fields are {', '.join(FIELDS)}."
                raise CasegenError(f"--column names no field '{field}'", hint=hint)
        self.mapped = dict(mapped)
        names = (row for row in table.entries if not row.columns["field"].startswith(("unit", "row_")))
        self._rows = {_key(row.text): row for row in names}
        self._units, self._cues = Units(table), Cues(table, column="field")
        self._sections = [key for key, row in self._rows.items() if row.columns["field"] == "section"]
        self._lists = {
            key: field
            for key, row in self._rows.items()
            if (field := row.columns["field"]) in _LISTS and field not in self.mapped and not row.columns.get("loose")
        }
        self.plan = lru_cache(256)(self._plan)

    def _parts(self, header: str) -> tuple[str, str]:
        """Its name, and what follows in brackets or as a unit."""
        key, (path, _, last) = _key(header), plain(header).rpartition(".")
        if path and (unit := self._units.alone(last)) and (key not in self._rows or _key(path) in self._rows):
            return _key(path), unit  # and not a nested key
        name, remark = (key[: found.start()], found[1]) if (found := _REMARK.search(key)) else (key, "")
        for stem, unit in () if name in self._rows else self._units.splits(name):
            row = self._rows.get(stem)
            field = row.columns["field"] if row else ""
            if field in MEASURED and self._units.size(field, unit) is not None:
                return stem, f"{unit},{remark}"
        return name, remark

    def _own_unit(self, field: str, header: str) -> Fraction | None:
        name, remark = self._parts(header)
        row = self._rows.get(name)
        remark = remark or ("" if row else next(self._units.splits(name), ("", ""))[1])
        size = self._units.size(field, remark)
        return Fraction(row.columns["size"]) if size is None and row and row.columns.get("size") else size

    def _sizes(self, found: dict[str, list[tuple[int, str]]]) -> dict[str, Fraction]:
        stated = {header: self._own_unit(field, header) for field in MEASURED for _, header in found.get(field, ())}
        return {header: Fraction(1) if size is None else size for header, size in stated.items()}

    def _plan(self, headers: tuple[str, ...]) -> ColumnMap:
        ranked: dict[str, list[tuple[int, str]]] = {}
        numbered: dict[str, list[str]] = {}
        sections = []
        for header in filter(None, headers):
            key, name = _key(header), self._parts(header)[0]
            if fields := [field for field, own in self.mapped.items() if own and _is_named(own, key, name)]:
                for field in fields:
                    ranked.setdefault(field, []).append((-(_key(self.mapped[field]) == key), header))
            elif (stem := name.rstrip("0123456789")) in self._sections:
                sections.append((self._sections.index(stem), len(name), name, header))
            elif (row := self._rows.get(name)) and row.columns["field"] not in self.mapped:
                ranked.setdefault(row.columns["field"], []).append((2 if row.columns.get("loose") else 1, header))
            elif listed := self._lists.get(name.rstrip(self.numbering)):
                numbered.setdefault(listed, []).append(header)
        parts = tuple(section[-1] for section in sorted(sections)) if len({s[0] for s in sections}) > 2 else ()
        best = {field: sorted(found, key=lambda pair: pair[0]) for field, found in ranked.items()}
        units = self._sizes(best)
        further = _further(best, numbered, units)
        columns = {field: found[0][1] for field, found in best.items()}
        loose = "fact" in best and best["fact"][0][0] == 2
        return ColumnMap(columns, units, further, parts, loose, self._doubt(best, bool(parts)))

    def _doubt(self, best: dict[str, list[tuple[int, str]]], in_sections: bool) -> str:
        for field, own in self.mapped.items():
            if own and field not in best:
                return f"there is no '{own}', which --column names"
        for field, ((rank, first), *others) in best.items():
            if others and others[0][0] == rank and not in_sections:
                return f"both '{first}' and '{others[0][1]}' could be the {field}; choose with --column {field}={first}"
        return ""

    def knows(self, header: str) -> bool:
        return bool(self._plan((header,)).columns) or _key(header).rstrip("0123456789") in self._sections

    def recognise(self, names: tuple[str, ...], above: tuple[str, ...]) -> Columns | None:
        rows = (self._stacked(above, names), names)
        found = [self._columns(row, row is not names) for row in rows if self.plan(row).usable]
        return max(found, key=lambda columns: columns.known, default=None)

    def _columns(self, names: tuple[str, ...], stacked: bool) -> Columns:
        plan = self.plan(names)
        known = len(plan.columns) + len(plan.sections) + sum(map(len, plan.further.values()))
        texts = tuple(plan.columns[field] for field in ("fact", "judgment") if field in plan.columns)
        needed = (plan.columns["fact"], self._label(plan)) if self.is_labelled(plan) else ()
        used = (*plan.columns.values(), *plan.sections, *chain(*plan.further.values()))
        if not self.is_labelled(plan):
            used = texts + plan.sections
        penalties = (
            *(plan.columns[one] for one in ("term", "fine") if one in plan.columns),
            *plan.further.get("term", ()),
        )
        fault = "" if "meta" in names else self.lacks(plan)
        return Columns(names, known, texts, needed, fault, stacked, used, plan.columns.get("charges", ""), penalties)

    def _label(self, plan: ColumnMap) -> str:
        """The column that a row must fill, beside its facts."""
        return plan.columns.get("charges", plan.columns["fact"])

    def _stacked(self, upper: tuple[str, ...], lower: tuple[str, ...]) -> tuple[str, ...]:
        """Under Result may stand Charge and Term, or under Term its units, beside names that take up both rows."""
        pairs = list(zip_longest(upper, lower, fillvalue=""))
        if not any(self.knows(top) and not bottom for top, bottom in pairs):
            return ()
        if sum(self.knows(name) or bool(self._units.alone(name)) for name in lower if name) < 2:
            return ()
        names, group = [], ""
        for top, bottom in pairs:
            group = top or group
            names.append(f"{group}（{unit}）" if (unit := self._units.alone(bottom)) else bottom or top)
        return tuple(names)

    def is_sentence(self, cell: str) -> bool:
        return cell.count(" ") > 5 and "." in cell

    def is_footer(self, first_cell: str) -> bool:
        return len(first_cell) < 80 and bool(self._cues["row_footer"].match(plain(first_cell)))

    def is_heading(self, only_cell: str) -> bool:
        return len(only_cell) < 80 and bool(self._cues["row_heading"].fullmatch(plain(only_cell)))

    def is_ditto(self, cell: str) -> bool:
        return bool(self.ditto.fullmatch(cell))

    def unit_in(self, words: str) -> str:
        return found[1] if (found := _UNIT_SHOWN.match(words)) else ""

    def is_unit(self, cell: str) -> bool:
        return bool(self._units.alone(cell))

    def states_unit(self, text: str) -> bool:
        return self._units.may_be_in(text) and any(any(self._units.stated(field, text)) for field in MEASURED)

    def with_units(self, columns: Columns, notes: Sequence[Note]) -> Columns:
        """A note holds for the columns that give no unit of their own."""
        names, plan = list(columns.names), self.plan(columns.names)
        others = [name for one in names if one not in plan.units and len(name := self._parts(one)[0]) > 1]
        others = [name for name in others if not self._units.announces(name)]
        for field in MEASURED:
            if (header := plan.columns.get(field)) and self._own_unit(field, header) is None:
                remark = self._units.remark(field, notes, self._parts(header)[0], others)
                names[names.index(header)] += f"（{remark}）" if remark else ""
        return self._columns(tuple(names), columns.stacked)

    def with_row_unit(self, value: Any, field: str, fields: Json, plan: ColumnMap) -> Any:
        """A bare number, with the unit that another column of its row gives it."""
        own, common = plan.columns.get(f"{field}_unit"), plan.columns.get("any_unit")
        if not (own or common):
            return value
        unit, any_unit = (str(fields[header]) if header else "" for header in (own, common))
        if _NO_UNIT.fullmatch(unit):
            unit = any_unit if self._units.size(field, any_unit) is not None else ""
        return f"{value} {self._units.alone(unit) or unit}" if unit and is_number(value) else value

    def is_labelled(self, plan: ColumnMap) -> bool:
        """Facts with their labels, and not a whole judgment."""
        columns = plan.columns
        if "fact" not in columns or "judgment" in self.mapped:
            return False
        whole = plan.loose_fact or "judgment" in columns or bool(plan.sections)
        return not whole or ("charges" in columns and ("term" in columns or "term" in self.mapped))

    def lacks(self, plan: ColumnMap) -> str:
        """Why no row under these headers can be read, or nothing."""
        if plan.doubt or not self.is_labelled(plan):
            return plan.doubt
        return self._missing(plan.columns)

    def _missing(self, columns: Collection[str]) -> str:
        if "charges" in columns or "articles" in columns:
            return ""
        return "there is no column of charges or of articles; name it with --column charges=HEADER"
