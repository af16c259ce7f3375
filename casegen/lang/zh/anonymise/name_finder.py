"""Which names in a document are those of natural persons.

The mention finder was made to say who did what. Here a missed name is a leak and a false one damages a word, so its
finds are checked, and two searches are added: the places where a judgment lists people, and a search of the story.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

from casegen.lang.zh.anonymise.company import NamesInCompany
from casegen.lang.zh.anonymise.doubtful_names import DoubtfulNames
from casegen.lang.zh.anonymise.listed_names import ListedNames
from casegen.lang.zh.anonymise.name_evidence import NameEvidence, is_fragment
from casegen.lang.zh.anonymise.positions import positions
from casegen.lang.zh.anonymise.rare_names import names_by_neighbours, with_masks
from casegen.lang.zh.anonymise.story_names import StoryNames
from casegen.lang.zh.dictionary import is_ordinary, look_up
from casegen.lang.zh.mentions.persons.finder import PersonFinder, Persons
from casegen.lang.zh.mentions.persons.plain_names import occurrences
from casegen.lang.zh.mentions.persons.spelling import GENDER_FOLLOWS
from casegen.lexicon import Lexicons

_CITY = 200  # a count in jieba's dictionary
_PASSAGE = 8000  # characters


class NameFinder:
    def __init__(self, lexicons: Lexicons, signs: NameEvidence) -> None:
        self._signs, self._spelling = signs, signs.spelling
        self._persons, self._listed, self._story = PersonFinder(lexicons), ListedNames(signs), StoryNames(signs)
        self._doubtful, self._company = DoubtfulNames(signs), NamesInCompany(signs)
        self._alias_cues = tuple(cue + "“" for cue in signs.spelling.alias_cues)

    def find(self, text: str, known: Sequence[str]) -> set[str]:
        """Each name as it is written. Names that the court has masked are left out."""
        given = set(filter(self._signs.is_open, known))
        names = given | {re.sub(r"\s", "", name) for name in given}
        spans = list(_passages(text))
        listed = {name for start, end in spans for name in self._listed.find(text[start:end])}
        names |= listed | {re.sub(r"\s", "", name) for name in listed}
        if len(spans) == 1:
            return self._in_passage(text, names)
        inside: list[set[str]] = [set() for _ in spans]
        firsts = [start for start, _ in spans]
        for name, starts in positions(text, names).items():
            for start in starts:
                inside[bisect_right(firsts, start) - 1].add(name)
        return names.union(*(self._in_passage(text[a:b], sure) for (a, b), sure in zip(spans, inside, strict=True)))

    def _in_passage(self, text: str, sure: set[str]) -> set[str]:
        persons = self._persons.read(text, sorted(sure))
        sure = sure | persons.worded
        names = set(sure)
        masked, guesses = set[str](), set[str]()
        for start, end in persons.names.items():
            if (name := text[start:end]) in masked or not self._signs.is_open(name):
                masked.add(name)
            elif name not in names and name not in guesses and self._is_likely(text, start, persons):
                guesses.add(name)
        names |= {name for name in guesses if not is_fragment(text, name, names) and not self._opens_firm(text, name)}
        for name in self._story.find(text, names | masked):
            if not is_fragment(text, name, names) and not self._opens_firm(text, name):
                names.add(name)
        names = sure | self._doubtful.persons(text, names - sure, sure)
        return self._with_neighbours(text, names)

    def _with_neighbours(self, text: str, names: set[str]) -> set[str]:
        def new(found: Iterable[str]) -> set[str]:
            return {name for name in found if not is_fragment(text, name, names)}

        masked = with_masks(text, names)
        names = names | self._doubtful.persons(text, new(names_by_neighbours(masked, self._signs)), names)
        names |= new(self._doubtful.clear_ones(text, names))
        return names | new(self._company.find(masked))

    def _opens_firm(self, text: str, name: str) -> bool:
        """A city and the next character, as in 武汉京华科技有限公司."""
        place, ends = look_up(name[:2]), [start + len(name) for start in occurrences(text, name)]
        if len(name) != 3 or place.tag != "ns" or place.frequency < _CITY:
            return False
        return any(self._signs.cues["firm"].match(text, end) for end in ends) and not any(
            GENDER_FOLLOWS.match(text, end) for end in ends
        )

    def _is_likely(self, text: str, start: int, persons: Persons) -> bool:
        """Whether what the mention finder found is a name."""
        end, spelling, signs = persons.names[start], self._spelling, self._signs
        name = text[start:end]
        if name.isascii() or signs.cues["not_name"].match(text, start):
            return False
        is_alias = persons.entities.get(name, name) != name or text.endswith(self._alias_cues, 0, start)
        if name[0] in spelling.familiar and name[1:] in spelling.common:  # 老陈 tells no more than 陈某
            return False
        if is_alias or "·" in name or GENDER_FOLLOWS.match(text, end) or spelling.elsewhere.match(text, end):
            return True
        if signs.is_part(text, start, end):
            return False
        if name[0] in spelling.familiar:
            return len(name) < 4 and not is_ordinary(name, 4) and name[-1] in spelling.given
        if signs.cues["trade"].match(text, end) or not signs.is_shaped(name):
            return not is_ordinary(name, 20) and _has_role(persons, start, name)
        usual = name[0] in spelling.common and spelling.given.issuperset(name[1:]) and look_up(name).tag != "ns"
        return usual or signs.evidence(text, name) > (name[0] in spelling.function)


def _has_role(persons: Persons, start: int, name: str) -> bool:
    stated, shared = persons.roles()
    return start in stated or name in shared


def _passages(text: str) -> Iterator[tuple[int, int]]:
    """Each guess is weighed against all the others in its passage, so a long text is searched piece by piece."""
    start = 0
    while len(text) - start > _PASSAGE:
        half, end = start + _PASSAGE // 2, start + _PASSAGE
        stops = (text.rfind(mark, half, end) + 1 for mark in "\n。；，、")
        end = next(filter(None, stops), end)
        yield start, end
        start = end
    yield start, len(text)
