"""From a reply as written to plain lower-case lines: no reasoning block, markup or JSON."""

import re
import unicodedata

from opencc import OpenCC

from casegen.law.cn.answers.tables import Tables
from casegen.law.shared import replies
from casegen.law.shared.other_notations import as_json
from casegen.law.shared.structures import JsonLines
from casegen.lexicon import Lexicons
from casegen.lexicon.cues import Cues, any_of

END = replies.END
OPTION = r"(?<![a-z])\(?[a-f](?:[.、):】\]]|选?项:?| (?=[\u4e00-\u9fff])|-(?=[\u4e00-\u9fff\d])) ?(?![a-z])"
_UNITS = {"years": "年", "months": "个月", "days": "天"}
_CIRCLED = re.compile("[①-⑳]")
_WIDE = ("│", "|"), ("，", ","), ("：", ":"), ("；", ";"), ("（", "("), ("）", ")")
_MARKUP = re.compile(
    r"```[a-z]*|[*`#\"“”「」‘’\u200b-\u200f\ufeff\ufe0f\u23e9-\u23fa\u2600-\u27bf\U0001f300-\U0001faff]+|'(?![s ])"
)
_COMMENT = re.compile(r" (?<=[\d\]罪] ) *# .*")
_BLANKS = re.compile(r"[^\S\n](?:[^\S\n]+|(?<! ))")
_IDLE_SPACE = re.compile(
    r" (?:(?=[ :=,;。、\n<\]】])|(?<=[:=、\n\[【】] )|(?<=\d )(?=[\u4e00-\u9fff])|(?<=[\u4e00-\u9fff] )(?=\d)"
    r"|(?<=[为是处成犯以刑役制第行] )(?=[\u4e00-\u9fff]))"
)
_UNWRITABLE = re.compile("[\0\ud800-\udfff]")  # OpenCC takes neither
_QUESTION = re.compile(r"^q\d?[.: ]*(.{2,20})\?\s+a\d?:", re.MULTILINE)
_BRACKETED_LENGTH = re.compile(r"\[(\d{1,3})\]\1?(?=个?月|年)")
_RAISED = re.compile("[¹²³⁰⁴-⁹]+")
_OTHER_ARROW = re.compile("[↝↠↣↦↪↳⇀⇉⇒⇛⇝⇢⇨⇾⟶⟹⟼⟾➔➙-➯➱-➾⤇⤏⤷⭢⮕»]")
_ARROW = re.compile(
    r"(?<![\d年月刑役 ]) {0,12}(?:→|(?<!\n)(?<!^)[▶►▸]|[-=—–~─]{1,2}>|——)|(?<=刑) ?→"
    r"|(?<=\d) ?→(?= ?[有拘])|(?<=[^\n])\n +[→└]─* ?|(?<=[名条期别型种罚])(?:\t+| [-–—] )|(?<=[a-z]{4}) — "
)
_PICKED = re.compile(r"([-~–至到][\d一二两三四五六七八九十]{1,3}(?:年|个?月)) ?→")  # from a range, the one term
_OFFERED = re.compile(
    rf"(?:^|(?<=[\s;,。:?]))-? ?({OPTION})((?:(?! ?{OPTION})[^\n;,。:]){{2,30}})(?::.*)?", re.MULTILINE
)
_YEARS_ABOVE = re.compile(r"(?<![a-z] )\b(?:years|年数): ?([\d.]+)(?:[,\n ]+(?:months|月数): ?(\d+))?(?=[,\n}]|$)")
_ROWS = {mark: re.compile(rf"(?m)^(.{{2,20}}{mark}.{{2,40}})\n(?=((?:.+\n?){{1,20}}))") for mark in ",\t"}
_CROSS = re.compile(replies.CROSS)
_CROSSED = re.compile(rf"[:|]? ?{replies.CROSS} ?")
_ALONE = re.compile(rf"[;,。]?\s?(?:\n|$|{OPTION})")
_NEXT_OPTION = re.compile(rf"[;,。]?\s?{OPTION}")
_LONE_OPTION = re.compile(rf"(?<=[:=\]】])(?=[(a-f]){OPTION}(?=[\u4e00-\u9fff\d])(?![^\n]*\n?{OPTION})")
_BRIEF = 300
_QUOTED_LINE = re.compile(r"^ *>[> ]*", re.MULTILINE)


class Tidier:
    def __init__(self, lexicons: Lexicons, cues: Cues) -> None:
        self._json = JsonLines(cues, _UNITS, ("guilt_label", "proof_label"))
        labels = cues.named("kind_key", "findings_label", "charge_label", "article_label", "term_label")
        self._label = cues.compile(labels + r"(?:\(.{1,9}\))?")
        self._tables = Tables(cues, self._label)
        label = "|".join(map(cues.source, ("kind_key", "charge_label", "article_label", "term_label")))
        self._unclosed = cues.compile(
            rf"(?<!罪)\((?:{label})\)(?![:|\n,。;]|$)|(?<![^\n])(?:{label})(?<![a-z])"
            rf"(?: +(?![ :|(=]|[年月]数?:)|\.{{3,}}|(?<=罪名)(?![是为应])(?=[^\n:\]]{{2,40}}{END}))"
        )
        self._quotation = cues["statute_quotation"]
        self._choice = cues.compile(
            rf"{cues.source('choice')}\(?(?P<letters>[a-f](?:[、,和 ]?[a-f]){{0,3}})(?![a-z]| [a-z])\)?"
        )
        self._simpler = {e.text: e.filled("simplified") for e in lexicons["answer_characters"].entries}
        self._traditional = re.compile(any_of(self._simpler))
        self._simplified = OpenCC("t2s").convert

    def letters(self, text: str) -> str:
        """Half-width, simplified and lower-case."""
        for wide, narrow in _WIDE:  # after these, most answers pass the quick check for being normalised
            text = text.replace(wide, narrow)
        if not unicodedata.is_normalized("NFKC", text):
            text = _CIRCLED.sub(lambda m: f"({ord(m[0]) - ord('①') + 1})", _RAISED.sub("", text))
            text = unicodedata.normalize("NFKC", text)
        return self._traditional.sub(lambda m: self._simpler[m[0]], self._simplified(_UNWRITABLE.sub("", text))).lower()

    def __call__(self, answer: str) -> str:
        text = as_json(replies.without_thoughts(answer))
        if "{" in text:
            text = self._json.replace(replies.unescaped(text))
            text = self._json.replace(text) if "{" in text else text  # one that was a string in another
        text = self.letters(replies.shortened(text.replace("\r", "")))
        text = _without_crosses(replies.without_tags(replies.without_crossed(text), "是", "否"))
        if "“" in text or '"' in text or "「" in text or ">" in text or "条 " in text:
            text = _QUOTED_LINE.sub("", self._quotation.remove(text))
        text = _OTHER_ARROW.sub("→", self._from_csv(text, "\t"))
        if any(mark in text for mark in "→▶►▸└>—–-\t"):
            text = _ARROW.sub(":", _PICKED.sub(r"\1,即", text))
        text = _BLANKS.sub(" ", _MARKUP.sub("", _COMMENT.sub("", text)).replace("_", " "))
        text = self._from_csv(_QUESTION.sub(r"\1:", _BRACKETED_LENGTH.sub(r"\1", text)), ",")
        text = self._with_colons(_YEARS_ABOVE.sub(_as_term, text) if "years" in text or "年数" in text else text)
        if "|" in text:
            text = self._tables(text)
        text = _IDLE_SPACE.sub("", text.replace("个\n月", "个月")).strip()
        return _LONE_OPTION.sub("", self._with_chosen_options(text) if "b" in text else text)

    def _with_colons(self, text: str) -> str:
        """A label may be set off by brackets, blanks or dots alone."""
        for label in reversed([*self._unclosed.finditer(text)] if len(text) < _BRIEF else ()):
            text = f"{text[: label.start()]}\n{label[0].strip('(). ')}:{text[label.end() :]}"
        return text

    def _from_csv(self, text: str, separator: str) -> str:
        """As a table, from a line that is nothing but labels to the next empty one."""
        for rows in _ROWS[separator].finditer(text) if separator in text and "\n" in text else ():
            if all(map(self._label.fullmatch, rows[1].split(separator))):
                table = f"{rows[1]}\n|-|\n{rows[2]}".replace(separator, "|")
                return text[: rows.start()] + table + text[rows.end(2) :]
        return text

    def _is_only_value(self, text: str, option: re.Match[str]) -> bool:
        """罪名:b)盗窃, where no list of options starts."""
        is_value = text[option.start() - 1 : option.start()] == ":" and self._label.before(
            text, len(text[: option.start()].rstrip(":)"))
        )
        return bool(is_value) and not _NEXT_OPTION.match(text, option.end())

    def _with_chosen_options(self, text: str) -> str:
        """Options that are only listed go, and a chosen letter becomes its option's words."""
        choice = [*self._choice.finditer(text)][-1:]
        start, end = choice[0].span("letters") if choice else (len(text), len(text))
        offered = (one for one in _OFFERED.finditer(text, 0, start) if not self._label.fullmatch(one[2]))
        listed = [one for one in offered if not self._is_only_value(text, one)]
        options = {one[1].strip("(")[0]: one[2] for one in reversed(listed)}
        if not {"a", "b"} <= options.keys() or not (choice or all(_ALONE.match(text, one.end()) for one in listed)):
            return text
        chosen = "、".join(options[letter] for letter in text[start:end] if letter in options)
        return f"{_OFFERED.sub('', text[:start])}\nanswer:{chosen}\n{_OFFERED.sub('', text[end:])}"


def _without_crosses(text: str) -> str:
    """After an item, a cross is a no."""
    if not _CROSS.search(text):
        return text
    return _CROSSED.sub(lambda cross: "|否," if cross[0][0] == "|" else ":否,", text)


def _as_term(found: re.Match[str]) -> str:
    return f"term:{found[1]}年" + (f"{found[2]}个月" if found[2] else "")
