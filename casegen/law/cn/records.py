"""A corpus's record as a criminal case or a civil judgment's text, whether it holds labels or a whole judgment."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

from casegen.core import Json
from casegen.core.capabilities.records import DOCUMENT, BlockReader, Labels
from casegen.core.records import CaseLabels, CaseRecord
from casegen.core.skip import Skip
from casegen.io import limits
from casegen.lang.zh.numerals import chinese
from casegen.law.cn.criminal.reader import CriminalReader
from casegen.law.cn.labels.cail import CailBlocks, cail_record
from casegen.law.cn.labels.cells import Cells, is_empty
from casegen.law.cn.labels.headers import ChineseHeaders
from casegen.law.cn.labels.record import NESTED, LabelledRecord, flattened
from casegen.law.cn.markup import Markup
from casegen.law.shared.headers import ColumnMap, no_charge
from casegen.lexicon import Lexicons


class ChineseRecordReader:
    notes = ("说明",)
    starter_cases = Path(__file__).with_name("starter.jsonl")

    def __init__(self, lexicons: Lexicons, columns: Sequence[tuple[str, str]], kind: str, labels: Labels) -> None:
        self._lexicons, self._kind, self._labels = lexicons, kind, labels
        self._cells = Cells(lexicons)
        self._cues = self._cells.cues
        self._markup = Markup(lexicons, self._cues)
        self.headers = ChineseHeaders(lexicons, columns)

    @cached_property
    def _criminal(self) -> CriminalReader:
        return CriminalReader(self._lexicons, self._cells)

    def wants(self, key: str) -> bool:
        return key in (*NESTED, "kind", "edited") or self.headers.knows(key)

    def block_reader(self, number_of: Callable[[CaseLabels], int]) -> BlockReader | None:
        return None if self.headers.mapped else CailBlocks(self._cells, self._kind, self.wants, number_of).read

    def read(self, fields: Json, name: str, number: int) -> CaseRecord | tuple[str, Json]:
        headers, cells, kind = self.headers, self._cells, self._kind
        if not headers.mapped and (found := cail_record(fields, cells, kind, name, number)):
            return found
        fields = flattened(fields)
        plan = headers.plan(tuple(fields))
        if plan.doubt and DOCUMENT not in fields:
            raise ValueError(plan.doubt)
        if self._labels == "optional" and not plan.columns.keys() & {"charges", "judgment"}:
            text = fields.get(DOCUMENT, fields.get(plan.columns.get("fact", "")))
            if isinstance(text, str):
                return CaseRecord(text, (), (), None, None, (), kind, name, number)
        if headers.is_labelled(plan):
            termless = headers.mapped.get("term") == ""
            found = LabelledRecord(fields, plan, cells, headers).read(kind, name, number, termless)
            if not (plan.loose_fact and self._cues["decision"].search(found.fact)):
                return self._charged(found, fields, plan)
        if (text := _whole_text(fields, plan, self._markup)) is None:
            raise ValueError("the record has no text under 'fact', and no judgment under 'text'")
        if len(text) > limits.FACT_CHARACTERS:
            raise ValueError(f"the judgment is over {limits.FACT_CHARACTERS:,} characters, which is the limit")
        if not text:
            raise Skip("the judgment's text is missing")
        if limits.is_monotonous(text):
            raise Skip(limits.MONOTONOUS)
        if self._is_other_paper(text):
            raise Skip("a notice or another paper, and no judgment")
        if not self.is_court_paper(text):
            raise ValueError("this is neither a whole judgment nor facts with their charges")
        return self._criminal.read(text, kind, name, number) if self._criminal.is_criminal(text) else (text, fields)

    def _charged(self, case: CaseRecord, fields: Json, plan: ColumnMap) -> CaseRecord:
        if not case.charges and self._labels == "required" and case.kind != "edited":
            raise no_charge(fields, plan)
        return case

    def list_numeral(self, counting: str, number: int) -> str:
        if "Circle" in counting and 0 < number <= 20:
            return chr(ord("①") + number - 1)
        in_words = counting.startswith(("chinese", "japanese", "taiwanese", "ideograph")) and 0 < number < 10_000
        return chinese(number) if in_words else str(number)

    def is_official(self, charge: str) -> bool:
        return self._cells.names.known(charge) is not None

    def _is_other_paper(self, text: str) -> bool:
        """By its own title: its text may go on to cite a judgment."""
        other = self._cues["other_paper"].search(text, 0, 200)
        return bool(
            other and not self._cues["title"].search(text, 0, other.end()) and not self._cues["order"].search(text)
        )

    def is_court_paper(self, text: str) -> bool:
        return bool(self._cues["title"].search(text, 0, 3000) or self._cues["decision"].search(text))

    def judgment_starts(self, text: str) -> list[int]:
        starts, looked = [0], 0
        for heading in self._cues["heading"].finditer(text):
            if self._cues["decision"].search(text, looked, heading.start()):
                starts.append(heading.start())
            looked = heading.start()
        return starts


def _whole_text(fields: Json, plan: ColumnMap, markup: Markup) -> str | None:
    """The text of the judgment that a row holds."""
    if DOCUMENT in fields:
        return markup.plain_document(fields[DOCUMENT])
    headers = plan.sections if "judgment" not in plan.columns else (plan.columns["judgment"],)
    if not (headers := headers or ((plan.columns["fact"],) if "fact" in plan.columns else ())):
        return None
    return markup.plain_text("\n".join(str(fields[header]) for header in headers if not is_empty(fields[header])))
