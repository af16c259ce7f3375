"""A sequence that is made again each time it is gone through, so that it is never in memory all at once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar, overload

_T = TypeVar("_T")


class Replayed(Sequence[_T]):
    """It stands for a tuple, and holds one from the first time that it is sliced, compared, shown or copied.

    So does an index, unless there is `item` to make the one at a place.
    """

    def __init__(self, length: int, items: Callable[[], Iterable[_T]], item: Callable[[int], _T] | None = None) -> None:
        self._length, self._items, self._item = length, items, item
        self._held: tuple[_T, ...] | None = None

    @classmethod
    def by_place(cls, length: int, item: Callable[[int], _T]) -> "Replayed[_T]":
        return cls(length, lambda: map(item, range(length)), item)

    def _whole(self) -> tuple[_T, ...]:
        if self._held is None:
            self._held = tuple(self._items())
        return self._held

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[_T]:
        return iter(self._items() if self._held is None else self._held)

    @overload
    def __getitem__(self, at: int) -> _T: ...
    @overload
    def __getitem__(self, at: slice) -> tuple[_T, ...]: ...
    def __getitem__(self, at: int | slice) -> _T | tuple[_T, ...]:
        if self._item and self._held is None and not isinstance(at, slice):
            return self._item(range(self._length)[at])
        return self._whole()[at]

    def __add__(self, other: Iterable[_T]) -> tuple[_T, ...]:
        return (*self, *other)

    def __radd__(self, other: Iterable[_T]) -> tuple[_T, ...]:
        return (*other, *self)

    def __eq__(self, other: object) -> bool:
        return self._whole() == other

    def __repr__(self) -> str:
        return repr(self._whole())

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (self._whole(),)


def made_like(source: Sequence[object], length: int, items: Callable[[], Iterable[_T]]) -> Sequence[_T]:
    """What is drawn from a replayed sequence is replayed too. Anything else is a tuple."""
    return Replayed(length, items) if isinstance(source, Replayed) else tuple(items())
