"""Who is convicted of what, under which articles, and the penalty."""

import re
from typing import NamedTuple

from casegen.core.skip import Skip
from casegen.law.cn.labels.articles import cited
from casegen.law.cn.labels.cells import Cells
from casegen.law.cn.labels.penalties import Penalty
from casegen.lexicon.cues import Cues

_ASIDE = re.compile(r"[（(][^（()）]{0,400}[）)]")
_ITEM = re.compile(r"(?<=[。；;\s])(?=[二三四五六七八九十]{1,2}[、.．])")
_QUOTED = re.compile("“[^“”]*”")
SEVERAL = "several defendants"


class Conviction(NamedTuple):
    defendant: str
    charges: tuple[str, ...]
    penalty: Penalty


def read_verdict(order: str, cells: Cells) -> Conviction:
    """`order` is all that follows 判决如下."""
    cues = cells.cues
    order = order[: end.start()] if (end := cues["order_end"].search(order)) else order
    order = _ASIDE.sub("", _ASIDE.sub("", order))
    counts = list(cues["conviction"].finditer(order))
    names = list(dict.fromkeys(count["name"] for count in counts if count["name"]))
    if cues["acquittal"].search(order):
        raise Skip("an acquittal of one charge, or one of several defendants" if counts else "an acquittal")
    if cues["earlier_sentence"].search(order) and len(names) < 2:
        raise Skip("the term takes in an earlier sentence")
    if len(names) > 1 or any("、" in name for name in names):
        raise Skip(SEVERAL)
    if cues["convicted_company"].search(order):
        raise Skip("the defendant is an organisation")
    if not names:
        raise Skip("the verdict names no defendant and charge")
    each = order[: joined.start()] if (joined := cues["combined"].search(order)) else order
    if len([*cues["penalty_ordered"].finditer(each)]) > len(counts):
        raise Skip("the verdict has a charge that cannot be read")
    charges = [cells.names.all_known(count["charge"]) for count in counts]
    if not all(charges):
        raise Skip("the verdict's charge is on no official list")
    distinct = tuple(dict.fromkeys(charge for named in charges for charge in named or ()))
    return Conviction(names[0], distinct, _penalty(order, counts, cells))


def _penalty(order: str, counts: list[re.Match[str]], cells: Cells) -> Penalty:
    """Of one count, or the one that several are joined into."""
    joined = cells.cues["combined"].search(order, counts[-1].end())
    if joined and len(counts) == 1:
        raise Skip("the term takes in an earlier sentence")
    ends = [count.start() for count in counts[1:]] + [len(order)]
    words = [_ITEM.split(order[count.end() : end])[0] for count, end in zip(counts, ends, strict=True)]
    fines = [cells.penalties.fine(text) for text in words]
    if joined:
        words = [_ITEM.split(order[joined.end() :])[0]]
    try:
        penalties = [cells.penalties.ordered(text) for text in words]
    except ValueError:
        raise Skip("the verdict's term is longer than the law allows") from None
    imposed = [penalty for penalty in penalties if not (penalty and penalty.exempt)] or penalties[:1]
    if len(imposed) > 1 or imposed[0] is None:
        raise Skip("the verdict's penalty cannot be read")
    if joined and imposed[0].fine == 0:  # fines are enforced beside the combined term, restated or not
        return imposed[0]._replace(fine=None if None in fines else sum(filter(None, fines)))
    return imposed[0]


def read_articles(reasons: str, cues: Cues) -> tuple[str, ...]:
    """Those of the Criminal Law in the last sentence of the court's reasons."""
    unquoted = _QUOTED.sub("", reasons[-20_000:])
    leads = [lead.start() for lead in cues["citation"].finditer(unquoted)]
    if not leads:
        return ()
    # An earlier lead in the same sentence may open a list that goes on with another law.
    sentence = unquoted.rfind("。", 0, leads[-1])
    if "。" in unquoted[leads[-1] :].rstrip("。 \n"):  # no closing citation: each is cited where it is applied
        sentence = -1
    try:
        return tuple(dict.fromkeys(cited(unquoted[min(lead for lead in leads if lead > sentence) :], cues)))
    except ValueError:
        return ()
