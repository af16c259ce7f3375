"""The labels in a tidy reply, and what stands under each."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from casegen.law.english.answers.terms.lengths import LENGTH
from casegen.law.english.answers.tidy import ITEM
from casegen.law.english.answers.words import CITED, Words

SENTENCE_END = re.compile(r"[.!?]+(?=[ )]|$)|\n")
_LABELS = (
    *("other_label", "range_label", "final_label", "findings_label", "charge_label", "article_label", "term_label"),
    *("answer_label", "status_label", "prose_label", "case_label"),
)
_OF_A_COUNT = ("answer_label", "status_label")
_SET_ASIDE = ("charge_label", "article_label", *_OF_A_COUNT)
_ANSWERING = ("charge_label", "term_label", "final_label", "answer_label")
# Of the words in a label that is on no list, the first of these kinds says what it labels.
_KEYWORDS = ("range", "final", "term", "charge", "article")
_PHRASE = re.compile(
    rf"(?:^(?:{ITEM}|q:)?|(?<=[.;] ))(?P<words>[a-z](?:[^\n:;.,?(){CITED}]|\([^()\n]{{1,40}}\)){{1,60}})"
    r"(?:(?P<question>\?)[:\n ]?(?:a:)?|:|(?P<heading>\n))\n*",
    re.MULTILINE,
)
_LIST = re.compile(rf"(?:{ITEM}[^\n]*\n*)+")
_AFTER_A_VALUE = re.compile(rf"(?:[{CITED}\d)]|months|years) $")
_LONGEST_HEADING = 5


class Field(NamedTuple):
    """What stands under a label, as far as the next one. `end` is that of its first sentence, or of its list."""

    kind: str
    label_start: int
    start: int
    end: int
    unit: str


class Labels:
    def __init__(self, words: Words) -> None:
        self._words, cues = words, words.cues
        self._units = cues.compile(rf"(?:\(|\bin ){cues.named('years', 'months', 'days')}")
        unit = rf"(?: ?\(?(?:in )?{cues.named('years', 'months', 'days')}\)?| ?\([^()\n]{{1,24}}\))?"
        self.of_columns = cues.named(*(role for role in _LABELS if role not in _OF_A_COUNT)) + unit
        opening = rf"(?:(?<![^\n{{(])|(?<=[.,;{ITEM[0]}] )|(?<=[,;:])|(?P<inside>(?<= )))"
        closing = r"(?:(?P<heading>\n)|:| ?= ?| [-—] )\n*"
        self._listed = cues.compile(f"{opening}{cues.named(*_LABELS)}{unit}{closing}")

    def __call__(self, text: str) -> tuple[str, list[Field]]:
        """The text loses any further case that the model made up and went on to judge."""
        by_value = {label.start: label for label in (*self._by_keyword(text), *self._by_list(text))}
        labels = _apart(sorted(by_value.values(), key=lambda label: label.label_start))
        last_at = {label.kind: label.start for label in labels}
        fields: list[Field] = []
        given: set[str] = set()
        for label, limit in zip(labels, [*(one.label_start for one in labels[1:]), len(text)], strict=False):
            if label.kind == "case_label" and any(last_at[kind] > label.start for kind in given):
                return text[: label.label_start], fields
            fields.append(label._replace(end=_value_end(text, label, limit)))
            if label.kind in _ANSWERING and fields[-1].end > label.start:
                given.add(label.kind)
        return text, self._without_counts_aside(text, fields)

    def _without_counts_aside(self, text: str, fields: list[Field]) -> list[Field]:
        """Where counts are listed under the same labels, a verdict such as "dismissed" sets its count aside."""
        opener = next((one.kind for one in fields if one.kind in ("charge_label", *_OF_A_COUNT)), "")
        openings = [number for number, one in enumerate(fields) if one.kind == opener]
        if len(openings) < 2 or sum(one.kind == "charge_label" for one in fields) < 2:
            return fields
        kept = fields[: openings[0]]
        for first, last in pairwise([*openings, len(fields)]):
            count = fields[first:last]
            verdicts = (text[one.start : one.end] for one in count if one.kind in _OF_A_COUNT)
            aside = any(map(self._words.cues["row_aside"].search, verdicts))
            kept += (one._replace(kind="other_label") if aside and one.kind in _SET_ASIDE else one for one in count)
        return kept

    def _by_list(self, text: str) -> Iterator[Field]:
        for label in self._listed.finditer(text):
            if _is_label(label, text):
                kind = next(kind for kind in _LABELS if label[kind])
                remark = label[0].partition("(")[2]
                if kind != "range_label" and self._words("other_remark").match(remark):
                    kind = "other_label"
                unit = "years" if label["years"] else "days" if label["days"] else "months"
                yield Field(kind, label.start(), label.end(), label.end(), unit)

    def _by_keyword(self, text: str) -> Iterator[Field]:
        """A question, or a few words with no verb before a colon. A heading may only set its list aside."""
        for phrase in _PHRASE.finditer(text):
            words = phrase["words"]
            is_label = self._words("asking").match(words) if phrase["question"] else self._is_name(phrase)
            kind = self._kind(words, bool(phrase["question"])) if is_label and not re.search(LENGTH, words) else ""
            if kind == "other" or (kind and not phrase["heading"]):
                unit = (found.lastgroup if (found := self._units.search(words)) else "") or "months"
                yield Field(f"{kind}_label", phrase.start("words"), phrase.end(), phrase.end(), unit)

    def _kind(self, words: str, question: bool) -> str:
        """Any word may set a label aside, but only its head noun says what it labels: "offense date" is no charge."""
        name, _, remark = words.partition(" (") if words.endswith(")") else (words, "", "")
        if self._words("other_keyword").search(name) or self._words("other_remark").match(remark):
            return "other"
        for kind in _KEYWORDS:
            for found in self._words(f"{kind}_keyword").finditer(name):
                if question or self._is_head(name, *found.span()):
                    return kind
        return ""

    def _is_head(self, name: str, start: int, end: int) -> bool:
        if not self._words("after_head").match(name, end):
            return False
        return not self._words("preposition").search(self._words("measure_of").remove(name[:start]))

    def _is_name(self, phrase: re.Match[str]) -> bool:
        words, text = re.sub(r"\(.*\)", "", phrase["words"]), phrase.string
        heads_list = text.startswith(ITEM, phrase.end()) and _is_heading(text, phrase.start("words"))
        if phrase["heading"] and not (heads_list and words.count(" ") < _LONGEST_HEADING):
            return False
        return not self._words("clause").search(words)


def _is_heading(text: str, start: int) -> bool:
    return not start or text[start - 1] == "\n"


def _is_label(label: re.Match[str], text: str) -> bool:
    """A heading fills its line. After other words, only a citation, a number or a bracket may come before a label."""
    start = label.start()
    if label["heading"]:
        return _is_heading(text, start - len(ITEM) if text.endswith(ITEM, 0, start) else start)
    return label["inside"] is None or bool(_AFTER_A_VALUE.search(text, max(start - 8, 0), start))


def _apart(labels: list[Field]) -> list[Field]:
    kept: list[Field] = []
    for label in labels:
        if not kept or label.label_start >= kept[-1].start:
            kept.append(label)
    return kept


def _value_end(text: str, label: Field, limit: int) -> int:
    if listed := _LIST.match(text, label.start, limit):
        return listed.end()
    stop = SENTENCE_END.search(text, label.start, limit)
    return stop.start() if stop else limit
