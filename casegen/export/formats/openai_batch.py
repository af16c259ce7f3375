"""OpenAI's Batch API: request files out, result and error files back."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from casegen.ask.clients.completions import MALFORMED, read_completion, read_error, reports_error
from casegen.ask.clients.protocol import REFUSED
from casegen.ask.clients.usage import estimate_tokens
from casegen.core import Json
from casegen.core.errors import CasegenError
from casegen.export.job import Job, Output
from casegen.export.result_file import ResultFile, Scored, prediction
from casegen.io.records import Record, read_records
from casegen.suite.format import json_line

MOST_REQUESTS = 50_000
MOST_BYTES = 100_000_000  # Zhipu's limit; OpenAI's is twice that
MOST_TOKENS = 2_000_000  # that may wait at OpenAI's lowest tier
USUAL_MODEL = "gpt-4.1-mini"
ONE_RUN = True  # an error file names no model, and belongs to the result files beside it

_USUAL_URL = "/v1/chat/completions"
_TOKENS_A_CHARACTER = 1.0  # on the high side, since a file that is over the limit is rejected
_START = re.compile(r'\s*\{\s*("id":\s*"[^"]*",\s*)?"custom_id"')


def write(job: Job) -> Output:
    if job.batch_url and not re.fullmatch(r"/[\w/.-]*", job.batch_url):
        raise CasegenError("--batch-url takes a path", hint="Write it like /v4/chat/completions.")
    requests = (_request(job, key, text) for key, text in job.contents.texts.items())
    parts = list(map(job.spill.put, _parts(requests, job.batch_tokens or MOST_TOKENS)))
    notes = [] if job.model else [f"The requests ask {USUAL_MODEL}. Give --model for another."]
    if (job.model or "").lower().startswith("glm") and not job.batch_url:
        notes.append("Zhipu's own service wants --batch-url /v4/chat/completions.")
    if len(parts) > 1:
        notes.append(f"Send the {len(parts):,} files one at a time: a service limits the tokens that may wait.")
    return Output({f"requests-{number:03}.jsonl": part for number, part in enumerate(parts, 1)}, tuple(notes))


def _request(job: Job, key: str, text: str) -> tuple[bytes, int]:
    """Its line, and about how many tokens it has."""
    messages = job.messages(text)
    fields = {"model": job.model or USUAL_MODEL, "messages": messages, "max_completion_tokens": job.max_tokens}
    body = {name: value for name, value in (fields | job.parameters).items() if value is not None}
    line = json_line({"custom_id": key, "method": "POST", "url": job.batch_url or _USUAL_URL, "body": body}).encode()
    tokens = estimate_tokens(messages, _TOKENS_A_CHARACTER)
    if len(line) > MOST_BYTES or tokens > (job.batch_tokens or MOST_TOKENS):
        hint = "Raise --batch-tokens, or leave that case out."
        raise CasegenError(f"the request for {key} is larger than a whole batch may be", hint=hint)
    return line, tokens


def _parts(requests: Iterable[tuple[bytes, int]], most_tokens: int) -> Iterator[Iterator[bytes]]:
    """Each part's lines must be taken before the next part is."""
    part = count = size = total = 0

    def part_of(request: tuple[bytes, int]) -> int:
        nonlocal part, count, size, total
        line, tokens = request
        if count == MOST_REQUESTS or size + len(line) > MOST_BYTES or total + tokens > most_tokens:
            part, count, size, total = part + 1, 0, 0, 0
        count, size, total = count + 1, size + len(line), total + tokens
        return part

    return ((line for line, _ in own) for _, own in groupby(requests, part_of))


def recognises(file: ResultFile) -> bool:
    return "custom_id" in file.first or bool(_START.match(file.opening))


def read(file: ResultFile, scored: Scored) -> Iterator[Record]:
    """A request holds no result, so the exported folder can take the results too."""
    for _, line, where in read_records(file.path):
        if "body" in line and "response" not in line:
            continue
        if not isinstance(line.get("custom_id"), str) or not (line.get("response") or line.get("error")):
            cause = "this is no result of a batch: it needs a 'custom_id', and a 'response' or an 'error'"
            raise CasegenError(cause, where, "Download the file again.")
        try:
            reply = _reply(line)
        except MALFORMED:
            reply = {"error": "the reply is no whole chat completion"}
        yield prediction(where, line["custom_id"], **reply)


def _reply(line: Json) -> Json:
    if line.get("error"):
        return _failed(line["error"], 400, "")
    status, body = int(line["response"].get("status_code", 200)), line["response"]["body"]
    if status != 200 or reports_error(body):
        return _failed(body, status, f"HTTP {status}: ")
    completion = read_completion(body)
    failure = completion.failure()
    return {"answer": completion.text, "error": failure and failure.message, "model": completion.model}


def _failed(body: object, status: int, lead: str) -> Json:
    error = read_error(body, status)
    message = lead + error.words[:300]
    return {"error": f"{REFUSED} ({message})" if error.meaning == "refused" else message}
