"""Whole phrases that say where: 青河县城关镇王某家门口, 公交车上."""

import re
from collections.abc import Container, Mapping

from casegen.core.mention import Mention
from casegen.lang.zh.mentions.places.addresses import ADDRESS, ORGANISATION, Unit
from casegen.lexicon import Lexicons
from casegen.lexicon.cues import WordCues, any_of

_PUNCTUATION = "，,。；;：:、！？\n\r 《》"
_CROSSING = re.compile("(?<=[路街道])[与和].{2,10}[交路]")
_LONGEST = 70


class PlacePhrases:
    def __init__(self, lexicons: Lexicons) -> None:
        cues = WordCues(lexicons["mention_place_cues"])
        self._locative = re.compile(cues.pattern("locative"))
        self._locatives = cues.tuple("locative")
        self._sites = cues.words("site")
        self._stops = cues.words("stop").union(_PUNCTUATION)
        self._token = re.compile(any_of(self._stops | cues.words("through", "not_site", "site")))
        self._inside = re.compile(f'[”"]?(?:(?!{cues.pattern("not_inside")}){cues.pattern("inside")}){{0,2}}')

    def find(self, text: str, units: list[Unit], times: Container[int], persons: Container[int]) -> list[Mention]:
        unit_at = {at: unit for unit in units for at in range(unit.start, unit.end)}
        starts = {match.end() for match in self._locative.finditer(text) if match.start() not in unit_at}
        for unit in units:
            if unit.use in ADDRESS and (unit.is_named or unit.end - unit.start > 2 or unit.use == "division"):
                starts.add(unit.start)
        found, done = [], 0
        for start in sorted(starts):
            if start < done or start in times:
                continue
            end, last = self._end(text, start, unit_at, times, persons)
            if last and last.use in ORGANISATION and last.end >= end - 1:
                visited = last.use != "authority" and text.endswith(self._locatives, 0, start)
                if not visited:
                    done = end
                    continue
            if end - start > 1:
                found.append(Mention(start, end, "place"))
                done = end
        return found

    def _end(
        self, text: str, start: int, unit_at: Mapping[int, Unit], times: Container[int], persons: Container[int]
    ) -> tuple[int, Unit | None]:
        """A phrase runs to its last site or unit before a word that goes on with the story."""
        end, stop = start, min(len(text), start + _LONGEST)
        for token in self._token.finditer(text, start, stop):
            at = token.start()
            if at in unit_at or at in persons:
                continue
            if at in times or (token[0] in self._stops and not _CROSSING.match(text, at)):
                stop = at
                break
            if token[0] in self._sites:
                end = token.end()
        last = next((unit_at[at] for at in range(stop - 1, start - 1, -1) if at in unit_at), None)
        end = max(end, last.end) if last else end
        if end > start and (tail := self._inside.match(text, end)):
            end = tail.end()
        return end, last
