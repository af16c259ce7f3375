"""How Chinese tables name their columns, and mark units and repeats."""

import re
from collections.abc import Collection, Sequence

from casegen.law.shared.headers import ColumnMap, Headers
from casegen.lexicon import Lexicons

_UNIT_SHOWN = re.compile(r"(?i)[（(]?(年|个?月|[天日]|[万千]元?|元|years?|months?|days?)")
DITTO = re.compile(r"""[（(]?(?:同上(?:[一]?[行条案])?|同前|如上|〃|々|″|"|”|''|(?i:ditto|same as above))[）)。.]?""")


class ChineseHeaders(Headers):
    separators, list_mark = "，；", "；"
    sought = "a column of facts (案情, fact) or of judgments (全文)"
    numbering = "0123456789一二三四五六"
    ditto = DITTO

    def __init__(self, lexicons: Lexicons, mapped: Sequence[tuple[str, str]]) -> None:
        super().__init__(lexicons["corpus_headers"], mapped)

    def is_sentence(self, cell: str) -> bool:
        return "。" in cell

    def unit_in(self, words: str) -> str:
        unit = found[1] if (found := _UNIT_SHOWN.match(words)) else ""
        return f"{unit}元" if unit in ("万", "千") else unit

    def _label(self, plan: ColumnMap) -> str:
        return plan.columns.get("charges", "meta")

    def _missing(self, columns: Collection[str]) -> str:
        if "charges" not in columns:
            return "there is no column of charges (罪名); name it with --column charges=HEADER"
        if "term" not in columns and "term" not in self.mapped:
            return (
                "there is no column of terms (刑期); name it with --column term=HEADER, or go without: --column term="
            )
        return ""
