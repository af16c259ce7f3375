"""promptfoo: a config and its tests out, and its JSON or JSON Lines output back."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from casegen.ask.clients.completions import Completion
from casegen.core import Json
from casegen.core.errors import CasegenError
from casegen.export.job import Job, Output
from casegen.export.result_file import ResultFile, Scored, prediction
from casegen.io.records import Record, read_records

# promptfoo reads a string variable as a template, or as a file if it starts with file://, and makes a test of each
# string in a list. It leaves a list of objects alone, and a chat provider parses the dumped list back into messages.
_PROMPT = "{{ messages | dump }}"
# An empty address would mean OpenAI's own.
_ADDRESS = "{{ env.OPENAI_BASE_URL | default('OPENAI_BASE_URL-is-not-set', true) }}"
_OPENING = re.compile(r'[\s\ufeff]*\{\s*"evalId"\s*:[^,]*,\s*"results"')
_ONLY_THINKING = re.compile(r"Thinking: .*\n\n", re.S)  # with showThinking, the answer would follow
_FAILED_ASSERTION = 1
_HINT = "Give the output of `promptfoo eval` on the config that `casegen export --to promptfoo` wrote for this suite."


def write(job: Job) -> Output:
    config = {
        "description": f"casegen: {job.suite.name}",
        "prompts": [_PROMPT],
        "providers": [{"id": f"openai:chat:{job.model or '{{ env.MODEL }}'}", "config": _settings(job)}],
        "tests": "file://tests.jsonl",  # tests in the config itself would have {{ env.NAME }} filled in
        "sharing": False,
    }
    tests = (
        {
            "description": key,
            "vars": {"casegen_id": key, "messages": job.messages(text)},
            "metadata": {"casegen_id": key, "casegen_prompt": job.prompt.digest},
            "options": {"disableVarExpansion": True},
        }
        for key, text in job.contents.texts.items()
    )
    files = {"promptfooconfig.json": json.dumps(config, ensure_ascii=False, indent=2) + "\n"}
    variables = "OPENAI_BASE_URL" if job.model else "MODEL and OPENAI_BASE_URL"
    notes = (
        f"Set {variables}, then run: promptfoo eval -c {job.out / 'promptfooconfig.json'} -o results.json",
        "promptfoo will call every answer a pass. The failure rates come from `casegen score`.",
    )
    return Output({**files, "tests.jsonl": job.json_lines(tests)}, notes)


def _settings(job: Job) -> Json:
    others = {name: value for name, value in job.parameters.items() if value is not None}
    given = {
        "temperature": others.pop("temperature", None),
        "max_tokens": job.max_tokens,
        "max_completion_tokens": job.max_tokens,  # it sends this one to OpenAI's reasoning models, and else the other
        "passthrough": others or None,
    }
    # By default it would cut replies at 1,024 tokens and put a model's reasoning in front of its answer.
    fixed = {"apiBaseUrl": _ADDRESS, "apiKeyRequired": False, "omitDefaults": True, "showThinking": False}
    return fixed | {name: value for name, value in given.items() if value is not None}


def recognises(file: ResultFile) -> bool:
    return bool(_OPENING.match(file.opening)) or _is_result(file.first) or {"evalId", "results"} <= file.first.keys()


def read(file: ResultFile, scored: Scored) -> Iterator[Record]:
    """Each column of its table, a provider with a prompt, is a model. `--repeat` adds tests with the same id."""
    results = sorted(_results(file), key=lambda result: result.fields["testIdx"])
    columns = {_column(result.fields) for result in results}
    shared, seen = Counter(name for name, _ in columns), Counter[tuple[str, str]]()
    for _, result, where in results:
        name, number = _column(result)
        model = name if shared[name] == 1 else f"{name} (column {number + 1})"
        key = _carried(result, "casegen_id")
        if not key:
            raise CasegenError("these results are not for this suite: a test has no 'casegen_id'", where, _HINT)
        more = {"model": model, "repeat": seen[model, key], "prompt": _carried(result, "casegen_prompt")}
        yield prediction(where, key, *_reply(result), **more)
        seen[model, key] += 1


def _is_result(value: Any) -> bool:
    return isinstance(value, dict) and all(isinstance(value.get(name), int) for name in ("testIdx", "promptIdx"))


def _results(file: ResultFile) -> list[Record]:
    if _is_result(file.first):
        records = list(read_records(file.path))
    else:
        found = _part(file.document(), "results").get("results")
        if not isinstance(found, list) or not found:
            raise CasegenError("this output of promptfoo holds no result", file.at(), _HINT)
        records = [Record(number, result, file.at()) for number, result in enumerate(found, 1)]
    for record in records:
        if not _is_result(record.fields):
            raise CasegenError(f"result {record.number} has no 'testIdx' and 'promptIdx'", record.where, _HINT)
    return records


def _part(value: Any, name: str) -> Json:
    part = value.get(name) if isinstance(value, dict) else None
    return part if isinstance(part, dict) else {}


def _column(result: Json) -> tuple[str, int]:
    provider = _part(result, "provider")
    return str(provider.get("label") or provider.get("id") or "").removeprefix("openai:chat:"), result["promptIdx"]


def _carried(result: Json, name: str) -> str:
    """promptfoo can be told to strip either variables or metadata from its output."""
    test = _part(result, "testCase")
    places = (_part(test, "metadata"), _part(test, "vars"), _part(result, "vars"), _part(result, "metadata"))
    return next((str(place[name]) for place in places if place.get(name)), "")


def _reply(result: Json) -> tuple[str, Any]:
    """The answer and the error. An assertion of the user's that failed sets `error` too, but the answer stands."""
    response = _part(result, "response")
    output = response.get("output")
    text = output if isinstance(output, str) else "" if output is None else json.dumps(output, ensure_ascii=False)
    reasoned = bool(_ONLY_THINKING.fullmatch(text))
    failure = Completion("" if reasoned else text, str(response.get("finishReason") or ""), reasoned).failure()
    error = response.get("error")
    if result.get("failureReason") != _FAILED_ASSERTION:
        error = error or result.get("error")
    if output == "[output stripped]":
        error = "promptfoo was told to strip the answer from its output"
    return text, error or (failure and failure.message)
