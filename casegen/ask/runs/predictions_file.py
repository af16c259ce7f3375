"""A run under way: what its file holds, and asking for what it lacks."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from casegen.ask.clients.protocol import Model, Question, Reply, RequestFailure
from casegen.ask.clients.results import FIELDS
from casegen.ask.clients.usage import Usage, estimate_tokens
from casegen.ask.runs.pool import Pace, RequestPool
from casegen.ask.runs.prompts import SuitePrompt
from casegen.ask.runs.same_model import ASKED_AGAIN, ModelCheck, still_answers
from casegen.core import Json, digest
from casegen.core.errors import CasegenError
from casegen.core.prediction import PredictionLine
from casegen.io.journal import Journal
from casegen.io.records import Record
from casegen.io.spill import DiskDict

Key = tuple[str, int, str]  # id, repeat and mode
_DIFFERENCES = {
    "prompt": "with another prompt",
    "settings": "with other settings (--temperature, --param, --accu or --law)",
}


@dataclass
class RunResult:
    """`score` takes it as predictions."""

    out: Path | None = None
    predictions: list[Json] = field(default_factory=list, repr=False)  # the file's lines
    wanted: int = 0
    answered: int = 0
    earlier: int = 0  # of the answered, those that the file already held
    foreign: int = 0  # the file's predictions for inputs that the suite lacks; they are kept
    cases: int = 0  # in the chain
    ended: int = 0  # of those cases, by a score of 0
    errors: Counter[str] = field(default_factory=Counter)
    gave_up: bool = False
    refusals: dict[str, tuple[int, int]] = field(default_factory=dict)  # by charge: texts refused, and texts asked
    usage: Usage | None = None  # of an endpoint, in this call

    @property
    def unanswered(self) -> int:
        return self.wanted - self.answered

    def take_lines(self, lines: Iterable[Json]) -> None:
        """They become `predictions` when those are first asked for, which the command never does."""
        del self.predictions
        self._lines = lines

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> list[Json]:
            if name != "predictions":
                raise AttributeError(f"'RunResult' object has no attribute '{name}'")
            self.predictions = list(map(dict, vars(self).pop("_lines")))
            return self.predictions


class Run:
    def __init__(
        self,
        model: Model,
        prompt: SuitePrompt | None,
        pace: Pace,
        journal: Journal,
        total: int,
        progress: Callable[[int, int], None],
        same_model: bool = False,
    ) -> None:
        self._model, self._prompt, self._pace, self._journal = model, prompt, pace, journal
        self._stamp = {"model": model.name, "prompt": prompt.digest if prompt else "", "settings": model.settings}
        self._check, self._vouched = ModelCheck(model, same_model), same_model
        self.saved, self.result = self._read(journal.read()), RunResult(usage=model.usage)
        self.fresh: set[Key] = set()  # answered in this run
        journal.rewrite(self.saved.values())
        self._total, self._done, self._streak, self._progress = total, 0, 0, progress

    def _read(self, records: Iterable[Record]) -> DiskDict[Key, PredictionLine]:
        """Each question's first answer, or else its last error."""
        saved = DiskDict[Key, PredictionLine]()
        for record in records:
            key, line = _key(record), self._admitted(record)
            if not (earlier := saved.get(key)) or not _is_answer(earlier) or earlier.get("asked") != line.get("asked"):
                saved[key] = line
        return saved

    def _admitted(self, record: Record) -> PredictionLine:
        _, fields, where = record
        name = self._model.name
        if fields["model"] != name and not self._vouched:
            cause = f"this prediction was made by another model: {fields['model']}, not {name}"
            raise CasegenError(cause, where, self._check.hint)
        for setting, difference in _DIFFERENCES.items():
            if (fields.get(setting) or "") != self._stamp[setting]:
                hint = "Resume as the run began, or choose another --out."
                raise CasegenError(f"this prediction was made {difference}", where, hint)
        fields = fields | {"model": name}
        return PredictionLine(self._check.admit(fields, where) if _is_answer(PredictionLine(fields)) else fields)

    def check_answers(self, texts: Mapping[Key, str]) -> None:
        """Weights leave no mark on a local model's code, so it is asked again about a few answered inputs."""
        if self._vouched or self._model.usage or not self.saved:
            return
        if not (keys := [key for key in texts if self.is_answered(key, texts)]):
            return
        chosen = dict.fromkeys(keys[at * len(keys) // ASKED_AGAIN] for at in range(ASKED_AGAIN))
        same = still_answers({self._question(key, texts[key]): self.saved[key] for key in chosen}, self._ask_unsaved)
        if not same:
            now = "fails on" if same is None else "gives other answers to"
            cause = f"the model now {now} inputs that it has answered in this file: it seems to have changed"
            raise CasegenError(cause, self._journal.where, self._check.hint)

    def _ask_unsaved(self, questions: Sequence[Question]) -> list[Reply]:
        replies: dict[Question, Reply] = {}
        size = self._model.batch_size
        batches = (questions[start : start + size] for start in range(0, len(questions), size))
        RequestPool(self._model, self._pace, batches, replies.__setitem__).run()
        return [replies[question] for question in questions]

    def tokens(self, texts: Mapping[Key, str]) -> int:
        """About how many the prompts for these texts have."""
        return sum(estimate_tokens(self._question(key, text).messages) for key, text in texts.items())

    def _question(self, key: Key, text: str) -> Question:
        return Question(key[0], text, key[1], self._prompt.messages(key[0], text) if self._prompt else ())

    def advance(self, count: int) -> None:
        self._done += count
        self._progress(self._done, self._total)

    def save(self, key: Key, text: str, fields: Json) -> None:
        about = {"mode": key[2], "asked": digest(text) if key[2] else "", **self._stamp}
        said = {name: value for name, value in fields.items() if name != "served"}
        identity = {} if "error" in fields else {"identity": self._check.identity(fields)}
        line = {"id": key[0], "repeat": key[1], **said, **{k: v for k, v in about.items() if v}, **identity}
        self._journal.append(line)
        self.saved[key] = PredictionLine(line)

    def answer(self, key: Key, text: str) -> PredictionLine | None:
        """A chained answer holds only for the text that earlier answers gave it."""
        line = self.saved.get(key)
        return line if line and _is_answer(line) and (not key[2] or line.get("asked") == digest(text)) else None

    def is_answered(self, key: Key, texts: Mapping[Key, str]) -> bool:
        """The text is looked up only where it matters."""
        return key in self.saved and bool(self.answer(key, texts[key] if key[2] else ""))

    def ask(self, texts: Mapping[Key, str]) -> None:
        """The keys are of one mode. What failed before goes last, so that it cannot keep a run from the rest."""
        todo = sorted((key for key in texts if not self.is_answered(key, texts)), key=self.saved.__contains__)
        failed_before, result = {key for key in todo if key in self.saved}, self.result
        result.wanted += len(texts)
        result.answered += len(texts) - len(todo)
        result.earlier += len(texts) - len(todo) - len(self.fresh.intersection(texts))
        if texts:
            self.advance(len(texts) - len(todo))

        def take(asked: Question, reply: Reply) -> None:
            key = asked.id, asked.repeat, todo[0][2]
            self.save(key, asked.text, {"error": reply.message} if isinstance(reply, RequestFailure) else reply)
            if isinstance(reply, RequestFailure):
                result.errors[reply.message] += 1
                self._streak += not reply.refused and (reply.transient or key not in failed_before)
            else:
                result.answered, self._streak = result.answered + 1, 0
                self.fresh.add(key)
            self.advance(1)
            if 0 < self._pace.give_up_after <= self._streak and self._done < self._total:
                result.gave_up = True
                pool.stop()

        if todo and not result.gave_up:
            batches = (
                [self._question(key, texts[key]) for key in keys] for keys in _batches(todo, self._model.batch_size)
            )
            pool = RequestPool(self._model, self._pace, batches, take)
            pool.run()


def _batches(keys: list[Key], size: int) -> Iterator[list[Key]]:
    """Of one repeat each, so that no batch holds an id twice."""
    for _, group in groupby(keys, key=lambda key: key[1]):
        same = list(group)
        yield from (same[start : start + size] for start in range(0, len(same), size))


def _key(record: Record) -> Key:
    _, fields, where = record
    repeat = fields.get("repeat") or 0
    if not (isinstance(fields.get("id"), str) and isinstance(repeat, int) and fields.get("model")):
        cause = "this is no prediction of `casegen run`: it needs an id, a model, and a whole number as its repeat"
        raise CasegenError(cause, where, "Choose another --out, or mend the line.")
    return fields["id"], int(repeat), str(fields.get("mode") or "")


def _is_answer(line: PredictionLine) -> bool:
    return not line.error and not FIELDS.isdisjoint(line)
