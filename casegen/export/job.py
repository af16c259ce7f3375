"""What a format is given to write, and what it gives back."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from casegen.ask.runs.prompts import SuitePrompt
from casegen.core import Input, Json
from casegen.io.spill import Spill, Spilled
from casegen.suite import Suite
from casegen.suite.contents import Contents
from casegen.suite.format import json_line
from casegen.suite.streaming import contents

Data = str | bytes | Spilled


@dataclass(frozen=True)
class Job:
    """`folder` is the suite's. `out` is for messages and for runners that need absolute paths: formats write nothing.

    `model`, `max_tokens` and `prompt_name` are None unless the user gave them. `parameters` are a request's other
    fields, the temperature among them, where None means that the field is left out.
    """

    suite: Suite
    folder: Path
    out: Path
    project: Path = Path()
    prompt_name: str | None = None
    model: str | None = None
    max_tokens: int | None = None
    parameters: Json = field(default_factory=lambda: {"temperature": 0})
    accu: Path | None = None
    labelled: bool = False
    batch_tokens: int | None = None
    batch_url: str | None = None
    spill: Spill = field(default_factory=Spill, repr=False)  # where a large file waits until all of them are made

    @cached_property
    def prompt(self) -> SuitePrompt:
        return SuitePrompt(self.suite, self.prompt_name, self.project)

    @cached_property
    def contents(self) -> Contents:
        return contents(self.suite)

    @property
    def has_tasks(self) -> bool:
        return bool(self.contents.types["TASK"])

    def json_lines(self, records: Iterable[Json]) -> Spilled:
        return self.spill.put(json_line(record).encode() for record in records)

    def messages(self, text: str) -> list[dict[str, str]]:
        """What `casegen run` would send: a system message, if the prompt has one, then the user's."""
        return list(self.prompt.messages(Input("", text).id, text))


@dataclass(frozen=True)
class Output:
    """`content` is one file's bytes, or a folder's files by their relative paths. `notes` say what to do next."""

    content: bytes | Spilled | Mapping[str, Data]
    notes: tuple[str, ...] = ()
