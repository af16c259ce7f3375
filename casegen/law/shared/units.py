"""The unit of a column's bare numbers, as its header or a note beside the table states it."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction

from casegen.core.capabilities.tables import Note
from casegen.lexicon import Lexicon
from casegen.lexicon.cues import Cues, any_of

MEASURED = ("term", "fine")
IN_DOUBT = Fraction(0)  # the size of a unit that is stated, and cannot be applied
_LONGEST_NOTE = 600
_MARKS = r"[-:=(\[【/|,;。、—→]"
_SENTENCE = re.compile(r"[;。\n]|\.\s")


def in_unit(number: float | Fraction, unit: int | Fraction, header: str) -> float | Fraction:
    if number and unit == IN_DOUBT:
        cause = f"'{header}' has a bare number, and the table gives it an unknown or unclear unit, or several"
        raise ValueError(f"{cause}; put one known unit in the header, in brackets")
    return number * unit


class Units:
    """From the rows of a lexicon of headers."""

    def __init__(self, table: Lexicon) -> None:
        self._cues = cues = Cues(table, column="field")
        self._rows = {row.text: row.columns for row in table.entries if row.columns["field"] == "unit"}
        self._names = {field: any_of(cues.words(field)) for field in MEASURED}
        names = "|".join(self._names.values())
        self._announced = cues.compile(word := rf"(?:{names})\W*{cues.source('unit_word')}")
        self._one = re.compile(one := any_of(self._rows))
        self._run = cues.compile(rf"{one}(?:(?:[ 、,/]|{cues.source('unit_joint')})*{one}){{0,4}}")
        self._lead = cues.compile(rf"(?:^|{_MARKS}|{cues.source('unit_lead')}|{names})\s*$")
        self._end = cues.compile(rf"{cues.source('unit_end')}|(?!\w)")
        self._trace = cues.compile(rf"{one}(?<!\d.)(?:{self._end.source}|{cues.source('unit_filler')})|{word}")

    def _plain(self, text: str) -> str:
        return self._cues["unit_filler"].remove(unicodedata.normalize("NFKC", text).lower())

    def _runs(self, text: str) -> Iterator[re.Match[str]]:
        """Units that stand alone, and not after a number or inside a word."""
        for run in self._run.finditer(text):
            if self._lead.search(text[max(0, run.start() - 40) : run.start()]) and self._end.match(text, run.end()):
                yield run

    def _of(self, field: str, run: str) -> list[str]:
        return [unit for unit in self._one.findall(run) if (self._rows[unit].get("of") or field) == field]

    def _size(self, units: Iterable[str]) -> Fraction | None:
        sizes = {Fraction(self._rows[unit]["size"]) if unit in self._rows else IN_DOUBT for unit in units}
        return IN_DOUBT if len(sizes) > 1 else next(iter(sizes), None)

    def size(self, field: str, remark: str) -> Fraction | None:
        """Of the unit that a header's remark gives the field, if it gives one."""
        if remark.endswith("?"):
            return IN_DOUBT
        size = self._size(unit for run in self._runs(self._plain(remark)) for unit in self._of(field, run[0]))
        return IN_DOUBT if size is None and field == "fine" and self._cues["unit_scale"].search(remark) else size

    def may_be_in(self, text: str) -> bool:
        """A quick look, before `stated`."""
        if len(text) > _LONGEST_NOTE or not self._trace.search(text.lower()):
            return False
        return bool(self._announced.search(text := self._plain(text))) or any(self._runs(text))

    def announces(self, text: str) -> bool:
        return bool(self._cues["unit_word"].search(text))

    def alone(self, cell: str) -> str:
        """The unit, if the cell holds nothing else."""
        rest = self._cues["unit_word"].remove(self._plain(cell)).strip(" \n:,()[]【】/·、|—") if len(cell) < 20 else ""
        return rest if rest in self._rows else ""

    def splits(self, name: str) -> Iterator[tuple[str, str]]:
        """Each way to read a header without brackets as a name and a unit, the longest unit first."""
        return ((name[:at], unit) for at in range(1, len(name)) if (unit := self.alone(name[at:])))

    def stated(self, field: str, note: str, own: str = "", others: Collection[str] = ()) -> Iterator[tuple[str, bool]]:
        """Each unit that the note may give the field, whose column is `own`, and whether it surely speaks of that."""
        cues, note, at = self._cues, self._plain(note), 0
        name = cues.compile(self._names[field] + (f"|{re.escape(own)}" if own else ""))
        apart, columns = cues.source("unit_elsewhere"), any_of(one for one in others if one not in own)
        elsewhere = cues.compile(f"{apart}|{columns}")
        bridge = rf"(?:\W|{cues.source('unit_word')}|{cues.source('unit_lead')}){{0,12}}$"
        of_another = cues.compile(rf"(?:{apart}|(?<!\w){columns}){bridge}")
        for unknown in cues.compile(rf"(?:{name.source})\W*{cues.source('unit_word')}[ :]*+(?=\w)").finditer(note):
            if not next(self._runs(_SENTENCE.split(note[unknown.start() :])[0]), None):
                yield "", True
        for run in self._runs(note):
            sentence, at = _SENTENCE.split(note[at : run.start()])[-1], run.end()
            clause = sentence.rpartition(",")[2]
            for_all = cues["unit_for_all"].search(clause := clause.strip())
            subject = sentence if for_all and not for_all.start() else clause
            if not of_another.search(clause) or name.search(elsewhere.remove(clause)):
                follows_another = subject != clause and elsewhere.search(sentence)
                sure = bool(name.search(elsewhere.remove(subject)) or (for_all and not follows_another))
                # An unknown unit of one character may as well be a surname.
                units = self._of(field, run[0])
                yield from ((unit, sure) for unit in units if sure or len(unit) > 1 or self._size([unit]))

    def remark(self, field: str, notes: Iterable[Note], own: str, others: Collection[str]) -> str:
        """What to put after a header: a unit, nothing, or words that end in ? for a unit in doubt."""
        said = [(unit, sure, holds) for note, holds in notes for unit, sure in self.stated(field, note, own, others)]
        said = [one for one in said if one[1]] or said
        units = list(dict.fromkeys(unit for unit, _, _ in said))
        if (size := self._size(units)) in (None, 1):
            return ""
        return units[0] if size and any(sure and holds for _, sure, holds in said) else f"{'/'.join(units)}?"
