"""Small suites and scores, written out so that a test knows every figure that the page must show."""

import json
import re
from collections import Counter

from casegen.core import Edit, Input, Source, Test
from casegen.core.edits import apply_edits
from casegen.evaluate.results import (
    Estimate,
    Failure,
    Fault,
    FunctionalityScore,
    Noise,
    Origin,
    Outcome,
    Prediction,
    Problems,
    Scores,
    Tally,
    TermShift,
    VariantScore,
)
from casegen.suite import Suite

FACT = "被告人𠮷某窃得手机一部。𠮷某系自首。赃物已发还。"  # 𠮷 is one code point, and two UTF-16 units
SURRENDER = Edit(12, 18, "𠮷某被抓获。")
GOLD = {"charges": ["盗窃"], "articles": ["264"], "term": {"kind": "months", "months": 8}}
RISES = {"rule": "up", "strict": True, "max_ratio": 1.8, "lawful": {"strict": False, "max_ratio": None}}


def pair(
    text=FACT, edits=(SURRENDER,), kind="starter", source="c-1", label="remove surrender", basis="刑法 第六十七条"
):
    inputs = Input("original", text), Input(label, apply_edits(text, edits), tuple(edits))
    expect = {"charge": None, "term": RISES}
    return Test("sample", "F19", "DIR", Source(kind, source, source), inputs, GOLD, expect, (basis,))


def failure(test, reason="wrong way", answer="盗窃罪，判处有期徒刑八个月。", charge="盗窃"):
    prediction = Prediction((charge,), ("264",), 8.0, answer)
    return Failure(test, (prediction, prediction), (Fault("term", 1, reason, lawful=reason == "unchanged"),))


def outcome(one):
    test, unlawful = one.test, tuple(fault for fault in one.faults if not fault.lawful)
    about, charges = (test.functionality, test.type, Origin.of(test), True), (test.gold.charges,) * len(test.inputs)
    return Outcome([(test, one.predictions)], 0, *about, {}, unlawful, "fail", one.faults, charges, {})


def tally(reasons, answered, unanswered=0, interval=(0.1, 0.9)):
    return Tally(answered, unanswered, sum(reasons.values()), reasons, interval if answered else None, answered)


def functionality(failures, passed=0, unanswered=0, name="F19", title="Voluntary surrender", **changes):
    answered = len(failures) + passed
    reasons = Counter(one.faults[0].reason for one in failures)
    unlawful = Counter(one.faults[0].reason for one in failures if not one.faults[0].lawful)
    fields = {"type": "DIR", "tests": answered + unanswered, "set_aside": 0, "sources": {"starter": answered}}
    fields |= {"term": tally(reasons, answered, unanswered), "lawful": tally(unlawful, answered, unanswered)}
    fields |= dict.fromkeys(["charge", "articles", "wrong_charge", "measures"])
    fields |= {
        "failures": tuple(one for one in failures if not one.faults[0].lawful),
        "paper_failures": tuple(failures),
        "outcomes": tuple(map(outcome, failures)),
    }
    return FunctionalityScore(name, title, **fields | changes)


def scores(*functionalities, model="sample model", variants=None, noise=None, warnings=(), suite="sample"):
    repeats = noise and Noise(noise.n, noise.changed, noise.changed, noise)
    by_name = {one.name: one for one in functionalities}
    return Scores(suite, model, by_name, variants or {}, None, repeats, Problems(), warnings)


def variant(changed, interval, sbs=0.0, original_sbs=0.0):
    counts = {"same": 100 - changed, "serious": changed, "light": 0, "other": 0}
    tprd, kappa, sbs, original_sbs = (Estimate(value, None, 100) for value in (-changed / 100, 0.9, sbs, original_sbs))
    tallied, shift = tally({"changed": changed}, 100, interval=interval), TermShift(0, 0, 0, None)
    return VariantScore("J1", 100, 0, counts, counts, tprd, kappa, sbs, original_sbs, tallied, shift)


def suite_of(*tests, name="sample"):
    return Suite({"suite": name, "seed": 0}, {"F19": tests})


def data_of(html):
    return json.loads(re.search(r'<script type="application/json" id="data">(.*?)</script>', html, re.S)[1])
