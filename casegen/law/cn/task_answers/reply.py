"""From a reply as written to the plain lines that hold its conclusion."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from casegen.lang.zh.numerals import NUMERALS
from casegen.law.cn.answers.tidy import Tidier
from casegen.law.shared.replies import without_crossed, without_thoughts
from casegen.lexicon import Lexicons
from casegen.lexicon.cues import Cues

_LONGEST = 20_000
_FENCED = re.compile(r"```[a-z]*\s*([\[{].*?)```", re.DOTALL)
_MARKUP = re.compile(r"```[a-z]*|[*`#\u200b-\u200f\ufeff]+|\\(?:boxed|text|mathrm|textbf)|\\[\[\]() ,]|[${}]")
_TAG = re.compile(r"</?(?:answer|final|eoa|s|br ?/?)>|<\|[a-z_]+\|>")
_TABLE_RULE = re.compile(r"^[-:| ]+$", re.MULTILINE)
_IDLE_SPACE = re.compile(r"(?<![a-z\d]) | (?![a-z\d])")
_MARKER = re.compile(r"^(?:[->•·|]|[(\[【]?(?:\d{1,2}|[一二三四五六七八九十]{1,2})(?:[)\]】、:|]|\.(?!\d)))+")
# Sums and articles' numbers, in figures, in words or in both: 5,800.00, 5.8万, 1万2千, 一千一百六十五.
_ARABIC = r"[0-9]{1,3}(?:,[0-9]{3}){1,4}(?![0-9])(?:\.[0-9]{1,6})?|[0-9]{1,13}(?:\.[0-9]{1,6})?"
WHOLE = rf"(?:[0-9]{{1,4}}|[{NUMERALS}]{{1,9}})"
FIGURE = rf"(?:(?:{_ARABIC})(?:[百千万亿]{{1,2}}(?:零?(?:{_ARABIC}))?){{0,3}}|[{NUMERALS}][{NUMERALS}万亿]{{0,20}})"


class ReplyCleaner:
    def __init__(self, lexicons: Lexicons) -> None:
        self.cues = Cues(lexicons["answer_task_cues"], column="role", lower=True)
        self.letters = Tidier(lexicons, self.cues).letters
        self._conclusion = self.cues.compile(rf"(?:^|(?<=[\n。])){self.cues.named('conclusion', 'summary')}")

    def plain(self, answer: str) -> str:
        """Half-width and lower-case, without reasoning block or markup. JSON becomes lines of `key:value`."""
        text = (
            self.letters(_without_json(without_reasoning(answer))[-_LONGEST:]).replace("\r", "").replace("\\times", "×")
        )
        text = _TABLE_RULE.sub("", _MARKUP.sub("", _TAG.sub("\n", without_crossed(text))))
        return self.cues["excluded_list"].remove(_IDLE_SPACE.sub("", re.sub(r"[^\S\n]+", " ", text))).strip()

    def rules_out(self, text: str, start: int, end: int) -> bool:
        return bool(self.cues["denial"].before(text, start) or self.cues["denial_after"].match(text, end))

    def parts(self, answer: str) -> list[str]:
        """Where to look, in turn: after each label of a conclusion, the last first, and then everywhere."""
        text = self.plain(answer)
        labels = [*self._conclusion.finditer(text)][:-4:-1]
        return [*(text[one.end() :] for one in labels if not (one["summary"] and _remarks(text, one.start()))), text]


def _remarks(text: str, at: int) -> bool:
    """One last line after a list remarks on the list, and does not replace it."""
    return "\n" not in text[at:] and sum(is_item(line) or line[:1] == "《" for line in text[:at].split("\n")) > 1


def is_item(line: str) -> bool:
    return bool(_MARKER.match(line))


def without_reasoning(answer: str) -> str:
    """The reply less its reasoning block."""
    return without_thoughts(answer).strip()


def items(text: str) -> list[str]:
    """The lines, less their bullets and numbers."""
    return [item for line in text.split("\n") if (item := _MARKER.sub("", line.strip()).strip())]


def _without_json(text: str) -> str:
    def flattened(source: str) -> str:
        if source.startswith(("{", "[")):
            with suppress(ValueError, RecursionError):
                return "\n".join(_lines(json.loads(source, strict=False), ""))
        return source

    return _FENCED.sub(lambda fenced: f"\n{flattened(fenced[1])}\n", flattened(text))


def _lines(value: Any, key: str) -> Iterator[str]:
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _lines(inner, name)
    elif isinstance(value, list):
        for inner in value:
            yield from _lines(inner, key)
    elif value is not None:
        yield f"{key}:{value}" if key else str(value)
