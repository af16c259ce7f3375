"""From any spelling of a charge to today's official name."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from casegen.core.errors import CasegenError, suggestion
from casegen.law.cn.answers.loose_names import LONGEST, LONGEST_UNKNOWN, LooseNames, name_key
from casegen.law.cn.labels.charges import CHOICE, selective_pattern
from casegen.lexicon import Entry, Lexicons
from casegen.lexicon.cues import Cues

SUFFIX = "罪"
NAME_END = rf"(?<!犯){SUFFIX}(?![名行责刑]|证(?![据明]))"
_ENDS = re.compile(rf"{NAME_END}|{SUFFIX}(?=名成立)")
_WORDS = re.compile(r"(?s:.*)[,;。:\n]")
_WRAPPING = re.compile(r"[\[\]【】《》〈〉<>{}\"'“”‘’「」*`]")
_REMARK = re.compile(r"\([^()]*\)?")
_ENDING = re.compile(f"(?:犯?{SUFFIX})+$")


class _Spellings:
    """Names and selective names by a key, which leaves out what does not tell one from another."""

    def __init__(self, written: list[tuple[str, str]]) -> None:
        self._exact: dict[str, list[str]] = {}
        self._selective: dict[str, list[tuple[str, str]]] = {}
        for one, official in written:
            self._add(one, official)

    def _add(self, written: str, official: str) -> None:
        parts = CHOICE.split(written)
        if len(parts) == 1:
            self._exact.setdefault(name_key(written), []).append(official)
            return
        for ending in {name_key(word)[-1:] for word in ([parts[-1]] if parts[-1] else parts[-2].split("、"))}:
            self._selective.setdefault(ending, []).append((selective_pattern(written, name_key), official))

    def __call__(self, name: str) -> Iterator[str]:
        """The official names that fit, in the order in which they were added."""
        key = name_key(name).removesuffix(SUFFIX)
        if key in self._exact:
            yield from self._exact[key]
        elif len(key) <= LONGEST:
            yield from (one for source, one in self._selective.get(key[-1:], ()) if _compiled(source).fullmatch(key))


class ChargeNames:
    def __init__(self, lexicons: Lexicons, cues: Cues, letters: Callable[[str], str]) -> None:
        self._letters = letters
        self._qualifier = cues["qualifier"]
        names = lexicons["charge_names"].entries
        successors = {entry.text: entry.columns.get("replaced_by", "") for entry in names}
        # A name that was split in two has no one successor, and stays.
        self._today = {name: new if new in successors else name for name, new in successors.items()}
        self._articles = {entry.text: entry.columns.get("article", "") for entry in names}
        self._defined: dict[str, list[str]] = {}
        for name, article in self._articles.items():
            self._defined.setdefault(article, []).append(self._today[name])
        others = (*lexicons["selective_charges"].entries, *lexicons["charge_aliases"].entries)
        self._written = [*self._today.items(), *((one.text, one.text) for one in lexicons["not_charges"].entries)]
        self._written += map(self._with_official, others)
        self._spellings = _Spellings(self._written)
        self.loose = LooseNames(lexicons, self._written, self._today, self.spelled)
        self._ending = lru_cache(8192)(self._name_ending)
        self.known = lru_cache(8192)(self._known)
        self.official = lru_cache(8192)(self._official)

    def _with_official(self, entry: Entry) -> tuple[str, str]:
        name = entry.filled("official") if "official" in entry.columns else _WRAPPING.sub("", entry.text)
        if (name := name.removesuffix(SUFFIX)) not in self._today:
            raise CasegenError(f"'{name}' is no official charge", entry.where, suggestion(name, list(self._today)))
        return self._letters(entry.text).removesuffix(SUFFIX), self._today[name]

    def _official(self, charge: str) -> str:
        """Today's official name for any spelling, alias, selective part or former name; else the name, cleaned."""
        name = _WRAPPING.sub("", self._letters(charge)).strip(" \t\r\n。.,;:")
        bare = _ENDING.sub("", _REMARK.sub("", name).strip() or name)
        return self.known(name) or self.loose(bare) or bare

    def _known(self, name: str) -> str | None:
        """The official name, where the whole of `name` is one charge."""
        if len(name) > 2 * LONGEST:
            return None
        name = _WRAPPING.sub("", name)
        if found := self.spelled(name):
            return found
        bare = _REMARK.sub("", name).strip()
        if bare.isascii() and (gloss := _REMARK.search(name)) and (found := self.spelled(gloss[0])):
            return found
        return self.spelled(bare) or self.spelled(self._qualifier.remove(bare))

    def article(self, name: str) -> str:
        """The one that defines a charge."""
        return self._articles.get(name, "")

    def defined_by(self, articles: tuple[str, ...]) -> list[str]:
        return [name for article in articles for name in self._defined.get(article, ())]

    def named(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Each charge that the text names with its suffix, and where it stands."""
        for suffix in _ENDS.finditer(text):
            if found := self._ending(text[max(0, suffix.start() - LONGEST_UNKNOWN) : suffix.start()]):
                yield suffix.start() - found[0], suffix.end(), found[1]

    def _name_ending(self, words: str) -> tuple[int, str] | None:
        """The longest name that the words end in, with its length."""
        words = _WORDS.sub("", words)
        names = ((length, self.spelled(words[-length:])) for length in range(len(words), 1, -1))
        return next(((length, name) for length, name in names if name), None)

    def spelled(self, name: str) -> str | None:
        """As `known`, with no remark or qualifier around the name."""
        return next(self._spellings(name), None)


_compiled = lru_cache(None)(re.compile)
