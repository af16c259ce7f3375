"""Reading an answer, with one spelling for charges and articles, whether the court's or a model's."""

import re
from collections.abc import Callable, Iterable
from functools import cache, cached_property, lru_cache, partial

from casegen.core import Gold, Json
from casegen.core.capabilities.answers import Answer, Severity
from casegen.law.cn.answers.acquittal import Acquittals
from casegen.law.cn.answers.articles import ArticleReader
from casegen.law.cn.answers.charge_names import ChargeNames
from casegen.law.cn.answers.charges import ChargeReader
from casegen.law.cn.answers.fields import FieldFinder
from casegen.law.cn.answers.findings import FindingReader
from casegen.law.cn.answers.outline import Outline
from casegen.law.cn.answers.terms import TermReader
from casegen.law.cn.answers.tidy import Tidier
from casegen.law.shared.severity import StatutoryRanges
from casegen.lexicon import Lexicons
from casegen.lexicon.cues import Cues

_CUES = (
    "answer_labels",
    "answer_layout",
    "answer_stances",
    "answer_penalties",
    "answer_charge_cues",
    "answer_laws",
    "answer_finding_cues",
)
_ARTICLE = re.compile(r"0*(\d{1,9})(?:\.0)?(-\d+)?", re.ASCII)
_QUOTING = 10_000  # characters
_REMEMBERED_ANSWERS = 20_000


class AnswerReader:
    def __init__(self, lexicons: Lexicons) -> None:
        cues = Cues(*(lexicons[name] for name in _CUES), column="role", lower=True)
        self._tidy = Tidier(lexicons, cues)
        self._fields = FieldFinder(cues)
        names = ChargeNames(lexicons, cues, self._tidy.letters)
        self._names, self._outline = names, Outline(names, cues)
        self._charges = ChargeReader(names, cues)
        self._articles = ArticleReader(cues)
        self._term = TermReader(cues)
        self._acquittals = Acquittals(cues)
        self._findings = cache(partial(FindingReader, lexicons["circumstance_names"], cues, self._tidy.letters))
        self._lexicons, self.official = lexicons, names.official
        self.read, self._article = lru_cache(_REMEMBERED_ANSWERS)(self._read), cache(self._read_article)
        named = lexicons["charge_names"].entries
        self._known = {entry.text for entry in named}
        defining = (_ARTICLE.fullmatch(entry.columns.get("article", "")) for entry in named)
        self._first_offence = min((int(match[1]) for match in defining if match), default=0)
        self.companions, self.referring = cache(self._companions_of), cache(self._referring_to)

    def _read(self, answer: str) -> Answer:
        text, fields = self._fields(self._outline(self._tidy(answer)))
        acquittals = self._acquittals(text, fields)
        cited, is_list = self._articles(text, fields)
        charges = self._charges(text, fields, acquittals, cited)
        term = self._term(text, fields, acquittals)
        dropped = set() if is_list or term is None or len(cited) < 2 else self._of_others(text, charges, cited)
        articles = tuple(article for article in cited if article not in dropped)
        articles += self._referred_to(answer, charges, cited)
        return Answer(charges, articles, term)

    def _referred_to(self, answer: str, charges: tuple[str, ...], cited: tuple[str, ...]) -> tuple[str, ...]:
        """A charge's own article, where it stands only in the quoted words of one that refers to it."""
        if self.referring(charges).isdisjoint(cited):
            return ()
        quoted = dict.fromkeys(self._articles.anywhere(self._tidy.letters(answer[:_QUOTING])))
        return tuple(one for one in quoted if one not in cited and one in map(self._names.article, charges))

    def _of_others(self, text: str, charges: tuple[str, ...], cited: tuple[str, ...]) -> set[str]:
        """The articles of charges that a whole verdict names and does not give, where it cites those of its own too."""
        own = set(map(self._names.article, charges))
        if own.isdisjoint(cited) or not (further := self.offence_articles(cited) - own - self.referring(charges)):
            return set()
        return {self._names.article(name) for _, _, name in self._names.named(text)} & further

    def findings(self, answer: str, titles: tuple[str, ...]) -> tuple[str, ...] | None:
        return self._findings(titles)(*self._fields(self._tidy(answer)))

    def charges(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted({official for name in names if (official := self.official(name))}))

    def is_charge(self, name: str) -> bool:
        return name in self._known

    def severity(self, predicted: tuple[str, ...], true: tuple[str, ...]) -> Severity:
        return self._ranges.compare(predicted, true)

    @cached_property
    def _ranges(self) -> StatutoryRanges:
        return StatutoryRanges(self._lexicons["statutory_ranges"])

    def articles(self, written: Iterable[object]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(article for one in written for article in self._article(str(one).strip())))

    def _read_article(self, written: str) -> tuple[str, ...]:
        if match := _ARTICLE.fullmatch(written):
            return (match[1] + (match[2] or ""),)
        read = self.read(written).articles or self.read(f"第{written}条").articles
        return read or ((written,) if written else ())

    def offence_articles(self, articles: Iterable[str]) -> frozenset[str]:
        """Leaves out the general provisions, which come before the first article that defines a charge."""
        numbered = ((article, _ARTICLE.fullmatch(article)) for article in articles)
        return frozenset(article for article, match in numbered if not match or int(match[1]) >= self._first_offence)

    def _companions_of(self, charges: tuple[str, ...]) -> dict[str, str]:
        own = (entry for entry in self._lexicons["companion_articles"].entries if entry.holds_for(charges))
        return {entry.text: entry.columns.get("stands_for") or entry.text for entry in own}

    def _referring_to(self, charges: tuple[str, ...]) -> set[str]:
        return {entry.text for entry in self._lexicons["referring_articles"].entries if entry.holds_for(charges)}

    def corpus_articles(self, articles: Iterable[str], charges: tuple[str, ...]) -> frozenset[str]:
        """As coarse as a corpus's labels: 133-1 is 133, and a penalty's article stands for its offence's."""
        stands_for = self.companions(charges)
        numbers = (article.partition("-")[0] for article in self.offence_articles(articles))
        return frozenset(stands_for.get(number, number) for number in numbers)

    def cail_writer(self, accu: str) -> Callable[[Gold], Json]:
        """A suite has today's names of charges, and `accu`, the text of an accu.txt, those of its day."""
        lines = [line.strip().replace("[", "").replace("]", "") for line in accu.split("\n")]
        spelling = {self.charges([line]): line for line in reversed(lines) if line}

        def meta(gold: Gold) -> Json:
            term, numbers = gold.term, (article.partition("-")[0] for article in gold.articles)
            names = [one if one in lines else spelling.get(self.charges([one]), one) for one in gold.charges]
            return {
                "accusation": names,
                "relevant_articles": list(dict.fromkeys(int(number) for number in numbers if number.isdecimal())),
                "term_of_imprisonment": {
                    "death_penalty": term and term.kind == "death",
                    "life_imprisonment": term and term.kind == "life",
                    "imprisonment": term and term.months,
                },
                "criminals": [],
                "punish_of_money": None,
            }

        return meta
