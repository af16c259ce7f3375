"""The sum that an answer gives for each numbered blank."""

import re
from collections.abc import Iterator
from decimal import Decimal

from casegen.lang.zh.numerals import whole_number
from casegen.law.cn.task_answers.amounts import Amounts
from casegen.law.cn.task_answers.reply import FIGURE, WHOLE, ReplyCleaner

_BLANK = r"[【\[]([0-9]{1,2}|[一二三四五六七八九十])[】\]]"
# The surest way of numbering that the answer uses is the one that counts.
_NUMBERINGS = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        _BLANK,
        rf"第({WHOLE})[项空个处笔]|(?:空格?|编号|序号|number|no|id|blank|index)[:_]?([0-9]{{1,2}})(?![0-9])",
        r"\(([0-9]{1,2})\)",
        rf"(?:^[-|]?\(?|(?<=[;,。元])\(?)({WHOLE})(?:[)、:|]|\.(?![0-9]{{1,2}}(?:[元万,;。]|$)))",
    )
]
_ALONE = re.compile(rf"[:=|]?(?:人民币|¥)?{FIGURE}[元圆]?整?[。;,]?(?:\([^()]*\))?。?")
_HAS_FIGURE = re.compile(rf"[0-9]{{2}}|{FIGURE}元")
_SPACED = re.compile(r"(?<![0-9.])[0-9]{1,3}(?: [0-9]{3}){1,3}(?=[.元])")
_UNIT = re.compile(r"(?<=[0-9万]) ?(?:rmb|cny|yuan|块钱?)|(?<=[0-9])\((万?)元\)")
_BLANK_AFTER = re.compile(rf"(?<![0-9.,])({FIGURE}元)\(?(【[0-9]{{1,2}}】)\)?")
_FIRST_AFTER = re.compile(r"[^【]*[0-9]元\(?【")
_FILLED = re.compile(r"【([0-9][0-9,.]{2,20}万?元?)】")
_REFERENCE = "§"  # stands for a blank that a working refers to


class SumReader:
    def __init__(self, cleaner: ReplyCleaner) -> None:
        self._cleaner, cues = cleaner, cleaner.cues
        self._amounts, self._large_unit, self._correction = Amounts(cues), cues["large_unit"], cues["sum_correction"]
        self._refers, self._refers_after = cues["reference"], cues["reference_after"]
        self._closing = cues["closing"]
        several = rf"(?P<blanks>{_BLANK}(?:[、,和与]?{_BLANK}){{1,9}})"
        self._shared = cues.compile(rf"{several}:?{cues.source('each')}(?P<sum>[^\n。;]*)")

    def read(self, answer: str, blanks: list[int]) -> dict[int, Decimal]:
        """Sums without numbers go in order, if there are as many as blanks. A list's numbers may be the orders' own."""
        parts = list(map(self._regular, self._cleaner.parts(answer)))
        unit = 10_000 if self._large_unit.search(parts[-1]) else 1
        found: dict[int, Decimal | None] = {}
        for numbering in _NUMBERINGS:
            found = self._numbered(parts[-1], numbering, blanks, unit)
            if numbering is _NUMBERINGS[0] and found:
                return _given(found)
            if _given(found):
                break
        if len(_given(found)) < len(blanks) or (len(blanks) == 1 and numbering is _NUMBERINGS[-1]):
            in_order = (sums for part in parts for sums in self._unnumbered(part, len(blanks), unit))
            whole = next((sums for sums in in_order if len(sums) == len(blanks)), None)
            found = dict(zip(blanks, whole, strict=True)) if whole else found
        return _given(found)

    def _unnumbered(self, part: str, count: int, unit: int) -> Iterator[list[Decimal | None]]:
        for text in self._cleaner.remarks_last(part):
            lines = [one for line in text.split("\n") if (one := self._amounts.answer(line, unit)) is not None]
            if count == 1 and (only := self._amounts.answer(text, unit)) is not None:
                yield [only]
            elif count > 1 and not self._amounts.has_choice(text):
                yield [*lines]
                yield from self._amounts.in_order(text, unit)

    def _numbered(
        self, text: str, numbering: re.Pattern[str], blanks: list[int], unit: int
    ) -> dict[int, Decimal | None]:
        """Of two sums for one blank, in turn: a correction, one outside remarks, one that stands alone, the later."""
        text = numbering.sub(self._unless_referred_to, text) if numbering is not _NUMBERINGS[-1] else text
        marks, remarks = list(numbering.finditer(text)), [one.span() for one in self._cleaner.remark.finditer(text)]
        corrections = [one.start() for one in self._correction.finditer(text)]
        ranked = []
        for mark, following in zip(marks, [*marks[1:], None], strict=False):
            if (number := whole_number(next(filter(None, mark.groups())))) is None or number not in blanks:
                continue
            passage = text[mark.end() : following and following.start()].strip()
            amount = self._amount(passage, unit)
            corrected = sum(at < mark.start() for at in corrections)
            remark = any(start <= mark.start() < end for start, end in remarks)
            alone = bool(_ALONE.fullmatch(passage.partition("\n")[0]))
            ranked.append(((amount is not None, corrected, not remark, alone), number, amount))
        return {number: amount for _, number, amount in sorted(ranked, key=lambda one: one[0])}

    def _unless_referred_to(self, mark: re.Match[str]) -> str:
        text = mark.string
        opens_line = not text[text.rfind("\n", 0, mark.start()) + 1 : mark.start()].strip("-|")
        referred_to = self._refers.before(text, mark.start()) or self._refers_after.match(text, mark.end())
        return _REFERENCE if referred_to and not opens_line else mark[0]

    def _amount(self, passage: str, unit: int) -> Decimal | None:
        """From the first paragraph, or from the working under a heading. From remarks, if nothing else has a figure."""
        first, line_end, rest = passage.partition("\n")
        if _HAS_FIGURE.search(first):
            rest = (line_end + rest).partition("\n\n")[0][1:]
        elif closing := self._closing.search(rest):
            rest = rest[: closing.start()]
        own = f"{first}\n{self._cleaner.remark.remove(rest)}"
        return self._amounts.answer((own if _HAS_FIGURE.search(own) else f"{first}\n{rest}").strip(), unit)

    def _regular(self, text: str) -> str:
        """With every sum in 元, and after its own blank's number."""
        text = _SPACED.sub(lambda spaced: spaced[0].replace(" ", ""), _UNIT.sub(r"\1元", _FILLED.sub(r"\1", text)))
        for shared in reversed([*self._shared.finditer(text)]):
            each = (f"【{number}】{shared['sum']}" for number in re.findall(_BLANK, shared["blanks"]))
            text = text[: shared.start()] + "\n".join(each) + text[shared.end() :]
        return _BLANK_AFTER.sub(r"\2\1", text) if _FIRST_AFTER.match(text) else text


def _given(found: dict[int, Decimal | None]) -> dict[int, Decimal]:
    return {blank: amount for blank, amount in found.items() if amount is not None}
