"""JSON objects from a stream of text: one a line, one after another, or in an array."""

import json
import re
from collections.abc import Iterator
from typing import IO, Any

from casegen.core.errors import CasegenError, Location
from casegen.io import limits
from casegen.io.formats import NOT_TEXT, RecordFault, Row
from casegen.io.text import UNREADABLE

_CHUNK = 1 << 17
_SCAN: Any = json.JSONDecoder(strict=False).scan_once  # type: ignore[attr-defined]
_GAP = re.compile(r"[\s,\ufeff\x1a\x1e]*")
_HALF_CHARACTER = re.compile(r"\\u[dD][89a-fA-F]")
_BETWEEN_RECORDS = "}\n{"
_MORE_ON_THE_LINE = re.compile(r"[ \t,\ufeff\x1a]*[^\s,\ufeff\x1a{]")
_SPREAD = re.compile(r"\{[ \t]*\n")
_HINT = "Each line should hold one whole JSON object. Mend or delete this one."
_TOO_LONG = RecordFault(f"the record is over {limits.RECORD_CHARACTERS:,} characters, which is the limit", _HINT)
_TOO_DEEP = RecordFault(f"the record nests over {limits.NESTING} deep, which is the limit", _HINT)
_NO_OBJECT = RecordFault("the record is not a JSON object", _HINT)
_UNCLOSED = RecordFault("the array is never closed: the file is cut short", "Fetch it again, or end it with ].")


def json_fault(error: Exception) -> str:
    """Python's messages end in "at", before a place that ours give first."""
    if "integer string conversion" in str(error):
        return "a number has thousands of digits, which is too many to read; if it is an id, put it in quotes"
    return "broken JSON: " + re.sub("( starting)? at$", "", getattr(error, "msg", "too large or too deep"))


class JsonRows:
    """It holds a chunk of the text, and more only while a record runs past the chunk's end."""

    def __init__(self, stream: IO[str], file: str, line: int = 1, number: int = 0, any_value: bool = False) -> None:
        """`any_value`: a record that is no object is no fault, and comes as the one value of an object."""
        self._any_value = any_value
        self._stream, self._file, self._number = stream, file, number
        self._text, self._at, self._line = "", 0, line  # the line is that of `_at`
        self._ended = self._may_be_damaged = self._in_array = False
        self._array_may_open = line == 1

    def __iter__(self) -> Iterator[Row]:
        while self._next_record():
            line, found = self._line, self._record()
            self._number += 1
            yield self._number, line, found
            if not self._may_be_damaged:
                yield from self._plain_lines()
        if self._in_array:
            yield self._number + 1, self._line, _UNCLOSED

    def _plain_lines(self) -> Iterator[Row]:
        """The quick way, for as long as each line is one shallow object."""
        text, at, number, line = self._text, self._at, self._number, self._line
        count, find, deepest = text.count, text.find, limits.NESTING
        while text.startswith("\n{", at):
            try:
                fields, end = _SCAN(text, at + 1)
            except (ValueError, StopIteration, RecursionError):
                break
            if find("\n", at + 1) != end or end - at > _CHUNK or count("{", at, end) + count("[", at, end) > deepest:
                break
            at, number, line = end, number + 1, line + 1
            yield number, line, fields
        self._at, self._number, self._line = at, number, line

    def _more(self) -> bool:
        kept = self._text[self._at :]
        chunk = "" if self._ended else self._stream.read(max(_CHUNK, len(kept)))
        self._ended = not chunk
        if chunk:
            self._text, self._at = kept + chunk, 0
            self._may_be_damaged = UNREADABLE in self._text or bool(_HALF_CHARACTER.search(self._text))
        return not self._ended

    def _move(self, to: int) -> None:
        self._line += self._text.count("\n", self._at, to)
        self._at = to

    def _next_record(self) -> bool:
        while True:
            self._move(gap.end() if (gap := _GAP.match(self._text, self._at)) else self._at)
            first = self._text[self._at : self._at + 1]
            if not first:
                if not self._more():
                    return False
            elif first == ("]" if self._in_array else "[" if self._array_may_open else None):
                self._in_array, self._array_may_open = not self._in_array, True
                self._at += 1
            else:
                self._array_may_open = False
                return True

    def _record(self) -> Any:
        try:
            fields, end = self._scan()
        except RecursionError:
            return self._skip_record(_TOO_DEEP)
        except OverflowError:
            return self._skip_record(_TOO_LONG)
        except ValueError as error:
            stop = self._text.find("\n", self._at)
            unreadable = UNREADABLE in self._text[self._at : stop if stop > 0 else None]
            return self._skip_record(NOT_TEXT if unreadable else RecordFault(json_fault(error), _HINT))
        if self._any_value and not isinstance(fields, dict):
            fields = {"": fields}
        if not isinstance(fields, dict) and not self._in_array:
            return self._skip_record(_NO_OBJECT)
        if not self._in_array and _MORE_ON_THE_LINE.match(self._text, end):
            return self._skip_record(RecordFault("broken JSON: the line goes on after the record's last }", _HINT))
        written = self._text[self._at : end]
        self._move(end)
        return _fault(fields, written, self._may_be_damaged) or fields

    def _scan(self) -> tuple[Any, int]:
        """No record runs past a line that closes an object before one that opens another, where files are split."""
        while True:
            text, at = self._text, self._at
            try:
                fields, end = _value(text, at)
                if (boundary := text.find(_BETWEEN_RECORDS, at, end)) < 0:
                    return fields, end
            except json.JSONDecodeError as error:
                unfinished = error.pos >= len(text) - 12 or error.msg.startswith("Unterminated")
                if (boundary := text.find(_BETWEEN_RECORDS, at, None if unfinished else error.pos + 1)) < 0:
                    if unfinished and len(text) - at > limits.RECORD_CHARACTERS:
                        raise OverflowError from None
                    if unfinished and self._more():
                        continue
                    raise
            return _value(text[at : boundary + 2], 0)  # which raises what a part that ended there would

    def _skip_record(self, fault: RecordFault) -> RecordFault:
        """Goes on to the next line, or, where records spread over lines, to the next that opens as this one does."""
        before = self._text[max(self._at - 80, 0) : self._at].rpartition("\n")[2]
        if self._in_array and before.strip(" \t,["):
            hint = "In an array on one line, nothing after a broken record can be read. Mend it."
            raise CasegenError(f"{fault.cause}, in record {self._number + 1}", Location(self._file, self._line), hint)
        if len(self._text) - self._at < 80:
            self._more()
        opening = "\n"
        if _SPREAD.match(self._text, self._at):
            opening += (before if before.isspace() else "") + "{"
        elif self._in_array and self._text.find("\n", self._at, len(self._text) - 1) < 0:
            hint = "Mend it: the records after it cannot be told apart."
            raise CasegenError(f"{fault.cause}, in record {self._number + 1}", Location(self._file, self._line), hint)
        while (found := self._text.find(opening, self._at)) < 0:
            self._move(max(self._at, len(self._text) - len(opening)))
            if not self._more():
                found, self._in_array = len(self._text), False
                break
        self._move(found)
        return fault


def _value(text: str, at: int) -> tuple[Any, int]:
    try:
        found: tuple[Any, int] = _SCAN(text, at)
    except StopIteration as stop:
        raise json.JSONDecodeError("Expecting value", "", stop.value) from None
    return found


def _fault(fields: Any, written: str, may_be_damaged: bool) -> RecordFault | None:
    if not isinstance(fields, dict):
        return _NO_OBJECT
    if len(written) > limits.RECORD_CHARACTERS:
        return _TOO_LONG
    if written.count("{") + written.count("[") > limits.NESTING and _too_deep(fields):
        return _TOO_DEEP
    if may_be_damaged and UNREADABLE in written:
        return NOT_TEXT
    if may_be_damaged and _HALF_CHARACTER.search(written):
        try:
            json.dumps(fields, ensure_ascii=False).encode()
        except UnicodeEncodeError:
            return RecordFault("the record holds half of a character (a lone \\ud800–\\udfff)", _HINT)
    return None


def _too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(limits.NESTING):
        inside = (item for outer in level for item in (outer.values() if isinstance(outer, dict) else outer))
        level = [item for item in inside if isinstance(item, dict | list)]
    return bool(level)
