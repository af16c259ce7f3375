"""Taking off what any model may wrap its reply in: reasoning blocks, escapes, tags and loops."""

import json
import re
from itertools import takewhile
from operator import eq

END = "<eoa>"
_LONG = 300
_FRAGMENT = 12
_MOST_ESCAPINGS = 3
_KEPT_AT_EACH_END = 10_000

_THOUGHT = r"(?:seed:)?(?:think|thinking|thought|reasoning|analysis|scratchpad|思考|思考过程)"
_THOUGHT_OPENS = re.compile(
    rf"<{_THOUGHT}>|\[think\]|◁think▷|<\|begin_of_thought\|>|<\|channel\|>analysis", re.IGNORECASE
)
_THOUGHT_CLOSES = re.compile(
    rf"</{_THOUGHT}>|\[/think\]|◁/think▷|<\|end_of_thought\|>|<\|channel\|>final(?:<\|message\|>)?", re.IGNORECASE
)
_SENTENCE = re.compile(r"(?<=[。\n])|(?<=[a-z]{4}\. )")
_WHOLE_ITEMS = re.compile(r"(?s).*罪|.*(?=[;；])")
_BOXED = re.compile(r"\\boxed\{((?:[^{}]|\{[^{}]{0,80}\}){0,120})\}")
_LATEX = re.compile(r"\\(?:text|mathrm|textbf)\{([^{}]{0,80})\}|\\[\[\]() ,]|\$")
_LATEX_ARROW = re.compile(r"\\(?:(?:long)?rightarrow|to|implies)\b")
_END_MARK = re.compile(r"[<\[]/?(?:eoa|e)[>\]]|</answer>|<\|(?:im_end|endoftext|end|return|eot_id)\|>|</s>")
_TAG = re.compile(r"(?<!<)<(?!eoa>)(/?)([a-z_\u4e00-\u9fff]{1,20})(?: (?:unit|单位)=.(\w{1,6}).)? ?/?>")
_STYLE = re.compile(r"</?(?:b|i|u|em|strong|mark|span|font|code|table|thead|tbody)(?: [^<>\n]{0,80})?>")
_HTML_ROW = re.compile(r"\s?<tr>((?:\s*<t[dh]>[^<>]*</t[dh]>)+)\s*</tr>")
_HTML_CELL = re.compile(r"<t[dh]>([^<>]*)")
_ESCAPED = re.compile(r'\{(?:\s|\\{1,4}[nrt])*\\{1,7}["\']')
_ESCAPE = re.compile(r'\\(?:["\\/nrt]|u(?![dD][89a-fA-F])[0-9a-fA-F]{4})')
_FOOTNOTE = re.compile(r"(?<=[\d条款项罪年月刑。》)])(?:[\[【]\^?\d{1,2}[\]】])+|<sup>.{0,9}?</sup>")
_STRUCK_OUT = re.compile(r"~~[^~\n]{1,60}~~")
CROSS = "[❌✘✗✖🚫]\ufe0f?"
_MAY_BE_CROSSED = re.compile(r"[❌✘✗✖🚫☐□■~\[]")
_CROSSED_ITEM = re.compile(rf"(?m)^[-*+•\d. ]*(?:{CROSS}|\[ \])[^\n✅✔✓]*|[☐□] ?(?:[a-f][ .、]+)?[^\s☐□☑☒■]*|\[x\]|■")
_TICKS = "✅✔✓√"
_TICKED = re.compile(rf"([:|] ?)([{_TICKS}❌✘✗×])\ufe0f?(?= ?(?:[|\n]|$))")


def unescaped(text: str) -> str:
    """JSON may come as a string, with its quotation marks escaped."""
    for _ in range(_MOST_ESCAPINGS):
        if not _ESCAPED.search(text) or text.lstrip().startswith('{"'):
            break
        text = _ESCAPE.sub(lambda escape: str(json.loads(f'"{escape[0]}"')), text.replace("\\'", '"'))
    return text


def without_tags(text: str, yes: str, no: str) -> str:
    """LaTeX, XML, footnote marks, struck-out text and ticks go, or become words."""
    if "\\" in text:
        text = _LATEX.sub(r"\1", _BOXED.sub(rf"\n<answer>\1{END}", _LATEX_ARROW.sub(":", text))).replace("\\n", "\n")
    if "<" in text or "[" in text or "【" in text:
        text = _END_MARK.sub(END, _FOOTNOTE.sub("", text))
        text = _HTML_ROW.sub(_as_table_row, _STYLE.sub("", text))
        text = _TAG.sub(_tag_as_label, text)
    if "~~" in text:
        text = _STRUCK_OUT.sub("", text)
    return _TICKED.sub(lambda m: m[1] + (yes if m[2] in _TICKS else no), text)


def without_crossed(text: str) -> str:
    """Less the items that are struck out, crossed out or left unticked."""
    return _CROSSED_ITEM.sub("", _STRUCK_OUT.sub("", text)) if _MAY_BE_CROSSED.search(text) else text


def without_thoughts(text: str) -> str:
    """A block that was cut off takes the rest of the text; one whose opening tag was in the prompt, the start."""
    if not ("<" in text or "[" in text or "◁" in text):
        return text
    *closed, last = _THOUGHT_CLOSES.split(text)
    kept = [piece[: opening.start()] for piece in closed if (opening := _THOUGHT_OPENS.search(piece))]
    return "\n".join([*kept, _THOUGHT_OPENS.split(last, maxsplit=1)[0]])


def shortened(text: str) -> str:
    """A loop says nothing new, and a verdict stands near one end."""
    if len(text) <= _LONG:
        return text
    seen: set[str] = set()
    sentences = []
    for sentence in _SENTENCE.split(_without_last_rounds(text)):
        if len(sentence) < 30 or sentence not in seen:
            seen.add(sentence)
            sentences.append(sentence)
    if len(last := sentences[-1].strip()) >= _FRAGMENT and any(last in earlier[:-2] for earlier in sentences[:-1]):
        sentences.pop()  # the loop's last round, cut short
    if len(text := "".join(sentences)) <= 2 * _KEPT_AT_EACH_END:
        return text
    head, tail = text[:_KEPT_AT_EACH_END], text[-_KEPT_AT_EACH_END:]
    return "".join([*_SENTENCE.split(head)[:-1], "\n", *_SENTENCE.split(tail)[1:]])


def _without_last_rounds(text: str) -> str:
    """A list that loops until it is cut off ends with a whole item of its second round."""
    period = len(text) - _FRAGMENT - text.rfind(text[-_FRAGMENT:], 0, -1)
    backwards = text[: -_KEPT_AT_EACH_END - 1 : -1]
    repeated = sum(takewhile(bool, map(eq, backwards, backwards[period:])))
    if repeated < 2 * period or _SENTENCE.search(text, len(text) - period + 1):
        return text
    second = len(text) - repeated
    found = _WHOLE_ITEMS.match(text, second, second + period)
    return text[: found.end()] if found else text


def _as_table_row(row: re.Match[str]) -> str:
    return f"\n|{'|'.join(_HTML_CELL.findall(row[1]))}|" + "\n|-|" * ("</td>" not in row[1])


def _tag_as_label(tag: re.Match[str]) -> str:
    closing, name, unit = tag.groups()
    return "\n" if closing or name == "br" else f"\n{name}({unit}):" if unit else f"\n{name}:"
