"""A judgment's text, less any markup that an export or a converter left in it."""

import html
import re

from casegen.io.formats.web_pages import read_page
from casegen.lexicon.cues import Cue, Cues

_MARKDOWN_HEADING = re.compile(r"(?m)^ {0,3}#{1,6} *[^\W\d]")
_OPENER = r"(?:#{1,6}(?![#\d]) *|> ?|[-+*] +(?!\d+ ?-)(?=\S))"
_LINE_MARKS = re.compile(
    rf"(?m)^ {{0,3}}(?:{_OPENER}{{0,9}}(?:(?:[-=_*] ?){{3,}}|```\w*) *$|{_OPENER}{{1,9}})| #+$|\\$"
)
_FRONT_MATTER = re.compile(r"\A\s*---\n(?:[\w-]{1,30}: .*\n|[ -].*\n){1,40}?---\n")
_PAGE_TAG = re.compile("(?i)</(?:p|div)>|<br")
_BREAK_TAG = re.compile(r"(?i)</?(?:br|hr|p|div|center|h[1-6])(?:[ /][^<>\n]{0,300})?>")
_INLINE_TAG = re.compile(
    r"(?i)</?(?:[abiu]|strong|em|span|font|mark|su[bp]|img)(?: [^<>\n]{0,300})?>|<!--[^<>]{0,300}-->"
)
# Stars also mask names and figures (张**, **年**月), so inside a sentence only a short run between them is emphasis.
_EMPHASIS = re.compile(
    r"(?<![\w*\\])(\*{1,3}|__)([^\s*_，。、][^*\n]{1,400}?)\1(?!\*)|(?<![*\\])\*\*(\w[^*\n，。、]{1,15})\*\*(?!\*)"
)
_LINK = re.compile(
    r"!\[[^\[\]\n]{0,200}\]\([^()\n]*\)|\[([^\[\]\n]{0,200})\]\((?:https?:|#|\.*/|[-\w/%]{1,200}\.[a-z])[^()\n]{0,500}\)"
)
_ESCAPED = re.compile(r"\\([-*_.()\[\]#+])")
_MASK = "\ufdd0"  # no character, so it can stand for a star that must stay


def plain_text(text: str, cues: Cues) -> str:
    """Of a cell or a key, which may hold a whole web page. Markdown has tags too, but its line breaks count."""
    tags, markdown = len(_PAGE_TAG.findall(text)), text.startswith(">") or _MARKDOWN_HEADING.search(text)
    if tags and (text.lstrip().startswith("<") or (tags > text.count("\n\n") and not markdown)):
        return plain_document(read_page(text).text, cues)
    return plain_document(text.replace("\r\n", "\n").replace("\r", "\n"), cues)


def plain_document(text: str, cues: Cues) -> str:
    """A very long run of white space says nothing, and would cost the cutters' patterns quadratic time."""
    text = re.sub(r"\s{200,}", lambda gap: "\n" if "\n" in gap[0] else " ", text)
    text = _INLINE_TAG.sub("", _BREAK_TAG.sub("\n", _FRONT_MATTER.sub("", text)))
    headed, text = _MARKDOWN_HEADING.search(text), _LINE_MARKS.sub("", _LINK.sub(r"\1", text))
    if any(mark in text for mark in "*_`"):
        text = _without_emphasis(text, cues, bool(headed))
    return re.sub(r"&(?:amp;)*(#?\w{2,8};)", lambda entity: html.unescape(f"&{entity[1]}"), _ESCAPED.sub(r"\1", text))


def _without_emphasis(text: str, cues: Cues, headed: bool) -> str:
    """Only in a text that shows itself to be Markdown."""
    kept = _replaced(cues["mask"], text.replace("\\*", _MASK), {ord("*"): _MASK})
    bare = _replaced(cues["emphasised_value"], kept, dict.fromkeys(b"*_` ", ""))
    if not (headed or bare != kept or cues["emphasised_heading"].search(kept)):
        return text
    return _EMPHASIS.sub(lambda found: found[2] or found[3], bare).replace(_MASK, "*")


def _replaced(cue: Cue, text: str, characters: dict[int, str]) -> str:
    pieces: list[str] = []
    at = 0
    for found in cue.finditer(text):
        pieces += text[at : found.start()], found[0].translate(characters)
        at = found.end()
    return "".join(pieces) + text[at:]
