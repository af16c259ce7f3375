"""What a declaration rests on: the parts and lexicon entries that can be reached from it."""

from collections.abc import Callable, Sequence
from dataclasses import fields, is_dataclass
from pathlib import Path
from types import FunctionType, NoneType
from typing import Any, TypeVar

from casegen.core.errors import Location
from casegen.dsl.declarations.templates.plans import StoryPlan
from casegen.dsl.expressions.compiler import Expr
from casegen.dsl.scope import Scope
from casegen.lexicon import Entry, Lexicon

T = TypeVar("T")


def reach(root: object, kind: type[T] | tuple[type[T], ...], without: tuple[type, ...] = ()) -> list[T]:
    """Each part of this kind once, in the order of the declaration, not looking inside the kinds `without`."""
    found: list[T] = []
    seen: set[int] = set()
    waiting, openers = [root], _Openers(without)
    while waiting:
        part = waiting.pop()
        if (inside := openers[type(part)]) and id(part) not in seen:
            seen.add(id(part))
            if isinstance(part, kind):
                found.append(part)
            waiting += reversed(inside(part))
    return found


def lexicons_of(root: object, without: tuple[type, ...] = ()) -> list[str]:
    """The names of the lexicon files. Words written out in a rule belong to none."""
    found: list[Entry | Lexicon] = reach(root, (Entry, Lexicon), without)
    entries = (entry for one in found for entry in (one.entries if isinstance(one, Lexicon) else [one]))
    return sorted({Path(file).stem for file in {entry.where.file for entry in entries if entry.columns}})


class _Openers(dict[type, Callable[[Any], Sequence[object]] | None]):
    """For each type, what lists the parts inside one; or None, if it is passed over."""

    def __init__(self, without: tuple[type, ...]) -> None:
        self._passed_over = (NoneType, str, int, Location, Scope, StoryPlan, *without)

    def __missing__(self, kind: type) -> Callable[[Any], Sequence[object]] | None:
        return self.setdefault(kind, None if issubclass(kind, self._passed_over) else _opener(kind))


def _opener(kind: type) -> Callable[[Any], Sequence[object]]:
    if issubclass(kind, Expr):
        return lambda expr: [*_named_lexicons(expr), expr.function]
    if issubclass(kind, dict):
        return lambda part: list(part.values())
    if issubclass(kind, tuple | list):
        return lambda part: part
    if kind is FunctionType:  # a compiled condition holds its words in closures
        return lambda function: [cell.cell_contents for cell in function.__closure__ or ()]
    names = [field.name for field in fields(kind)] if is_dataclass(kind) and kind is not Entry else []
    return lambda part: [getattr(part, name) for name in names]


def _named_lexicons(expr: Expr) -> list[Lexicon]:
    lexicons = expr.lexicons.unnoted
    return [lexicons[name] for name in expr.names if name in lexicons]
