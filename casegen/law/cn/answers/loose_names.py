"""The one charge that a name in other words can mean. Too loose for prose: it is for what stands as a name."""

import re
from collections.abc import Callable
from functools import cached_property
from itertools import chain, pairwise

from casegen.law.cn.labels.charges import CHOICE
from casegen.lexicon import Lexicons
from casegen.lexicon.cues import WordCues

LONGEST_UNKNOWN = 25
LONGEST = 60
_IGNORED = re.compile(r"[、,/()\s的-]")
_GLOSS = re.compile(r"(?<=[\u4e00-\u9fff]) ?[a-z][a-z -]*$")
_OBJECT = re.compile(r"(?:(?![和与及或并])[\u4e00-\u9fff]){2,8}")
_SHORT = 5  # characters: a start no longer than this may be that of an invented name
_ACT_AND_OBJECT = 4  # characters
_LONG_HEAD = 10  # characters: a name this long stays itself, whatever example follows it
_ACTS = re.compile(r"(非法|故意|)((?:..、)+..)((?!非法|故意)[^、]{2,}(?:、.+)?)")
_JOINERS = frozenset("和及或与")
_AMOUNT = re.compile(r"[\d.一二两三四五六七八九十百千万余]+(?:元|克|千克|米|支|张|亩|吨|立方米|人|次|起)(?:以上)?$")


class _ByCharacters:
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


class LooseNames:
    def __init__(
        self,
        lexicons: Lexicons,
        written: list[tuple[str, str]],
        today: dict[str, str],
        spelled: Callable[[str], str | None],
    ) -> None:
        """`written` has every listed spelling, and `today` every official name, each with today's name."""
        self._written, self._today, self._spelled = written, today, spelled
        choices = (choice for entry in lexicons["selective_charges"].entries for choice in CHOICE.findall(entry.text))
        self._choices = tuple({word for choice in choices for word in choice.split("、")})
        words = lexicons["charge_name_words"]
        roles = WordCues(words, column="role")
        self._same_as = {entry.text: entry.columns.get("same_as", "") for entry in words.entries}
        self._word, self._idle_first = re.compile(roles.pattern("same", "idle")), roles.tuple("idle_first")
        self._idle_last, self._take_objects = roles.tuple("idle_last"), roles.words("with_object")

    def __call__(self, name: str) -> str | None:
        words = _AMOUNT.sub("", _GLOSS.sub("", name))
        return self._reworded(words) or self._begun(words) or self._with_object(words) or self._with_odd_choice(words)

    @cached_property
    def _by_characters(self) -> _ByCharacters:
        return _ByCharacters(self._written, self._same)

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

    def _with_odd_choice(self, words: str) -> str | None:
        """A selective name with one act too many, unless that act makes another charge: 贩卖、储存毒品."""
        if not (found := _ACTS.fullmatch(words)):
            return None
        opening, acts, rest = found[1], found[2].split("、"), found[3]
        each = {act: self._reworded(opening + act + rest) for act in acts}
        odd, names = [act for act, name in each.items() if not name], set(each.values()) - {None}
        is_one_odd = len(odd) == 1 and odd[0] in self._choices and not self._spelled(odd[0])
        return names.pop() if is_one_odd and len(names) == 1 else None

    def _begun(self, words: str) -> str | None:
        """The one charge whose long name starts so: 徇私舞弊不移交."""
        found = {new for name, new in self._today.items() if name.startswith(words)} if len(words) > _SHORT else set()
        return found.pop() if len(found) == 1 else None

    def _with_object(self, words: str) -> str | None:
        """A charge and what it was done to (盗窃汽车), unless that points to another charge (诈骗保险金)."""
        heads = (
            (at, self._spelled(words[:at]) or self._long_head(words[:at]))
            for at in range(min(len(words), LONGEST_UNKNOWN) - 2, 1, -1)
        )
        at, name = next(((at, name) for at, name in heads if name), (0, ""))
        rest, *others = {self._same(one) for one in words[at:].split("、")}
        if not (name in self._take_objects or at >= _LONG_HEAD) or others or not _OBJECT.fullmatch(rest):
            return None
        if any(self._spelled(rest[start:]) not in (None, name) for start in range(len(rest) - 1)):
            return None
        kin = [self._same(other) for other in self._today if other != name and not set(other).isdisjoint(words[:at])]
        pairs = [rest[start : start + 2] for start in range(len(rest) - 1)]
        return None if any(pair in other for pair in pairs for other in kin) else name

    def _long_head(self, words: str) -> str | None:
        return self._reworded(words) if len(words) >= _LONG_HEAD else None

    def _same(self, name: str) -> str:
        return self._word.sub(lambda word: self._same_as[word[0]], name_key(name))

    def _reworded(self, name: str) -> str | None:
        shorter = [name.removeprefix(word) for word in self._idle_first if name.startswith(word)]
        shorter += [
            one.removesuffix(word) for one in (name, *shorter) for word in self._idle_last if one.endswith(word)
        ]
        longer = [word + name for word in self._idle_first] if len(self._same(name)) > _ACT_AND_OBJECT else []
        for one in (name, *shorter, *longer) if len(name) <= LONGEST else ():
            if found := self._by_characters(one):
                return found.pop() if len(found) == 1 else None
        return None


def name_key(name: str) -> str:
    return _IGNORED.sub("", name.replace("（", "").replace("）", ""))
