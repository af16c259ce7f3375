"""The dictionary gives what jieba's file says."""

from importlib.util import find_spec
from pathlib import Path

import pytest

from casegen.lang.zh.dictionary import cut, look_up, word_from, word_until


def test_words_are_found_wherever_they_stand_on_a_page():
    lines = sorted(Path(find_spec("jieba").origin).with_name("dict.txt").read_text(encoding="utf-8").splitlines())
    for line in (*lines[::101], lines[-1]):
        word, frequency, tag = line.split()
        assert look_up(word) == (int(frequency), tag)


@pytest.mark.parametrize("text", ["", " ", "\n", "法院 ", "法院\n法", "中华人民共", "院法院", "\ud800", "\U0010ffff"])
def test_anything_else_is_unknown(text):
    assert look_up(text) == (0, "")


def test_a_word_is_found_even_if_its_start_is_none():
    assert not look_up("莫名其").frequency
    assert cut("他莫名其妙地笑") == ("他", "莫名其妙", "地", "笑")
    assert (word_from("某法院认为", 1), word_until("某法院认为", 3), word_from("某法院", 0)) == ("法院", "法院", "某")
