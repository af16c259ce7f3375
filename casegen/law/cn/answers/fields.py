"""The labelled parts of an answer, such as `罪名:…` and `[刑期]…<eoa>`."""

import re
from typing import NamedTuple

from casegen.law.cn.answers.tidy import END
from casegen.law.cn.layout import end_of
from casegen.lexicon.cues import Cues

ITEM = r"(?:[-•·+] ?|\(?\d{1,2}[.、)](?!\d) ?|\d[.、](?=\d{1,2}[年个])|\(?[一二三四五六七八九][、)] ?)"
_KINDS = ("kind_key", "findings_label", "charge_label", "article_label", "term_label", "answer_label", "case_label")
_REMARK_REACH = 10
BLOCK = re.compile(rf"[^\n]*(?:\n{{1,2}}{ITEM}[^\n]*)*")
_PARAGRAPH = re.compile(rf"[^\n]*(?:\n[^\n]+|\n\n{ITEM}[^\n]*)*")
_OPENING = re.compile(rf"(?:{END}|[\s:?])*")
_QUALIFIER = re.compile(r"\n[\u4e00-\u9fff]{1,4}(?<!罪)\Z")
_LINE_START = re.compile(rf"{ITEM}?")


class Field(NamedTuple):
    kind: str
    label_start: int
    start: int
    end: int
    unit: str
    in_sentence: bool  # 罪名是…, as opposed to 罪名:…


class FieldFinder:
    def __init__(self, cues: Cues) -> None:
        unit = rf"(?:[ /]?\(?(?:in |单位:)?{cues.named('years', 'months', 'days')}数?\)?|\([^()\n]{{1,12}}\))?"
        closer = f"[\\]】]:?|\\):|:|=|\n|{cues.source('copula')}"
        self._label = cues.compile(f"{cues.named(*_KINDS)}{unit}(?P<closer>{closer})")
        self._other_label = cues["other_label"]

    def __call__(self, text: str) -> tuple[str, list[Field]]:
        """The fields, and the text less any further case that the model made up and went on to judge."""
        labels = [found for found in self._label.finditer(text) if _is_label(text, found)]
        fields: list[Field] = []
        answered: set[str] = set()
        next_case = 0
        for number, label in enumerate(labels, 1):
            kind = next(kind for kind in _KINDS if label[kind])
            if kind == "case_label":
                if fields and not next_case and label["closer"] == ":" and _opens_case(text, label.start()):
                    answered, next_case = {field.kind for field in fields if field.end > field.start}, label.start()
                continue
            if kind in answered:
                return text[:next_case], [field for field in fields if field.start < next_case]
            if kind != "findings_label" and self._other_label.before(text, label.start()):
                continue
            limit = _start_of(text, labels[number], label.end()) if number < len(labels) else len(text)
            fields.append(_field(text, kind, label, limit))
        return text, fields


def _start_of(text: str, label: re.Match[str], earliest: int) -> int:
    """At the head of a line, a label takes the words that qualify it: 候选罪名."""
    found = _QUALIFIER.search(text, max(earliest - 1, label.start() - 5), label.start())
    return found.start() + 1 if found and label["closer"] == ":" else label.start()


def _field(text: str, kind: str, label: re.Match[str], limit: int) -> Field:
    start = end_of(_OPENING, text, label.end(), limit)
    below = "\n" in text[label.end() - 1 : start]
    end = end_of(_PARAGRAPH if below else BLOCK, text, start, limit)
    if (mark := text.find(END, start, end)) >= 0:
        end = mark
    unit = "years" if label["years"] else "days" if label["days"] else "months"
    return Field(kind, label.start(), start, end, unit, _in_sentence(label))


def field_at(fields: list[Field], at: int, kinds: tuple[str, ...]) -> Field | None:
    for field in fields:
        if field.start <= at < field.end and field.kind in kinds:
            return field
    return None


def _heads_line(text: str, at: int) -> bool:
    return bool(_LINE_START.fullmatch(text, text.rfind("\n", 0, at) + 1, at))


def _opens_case(text: str, at: int) -> bool:
    return _heads_line(text, at) or END in text[max(0, at - len(END) - 2) : at]


def _is_label(text: str, found: re.Match[str]) -> bool:
    if found["closer"] == "\n":
        return _heads_line(text, found.start())
    return not (_in_sentence(found) and _in_remark(text, found.start()))


def _in_sentence(label: re.Match[str]) -> bool:
    return label["closer"][0] not in "]】):=\n"


def _in_remark(text: str, at: int) -> bool:
    """Inside brackets that open on the same line."""
    return text.rfind("(", 0, at) > max(text.rfind(")", 0, at), text.rfind("\n", 0, at), at - _REMARK_REACH, -1)
