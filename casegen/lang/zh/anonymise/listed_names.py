"""The people whom a judgment lists: parties and their agents at the top, the bench at the foot."""

import re
from collections.abc import Iterator

from casegen.lang.zh.anonymise.name_evidence import DOTS, NameEvidence
from casegen.lang.zh.characters import HAN
from casegen.lang.zh.dictionary import is_ordinary, look_up
from casegen.lang.zh.mentions.persons.spelling import GENDER_FOLLOWS

_BLANK = r" \t\u3000\xa0"
_LETTER = rf"[{HAN}\U00020000-\U000323af]"  # given names use characters that nothing else does
_IN_PARTS = rf"{_LETTER}{{1,7}}(?:[{_BLANK}]*[{DOTS}][{_BLANK}]*{_LETTER}(?:[{_BLANK}]?{_LETTER}){{0,6}})+"
_LATIN = r"[A-Z][A-Za-z'-]+(?:[ ·.]{1,2}[A-Z][A-Za-z'-]*){1,3}"
_NAME = rf"{_IN_PARTS}|{_LETTER}(?:(?:[{_BLANK}]+{_LETTER}){{1,5}}|{_LETTER}{{1,5}})|{_LATIN}"
# A bracket in the middle of a name, as in 某某（北京）有限公司, does not end it.
_ITEM = re.compile(rf"({_NAME})(?:$|(?=[，,。；;（()）\s])(?![（(][{HAN}]{{2,4}}[）)][{HAN}])|(、))")
_GAP = re.compile(f"([：:，,]?)[{_BLANK}]*")
_NOTE = re.compile(r"[（(][^（）()]{1,14}[）)]、")
_ENTRY_START = re.compile(r"(?:^|[\s。、])(?:委托|法定|指定|诉讼|共同)*$")
_SHARED_ENTRY = re.compile(r"[\s。、]\w{1,12}告[的之]?(?:共同)?(?:委托|法定)(?:诉讼)?$")
_SIGNED = re.compile(rf"[\s：:、]*({_LATIN}|(?:(?:{_LETTER}|[{DOTS}])[{_BLANK}]*){{2,24}})")
_SUBJECT = re.compile(rf"[。\n]、?([{HAN}]{{2,3}})$")
_LONGEST = 6


class ListedNames:
    """Gives each name as it is written, with any spaces inside it."""

    def __init__(self, signs: NameEvidence) -> None:
        self._signs, self._spelling, self._cues = signs, signs.spelling, signs.cues

    def find(self, text: str) -> set[str]:
        found = (*self._signatures(text), *self._entries(text), *self._witnesses(text), *self._speakers(text))
        names = {name for name in found if self._signs.is_open(name)}
        return {name for name in names if not _is_run_together(name, names)}

    def _signatures(self, text: str) -> Iterator[str]:
        """Whatever stands between a judge's title and the next title, the date or a verb such as 独任 is a name."""
        for title in self._cues["bench"].finditer(text):
            if not (signed := _SIGNED.match(text, title.end())):
                continue
            start, end = signed.span(1)
            if any(self._cues[use].match(text, start) for use in ("bench", "bench_prefix", "bench_verb")):
                continue  # 由审判员独任审理
            uses = ("bench", "bench_prefix", "bench_verb")
            following = (self._cues[use].search(text, start + 2, end + 1) for use in uses)
            name = text[start : min([end, *(cue.start() for cue in following if cue)])].strip()
            squeezed = re.sub(r"\s", "", name)
            if self._cues["no_name"].search(squeezed):
                continue
            if self._is_foreign(squeezed) or self._is_long_name(squeezed):
                yield name
            elif len(squeezed) < 4:
                in_sentence = text[title.start() - 1 : title.start()].isalpha()
                if squeezed[0] in self._spelling.surnames or not (in_sentence and is_ordinary(squeezed[:2], 20)):
                    yield name

    def _witnesses(self, text: str) -> Iterator[str]:
        """Between 证人 and 出庭 even a word is a name, if it starts with a surname."""
        for title in self._cues["witness"].finditer(text):
            act = self._cues["witness_act"].search(text, title.end() + 2, title.end() + 18)
            name = text[title.end() : act.start()] if act else ""
            if not act or not re.fullmatch(_NAME, name) or self._cues["no_name"].search(name):
                continue
            grammar = self._spelling.function - self._spelling.given
            plain = name[0] in self._spelling.surnames and len(name) < 4 and grammar.isdisjoint(name[1:])
            verbal = is_ordinary(name[:2], 20) and look_up(name[:2]).tag.startswith(("v", "d", "c", "p"))
            plain = plain and not verbal and not self._signs.acts(text, act.start() - 1)
            if plain or self._is_foreign(name) or (name[:2] in self._spelling.compound and len(name) in (3, 4)):
                yield name

    def _speakers(self, text: str) -> Iterator[str]:
        """A party whom the heading masks or calls otherwise, and who opens a sentence: 纳梅辩称."""
        for verb in self._cues["speaks"].finditer(text):
            subject = _SUBJECT.search(text, max(0, verb.start() - 5), verb.start())
            if subject and self._signs.is_shaped(subject[1]) and not self._signs.is_part(text, *subject.span(1)):
                yield subject[1]

    def _is_foreign(self, name: str) -> bool:
        """In parts, in Latin letters, or spelled by sound."""
        by_sound = 2 < len(name) <= _LONGEST and all(map(self._cues["transliterated"].match, name))
        return by_sound or name.isascii() or any(dot in name[1:-1] for dot in DOTS)

    def _is_long_name(self, name: str) -> bool:
        if name[:2] in self._spelling.compound:
            return len(name) in (3, 4)
        return len(name) == 4 and not any(is_ordinary(name[at : at + 2], 5) for at in range(3))

    def _entries(self, text: str) -> Iterator[str]:
        """委托诉讼代理人：张三、李四，…"""
        for title in self._cues["listed"].finditer(text):
            gap = _GAP.match(text, title.end())
            if not gap or not (item := _ITEM.match(text, gap.end())) or self._is_masked_alone(text, item):
                continue
            opens = _ENTRY_START.search(text[max(0, title.start() - 9) : title.start()]) is not None
            # An agent's entry in the heading can hold nothing but names.
            sure = self._cues["agent"].match(title[0]) is not None and (opens or _is_shared(text, title.start()))
            if gap[1] in ("，", ",") and not sure:
                continue
            colon = gap[1] in ("：", ":")
            sure = sure and (colon or not text.endswith("、", 0, title.start()) or text[title.start() - 2] == "。")
            while item and self._fits(text, item, sure, colon, opens):
                yield item[1]
                note = _NOTE.match(text, item.end())
                if not (item[2] or note):
                    break
                item, colon, opens = _ITEM.match(text, (note or item).end()), False, False

    def _is_masked_alone(self, text: str, item: re.Match[str]) -> bool:
        return not (item[2] or self._signs.is_open(item[1]) or _NOTE.match(text, item.end()))

    def _fits(self, text: str, item: re.Match[str], sure: bool, colon: bool, opens: bool) -> bool:
        name = re.sub(r"\s", "", item[1])
        if name.endswith(self._signs.titles) or (not colon and self._is_attribute(text, item.start())):
            return False
        if GENDER_FOLLOWS.match(text, item.end()) and (len(name) < 5 or colon or self._is_foreign(name)):
            return True
        worded = self._cues["not_name"].match(text, item.start()) and not (opens and text.startswith("，", item.end()))
        return (sure and self._fills_agent_entry(name, colon)) or (not worded and self._fills_entry(name, colon, opens))

    def _is_attribute(self, text: str, start: int) -> bool:
        return text[start] == "的" or self._spelling.is_origin(text, start)

    def _fills_agent_entry(self, name: str, after_colon: bool) -> bool:
        if self._cues["no_name"].search(name):
            return False
        if self._is_foreign(name) or self._is_long_name(name):
            return True
        return len(name) < 5 if after_colon else len(name) < 4 and name[0] in self._spelling.surnames

    def _fills_entry(self, name: str, after_colon: bool, opens_entry: bool) -> bool:
        spelling = self._spelling
        if name.isascii():
            return False
        if any(dot in name for dot in DOTS) or name[:2] in spelling.compound:
            return len(name) > 2 and (len(name) < 5 or name[:2] not in spelling.compound)
        if len(name) > 4:
            return after_colon and self._is_foreign(name)
        if self._cues["trade"].search(name, 2) or name[:2] in spelling.not_names:
            return False
        usual = name[0] in spelling.surnames and spelling.given.issuperset(name[1:])
        if after_colon and is_ordinary(name, 20):
            return usual
        if after_colon:
            unlikely = name[0] not in spelling.surnames and not spelling.function.isdisjoint(name)
            return not unlikely and (len(name) < 4 or self._is_long_name(name))
        return self._is_name_without_colon(name, usual, opens_entry)

    def _is_name_without_colon(self, name: str, usual: bool, opens_entry: bool) -> bool:
        spelling = self._spelling
        if look_up(name).tag == "ns":
            return False
        if opens_entry and name[0] in spelling.common and len(name) < 4:
            return not is_ordinary(name[:2], 20) and (usual or not is_ordinary(name[1:], 500))
        return usual and self._signs.is_shaped(name) and (name[0] not in spelling.function or len(name) > 2)


def _is_shared(text: str, title: int) -> bool:
    """两被告共同委托诉讼代理人, which opens an entry too."""
    return _SHARED_ENTRY.search(text[max(0, title - 24) : title]) is not None


def _is_run_together(name: str, names: set[str]) -> bool:
    """Two names with nothing between, or a name in parts with the words after it."""
    return any(name[:at] in names and (name[at:] in names or "·" in name[:at]) for at in range(2, len(name) - 1))
