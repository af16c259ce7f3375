"""Past these, a record or a file is refused. docs/reference/corpora.md states them."""

from collections.abc import Iterable

RECORD_CHARACTERS = 4_000_000
FACT_CHARACTERS = 500_000
NESTING = 64
# A Word or HTML file, or a packed workbook, Parquet file or pipe, is held in memory.
DOCUMENT_BYTES = 64 << 20
HELD_BYTES = 1 << 30
UNPACKED_BYTES = 64 << 30
# Text packs to a fifth or so. A small file may repeat itself as much as it likes.
PACKING_RATIO = 200
FREE_BYTES = 64 << 20
# Patterns take quadratic time or worse over such a stretch, and no account of a case has one.
_STRETCH, _FEW = 600, 16
MONOTONOUS = f"the text has a run of over {_STRETCH} digits, or of a few characters again and again"


def any_monotonous(texts: Iterable[str]) -> bool:
    return any(is_monotonous(text) for text in texts if len(text) >= _STRETCH)


def is_monotonous(text: str) -> bool:
    if len(text) < _STRETCH:
        return False
    text, half = text.strip(), _STRETCH // 2
    # Two stretches share each of these halves, and a few of its characters rule both out.
    for shared in range(half, len(text) - half + 1, _STRETCH):
        if len(set(text[shared : shared + half : 12])) <= _FEW:
            stretches = text[shared - half : shared + half], text[shared : shared + _STRETCH]
            if any(len(one) == _STRETCH and len(set(one)) <= _FEW for one in stretches):
                return True
    return False


def megabytes(size: int) -> str:
    return f"{size >> 20:,} MB"


def unpacking_fault(unpacked: int, packed: int, most: int = UNPACKED_BYTES) -> str | None:
    if unpacked > most:
        return f"it unpacks to {megabytes(unpacked)}, and the limit is {megabytes(most)}"
    if unpacked > max(FREE_BYTES, packed * PACKING_RATIO):
        return f"it unpacks to over {PACKING_RATIO} times its size, which is the limit"
    return None
