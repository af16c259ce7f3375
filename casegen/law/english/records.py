"""A record of English facts as a case. It has charges or articles, and may have a term."""

import re
from collections.abc import Callable
from typing import Any

from casegen.core import Json, Term
from casegen.core.capabilities.answers import Answers
from casegen.core.capabilities.records import DOCUMENT, Labels
from casegen.core.case import whole_months
from casegen.core.records import CaseLabels, CaseRecord
from casegen.io import limits
from casegen.lang.en.numerals import read_number
from casegen.law.shared.headers import ATTRIBUTES, ColumnMap, Headers, no_charge
from casegen.law.shared.units import in_unit

_EMPTY = ("", "none", "null", "nan", "n/a", "-", "[]")
_QUOTED = re.compile(r"""'([^']*)'|"([^"]*)"|([^,\s][^,]*)""")


class EnglishRecordReader:
    notes, starter_cases = (), None

    def __init__(self, headers: Headers, answers: Answers, kind: str, labels: Labels) -> None:
        self.headers, self._answers, self._kind, self._labels = headers, answers, kind, labels

    def wants(self, key: str) -> bool:
        return key == "kind" or self.headers.knows(key)

    def read(self, fields: Json, name: str, number: int) -> CaseRecord:
        plan = self.headers.plan(tuple(fields))
        if plan.doubt:
            raise ValueError(plan.doubt)
        fact = fields.get(DOCUMENT, fields.get(plan.columns.get("fact", "")))
        if not isinstance(fact, str) or _is_empty(fact) or not any(map(str.isalpha, fact)):
            raise ValueError(f"the record has no text under '{plan.columns.get('fact', 'facts')}'")
        if len(fact) > limits.FACT_CHARACTERS:
            raise ValueError(f"the facts are over {limits.FACT_CHARACTERS:,} characters, which is the limit")
        if self._labels == "required" and not plan.columns.keys() & {"charges", "articles"}:
            raise ValueError("the record has no 'charges' and no 'articles'")
        charges = self._answers.charges(_listed(fields, plan, "charges"))
        articles = self._answers.articles(_listed(fields, plan, "articles"))
        if self._labels == "required" and "charges" in plan.columns and not (charges or articles):
            raise no_charge(fields, plan)
        labels = charges, articles, self._term(fields, plan), _fine(fields, plan, self.headers)
        given = ((field, fields.get(plan.columns.get(field, ""))) for field in ATTRIBUTES)
        attributes = tuple((field, str(value).strip()) for field, value in given if not _is_empty(value))
        kind = fields["kind"] if fields.get("kind") in ("drafted", "starter") else self._kind
        defendants, extra = tuple(_listed(fields, plan, "defendants")), (None, 0, attributes) if attributes else ()
        return CaseRecord(fact.strip(), *labels, defendants, kind, name, number, extra)

    def _term(self, fields: Json, plan: ColumnMap) -> Term | None:
        value = fields.get(header := plan.columns.get("term", ""))
        if isinstance(value, dict):  # as `casegen read cases` prints it
            value = value.get("months") if value.get("kind", "months") == "months" else value["kind"]
        if _is_empty(value):
            return None
        number = read_number(str(value := self.headers.with_row_unit(value, "term", fields, plan)))
        months = None if number is None else float(in_unit(float(number), plan.units[header], header))
        term = self._answers.read(f"Sentence: {value}").term if months is None else months
        if term is None or str(value).lstrip().startswith("-"):
            raise ValueError(f"'{header}' should be months from 0 up, or one term such as 5 years, not {value!r:.40}")
        return Term(term) if isinstance(term, str) else Term("months", whole_months(term))

    def is_official(self, charge: str) -> bool:
        return self._answers.is_charge(charge)

    def is_court_paper(self, text: str) -> bool:
        """Whole English judgments are not cut into facts and labels, so a text is of use only without them."""
        return self._labels == "optional"

    def block_reader(self, number_of: Callable[[CaseLabels], int]) -> None:
        return None

    def list_numeral(self, counting: str, number: int) -> str:
        return str(number)

    def judgment_starts(self, text: str) -> list[int]:
        return [0]


def _is_empty(value: Any) -> bool:
    return str(value).strip().lower() in _EMPTY


def _listed(fields: Json, plan: ColumnMap, field: str) -> list[str]:
    """From a list, a list as Python prints it, or a text with semicolons: a name may hold commas."""
    items = []
    for header in filter(None, (plan.columns.get(field), *plan.further.get(field, ()))):
        value = fields[header]
        if isinstance(value, str) and (listed := re.fullmatch(r"\s*\[(.*)\]\s*", value)):
            value = ["".join(item) for item in _QUOTED.findall(listed[1])]
        for item in value if isinstance(value, list) else re.split("[;|]", value) if type(value) is str else [value]:
            if isinstance(item, list | dict | bool):
                raise ValueError(f"'{header}' should be a value or a list of values, not {str(value)[:40]!r}")
            items += [] if _is_empty(item) else [str(item).strip()]
    return items


def _fine(fields: Json, plan: ColumnMap, headers: Headers) -> int | None:
    if _is_empty(value := fields.get(header := plan.columns.get("fine", ""))):
        return None
    written = str(value := headers.with_row_unit(value, "fine", fields, plan)).strip(" $£€").removesuffix(" dollars")
    if (number := read_number(written)) is None or re.search(r"^-|\.\d{3}$", written):  # 1.000 may be a thousand
        raise ValueError(f"'{header}' should be a sum from 0 up, such as 1000, not {value!r:.40}")
    return round(in_unit(float(number), plan.units[header] if written[-1].isdigit() else 1, header))
