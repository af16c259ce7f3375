"""The articles of the Criminal Law that an answer cites."""

import re
from functools import lru_cache

from casegen.lang.zh.numerals import NUMERALS, whole_number
from casegen.law.cn.answers.fields import ITEM, Field
from casegen.law.cn.answers.statements import Role, Said, Stance, Statements, Topic
from casegen.law.cn.labels.articles import LAST_ARTICLE
from casegen.lexicon.cues import Cues

_TOPIC = Topic(
    "article_label",
    denial_before=("denial", "article_denial"),
    denial_after=("article_denial_after",),
    level=(Stance.MENTIONED, Stance.INFERRED, Stance.CONCLUDED),
    fallback=(Role.PROSECUTION,),
    upheld_after="upheld_charge",
)
_FIRST_OFFENCE = 102
_N = rf"(?:\d{{1,4}}|[{NUMERALS}]{{1,7}})"
_ONE = rf"{_N}(?:-\d(?!\d)|之[一二三四五六])?"
_SUB = r"之[一二三四五六\d]"
_BARE = (  # and no count, as in 短信200条
    r"(?<=[,()、:\]】}依按据用及和加有是见])(?=\d{2,3}条(?:[,。;、)的之第 \n]|\d[款)]|并罚|规定|$))"
    r"|(?<=[。是])(?=[一二三四]百.{0,3}条[。,])"
)
_CLOSED = r"(?:条|(?=之规定)|(?:(?<=刑法\d{3})|(?<=刑法第\d{3}))(?![\d年]))"
_CLOSER = r"[\]】)>〉〕〗』]"
_CITED = (
    rf"(?:第|(?<=[法》])|(?<=[法》]{_CLOSER})|(?<=[法》]{_CLOSER}[ >\]])|(?<=[法》]\]\] )|(?<=条[、和及])|{_BARE})"
    rf"(?P<chinese>{_ONE}(?:[、,和及]第?{_ONE}){{0,12}}){_CLOSED}(?P<sub>{_SUB})?"
    rf"|(?:\barticles?|\bart\.|§) ?(?P<english>{_ONE}(?:\(\d\))?(?:(?:, ?|,? and ){_ONE}(?:\(\d\))?){{0,12}})"
)
_NUMBERED = re.compile(rf"(?<!\d)(?<!\d\()({_N})(?:-(\d)(?!\d)|之([一二三四五六]))?")
_LISTED = re.compile(
    rf"(?:^|(?<=[\[,;、 和法》:\n)\]】])|(?<=^\d\.)|(?<=\n\d\.))"
    rf"第?(\d{{1,3}}|[{NUMERALS}]{{3,7}})条?(?:-(\d)|之([一二三四五六\d]))?"
    r"(?=$|[\],;、 和。(&\n【\[]|第.款|\.(?:$|\n))"
)
BRACKETED = re.compile(r"\((?:[^()]|\([^()]*\))*\)")  # a law named in brackets governs nothing after them
_PAUSE = re.compile("[。\n]")
_LIST_BELOW = re.compile(rf":?(?:\n ?{ITEM}[^\n。]*)+")
_JOINT = re.compile("(?:第.{1,3}[款项])*[、和及]")
_Cited = tuple[Said, list[str]]


class ArticleReader:
    def __init__(self, cues: Cues) -> None:
        self._statements: Statements[str] = Statements(cues, _TOPIC)
        self._citation = cues.compile(_CITED)
        self._law = cues.compile(cues.named("criminal_law", "other_law"))
        self._other_after = cues["other_law_after"]

    def __call__(self, text: str, fields: list[Field]) -> tuple[tuple[str, ...], bool]:
        """Those under a label, or else all that the answer relies on; and whether they have a label."""
        labelled = (field for field in fields if field.kind == _TOPIC.label and not field.in_sentence)
        listed = [one for field in labelled for one in self._under_label(text, field)]
        cites = any(mark in text for mark in ("条", "刑法", "art", "§"))
        found = listed or (self._cited(text, 0, len(text)) if cites else [])
        made = ((self._statements.weigh(text, said), tuple(articles)) for said, articles in found if articles)
        return tuple(dict.fromkeys(article for _, article in self._statements.settle(text, made))), bool(listed)

    def anywhere(self, text: str) -> list[str]:
        """Whoever cites them, a statute's own words too."""
        return [article for _, articles in self._cited(text, 0, len(text)) for article in articles]

    def _under_label(self, text: str, field: Field) -> list[_Cited]:
        """Bare numbers count too, but for those that number the list's items."""
        cited = self._cited(text, field.start, field.end)
        found, item = [one for one in cited if one[1]], 1
        for listed in _LISTED.finditer(text[field.start : field.end]):
            start, end = field.start + listed.start(), field.start + listed.end()
            if listed[0] == str(item):
                item += 1
            elif not any(said.start < end and start < said.end for said, _ in cited):
                lowest = self._lowest(text, field.start, start, end)
                if article := _article(listed[1], listed[2], listed[3], lowest):
                    found.append((Said(start, start, end), [article]))
        return found

    def _cited(self, text: str, start: int, end: int) -> list[_Cited]:
        """Citations that stand in one list are one statement."""
        found: list[_Cited] = []
        lowest = 1
        for citation in self._citation.finditer(text, start, end):
            first, last = citation.span()
            if found and _JOINT.fullmatch(text, found[-1][0].end, first) and not text.startswith("(", last):
                found[-1] = found[-1][0]._replace(end=last), found[-1][1]
            else:
                found.append((Said(first, first, last), []))
                lowest = self._lowest(text, start, first, last)
            numbers = citation.span("chinese" if citation["chinese"] else "english")
            for one in _NUMBERED.finditer(text, *numbers):
                sub = citation["sub"][1] if citation["sub"] and one.end() == numbers[1] else one[3]
                found[-1][1].extend(filter(None, [_article(one[1], one[2], sub, lowest)]))
        return found

    def _lowest(self, text: str, since: int, start: int, end: int) -> int:
        """The lowest number that is the Criminal Law's here. Another law keeps the low ones past its own sentence."""
        if self._other_after.match(text, end):
            return LAST_ARTICLE + 1
        since = max(since, start - 200)
        asides = [range(*one.span()) for one in BRACKETED.finditer(text, since, start) if one.end() < start]
        laws = [one for one in self._law.finditer(text, since, start) if not any(one.start() in a for a in asides)]
        if not laws or laws[-1].lastgroup == "criminal_law":
            return 1
        governs = _LIST_BELOW.fullmatch(text, laws[-1].end(), start) or not _PAUSE.search(text, laws[-1].end(), start)
        return LAST_ARTICLE + 1 if governs else _FIRST_OFFENCE


@lru_cache(4096)
def _article(main: str, dashed: str | None, added: str | None, lowest: int) -> str | None:
    value, sub = whole_number(main), dashed or added
    if not lowest <= (value or 0) <= LAST_ARTICLE:
        return None
    return f"{value}-{whole_number(sub)}" if sub else str(value)
