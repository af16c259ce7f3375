"""Outside the packs, the code knows no language and no law."""

import ast
import importlib
import re
from pathlib import Path

from radon.complexity import cc_visit

from casegen.lexicon.first_characters import PARSER

ROOT = Path(__file__).resolve().parents[1]
MODULES = sorted((ROOT / "casegen").rglob("*.py"))
OUTSIDE_PACKS = [path for path in MODULES if path.relative_to(ROOT).parts[1] not in ("lang", "law")]


def values_outside_packs():
    for path in OUTSIDE_PACKS:
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        for node in nodes:
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in docstrings:
                yield f"{path.relative_to(ROOT)}:{node.lineno}", node.value


def test_no_value_holds_chinese_or_names_a_lexicon():
    lexicons = {path.stem for path in (ROOT / "lexicons").rglob("*_*.csv")}  # a single word may mean something else
    chinese = re.compile("[\u2e80-\u9fff\uff00-\uffef]")
    assert not [where for where, value in values_outside_packs() if chinese.search(value) or value in lexicons]


def test_no_function_has_over_twenty_paths():
    """Ruff's limit counts branches alone. This one counts `and`, `or` and comprehensions too."""
    blocks = ((path, block) for path in MODULES for block in cc_visit(path.read_text(encoding="utf-8")))
    assert not [f"{path}: {block.name}" for path, block in blocks if block.letter != "C" and block.complexity > 20]


def test_the_packs_patterns_compile_on_the_oldest_python():
    """`re` has possessive repeats and atomic groups only from 3.11."""
    paths = (path.relative_to(ROOT).with_suffix("") for path in MODULES if path not in OUTSIDE_PACKS)
    values = (value for path in paths for value in vars(importlib.import_module(".".join(path.parts))).values())
    patterns = [value for value in values if isinstance(value, re.Pattern)]
    assert len(patterns) > 100
    parsed = {one.pattern: str(PARSER.parse(one.pattern, one.flags)) for one in patterns}
    assert [source for source, tree in parsed.items() if "POSSESSIVE" in tree or "ATOMIC" in tree] == []
