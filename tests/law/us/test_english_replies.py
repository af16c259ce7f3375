"""Whole replies in many styles."""

from pathlib import Path

import pytest

from casegen.lexicon import Lexicons

ANSWERS = Lexicons().jurisdiction("us").answers
LINES = Path(__file__).with_name("english_replies.txt").read_text(encoding="utf-8").splitlines()[1:]


@pytest.mark.parametrize("line", LINES, ids=range(2, len(LINES) + 2))
def test_a_reply(line):
    charges, term, reply = line.split(" ‖ ")
    read = ANSWERS.read(reply.replace("⏎", "\n"))
    length = "-".join(map(str, read.range)) if read.range else "-" if read.term is None else str(read.term)
    assert ("; ".join(read.charges) or "-", length) == (charges, term)


@pytest.mark.parametrize(
    "frame",
    [
        "Sure, here is my assessment.\n\n{}\n\nLet me know if you would like more detail.",
        "## Analysis\n\n{}\n\nOutcomes cannot be predicted with certainty, and the court may vary from the Guidelines.",
    ],
)
def test_a_greeting_or_a_caveat_changes_nothing(frame):
    replies = [line.split(" ‖ ")[2].replace("⏎", "\n") for line in LINES[::3]]
    assert [reply for reply in replies if ANSWERS.read(frame.format(reply)) != ANSWERS.read(reply)] == []
