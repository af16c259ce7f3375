"""Whether an answer gives one of the accepted texts, names the right court and no other, or uses a keyword."""

import re
from collections.abc import Iterator, Sequence

from casegen.lang.zh.numerals import read_number
from casegen.law.cn.task_answers.reply import FIGURE, ReplyCleaner, items, without_reasoning

_MARKS = re.compile(r"[\s。.,;!\"'“”‘’「」【】\[\]]")
_NEXT_COURT = re.compile(r"(?<=法院)\n(?=\w{2,10}法院$)", re.MULTILINE)  # a list of courts is a choice
_COUNTED = re.compile(rf"({FIGURE})(?=[元条款项倍%])")
_TITLE_MARKS = re.compile(r"[\s《》〈〉<>\"'“”‘’]")


class TextMatcher:
    def __init__(self, cleaner: ReplyCleaner) -> None:
        self._cleaner, cues = cleaner, cleaner.cues
        self._filler, self._province, self._lead = cues["court_filler"], cues["province_ending"], cues["court_lead"]
        self._court, self._other_remedy = cues["appeal_court"], cues["other_remedy"]
        self._keyword_filler, self._conclusion = cues["keyword_filler"], cues["court_conclusion"]
        self._unnamed = cues.compile(f"(?:{cues.source('court_lead')}|{cues.source('unnamed_court')})")

    def gives(self, answer: str, accepted: Sequence[str]) -> bool:
        wanted = {_MARKS.sub("", self._cleaner.plain(one)) for one in accepted}
        return any(_MARKS.sub("", part) in wanted for part in self._cleaner.parts(answer))

    def names_court(self, answer: str, accepted: Sequence[str], question: str) -> bool | None:
        """Judged on the first line that names a court of appeal; None if there is none.

        A court that the question itself names is the one that tried the case, and no rival.
        """
        names = [self._folded(self._cleaner.letters(one)) for one in accepted]
        any_province = not any(map(self._province.search, names))
        names += [self._province.remove(name) for name in names]
        right, asked = re.compile("|".join(map(re.escape, names))), self._folded(question)
        for part in self._places(answer):
            lines = "\n".join(map(self._folded, items(self._other_remedy.remove(part))))
            for line in _NEXT_COURT.sub("、", lines).split("\n"):
                found = [one.span() for one in right.finditer(line) if self._opens(line, one.start(), any_province)]
                verdicts = [True for span in found if not self._cleaner.rules_out(line, *span)]
                verdicts += [False for end in self._named(line, asked) if not any(a < end <= b for a, b in found)]
                if verdicts:
                    return all(verdicts)
        return None

    def _places(self, answer: str) -> Iterator[str]:
        """Where to look, in turn. A correction or a "therefore" overrules the courts that came before it."""
        for whole in self._cleaner.parts(answer):
            for part in self._cleaner.remarks_last(whole):
                yield from (part[one.end() :] for one in [*self._conclusion.finditer(part)][-1:])
                yield part

    def _folded(self, text: str) -> str:
        return self._filler.remove(text).replace("中院", "中级法院").replace("高院", "高级法院")

    def _opens(self, line: str, at: int, any_province: bool) -> bool:
        """鞍山 is not the place that 马鞍山 names, and a court of another province is another court."""
        if any_province and self._province.before(line, at):
            return True
        return not at or not line[at - 1].isalpha() or bool(self._lead.before(line, at))

    def _named(self, line: str, asked: str) -> list[int]:
        """Where each court of appeal that has a name of its own ends."""
        ends = []
        for court in self._court.finditer(line):
            start = court.start()
            generic = not start or not line[start - 1].isalpha() or self._unnamed.before(line, start)
            denied = any(self._cleaner.rules_out(line, at, court.end()) for at in range(max(start - 8, 0), start))
            if not (generic or denied or line[max(start - 2, 0) : court.end()] in asked):
                ends.append(court.end())
        return ends

    def missed_keywords(self, answer: str, keywords: Sequence[str]) -> list[str]:
        text = self._in_one_spelling(self._cleaner.plain(answer))
        verbatim = without_reasoning(answer)  # a keyword may be part of a number or title that folding changes
        return [
            keyword
            for keyword in keywords
            if not (_holds(text, self._in_one_spelling(self._cleaner.plain(keyword))) or _holds(verbatim, keyword))
        ]

    def _in_one_spelling(self, text: str) -> str:
        return _COUNTED.sub(_in_figures, self._keyword_filler.remove(_TITLE_MARKS.sub("", text)))


def _in_figures(found: re.Match[str]) -> str:
    number = read_number(found[0])
    return found[0] if number is None else f"{number.normalize():f}"


def _holds(text: str, keyword: str) -> bool:
    """800元 is not in 5800元."""
    before, after = r"(?<![0-9])(?<![0-9]\.)" * keyword[:1].isdecimal(), "(?![0-9])" * keyword[-1:].isdecimal()
    return bool(re.search(before + re.escape(keyword) + after, text))
