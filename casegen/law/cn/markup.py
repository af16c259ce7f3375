"""A judgment's text, less any markup that an export or a converter left in it."""

import html
import re
from functools import cached_property

from casegen.io.formats.web_pages import read_page
from casegen.lexicon import Lexicons
from casegen.lexicon.cues import Cue, Cues, WordCues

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


class Markup:
    def __init__(self, lexicons: Lexicons, cues: Cues) -> None:
        self._lexicons, self._cues = lexicons, cues

    @cached_property
    def _mask_signs(self) -> tuple[Cue, frozenset[str]]:
        """What follows the mask of a place or a brand, and what precedes that of a person."""
        kinds = WordCues(self._lexicons["mention_place_kinds"])
        place = kinds.pattern(
            "division", "town", "village", "road", "estate", "venue", "institution", "authority", "company"
        )
        masked = self._cues.compile(f"(?!{kinds.pattern('none')}){place}|{self._cues.source('after_mask')}")
        return masked, WordCues(self._lexicons["mention_surnames"]).words("common")

    def plain_text(self, text: str) -> str:
        """Of a cell or a key, which may hold a whole web page. Markdown has tags too, but its line breaks count."""
        tags, markdown = len(_PAGE_TAG.findall(text)), text.startswith(">") or _MARKDOWN_HEADING.search(text)
        if tags and (text.lstrip().startswith("<") or (tags > text.count("\n\n") and not markdown)):
            return self.plain_document(read_page(text).text)
        return self.plain_document(text.replace("\r\n", "\n").replace("\r", "\n"))

    def plain_document(self, text: str) -> str:
        """A very long run of white space says nothing, and would cost the cutters' patterns quadratic time."""
        text = re.sub(r"\s{200,}", lambda gap: "\n" if "\n" in gap[0] else " ", text)
        text = _INLINE_TAG.sub("", _BREAK_TAG.sub("\n", _FRONT_MATTER.sub("", text)))
        headed, text = _MARKDOWN_HEADING.search(text), _LINE_MARKS.sub("", _LINK.sub(r"\1", text))
        if any(mark in text for mark in "*_`"):
            text = self._without_emphasis(text, bool(headed))
        return re.sub(
            r"&(?:amp;)*(#?\w{2,8};)", lambda entity: html.unescape(f"&{entity[1]}"), _ESCAPED.sub(r"\1", text)
        )

    def _without_emphasis(self, text: str, headed: bool) -> str:
        """Only in a text that shows itself to be Markdown."""
        kept = self._cues["mask"].replace(text.replace("\\*", _MASK), lambda mask: mask.replace("*", _MASK))
        bare = self._cues["emphasised_value"].replace(kept, lambda value: re.sub("[*_` ]", "", value))
        if not (headed or bare != kept or self._cues["emphasised_heading"].search(kept)):
            return text
        pieces, at = [], 0
        while found := _EMPHASIS.search(bare, at):
            inner = 2 if found[2] else 3
            if masks_end := self._masks_end(bare, found, *found.span(inner)):
                pieces.append(bare[at:masks_end])
            else:
                pieces += bare[at : found.start()], found[inner]
            at = masks_end or found.end()
        return ("".join(pieces) + bare[at:]).replace(_MASK, "*")

    def _masks_end(self, text: str, pair: re.Match[str], start: int, end: int) -> int:
        """Two masks look like emphasis. Where the stars that must stay end, or 0 if the pair is emphasis."""
        before, after = text[pair.start() - 1 : pair.start()], text[pair.end() : pair.end() + 1]
        if (
            pair[0][0] != "*"
            or not (before + after).strip()
            or self._cues["emphasised_heading"].match(text, pair.start())
        ):
            return 0
        masked, surnames = self._mask_signs
        if masked.match(text, pair.end()) or (text[end - 1] in surnames and end - start > 3):  # not a whole name
            return pair.end()
        opens = not text[start].isascii() and masked.match(text, start, end)
        return start if opens or before in surnames or self._cues["never_emphasised"].match(text, start) else 0
