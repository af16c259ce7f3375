"""A court's own kind of placeholder for each name, and the places where the name stands."""

import re
from collections import Counter
from collections.abc import Collection, Container, Iterator, Mapping
from itertools import count

from casegen.core import Edit
from casegen.lang.zh.anonymise.positions import positions
from casegen.lang.zh.dictionary import is_ordinary, look_up
from casegen.lang.zh.mentions.persons.plain_names import occurrences
from casegen.lang.zh.mentions.persons.spelling import Spelling, joins_left, joins_right

_INDEXES = "甲乙丙丁戊庚辛壬癸"


def placeholders(text: str, names: Collection[str], spelling: Spelling) -> dict[str, str]:
    """张某 for the only 张; 张某甲 and 张某乙, in order of appearance, where the text has several, masked or not."""
    if not names:
        return {}
    places = positions(text, names)
    order = sorted(names, key=lambda name: (places.get(name, [-1])[0], name))
    squeezed = {name: re.sub(r"\s", "", name) for name in order}
    stems = {person: _stem(person, spelling) for person in squeezed.values()}
    shared = Counter(stems.values())
    taken = _around_masks(text)
    free = {stem: (form for form in _forms(stem) if form not in taken) for stem in shared}
    given: dict[str, str] = {}
    for person, stem in stems.items():
        if shared[stem] == 1 and stem not in taken:
            given[person] = stem
        else:
            given[person] = next(free[stem])
    return {name: given[person] for name, person in squeezed.items()}


def _around_masks(text: str) -> str:
    """The parts of a text in which a placeholder could already stand. They are far quicker to search than all of it."""
    return "\n".join({text[max(0, at - 6) : at + 3] for at in occurrences(text, "某")})


def _stem(name: str, spelling: Spelling) -> str:
    nickname = name[0] not in spelling.common and (name[0] in spelling.familiar or is_ordinary(name, 20))
    return (
        "某某" if name[0].isascii() or (nickname and "·" not in name) else f"{spelling.surname_of(name) or name[0]}某"
    )


def _forms(stem: str) -> Iterator[str]:
    yield from (stem + mask + index for mask in ("", "某") for index in _INDEXES)
    yield from (f"{stem[:-1]}{number}某" for number in count(1))


def name_edits(text: str, names: Mapping[str, str], spelling: Spelling, titled: Container[int]) -> list[Edit]:
    """The longest names first, so that they win where edits overlap. What starts in `titled` is a name for sure."""
    places = positions(text, [*names, *(name[1:] for name in names if len(name) == 3)])
    whole = [
        Edit(start, start + len(name), names[name], "name")
        for name in sorted(names, key=lambda name: (-len(name), name))
        for start in places.get(name, ())
        if len(name) > 2 or start in titled or not _is_wording(text, start, spelling)
    ]
    return [*whole, *_given_names(text, names, places, spelling)]


def _given_names(
    text: str, names: Mapping[str, str], places: Mapping[str, list[int]], spelling: Spelling
) -> Iterator[Edit]:
    """Messages and testimony call 王晓涛 just 晓涛."""
    owners = {name[1:]: name for name in reversed(list(names)) if len(name) == 3}
    for given, name in owners.items():
        placeholder, starts = names[name], places.get(given, [])
        if len(starts) == len(places.get(name, ())) or look_up(given).tag not in ("", "nr", "nrfg"):
            continue
        for start in starts:
            alone = spelling.cued_before(text, start) and text[start - 1 : start] not in spelling.common
            if alone and spelling.goes_on(text, start + 2) and not spelling.business_follows.match(text, start + 2):
                yield Edit(start, start + 2, placeholder, "name")


def _is_wording(text: str, start: int, spelling: Spelling) -> bool:
    """Whether a two-character name is here by chance: 何平 in 任何平台, or 高峰 in 高峰期."""
    end = start + 2
    if text[end : end + 1] == "某":
        return True
    if text[end : end + 1] in tuple("省市区县") and not joins_right(text, end):  # 岳阳市, whatever the parties' names
        return True
    if joins_left(text, start) and joins_right(text, end - 1):
        return True
    if not look_up(text[start:end]).frequency:
        return False
    longer = (text[max(0, start - left) : end + right] for left, right in ((0, 1), (1, 0), (0, 2), (2, 0)))
    if any(len(word) > 2 and (is_ordinary(word, 3) or look_up(word).tag == "ns") for word in longer):
        return True
    return is_ordinary(text[start:end], 200) and not (
        text.endswith(("告", "人"), 0, start) or spelling.cued_before(text, start) or spelling.after.match(text, end)
    )
