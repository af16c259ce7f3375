"""Points and periods of time, as opposed to durations, prices and numbers."""

import re

from casegen.core.mention import Mention
from casegen.lexicon import Lexicons
from casegen.lexicon.cues import WordCues
from casegen.lexicon.first_characters import scanner

_DIGIT = "0-9０-９"
_NUMERAL = "〇○ＯО零一二三四五六七八九十两"
_BLANK = "某×XxＸｘ*＊"
_NUMBER = f"(?:[{_DIGIT}][{_DIGIT}Ol]?|l[{_DIGIT}l]|[{_NUMERAL}廿]{{1,3}})"  # typists put O and l for 0 and 1
_YEAR = f"(?:19|20|１９|２０)[{_DIGIT}{_BLANK}Ol]{{2}}|[一二][九〇○ＯОO0零][{_NUMERAL}O0]{{2}}|[{_BLANK}]{{4}}"
_LONE_DAY = re.compile(f"{_NUMBER}日(?![内后起以])")
_LONE_NUMBER = re.compile(f"{_NUMBER}[月日时点]")
_TITLE_END = re.compile("[^《》，。]{0,40}》")


def _time_pattern(cues: WordCues) -> str:
    word = cues.pattern
    link, daypart = word("range"), word("daypart", "short_daypart")
    count = f"(?:{_NUMBER}(?:(?:[、,，或]|{link}){_NUMBER})?|[{_BLANK}]{{1,2}})"
    year = f"(?:{word('calendar')}?(?:(?:{_YEAR}) ?年度?|{word('year')}))"
    month = f"(?:{word('calendar')}?(?:{count} ?月份?|{word('month')}份?))"
    day = f"(?:{count} ?(?:日|号(?![楼房室门栋院线店]))|初{_NUMBER}日?)"
    part = f"(?:的?(?:(?!{word('not_season')}|(?<=月)初[{_NUMERAL}](?![天个名])){word('season')}){{1,2}})"
    some_day = f"(?:(?:{word('about')}|[前后中])?的?(?:{word('some_day')}(?<!个)|[一某]个(?={word('daypart')})))"
    minutes = f"(?:{_NUMBER}[多余]?分钟?(?:{_NUMBER}秒)?|[{_DIGIT}]{{2}}(?=许|左右)|半|整)"
    digital = f"[{_DIGIT}]{{1,2}}(?:[:：][0-5][{_DIGIT}]){{1,2}}(?![{_DIGIT}])[时分]?"
    clock = f"(?:(?:大?约)?(?:{count} ?[时点](?![{_DIGIT}]*[克元])多?钟?{minutes}?多?钟?|{digital}))"
    hour = f"(?:的?{daypart}{{1,2}}的?{clock}|的?{word('daypart')}|{daypart}(?![餐饭已])|{clock})"
    later = f"[{_NUMERAL}{_DIGIT}几数]{{1,3}}(?:天|日|个月)[之以]?后(?:的一天|(?=的?{daypart}))"
    numeric = "(?:19|20)[0-9]{2}[-./][01]?[0-9][-./][0-3]?[0-9](?![0-9])"
    calendar = f"(?:{year}{part}?{month}?|{month}){part}?{day}?{some_day}?"
    date = f"(?:{calendar}|{numeric}|{word('day')}{{1,2}}|{later})"
    when = f"(?:(?:左右|[ ，,](?={clock}))?{hour}|[{_DIGIT}]{{1,2}}许时?)"
    ending = f"(?:{word('about')}(?![某可多诺接隔])){{0,2}}"
    first = f"(?:{date}{when}?|(?:{_NUMBER}日|[一某][天日]){hour}|{hour}){ending}"
    further_days = f"(?:(?<=[日许时分午晨晚])[、和及或]{_NUMBER}日(?![内元]){some_day}?{hour}?{ending})*"
    last = f"(?:(?:{date}|{day}){hour}?|{hour}|[年月][底初末]|{word('open_end')}){ending}"
    return f"{first}{further_days}(?:起?{link}{last})?"


class TimeFinder:
    def __init__(self, lexicons: Lexicons) -> None:
        cues = WordCues(lexicons["mention_time_words"])
        # Before a mark, a number opens a time only as in 3、4月 or 2015.3.6.
        first_of_two = f"(?=[、,， 或至到~～—－-])(?:[、,，或]|{cues.pattern('range')})?{_NUMBER}? ?[年月日号时点]"
        self._openings = scanner(
            f"[{_DIGIT}{_NUMERAL}几数{_BLANK}]{{1,8}}(?=[年月日时点天:：]|个月|{first_of_two}|(?<=[0-9]{{4}})[-./])"
            f"|{cues.pattern('year', 'month', 'day', 'daypart', 'calendar')}"
            f"|{cues.pattern('short_daypart')}(?=[{_DIGIT}{_NUMERAL}])"
        )
        self._time = re.compile(_time_pattern(cues))
        self._before_duration = (*cues.tuple("before_duration"), "年", "零", "又", "第")
        self._after_number = re.compile(f"{cues.pattern('after_number')}|第[{_DIGIT}]+号")
        self._not_a_time = re.compile(
            f"[{_NUMERAL}]+[点时]|[{_BLANK}]+[时点月].?|{_NUMBER}点[{_DIGIT}]*|[{_DIGIT}]+[:：][{_DIGIT}]+"
            f"|.|{cues.pattern('not_alone')}"
        )

    def find(self, text: str) -> list[Mention]:
        found, done = [], 0
        for opening in self._openings(text):
            if opening.end() > done and (match := self._match(text, max(done, opening.start()), opening.end())):
                done = match.end()
                found.append(Mention(match.start(), done, "time"))
        return found

    def _match(self, text: str, start: int, end: int) -> re.Match[str] | None:
        match = self._time.match(text, start)
        if match is None and end - start > 4 and text.startswith("年", end):
            match = self._time.match(text, end - 4)  # the year touches a name or a list number: 王某12015年
        elif match is None and text[start] in _BLANK and (number := text[start:end].lstrip(_BLANK)):
            index = number.isdecimal() and text.startswith("月", end) and len(number) < 4 and int(number) > 12
            match = self._time.match(text, end - len(number) + index)
            if match and _LONE_NUMBER.fullmatch(match[0]):
                return None  # 殴打王某1时
        elif match is None and text[start - 1 : start] in ("于", "。"):
            match = _LONE_DAY.match(text, start)
        return match if match and self._is_time(text, match) else None

    def _is_time(self, text: str, match: re.Match[str]) -> bool:
        start, end = match.span()
        if self._not_a_time.fullmatch(match[0]) or (match[0][0] == "第" and text.startswith("起", end)):
            return False
        if match[0][-1] in "年度" and self._after_number.match(text, end):
            return False
        if _LONE_NUMBER.fullmatch(match[0]):
            return not (text.endswith(self._before_duration, 0, start) or text.startswith("内", end))
        return not (_TITLE_END.match(text, end) and "《" in text[max(0, start - 60) : start])
