"""An order of examples in which the first few are as unlike as can be."""

from collections.abc import Callable, Iterable, Iterator
from itertools import zip_longest
from typing import TypeVar

from casegen.evaluate.results import Origin

_Item = TypeVar("_Item")


def spread(items: Iterable[_Item], origin_of: Callable[[_Item], Origin]) -> Iterator[_Item]:
    """One from each family of templates, and in it from each template or case, before a second from any."""
    families: dict[str, dict[str, list[_Item]]] = {}
    for item in items:
        origin = origin_of(item)
        families.setdefault(origin.family, {}).setdefault(origin.source, []).append(item)
    return _in_turn(_in_turn(own.values()) for own in families.values())


def _in_turn(groups: Iterable[Iterable[_Item]]) -> Iterator[_Item]:
    return (one for turn in zip_longest(*groups) for one in turn if one is not None)
