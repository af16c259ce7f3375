"""Reading prediction files, and matching their lines to a suite's inputs by id."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, MutableMapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from sys import intern
from typing import NamedTuple

from casegen.core.capabilities.answers import Answer, Answers
from casegen.core.errors import CasegenError, Location
from casegen.core.prediction import Prediction, PredictionLine
from casegen.core.sharing import Shared
from casegen.core.term_rules import rounded
from casegen.evaluate.results import Problems
from casegen.evaluate.workers import AnswerWorkers, Read
from casegen.io.files import shown
from casegen.io.records import Record
from casegen.io.spill import DiskDict, Spool
from casegen.io.text import read_text
from casegen.suite.chain import CHAIN

_FIELDS = {"answer", "charges", "articles", "term", "range", "findings", "error"}
_HINT = 'A prediction is {"id": …, "answer": "…"} or {"id": …, "charges": […], "articles": […], "term": months}.'
_AT_ONCE = 2000  # lines whose raw answers are shared out among the workers
_STRAY_IDS = 100  # so few unknown or missing ids never mean another suite, unless they are the majority
_MISSING = Prediction(error="no prediction has this id")
_CONFLICT = Prediction(error="several predictions have this id, and they disagree")


class _Understood(NamedTuple):
    id: str
    repeat: int
    model: str
    prompt: str
    mode: str
    file: str
    prediction: Prediction | None  # None if the suite has no such input


class _Repeated:
    """The lines that answer a text which was asked again."""

    def __init__(self, lines: MutableMapping[tuple[str, int], list[Prediction]]) -> None:
        """`lines` is an empty place for them."""
        self._lines, self._numbers, self._shared = lines, dict[str, tuple[int, ...]](), Shared()

    def add(self, input_id: str, repeat: int, said: Prediction) -> None:
        if repeat in (numbers := self._numbers.get(input_id, ())):
            self._lines[input_id, repeat] = [*self._lines[input_id, repeat], said]
        else:
            self._numbers[input_id], self._lines[input_id, repeat] = self._shared[(*numbers, repeat)], [said]

    def __iter__(self) -> Iterator[tuple[str, list[list[Prediction]]]]:
        """Each input, with the lines of each asking in turn."""
        return ((key, [self._lines[key, number] for number in sorted(own)]) for key, own in self._numbers.items())


@dataclass
class Replies:
    """One model's predictions. If it is `sparing`, `first` and `repeats` lack the raw answers about cases."""

    model: str
    namesake: str | None = None  # the name that its file shares with another, which disagrees
    sparing: bool = False
    first: dict[str, Prediction] = field(default_factory=dict)
    repeats: dict[str, tuple[Prediction, ...]] = field(default_factory=dict)
    chained: dict[str, Prediction] = field(default_factory=dict)
    prompts: set[str] = field(default_factory=set)
    other_modes: int = 0
    _faulty: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))

    def __post_init__(self) -> None:
        self._raw: MutableMapping[str, str] = DiskDict() if self.sparing else {}
        self.whole_repeats: MutableMapping[str, Sequence[Prediction]] = DiskDict() if self.sparing else {}

    def __getitem__(self, input_id: str) -> Prediction:
        return self.first.get(input_id, _MISSING)

    def whole(self, input_id: str) -> Prediction:
        """With its raw answer."""
        answer = self._raw.get(input_id)
        return self[input_id] if answer is None else replace(self[input_id], answer=answer)

    def problems(self, missing: Collection[str]) -> Problems:
        found = {kind: tuple(sorted(ids)) for kind, ids in self._faulty.items()}
        return Problems(missing=tuple(sorted(missing)), **found)

    def take(self, lines: Iterable[_Understood], tasks: Collection[str]) -> None:
        """Most inputs have one line, with a reply. Only the others wait until all the lines are in."""
        unsettled: dict[tuple[str, str], list[Prediction]] = defaultdict(list)
        shared, repeated = Shared(), _Repeated(DiskDict() if self.sparing else {})
        for line in lines:
            key, said = (line.id, line.mode), line.prediction
            if said is None:
                self._faulty["unknown"].add(line.id)
                continue
            if line.mode and not (line.mode == CHAIN and line.id in tasks and not line.repeat):
                self.other_modes += 1
                continue
            self.prompts.update(filter(None, [line.prompt]))
            if line.repeat:
                repeated.add(intern(line.id), line.repeat, said)
            elif line.id in tasks or key in unsettled:
                unsettled[key].append(said)
            elif line.id in self.first:
                unsettled[key] = [self.whole(line.id), said]
                self._raw.pop(line.id, None)
            elif said.error is None:
                if self.sparing and said.answer is not None:
                    self._raw[line.id] = said.answer
                self.first[intern(line.id)] = self._lightened(said, shared)
            else:
                unsettled[key] = [said]
        for (input_id, mode), predictions in sorted(unsettled.items()):
            (self.chained if mode else self.first)[input_id] = self._settle(input_id, predictions, input_id in tasks)
        for input_id, askings in repeated:
            self.whole_repeats[input_id] = again = [self._settle(input_id, own, input_id in tasks) for own in askings]
            self.repeats[input_id] = tuple(self._lightened(one, shared) for one in again)

    def _lightened(self, said: Prediction, shared: Shared) -> Prediction:
        """Without their raw answers, many predictions are equal, and one object stands for them all."""
        if self.sparing:
            said = shared[replace(said, charges=shared[said.charges], articles=shared[said.articles], answer=None)]
        return said

    def _settle(self, key: str, predictions: list[Prediction], verbatim: bool) -> Prediction:
        """An error beside a reply is a request that was tried again."""
        replies = [one for one in predictions if one.error is None]
        if not replies:
            self._faulty["errors"].add(key)
            return predictions[-1]
        if len(replies) > 1:
            if len({_verdict(one, verbatim) for one in replies}) > 1:
                self._faulty["conflicting"].add(key)
                return _CONFLICT
            self._faulty["repeated"].add(key)
        return min(replies, key=lambda one: one.unrounded or 0)


def _verdict(one: Prediction, verbatim: bool) -> tuple[object, ...]:
    return one.charges, frozenset(one.articles), one.term, one.range, one.findings, verbatim and one.answer


@dataclass(frozen=True)
class PredictionReader:
    """`tasks` are those of the suite's `inputs` whose answers are kept as text."""

    inputs: Collection[str]
    tasks: Collection[str]
    answers: Answers
    jurisdiction: str
    workers: AnswerWorkers
    circumstances: tuple[str, ...]  # the titles that the suite asks about
    sparing: bool = False  # of memory: raw answers wait in a file

    def read(self, files: Mapping[Path, Iterable[Record]]) -> list[Replies]:
        """Lines belong to the model that they name, and otherwise to their file's only model, or to the file.

        Each file's records are gone through several times.
        """
        unknown: set[str] = set()  # a large suite's inputs are on disk, so each id is looked up there once
        named = {path: self._models(path, records, unknown) for path, records in files.items()}
        taken = {name for names in named.values() for name in names}
        stems = [path.stem for path in files]
        by_model: dict[str, Spool[_Understood]] = defaultdict(Spool)
        origins: dict[str, dict[str, None]] = defaultdict(dict)  # by model, its lines' files
        answers = (answer for records in files.values() for answer in self._raw_answers(records, unknown))
        with self.workers.reading(answers, self.jurisdiction) as read_ahead:
            for path, records in files.items():
                own_name = path.stem if stems.count(path.stem) == 1 and path.stem not in taken else shown(path)
                unnamed = min(named[path]) if len(named[path]) == 1 else own_name
                for line in self._lines(records, unknown, read_ahead):
                    by_model[line.model or unnamed].append(line)
                    origins[line.model or unnamed][line.file] = None
        models = []
        for name, lines in by_model.items():
            for own_name, own in self._told_apart(name, lines, origins[name]).items():
                models.append(Replies(own_name, None if own_name == name else name, self.sparing))
                models[-1].take(own, self.tasks)
        return models

    def _told_apart(
        self, name: str, lines: Iterable[_Understood], files: Collection[str]
    ) -> Mapping[str, Iterable[_Understood]]:
        """If two files of one name disagree, nothing says which others belong to which. So each is a model."""
        if len(files) == 1:
            return {name: lines}
        by_file = {file: Spool[_Understood]() for file in files}
        for line in lines:
            by_file[line.file].append(line)
        if not self._disagree(by_file.values()):
            return {name: lines}
        short = len({Path(file).name for file in by_file}) == len(by_file)
        return {f"{name} ({Path(file).name if short else file})": own for file, own in by_file.items()}

    def _disagree(self, files: Iterable[Iterable[_Understood]]) -> bool:
        """On the answer to a text, or on the prompt."""
        earlier: dict[object, set[object]] = {}
        for lines in files:
            own: dict[object, set[object]] = defaultdict(set)
            for line in lines:
                if line.prompt:
                    own["prompt"].add(line.prompt)
                if (said := line.prediction) and said.error is None:
                    own[line.id, line.repeat, line.mode].add((_verdict(said, line.id in self.tasks), said.unrounded))
            if any(earlier.setdefault(key, given) != given for key, given in own.items()):
                return True
        return False

    def _models(self, path: Path, records: Iterable[Record], unknown: set[str]) -> set[str]:
        """Those that a file names. It must be for this suite. Its ids that the suite lacks are added to `unknown`."""
        ids, models = set(), set()
        for record in records:
            if not (line := PredictionLine(record.fields)).id:
                raise CasegenError("the record has no input's 'id'", record.where, _HINT)
            ids.add(line.id)
            models.add(line.model)
        unknown.update(key for key in ids if key not in self.inputs)
        _check_suite(ids, sum(key not in unknown for key in ids), self.inputs, path)
        return models - {""}

    def _raw_answers(self, records: Iterable[Record], unknown: set[str]) -> Iterator[str]:
        lines = (PredictionLine(record.fields) for record in records if isinstance(record.fields.get("answer"), str))
        return (line["answer"] for line in lines if line.id not in unknown and line.id not in self.tasks)

    def _lines(self, records: Iterable[Record], unknown: set[str], read_ahead: Read) -> Iterator[_Understood]:
        unread = iter(records)
        while some := list(islice(unread, _AT_ONCE)):
            read = read_ahead(self._raw_answers(some, unknown))
            for record in some:
                try:
                    key, said = (line := PredictionLine(record.fields)).id, None
                    if key not in unknown:
                        said = _of_task(line) if key in self.tasks else self._of_case(line, read)
                    yield _Understood(key, line.repeat, line.model, line.prompt, line.mode, record.where.file, said)
                except ValueError as error:
                    raise CasegenError(str(error), record.where, _HINT) from None

    def _of_case(self, line: PredictionLine, read_ahead: Mapping[str, Answer]) -> Prediction:
        """What the line does not give is read from its raw answer."""
        if _FIELDS.isdisjoint(line):
            raise ValueError("the record has no 'answer', 'charges', 'articles', 'term', 'findings' or 'error'")
        if line.error:
            return Prediction(answer=line.answer, error=line.error)
        if (findings := line.findings) is None and line.answer and self.circumstances:
            said = self.answers.findings(line.answer, self.circumstances)
            findings = None if said is None else tuple(sorted(said))
        if (answer := line.answer) and None in map(line.get, ("charges", "articles", "term")):
            read = read_ahead.get(answer) or self.answers.read(answer)
            given = {name: value for name, value in line.items() if value is not None}
            line = PredictionLine(read.to_json() | ({"term": None} if "range" in given else {}) | given)
        charges, articles = self.answers.charges(line.charges), self.answers.articles(line.articles)
        exact, ends = line.term, line.range if line.term is None else None
        if ends:
            low, high = ends
            exact = low if isinstance(low, str) or isinstance(high, str) else (low + high) / 2
        term = None if exact is None else rounded(exact)
        unrounded = None if exact == term else exact
        return Prediction(charges, articles, term, answer, findings=findings, unrounded=unrounded, range=ends)


def _of_task(line: PredictionLine) -> Prediction:
    """A list, number or object is read as the JSON that it is."""
    if _FIELDS.isdisjoint(line):
        raise ValueError("the record has no 'answer' or 'error'")
    answer = line.get("answer")
    text = answer if isinstance(answer, str | None) else json.dumps(answer, ensure_ascii=False)
    lacking = None if text and text.strip() else "a task needs an 'answer' in text"
    return Prediction(answer=text, error=line.error or lacking)


def _check_suite(ids: set[str], known: int, inputs: Collection[str], path: Path) -> None:
    """Part of a run, or a run of a larger suite, is fine. Many ids both unknown and missing mean another build."""
    if not known or all(size - known > min(size / 2, max(size / 10, _STRAY_IDS)) for size in (len(ids), len(inputs))):
        cause = f"these predictions are not for this suite: {known:,} of their {len(ids):,} ids are among its inputs"
        hint = "Score the suite that the model was run on. The ids are those of its inputs.jsonl, not the tests'."
        raise CasegenError(cause, Location(shown(path), 1), hint)


def read_labels(path: Path, answers: Answers) -> frozenset[str]:
    """The charges that a classifier can output."""
    lines = (line.strip().strip('",') for line in read_text(path).split("\n"))
    labels = frozenset(answers.charges(line for line in lines if not line.startswith("#")))
    if not any(map(answers.is_charge, labels)):
        hint = "List one charge a line, as CAIL2018's accu.txt does."
        raise CasegenError("no line of this file is a charge", Location(shown(path), 1), hint)
    return labels
