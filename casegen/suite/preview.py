"""A page of Markdown that shows one test of each functionality."""

import re

from casegen.core import Input, Test
from casegen.suite.expected import Style, in_words
from casegen.suite.format import Suite

SAMPLED = 10  # the test shown is one of a functionality's first so many
_LONGEST_LINE, _MOST_LINES = 160, 28
SHOWN_KINDS = ("starter", "template")
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#!]")


def can_show(test: Test) -> bool:
    return test.source.kind in SHOWN_KINDS


def preview(suite: Suite) -> str:
    """The suite need hold only the first tests of each functionality."""
    manifest, style = suite.manifest, Style.of(suite.jurisdiction)
    lines = [
        f"# {_text(manifest.suite)}: a preview",
        "One test of each functionality, with <del>removed</del> and <ins>added</ins> text marked. Starter cases and "
        "templates are model-written. Text from a corpus is never shown here.",
    ]
    for name, tests in suite.functionalities.items():
        entry = manifest.entry(name)
        lines.append(f"## {_text(name)} {_text(entry.title)} ({entry.type}, {entry.built} of {entry.wanted})")
        if showable := list(filter(can_show, tests[:SAMPLED])):
            lines += _paragraphs(min(showable, key=lambda test: len(test.inputs[0].text)), style)
    return "\n\n".join(lines) + "\n"


def _text(text: str) -> str:
    return _MARKUP.sub(lambda mark: "\\" + mark[0], re.sub(r"\s+", " ", text))


def _paragraphs(test: Test, style: Style) -> list[str]:
    base, *variants = test.inputs
    if task := test.task:
        after = f" After: {task.after}." if task.after else ""
        note = f"Scored by: {task.metric}.{after} Source: {test.source.kind}."
        return [_quoted(base.text), "Answer:", _quoted(test.gold.answer), _text(note)]
    texts = [f"*{_text(variant.label)}*: {_diff(base, variant)}" for variant in variants[:3]] or [_text(base.text)]
    expected = in_words(test.expect, test.gold, style)
    return [*texts, _text(f"Expected: {expected}. Basis: {'; '.join(test.basis)}. Source: {test.source.kind}.")]


def _diff(base: Input, variant: Input) -> str:
    pieces = ((kind, _text(text)) for kind, text in variant.pieces(base) if text)
    return "".join(text if kind == "same" else f"<{kind}>{text}</{kind}>" for kind, text in pieces)


def _quoted(text: str) -> str:
    """Long fields are shortened, and the question at the end is kept."""
    lines = [line for line in text.split("\n") if line.strip()]
    if len(lines) > _MOST_LINES:
        lines[4 : 5 - _MOST_LINES] = ["……"]
    short = (line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + "……" for line in lines)
    return "> " + "<br>\n> ".join(map(_text, short))
