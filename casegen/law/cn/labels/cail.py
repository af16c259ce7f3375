"""The quick ways to read records that are exactly as CAIL2018 has them. Any other is left to the general reader."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from itertools import starmap
from operator import attrgetter
from typing import Any

import msgspec

from casegen.core import Json
from casegen.core.records import CaseColumns, CaseLabels, CaseRecord
from casegen.io import limits
from casegen.law.cn.labels.cells import REMEMBERED, Cells

_MOST_IDLE_KEYS = 16


class _Term(msgspec.Struct, forbid_unknown_fields=True, gc=False):
    imprisonment: int
    life_imprisonment: bool
    death_penalty: bool


class _Meta(msgspec.Struct, forbid_unknown_fields=True, gc=False):
    accusation: tuple[str, ...]
    relevant_articles: tuple[int | str, ...]
    criminals: tuple[str, ...]
    punish_of_money: int | float
    term_of_imprisonment: _Term


def _record_type(idle: Sequence[str]) -> Any:
    """Beside its facts and `meta`, or within `meta`, a record may have these keys, with plain values."""
    names = {f"idle_{number}": key for number, key in enumerate(idle)}
    fields: list[Any] = [(name, str | int | float | bool | None, None) for name in names]
    meta = msgspec.defstruct("Meta", fields, bases=(_Meta,), rename=names)
    fields = [("fact", str), ("meta", meta), *fields]
    return msgspec.defstruct("Record", fields, rename=names, forbid_unknown_fields=True, gc=False)


_Record = _record_type(())
_keys = msgspec.json.Decoder(dict[str, msgspec.Raw])
_written_labels = attrgetter(
    "accusation", *(f"term_of_imprisonment.{name}" for name in _Term.__struct_fields__), "punish_of_money"
)


def cail_record(fields: Json, cells: Cells, kind: str, name: str, number: int) -> CaseRecord | None:
    try:
        record = msgspec.convert(fields, _Record)
        meta = record.meta
        charges, term, fine, _ = _labels(cells, *_written_labels(meta))
        articles = cells.articles("relevant_articles", meta.relevant_articles)
        defendants = cells.defendants("criminals", meta.criminals)
    except (ValueError, msgspec.ValidationError):
        return None
    if len(record.fact) > limits.FACT_CHARACTERS:
        return None
    return CaseRecord(cells.fact(record.fact), charges, articles, term, fine, defendants, kind, name, number)


def _labels(
    cells: Cells, charges: tuple[str, ...], months: int, life: bool, death: bool, fine: float
) -> tuple[Any, ...]:
    penalty = cells.term("imprisonment", months, 1, life, death)
    if not (named := cells.charges("accusation", charges)):
        raise ValueError("the record has no charge")
    return named, penalty.term, cells.fine("punish_of_money", fine, 1), ()


class CailBlocks:
    def __init__(
        self, cells: Cells, kind: str, wants: Callable[[str], bool], number_of: Callable[[CaseLabels], int]
    ) -> None:
        self._cells, self._kind, self._wants = cells, kind, wants
        self._idle: list[str] = []  # keys that mean nothing, such as an id
        self._decode = msgspec.json.Decoder(_Record).decode_lines
        self._articles = lru_cache(REMEMBERED)(partial(cells.articles, "relevant_articles"))
        self._defendants = lru_cache(REMEMBERED)(partial(cells.defendants, "criminals"))
        self._number = cache(lambda *written: number_of(CaseLabels(*_labels(cells, *written))))

    def read(self, block: bytes, number: int) -> CaseColumns:
        try:
            records = self._records(block)
        except (RecursionError, msgspec.MsgspecError) as error:
            raise ValueError(error) from None
        facts, metas, cells = [one.fact for one in records], [one.meta for one in records], self._cells
        if max(map(len, facts), default=0) > limits.FACT_CHARACTERS:
            raise ValueError("the facts are too long")
        articles = list(map(self._articles, [meta.relevant_articles for meta in metas]))
        defendants = list(map(self._defendants, [meta.criminals for meta in metas]))
        labels = list(starmap(self._number, map(_written_labels, metas)))
        facts, count = cells.facts(facts), len(records)
        return CaseColumns(facts, labels, articles, defendants, [self._kind] * count, range(number, number + count))

    def _records(self, block: bytes) -> list[Any]:
        try:
            return self._decode(block)
        except msgspec.ValidationError:
            keys = {key for one in _keys.decode_lines(block) for key in (*one, *_keys.decode(one.get("meta", b"")))}
            new = sorted(key for key in keys.difference(self._idle) if key.isidentifier() and not self._wants(key))
            if not new or len(self._idle) + len(new) > _MOST_IDLE_KEYS:
                raise
        self._idle += new
        self._decode = msgspec.json.Decoder(_record_type(self._idle)).decode_lines
        return self._decode(block)
