"""Names of unusual characters, which are known by the names and words beside them."""

import re
from collections.abc import Iterable, Iterator

from casegen.lang.zh.anonymise.name_evidence import NameEvidence
from casegen.lang.zh.characters import HAN, is_han
from casegen.lang.zh.dictionary import holds_word, is_ordinary, look_up
from casegen.lang.zh.mentions.persons.spelling import joins_left, joins_right

_MASKED = rf"[{HAN}]某[某甲乙丙丁\d]?"
_FROM_MASK = rf"某(?<=[{HAN}].)"  # a search leaps from one 某 to the next, but would try every surname
_BETWEEN = re.compile(rf"{_FROM_MASK}(?=[某甲乙丙丁\d]?与([{HAN}]{{2,3}})、{_MASKED})")
_ITEM = rf"(?:{_MASKED}|[{HAN}]{{2,3}})(?:[（(][^（）()]{{1,20}}[）)])?、"
_LIST = re.compile(rf"(?:{_ITEM})+")
_NOTE = re.compile(r"[（(][^（）()]*[）)]")
_AFTER_PERSON = re.compile(r"(?:某[某甲乙丙丁\d]?(?:[（(][^（）()]{1,20}[）)])?、|被告人|被害人|证人|同案[人犯]|伙同)")
_MASKED_NAME = re.compile(_MASKED)
_ENDS_LIST = re.compile(rf"{_FROM_MASK}(?=[某甲乙丙丁\d]?、([{HAN}]{{3}}))")
_BEFORE_ITS_MASK = re.compile(rf"某(?<=(([{HAN}])[{HAN}]{{2}}).某)(?<=\2某)")
_THREE = re.compile(rf"[{HAN}]{{3}}")


def with_masks(text: str, names: Iterable[str]) -> str:
    for name in sorted(names, key=lambda name: (-len(name), name)):
        text = text.replace(name, f"{name[0]}某")
    return text


def names_by_neighbours(text: str, signs: NameEvidence) -> Iterator[str]:
    """`text` has the known names masked."""
    spelling, cues = signs.spelling, signs.cues
    listed = (match[1] for match in _BETWEEN.finditer(text))  # between two people stands a third
    yield from (name for name in listed if name[0] in spelling.surnames and _could_be_listed(name, signs))
    yield from _in_lists(text, signs)
    ends = [m.end(1) for m in _ENDS_LIST.finditer(text) if cues["liable"].match(text, m.end(1))]
    ends += [m.end(1) for m in _BEFORE_ITS_MASK.finditer(text) if spelling.only_given.issuperset(m[1][1:])]
    ends += [cue.start() for cue in cues["after_person"].finditer(text)]
    for end in ends:
        name = text[max(0, end - 3) : end]
        shaped = _THREE.fullmatch(name) and name[0] in spelling.common
        if shaped and _is_no_word(name, signs) and not joins_left(text, end - 3):
            yield name
    yield from _titled_twice(text, signs)


def _in_lists(text: str, signs: NameEvidence) -> Iterator[str]:
    """In a list that a person or a title opens, whatever starts with a surname and is no word is a person too."""
    done = 0
    for opening in _AFTER_PERSON.finditer(text):
        if opening.end() < done:
            continue
        middle = _LIST.match(text, opening.end())
        done = middle.end() if middle else opening.end()
        if not middle and not opening[0].endswith("、"):
            continue
        items = _NOTE.sub("", middle[0]).split("、")[:-1] if middle else []
        closed = _MASKED_NAME.match(text, done) is not None
        if not closed and (items or opening[0].endswith("、")):
            ends = (end for end in (done + 3, done + 2) if signs.cues["list_end"].match(text, end))
            items += [text[done:end] for end in ends if is_han(text[done:end])][:1]
            closed = bool(items) and text.startswith("等人", done + len(items[-1]))
        yield from _people_among(items, closed, signs)


def _people_among(items: list[str], closed: bool, signs: NameEvidence) -> Iterator[str]:
    """`closed`: a person or 等人 ends the list."""
    for name in filter(signs.is_open, items):
        if name[0] not in signs.spelling.surnames or not _could_be_listed(name, signs):
            break
        usual = name[0] in signs.spelling.common or signs.spelling.given.issuperset(name[1:])
        if closed or (usual and not holds_word(name, 300) and look_up(name).frequency <= 20):
            yield name


def _titled_twice(text: str, signs: NameEvidence) -> Iterator[str]:
    """Whatever its surname, what follows 被害人 twice, and goes on in two ways, is a name."""
    followers: dict[str, set[str]] = {}
    for title in signs.cues["witness"].finditer(text):
        found = _THREE.match(text, title.end())
        if found and found[0][-1] in signs.spelling.only_given and not joins_right(text, found.end() - 1):
            followers.setdefault(found[0], set()).add(text[found.end() : found.end() + 1])
    for name, following in followers.items():
        if len(following) > 1 and name[0] not in signs.spelling.function and _is_no_word(name, signs):
            yield name


def _could_be_listed(name: str, signs: NameEvidence) -> bool:
    worded = is_ordinary(name, 20) or name[:2] in signs.spelling.not_names or name.endswith((*signs.titles, "等"))
    return signs.is_open(name) and not worded


def _is_no_word(name: str, signs: NameEvidence) -> bool:
    grammar = signs.spelling.function - signs.spelling.given
    if not signs.is_open(name) or name[-1] in grammar or look_up(name).tag == "ns":
        return False
    return not any(is_ordinary(part, 20) for part in (name, name[:2], name[-2:]))
