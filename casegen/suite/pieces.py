"""The share of a suite that one job writes, streamed into scratch files."""

import json
import re
from array import array
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

import msgspec

from casegen.core import Source, Test
from casegen.suite.format import json_line
from casegen.suite.preview import SAMPLED, SHOWN_KINDS

_INPUT_ID = re.compile(rb'\{"id": "(t-[0-9a-f]+)"')  # inside a text, the quotes would be escaped


class Written(NamedTuple):
    path: Path
    digest: str
    lines: int


class _File:
    """Under a new name each time, so a job that is run twice cannot spoil its other run."""

    def __init__(self, folder: Path) -> None:
        self._path, self._hash, self._lines = folder / uuid4().hex, blake2b(digest_size=16), 0
        self._file = self._path.open("wb", buffering=1 << 16)

    def write(self, line: bytes) -> None:
        self._file.write(line)
        self._hash.update(line)
        self._lines += 1

    def close(self) -> Written:
        self._file.close()
        return Written(self._path, self._hash.hexdigest()[:16], self._lines)


def write_lines(lines: Iterable[bytes], folder: Path) -> Written:
    with closing(_File(folder)) as file:
        for line in lines:
            file.write(line)
        return file.close()


def lines_of(files: Iterable[Written]) -> Iterator[bytes]:
    for written in files:
        with written.path.open("rb") as file:
            yield from file


class _Text(msgspec.Struct):
    id: str
    text: str


class _Charges(msgspec.Struct):
    charges: tuple[str, ...] = ()


class _Line(msgspec.Struct):
    """As much of a written test as a piece needs to know."""

    id: str
    source: Source
    inputs: list[_Text]
    gold: _Charges


_read_line = msgspec.json.Decoder(_Line).decode


@dataclass
class Account:
    """What a manifest and a preview need to know of one functionality's tests."""

    built: int = 0
    sources: Counter[str] = field(default_factory=Counter)
    charges: Counter[str] = field(default_factory=Counter)
    skipped: Counter[str] = field(default_factory=Counter)
    samples: list[Test] = field(default_factory=list)

    def count(self, test: Test | _Line, times: int = 1) -> None:
        self.built += times
        self.sources[test.source.kind] += times
        for charge in test.gold.charges:
            self.charges[charge] += times

    def __add__(self, other: "Account") -> "Account":
        return Account(
            self.built + other.built,
            self.sources + other.sources,
            self.charges + other.charges,
            self.skipped + other.skipped,
            (self.samples + other.samples)[:SAMPLED],
        )


@dataclass(frozen=True)
class Piece:
    suite: str
    tests: dict[str, Written]
    ids: dict[str, Path]  # the number in each test's id, in the order of the tests
    inputs: Written
    accounts: dict[str, Account]


class PieceWriter(ExitStack):
    def __init__(self, suite: str, names: Iterable[str], folder: Path) -> None:
        super().__init__()
        self._suite = suite
        self.accounts = {name: Account() for name in names}
        self._ids = {name: array("Q") for name in self.accounts}
        self._tests = {name: self.enter_context(closing(_File(folder))) for name in self.accounts}
        self._inputs = self.enter_context(closing(_File(folder)))
        self._input_ids: set[str] = set()

    def add(self, test: Test) -> None:
        self._add(test.functionality, json_line(test.to_json()).encode(), test)

    def add_line(self, name: str, line: bytes) -> None:
        """A test as it was written. Raises ValueError if the line is none."""
        self._add(name, line, _read_line(line))

    def _add(self, name: str, line: bytes, test: Test | _Line) -> None:
        account = self.accounts[name]
        if account.built < SAMPLED and test.source.kind in SHOWN_KINDS:
            account.samples.append(test if isinstance(test, Test) else Test.from_json(json.loads(line)))
        account.count(test)
        self._ids[name].append(int(test.id.rpartition("-")[2], 16))
        self._tests[name].write(line)
        for one in test.inputs:
            if one.id not in self._input_ids:
                self._input_ids.add(one.id)
                self._inputs.write(json_line({"id": one.id, "text": one.text}).encode())

    def finish(self) -> Piece:
        tests = {name: file.close() for name, file in self._tests.items()}
        ids = {name: written.path.with_suffix(".ids") for name, written in tests.items()}
        for name, path in ids.items():
            path.write_bytes(self._ids[name])
        return Piece(self._suite, tests, ids, self._inputs.close(), self.accounts)


def piece_of(suite: str, name: str, tests: Iterable[Test | bytes], skipped: Counter[str], folder: Path) -> Piece:
    """Of one functionality, from its tests or from the lines of its file."""
    with PieceWriter(suite, [name], folder) as writer:
        writer.accounts[name].skipped = skipped
        for test in tests:
            if isinstance(test, bytes):
                writer.add_line(name, test)
            else:
                writer.add(test)
        return writer.finish()


def without(piece: Piece, lines: dict[str, Collection[int]], reason: str, folder: Path) -> Piece:
    """The piece less some tests, given by functionality and line, and less the inputs that only those had."""
    tests, accounts = dict(piece.tests), dict(piece.accounts)
    orphans: set[bytes] = set()

    def kept(name: str, account: Account) -> Iterator[bytes]:
        for number, line in enumerate(lines_of([piece.tests[name]])):
            if number not in lines[name]:
                yield line
                continue
            test = Test.from_json(json.loads(line))
            orphans.update(one.id.encode() for one in test.inputs)
            account.count(test, -1)
            account.skipped[reason] += 1
            account.samples = [sample for sample in account.samples if sample.id != test.id]

    for name in lines:
        accounts[name] = accounts[name] + Account()
        tests[name] = write_lines(kept(name, accounts[name]), folder)
    for line in lines_of(tests.values()):
        orphans.difference_update(_INPUT_ID.findall(line))
    inputs = write_lines((line for line in lines_of([piece.inputs]) if input_id(line) not in orphans), folder)
    return replace(piece, tests=tests, inputs=inputs, accounts=accounts)


def input_id(line: bytes) -> bytes:
    return line.split(b'"', 4)[3]
