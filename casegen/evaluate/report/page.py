"""Filling the page's template, and sealing it with a content security policy."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from importlib.resources import files
from itertools import starmap, zip_longest

from jinja2 import Environment, FunctionLoader, StrictUndefined

from casegen.core.errors import CasegenError
from casegen.core.hashing import page_policy
from casegen.core.plurals import counted, possessive
from casegen.evaluate import comparing, display, wording
from casegen.evaluate.explaining.explanation import NO_PATTERN, Explanation
from casegen.evaluate.report import chain, chart, findings, heatmap, plots, summary, views
from casegen.evaluate.report.examples import drill_down
from casegen.evaluate.report.search_words import search_words
from casegen.evaluate.results import Scores
from casegen.suite import Suite
from casegen.suite.expected import Style
from casegen.suite.review_coverage import notice
from casegen.suite.streaming import contents, streams

_STYLES = (
    "report.css",
    "findings.css",
    "cards.css",
    "chart.css",
    "heatmap.css",
    "tasks.css",
    "example.css",
    "dialog.css",
)
_COLOURS = 6  # as many as report.css has; letters tell further models apart
_UNWRITABLE = re.compile("[\0\ud800-\udfff]")  # JSON can carry these, and a UTF-8 page cannot


def render_report(suite: Suite, models: Sequence[Scores], explanations: Sequence[Explanation] = ()) -> str:
    """The page for one or more models' scores on a suite. The same scores give the same bytes.

    With an explanation of each, it opens with the findings, and compares the later models with the first.
    """
    _check(suite, models)
    law = suite.jurisdiction
    style, script = "".join(map(_asset, _STYLES)), _asset("report.js")
    environment = Environment(
        loader=FunctionLoader(_asset), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.filters.update(percent=wording.percent, decimal=wording.decimal, number="{:,}".format)
    environment.filters.update(interval=wording.interval, counts=wording.counts, counted=counted, possessive=possessive)
    environment.filters.update(figure=wording.figure, metric=wording.metric, per_mille=wording.per_mille)
    environment.globals.update(task_view=views.task_view, stage_view=views.stage_view, search_words=search_words)
    environment.globals.update(wording=wording, display=display, frame=plots)
    environment.globals.update(shift_view=findings.shift_view, change_view=findings.change_view)
    environment.globals.update(change_header=comparing.HEADER, change_cells=comparing.cells, no_pattern=NO_PATTERN)
    comparisons = [comparing.compare(models[0], later) for later in models[1 : len(explanations)]]
    opened = starmap(_views, zip_longest(models, explanations, [None, *comparisons]))
    task_scores = [scores.tasks for scores in models if scores.tasks]
    badges = [
        {"name": scores.model, "letter": wording.letter(number), "colour": f"m{number % _COLOURS}"}
        for number, scores in enumerate(models)
    ]
    page = environment.get_template("report.html").render(
        suite=suite,
        second_rule=law.second_rule,
        models=badges,
        tests=streams(suite),
        sources=sum(contents(suite).sources.values(), Counter[str]()),
        explanations=explanations,
        findings=[list(findings.findings(one)) for one in explanations],
        comparisons=comparisons,
        plots=plots.plots(explanations),
        cards=[summary.card(scores) for scores in models],
        chart=chart.chart(models),
        review=notice(suite.manifest),
        tasks=task_scores,
        any_marked=any(one.marked for scores in task_scores for one in scores.oracle.subtasks.values()),
        chain=chain.chain_charts(task_scores),
        heat=heatmap.heat_map(models),
        data={"models": badges, "language": law.language.name, **drill_down(list(opened), Style.of(law))},
        style=style,
        script=script,
        policy=page_policy(style, script),
    )
    return _UNWRITABLE.sub("\ufffd", page) + "\n"


def _views(
    scores: Scores, explanation: Explanation | None, comparison: comparing.Comparison | None
) -> Iterator[views.View]:
    """One at a time, since each lists all its tests."""
    yield from views.views(scores)
    yield from findings.explained_views(explanation) if explanation else ()
    yield from findings.compared_views(comparison) if comparison else ()


def _check(suite: Suite, models: Sequence[Scores]) -> None:
    if not models:
        raise CasegenError("a report needs at least one model's scores")
    for scores in models:
        if scores.suite != suite.name:
            raise CasegenError(f"{scores.model} was scored on the suite {scores.suite}, not on {suite.name}")


def _asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text(encoding="utf-8")
