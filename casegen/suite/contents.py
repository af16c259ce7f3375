"""What one pass over a suite's tests finds."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, MutableMapping, Sequence
from functools import cached_property
from typing import Any

from casegen.core import Expect, Test
from casegen.io.spill import DiskDict


class Contents:
    def __init__(self, functionalities: Mapping[str, Iterable[Test]], texts: MutableMapping[str, str]) -> None:
        """`texts` is an empty place for them."""
        self.texts: Mapping[str, str] = texts  # each distinct one, by its id
        self.types = Counter[str]()
        self.metrics = Counter[str]()  # of the tasks
        self.sources: dict[str, Counter[str]] = defaultdict(Counter)  # by functionality, the kinds
        self._with_findings: dict[str, Expect] = {}
        for name, tests in functionalities.items():
            for test in tests:
                self.types[test.type] += 1
                self.sources[name][test.source.kind] += 1
                if test.task:
                    self.metrics[test.task.metric] += 1
                for one in test.inputs:
                    texts[one.id] = one.text
                for expect in (test.expect, *(one.expect for one in test.inputs)):
                    if expect and "findings" in expect:
                        self._with_findings[repr(expect["findings"])] = expect

    @property
    def tests(self) -> int:
        return self.types.total()

    @property
    def circumstances(self) -> tuple[str, ...]:
        expected = (one.findings for one in self._with_findings.values())
        return tuple(sorted({title for one in expected if one for title in (*one.present, *one.absent)}))


class Streamed(Mapping[str, tuple[Test, ...]]):
    """Tests by functionality, held from when they are asked for. `streams` goes through them and holds none."""

    def __init__(self, streams: Mapping[str, Sequence[Test]]) -> None:
        self.streams = streams

    @cached_property
    def contents(self) -> Contents:
        return Contents(self.streams, DiskDict())

    def __iter__(self) -> Iterator[str]:
        return iter(self.streams)

    def __len__(self) -> int:
        return len(self.streams)

    def __contains__(self, name: object) -> bool:
        return name in self.streams

    def __getitem__(self, name: str) -> tuple[Test, ...]:
        return tuple(self.streams[name][:])

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)
