"""Bytes, lists and dictionaries that may be too large for memory, in temporary files that have no name.

A file goes with the last reference to its owner, or with the process. Only that process reads what it pickled there.
"""

import marshal
import pickle
import sqlite3
import threading
import weakref
from array import array
from collections.abc import Iterable, Iterator, MutableMapping
from contextlib import suppress
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile
from typing import IO, Any, Generic, TypeVar

from casegen.core.errors import CasegenError

_K = TypeVar("_K")
_V = TypeVar("_V")
_BLOCK = 1 << 18  # bytes
_BATCH = 500  # items


def no_room(error: Exception) -> CasegenError:
    cause = f"a temporary file cannot be written: {getattr(error, 'strerror', None) or error}"
    return CasegenError(cause, hint="Free some space, or set TMPDIR to a folder that has more.")


def file_blocks(file: IO[bytes]) -> Iterator[bytes]:
    return iter(lambda: file.read(_BLOCK), b"")


class Spill:
    """One temporary file for any number of contents."""

    def __init__(self) -> None:
        self._file, self._size = SpooledTemporaryFile(_BLOCK), 0  # noqa: SIM115
        weakref.finalize(self, _close, self._file)

    def put(self, chunks: Iterable[bytes]) -> "Spilled":
        start = self._size
        for chunk in chunks:
            try:
                self._file.write(chunk)
            except OSError as error:
                raise no_room(error) from None
            self._size += len(chunk)
        return Spilled(self, start, self._size)

    def read(self, start: int, end: int) -> bytes:
        try:
            self._file.seek(start)
            data = self._file.read(end - start)
            self._file.seek(self._size)
        except OSError as error:  # of writing what was buffered
            raise no_room(error) from None
        return data


def _close(file: "SpooledTemporaryFile[bytes]") -> None:
    with suppress(OSError):
        file.close()


@dataclass(frozen=True)
class Spilled:
    """Gives its bytes in blocks, as often as it is asked."""

    spill: Spill
    start: int
    end: int

    def __iter__(self) -> Iterator[bytes]:
        return (self.spill.read(at, min(at + _BLOCK, self.end)) for at in range(self.start, self.end, _BLOCK))

    def __bytes__(self) -> bytes:
        return b"".join(self)


class SpilledTexts:
    """Texts that are read by their places."""

    def __init__(self, spill: Spill, texts: Iterable[str]) -> None:
        self._spill, self._ends = spill, array("Q", [spill.put([]).end])
        self._ends.extend(spill.put([text.encode()]).end for text in texts)

    def __len__(self) -> int:
        return len(self._ends) - 1

    def __getitem__(self, at: int) -> str:
        return self._spill.read(self._ends[at], self._ends[at + 1]).decode()


class Spool(Generic[_V]):
    """A list that is only added to, and read from its start."""

    def __init__(self, items: Iterable[_V] = ()) -> None:
        self._spill = Spill()
        self._batches: list[Spilled] = []
        self._last: list[_V] = []
        self.extend(items)

    def append(self, item: _V) -> None:
        self._last.append(item)
        if len(self._last) == _BATCH:
            self._batches.append(self._spill.put([pickle.dumps(self._last)]))
            self._last = []

    def extend(self, items: Iterable[_V]) -> None:
        for item in items:
            self.append(item)

    def __len__(self) -> int:
        return _BATCH * len(self._batches) + len(self._last)

    def __iter__(self) -> Iterator[_V]:
        for batch in self._batches:
            yield from pickle.loads(bytes(batch))
        yield from self._last

    def __reduce__(self) -> tuple[Any, ...]:
        return Spool, (list(self),)


class DiskDict(MutableMapping[_K, _V]):
    """A dictionary that keeps its order and gives copies. Its keys are texts, numbers or tuples of those."""

    def __init__(self) -> None:
        self._table, self._lock = sqlite3.connect("", check_same_thread=False), threading.Lock()
        weakref.finalize(self, self._table.close)
        self._ask("PRAGMA journal_mode = OFF")
        self._ask("CREATE TABLE entries (key BLOB UNIQUE, value BLOB)")

    def _ask(self, query: str, *values: object) -> list[Any]:
        try:
            with self._lock:
                return self._table.execute(query, values).fetchall()
        except sqlite3.OperationalError as error:
            raise no_room(error) from None

    def __getitem__(self, key: _K) -> _V:
        if not (rows := self._ask("SELECT value FROM entries WHERE key = ?", _stored(key))):
            raise KeyError(key)
        value: _V = pickle.loads(rows[0][0])
        return value

    def __contains__(self, key: object) -> bool:
        return bool(self._ask("SELECT 1 FROM entries WHERE key = ?", _stored(key)))

    def __setitem__(self, key: _K, value: _V) -> None:
        query = "INSERT INTO entries VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET value = excluded.value"
        self._ask(query, _stored(key), pickle.dumps(value))

    def __delitem__(self, key: _K) -> None:
        if key not in self:
            raise KeyError(key)
        self._ask("DELETE FROM entries WHERE key = ?", _stored(key))

    def __iter__(self) -> Iterator[_K]:
        last = 0
        while rows := self._ask("SELECT rowid, key FROM entries WHERE rowid > ? ORDER BY rowid LIMIT ?", last, _BATCH):
            last = rows[-1][0]
            yield from (marshal.loads(key) for _, key in rows)

    def __len__(self) -> int:
        return int(self._ask("SELECT count(*) FROM entries")[0][0])

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


def _stored(key: Any) -> bytes:
    return marshal.dumps(key, 2)  # later versions write equal keys in different ways
