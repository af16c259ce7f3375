"""The default finder: rules and lexicons, with nothing to download."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from operator import itemgetter

from casegen.core.mention import Mention
from casegen.lang.zh.mentions.organisations import OrganisationFinder
from casegen.lang.zh.mentions.persons.finder import PersonFinder
from casegen.lang.zh.mentions.places.addresses import AddressReader
from casegen.lang.zh.mentions.places.bare_names import BareNames, place_names
from casegen.lang.zh.mentions.places.gazetteer import Gazetteer
from casegen.lang.zh.mentions.places.phrases import PlacePhrases
from casegen.lang.zh.mentions.times import TimeFinder
from casegen.lexicon import Lexicons


class PlaceFinder:
    def __init__(self, lexicons: Lexicons) -> None:
        gazetteer = Gazetteer(lexicons)
        self._addresses = AddressReader(lexicons, gazetteer)
        self._bare_names = BareNames(lexicons, gazetteer)
        self._phrases = PlacePhrases(lexicons)
        self._organisations = OrganisationFinder(lexicons)

    def find(self, text: str, persons: Iterable[Mention], times: Iterable[Mention]) -> list[Mention]:
        """No place's name overlaps a person's."""
        in_names = _positions(mention for mention in persons if mention.kind == "person")
        in_times = _positions(times)
        units = self._bare_names.added_to(text, self._addresses.read(text, in_names), in_names)
        return [
            *place_names(text, units),
            *self._phrases.find(text, units, in_times, in_names),
            *self._organisations.find(text, units, in_times, in_names),
        ]


def _positions(mentions: Iterable[Mention]) -> set[int]:
    return {at for mention in mentions for at in range(mention.start, mention.end)}


class RuleFinder:
    """Each part reads its lexicons when it is first needed."""

    description, uses_model = "rules", False

    def __init__(self, lexicons: Lexicons) -> None:
        self._lexicons = lexicons

    @cached_property
    def _persons(self) -> PersonFinder:
        return PersonFinder(self._lexicons)

    @cached_property
    def _times(self) -> TimeFinder:
        return TimeFinder(self._lexicons)

    @cached_property
    def _places(self) -> PlaceFinder:
        return PlaceFinder(self._lexicons)

    def prepare(self, texts: Iterable[str]) -> None:
        """Rules gain nothing from a batch."""

    def find(self, text: str, defendants: Sequence[str] = ()) -> list[Mention]:
        return self.complete(text, self.persons(text, defendants), self.times(text))

    def complete(self, text: str, persons: list[Mention], times: list[Mention]) -> list[Mention]:
        return _in_order([*persons, *times, *self._places.find(text, persons, times)])

    def persons(self, text: str, defendants: Sequence[str] = ()) -> list[Mention]:
        return _in_order(self._persons.find(text, defendants))

    def times(self, text: str) -> list[Mention]:
        return self._times.find(text)


def _in_order(mentions: Iterable[Mention]) -> list[Mention]:
    return sorted(mentions, key=itemgetter(0, 1, 2))
