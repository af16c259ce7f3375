"""The names of charges that stand side by side at one place in an answer."""

import re
from functools import lru_cache
from itertools import pairwise, starmap

from casegen.law.cn.answers.charge_names import NAME_END, SUFFIX, ChargeNames
from casegen.law.cn.answers.fields import ITEM
from casegen.law.cn.answers.loose_names import LONGEST_UNKNOWN
from casegen.law.cn.answers.tidy import END, OPTION
from casegen.law.cn.layout import end_of
from casegen.lexicon.cues import Cues

_SUFFIXED = re.compile(
    rf"[^,;。:\n?!<()]{{2,45}}?(?:\([边境]\)[^,;。:\n?!<()]{{1,15}}?)?(?:{NAME_END}|(?<=的){SUFFIX}[行名](?=[,。]))"
)
_BRACKETED = re.compile(r"(?<=[\[【])[^\]】\n]{2,30}(?=[\]】] )")
_WHOLE_ANSWER = re.compile(rf"{ITEM}?\[?(?P<words>[\u4e00-\u9fff、]{{2,30}})\]?(?:(?P<mark>;? ?{END})|。?\Z)")
_RUN = re.compile(r"(?:(?!、[a-f][.、)])[^,;。.:\n?!<()]|\([^()\n]{0,60}\)){1,120}")
_REMARK = re.compile(r"[\]】》']*(?: ?\((?:[^()\n]|\([^()\n]{0,9}\)){0,80}\))?")
_PREFIX = re.compile(rf"(?:{ITEM}|{END}|{OPTION}|[ \[【《':]|(?<=[\]】])[为是](?!境外|亲友|他人))*")
_FILLER = re.compile(r"[^;、,。\n]{1,12}[;、]")
_BLANKED = re.compile(r"[×x]{1,8}罪?[、和]")
_BRIEF_NAME = re.compile(rf"[^,;。:\n<()]{{2,14}}{SUFFIX}(?=[,;。<]|$)")
_PARTS = re.compile(r"(、|以及|[和与及/+ ]|\band\b)")
_JOINT = re.compile("[、和]")
_BEFORE_ENGLISH = re.compile(  # a name that English, a number or a blank follows
    r"[\u4e00-\u9fff、]{2,30}(?= ?\(?[a-z]|\d{3}| [\u4e00-\u9fff])"
    r"|[a-z ]{4,45}?(?= (?:under|as|in|according|pursuant|and|by|for)\b)"
)
_LAST_JOINER = re.compile(r"(?:[、和与及]|以及|等)(?:\[|×+)?$")
_STOP = re.compile(r"[,;。.:\n<(]|$")


class ChargeLists:
    def __init__(self, names: ChargeNames, cues: Cues) -> None:
        self._names, self._not_name, self._denial_after = names, cues["not_a_name"], cues["denial_after"]
        self._lead = cues.compile(cues.named("charge_lead", "weak_charge_lead"))
        self._joiner = cues.compile(rf"{cues.source('joiner')}|(?P<pause>[,;\n]+ ?(?:and )?)")
        self._source, self._other_item = cues["charge_source"], cues["other_item"]
        self._refusal, self._around, self._in_name = cues["refusal"], cues["around_name"], cues["lead_in_name"]
        self._split = lru_cache(8192)(self._split_known)

    def __call__(
        self, text: str, at: int, listed: bool = False, known_only: bool = False
    ) -> tuple[tuple[str, ...], int]:
        """The names that start at a position, and where they end. Under a label, a name needs no suffix."""
        names: tuple[str, ...] = ()
        end, loose = at, listed
        while True:
            at = end_of(self._source, text, at)
            more, after = self._name(text, end_of(_PREFIX, text, at), loose, known_only)
            if not more and (filler := _filler(text, at, loose)):
                at, known_only = filler.end(), known_only or (filler.re is _FILLER and filler[0][-1] != ";")
                continue
            if not more or (names and self._denial_after.match(text, after)):
                return names, end
            names, end = names + more, end_of(_REMARK, text, after)
            if not (joiner := self._joiner.match(text, end)):
                return names, end
            at = joiner.end()
            loose = listed and joiner[0][0] in ";、"
            is_item = (listed or joiner[0] == ";") and _BRIEF_NAME.match(text, at)
            known_only = known_only or (bool(joiner["pause"]) and not (loose or is_item))
            if joiner["pause"] and not listed and not self._continues(text, at):
                return names, end

    def whole(self, text: str, at: int) -> tuple[tuple[str, ...], int]:
        """Of what is sure to be a list. To pass over an odd item would credit the answer with the others alone."""
        names, end = self(text, at, listed=True)
        odd = (one for one in text[at:].split(";") if len(one) > 3 and not self(one, 0, listed=True)[0])
        kept = [one for one in odd if not self._other_item.search(one) and (names or self._is_like_name(one))]
        return (*names, *(self._names.official(self._around.remove(one)) for one in kept)), end if names else len(text)

    def _is_like_name(self, words: str) -> bool:
        return (
            self._names.loose.resembles(words) and not any(self._names.named(words)) and not self._refusal.search(words)
        )

    def _continues(self, text: str, at: int) -> bool:
        """Whether a list goes on after a comma, as opposed to a clause that starts with a charge."""
        more, after = self._name(text, end_of(_PREFIX, text, at), False, True)
        if not more and text[at - 2 : at] == f"{SUFFIX};":  # to drop an unlisted item would credit the others alone
            more, after = self._name(text, at, False, False)
        return bool(more and _STOP.match(text, after) and text[at - 1] != "\n")

    def _name(self, text: str, at: int, loose: bool, known_only: bool) -> tuple[tuple[str, ...], int]:
        if (bracketed := _BRACKETED.match(text, at)) and (names := self._split(bracketed[0])):
            return names, bracketed.end()
        return self._unbracketed(text, at, loose, known_only)

    def _unbracketed(self, text: str, at: int, loose: bool, known_only: bool) -> tuple[tuple[str, ...], int]:
        suffixed = _SUFFIXED.match(text, at)
        if suffixed and (names := self._split(suffixed[0])):
            return names, suffixed.end()
        run = _RUN.match(text, at)
        if run and (not suffixed or suffixed.end() > run.end()) and (names := self._split(run[0])):
            return names, run.end()
        if not loose and (words := _BEFORE_ENGLISH.match(text, at)) and (names := self._split(words[0])):
            return names, words.end()
        found = suffixed or (run if loose or self._is_whole_answer(text, at) else None)
        if found and not suffixed and text.startswith(":", found.end()):  # the conduct, and then its charge
            names, end = self._name(text, found.end() + 1, False, True)
            if names:
                return names, end
        if found and not known_only and (names := self._as_written(found[0], bool(suffixed))):
            return names, found.end()
        return (), at

    def _is_whole_answer(self, text: str, at: int) -> bool:
        found = _WHOLE_ANSWER.match(text)
        return bool(found and found.start("words") == at and (found["mark"] or self._is_like_name(found["words"])))

    def _as_written(self, words: str, suffixed: bool) -> tuple[str, ...]:
        """Words that stand where a name must: a charge in other words, an invented one, or no name at all."""
        name = self._names.official(_LAST_JOINER.sub("", self._around.remove(words)))
        if self._names.spelled(name):
            return (name,)
        if len(parts := self._items(name)) > 1:
            parts = [part for part in parts if self._split(part) or not self._other_item.search(part)]
            return tuple(one for part in parts for one in self._split(part) or self._as_written(part, False))
        fits = 1 < len(name) <= LONGEST_UNKNOWN * (2 if suffixed or name.isascii() or "、" in name else 1)
        if fits and not self._not_name.search(name + SUFFIX * suffixed) and not self._has_lead(name):
            return self._split_unknown(name)
        return ()

    def _has_lead(self, name: str) -> bool:
        """Other than as part of a name's own words: 不符合…标准, 犯罪分子."""
        return any(not self._in_name.match(name, lead.start()) for lead in self._lead.finditer(name))

    def _items(self, name: str) -> list[str]:
        """The items of a long list, unless 、 only joins the short choices within one name."""
        parts = name.split("、")
        if len(parts) < 2 or self._has_lead(name):
            return [name]
        is_long = len(parts) > 3 and all(len(part) > 3 or self._names.spelled(part) for part in parts)
        is_apart = (len(parts) > 2 or min(map(len, parts)) > 3) and not any(
            starmap(self._names.loose.are_choices, pairwise(parts))
        )
        return parts if is_long or is_apart else [name]

    def _split_known(self, run: str) -> tuple[str, ...]:
        """A run that is known names from end to end. 、 is also part of names, so the longest is tried first."""
        parts = _PARTS.split(run.strip())
        names, first = [], 0
        while first < len(parts):
            for last in range(min(len(parts), first + 24), first, -1):
                if (last - first) % 2 and (name := self._names.known("".join(parts[first:last]))):
                    names.append(name)
                    first = last + 1
                    break
            else:
                if parts[first]:
                    return ()
                first += 2
        return tuple(names)

    def _split_unknown(self, name: str) -> tuple[str, ...]:
        """A known charge beside an unknown one is still named."""
        for joint in () if self._names.spelled(name) else _JOINT.finditer(name):
            first, rest = name[: joint.start()], name[joint.end() :]
            if len(first) > 1 and rest and (known := self._names.known(first)):
                return known, *(self._split(rest) or self._split_unknown(self._names.official(rest)))
            if (last := self._split(rest)) and "、" not in last[0]:  # else the first is one more choice in that name
                return self._names.official(first), *last
        halves = ((name[:at], name[at:]) for at in range(2, len(name) - 1))  # 贪污受贿
        return next((two for two in halves if all(self._names.spelled(one) == one for one in two)), (name,))


def _filler(text: str, at: int, loose: bool) -> re.Match[str] | None:
    """An item to step over: a blanked charge, or under a label anything brief."""
    return _BLANKED.match(text, at) or (_FILLER.match(text, at) if loose else None)
