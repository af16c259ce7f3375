"""One value of a record, typed or as text, as what it means. Each raises ValueError with the cause."""

import ast
import json
import re
import warnings
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Any

from casegen.core import Json, Term
from casegen.lang.zh.numerals import parse_number
from casegen.law.cn.labels import articles
from casegen.law.cn.labels.charges import OfficialCharges
from casegen.law.cn.labels.headers import DITTO
from casegen.law.cn.labels.penalties import SUM, Penalties, Penalty, in_months
from casegen.law.cn.layout import unlabelled
from casegen.law.shared.headers import plain
from casegen.law.shared.units import in_unit
from casegen.lexicon import Lexicons
from casegen.lexicon.cues import Cues

_CUES = ("corpus_penalties", "corpus_documents", "criminal_persons", "criminal_sections", "criminal_verdicts")
REMEMBERED = 1 << 14
_LONGEST, _SHORTEST_FACTS = 5000, 24
_BETWEEN = re.compile(r"(?:[;；,，|｜/／＋\s]|(?<![eE])\+)+")
_ITEM_NUMBER = re.compile(r"(?<![\w'\"])(?:\d[.、．)）]|[(（]\d[)）]|[①-⑨])(?=\s*[\u4e00-\u9fff])")
_NAME_EDGES = re.compile(r"^[^\w×*]+|[^\w×*]+$")
_FLAGS = dict.fromkeys(("true", "1", "1.0", "yes", "y", "t", "是", "真", "√", "✓"), True)
_FLAGS |= dict.fromkeys(("false", "0", "0.0", "no", "n", "f", "否", "假", "×", "无"), False)
_EMPTY = {"", "none", "null", "nan", "n/a", "#n/a", "na", "-", "--", "—", "——", "/", "\\n", "[]", "不详", "未知"}


def is_empty(value: Any) -> bool:
    return value is None or value != value or (isinstance(value, str) and len(value) < 9 and plain(value) in _EMPTY)


def _shown(value: Any) -> str:
    return repr(str(value)[:40])


def as_object(name: str, value: Any) -> Json:
    """pandas saves a nested record as Python writes it."""
    found = value
    if isinstance(value, str) and value.startswith("{") and len(value) < _LONGEST and value.count("{") < 9:
        for parse in (json.loads, ast.literal_eval):
            try:
                with warnings.catch_warnings():
                    warnings.simplefilter("ignore")
                    found = parse(value)
                break
            except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                continue
    if not isinstance(found, dict) or not all(isinstance(key, str) for key in found):
        raise ValueError(f"'{name}' should be an object, not {_shown(value)}")
    return found


def flag(name: str, value: Any) -> bool | None:
    if value is True or value is False or is_empty(value):
        return value if isinstance(value, bool) else None
    if (found := _FLAGS.get(plain(str(value)))) is None:
        raise ValueError(f"'{name}' should be true or false, not {_shown(value)}")
    return found


def _items(name: str, value: Any, numbers: bool = False) -> list[str]:
    types = (str, int, float) if numbers else (str,)
    if isinstance(value, tuple):
        if all(type(item) in types for item in value):
            return [str(item).strip() for item in value]
    elif is_empty(value) or value == "无":
        return []
    elif isinstance(value, str) and len(value) <= _LONGEST:
        if re.fullmatch(r"""\s*[\[{(]\s*(?:['"\d].*)?[\]})]\s*""", value, re.DOTALL):
            unescaped = re.sub(r"\\u([\da-cefA-CEF][\da-fA-F]{3})", lambda found: chr(int(found[1], 16)), value.strip())
            return [item for item in _BETWEEN.split(re.sub("['\"]", " ", unescaped[1:-1])) if item]
        return [value] if numbers and "条" in value else [item for item in _BETWEEN.split(value) if item]
    elif type(value) in types[1:]:
        return [str(value)]
    raise ValueError(
        f"'{name}' should be a list of names, not {_shown(list(value) if type(value) is tuple else value)}"
    )


def _figures(written: str) -> str:
    """A spreadsheet shows 12000 as 1.2E+04 in a narrow column, and saves what it shows."""
    return f"{float(written):.2f}" if re.fullmatch(r"\d(\.\d+)?e\+?0?\d", written) else written


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, names)))


class Cells:
    """A corpus repeats its labels, so each is worked out once. Lists come as tuples."""

    def __init__(self, lexicons: Lexicons) -> None:
        self.cues = Cues(*(lexicons[name] for name in _CUES), column="role", required=True)
        self.names, self.penalties = OfficialCharges(lexicons), Penalties(self.cues)
        remembered = lru_cache(REMEMBERED, typed=True)
        self.charges, self.articles = remembered(self._charges), remembered(self._articles)
        self.term, self.fine = remembered(self._term), remembered(self._fine)
        self.defendants = remembered(self._defendants)

    def fact(self, written: str) -> str:
        """A data set for language models puts each field's name before its value."""
        fact = unlabelled(self.cues["fact_label"], written)
        if len(fact) < _SHORTEST_FACTS and fact.strip() and (is_empty(fact) or self.cues["no_facts"].fullmatch(fact)):
            raise ValueError(f"the facts are only {_shown(fact.strip())}, which stands for a missing text")
        return fact

    def facts(self, written: list[str]) -> list[str]:
        if min(map(len, written), default=0) < _SHORTEST_FACTS or any(map(self.cues["fact_label"].match, written)):
            return list(map(self.fact, written))
        return written

    def _bare(self, name: str, value: Any) -> Any:
        """Without a label such as 罪名： before it."""
        if isinstance(value, tuple):
            return tuple(self._bare(name, one) for one in value)
        if not isinstance(value, str) or len(value) > _LONGEST:
            return value
        if DITTO.fullmatch(value.strip()):
            raise ValueError(f"'{name}' says {value.strip()}, which only a row of a table can")
        return self.cues["value_label"].remove(value)

    def _charges(self, name: str, value: Any) -> tuple[str, ...]:
        """A chapter or section of the law is no charge, and goes if one stands beside it."""
        value, chapter = self._bare(name, value), self.cues["chapter"]
        if isinstance(value, str) and len(value) <= _LONGEST:
            rest = re.sub(r"^\s*[（(](.*)[）)]\s*$", r"\1", chapter.remove(value))
            value = rest if re.search(r"\w", rest) else value
        elif isinstance(value, tuple):
            rests = (chapter.remove(one) if isinstance(one, str) else one for one in value)
            value = tuple(rest for rest in rests if rest != "") or value
        return self._named_charges(name, value)

    def _named_charges(self, name: str, value: Any) -> tuple[str, ...]:
        if isinstance(value, str):
            value = _ITEM_NUMBER.sub(" ", value)
        values = value if isinstance(value, tuple) else [value]
        if any(isinstance(one, str) and self.cues["acquittal"].fullmatch(one) for one in values):
            raise ValueError(f"'{name}' says that the defendant was acquitted, so there is no case")
        if isinstance(value, str) and (whole := self.names.known(value)):
            return (whole,)
        named = _distinct(charge for item in _items(name, value) for charge in self.names.named(item.strip("。、")))
        named = tuple(charge for charge in named if not is_empty(charge) and charge != "无")
        coded = re.search("^[1-9]", "".join(named))  # a charge's code is named as being on no list
        return named if coded or not all(map(self.cues["no_facts"].fullmatch, named)) else ()

    def _articles(self, name: str, value: Any) -> tuple[str, ...]:
        if isinstance(value := self._bare(name, value), str):
            value = re.sub(r"(?i)\b(?:art(?:icle)?s?\b\.?|and\b)", " ", value)
        items = (
            piece for item in _items(name, value, True) for piece in ([item] if "条" in item else item.split("、"))
        )
        return _distinct(
            article for item in filter(None, items) for article in articles.listed(_figures(item.lower()), self.cues)
        )

    def _defendants(self, name: str, value: Any) -> tuple[str, ...]:
        if isinstance(value := self._bare(name, value), str):
            value = re.sub(r"^\s*(\w)\s+(\w)\s*$", r"\1\2", value).replace("、", ";")  # 张　三, spaced to line up
        return _distinct(_NAME_EDGES.sub("", item) for item in _items(name, value))

    def _term(self, name: str, value: Any, unit: int | Fraction, life: Any, death: Any) -> Penalty:
        if flag("death_penalty", death):
            return Penalty(Term("death"), exempt=False)
        if flag("life_imprisonment", life):
            return Penalty(Term("life"), exempt=False)
        if is_empty(value := self._bare(name, value)):
            raise ValueError(f"'{name}' is empty")
        written = _figures(plain(str(value)))
        if re.fullmatch(r"\d{1,15}(\.\d+)?", written):
            months = float(in_unit(float(written), unit, name))
            if unit < 1:
                return in_months(months)
            if abs(months - round(months)) > (0.06 if unit > 1 else 0):
                raise ValueError(
                    f"'{name}' should be whole months, not {written}; write a term with its unit, as 1.5年"
                )
            return in_months(round(months))
        if len(written) <= _LONGEST and (penalty := self.penalties.cell(written)):
            return penalty
        raise ValueError(f"'{name}' should be months from 0 up, or one term such as 三年六个月, not {_shown(value)}")

    def _fine(self, name: str, value: Any, unit: int | Fraction) -> int | None:
        if is_empty(value := self._bare(name, value)):
            return None
        if (written := _figures(self.cues["payment"].remove(plain(str(value))))) == "无":
            return 0
        found = re.fullmatch(
            rf"(?:[并单判]{{0,2}}处)?(?:罚金)?(?:人民币|rmb|cny|¥)?({SUM})(元整?|yuan|rmb|cny)?", written
        )
        if not found or (unit == 1 and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", written)):
            raise ValueError(f"'{name}' should be a number of yuan from 0 up, such as 1000, not {_shown(value)}")
        return round(in_unit(Fraction(parse_number(found[1])), 1 if found[2] or "万" in written else unit, name))

    def attribute(self, field: str, value: Any) -> str | None:
        """As a judgment would write it. What is not recognised, such as a code, counts as not given."""
        if is_empty(value):
            return None
        written = plain(str(value))
        written = {"male": "男", "m": "男", "female": "女", "f": "女"}.get(written, written)
        spellings = (written, written.removesuffix("性"), written + "族", written + "文化")
        return next((spelling for spelling in spellings if self.cues[field].fullmatch(spelling)), None)
