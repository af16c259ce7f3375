"""Whether an answer acquits of everything."""

from casegen.law.english.answers.reply import Reply, Role
from casegen.law.english.answers.statements import Stance, Statement, settled
from casegen.law.english.answers.words import Words


def acquits(reply: Reply, words: Words, said: list[Statement], sentenced: bool) -> bool:
    """An acquittal on one count is the denial of that charge, and of everything if no other stands.

    An answer that only denies, and passes no sentence, acquits too: its range is that of the offence it ruled out.
    """
    ends = [cue.end() for cue in words("acquittal").finditer(reply.text)]
    if own := [end for end in ends if reply.role(end - 1, end) == Role.OWN]:
        return not (words("conviction").search(reply.text, own[-1]) or reply.own("guilty_count"))
    if not sentenced and {one.stance for one in said if one.role == Role.OWN} == {Stance.DENIED}:
        return True
    stands = any(one.stance > Stance.MENTIONED for one in settled(reply, said))
    return not stands and bool(reply.own("acquittal_of")) and not reply.own("conviction")
