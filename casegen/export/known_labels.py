"""The charges, articles and term that are known of each text."""

from collections.abc import Mapping

from casegen.core import Gold, Test
from casegen.core.term_rules import Same
from casegen.suite import Suite
from casegen.suite.streaming import dict_for, each_test


def known_labels(suite: Suite) -> Mapping[str, Gold]:
    """By the input's id."""
    claims, agreed = dict_for(suite), dict_for(suite)
    for test in each_test(suite):
        for at, one in enumerate(test.inputs):
            if (known := _known(test, at)) not in (earlier := claims.get(one.id, [])):
                claims[one.id] = [*earlier, known]
    agreed.update((key, _agreed(own)) for key, own in claims.items())
    return agreed


def _known(test: Test, at: int) -> Gold:
    """A variant inherits only what its test says must stay. A range or a direction is no term."""
    one = test.inputs[at]
    if not at:
        return test.gold_of(one)
    base, expect, own = _known(test, 0), test.expect_of(one), one.gold or Gold()
    charged = {"same": base, "gold": test.gold}.get(expect.charge or "", Gold())
    same_offence = "charges" not in own or own.charges == charged.charges
    term = base.term if isinstance(expect.term, Same) else None
    return Gold(Gold.of(charged.charges, charged.articles if same_offence else (), term) | own)


def _agreed(claims: list[Gold]) -> Gold:
    """One text can stand in several tests. Where they differ about it, nothing is known."""
    agreed = Gold()
    for name in ("charges", "articles", "term"):
        values = [claim[name] for claim in claims if claim.get(name)]
        alike = [sorted(value) if isinstance(value, list) else value for value in values]
        agreed[name] = values[0] if values and alike.count(alike[0]) == len(alike) else None
    return agreed
