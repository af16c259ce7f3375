"""What a reader of tables must be told: which row is the header, and how the tables' language marks things."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

Note = tuple[str, bool]  # a text beside a table, and whether it stands where it holds for all the rows


class Columns(NamedTuple):
    names: tuple[str, ...]
    known: int  # how many of the names are recognised
    texts: tuple[str, ...]  # the columns of long text, the main one first
    needed: tuple[str, ...]  # a row must fill these
    fault: str  # why no row under these names can be read, or nothing
    stacked: bool  # the header takes up two rows
    used: tuple[str, ...]  # every column that is read
    charges: str
    penalties: tuple[str, ...]  # those that a court combines over several charges


class TableHeaders(Protocol):
    separators: str  # those that a text table may use besides the ASCII ones
    list_mark: str  # joins the values of merged rows
    sought: str  # for the message that no header names it

    def recognise(self, names: tuple[str, ...], above: tuple[str, ...]) -> Columns | None:
        """The columns, if this row is a header, alone or with the row above."""

    def with_units(self, columns: Columns, notes: Sequence[Note]) -> Columns:
        """With the units that the notes give put into the names."""

    def states_unit(self, text: str) -> bool: ...

    def is_unit(self, cell: str) -> bool: ...

    def is_sentence(self, cell: str) -> bool: ...

    def is_footer(self, first_cell: str) -> bool:
        """Whether it opens a total, a note or a sign-off."""

    def is_heading(self, only_cell: str) -> bool:
        """Whether it names the group of rows below it, such as a year."""

    def is_ditto(self, cell: str) -> bool:
        """Whether it says "the same as above"."""

    def unit_in(self, words: str) -> str:
        """The unit among the words that a spreadsheet's format shows after a number, or nothing."""
