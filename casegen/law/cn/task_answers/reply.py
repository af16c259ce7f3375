"""From a reply as written to the plain lines that hold its conclusion."""

import re

from casegen.lang.zh.numerals import NUMERALS
from casegen.law.cn.answers.tidy import Tidier
from casegen.law.cn.task_answers.records import Records
from casegen.law.shared.replies import CROSS, without_crossed, without_thoughts
from casegen.lexicon import Lexicons
from casegen.lexicon.cues import Cues

_LONGEST = 20_000
_SIGNS = [
    (re.compile(pattern, re.MULTILINE), sign)
    for pattern, sign in (
        (r"\\times|\\cdot|(?<=[\d元)%】]) ?[*x] ?(?=[\d(])", "×"),
        (r"\\div", "÷"),
        (r"\\approx", "≈"),
        (r"\\[dt]?frac\{([^{}]{1,40})\}\{([^{}]{1,40})\}", r"\1÷\2"),
        (r"\\(?=%)|\\left|\\right(?!arrow)|\r", ""),
        (r"[-=]>|[⇒⟶➔➜➡]|\\(?:to|rightarrow)", "→"),
        (r"^ *(?:[*+] |[✅✔✓☑📌🔹]\ufe0f?)", "-"),
        (rf"^[#* ]*{CROSS}(?=[* ]*[不未无排已])", ""),  # before a heading, which says the same
        (r"^ *※", "注:"),
        (r"\n\n?(?=或)", ","),
        (r"\n{3,}", "\n\n"),
    )
]
_MARKUP = re.compile(r"```[a-z]*|[*`#\u200b-\u200f\ufeff]+|\\(?:boxed|text|mathrm|textbf)|\\[\[\]() ,]|[${}]")
_TAG = re.compile(r"</?(?:answer|final|eoa|s|br ?/?)>|<\|[a-z_]+\|>")
_TABLE_RULE = re.compile(r"^[-:| ]+$", re.MULTILINE)
# What a heading governs: the rest of its line, or else the list or the paragraph below it.
_HEADING = r"(?<![^\n])(?:-(?=.*:)|[>(\[【]|\(?[0-9一二三四五][.、)])*{}(?:\([^()\n]{{1,20}}\))?[\]】]?"
_SECTION = (
    r"(?::?\n*?(?:(?:\n[-•|].*)+|(?:\n+\(?\d{1,2}[.、)].*(?:\n-.*)*)+|(?:\n《.*)+|\n.+(?:\n[^\n:]+。(?![^\n]))*)"
    r"|[:\]】].+)"
)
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
        self._records = Records(self.cues, self.letters)
        self._conclusion = self.cues.compile(rf"(?:^|(?<=[\n。])){self.cues.named('conclusion', 'summary')}")
        self._excluded, self.remark = (
            self.cues.compile(_HEADING.format(self.cues.source(role)) + _SECTION)
            for role in ("excluded_head", "remark_head")
        )

    def plain(self, answer: str) -> str:
        """Half-width and lower-case, without reasoning block, markup, tables or JSON."""
        text = self.letters(self._records.without_json(without_reasoning(answer))[-_LONGEST:])
        for pattern, sign in _SIGNS:
            text = pattern.sub(sign, text)
        text = _MARKUP.sub("", _TAG.sub("\n", without_crossed(text)))
        text = self._records.without_heads(_IDLE_SPACE.sub("", re.sub(r"[^\S\n]+", " ", text)))
        return self._excluded.remove(_TABLE_RULE.sub("", text)).strip()

    def remarks_last(self, text: str) -> list[str]:
        """Where to look, in turn: outside the remarks, and then everywhere."""
        return [*dict.fromkeys((self.remark.remove(text).strip(), text))]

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
