"""Names of places that stand without a kind (从遂宁到成都), and the province of every name."""

import re
from collections.abc import Container, Iterator

from casegen.core.mention import Mention
from casegen.lang.zh.dictionary import cut, is_ordinary, look_up
from casegen.lang.zh.mentions.persons.plain_names import occurrences
from casegen.lang.zh.mentions.places.addresses import Unit
from casegen.lang.zh.mentions.places.gazetteer import Gazetteer, settle
from casegen.lexicon import Lexicons
from casegen.lexicon.cues import WordCues, any_of

_TITLE = re.compile("《[^《》]{0,80}》")
_NAMESAKE = re.compile("[东西南北中]?(?:路(?![过上边])|街(?!道)|大道|大街)|[河湖](?![南北])")  # 南京路 is not in 南京
_NEARBY = 25
Candidate = tuple[int, str, frozenset[str]]


class BareNames:
    def __init__(self, lexicons: Lexicons, gazetteer: Gazetteer) -> None:
        cues = WordCues(lexicons["mention_place_cues"])
        self._gazetteer = gazetteer
        self._major = re.compile(any_of(name for name in gazetteer.major if len(name) > 1))
        self._locative = re.compile(any_of(cues.words("locative") | {"去", "回"}))
        self._locatives = cues.tuple("locative")
        self._leads = cues.tuple("locative", "lead", "weak_lead")
        self._brand = re.compile(f'[”"）)]{{0,2}}(?!{cues.pattern("not_brand")}){cues.pattern("brand", "dish")}')
        self._goods = re.compile(cues.pattern("goods"))

    def added_to(self, text: str, units: list[Unit], persons: Container[int]) -> list[Unit]:
        """The units, less those in a document's title, and with the bare names."""
        titles = {at for title in _TITLE.finditer(text) for at in range(*title.span())}
        units = [unit for unit in units if unit.start not in titles]
        taken = titles.union(*(range(unit.start, unit.end) for unit in units))
        known = {text[unit.start : unit.name_end]: unit for unit in units if unit.name_end - unit.start > 1}
        for start, name, provinces in self._candidates(text, known, taken):
            while not any(at in persons or at in taken for at in range(start, start + len(name))):
                end = start + len(name)
                if self._is_brand(text, start, end):
                    break
                units.append(Unit(start, end, end, "bare", frozenset() if _NAMESAKE.match(text, end) else provinces))
                taken.update(range(start, end))
                name, start = self._gazetteer.short_name_from(text, end) or "", end  # 四川遂宁
                provinces &= self._gazetteer.provinces_of(name)
                if not provinces:
                    break
        return sorted(units, key=lambda unit: unit.start)

    def _candidates(self, text: str, known: dict[str, Unit], taken: Container[int]) -> Iterator[Candidate]:
        gazetteer = self._gazetteer
        for name in sorted(known, key=lambda name: (-len(name), name)):
            for start in occurrences(text, name):
                if start not in taken and self._is_repeat(text, start, name, known[name]):
                    yield start, name, known[name].provinces
        for match in self._major.finditer(text):
            start, name = match.start(), match[0]
            if start in taken or text[start - 1 : start] == "“" or look_up(name).tag != "ns":
                continue
            cued = not text[start - 1 : start].isalnum() or text.endswith(self._leads, 0, start)
            if (cued or name in gazetteer.provinces) and self._stands_alone(text, start, match.end()):
                yield start, name, gazetteer.provinces_of(name)
        for cue in self._locative.finditer(text):
            start = cue.end()
            county = gazetteer.short_name_from(text, start) if start not in taken else None
            if county and _is_only_a_name(county) and self._stands_alone(text, start, start + len(county)):
                yield start, county, gazetteer.provinces_of(county)

    def _is_brand(self, text: str, start: int, end: int) -> bool:
        if self._brand.match(text, end):
            return True
        among_goods = self._goods.search(text, max(0, start - _NEARBY), end + _NEARBY) is not None
        return among_goods and not text.endswith(self._locatives, 0, start)

    def _is_repeat(self, text: str, start: int, name: str, unit: Unit) -> bool:
        end, kind = start + len(name), text[unit.name_end : unit.end]
        if text.startswith(kind, end) and (
            len(kind) > 1 or not is_ordinary(name, 50) or self._stands_alone(text, start, end + 1)
        ):
            return True
        if any(len(word) > 1 and is_ordinary(word, 3) for word in cut(name)):
            return False
        if not unit.provinces and (look_up(name).frequency > 500 or name[0] in kind):
            return False
        return self._stands_alone(text, start, end)

    def _stands_alone(self, text: str, start: int, end: int) -> bool:
        """Tells 在河南 from 运河南岸, and 从中牟回来 from 从中牟取."""
        edge = start if text.endswith(self._leads, 0, start) else max(0, start - 2)
        window = text[edge : end + 2]
        for word in cut(window):
            after = edge + len(word)
            crosses = edge < start < after or (start < edge < end < after)
            if crosses and look_up(word).frequency > 10:
                return False
            edge = after
        return True


def _is_only_a_name(name: str) -> bool:
    """Many counties' names are also plain words: 河口, 山城, 新兴."""
    word = look_up(name)
    if name[-1] in "东西南北中口边区" or not word.frequency:
        return False
    return word.frequency < {"ns": 400, "nr": 60}.get(word.tag, 0)


def place_names(text: str, units: list[Unit]) -> list[Mention]:
    official = [unit for unit in units if unit.provinces]
    provinces = dict(zip(official, settle(unit.provinces for unit in official), strict=True))
    return [
        Mention(
            unit.start, unit.name_end, "place_name", None, text[unit.start : unit.name_end], provinces.get(unit, "")
        )
        for unit in units
        if unit.is_named
    ]
