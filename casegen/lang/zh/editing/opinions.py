"""Cutting out what a prosecutor or a court makes of the facts, and keeping the facts that are told only there."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from casegen.core import Edit
from casegen.core.analysed_text import AnalysedText
from casegen.core.clauses import Pause, stretch
from casegen.core.skip import Skip
from casegen.core.words import Hit, Words
from casegen.lang.zh.editing.cut_text import UNGRAMMATICAL
from casegen.lang.zh.editing.parties import hit_at
from casegen.lang.zh.editing.verify import check_wording

_DEFENDANT = "被告人"
_PROSECUTOR = "公诉机关"
_IS = "系"
_ACT_OF = "的行为"
_SINCE = "鉴于"
_AT_ISSUE = "涉案"
_SHORTEST_SENTENCE = 7
_FIGURE = re.compile(r"\d[\d.,，]*\d|\d")


def cut_opinions(facts: AnalysedText, hits: Sequence[Hit], kept: Words) -> list[Edit]:
    cut = _OpinionCut(facts, hits, kept)
    edits = cut.edits()
    if edits:
        check_wording(facts, edits)
    return edits


class _OpinionCut:
    """A row's `reach` says how much goes with its match: its clause, or all that `leads up` to it in the sentence.

    A `label`, such as 系自首, goes only where the facts behind it are told.
    """

    def __init__(self, facts: AnalysedText, hits: Sequence[Hit], kept: Words) -> None:
        self._facts, self._clauses, self._kept = facts, facts.clauses, kept
        self._opinion_words = facts.lexicons["opinion_words"].find
        self._hits: dict[int, list[Hit]] = {}
        for hit in hits:
            self._hits.setdefault(facts.clause_at(hit.start), []).append(hit)
        self._sentences = list(dict.fromkeys(stretch(self._clauses, index) for index in self._hits))
        self._going = {index for sentence in self._sentences for index in self._opinion(sentence)}
        unsaid = {
            index
            for claim in facts.lexicons["claim_cues"].find(facts.text)
            for index in stretch(self._clauses, facts.clause_at(claim.start))
            if self._clauses[index].end > claim.start
        }
        unsaid |= self._going
        told = (clause for index, clause in enumerate(self._clauses) if index not in unsaid)
        self._told = "".join(facts.text[clause.start : clause.stop] for clause in told)

    def _words(self, index: int) -> str:
        return self._facts.written(self._clauses[index])

    def _cue(self, use: str, words: str) -> Hit | None:
        for hit in self._opinion_words(words):
            if hit.entry.columns["use"] == use:
                return hit
        return None

    def _reaches(self, index: int) -> set[str]:
        return {hit.entry.columns.get("reach", "") for hit in self._hits.get(index, ())}

    def _claim(self, sentence: range) -> int:
        """The clause from which the defence speaks, or else the sentence's end."""
        return next((index for index in sentence if self._cue("defence", self._words(index))), sentence.stop)

    def _opinion(self, sentence: range) -> Iterator[int]:
        """The clauses that characterise. Under a date they narrate, and the defence's stay as its claims."""
        claim = self._claim(sentence)
        yield from (
            i for i in sentence if i in self._hits and (i < claim or (i > claim and self._reaches(i) != {"label"}))
        )
        opened = next((i for i in sentence if self._cue("opener", self._words(i))), None)
        for last in (i for i in range(sentence.start, claim) if "leads up" in self._reaches(i)):
            announced = opened is not None and opened <= last
            first = opened if opened is not None and announced else self._start(sentence, last)
            signs = ("date",) if announced else ("date", "narration")
            if not any(self._cue(use, self._words(i)) for i in range(first, last) for use in signs):
                yield from range(first, last)

    def _start(self, sentence: range, last: int) -> int:
        for index in range(last, sentence.start, -1):
            ended = self._clauses[index - 1].pause > Pause.COMMA
            if ended or self._ends_preamble(self._words(index - 1)):
                return index
        return sentence.start

    def _ends_preamble(self, words: str) -> bool:
        return bool(self._cue("evidence", words) or self._cue("heading", words))

    def _untold(self, words: str) -> list[Hit]:
        """A figure is told if it stands elsewhere, and any other fact if its row matches elsewhere."""
        hits = self._kept.find(words)
        told = {_fact(self._told, hit) for hit in self._kept.find(self._told)} if hits else set()
        return [hit for hit in hits if _fact(words, hit) not in told]

    def _left_of(self, index: int, follows_kept: bool) -> str:
        """What stays of a clause of the opinion."""
        words, start = self._words(index), self._clauses[index].start
        hits = [hit for hit in self._hits.get(index, ()) if hit.entry.columns.get("reach") != "label"]
        opener = self._cue("opener", words)
        ends = [hit.start - start for hit in hits] + ([opener.start] if opener else [])
        if (evidence := self._cue("evidence", words)) and evidence.end <= min(ends, default=len(words)):
            return words[: evidence.end] if ends else words
        if not hits and follows_kept and self._cue("sequel", words):
            return words
        untold = self._untold(words)
        if not untold:
            return ""
        return self._facts_beside(words, hits[0].start - start, hits[-1].end - start, untold) if hits else words

    def _facts_beside(self, words: str, start: int, end: int, untold: list[Hit]) -> str:
        """The side of a clause that tells facts, where a conclusion runs from `start` to `end`. Or else all of it."""
        bracketed = self._cue("bracketed", words)
        if bracketed and all(bracketed.start <= fact.start < bracketed.end for fact in untold):
            return _IS + words[bracketed.start : bracketed.end]
        if untold[-1].end <= start:
            tail = self._cue("tail", words[:start])
            return words[: tail.start if tail else start]
        joint = self._cue("joint", words[end:])
        return words[end + joint.start :] if joint and end + joint.start <= untold[0].start else words

    def edits(self) -> list[Edit]:
        edits: list[Edit] = []
        for sentence in self._sentences:
            left: dict[int, str] = {}
            for index in sentence:
                words = self._words(index)
                if index in self._going:
                    words = self._left_of(index, follows_kept=index - 1 in left and index - 1 in self._going)
                    self._told += f"{words}。" if words else ""
                if words:
                    left[index] = words
            self._drop_leads(sentence, left)
            self._mend(sentence, left)
            self._check_whole(sentence, left)
            if edit := self._edit(sentence, left, edits[-1].end if edits else 0):
                edits.append(edit)
        return edits

    def _drop_conditions(self, sentence: range, left: dict[int, str]) -> None:
        """如当庭认罪，赔偿损失 tells no fact, and cannot stand once its consequence has gone."""
        for index in [index for index, words in left.items() if self._cue("condition", words)]:
            rest = range(index, min(stretch(self._clauses, index, Pause.SEMICOLON).stop, sentence.stop))
            if any(at not in left for at in rest):
                for at in rest:
                    left.pop(at, None)

    def _drop_leads(self, sentence: range, left: dict[int, str]) -> None:
        """Who speaks goes, and so does a clause that only led to what went."""
        claim = self._claim(sentence)
        self._drop_conditions(sentence, left)
        for index in reversed(sentence):
            words = left.get(index, "")
            if words and (opener := self._cue("opener", words)) and index < claim:
                evidence = self._cue("evidence", words[: opener.start])
                words = words[: evidence.end] if evidence and opener.end == len(words) else words
                words = left[index] = words if evidence else words[opener.end :]
            lost_next = index + 1 in sentence and not self._keeps_opening(index + 1, left)
            last = not any(later > index for later in left)
            idle = lost_next and (self._cue("lead", words) or (last and self._cue("heading", words)))
            if not words or idle:
                left.pop(index, None)
        if all(self._cue("remark", words) for words in left.values()):
            left.clear()

    def _keeps_opening(self, index: int, left: dict[int, str]) -> bool:
        return index in left and self._words(index).startswith(left[index])

    def _check_whole(self, sentence: range, left: dict[int, str]) -> None:
        """A list must not lose an item before one that stays, and a lost clause must not leave a mere stub."""
        numbers = self._facts.lexicons["item_numbers"]
        items = [at in left for at in sentence if hit_at(numbers, self._facts.text, *self._clauses[at][:2])]
        rest = "".join(left.values())
        stub = sentence.start not in left and 0 < len(rest) < _SHORTEST_SENTENCE and _DEFENDANT not in rest
        if stub or any(stays and not before for before, stays in pairwise(items)):
            raise Skip(UNGRAMMATICAL)

    def _mend(self, sentence: range, left: dict[int, str]) -> None:
        """A clause that has lost its subject gets one, and loses a joining word that now joins nothing."""
        if left and any(self._cue("other speaker", self._words(at)) for at in range(sentence.start, min(left))):
            raise Skip(UNGRAMMATICAL)
        if sentence[-1] not in left:  # what was a reason for the lost conclusion becomes a plain statement
            left.update({index: words.removeprefix(_SINCE) for index, words in left.items()})
            if left and self._cue("bare act", words := left[max(left)]):
                left[max(left)] = words.removesuffix(_ACT_OF)
        subject = _DEFENDANT
        for index in sentence:
            if left.get(index) == self._words(index) and (index == sentence.start or index - 1 in left):
                continue
            if named := self._cue("subject", self._words(index)):
                subject = self._words(index)[named.start : named.end]
            if index in left:
                left[index] = self._mended(index, left, subject)

    def _mended(self, index: int, left: dict[int, str], subject: str) -> str:
        words, before = left[index], max((at for at in left if at < index), default=-1)
        opens = before < 0 or any(self._clauses[at].pause > Pause.COMMA for at in range(before, index))
        if opens or self._ends_preamble(left[before]):
            words = words[joint.end :] if (joint := self._cue("opening joint", words)) else words
            rest = "，".join([words, *(left[at] for at in left if at > index)])
            if opens and self._cue("no speaker", rest):
                return _PROSECUTOR + words
            if self._cue("no subject", rest):
                return subject + words.removeprefix("其")
        return _AT_ISSUE + words if self._cue("bare sum", words) else words

    def _edit(self, sentence: range, left: dict[int, str], done: int) -> Edit | None:
        """Between two clauses that stay, the strongest mark stays."""
        text, clauses = self._facts.text, self._clauses
        start, last = clauses[sentence.start].start, clauses[sentence[-1]]
        new = ""
        for index, following in pairwise([*left, sentence.stop]):
            marks = [clauses[at] for at in range(index, following) if at == index or clauses[at].pause != Pause.COLON]
            mark = last if following == sentence.stop else max(marks, key=lambda clause: clause.pause)
            new += left[index] + text[mark.end : mark.stop]
        if not left and start > done and last.pause == Pause.PARAGRAPH > clauses[sentence.start - 1].pause:
            new = "".join(char for char in text[last.end : last.stop] if char.isspace())
        return None if new == text[start : last.stop] else Edit(start, last.stop, new)


def _fact(text: str, hit: Hit) -> tuple[str, str]:
    """A match's row, and its figure if it starts with one: 8,600.00元 is 8600元."""
    figure = _FIGURE.match(text, hit.start, hit.end)
    digits = re.sub("[,，]", "", figure[0]) if figure else ""
    return hit.entry.id, digits.rstrip("0").rstrip(".") if "." in digits else digits
