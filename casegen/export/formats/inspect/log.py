"""Inspect's logs, read without Inspect: one JSON document, or a `.eval` ZIP archive with a member for each sample."""

import json
import re
import sys
import zlib
from collections.abc import Collection, Iterable, Iterator

from casegen.ask.clients.completions import Completion
from casegen.core import Json
from casegen.core.errors import CasegenError
from casegen.export.result_file import ResultFile, Scored, prediction
from casegen.io.records import Record

_ARCHIVE = re.compile(rb"PK\x03\x04.{26}(_journal/|samples/|(header|summaries|reductions)\.json)", re.S)
_DOCUMENT = re.compile(r'[\s\ufeff]*\{\s*"version":\s*\d+,\s*"status":\s*"\w+",\s*"eval":')
_HEADERS = ("header.json", "_journal/start.json")  # a run that was killed has only the second
_UNEXPLAINED = "the reply ended for a reason that Inspect does not know, so it may be cut"
_TAKEN_OUT = ("excluded", "zeroed")  # by `inspect log exclude` and `inspect log zero`


def recognises(file: ResultFile) -> bool:
    return bool(_ARCHIVE.match(file.magic) or _DOCUMENT.match(file.opening)) or {"eval", "plan"} <= file.first.keys()


def read(file: ResultFile, scored: Scored) -> list[Record]:
    parts = _archive(file) if _ARCHIVE.match(file.magic) else _document(file)
    try:
        header = next(parts)
        ours = (header["eval"].get("metadata") or {}).get("casegen") or {}
        about = {"model": header["eval"]["model"], "prompt": ours.get("prompt")}
        samples = [
            {"input_id": str(sample["id"]), "repeat": sample["epoch"] - 1, **_outcome(sample)} for sample in parts
        ]
        records = [prediction(file.at(), **sample, **about) for sample in settle_endings(samples)]
    except (LookupError, TypeError, AttributeError):
        hint = "If it is from another version of Inspect, rewrite it with `inspect log convert`."
        raise CasegenError("this Inspect log lacks a part of its header or of a sample", file.at(), hint) from None
    if not records:
        cause = f"this Inspect log holds no sample (its status is '{header.get('status', 'started')}')"
        hint = "Leave it out, or run the task again to its end, without --no-log-samples."
        raise CasegenError(cause, file.at(), hint)
    return records


def reply(output: Json, limits: Collection[int | None]) -> dict[str, str]:
    """The `answer` or `error` in a model's output. `limits` are the requests' max_tokens."""
    choice = (output.get("choices") or [{}])[0]
    content = choice.get("message", {}).get("content") or ""
    parts = content if isinstance(content, list) else [{"type": "text", "text": content}]
    text = (output.get("completion") or "\n".join(part["text"] for part in parts if part["type"] == "text")).strip()
    reasoned, reason = any(part["type"] == "reasoning" for part in parts), choice.get("stop_reason") or ""
    tokens = (output.get("usage") or {}).get("output_tokens") or 0
    failure = Completion(text, "" if reason == "unknown" else reason, reasoned, tokens).failure(limits)
    if error := output.get("error") or (failure and failure.message):
        return {"error": str(error)}
    return {"error": _UNEXPLAINED} if reason == "unknown" and text[-1].isnumeric() else {"answer": text}


def settle_endings(samples: list[Json]) -> list[Json]:
    """Inspect logs a service's own finish reasons as unknown. If the service also says "stop", those are no answers."""
    says_stop = any(sample.get("stop_reason") == "stop" for sample in samples)
    return [
        {name: value for name, value in sample.items() if name != "stop_reason"}
        | (
            {"error": sample.get("error") or _UNEXPLAINED}
            if says_stop and sample.get("stop_reason") == "unknown"
            else {}
        )
        for sample in samples
    ]


def _outcome(sample: Json) -> dict[str, str]:
    if sample.get("error"):
        return {"error": sample["error"].get("message") or "the sample failed"}
    if sample.get("invalidation"):
        return {"error": "the sample was invalidated"}
    for score in (sample.get("scores") or {}).values():
        if score.get("reason") in _TAKEN_OUT:
            return {"error": f"the sample was {score['reason']} in the log"}
    calls = (event for event in sample.get("events") or () if event.get("event") == "model")
    said = reply(sample["output"], [call.get("config", {}).get("max_tokens") for call in calls])
    return said | {"stop_reason": (sample["output"].get("choices") or [{}])[0].get("stop_reason", "")}


def _document(file: ResultFile) -> Iterator[Json]:
    """The header, then each sample."""
    log = file.document()
    yield log
    yield from log.get("samples") or ()


def _archive(file: ResultFile) -> Iterator[Json]:
    """The header, then each sample."""
    if sys.version_info >= (3, 14):
        import zipfile

        from compression.zstd import ZstdError
    else:
        from backports.zstd import ZstdError, zipfile

    try:
        with zipfile.ZipFile(file.path) as archive:
            for name in _members(archive.namelist()):
                yield json.loads(archive.read(name))
    except (zipfile.BadZipFile, ZstdError, zlib.error, OSError, EOFError, ValueError, RuntimeError) as error:
        hint = "Copy it again, or wait until Inspect has finished writing it."
        raise CasegenError(f"this Inspect log is truncated or damaged: {error}", file.at(), hint) from None


def _members(names: Iterable[str]) -> list[str]:
    """Each name once: a sample that ran again is appended under its old name, and the last one counts."""
    distinct = dict.fromkeys(names)
    headers = [name for name in _HEADERS if name in distinct]
    return [headers[0], *(name for name in distinct if name.startswith("samples/") and name.endswith(".json"))]
