"""A test as a suite stores it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import msgspec

from casegen.core.expect import Expect
from casegen.core.gold import Gold
from casegen.core.hashing import digest
from casegen.core.json_object import Json


@dataclass(frozen=True, order=True)
class Edit:
    """Put `new` in place of the base text's code points from `start` up to `end`."""

    start: int
    end: int
    new: str
    rule: str = ""


@dataclass(frozen=True)
class Input:
    """One text to ask a model about. `slots`, `gold` and `expect` override the test's."""

    label: str
    text: str
    edits: tuple[Edit, ...] = ()
    slots: Json | None = None
    gold: Gold | None = None
    expect: Expect | None = None

    def __post_init__(self) -> None:
        _type_labels(self)

    @cached_property
    def id(self) -> str:
        return f"t-{digest(self.text)}"

    def to_json(self) -> Json:
        own = {"slots": self.slots, "gold": self.gold, "expect": self.expect}
        record = {"id": self.id, "label": self.label, "text": self.text, "edits": [dict(vars(e)) for e in self.edits]}
        return record | {name: dict(value) for name, value in own.items() if value is not None}

    def pieces(self, base: "Input") -> list[tuple[str, str]]:
        """The base's text with this one's edits, as "same", "del" and "ins" pieces. Some may be empty."""
        pieces: list[tuple[str, str]] = []
        at = 0
        for edit in self.edits:
            kept, old = base.text[at : edit.start], base.text[edit.start : edit.end]
            pieces += [("same", kept), ("del", old), ("ins", edit.new)]
            at = edit.end
        return [*pieces, ("same", base.text[at:])]


@dataclass(frozen=True)
class Source:
    kind: str
    ref: str
    id: str


@dataclass(frozen=True)
class TaskPart:
    """`fields` are as the input shows them, and `starts` says where each stands in its text.

    `after` is the nearest earlier subtask that this case has. `feeds` names the field of later inputs that a model's
    own answer replaces in an unassisted run. `example` numbers the worked example, among the manifest's, that does not
    give this test's answer away.
    """

    fields: Mapping[str, str]
    starts: Mapping[str, int]
    metric: str
    after: str | None = None
    feeds: str | None = None
    tier: str | None = None
    example: int | None = None

    def __post_init__(self) -> None:
        if self.fields.keys() - self.starts.keys():
            raise ValueError("a field has no start")

    def with_fields(self, text: str, values: Mapping[str, str]) -> str:
        """The input's text with other values in its fields. They are put in as they are, never read as a template."""
        for name in sorted(values.keys() & self.fields.keys(), key=self.starts.__getitem__, reverse=True):
            start = self.starts[name]
            text = text[:start] + values[name] + text[start + len(self.fields[name]) :]
        return text

    def to_json(self) -> Json:
        return vars(self) | {"fields": dict(self.fields), "starts": dict(self.starts)}


@dataclass(frozen=True)
class Test:
    """A base input, its variants if it has any, and what a right answer looks like."""

    __test__ = False  # not for pytest to collect, in users' test modules

    suite: str
    functionality: str
    type: str
    source: Source
    inputs: tuple[Input, ...]
    gold: Gold
    expect: Expect
    basis: tuple[str, ...] = ()
    slots: Json = field(default_factory=dict)
    task: TaskPart | None = None

    def __post_init__(self) -> None:
        _type_labels(self)

    def gold_of(self, one: Input) -> Gold:
        return Gold(self.gold | one.gold) if one.gold else self.gold

    def slots_of(self, one: Input) -> Json:
        return self.slots | (one.slots or {})

    def expect_of(self, one: Input) -> Expect:
        return Expect(self.expect | one.expect) if one.expect else self.expect

    @cached_property
    def id(self) -> str:
        return f"{self.functionality}-{digest(self.functionality, *[i.text for i in self.inputs], length=12)}"

    def to_json(self) -> Json:
        return {
            "id": self.id,
            "suite": self.suite,
            "functionality": self.functionality,
            "type": self.type,
            "source": dict(vars(self.source)),
            "inputs": [i.to_json() for i in self.inputs],
            "slots": self.slots,
            "gold": dict(self.gold),
            "expect": dict(self.expect),
            "basis": list(self.basis),
            **(self.task.to_json() if self.task else {}),
        }

    @classmethod
    def from_json(cls, record: Json) -> "Test":
        """Raises ValueError if it is not whole. A task's own fields stand beside the others."""
        task = record if record["type"] == "TASK" else None
        return msgspec.convert(record | {"task": task}, cls, dec_hook=lambda kind, stored: kind(stored))


def _type_labels(owner: Input | Test) -> None:
    """They may be given as plain dictionaries."""
    if type(owner.gold) is dict:
        object.__setattr__(owner, "gold", Gold(owner.gold))
    if type(owner.expect) is dict:
        object.__setattr__(owner, "expect", Expect(owner.expect))
