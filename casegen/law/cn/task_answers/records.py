"""A table's rows and JSON objects as plain lines: what is asked for first, remarks apart, and nothing ruled out."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from casegen.law.shared.other_notations import as_json
from casegen.law.shared.structures import TABLE, Verdicts, rows_of
from casegen.lexicon.cues import Cues

_DECODER = json.JSONDecoder(strict=False)
_JSON = re.compile(r'\{\s*"|\[\s*(?:"|\{\s*")|^\[(?=[\d., ]+,[\d., ]+\]$)', re.MULTILINE)
_NUMBER = re.compile(r"[0-9][0-9,.]*")
_BLANK = re.compile(r"[【\[][0-9]{1,2}[】\]]")
_ORDER = ("number_head", "law_head", "answer_head")
_REMARK = "说明"
_MOST_BROKEN = 20
_Fields = list[tuple[str, Any]]


class Records:
    def __init__(self, cues: Cues, letters: Callable[[str], str]) -> None:
        self._letters, self._verdicts, self._unit = letters, Verdicts(cues), cues["unit"]
        self._head = cues.compile(cues.named("excluded_head", *_ORDER, "unit_head", "remark_head") + r"(?:\(.*\))?")

    def without_json(self, text: str) -> str:
        """Lines of `key:value`. Broken JSON stays as it is."""
        text, pieces, done, at, broken = as_json(text), [], 0, 0, 0
        while broken < _MOST_BROKEN and (opening := _JSON.search(text, at)):
            try:
                value, end = _DECODER.raw_decode(text, opening.start())
                pieces += [text[done : opening.start()], *self._lines(value, "")]
                done = at = end
            except (ValueError, RecursionError):
                at, broken = opening.start() + 1, broken + 1
        return "\n".join([*pieces, text[done:]])

    def without_heads(self, text: str) -> str:
        """Each table's rows, less the row that heads them."""
        return TABLE.sub(lambda table: "\n".join(self._rows(table)), text) if "|" in text else text

    def _lines(self, value: Any, key: str) -> Iterator[str]:
        if isinstance(value, dict):
            if key and key != _REMARK:
                yield f"{key}:"
            for name, inner in self._sifted(value.items()):
                yield from self._lines(inner, key if key == _REMARK else name)
        elif isinstance(value, list):
            for inner in value:
                yield from self._lines(inner, key)
        elif key == _REMARK:
            yield from (f"{key}:{line}" for line in str(value).split("\n") if line.strip())
        elif value is not None:
            yield f"{key}:{value}" if key else str(value)

    def _rows(self, table: re.Match[str]) -> Iterator[str]:
        heads, *body = rows_of(table)
        if _BLANK.match(heads[-1]):  # the blanks run across
            heads, *body = ([*column] for column in zip(*[["", *heads], *(["", *row] for row in body)], strict=False))
            if not _BLANK.match(body[0][0]):
                heads, *body = body
        elif "《" in table[1] or _NUMBER.fullmatch(heads[0]) or _BLANK.match(heads[0]):  # it has no heads
            yield table[1]
        for row in body:
            fields = self._sifted(zip([*heads, *[""] * len(row)], row, strict=False))
            if cells := [cell for head, cell in fields if head != _REMARK and cell]:
                yield f"|{'|'.join(cells)}"
            yield from (f"-{head}:{cell}" for head, cell in fields if head == _REMARK and cell)

    def _role(self, head: str, value: Any) -> str | None:
        if isinstance(value, str) and _BLANK.fullmatch(value):
            return "number_head"
        found = self._head.fullmatch(head)
        return found.lastgroup if found else None

    def _sifted(self, record: Iterable[tuple[str, Any]]) -> _Fields:
        fields = [(key, self._letters(key).replace("_", " "), value) for key, value in record]
        if any(self._verdicts.rules_out(head, str(value).lower()) for _, head, value in fields):
            return []
        roles = [self._role(head, value) for _, head, value in fields]
        shared = "".join(str(field[2]) for field, role in zip(fields, roles, strict=True) if role == "unit_head")
        ranked = []
        for (key, head, value), role in zip(fields, roles, strict=True):
            unit = role != "number_head" and _NUMBER.fullmatch(str(value)) and self._unit.search(head + shared)
            field = _REMARK if role == "remark_head" else key, f"{value}{unit[0]}" if unit else value
            if role != "excluded_head":
                ranked.append((_ORDER.index(role) if role in _ORDER else len(_ORDER) + (role == "remark_head"), field))
        return [field for _, field in sorted(ranked, key=lambda one: one[0])]
