"""Which charges a service refused to read about: a rate that lacks them says less than it seems to."""

from collections import Counter
from collections.abc import Iterable

from casegen.ask.clients.protocol import REFUSED
from casegen.core import Json
from casegen.suite import Suite
from casegen.suite.streaming import dict_for, each_test


def refusals_by_charge(suite: Suite, lines: Iterable[Json]) -> dict[str, tuple[int, int]]:
    """Texts refused and texts asked, the most refused first. A text with no charge counts under its functionality.

    The lines are gone through several times.
    """
    refused = {str(line.get("id")) for line in lines if str(line.get("error")).startswith(REFUSED)}
    if not refused:
        return {}
    refused.difference_update(str(line.get("id")) for line in lines if not line.get("error"))
    counted = dict_for(suite)  # by text that was asked, the charges that it is counted under
    counted.update((str(line.get("id")), ()) for line in lines)
    totals, counts = Counter[str](), Counter[str]()
    for test in each_test(suite):
        for one in test.inputs:
            for name in test.gold_of(one).get("charges") or [test.functionality]:
                if name not in (earlier := counted.get(one.id, [name])):
                    counted[one.id] = (*earlier, name)
                    totals[name] += 1
                    counts.update([name] * (one.id in refused))
    return {name: (count, totals[name]) for name, count in counts.most_common()}


def describe_refusals(refusals: dict[str, tuple[int, int]]) -> str:
    counts = "; ".join(f"{name} {count:,} of {total:,}" for name, (count, total) in refusals.items())
    return f"Texts that the service refused, by charge: {counts}."
