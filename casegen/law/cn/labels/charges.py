"""Charges under their official names."""

import re
from collections.abc import Callable
from functools import cached_property

from casegen.lexicon import Lexicons

_WRAPPING = re.compile(r"[\[\]【】\s*_`]")
CHOICE = re.compile(r"\[([^\]]+)\]")
_REMARK = re.compile(r"[(（][^()（）]*[)）]")
_CASE_WORDS = re.compile(r"^(?:涉嫌犯?|构成|犯)|(?:一?案|案件)(?=$|[、(（])")  # as in the name of a case
_LONGEST = 60


def _key(name: str) -> str:
    return re.sub("[、，,的]", "", _REMARK.sub("", name)).replace("国边境", "国境").replace("边境", "国境")


def selective_pattern(written: str, key: Callable[[str], str]) -> str:
    """For the key of any choice among the acts in square brackets, as in [走私、贩卖]毒品."""
    parts = CHOICE.split(written)
    sources = [re.escape(key(part)) for part in parts]
    options = ("|".join(re.escape(key(option)) for option in part.split("、")) for part in parts[1::2])
    sources[1::2] = [f"(?:(?:{choice})(?:和|及|或者?)?){{1,9}}" for choice in options]
    return "".join(sources)


class OfficialCharges:
    """A name is kept as its time had it. Only a choice among an offence's acts (贩卖毒品) becomes the whole name."""

    def __init__(self, lexicons: Lexicons) -> None:
        self._lexicons = lexicons

    @cached_property
    def _names(self) -> dict[str, str]:
        tables = (self._lexicons[name] for name in ("charge_names", "not_charges"))
        return {_key(entry.text): entry.text for table in tables for entry in table.entries}

    @cached_property
    def _selective(self) -> list[tuple[str, str]]:
        entries = self._lexicons["selective_charges"].entries
        return [(selective_pattern(entry.text, _key), _WRAPPING.sub("", entry.text)) for entry in entries]

    def known(self, written: str) -> str | None:
        key = _key(_WRAPPING.sub("", written)).removesuffix("罪")
        if key in self._names or len(key) > _LONGEST:
            return self._names.get(key)
        # A look at its characters spares compiling the patterns of other offences.
        close = ((form, name) for form, name in self._selective if key[-1:] in name and set(key) <= set(form))
        return next((name for form, name in close if re.fullmatch(form, key)), None)

    def named(self, written: str) -> list[str]:
        """、 stands both inside names and between them, so only known names are taken apart."""
        written = _WRAPPING.sub("", written)
        if not self.all_known(written) and (bare := self.all_known(_CASE_WORDS.sub("", written))):
            return bare
        known = self.all_known(written) or self.all_known(re.sub("[和及与]", "、", written.removeprefix("犯")))
        return (
            known
            or self.all_known(written.removeprefix("犯"))
            or [name.removesuffix("罪") for name in re.split("(?<=罪)、", written)]
        )

    def all_known(self, written: str) -> list[str] | None:
        pieces = re.split("、|(?<=罪)[和及与]", written)
        if len(pieces) > 24:
            return None
        best: dict[int, list[str]] = {0: []}
        for end in range(1, len(pieces) + 1):
            starts = sorted((start for start in best if start < end), key=lambda start: len(best[start]))
            for start in starts:
                if name := self.known("、".join(pieces[start:end])):
                    best[end] = [*best[start], name]
                    break
        return best.get(len(pieces))
