"""Digests and choices that are the same on every machine and Python version."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from hashlib import blake2b, sha256
from typing import TypeVar

T = TypeVar("T")
_fresh = blake2b(digest_size=16).copy  # quicker than making one


def key_of(*parts: object) -> str:
    """It can stand for these parts in a `digest` or a `KeyedRandom`."""
    return "\x1f".join(map(str, parts))


def digest(*parts: object, length: int = 16) -> str:
    found = _fresh()
    found.update(key_of(*parts).encode())
    return found.hexdigest()[:length]


def digest_of(blocks: Iterable[bytes], length: int = 16) -> str:
    """The `digest` of the text that these bytes spell."""
    found = _fresh()
    for block in blocks:
        found.update(block)
    return found.hexdigest()[:length]


def page_policy(style: str, script: str) -> str:
    """The Content-Security-Policy of an offline page, which may use only its own style and script."""
    css, js = (f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'" for source in (style, script))
    return f"default-src 'none'; style-src {css}; script-src {js}; img-src data:; base-uri 'none'; form-action 'none'"


def first_roll(key: object, name: str) -> int:
    """Modulo a limit, the first choice of `KeyedRandom(key, name)`. Most streams are asked for no other."""
    found = _fresh()
    found.update(f"{key}\x1f{name}\x1f1".encode())
    return int.from_bytes(found.digest(), "big")


class KeyedRandom:
    """A stream of choices fixed by its key."""

    def __init__(self, *key: object) -> None:
        self._key = key_of(*key)
        self._rolls = 0

    def below(self, limit: int) -> int:
        self._rolls += 1
        if limit == 1:
            return 0
        found = _fresh()
        found.update(f"{self._key}\x1f{self._rolls}".encode())
        return int.from_bytes(found.digest(), "big") % limit

    def between(self, low: int, high: int) -> int:
        return low + self.below(high - low + 1)

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, options: Sequence[T]) -> list[T]:
        items = list(options)
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
        return items
