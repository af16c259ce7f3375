"""A text with parts struck out, mended so that what is left reads as if it had been written so."""

import re

from casegen.core import Edit, Mention
from casegen.core.analysed_text import AnalysedText
from casegen.core.clauses import Pause, stretch
from casegen.core.roles import DEFENDANT
from casegen.core.skip import Skip
from casegen.core.words import Hit
from casegen.lang.zh.editing.parties import Parties, Reference, hit_at, hits_in

# Words may go if at most this many of their characters are explained by no lexicon and no mention.
UNEXPLAINED = 3
UNGRAMMATICAL = "the rest of the sentence would not stand alone"


class CutText:
    """Clauses are `dropped` whole, or lose words through `strike`; `edits` then mends the joins."""

    def __init__(self, facts: AnalysedText, parties: Parties, subjects: bool = True) -> None:
        """Without `subjects` nobody is looked for, and no subject is handed on."""
        self.facts, self.parties, self._subjects = facts, parties, subjects
        self.text, self.clauses, self.lexicons = facts.text, facts.clauses, facts.lexicons
        self.dropped: set[int] = set()
        self._struck = bytearray(len(self.text))

    def strike(self, start: int, end: int) -> None:
        self._struck[start:end] = b"\1" * (end - start)

    def touched(self, index: int) -> bool:
        clause = self.clauses[index]
        return index in self.dropped or self._struck.find(1, clause.start, clause.end) >= 0

    def left_of(self, index: int) -> str:
        clause = self.clauses[index]
        if not self.touched(index):
            return self.facts.written(clause)
        kept = (self.text[at] for at in range(clause.start, clause.end) if not self._struck[at])
        return "" if index in self.dropped else "".join(kept)

    def hits(self, lexicon: str, index: int) -> list[Hit]:
        return hits_in(self.lexicons[lexicon], self.text, self.clauses[index].start, self.clauses[index].end)

    def is_lead(self, index: int) -> bool:
        """The clause only introduces the next: 案发后, 另查明, a date, or a subject and a date."""
        clause = self.clauses[index]
        words = self.facts.written(clause)
        subject = self.parties.subject(index) if self._subjects else None
        rest = self.parties.skip_leads(subject.end, clause.end) if subject else self.parties.after_lead(index)
        return rest == clause.end or words in self.lexicons["lead_clauses"]

    def unexplained(self, index: int, part: range, known: list[Hit]) -> int:
        """How many characters in part of a clause are neither known, nor filler, nor a person or a time."""
        fillers, persons = self.hits("filler_words", index), self.parties.references(index)
        spans: list[Hit | Reference | Mention] = [*known, *fillers, *persons, *self.facts.times]
        explained = {at for span in spans for at in range(max(span.start, part.start), min(span.end, part.stop))}
        return sum(at not in explained and self.text[at].isalnum() for at in part)

    def is_dated(self, start: int, end: int) -> bool:
        return any(start <= time.start < end for time in self.facts.times)

    def edits(self, rule: str) -> list[Edit]:
        self._drop_idle_leads()
        for run in self._runs():
            if any(self._opening("item_numbers", index) for index in run):
                raise Skip("it is an item of a numbered list")
            donor = self._antecedent(run) if self._subjects else None
            if donor is None and self._subjects:
                donor = self._donor(run)
            if donor is None:
                self._strike_run(run)
                self._mend_before(run)
                self._mend_after(run)
            else:
                self._hand_on(donor, run)
        return [Edit(*struck.span(), "", rule) for struck in re.finditer(b"\1+", self._struck)]

    def _opening(self, lexicon: str, index: int) -> Hit | None:
        return hit_at(self.lexicons[lexicon], self.text, self.clauses[index].start, self.clauses[index].end)

    def _runs(self) -> list[range]:
        firsts = sorted(index for index in self.dropped if index - 1 not in self.dropped)
        lasts = sorted(index for index in self.dropped if index + 1 not in self.dropped)
        return [range(first, last + 1) for first, last in zip(firsts, lasts, strict=True)]

    def _drop_idle_leads(self) -> None:
        """A lead goes with all that it introduced; a date goes with the event that it dated."""
        for index in range(max(self.dropped, default=0) - 1, -1, -1):
            clause = self.clauses[index]
            if not index and not self.is_dated(clause.start, clause.end):
                break  # 经审理查明 introduces the whole text
            if index + 1 in self.dropped and clause.pause < Pause.SEMICOLON and self.is_lead(index):
                reach = Pause.STOP if self.parties.after_lead(index) == clause.end else Pause.SEMICOLON
                rest = range(index + 1, stretch(self.clauses, index, reach).stop)
                if self.is_dated(clause.start, clause.end) or all(later in self.dropped for later in rest):
                    self.dropped.add(index)

    def _strike_run(self, run: range) -> None:
        """Of the marks before, inside and after the run, the strongest stays."""
        first, last = self.clauses[run[0]], self.clauses[run[-1]]
        strongest = max((self.clauses[index] for index in reversed(run)), key=lambda clause: clause.pause)
        before = self.clauses[run[0] - 1] if run[0] else None
        leads_on = before and (strongest.pause <= Pause.SEMICOLON or run[0] == 1) and self.is_lead(run[0] - 1)
        if not before or leads_on or before.pause >= strongest.pause:
            self.strike(first.start, last.stop)
        elif before.pause == Pause.COLON:
            raise Skip(UNGRAMMATICAL)
        else:
            bare_break = before.pause == Pause.STOP and self.text[strongest.end : strongest.stop].isspace()
            self.strike(before.stop if bare_break else before.end, strongest.end)
            self.strike(strongest.stop, last.stop)

    def _mend_before(self, run: range) -> None:
        """What was a reason for the lost clause (鉴于…) becomes a plain statement."""
        if not run[0] or self.clauses[run[0] - 1].pause >= Pause.SEMICOLON:
            return
        statement = stretch(self.clauses, run[0] - 1, Pause.SEMICOLON)
        if run[-1] < statement[-1]:
            return
        for index in range(run[0] - 1, statement.start - 1, -1):
            if self.lexicons["consequences"].found_in(self.left_of(index)):
                return
            for reason in self.hits("reason_words", index):
                if self._subjects and not self._stands_alone(reason, index):
                    raise Skip(UNGRAMMATICAL)
                if not reason.entry.columns.get("motive"):
                    self.strike(reason.start, reason.end)
                    return

    def _stands_alone(self, reason: Hit, index: int) -> bool:
        """Without its conclusion, 鉴于其已退赃 still tells of the case. 吴某考虑到双方系同乡 is only a motive."""
        opens = reason.start < self.parties.after_lead(index)
        told = (self.left_of(later) for later in range(index, stretch(self.clauses, index, Pause.SEMICOLON).stop))
        grounds = any(map(self.lexicons["sentencing_grounds"].found_in, told))
        return opens and grounds and not reason.entry.columns.get("motive")

    def _said_before(self, run: range) -> list[int]:
        """The clauses of substance that stay before the run, in the sentence that goes on after it."""
        first = stretch(self.clauses, run.stop).start
        return [index for index in range(first, run.start) if index not in self.dropped and not self.is_lead(index)]

    def _opens_statement(self, run: range) -> bool:
        before = self._said_before(run)
        return not before or any(self.clauses[i].pause >= Pause.SEMICOLON for i in range(before[-1], run.stop))

    def _mend_after(self, run: range) -> None:
        """The next clause loses a joining word that now joins nothing."""
        if run.stop < len(self.clauses) and (joint := self._opening("joining_words", run.stop)):
            if self.clauses[run[-1]].pause >= Pause.STOP:
                idle = joint.entry.columns["contrast"] and stretch(self.clauses, run[-1]).start >= run.start
            else:
                idle = self._opens_statement(run)
            if idle:
                self.strike(joint.start, joint.end)

    def _antecedent(self, run: range) -> int | None:
        """The dropped clause that names the defendant for a later 其, or for a next sentence without a subject."""
        parties = self.parties
        donor = next((i for i in reversed(run) if (one := parties.subject(i)) and one.who == DEFENDANT), None)
        later = (i for i in range(run.stop, len(self.clauses)) if parties.subject(i) or not self.is_lead(i))
        if donor is None or (index := next(later, None)) is None or index in self.dropped:
            return None
        start = max(parties.after_lead(index), self._after_joint(index))
        opener = hit_at(self.lexicons["leaning_openers"], self.text, start, self.clauses[index].end)
        if (
            not opener
            or self._struck[start]
            or not (parties.subject(index) or index not in stretch(self.clauses, donor))
        ):
            return None
        if opener.entry.columns["mends"] and start == self._after_joint(run.stop):
            return donor
        if not self._defendant_is_last_named(run.start):
            raise Skip(UNGRAMMATICAL)
        return None

    def _defendant_is_last_named(self, before: int) -> bool:
        kept = (one for i in range(before) if i not in self.dropped for one in self.parties.references(i))
        return [one.who for one in kept if one.who != "pronoun"][-1:] == [DEFENDANT]

    def _donor(self, run: range) -> int | None:
        """The dropped clause whose subject the next clause leans on, if it does."""
        index, parties = run.stop, self.parties
        if index == len(self.clauses) or self.clauses[run[-1]].pause >= Pause.STOP:
            return None
        first, before = stretch(self.clauses, index).start, self._said_before(run)
        donor = next((i for i in reversed(run) if i >= first and parties.subject(i)), None)
        if own := parties.subject(index):
            return donor if own.who == "pronoun" and not before and own.start == self._after_joint(index) else None
        predicate, end = parties.after_lead(index), self.clauses[index].end
        starts = (self._after_joint(index), predicate)
        if self.is_lead(index) or any(
            hit_at(self.lexicons["independent_openers"], self.text, at, end) for at in starts
        ):
            return None
        if donor is None and before:
            return None
        if donor is not None and not self._opens_statement(run) and parties.same_subject(before[-1], donor):
            return None
        if donor is None or not hit_at(self.lexicons["predicates"], self.text, predicate, end):
            raise Skip(UNGRAMMATICAL)
        return donor

    def _after_joint(self, index: int) -> int:
        joint = self._opening("joining_words", index)
        return joint.end if joint else self.clauses[index].start

    def _hand_on(self, donor: int, run: range) -> None:
        """Of the donor only its subject stays, less any date, and the next clause follows straight on."""
        if donor > run.start:
            self._strike_run(range(run.start, donor))
        subject, own, clause = self.parties.subject(donor), self.parties.subject(run.stop), self.clauses[donor]
        assert subject
        if self.is_dated(clause.start, subject.start):
            self.strike(clause.start, subject.start)
        if not own:
            self.strike(subject.end, self._after_joint(run.stop))
        else:  # of 其家人 only 其 goes
            self.strike(subject.end, own.end if own.who == "pronoun" else own.start + 1)
