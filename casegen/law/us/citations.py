"""Citations of the United States Code, each spelt as in 18 U.S.C. § 2113(a)."""

import re
from collections import defaultdict
from collections.abc import Iterator

from casegen.law.english.citations import ARTICLES, NOT_A_MEASURE
from casegen.law.shared.charge_table import Cited
from casegen.lexicon import Lexicons

_CODE = r"(?:u\.? ?s\.? ?c(?:\.? ?[as])?(?![a-z])\.?|(?:u\.? ?s\.?|united states) code)"
_SIGN = r"(?:§ ?§?|sections?(?![a-z])|secs?\.?(?![a-z])|ss?\.(?= ?\d))"
_PARTS = r"(?:\((?:[a-z]|\d{1,2}|[ivx]{1,4})\))"
_SECTION = rf"\d{{1,5}}(?:[a-z]{{1,2}}(?:-\d)?)?(?![a-z\d]|\.\d|,\d{{3}}(?![\d(]))(?: ?{_PARTS})*"
_GUIDELINE = rf"\d[a-z]\d\.\d{{1,2}}{_PARTS}*"
_OPENING = re.compile(
    rf"(?P<guideline>(?:(?:u\.? ?s\.? ?s\.? ?g\.?|guidelines?) ?)?(?:{_SIGN} ?)?\b{_GUIDELINE})"
    rf"|(?P<other>\b\d+ c\.?f\.?r\.? ?(?:{_SIGN} ?)?[\d.]+\d)"
    rf"|(?:(?:\btitle )?(?<![\w.,])(?P<title>\d\d?),? ?(?:of the )?{_CODE},? ?(?P<signs>{_SIGN})?"
    rf"|\btitle (?P<named>\d\d?),? (?P<named_signs>{_SIGN})|(?<![a-z])(?P<bare>{_SIGN})"
    rf"|(?<![\w.,$-])(?=\d{{3,4}}\([a-z]\))) ?(?P<section>{_SECTION})"
)
_NEXT = re.compile(
    rf"(?:,? (?:and|&) |, ?| ?[&/] ?|(?<=\))(?:-|–| and ))"
    rf"(?:(?P<sign>{_SIGN})? ?(?P<section>{_SECTION})(?!,? ?{_CODE}){NOT_A_MEASURE}|(?P<parts>{_PARTS}+))"
)
_OF_TITLE = re.compile(rf" of title (\d\d?)(?:,? (?:of the )?{_CODE})?")
_OF_OTHER = re.compile(r" of the (?!(?:federal )?(?:criminal |internal revenue )?code|statute)")
_ARTICLE = re.compile(r"(\d+) U\.S\.C\. § ([^(]+)(\(\w+\))?.*")
_WRITTEN_GUIDELINE = re.compile(r"\b\d[A-Z]\d\.\d+")


class CodeCitations:
    """A section that names no title takes that of the listed provision with its number, or else the last one cited."""

    sample, provisions = "18 U.S.C. § …", "us_provisions"

    def __init__(self, lexicons: Lexicons) -> None:
        self._listed = lexicons[self.provisions]
        self._titles: defaultdict[str, set[str]] = defaultdict(set)
        for match in filter(None, map(_ARTICLE.fullmatch, self._listed.words)):
            self._titles[match[2].lower()].add(match[1])

    def find(self, text: str) -> list[Cited]:
        """The Guidelines and regulations are no articles. Those of a convention are, and keep their bare numbers."""
        found, at, last_title = ARTICLES.find(text), 0, ""
        while opening := _OPENING.search(text, at):
            sections, at = self._sections(text, opening) if opening["section"] else ([], opening.end())
            title = opening["title"] or opening["named"]
            if after := _OF_TITLE.match(text, at):
                title, at = title or after[1], after.end()
            elif not title and _OF_OTHER.match(text, at):
                sections = []
            fallback = last_title if "§" in opening[0] else ""
            titled = [(title or self._title_of(one) or fallback, one) for one in sections]
            found.append(Cited(opening.start(), at, tuple(_spelt(*pair) for pair in titled if pair[0])))
            last_title = title or last_title
        return sorted(found)

    def _sections(self, text: str, opening: re.Match[str]) -> tuple[list[str], int]:
        """After a single section sign, a number goes on the list only if it looks like a section."""
        signs = (opening["signs"] or opening["named_signs"] or opening["bare"] or "").strip(". ")
        several = signs.count("§") > 1 or signs in ("sections", "secs", "ss")
        sections, at = [opening["section"]], opening.end()
        while more := _NEXT.match(text, at):
            if more["parts"]:
                sections.append(_beside(sections[-1], more["parts"]))
            elif more["sign"] or not (several or "(" in more["section"] or self._title_of(more["section"])):
                break
            else:
                sections.append(more["section"])
            at = more.end()
        return sections, at

    def _title_of(self, section: str) -> str:
        titles = self._titles.get(section.partition("(")[0].strip(), ())
        return next(iter(titles)) if len(titles) == 1 else ""

    def compared(self, article: str) -> str | None:
        """The section. A subsection that defines an offence of its own is listed as `apart`, and keeps its letter."""
        if not (match := _ARTICLE.fullmatch(article)):
            return article
        section = article[: match.end(2)]
        if match[3] and self._role(section + match[3]) == "apart":
            return section + match[3]
        return None if self._role(section) == "general" else section

    def _role(self, provision: str) -> str:
        whole = (hit.entry for hit in self._listed.find(provision) if hit.end - hit.start == len(provision))
        return next((entry.columns.get("role", "") for entry in whole), "")

    def unlisted(self, citation: str) -> Iterator[str]:
        """A section's row covers its subsections."""
        sections = [one.partition("(")[0] for cited in self.find(citation.lower()) for one in cited.articles]
        guidelines = [f"U.S.S.G. § {one}" for one in _WRITTEN_GUIDELINE.findall(citation)]
        return (one for one in dict.fromkeys(sections + guidelines) if one not in self._listed and "§" in one)


def _beside(section: str, parts: str) -> str:
    """In 841(a)(1), (b)(1)(A) the second starts from the section, and in 113(a)(3) and (6) from the subsection."""
    number, *own = re.findall(r"[\w-]+", section)
    first = parts[1 : parts.index(")")]
    kept = 1 if first.isdecimal() else 2 if len(own) > 2 and parts.count("(") == 1 else 0
    return f"{number}{''.join(f'({part})' for part in own[:kept])}{parts}"


def _spelt(title: str, section: str) -> str:
    """The third level is in capitals, and the fifth: 924(c)(1)(A)(ii). So is a letter added in title 18 or 26."""
    number, *parts = re.findall(r"[\w-]+", section)
    levels = (part.upper() if level in (2, 4) else part for level, part in enumerate(parts))
    number = number.upper() if title in ("18", "26") else number
    return f"{int(title)} U.S.C. § {number}" + "".join(f"({part})" for part in levels)
