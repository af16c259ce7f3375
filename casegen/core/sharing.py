"""One object for all the values that are equal, where very many are kept."""

from typing import Any


class Shared(dict[Any, Any]):
    """`shared[value]` is the first value that it was given which is equal to this one."""

    def __missing__(self, value: Any) -> Any:
        self[value] = value
        return value
