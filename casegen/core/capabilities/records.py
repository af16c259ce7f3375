"""Reading a corpus's records: facts with their labels, or whole judgments."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal, Protocol

from casegen.core import Json
from casegen.core.capabilities.tables import TableHeaders
from casegen.core.records import CaseColumns, CaseLabels, CaseRecord

DOCUMENT = "\0document"  # the key of a text that fills a file, and has no other fields
# "optional": a text with no labels comes whole, as a case without charges.
Labels = Literal["required", "optional"]
# From a block of JSON lines and its first record's number. It raises ValueError for lines that must be read one by one.
BlockReader = Callable[[bytes, int], CaseColumns]


class RecordReader(Protocol):
    @property
    def headers(self) -> TableHeaders: ...

    @property
    def notes(self) -> tuple[str, ...]:
        """How the names start of files that describe a corpus, beside README and the like."""

    @property
    def starter_cases(self) -> Path | None:
        """A corpus that stands in when none is given."""

    def wants(self, key: str) -> bool:
        """Whether a field of this name means anything."""

    def read(self, fields: Json, name: str, number: int) -> CaseRecord | tuple[str, Json]:
        """A case, or a civil judgment's text and columns. Raises Skip for neither, and ValueError for a bad record."""

    def block_reader(self, number_of: Callable[[CaseLabels], int]) -> BlockReader | None:
        """A quick way for the jurisdiction's commonest format, if it has one."""

    def list_numeral(self, counting: str, number: int) -> str:
        """A list item's number, in the way of counting that Word knows by this name."""

    def is_official(self, charge: str) -> bool: ...

    def is_court_paper(self, text: str) -> bool: ...

    def judgment_starts(self, text: str) -> list[int]:
        """A file may hold several. The first starts at 0."""
