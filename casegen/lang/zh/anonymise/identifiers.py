"""Birthdays, numbers, accounts, plates and home addresses."""

import re
from collections.abc import Iterable, Iterator
from itertools import repeat

from casegen.core import Edit
from casegen.lang.zh.anonymise.positions import positions
from casegen.lang.zh.characters import HAN
from casegen.lang.zh.dictionary import cut, look_up
from casegen.lang.zh.mentions.persons.spelling import Spelling
from casegen.lexicon.cues import Cues
from casegen.lexicon.first_characters import scanner

_FIGURE = r"[\d〇○零一二三四五六七八九十廿正腊冬初]"
_DAY = rf"(?:{_FIGURE}|[×X*某]){{1,2}}\s?月(?:\s?(?:{_FIGURE}|[×X*某]){{1,3}}\s?[日号]?)?"
_DATE = re.compile(
    rf"(?P<year>[\dlI×X*]{{2,4}}|[一二][〇○零一二三四五六七八九]{{3}})\s?年(?P<day>\s?(?:农历)?闰?{_DAY})?"
    r"|(?<![\d.])(?P<figures>(?:19|20)\d\d)(?:[./-]\d{1,2}(?:[./-]\d{1,2}日?)?|[01]\d[0-3]\d)(?![\d元])"
)
_CODE = r"[\dA-Za-zＡ-Ｚ×*＊]"
_BY_SHAPE = re.compile(
    r"(?<![\dA-Za-z.×*])(?:\d{17}[Xx]|\d{15,}|1[3-9]\d(?:[ -]?\d{4}){2}|0\d{2,3}[-－]\d{7,8}"
    r"|\d{4}(?: \d{4}){3}(?: \d{1,3})?"
    r"|\d{3,14}[×*＊Xx]{3,12}\d{3,4}[Xx]?|[A-Za-z\d][A-Za-z\d._-]{0,40}@[A-Za-z\d-]+(?:\.[A-Za-z]+)+)(?![\dA-Za-z])"
)
# These are someone's wherever they stand, and however they are spaced.
_ID_OR_PHONE = re.compile(
    r"(?<!\d)(?:\d{6}[ -]?(?:19|20|１９|２０)\d\d[ -]?[01０１]\d[0-3０-３]\d[ -]?\d{3}[\dXxＸｘ×]"
    r"|(?:[+＋]?86[ -]?)?[1１][3-9３-９]\d(?:[ －—-]?\d{4}){2}|[（(]0\d{2,3}[）)] ?\d{7,8}|0\d{2,3}[ —－-]\d{7,8})"
    r"(?!\d|(?:\.\d\d?)?余?元)"
)
_find_dates, _find_by_shape, _find_ids_and_phones = (scanner(one.pattern) for one in (_DATE, _BY_SHAPE, _ID_OR_PHONE))
_AFTER_CUE = re.compile(rf'(?:分别)?[为是：:“"（(\s]{{0,3}}({_CODE}+(?:-{_CODE}+)*)')
_NEXT_IN_LIST = re.compile(rf"[、和及]({_CODE}{{7,}}(?:-{_CODE}+)*)")
_ACCOUNT = re.compile(
    r'[为是：:\s]{0,2}[“"「]([^“”"」\n]{2,30})[”"」]|[为是：:\s（(]{0,2}([A-Za-z][A-Za-z\d_×*.-]{3,30})'
    r"|为?[：:]\s*([^\s，,。；;、（）()：:“”]{2,14})(?=[，,。；;、）)])"
)
_SERIAL = re.compile(r"[·•./／－—\- ]?([A-Za-z\dＡ-Ｚ]{4,7}(?![×*])|[A-Z\d×*]{5,6})(?![A-Za-z\d])")
_SERIAL_BEFORE = re.compile(r"(?<![A-Za-z\d×*])[A-Za-z]?([A-Z\d]{4,8})$")
_CLAUSE = re.compile(rf"(?:[{HAN}\dA-Za-z×*＊#－—-]|[（(][^（）()]{{1,12}}[）)](?=[{HAN}\d])){{0,80}}")
_PERIOD_ENDS = re.compile("至|期?间")
_PLATE_ENDS = tuple("挂学警号")
_NUMBERED = re.compile(r"\d[号室组]|[镇乡].+村")
_NARROW = re.compile(r"[\d×X*＊村屯庄组队号栋幢苑]|[小社]区|花园|家园|公寓|胡同")  # more than a town or a road
_LONGEST_ENTRY = 300
_HIDDEN = "×××"


class IdentifierFinder:
    def __init__(self, cues: Cues, spelling: Spelling) -> None:
        self._cues = cues
        self._function = spelling.function - spelling.given - spelling.numerals

    def find(self, text: str, birth_years: bool) -> list[Edit]:
        """Edits may overlap; the earlier in the list should win."""
        return [
            *self._birthdays(text, birth_years),
            *_numbered(text, self._homes(text), "address"),
            *_numbered(text, self._numbers(text), "number"),
            *_numbered(text, self._accounts(text), "account"),
            *_numbered(text, self._plates(text), "plate"),
        ]

    def _birthdays(self, text: str, keep_year: bool) -> Iterator[Edit]:
        dates = list(_find_dates(text))
        cued = {cue.end() for cue in self._cues["born_before"].finditer(text)}
        born = [
            date
            for date in dates
            if date.start() in cued or self._cues["born_after"].match(text, date.end()) or self._is_detail(text, date)
        ]
        born = [date for date in born if date["day"] is None or not _PERIOD_ENDS.match(text, date.end())]
        if not born:
            return
        starts = {date.start() for date in born}
        repeated = {date[0] for date in born if len(re.findall(rf"{_FIGURE}+", date[0])) > 2}
        for date in dates:
            if date.start() in starts or date[0] in repeated:
                year = (date["year"] or date["figures"]) if keep_year else "××××"
                hidden = f"{year}年" + "×月×日" * bool(date["day"] or date["figures"])
                if hidden != date[0]:
                    yield Edit(*date.span(), hidden, "birthday")

    def _is_detail(self, text: str, date: re.Match[str]) -> bool:
        """A bare date among a person's particulars: 代理人张某，1964年7月19日。"""
        closed = text.startswith(("。", "）", ")"), date.end())
        if not (closed and date["day"] and text.endswith(("，", ",", "（", "("), 0, date.start())):
            return False
        before = re.split("[。\n]", text[max(0, date.start() - 60) : date.start()])[-1]
        return any(self._cues[use].search(before) for use in ("agent", "personal")) or bool(
            self._cues["kin"].match(text, date.end() + 1)
        )

    def _numbers(self, text: str) -> Iterator[tuple[int, int]]:
        for match, sure in (*zip(_find_ids_and_phones(text), repeat(True)), *zip(_find_by_shape(text), repeat(False))):
            public = self._cues["public_number"].search(text, max(0, match.start() - 12), match.start())
            if not public and (sure or not self._cues["unit"].match(text, match.end())):
                yield match.span()
        for cue in self._cues["number"].finditer(text):
            code = _AFTER_CUE.match(text, cue.end())
            shortest = 4 if cue[0].endswith("尾号") else 6
            while (
                code and sum(map(str.isdigit, code[1])) >= shortest and not self._cues["unit"].match(text, code.end())
            ):
                if code[1].isdigit() or not _DATE.fullmatch(code[1]):
                    yield code.span(1)
                code = _NEXT_IN_LIST.match(text, code.end())

    def _accounts(self, text: str) -> Iterator[tuple[int, int]]:
        for cue in self._cues["account"].finditer(text):
            if (name := _ACCOUNT.match(text, cue.end())) and not self._cues["not_account"].search(name[0]):
                yield name.span(name.lastindex or 0)

    def _plates(self, text: str) -> Iterator[tuple[int, int]]:
        after = (_SERIAL.match(text, cue.end()) for cue in self._cues["plate"].finditer(text))
        ends = (cue.start() for cue in self._cues["plate_after"].finditer(text))
        before = (_SERIAL_BEFORE.search(text, max(0, end - 9), end) for end in ends)
        for serial in {serial.end(): serial for serial in (*before, *after) if serial}.values():
            if not re.search(r"\d", serial[1]) or self._cues["unit"].match(text, serial.end()):
                continue
            letters = len(re.findall("[A-WYZＡ-Ｚ]", serial[1].upper()))
            # A trailer's has four places, and judgments often leave out its 挂.
            if letters < (4 if len(serial[1]) > 4 else 3 if text.startswith(_PLATE_ENDS, serial.end()) else 2):
                yield serial.span(1)

    def _homes(self, text: str) -> Iterator[tuple[int, int]]:
        """What follows the county, which stays: it decides jurisdiction and the rates of damages."""
        for cue in self._cues["home"].finditer(text):
            if self._is_seat(text, cue.end()):
                continue
            clause = _CLAUSE.match(text, cue.end())
            end = clause.end() if clause else cue.end()
            district = self._cues["district"].match(text, cue.end(), end)
            start = district.end() if district else cue.end()
            if any(len(word[0]) > 1 for word in self._cues["address_stop"].finditer(text, cue.end(), start)):
                continue  # 住处查获江苏省的发票
            stop = self._cues["address_stop"].search(text, start, min(end + 1, len(text)))
            end = self._street_end(text, start, min(stop.start(), end) if stop else end, whole=not stop)
            if end - start > 1 and (_NARROW if district else _NUMBERED).search(text, start, end):
                yield start, end - bool(self._cues["dwelling"].match(text, end - 1, end))
        for flat in self._cues["flat"].finditer(text):
            public = self._cues["public_place"].before(text, flat.start())
            if re.search(r"\d", flat[0][-5:]) and not public and not self._is_seat(text, flat.start()):
                yield flat.start(), flat.end() - 1

    def _street_end(self, text: str, start: int, end: int, whole: bool) -> int:
        """An address in the story runs on into other words, so it ends at its last part before a gap."""
        last = start
        for part in self._cues["street"].finditer(text, start, end):
            gap, numbered = text[last : part.start()], re.search(r"[\d×X*]", text[start:last])
            doing = last > start and look_up(gap[:2]).tag == "v" and not re.search(r"\d", text[last:end])
            if len(gap) > 10 or "的" in gap or doing or (numbered and not self._function.isdisjoint(gap)):
                break
            last = part.end()
        narrow = [part.end() for part in _NARROW.finditer(text, start, last)]
        if narrow and text.endswith(("路", "街"), 0, last) and not re.search(r"[\d×X*]", text[start:end]):
            return narrow[-1]  # a road with no number is nobody's home, and the story's words may end like one
        tail = text[last:end]
        return end if whole and last > start and len(tail) < 9 and self._is_part_of_name(tail) else last

    def _is_part_of_name(self, words: str) -> bool:
        return self._function.isdisjoint(words) and not any(look_up(word).tag in ("v", "f", "t") for word in cut(words))

    def _is_seat(self, text: str, at: int) -> bool:
        reach = max(0, at - _LONGEST_ENTRY)
        entry = max(reach, *(text.rfind(mark, reach, at) + 1 for mark in ("。", "\n", "，、")))
        clause = max(entry, text.rfind("，", entry, at), text.rfind(",", entry, at))
        seat = self._cues["seat"].search(text, clause, at)
        firm = (
            at - entry < 120
            and self._cues["company"].match(text, entry, at)
            and self._cues["listed"].search(text, entry, entry + 8)
        )
        return bool(seat or (firm and not self._cues["person"].search(text, entry + 8, at))) and not self._cues[
            "personal"
        ].search(text, entry, at)


def _numbered(text: str, spans: Iterable[tuple[int, int]], rule: str) -> Iterator[Edit]:
    """×××01, ×××02 and so on: one for each value, wherever else it stands, so that two cars stay two cars."""
    kept: list[tuple[int, int]] = []
    for start, end in sorted(set(spans), key=lambda span: (span[0], -span[1])):
        if text[start:end].strip("×*＊Xx区县市") and not (kept and start < kept[-1][1]):
            kept.append((start, end))
    if not kept:
        return
    values = list(dict.fromkeys(text[start:end] for start, end in kept))
    hidden = {value: _HIDDEN + (f"{n:02}" if len(values) > 1 else "") for n, value in enumerate(values, 1)}
    yield from (Edit(start, end, hidden[text[start:end]], rule) for start, end in kept)
    places = positions(text, values)
    for value in sorted(values, key=len, reverse=True):
        for start in places[value]:
            end = start + len(value)
            beside = text[start - 1 : start] + text[end : end + 1]
            alone = not re.search(r"[\dA-Za-z.元]", beside) and len(value) > (5 if value.isdigit() else 4)
            if alone or (text[start - 1 : start], text[end : end + 1]) == ("“", "”"):
                yield Edit(start, end, hidden[value], rule)
