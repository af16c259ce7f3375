"""A saved web page, as its text and as the rows of its tables."""

import html
import re
from typing import NamedTuple

import regex

from casegen.io.text import decode

# Tags are found by a pattern: html.parser takes quadratic time on broken pages in older Pythons.
_TAG = regex.compile(r"""<(?:(!--)|(/?)([a-zA-Z!?][\w:-]*+)(?>="[^"<]*+"|='[^'<]*+'|[^<>])*+>)""")
_UNSEEN = {"script", "style", "title", "nav", "noscript", "template", "select", "xml"}
_BLOCKS = {"p", "div", "br", "tr", "li", "table", "section", "article", "header", "footer", "center", "pre", "hr"}
_BLOCKS |= {"dd", "dt", "blockquote", "body", *(f"h{level}" for level in range(1, 7))}
_WRAPPED = re.compile(r"(?<=[^\x00-\x7f])\n|\n(?=[^\x00-\x7f])")


class Page(NamedTuple):
    text: str
    rows: list[tuple[int, list[str]]]  # with their lines
    outside: str  # the text that is in no cell


def read_page(source: str) -> Page:
    pieces: list[str] = []
    outside: list[str] = []
    rows: list[tuple[int, list[str]]] = []
    at, line, counted, cell, preformatted = 0, 1, 0, None, False
    while True:
        tag = _TAG.search(source, at)
        pieces.append(_text(source[at : tag.start() if tag else None], preformatted))
        name = (tag[3] or "").lower() if tag else "table"
        if cell is None:
            outside += pieces[-1], "\n" * (name in _BLOCKS)
        elif name in ("td", "th", "tr", "table"):
            rows[-1][1].append("".join(pieces[cell:]).strip())
            cell = None
        if not tag:
            break
        at, opens = _end(tag, name, source), not tag[2]
        pieces.append("\n" if name in _BLOCKS else " " if name in ("td", "th") else "")
        if name in ("pre", "textarea"):
            preformatted = opens
        elif opens and name == "tr":
            line, counted = line + source.count("\n", counted, at), at
            rows.append((line, []))
        elif opens and name in ("td", "th") and rows:
            cell = len(pieces)
    return Page("\n".join(filter(None, map(str.strip, "".join(pieces).split("\n")))), rows, "".join(outside))


def _end(tag: "regex.Match[str]", name: str, source: str) -> int:
    """Of the tag, or of the whole comment or unseen element that it opens."""
    if tag[1] or (not tag[2] and name in _UNSEEN and not tag[0].endswith("/>")):
        end = re.compile("-->" if tag[1] else rf"</{name}\s*>", re.IGNORECASE).search(source, tag.end())
        return end.end() if end else len(source)
    return tag.end()


def is_archived_page(head: bytes) -> bool:
    """A browser's "single file", `.mhtml`."""
    return bool(re.match(rb"[\w-]+: ", head) and re.search(rb"(?im)^content-type:\s*multipart/related", head))


def archived_page(archive: bytes) -> str:
    import email

    pages = (part for part in email.message_from_bytes(archive).walk() if part.get_content_type() == "text/html")
    markup = page.get_payload(decode=True) if (page := next(pages, None)) else None
    return decode(markup).replace("\r\n", "\n") if isinstance(markup, bytes) else ""


def _text(written: str, preformatted: bool) -> str:
    """A line break in the source is no break in the page, and no space either between Chinese characters."""
    if not preformatted and "\n" in written:
        written = _WRAPPED.sub("", "\n".join(line.strip(" \t") for line in written.split("\n")).strip("\n"))
        written = written.replace("\n", " ")
    return html.unescape(re.sub(r"&#\d{10,}", "", written)).replace("\xa0", " ")
