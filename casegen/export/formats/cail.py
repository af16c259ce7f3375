"""CAIL2018: its records out, and a Predictor's numeric results back."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from casegen.ask.clients.protocol import RequestFailure
from casegen.ask.clients.results import read_result
from casegen.ask.clients.secret import Secret
from casegen.core import Gold, Input, Json
from casegen.core.errors import CasegenError
from casegen.core.packs import required
from casegen.evaluate.predictions import read_labels
from casegen.export.job import Job, Output
from casegen.export.known_labels import known_labels
from casegen.export.result_file import ResultFile, Scored
from casegen.io.files import shown
from casegen.io.records import Record, read_records
from casegen.io.text import read_text
from casegen.lexicon import Lexicons
from casegen.suite.streaming import dict_for, each_test

_NO_TERM = ("-3", "-3.0", "nan")  # CAIL2018's harness writes -3 when a Predictor gives no term
_FIELDS = ("id", "fact", "meta", "kind", "source", "edited")
_RESULT = {"accusation", "articles", "imprisonment"}


def write(job: Job) -> Output:
    if job.has_tasks:
        hint = "Export it to another format, or ask a model with `casegen run`."
        raise CasegenError("CAIL2018's records hold charges and terms, and this suite has tasks", hint=hint)
    law = Lexicons(job.project).jurisdiction(job.suite.manifest.jurisdiction)
    first = dict_for(job.suite)
    for test in each_test(job.suite):
        for one in test.inputs:
            first.setdefault(one.id, {"kind": test.source.kind, "source": test.source.id, "edited": bool(one.edits)})
    labels = known_labels(job.suite)
    if job.accu:
        read_labels(job.accu, law.answers)  # refuses a file of something else
    writer = law.answers.cail_writer(read_text(job.accu) if job.accu else "")
    meta = required(writer, law.name, "write CAIL2018's records", hint="Choose another format, such as huggingface.")
    whole = sum(map(_is_whole, labels.values()))
    if job.labelled and not whole:
        raise CasegenError("no input of this suite has both a known charge and a known term", hint="Drop --labelled.")
    records = (
        {"id": key, "fact": text, "meta": meta(labels[key]), **first[key]}
        for key, text in job.contents.texts.items()
        if not job.labelled or _is_whole(labels[key])
    )
    fate = "They are left out." if job.labelled else "Those labels are empty; --labelled leaves such records out."
    note = f"{len(labels) - whole:,} inputs have no known charge or no known term. {fate}"
    return Output(job.json_lines(records), (note,) if whole < len(labels) else ())


def _is_whole(label: Gold) -> bool:
    return bool(label.charges and label.term)


def wrote(path: Path) -> bool:
    """No corpus has just these fields."""
    try:
        return {tuple(record.fields) for record in read_records(path)} == {_FIELDS}
    except CasegenError:
        return False


def recognises(file: ResultFile) -> bool:
    first = file.first
    if "id" in first:
        return "accusation" in first or "imprisonment" in first
    return "fact" not in first and not _RESULT.isdisjoint(first)


def read(file: ResultFile, scored: Scored) -> Iterator[Record]:
    results, secret = list(read_records(file.path)), Secret(None)
    ids = [one.fields.get("id") for one in results] if "id" in file.first else _ids(file, len(results), scored)
    for key, (number, fields, where) in zip(ids, results, strict=True):
        try:
            reply = {} if fields.get("error") else read_result(_given(fields), secret, scored.labels)
        except CasegenError as error:
            raise CasegenError(error.cause, where, error.hint) from None
        if isinstance(reply, RequestFailure):
            hint = "Ids are 1-based lines of the model's own accu.txt and law.txt. Life is -1 and death -2."
            raise CasegenError(reply.message, where, hint)
        kept: Json = {name: fields[name] for name in ("model", "repeat", "error") if name in fields}
        yield Record(number, {"id": key, **reply, **kept}, where)


def _given(fields: Json) -> Json:
    """Less what stands for no answer."""
    return fields | ({"imprisonment": None} if str(fields.get("imprisonment")) in _NO_TERM else {})


def _ids(file: ResultFile, count: int, scored: Scored) -> list[Any]:
    """Bare rows fit any suite of their number, so only the records that the model read can say whose they are."""
    if scored.records is None:
        hint = "Give --records with the exported file that the model read, or put each record's id on its result."
        raise CasegenError("these CAIL2018 results have no ids", file.at(), hint)
    ids = []
    for _, fields, where in read_records(scored.records):
        if not isinstance(fields.get("fact"), str):
            raise CasegenError("the record has no 'fact'", where, "--records takes the file of `export --to cail`.")
        ids.append(fields.get("id") or Input("", fields["fact"]).id)
    if len(ids) != count:
        cause = f"{count:,} results for the {len(ids):,} records of {shown(scored.records)}"
        hint = "Without ids, each record needs its own line, in order. Run the model on the whole file."
        raise CasegenError(cause, file.at(min(count, len(ids)) + 1), hint)
    return ids
