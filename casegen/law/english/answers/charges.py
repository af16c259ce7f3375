"""The charges and articles that an answer gives."""

import re
from collections.abc import Iterable, Iterator

from casegen.core.case import Ends
from casegen.core.errors import CasegenError, suggestion
from casegen.law.english.answers.acquittal import acquits
from casegen.law.english.answers.reply import Reply, Role
from casegen.law.english.answers.statements import Name, Stance, Statement, Statements, settled
from casegen.law.english.answers.terms.lengths import is_single
from casegen.law.english.answers.words import CITED, Words
from casegen.law.shared.charge_table import overlap
from casegen.lexicon import Entry, Lexicon
from casegen.lexicon.cues import any_of

_LABELS = ("charge_label", "article_label", "answer_label")
_SHORTENED = re.compile(r"\b([a-z]+)(?:,? (?:and|or) |, |/)$")
_UNLISTED = re.compile(r"[a-z][a-z' -]{2,60}?(?= ?(?:[^a-z\d' :-]|under |in violation|$))")


def spaced(text: str) -> str:
    """Names match whatever their hyphens. The length stays."""
    return text.lower().replace("-", " ")


class ChargeNames:
    """An alias that lists several official names, as "robbery" does, is settled by the cited article."""

    def __init__(self, table: Lexicon, aliases: Lexicon) -> None:
        self.articles = {entry.text: entry.listed("articles") for entry in table.entries}
        self._meant: dict[str, tuple[str, ...]] = {_key(entry.text): (entry.text,) for entry in table.entries}
        self._meant |= {_key(e.text): self._officials(e) for e in aliases.entries if not e.pattern}
        self.namesakes = {entry.text: tuple(entry.listed("namesakes")) for entry in table.entries}
        self.stems = {name: _stems(name) for name in self.articles}
        for alias in aliases.entries:
            self.stems[self._officials(alias)[0]] |= _stems(alias.text)
        self._patterns = Lexicon(aliases.name, (entry for entry in aliases.entries if entry.pattern))
        spellings = [spaced(e.text).replace("u.s.", "us") for e in (*table.entries, *aliases.words.values())]
        self._words = re.compile(rf"\b{any_of(spellings).replace('reent', 're ?ent')}(?![a-z])")

    def _officials(self, alias: Entry) -> tuple[str, ...]:
        for name in (names := alias.listed("official") or [alias.filled("official")]):
            if name not in self.articles:
                raise CasegenError(f"'{name}' is no official charge", alias.where, suggestion(name, self.articles))
        return tuple(names)

    def find(self, text: str) -> list[Name]:
        """The longest of those that overlap."""
        text = spaced(text)
        found = [Name(*word.span(), self._meant[_key(word[0])]) for word in self._words.finditer(text)]
        found += (Name(hit.start, hit.end, self._officials(hit.entry)) for hit in self._patterns.find(text))  # type: ignore[arg-type]
        return _longest([*found, *(short for name in found for short in self._sharing(text, name))])

    def _sharing(self, text: str, name: Name) -> Iterator[Name]:
        """The names that leave their last word to this one, as in "mail and wire fraud"."""
        noun, end = text[name.start : name.end].rpartition(" ")[2], name.start
        while (word := _SHORTENED.search(text, max(end - 30, 0), end)) and _key(word[1] + noun) in self._meant:
            yield Name(*word.span(1), self._meant[_key(word[1] + noun)])
            end = word.start()


def _key(name: str) -> str:
    return re.sub("[^a-z0-9]", "", name.lower())


def _longest(names: list[Name]) -> list[Name]:
    kept: list[Name] = []
    for name in sorted(names, key=lambda name: (name.start, -name.end)):
        if not kept or name.start >= kept[-1].end:
            kept.append(name)
    return kept


class ChargeReader:
    def __init__(self, names: ChargeNames, words: Words) -> None:
        self._names, self._words, cues = names, words, words.cues
        self._statements = Statements(words, _LABELS, "charge_lead")
        word = rf"(?!(?:{cues.source('name_filler')}|{cues.source('function_word')})(?![a-z]))[a-z]+[ -]"
        self._crime = cues.compile(rf"(?<![a-z'])(?:{word}){{0,2}}{cues.source('crime')}(?![a-z])")

    def __call__(self, reply: Reply, term: Ends | None) -> tuple[tuple[str, ...], tuple[str, ...]] | None:
        """Charges and citations are weighed together, since a list mixes them. None is an acquittal."""
        named = self._named(reply)
        cited = [Name(*one) for one in reply.cited if one[2]]
        said = self._statements.weigh(reply, _longest(named + cited))
        if acquits(reply, self._words, said, sentenced=is_single(term)):
            return None
        own = (one.name for one in said if one.role == Role.OWN)
        names_offence = any(name not in cited or self._under(name.values, self._names.articles) for name in own)
        return self._convicted(reply, [*map(_taken_for_granted, said)] if term and not names_offence else said)

    def _convicted(self, reply: Reply, said: list[Statement]) -> tuple[tuple[str, ...], tuple[str, ...]]:
        of_charges = [one for one in said if reply.text[one.name.start] != CITED]
        of_charges = [one for one in of_charges if one.stance != Stance.MENTIONED or self._is_sure(one.name)]
        provisions = settled(reply, [_by_label(reply, one) for one in said if reply.text[one.name.start] == CITED])
        chosen, articles = self._borne_out(reply, of_charges, provisions), _values(provisions)
        if not chosen and not any(one.stance > Stance.DENIED and one.open for one in of_charges):
            return self._implied(articles, of_charges), articles
        charges = self._official(reply, chosen, articles)
        if chosen and chosen[0].stance == Stance.MENTIONED and len(charges) > 1:
            return (), articles
        return charges, articles

    def _borne_out(self, reply: Reply, said: list[Statement], provisions: list[Statement]) -> list[Statement]:
        """In prose, a charge that the answer's statute defines outweighs one that it only calls the conduct by."""
        chosen, articles = settled(reply, said), _values(provisions)
        if not chosen or chosen[0].stance == Stance.LABELLED:
            return chosen
        cited = {one.listed_at for one in chosen if self._under(articles, one.name.values)}
        if cited:
            return [one for one in chosen if one.listed_at in cited or self._is_added(reply, one)]
        outweighed = self._implied(articles, said) and chosen[0].stance == Stance.MENTIONED < provisions[0].stance
        return [] if outweighed else chosen

    def _is_added(self, reply: Reply, one: Statement) -> bool:
        first, last = reply.sentence(one.name.start)
        return one.stance == Stance.NAMED or bool(self._words("also").search(reply.text, first, last))

    def _named(self, reply: Reply) -> list[Name]:
        """A crime that is on no list is kept as written, so that it scores as wrong."""
        known = self._names.find(reply.text)
        sure = [name for name in known if self._is_sure(name)]
        others = [Name(*found.span(), (found[0],)) for found in self._crime.finditer(reply.text)]
        taken = {at for name in sure for at in range(name.start, name.end)}
        others = [one for one in others if taken.isdisjoint(range(one.start, one.end))]
        names = _longest(known + others)
        return names + list(self._unlisted(reply, names))

    def _unlisted(self, reply: Reply, names: list[Name]) -> Iterator[Name]:
        filled = {reply.field(name.start) for name in names}
        for field in reply.fields:
            if field.kind != "charge_label" or field in filled:
                continue
            found = _UNLISTED.match(reply.text, field.start, field.end)
            if found and not self._words("refusal", "nothing", "acquittal", "verb").search(found[0]):
                yield Name(*found.span(), (found[0].strip(),))

    def _is_sure(self, name: Name) -> bool:
        return len(name.values) == 1 and name.values[0] in self._names.articles

    def _official(self, reply: Reply, chosen: list[Statement], articles: tuple[str, ...]) -> tuple[str, ...]:
        """An unsure name goes if it only explains another: it is in brackets, or may mean a charge that is there."""
        names = [one.name for one in chosen]
        meant = {name: self._meant(reply.text[name.start : name.end], name.values, articles) for name in names}
        sure = set(filter(None, meant.values()))
        kept = (
            meant[name] or reply.text[name.start : name.end]
            for name in names
            if meant[name] or not (sure.intersection(name.values) or (name != names[0] and _bracketed(reply, name)))
        )
        return tuple(dict.fromkeys(kept))

    def _meant(self, written: str, values: tuple[str, ...], articles: tuple[str, ...]) -> str | None:
        """The cited article settles a name that has several meanings, or that says a charge in other words."""
        if len(values) > 1:
            fitting = self._under(articles, values)
        elif values[0] in self._names.articles:
            fitting = self._under(articles, values) or self._under(articles, self._names.namesakes[values[0]])
            return fitting[0] if fitting else values[0]
        else:
            own = _stems(self._words("crime", "function_word", "name_filler").remove(written))
            fitting = [name for name in self._implied(articles, []) if own & self._names.stems[name]]
        return fitting[0] if len(fitting) == 1 else None

    def _under(self, articles: tuple[str, ...], charges: Iterable[str]) -> list[str]:
        own = self._names.articles
        return [name for name in charges if any(overlap(a, b) for a in own.get(name, ()) for b in articles)]

    def _implied(self, articles: tuple[str, ...], said: list[Statement]) -> tuple[str, ...]:
        """An answer that names no charge may cite one, if the article defines no other."""
        denied = {one.name.values[0] for one in said if one.role == Role.OWN and one.stance == Stance.DENIED}
        defined = (self._under((article,), self._names.articles) for article in articles)
        return tuple(dict.fromkeys(names[0] for names in defined if len(names) == 1 and names[0] not in denied))


def _taken_for_granted(one: Statement) -> Statement:
    """An answer that passes sentence, and names no offence for itself, means the one that it speaks of in passing."""
    meant = one.stance > Stance.DENIED if one.role == Role.EXPLAINED else one.stance == Stance.MENTIONED
    in_passing = meant and one.role in (Role.EXPLAINED, Role.PARTY)
    return one._replace(role=Role.OWN, stance=Stance.MENTIONED) if in_passing else one


def _bracketed(reply: Reply, name: Name) -> bool:
    before = reply.text[reply.sentence(name.start)[0] : name.start]
    return before.count("(") > before.count(")")


def _stems(text: str) -> set[str]:
    return {word[:4] for word in re.findall("[a-z]{3,}", text.lower())}


def _by_label(reply: Reply, one: Statement) -> Statement:
    """Under a label of its own, a citation counts wherever it stands in the sentence."""
    labelled = (field := reply.field(one.name.start)) and field.kind in _LABELS
    return one._replace(stance=Stance.LABELLED) if labelled and one.stance > Stance.DENIED else one


def _values(said: list[Statement]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(value for one in said for value in one.name.values))
