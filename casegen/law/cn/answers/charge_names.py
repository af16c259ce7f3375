"""From any spelling of a charge to today's official name."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from itertools import chain, pairwise

from casegen.core.errors import CasegenError, suggestion
from casegen.law.cn.labels.charges import CHOICE, selective_pattern
from casegen.lexicon import Entry, Lexicons
from casegen.lexicon.cues import Cues, WordCues

SUFFIX = "罪"
NAME_END = rf"(?<!犯){SUFFIX}(?![名行责刑]|证(?![据明]))"
LONGEST_UNKNOWN = 25
_ENDS = re.compile(rf"{NAME_END}|{SUFFIX}(?=名成立)")
_WORDS = re.compile(r"(?s:.*)[,;。:\n]")
_WRAPPING = re.compile(r"[\[\]【】《》〈〉<>{}\"'“”‘’「」*`]")
_IGNORED = re.compile(r"[、,/()\s的-]")
_REMARK = re.compile(r"\([^()]*\)?")
_ENDING = re.compile(f"(?:犯?{SUFFIX})+$")
_GLOSS = re.compile(r"(?<=[\u4e00-\u9fff]) ?[a-z][a-z -]*$")
_OBJECT = re.compile(r"(?:(?![和与及或并])[\u4e00-\u9fff]){2,8}")
_SHORT = 5  # characters: a start no longer than this may be that of an invented name
_LONGEST = 60
_ACT_AND_OBJECT = 4  # characters
_LONG_HEAD = 10  # characters: a name this long stays itself, whatever example follows it
_ACTS = re.compile(r"(非法|故意|)((?:..、)+..)((?!非法|故意)[^、]{2,}(?:、.+)?)")
_JOINERS = frozenset("和及或与")
_AMOUNT = re.compile(r"[\d.一二两三四五六七八九十百千万余]+(?:元|克|千克|米|支|张|亩|吨|立方米|人|次|起)(?:以上)?$")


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
            self._exact.setdefault(_key(written), []).append(official)
            return
        for ending in {_key(word)[-1:] for word in ([parts[-1]] if parts[-1] else parts[-2].split("、"))}:
            self._selective.setdefault(ending, []).append((selective_pattern(written, _key), official))

    def __call__(self, name: str) -> Iterator[str]:
        """The official names that fit, in the order in which they were added."""
        key = _key(name).removesuffix(SUFFIX)
        if key in self._exact:
            yield from self._exact[key]
        elif len(key) <= _LONGEST:
            yield from (one for source, one in self._selective.get(key[-1:], ()) if _compiled(source).fullmatch(key))


class _Rewordings:
    """Names by the characters that they are made of, in any order and however often: 欺诈信用卡, 假币销售."""

    def __init__(self, written: list[tuple[str, str]], key: Callable[[str], str]) -> None:
        self._key = key
        self._having: dict[str, list[tuple[frozenset[str], list[list[frozenset[str]]], str]]] = {}
        for one, official in written:
            parts = CHOICE.split(one)
            fixed = self._characters("".join(parts[::2]))
            choices = [[self._characters(word) for word in choice.split("、")] for choice in parts[1::2]]
            for character in fixed.union(*chain(*choices)):
                self._having.setdefault(character, []).append((fixed, choices, official))

    def __call__(self, name: str) -> set[str]:
        used, found = self._characters(name), set()
        for fixed, choices, official in min((self._having.get(one, []) for one in used), key=len, default=[]):
            if fixed <= used:
                chosen = [[word for word in choice if word <= used] for choice in choices]
                if all(chosen) and fixed.union(*chain(*chosen)) == used:
                    found.add(official)
        return found

    def _characters(self, words: str) -> frozenset[str]:
        return frozenset(self._key(words)) - _JOINERS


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
        choices = (choice for entry in lexicons["selective_charges"].entries for choice in CHOICE.findall(entry.text))
        self._choices = tuple({word for choice in choices for word in choice.split("、")})
        self._spellings = _Spellings(self._written)
        words = lexicons["charge_name_words"]
        roles = WordCues(words, column="role")
        self._same_as = {entry.text: entry.columns.get("same_as", "") for entry in words.entries}
        self._word, self._idle_first = re.compile(roles.pattern("same", "idle")), roles.tuple("idle_first")
        self._idle_last, self._take_objects = roles.tuple("idle_last"), roles.words("with_object")
        self._ending = lru_cache(8192)(self._name_ending)
        self.known = lru_cache(8192)(self._known)
        self.official = lru_cache(8192)(self._official)

    def _with_official(self, entry: Entry) -> tuple[str, str]:
        name = entry.filled("official") if "official" in entry.columns else _WRAPPING.sub("", entry.text)
        if (name := name.removesuffix(SUFFIX)) not in self._today:
            raise CasegenError(f"'{name}' is no official charge", entry.where, suggestion(name, list(self._today)))
        return self._letters(entry.text).removesuffix(SUFFIX), self._today[name]

    @cached_property
    def _rewordings(self) -> _Rewordings:
        return _Rewordings(self._written, self._same)

    @cached_property
    def _pairs(self) -> set[tuple[str, str]]:
        return {pair for name in self._today for pair in pairwise(name)}

    def are_choices(self, first: str, second: str) -> bool:
        """Whether 、 between these words may stand inside one name."""
        is_act = first.startswith(self._idle_first) and len(first) <= _ACT_AND_OBJECT  # 故意隐藏
        is_brief = min(len(first), len(second)) < _ACT_AND_OBJECT
        return first.endswith(self._choices) or (second.startswith(self._choices) if is_brief else is_act)

    def resembles(self, words: str) -> bool:
        """Whether the words open as official names do, or at least half of them are pieces of such names."""
        shared = {at + step for at, pair in enumerate(pairwise(words)) if pair in self._pairs for step in (0, 1)}
        return 2 * len(shared) >= len(words) or words.startswith(self._idle_first)

    def _official(self, charge: str) -> str:
        """Today's official name for any spelling, alias, selective part or former name; else the name, cleaned."""
        name = _WRAPPING.sub("", self._letters(charge)).strip(" \t\r\n。.,;:")
        bare = _ENDING.sub("", _REMARK.sub("", name).strip() or name)
        words = _AMOUNT.sub("", _GLOSS.sub("", bare))
        guesses = (self._reworded, self._begun, self._with_object, self._with_odd_choice)
        return self.known(name) or next(filter(None, (guess(words) for guess in guesses)), bare)

    def _with_odd_choice(self, words: str) -> str | None:
        """A selective name with one act too many, unless that act makes another charge: 贩卖、储存毒品."""
        if not (found := _ACTS.fullmatch(words)):
            return None
        opening, acts, rest = found[1], found[2].split("、"), found[3]
        each = {act: self._reworded(opening + act + rest) for act in acts}
        odd, names = [act for act, name in each.items() if not name], set(each.values()) - {None}
        return (
            names.pop()
            if len(names) == len(odd) == 1 and odd[0] in self._choices and not self.spelled(odd[0])
            else None
        )

    def _begun(self, words: str) -> str | None:
        """The one charge whose long name starts so: 徇私舞弊不移交."""
        found = {new for name, new in self._today.items() if name.startswith(words)} if len(words) > _SHORT else set()
        return found.pop() if len(found) == 1 else None

    def _with_object(self, words: str) -> str | None:
        """A charge and what it was done to (盗窃汽车), unless that points to another charge (诈骗保险金)."""
        heads = (
            (at, self.spelled(words[:at]) or self._long_head(words[:at]))
            for at in range(min(len(words), LONGEST_UNKNOWN) - 2, 1, -1)
        )
        at, name = next(((at, name) for at, name in heads if name), (0, ""))
        rest, *others = {self._same(one) for one in words[at:].split("、")}
        if not (name in self._take_objects or at >= _LONG_HEAD) or others or not _OBJECT.fullmatch(rest):
            return None
        if any(self.spelled(rest[start:]) not in (None, name) for start in range(len(rest) - 1)):
            return None
        kin = [self._same(other) for other in self._today if other != name and not set(other).isdisjoint(words[:at])]
        pairs = [rest[start : start + 2] for start in range(len(rest) - 1)]
        return None if any(pair in other for pair in pairs for other in kin) else name

    def _long_head(self, words: str) -> str | None:
        return self._reworded(words) if len(words) >= _LONG_HEAD else None

    def _same(self, name: str) -> str:
        return self._word.sub(lambda word: self._same_as[word[0]], _key(name))

    def _reworded(self, name: str) -> str | None:
        """The one charge that these words can mean. Too loose to find a name in prose: it is for what stands as one."""
        shorter = [name.removeprefix(word) for word in self._idle_first if name.startswith(word)]
        shorter += [
            one.removesuffix(word) for one in (name, *shorter) for word in self._idle_last if one.endswith(word)
        ]
        longer = [word + name for word in self._idle_first if len(self._same(name)) > _ACT_AND_OBJECT]
        for one in (name, *shorter, *longer) if len(name) <= _LONGEST else ():
            if found := self._rewordings(one):
                return found.pop() if len(found) == 1 else None
        return None

    def _known(self, name: str) -> str | None:
        """The official name, where the whole of `name` is one charge."""
        if len(name) > 2 * _LONGEST:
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


def _key(name: str) -> str:
    return _IGNORED.sub("", name.replace("（", "").replace("）", ""))
