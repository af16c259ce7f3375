"""The words under which the page finds a functionality."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from casegen.core import Test

_SAMPLE = 40  # tests whose edits are read
_FEWEST = 3  # cases that share a piece of an edit, so that it is the functionality's word and no party's
_LENGTHS = (2, 3, 4)


def search_words(tests: Sequence[Test]) -> str:
    """Its charges, articles, legal basis, circumstances, templates and edits."""
    named = dict.fromkeys(word for test in tests for word in _named(test))
    return " ".join([*named, *_recurring(list(islice(tests, _SAMPLE)))]).replace("_", " ").lower()


def _named(test: Test) -> Iterator[str]:
    yield from test.basis
    if test.source.kind == "template":
        yield test.source.ref.partition("/")[0]
    for one in test.inputs:
        gold, findings = test.gold_of(one), test.expect_of(one).findings
        yield from (*gold.charges, *gold.articles, *(edit.rule for edit in one.edits))
        yield from (*findings.present, *findings.absent) if findings else ()
        yield from [one.label] if test.type == "INV" else ()


def _recurring(tests: Sequence[Test]) -> list[str]:
    """A suite does not hold a circumstance's name in its own language, but its edits keep saying it."""
    seen: Counter[str] = Counter()
    for test in tests:
        edits = (edit for one in test.inputs for edit in one.edits)
        text = " ".join(f"{edit.new} {test.inputs[0].text[edit.start : edit.end]}" for edit in edits)
        pieces = {text[at : at + length] for length in _LENGTHS for at in range(len(text))}
        seen.update(piece for piece in pieces if piece.isalpha() and len(piece) > 1)
    often = sorted(piece for piece, count in seen.items() if count >= max(_FEWEST, len(tests) // 8))
    inner = {part for piece in often for part in (piece[1:], piece[:-1])}
    return [piece for piece in often if piece not in inner]
