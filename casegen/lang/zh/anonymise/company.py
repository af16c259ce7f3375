"""Names that only their company shows: words (时来运) or sounds (吉克拉日) in a list of people."""

from casegen.lang.zh.anonymise.name_evidence import NameEvidence
from casegen.lang.zh.anonymise.rare_names import with_masks
from casegen.lang.zh.characters import HAN
from casegen.lang.zh.dictionary import holds_word, is_ordinary, look_up
from casegen.lang.zh.mentions.persons.plain_names import occurrences
from casegen.lang.zh.mentions.persons.spelling import joins_right

_NOTE = "(?:[（(][^（）()]{1,20}[）)])?"
_MASK = "某[某甲乙丙丁\\d]?"
_BY_SOUND = "{4,6}"
_SAMPLE = 24


class NamesInCompany:
    def __init__(self, signs: NameEvidence) -> None:
        self._signs, self._spelling, cues = signs, signs.spelling, signs.cues
        surname = self._spelling.any_surname
        sound, count = cues.source("transliterated"), cues.source("head_count")
        item = f"(?:{sound}{_BY_SOUND}|{surname}[{HAN}]{{2}})(?<!某)(?<!某.)(?!某)"
        person = f"[、和与及][{HAN}]{{1,2}}某"
        self._given = self._spelling.given | self._spelling.numerals
        self._closed = cues.compile(f"{_NOTE}(?:{person}|{count})")
        self._after_person = cues.compile(f"{_MASK}{_NOTE}([、和与及])(?=({item}))")
        self._after_title = cues.compile(f"人(?=({sound}{_BY_SOUND}))")
        before = f"(?<=({surname}[{HAN}]{{2}}).)(?<!某.)(?<!某..)"
        self._before_person = cues.compile(f"、(?=[{HAN}]某|(?P<last>{item}){count}){before}")

    def find(self, text: str) -> set[str]:
        """`text` has the known names masked. Each name that is found vouches for its neighbours in turn."""
        names = set[str]()
        while found := self._beside_masks(text) - names:
            names |= found
            text = with_masks(text, found)
        return names

    def _beside_masks(self, text: str) -> set[str]:
        found = {m[2] for m in self._after_person.finditer(text) if self._follows(text, *m.span(2), m[1] == "、")}
        for match in self._before_person.finditer(text):
            start, items = match.start() - 3, [name for name in match.groups() if name]
            opens = self._spelling.cued_before(text, start) or self._spelling.is_object(text, start)
            if opens and all(self._is_usual(name) and self._is_possible(name) for name in items):
                found.update(items)
        for match in self._after_title.finditer(text):
            if self._signs.is_titled_person(text, match.end()) and self._follows(text, *match.span(1), True):
                found.add(match[1])
        return {name for name in found if not self._is_trade(text, name)}

    def _is_trade(self, text: str, name: str) -> bool:
        """Somewhere it runs on into a firm's name: 阿里巴巴广告有限公司."""
        ends = (start + len(name) for start in occurrences(text, name, _SAMPLE))
        return any(self._signs.cues["firm"].match(text, end) and not self._spelling.goes_on(text, end) for end in ends)

    def _follows(self, text: str, start: int, end: int, listed: bool) -> bool:
        """`listed`: 、 stands before it. After 和 anything could, so a person or a count must come next."""
        name = text[start:end]
        if not self._is_possible(name):
            return False
        if self._closed.match(text, end):
            return self._is_usual(name) or (listed and name[-1] in self._given)
        ends = self._spelling.goes_on(text, end) and not joins_right(text, end - 1)
        return listed and ends and self._is_usual(name) and not is_ordinary(name[:2], 5000)

    def _is_usual(self, name: str) -> bool:
        return len(name) > 3 or self._given.issuperset(name[1:]) or name[1:] in self._spelling.word_given

    def _is_possible(self, name: str) -> bool:
        signs, word = self._signs, look_up(name)
        if len(name) > 3:
            return word.tag != "ns" and not holds_word(name, 300)
        if (
            is_ordinary(name)
            or word.frequency > 20
            or word.tag == "ns"
            or name.endswith(signs.titles)
            or not signs.is_open(name)
        ):
            return False
        return not (signs.cues["not_name"].match(name) or signs.cues["place_end"].match(name, 2))
