"""The laws and articles that an answer cites, under one spelling."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from casegen.core.capabilities.task_answers import Citations
from casegen.lang.zh.numerals import whole_number
from casegen.law.cn.answers.articles import BRACKETED
from casegen.law.cn.answers.statements import Role, Said, Stance, Statement, Statements, Topic
from casegen.law.cn.layout import unlabelled
from casegen.law.cn.task_answers.reply import WHOLE, ReplyCleaner, is_item, items
from casegen.lexicon import Lexicons

_TITLE = r"《(?:[^《》\n]|《[^《》\n]{0,60}》){1,120}》"
_MARKS = re.compile(r"[《》〈〉<>\"'“”‘’、,·\s]")
_ONE = rf"{WHOLE}(?:-[0-9](?![0-9]))?"
_ARTICLES = re.compile(
    rf"(?:第|(?<![第0-9共计这述等上下有])(?=[0-9]{{1,4}}条)|(?<=[》、]))(?P<list>{_ONE}(?:(?:[、,和及]|条?[至到~-])第?{_ONE}){{0,20}})条"
    rf"(?:之(?P<added>{WHOLE}))?"
)
_LISTED = re.compile(rf"(?P<through>条?[至到~-]第?)?(?P<number>{WHOLE})(?:-(?P<added>[0-9])(?![0-9]))?")
_BARE = re.compile(rf"[:|]?第?(?P<list>[0-9]{{1,4}}(?:-[0-9])?(?:[、,]{_ONE}){{0,20}})(?P<added>)(?:[。;]?$|\|)")
_BRACKETED_LAW = re.compile(r"第[^()。]{1,30}\(|第.{1,30}[条款项][-,—|]+")
_LAW_BELOW = re.compile(r"(?<=[条款项])\n-?(?:[^《\n]{2,8}:)?(《.*》)$", re.MULTILINE)
_JOINED = re.compile(r"(?:[、和及]|第.{1,4}[款项])*")
_SQUARE = re.compile(r"(?<=[》条款项])[\[【〔][^\]】〕]*")
_GLOSS = re.compile(r"(?<=[》条款项)])(?::|—+|-+|\|)(?![第《0-9])[^;。|]*")
_LONGEST_RANGE = 20
_TOPIC = Topic(
    "",
    aside_before=("passing",),
    aside_after=("passing_after",),
    denial_before=("denial",),
    denial_after=("denial_after",),
    level=(Stance.MENTIONED, Stance.INFERRED, Stance.CONCLUDED),
    fallback=(Role.DEFENCE,),
)


class _Named(NamedTuple):
    """A law, or one of its articles, where it stands in a line."""

    start: int
    end: int
    law: str
    article: str = ""


class CitationReader:
    def __init__(self, lexicons: Lexicons, cleaner: ReplyCleaner) -> None:
        self._cleaner, cues = cleaner, cleaner.cues
        self._filler, self._ending, self._not_law = cues["law_filler"], cues["law_ending"], cues["not_law"]
        self._label, self._quoted, self._renumbering = cues["citation_label"], cues["quotation"], cues["renumbering"]
        self._citing, self._citing_after = cues["citing"], cues["citing_after"]
        self._relying, self._relying_after = cues["relying"], cues["relying_after"]
        self._entry_start, self._entry_end = cues["entry_start"], cues["entry_end"]
        self._joint, self._lead_in = cues["joint"], cues["lead_in"]
        self._statements: Statements[tuple[str, str]] = Statements(cues, _TOPIC)
        entries = lexicons["law_names"].entries
        names = {cleaner.letters(name): entry.text for entry in entries for name in entry.listed("short_names")}
        self._full = {self._bare(name): self._bare(full) for name, full in names.items()}
        parts = {short: entry.text for entry in entries for short in entry.listed("abbreviations")}
        self._expanded = {short: self._bare(full) for short, full in parts.items()}
        known = {*names, *parts, *(self._bare(entry.text) for entry in entries)}
        known |= {cleaner.letters(entry.text) for entry in entries}
        unmarked = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
        self._title = cues.compile(f"{_TITLE}|(?:{unmarked or '(?!)'}){cues.source('law_sequel')}?")
        self.law = cache(self._law)

    def _bare(self, title: str) -> str:
        return self._filler.remove(_MARKS.sub("", self._cleaner.letters(title)))

    def _law(self, title: str) -> str:
        """What every way of writing a title has in common."""
        bare = self._bare(title)
        for short, full in self._expanded.items():
            if bare.startswith(short):
                bare = full + bare[len(short) :]
        return self._full.get(bare, bare)

    def __call__(self, answer: str, articles: bool) -> Citations:
        """The laws, or their articles, each as it should be shown."""
        for part in self._cleaner.parts(answer):
            text = self._renumbering.remove(_with_laws_beside(part))
            read = list(self._read(text))
            text = "\n".join(map(self._unquoted, text.split("\n")))
            weighed = [(self._statements.weigh(text, said), said, named) for said, named in read]
            listed = any(
                one.is_stated and said.stance == Stance.CONCLUDED and (named.article or not articles)
                for one, said, named in weighed
            )
            made: list[tuple[Statement, tuple[tuple[str, str], ...]]] = []
            titles = {}
            for one, said, (_, _, title, article) in weighed:
                law = self.law(title)
                titles[law, article] = title
                if one.stance == Stance.DENIED:  # to rule out one article is not to rule out its law
                    made.append((one, ((law, article),)))
                elif not (listed and said.stance == Stance.MENTIONED):
                    made.append((one, ((law, article), (law, ""))))
            cited = dict.fromkeys(key for _, key in self._statements.settle(text, made))
            found: Citations = {
                (law, article): shown(next(titles[key] for key in titles if key[0] == law), article)
                for law, article in cited
                if bool(article) == articles and (law, "") in cited
            }
            if found:
                return found
        return {}

    def _unquoted(self, line: str) -> str:
        """With blanks in place of a quoted provision, so that positions stay."""
        return self._quoted.replace(line, lambda quoted: " " * len(quoted))

    def _read(self, text: str) -> Iterator[tuple[Said, _Named]]:
        """Each article, and each law named without one."""
        remarks = [one.span() for one in self._cleaner.remark.finditer(text)]
        law = own_law = None  # a remark's law ends with the remark
        offset = 0
        for line in text.split("\n"):
            item = unlabelled(self._label, "".join(items(line)))
            at = offset + line.rfind(item)
            in_remark = line.startswith(">") or any(start <= at < end for start, end in remarks)
            law = law if in_remark or own_law is None else own_law
            named = list(self._named(item, law))
            stances = list(self._stances(item, named, in_remark, is_item(line)))
            unquoted = self._unquoted(item)
            lead = done = 0  # a denial reaches along a list, and no further
            for one, stance, following in zip(named, stances, [*named[1:], None], strict=False):
                if one.start > done and not _JOINED.fullmatch(unquoted, done, one.start):
                    lead = one.start
                done = one.end
                if one.law and (one.article or not (following and following.article)):
                    yield Said(at + lead, at + one.start, at + one.end, stance), one
            cited = [one for one, stance in zip(named, stances, strict=True) if stance > Stance.MENTIONED] or named
            law = cited[-1].law if cited else law
            own_law = own_law if in_remark else law
            offset += len(line) + 1

    def _named(self, line: str, law: str | None) -> Iterator[_Named]:
        """An article belongs to the law named last, or in a bracket after it."""
        titles, unquoted = self._titles(line), self._unquoted(line)
        if titles and (law is None or _BRACKETED_LAW.fullmatch(line, 0, titles[0][0])):
            law = line[slice(*titles[0])]
        for (start, end), (stop, _) in pairwise([(0, 0), *titles, (len(line), 0)]):
            if start < end:
                law = "" if self._not_law.search(line[start:end]) else line[start:end]
                yield _Named(start, end, law)
            if law:
                yield from (_Named(end + a, end + b, law, one) for a, b, one in self._articles(unquoted[end:stop]))

    def _stances(self, line: str, named: list[_Named], in_remark: bool, numbered: bool) -> Iterator[Stance]:
        """An entry of a list is CONCLUDED. What a sentence cites is STATED, and what it only speaks of, MENTIONED."""
        asides = (
            [one.span() for pattern in (BRACKETED, _SQUARE, _GLOSS) for one in pattern.finditer(line)] if named else []
        )
        last: dict[bool, tuple[_Named, Stance]] = {}  # inside a line's asides, and outside them
        before, stance = None, Stance.MENTIONED
        for one in named:
            aside = any(a < one.start < b for a, b in asides)
            peer, shared = last.get(aside, (None, stance))
            gap = BRACKETED.sub("", line[peer.end : one.start]) if peer else ""
            if not (one.article and before and not before.article):  # else it is as its title is
                joined = "。" not in gap if one.article else self._joint.before(gap, len(gap))
                remark = in_remark or aside or self._lead_in.match(line, one.end) is not None
                stance = self._stance(line, one, remark, numbered and not before)
                stance = max(stance, shared) if peer and (joined or not gap) else stance
            before, last[aside] = one, (one, stance)
            yield stance

    def _stance(self, line: str, one: _Named, in_remark: bool, heads_item: bool) -> Stance:
        opens = not in_remark and (heads_item or not one.start or self._entry_start.before(line, one.start))
        if opens and (one.end == len(line) or self._entry_end.match(line, one.end)):
            return Stance.CONCLUDED
        cited = self._citing.before(line, one.start) or self._citing_after.match(line, one.end)
        relied_on = heads_item or self._relying.before(line, one.start) or self._relying_after.match(line, one.end)
        return Stance.STATED if cited or (relied_on and not in_remark) else Stance.MENTIONED

    def _titles(self, line: str) -> list[tuple[int, int]]:
        """A line without title marks may still open with a title: it ends as one does."""
        if "《" not in line:
            head = re.split(rf"第?{WHOLE}条|[:|]", line, maxsplit=1)[0].rstrip("。;、,")
            ends = [one.end() for one in self._ending.finditer(head)]
            if ends and ends[-1] == len(head) and len(ends) == 1 and not re.search("[,。;]", head):
                known = [one.span() for one in self._title.finditer(line)]
                if not any(end == len(head) for _, end in known):
                    return [(0, len(head)), *(span for span in known if span[0] >= len(head))]
        return [one.span() for one in self._title.finditer(line)]

    def _articles(self, text: str) -> Iterator[tuple[int, int, str]]:
        bare = _BARE.match(text)
        for citation in [bare] if bare else _ARTICLES.finditer("》" + text):
            last, shift = 0, 0 if bare else 1
            span = citation.start() - shift, citation.end() - shift
            listed = list(_LISTED.finditer(citation["list"]))
            for one in listed:
                number = whole_number(one["number"])
                added = whole_number(one["added"] or (one is listed[-1] and citation["added"]) or "")
                if number is None:
                    continue
                if one["through"] and 0 < number - last <= _LONGEST_RANGE:
                    yield from ((*span, str(between)) for between in range(last + 1, number))
                yield *span, f"{number}-{added}" if added else str(number)
                last = number


def _with_laws_beside(text: str) -> str:
    """Where the first article comes before any law, each has its law on the line below."""
    first = _LAW_BELOW.search(text)
    return _LAW_BELOW.sub(r"(\1)", text) if first and first.start(1) == text.find("《") else text


def shown(title: str, article: str = "") -> str:
    marked = title if title.startswith("《") and title.endswith("》") else f"《{title}》"
    return f"{marked}第{article}条" if article else marked
