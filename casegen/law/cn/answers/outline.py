"""What an answer's layout says: whose a section is, which item is ruled out, and which option is chosen.

It is written into the sentences themselves, where the cues around a statement can find it.
"""

import re

from casegen.law.cn.answers.charge_names import SUFFIX, ChargeNames
from casegen.law.cn.answers.fields import ITEM
from casegen.lexicon.cues import Cues, Match

_ITEM = re.compile(ITEM)
_HEADING = re.compile(rf"{ITEM}?[\[【]?([^\n:,。;()\[\]【】]{{2,24}})(?:\([^()\n]{{1,40}}\))?(?:[\]】]:?|:|$)")
_CHARGE_HEADING = re.compile(rf"{ITEM}?([^\n:,。;()]{{2,30}}{SUFFIX})(?:\([^()\n]{{1,30}}\))?(?::|,|$)")
_CLAUSE = re.compile(r"[^,;。:\n()!]+")
_SENTENCE = re.compile(r"[^。]+。?")
_NUMBERED_LINE = re.compile(r"^\(?([1-5])[.、)](?!\d).*", re.MULTILINE)
_LINE_END = re.compile(r"[^\n]{0,12}(?:\n[^\n]+)+|[^\n]*")
_ORDINALS = {
    word: at for words in ("一二三四五", "12345", "abcde", "甲乙丙丁", "前后") for at, word in enumerate(words)
}
_N = r"(?:刑法)?第?\d{2,3}(?!\d)条?(?:-\d|之[一二\d])?"
_RECORD = re.compile(
    rf"[\[(]*(?P<charges>[^\d\n:]{{2,60}}?)[\],;/ \n\[]*(?P<articles>{_N}(?:[、,]{_N}){{0,5}}?)[\],;/ \n]*"
    r"(?:(?<=[\],;/ \n])|(?=[有拘管无死]))(?P<term>\d{1,3}|[^\n,;、]{0,12}[年月刑期缓])[\])。]*"
)
_NAME_JOINT = re.compile(r"[,;/+ ]+|、(?=.)")
_REACH = 200
_LONGEST_SECTION = 20  # lines


class Outline:
    def __init__(self, names: ChargeNames, cues: Cues) -> None:
        self._names, self._no, self._aside = names, cues["ruled_out"], cues["aside_heading"]
        self._party = cues.compile(f"{cues.named('prosecution', 'defence', 'party')}{cues.source('view')}?")
        self._own = cues.compile(cues.named("own", "inference", "conclusion", "rejection", "acceptance"))
        self._unread = cues.compile(cues.named("worked_example", "superseded"))
        self._option, self._pick, self._pointer = cues["option"], cues["pick"], cues["former_or_latter"]

    def __call__(self, text: str) -> str:
        if record := self._record(text):
            return record
        text = self._with_names(self._with_chosen(self._unread.remove(text)))
        if "\n" not in text:
            return text
        lines = self._by_sections(text.split("\n"))
        records = {line: record for line in lines if (record := self._record(line))}
        return "\n".join(records.get(line, line) for line in lines) if len(records) == 1 else "\n".join(lines)

    def _record(self, text: str) -> str:
        """Charges, articles and a term with no labels: 盗窃;264;6."""
        found = _RECORD.fullmatch(text) if len(text) < 90 else None
        if found and (self._names.known(found[1]) or all(map(self._names.known, _NAME_JOINT.split(found[1])))):
            return "\n".join(f"{label}:{value}" for label, value in found.groupdict().items())
        return ""

    def _with_chosen(self, text: str) -> str:
        """Of views that are set side by side, only the adopted one stays, as the answer's own."""
        picks = [*self._pick.finditer(text)]
        pick = picks[-1] if picks else None
        options = self._options(text, pick) if pick else []
        chosen = next((_ORDINALS[one] for one in pick[0] if one in _ORDINALS), -1) if pick else -1
        if len(options) < 2 or not 0 <= chosen < len(options):
            return text
        pieces, done = [], 0
        for at, (start, words, end) in enumerate(options):
            pieces += [text[done:start], f"\n{text[words:end]}\n" if at == chosen else "\n"]
            done = end
        return "".join([*pieces, text[done:]])

    def _options(self, text: str, pick: Match) -> list[tuple[int, int, int]]:
        """Where each starts, where its own words start, and where it ends. Failing views, a numbered list's items."""
        heads = [*self._option.finditer(text, 0, pick.start())][:9]
        if not heads and pick[0].endswith(("项", "个")):
            items = [*_NUMBERED_LINE.finditer(text, 0, pick.start())]
            in_order = all(int(item[1]) == at for at, item in enumerate(items, 1))
            return [(item.start(), item.start(), item.end()) for item in items if in_order]
        last = max(text.rfind(mark, 0, pick.start()) for mark in "。\n;") + 1
        limits = [*(head.start() for head in heads[1:]), last if heads and last > heads[-1].end() else pick.start()]
        ends = (_LINE_END.match(text, head.end(), limit) for head, limit in zip(heads, limits, strict=False))
        return [(*head.span(), end.end()) for head, end in zip(heads, ends, strict=True) if end]

    def _with_names(self, text: str) -> str:
        """The former and the latter of the two charges that were last named."""
        pieces, done = [], 0
        for pointer in self._pointer.finditer(text) if "者" in text else ():
            sentences = text[max(0, pointer.start() - _REACH) : pointer.start()].split("。")[-2:]
            named = [[*dict.fromkeys(name for _, _, name in self._names.named(one))] for one in sentences]
            if len(pair := named[-1] or named[0]) == 2:
                pieces += [text[done : pointer.start()], pair[_ORDINALS.get(pointer[0][0], 1)] + SUFFIX]
                done = pointer.end()
        return "".join([*pieces, text[done:]])

    def _by_sections(self, lines: list[str]) -> list[str]:
        written, at = [], 0
        while at < len(lines):
            heading, end = _HEADING.match(lines[at]), at + 1
            if heading and self._aside.fullmatch(heading[1]):
                end = self._section_end(lines, at, heading)
            elif heading and self._party.fullmatch(heading[1]):
                end = self._section_end(lines, at, heading)
                written += self._in_voice(heading[1], [lines[at][heading.end() :], *lines[at + 1 : end]])
            elif (item := _CHARGE_HEADING.match(lines[at])) and self._names.known(item[1]):
                end = self._section_end(lines, at, item)
                if self._is_ruled_out("\n".join([lines[at][item.end() :], *lines[at + 1 : end]])):
                    written.append(f"不构成{item[1]}。")
                else:
                    written.append(lines[at])
                    end = at + 1
            else:
                written.append(lines[at])
            at = end
        return written

    def _section_end(self, lines: list[str], at: int, heading: Match) -> int:
        """A heading that stands alone governs the paragraph or the list below it. Any other, its own line."""
        if lines[at][heading.end() :].strip():
            return at + 1
        first = at + 1 + (lines[at + 1 : at + 2] == [""])
        below = lines[first : first + _LONGEST_SECTION]
        own, (items, *markers) = _marker(lines[at]), map(_marker, [*below, "", ""])
        for end, (line, kind, following) in enumerate(zip(below, [items, *markers], markers, strict=False)):
            if not line and items and following == items:
                continue
            is_next = kind == own if kind else end and (items or _HEADING.match(line))
            if not line or is_next or self._own.match(line):
                return first + end
        return first + len(below)

    def _in_voice(self, party: str, lines: list[str]) -> list[str]:
        """Each sentence is the party's, until the answer speaks for itself."""
        written, voice = [], f"{party}:"
        for line in lines:
            sentences = []
            for sentence in _SENTENCE.findall(line):
                sentences.append(voice + sentence)
                voice = "" if self._own.search(sentence) else voice
            written.append("".join(sentences))
        return written

    def _is_ruled_out(self, body: str) -> bool:
        """The verdict on an item opens or closes it."""
        clauses = _CLAUSE.findall(body)
        return any(self._no.fullmatch(_ITEM.sub("", one, 1).strip()) for one in clauses[:1] + clauses[-1:])


def _marker(line: str) -> str:
    """What the items of one list have in common."""
    found = _ITEM.match(line)
    return re.sub("[一二三四五六七八九]", "一", re.sub(r"\d+", "1", found[0].strip())) if found else ""
