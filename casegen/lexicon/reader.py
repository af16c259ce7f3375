"""Reading a lexicon from CSV, as editors and spreadsheets save it."""

import csv
import io
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import starmap
from pathlib import Path

from casegen.core.errors import CasegenError, Location, raise_all
from casegen.io.files import DATA, shown
from casegen.io.formats import QUOTE_HINT
from casegen.io.text import read_text
from casegen.lexicon.patterns import PatternBudget
from casegen.lexicon.spellings import spellings
from casegen.lexicon.table import Entry, Lexicon

FILE_BYTES = 10_000_000
COLUMNS = 200
_UNSEEN = "\0\u200b\ufeff"  # padding, and what a paste from a web page brings
_SEPARATORS = ",;\t|"
_TRANSLATED = ("id", "text", "pattern", "charges", "meaning", "source")


def read_lexicon(path: Path, budget: PatternBudget | None = None) -> Lexicon:
    """Raises the mistakes of all its rows at once."""
    if path.is_relative_to(DATA / "lexicons"):
        return Lexicon(path.stem, _built_in_entries(shown(path), _text(path)))
    return Lexicon(path.stem, _entries(shown(path), _text(path), False, budget))


@lru_cache(maxsize=1024)
def _built_in_entries(file: str, text: str) -> tuple[Entry, ...]:
    """A process may load them many times. Each row keeps its compiled pattern."""
    return _entries(file, text, True, None)


def _entries(file: str, text: str, built_in: bool, budget: PatternBudget | None) -> tuple[Entry, ...]:
    lines = text.split("\n")
    header_at, separator, header = lexicon_header(lines, file)
    entries: dict[str, Entry] = {}
    errors = []
    try:
        for cells, where in _rows(lines, header_at + 1, separator, file):
            try:
                if row := _columns(cells, header, where):
                    entry = Entry(row["id"], row["text"], row.get("pattern", ""), row, where, built_in, budget)
                    if (first := entries.setdefault(entry.id, entry)) is not entry:
                        cause = f"the id '{first.id}' is already used on line {first.where.line}"
                        raise CasegenError(cause, where, "Give each row an id of its own.", first.where)
                    entry.checked()
            except CasegenError as error:
                errors.append(error)
                if error.final:
                    break
    except CasegenError as error:  # after broken quotes, no later row can be trusted
        errors.append(error)
    raise_all(errors)
    return tuple(entries.values())


def _text(path: Path) -> str:
    if path.is_symlink() and path.resolve().suffix.lower() != ".csv":
        raise CasegenError("this is a link to something other than a lexicon", Location(str(path)), "Delete it.")
    if path.is_file() and path.stat().st_size > FILE_BYTES:
        raise CasegenError(f"a lexicon is at most {FILE_BYTES:,} bytes long", Location(shown(path)), "Split it up.")
    return read_text(path)


def _columns(cells: list[str], header: list[str], where: Location) -> dict[str, str] | None:
    if any(cells[len(header) :]):
        raise CasegenError(f"{len(cells)} cells, but the header has {len(header)}", where, QUOTE_HINT)
    columns = dict(zip(header, cells + [""] * len(header), strict=False))
    columns.pop("", None)
    if "'" in "".join(cells):
        columns |= {name: _as_typed(cell) for name, cell in columns.items() if cell[:1] == "'" and name != "pattern"}
    if _is_heading("id", columns["id"]) and all(starmap(_is_heading, columns.items())):
        return None  # the header again, where two files were joined
    for name in ("id", "text"):
        if not columns[name]:
            hint = "Every row needs an id, and a text: the word itself, or an example of what its pattern finds."
            raise CasegenError(f"the row has no {name}", where, (not any(cells[1:]) and _comma_hint(cells[0])) or hint)
    return columns


def _is_heading(name: str, cell: str) -> bool:
    return cell.lower() in (name, *spellings("columns", name))


def as_saved(cell: str) -> str:
    """With an apostrophe before what a spreadsheet would take for a formula. Reading takes it off again."""
    return f"'{cell}" if _is_formula(cell) else cell


def _as_typed(cell: str) -> str:
    return cell[1:] if _is_formula(cell) else cell


def _is_formula(cell: str) -> bool:
    return unicodedata.normalize("NFKC", cell.lstrip("'")[:1]) in ("=", "+", "-", "@")


def _comma_hint(line: str, after: tuple[str, ...] = ("",)) -> str | None:
    mark = next((mark for mark in spellings("marks", ",") for word in after if word + mark in line), None)
    return mark and f"'{mark}' is a full-width mark, and parts no cells. Type , instead."


def lexicon_header(lines: list[str], file: str) -> tuple[int, str, list[str]]:
    """The header's line, which may follow a title, with its separator and its column names."""
    for number, line in enumerate(lines[:20]):
        for separator in _SEPARATORS:
            names = _in_english([cell.strip().strip('"').strip().lower() for cell in line.split(separator)])
            if {"id", "text"} <= set(names):
                while not names[-1]:  # a spreadsheet may save thousands of empty columns
                    names.pop()
                if len(names) > COLUMNS:
                    raise CasegenError(f"a lexicon has at most {COLUMNS} columns", Location(file, number + 1))
                if twice := [name for name in names if name and names.count(name) > 1]:
                    where = Location(file, number + 1, source=line)
                    raise CasegenError(f"two columns are named '{twice[0]}'", where, "Rename one of them.")
                return number, separator, names
    hint = _comma_hint(lines[0].lower(), ("id", *spellings("columns", "id")))
    hint = hint or "Start the file with a line such as: id,text,meaning,source"
    raise CasegenError("no header with the columns 'id' and 'text'", Location(file, 1, source=lines[0]), hint)


def _in_english(names: list[str]) -> list[str]:
    """Under an English header, another language's name is a column of the author's own."""
    if not {"id", "text"} <= set(names):
        for english in _TRANSLATED:
            words = spellings("columns", english)
            if english not in names and (word := next((word for word in words if word in names), "")):
                names[names.index(word)] = english
    return names


def _rows(lines: list[str], first: int, separator: str, file: str) -> Iterator[tuple[list[str], Location]]:
    text = "\n".join(lines[first:]).replace("\0", "")  # padding, which Python 3.10's csv refuses
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    tidy = _tidy if any(mark in text for mark in f"\xa0{_UNSEEN}") else str.strip
    while (at := first + reader.line_num) < len(lines):
        where = Location(file, at + 1, source=lines[at])
        try:
            cells = list(map(tidy, next(reader)))
        except StopIteration:
            return
        except csv.Error as error:
            raise CasegenError(f"broken CSV: {error}", where, QUOTE_HINT) from None
        if any(cells):
            yield cells, where


def _tidy(cell: str) -> str:
    return cell.replace("\xa0", " ").strip().strip(_UNSEEN).strip()
