"""Going through a suite without holding it. Each function also takes a suite that is in memory."""

from collections.abc import Collection, Iterator, Mapping, MutableMapping, Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any

from casegen.core import Test
from casegen.io.spill import DiskDict
from casegen.suite.contents import Contents, Streamed
from casegen.suite.format import Replaced, Stored, Suite, read_manifest

HELD_BYTES = 4_000_000  # a suite whose tests take no more is simply read


def stream_suite(folder: str | PathLike[str]) -> Suite:
    """Every test is read once now, so that a damaged suite is refused before any work is done."""
    while True:
        stored = Stored(Path(folder), read_manifest(Path(folder)))
        with suppress(Replaced):
            if stored.size <= HELD_BYTES:
                return Suite(stored.manifest, dict(stored))
            _ = stored.contents
            return Suite(stored.manifest, stored)


def is_streamed(suite: Suite) -> bool:
    return isinstance(suite.functionalities, Streamed)


def streams(suite: Suite) -> Mapping[str, Sequence[Test]]:
    """Each functionality's tests. A slice of them would read them all in."""
    own = suite.functionalities
    return own.streams if isinstance(own, Streamed) else own


def each_test(suite: Suite) -> Iterator[Test]:
    return (test for tests in streams(suite).values() for test in tests)


def first_of(tests: Sequence[Test]) -> Test | None:
    return next(iter(tests), None)


def contents(suite: Suite) -> Contents:
    """Found once, unless a program has since changed the tests of a suite that it holds."""
    if isinstance(own := suite.functionalities, Streamed):
        return own.contents
    tests = [(name, tuple(some)) for name, some in own.items()]
    kept: tuple[object, Contents] | None = vars(suite).get("_contents")
    if not kept or kept[0] != tests:
        kept = vars(suite)["_contents"] = tests, Contents(own, {})
    return kept[1]


def dict_for(suite: Suite) -> MutableMapping[Any, Any]:
    """An empty place for something about each of the suite's texts."""
    return DiskDict() if is_streamed(suite) else {}


def sample(suite: Suite, places: Mapping[str, Collection[int]]) -> Suite:
    """Of each functionality that is named, the tests at those places."""
    own = suite.functionalities
    if not isinstance(own, Stored):
        return Suite(suite.manifest, {name: tuple(own[name][at] for at in sorted(places[name])) for name in places})
    return Suite(suite.manifest, Streamed({name: own.copied(name, chosen) for name, chosen in places.items()}))
