"""From a reply as written to plain lower-case lines: no reasoning block, markup or JSON."""

import re
import unicodedata

from casegen.law.english.answers.tables import Tables
from casegen.law.english.answers.terms.lengths import respelt
from casegen.law.english.answers.words import Words
from casegen.law.shared import replies
from casegen.law.shared.other_notations import as_json
from casegen.law.shared.structures import JsonLines
from casegen.lexicon.cues import Cues

_UNITS = {"years": " years ", "months": " months ", "days": " days "}
_MARKS = str.maketrans({"’": "'", "‘": "'", "_": " ", "\r": None, "。": ".", "、": ",", **dict.fromkeys("–‐‑−", "-")})
_MARKUP = re.compile(r"```[a-z]*|[*`#\"“”\u200b-\u200f\ufeff\ufe0f\u2600-\u27bf\U0001f300-\U0001faff]+|^[> ]+", re.M)
_BRACKETED_LABEL = re.compile(r"\[([a-z ]{3,30})\]:?")
_ABBREVIATION = re.compile(
    r"\b(mrs?|ms|dr|vs?|nos?(?=\. ?\d)|approx|cf|ch|pt|app|cmt|max|min|e\.g|i\.e|u\.s(?!\. ?[cs])"
    r"|(?:mos?|yrs?)(?=\. (?:bop|in |of |to |imprison|prison|custody|supervis|probation|t?sr\b|[(+])))\."
)
_ARROW = re.compile(r" ?(?:[→⇒⟶]|[-=]{1,2}>) ?")
_DASH = re.compile(r"(?<=\d) ?(?:—|--) ?(?=\d)")
_BLANKS = re.compile(r"[^\S\n]+")
_IDLE_SPACE = re.compile(r" (?=[:,;\n])|(?<=[:\n]) ")
_ITEM = re.compile(r"^(?:[-•·+]|\(?\d{1,2}[.)]|\(?(?:[a-e]|[ivx]{1,4})[.)]) (?=\S)", re.M)
_BARE = r"(?:[a-z]?\(|;|\.?(?:\n|$)|,? and |, ?(?!u\.? ?s|united))"
_JSON_RANGE = re.compile(
    r'(?P<key>(?:range|guidelines?|sentence|term|months)"\s*:\s*)(?:\[|\{\s*"(?:min|low|from)\w*"\s*:)\s*(?P<low>\d+)\s*,'
    r'\s*(?:"(?:max|high|upper|to)\w*"\s*:\s*)?"?(?P<high>\d+|life)"?(?:\s*,\s*"unit"\s*:\s*"\w+")?\s*[]}]',
    re.IGNORECASE,
)
_JSON_ENDS = re.compile(
    r'"(?P<key>(?:range|guidelines?)\w*?)_?(?:min|low)(?!\w*year)\w*"\s*:\s*(?P<low>\d+)\s*,'
    r'\s*"(?P=key)_?(?:max|high|upp)\w*"\s*:\s*"?(?P<high>\d+|life)"?',
    re.IGNORECASE,
)
_ENDS_APART = re.compile(
    r"\b(?:(?:low(?:er)? (?:end|bound)|bottom|minimum) of [a-z ]{0,28}range|(?:guidelines?|range) (?:min|low)\w*)"
    r":(\d+)(?: months)?\n+(?:• )?"
    r"(?:(?:(?:high|upper) (?:end|bound)|top|maximum) of [a-z ]{0,28}range|(?:guidelines?|range) (?:max|high)\w*):"
)
_PAIR = re.compile(r"\b((?:range|guidelines?)(?: months)?'?[:=])[(\[](\d+), ?(\d+)[)\]]")
_BOXED_NUMBER = re.compile(r"(\\boxed\{[\d.]+)\}(?:\$|\\\))?\s(months|years)")
_VALUE_AND_UNIT = re.compile(r"(?<=\n)(?:value|length|duration|amount):([\d.]+)\n+units?:([a-z]+)")  # YAML
_CSV = re.compile(r"^([a-z ]{1,30}(?:,[a-z][a-z ]{0,30})+)\n+(.+)", re.M)
_KIND = re.compile(r"^kind:(.+)\n(.+)", re.M)  # as JsonLines writes a term's kind, before its length
_CROSS_AFTER = re.compile(rf"(?<=[a-z)]) ?{replies.CROSS}")
ITEM = "• "


class Tidier:
    def __init__(self, cues: Cues, labels: str) -> None:
        self._json = JsonLines(cues, _UNITS, ("range_label", "other_label", "status_label"))
        self._tables = Tables(Words(cues), labels)
        self._parenthesis = cues["parenthesis"]
        self._bare_article = cues.compile(rf"{cues.source('article_label')}:(?=(?P<number>\d+){_BARE})")

    def __call__(self, answer: str) -> str:
        text = _BOXED_NUMBER.sub(r"\1 \2}", as_json(replies.without_thoughts(answer)))
        if "{" in text:
            text = _JSON_ENDS.sub(r'"range": [\g<low>, "\g<high>"]', replies.unescaped(text))
            text = self._json.replace(_JSON_RANGE.sub(_range_as_text, text))
        text = unicodedata.normalize("NFKC", replies.shortened(text).replace("½", ".5")).lower()
        text = replies.without_tags(replies.without_crossed(text), "yes", "no").replace(replies.END, "\n\n")
        text = _CROSS_AFTER.sub(":rejected ", text.translate(_MARKS))
        text = _BLANKS.sub(" ", _MARKUP.sub("", _ARROW.sub(":", _DASH.sub("-", text))))
        text = _ABBREVIATION.sub(lambda found: found[1].replace(".", ""), _BRACKETED_LABEL.sub(r"\1:", text))
        text = _CSV.sub(_row_as_lines, text)
        if "|" in text:
            text = self._tables(text)
        text = _KIND.sub(r"\2 \1", _ITEM.sub(ITEM, _IDLE_SPACE.sub("", text).strip()))
        text = respelt(self._parenthesis.remove(text))
        text = _PAIR.sub(r"\1\2-\3", _ENDS_APART.sub(r"range:\1-", _VALUE_AND_UNIT.sub(r"\1 \2", text)))
        for label in reversed([*self._bare_article.finditer(text)]):
            sign = "§§ " if len(label["number"]) > 2 else "articles "
            text = text[: label.end()] + sign + text[label.end() :]
        return text


def _row_as_lines(table: re.Match[str]) -> str:
    heads, cells = table[1].split(","), table[2].split(",")
    return "\n".join(map(":".join, zip(heads, cells, strict=True))) if len(heads) == len(cells) else table[0]


def _range_as_text(found: re.Match[str]) -> str:
    unit = " years" if "year" in found[0].lower() else " months" if "month" in found[0].lower() else ""
    return f'{found["key"]}"{found["low"]}-{found["high"]}{unit}"'
