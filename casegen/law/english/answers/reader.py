"""Reading an English answer, with one spelling for charges and articles, whether the court's or a model's."""

from collections.abc import Iterable
from functools import cache, lru_cache, partial

from casegen.core.capabilities.answers import Answer, Charges
from casegen.law.english.answers.charges import ChargeNames, ChargeReader
from casegen.law.english.answers.findings import FindingReader
from casegen.law.english.answers.reply import ReplyReader
from casegen.law.english.answers.terms.settling import TermReader
from casegen.law.english.answers.words import Words
from casegen.law.shared.charge_table import Citations, articles_in
from casegen.law.shared.severity import StatutoryRanges
from casegen.lexicon import Lexicon
from casegen.lexicon.cues import Cues

_REMEMBERED_ANSWERS = 20_000


class EnglishAnswers:
    def __init__(
        self, cues: Lexicon, charges: Lexicon, aliases: Lexicon, circumstances: Lexicon, citations: Citations
    ) -> None:
        self._words = words = Words(Cues(cues, column="role", lower=True))
        self._table, self._citations, self._names = charges, citations, ChargeNames(charges, aliases)
        self._reply = lru_cache(64)(ReplyReader(words, citations))
        self._charges, self._term = ChargeReader(self._names, words), TermReader(words)
        self._findings = cache(partial(FindingReader, circumstances, words))
        self.severity = StatutoryRanges(charges).compare
        self.read, self._official = lru_cache(_REMEMBERED_ANSWERS)(self._read), cache(self._official_name)

    def _read(self, answer: str) -> Answer:
        reply = self._reply(answer)
        ends = self._term(reply)
        if not (convicted := self._charges(reply, ends)):
            return Answer()
        charges, articles = convicted
        if ends and ends[0] != ends[1]:
            return Answer(charges, articles, range=ends)
        return Answer(charges, articles, ends and ends[0])

    def findings(self, answer: str, titles: tuple[str, ...]) -> tuple[str, ...] | None:
        return self._findings(titles)(self._reply(answer))

    def charges(self, names: Iterable[str]) -> Charges:
        return tuple(sorted({official for name in names for official in self._official(name.strip())}))

    def _official_name(self, name: str) -> Charges:
        return (name,) if self.is_charge(name) else self.read(f"Charge: {name}").charges

    def is_charge(self, name: str) -> bool:
        return name in self._table.words

    def articles(self, written: Iterable[object]) -> tuple[str, ...]:
        spelt = (articles_in(str(one).removesuffix(".0"), self._citations) for one in written)
        return tuple(dict.fromkeys(article for articles in spelt for article in articles))

    def offence_articles(self, articles: Iterable[str]) -> frozenset[str]:
        return frozenset(filter(None, map(self._citations.compared, articles)))

    def companions(self, charges: Charges) -> dict[str, str]:
        rows = filter(None, map(self._table.words.get, charges))
        return {
            companion: own
            for row in rows
            for companion in self.offence_articles(row.listed("companions"))
            for own in self.offence_articles(row.listed("articles")[:1])
        }

    def referring(self, charges: Charges) -> set[str]:
        return set()

    def corpus_articles(self, articles: Iterable[str], charges: Charges) -> frozenset[str]:
        stands_for = self.companions(charges)
        return frozenset(stands_for.get(article, article) for article in self.offence_articles(articles))

    def cail_writer(self, accu: str) -> None:
        return None
