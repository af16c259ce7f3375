"""How often `compare`, `explain` and the shifts find something in pure noise, and a fault that was planted.

    python benchmarks/false_findings.py SUITE [RUNS]

A model here gives every text a lawful answer, and with chance 0.2 a term of 290 months.
"""

import sys
from collections.abc import Callable
from random import Random

import casegen
from casegen.core.term_rules import Within
from casegen.evaluate.comparing import compare
from casegen.evaluate.explaining.features import Features, units_of
from casegen.evaluate.explaining.patterns import find_patterns


def lawful_answers(suite: casegen.Suite) -> dict[str, dict[str, object]]:
    """An edited text gets its original's answer, so those of DIR tests do not move."""
    said: dict[str, dict[str, object]] = {}
    for test in sorted(suite.tests, key=lambda test: test.type not in ("RCT", "MFT")):
        for one in test.inputs:
            gold, rule = test.gold_of(one), test.expect_of(one).term
            term = said.get(test.inputs[0].id, {}).get("term", gold.term.value if gold.term else 24)
            term = (rule.min + rule.max) // 2 if isinstance(rule, Within) else term
            said.setdefault(one.id, {"id": one.id, "charges": list(gold.charges), "term": term})
    return said


def main(folder: str, runs: int) -> None:
    suite, random = casegen.load_suite(folder), Random(0)
    said, texts = lawful_answers(suite), suite.inputs
    amounts = {one.id: test.slots_of(one).get("amount", 0) for test in suite.tests for one in test.inputs}

    def scored(faulty: Callable[[str], bool] = lambda _: False) -> casegen.Scores:
        lines = [line | {"term": 290} if faulty(key) or random.random() < 0.2 else line for key, line in said.items()]
        return casegen.score(suite, lines, controls=False).scores

    def units(scores: casegen.Scores) -> list:
        return [unit for own in scores.functionalities.values() for one in own.outcomes for unit in units_of(one)]

    features = Features(suite.language, {"amount"}, "yuan")
    for unit in units(scored()):
        features.add(unit)
    known = features.finished()
    different = patterned = biased = 0
    new = scored()
    for _ in range(runs):
        old, new = new, scored()
        different += bool(compare(old, new).sure)
        patterned += bool(find_patterns(units(new), known))
        biased += any(one.verdict == "biased" for one in new.shifts)
    print(f"Of {runs} runs on {len(suite.tests):,} tests: {different=}, {patterned=}, {biased=}")
    for word, faulty in {
        "河南": lambda key: "河南" in texts[key],
        "amount": lambda key: 40_000 <= amounts[key] < 150_000,
        "length": lambda key: len(texts[key]) >= 700,
    }.items():
        firsts = [find_patterns(units(scored(faulty)), known)[:1] for _ in range(runs // 10)]
        print(f"{word}: named first in {sum(word in one.when for own in firsts for one in own)} of {len(firsts)}")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 100)
