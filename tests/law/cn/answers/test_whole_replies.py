"""Model-written replies in the styles of today's chat models, each labelled by its writer."""

import json
from pathlib import Path

import pytest

from casegen.lexicon import Lexicons

READER = Lexicons().jurisdiction().answers
FILES = ("whole_replies.jsonl", "short_replies.jsonl")
LINES = [line for name in FILES for line in Path(__file__).with_name(name).read_text("utf-8").splitlines()]


@pytest.mark.parametrize("reply", [json.loads(line) for line in LINES])
def test_reply(reply):
    read = READER.read(reply["answer"])
    assert (READER.charges(read.charges), read.term) == (READER.charges(reply["charges"]), reply["term"])
    assert reply["articles"] in (None, sorted(READER.offence_articles(read.articles)))
