"""Whether a formula's stored 0 is only a stand-in, which LibreOffice keeps when it saves without calculating."""

import ast
import operator
import re
from collections.abc import Sequence
from typing import Any

_CELLS = re.compile(r"SUM\(([A-Z]{1,3})(\d+):([A-Z]{1,3})\2\)|(?<![\w.])([A-Z]{1,3})(\d+)")
_ARITHMETIC = re.compile(r"(?!.*[\d.)] *\()[-+*/()\d. ]{1,400}")
_OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}


def cannot_be_zero(formula: Any, line: int, row: Sequence[Any]) -> bool:
    """It knows only arithmetic, on numbers and on the cells of the formula's own row."""
    from openpyxl.utils import column_index_from_string as place

    def total(found: re.Match[str]) -> str:
        values = row[place(found[1] or found[4]) - 1 : place(found[3] or found[4])]
        known = int(found[2] or found[5]) == line and all(type(value or 0) in (int, float) for value in values)
        return f"({sum(value or 0 for value in values):.12f})" if known else "?"

    try:
        written = _CELLS.sub(total, str(formula)[1:].replace("$", ""))
        return (
            bool(_ARITHMETIC.fullmatch(written)) and abs(_result(ast.parse(written.strip(), mode="eval").body)) > 0.01
        )
    except (SyntaxError, ValueError, ArithmeticError, MemoryError):
        return False


def _result(node: ast.expr) -> float:
    if isinstance(node, ast.BinOp) and type(node.op) in _OPERATORS:
        return float(_OPERATORS[type(node.op)](_result(node.left), _result(node.right)))
    if type(number := ast.literal_eval(node)) not in (int, float):
        raise ValueError(number)
    return float(number)
