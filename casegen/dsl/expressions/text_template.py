"""Text with slots: sandboxed Jinja2, with mistakes pointed out in the file that holds it."""

import re
import traceback
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, TypeVar

from jinja2 import Template, TemplateError, TemplateSyntaxError, meta, nodes

from casegen.core.errors import CasegenError, Location, UnknownName, raise_all, suggestion
from casegen.core.language import Language
from casegen.dsl import limits
from casegen.dsl.expressions import sandbox
from casegen.dsl.expressions.alternatives import TELLING, Alternatives
from casegen.dsl.expressions.sign_hints import sign_hint
from casegen.dsl.expressions.simple_text import SimpleText, simple_names
from casegen.dsl.expressions.values import Refusal

N = TypeVar("N", bound=nodes.Node)
_TAG_START = re.compile(r"\{[{%]")
_TAG = re.compile(r"\{\{.*?(?:\}\}|$)|\{%.*?(?:%\}|$)", re.S)
_OPEN_TAG = re.compile(r"\{\{(?:(?!\}\}).)*?(?:\{[{%]|\Z)", re.S)
_FILLING_ERRORS = (TemplateError, TypeError, ValueError, ArithmeticError, LookupError, AttributeError)
_HOW = "A slot is written {{ name }}, and a branch {% if … %} … {% endif %}."


class TextTemplate:
    def __init__(
        self, source: str, line_at: Callable[[int], Location], language: Language, story: bool = False
    ) -> None:
        """`line_at` gives the place of the text's line, counted from 0. Only a `story` has alternatives."""
        self.source, self._line_at = source, line_at
        self.writing, self._slips = language.writing, language.slips
        self._nodes: dict[type, list[Any]] = {}
        if len(source) > limits.TEXT:
            raise CasegenError(f"a text is at most {limits.TEXT:,} characters long", line_at(0), "Shorten it.")
        self.plain = self._slips.plain_text(source)
        mistyped = (
            tag.start() for tag in _TAG_START.finditer(self.plain) if not source.startswith(tag[0], tag.start())
        )
        raise_all(self._wide(start + (source[start] == "{")) for start in mistyped)
        names = simple_names(source, self.writing)
        self.names, self._is_simple = self._checked_names() if names is None else names, names is not None
        self.alternatives = Alternatives(source, self.at) if story and "{[" in source else None

    @cached_property
    def tree(self) -> nodes.Template:
        return sandbox.environment(self.writing).parse(self.source)

    def nodes_of(self, kind: type[N]) -> list[N]:
        """Kept, since the editor checks the same imported texts after each keystroke."""
        if kind not in self._nodes:
            self._nodes[kind] = list(self.tree.find_all(kind))
        return self._nodes[kind]

    def _checked_names(self) -> list[str]:
        try:
            raise_all(self._refused(*refusal) for refusal in sandbox.refusals(self.tree, self.writing))
            return sorted(meta.find_undeclared_variables(self.tree))
        except TemplateSyntaxError as error:
            raise self._broken(error) from None
        except (RecursionError, ValueError):  # a number of thousands of digits is a ValueError
            cause = "broken template: it nests too deeply or is too large"
            raise CasegenError(cause, self._line_at(0), _HOW) from None

    def at(self, offset: int) -> Location:
        """The place in the file of one character of the text."""
        where = self._line_at(self.source.count("\n", 0, offset))
        start = self.source.rfind("\n", 0, offset) + 1
        line = self.source[start:].partition("\n")[0]
        quoted = where.source.find(f'"{line}') + 1
        found = quoted or where.source.find(line)
        if found < 0:  # the file spells the line with escapes
            return replace(where, column=where.source.find(self.source[offset : offset + 4]) + 1)
        return replace(where, column=found + offset - start + 1)

    def find(self, word: str, line: int = 1) -> Location:
        """Where a tag first uses a word, from a line on."""
        for tag in _TAG.finditer(self.source):
            for use in re.finditer(rf"(?<![\w.\"']){re.escape(word)}(?!\w)", tag[0]):
                if self.source.count("\n", 0, tag.start() + use.start()) >= line - 1:
                    return self.at(tag.start() + use.start())
        return self._line_at(line - 1)

    def _wide(self, offset: int) -> CasegenError:
        mark = self.source[offset]
        return CasegenError(
            f"'{mark}' is a full-width mark", self.at(offset), f"Type {self._slips.plain_mark(mark)} instead."
        )

    def _refused(self, line: int, word: str, cause: str, hint: str) -> CasegenError:
        return CasegenError(cause, self.find(word, line) if word else self._line_at(line - 1), hint)

    def _broken(self, error: TemplateSyntaxError) -> CasegenError:
        message, line = error.message or "", error.lineno
        for opened in _OPEN_TAG.finditer(self.source):
            if self.plain.count("}", *opened.span()) == opened[0].count("}"):  # or else its } is mistyped
                return CasegenError("this {{ is never closed", self.at(opened.start()), _HOW)
        if stray := re.fullmatch(r"unexpected char .* at (\d+)", message):
            offset = int(stray[1])
            if self._slips.plain_mark(self.source[offset]):
                return self._wide(offset)
            message = f"unexpected '{self.source[offset]}'"
        elif message.startswith("Unexpected end of template") and (block := self._unclosed()):
            return CasegenError(
                f"this {block[1]} is never closed", self.at(block.start()), f"Add {{% end{block[1]} %}}."
            )
        return CasegenError(f"broken template: {message}", self._line_at(line - 1), self._sign_hint(line, {}) or _HOW)

    def _sign_hint(self, line: int, values: Mapping[str, Any]) -> str:
        return sign_hint(_TAG.findall("".join(self.source.split("\n")[line - 1 : line])), values)

    def _unclosed(self) -> re.Match[str] | None:
        blocks: list[re.Match[str]] = []
        for tag in re.finditer(r"\{%[-+]?\s*(if|for|endif|endfor)\b", self.source):
            blocks = blocks[:-1] if tag[1].startswith("end") else [*blocks, tag]
        return blocks[-1] if blocks else None

    @property
    def marked(self) -> str:
        return self.alternatives.marked if self.alternatives else self.source

    @cached_property
    def _simple(self) -> SimpleText:
        return SimpleText(self.source, self.alternatives, self.writing)

    @cached_property
    def _template(self) -> Template:
        try:
            return sandbox.compile_text(self.marked, self.writing)
        except TemplateSyntaxError as error:
            raise self._broken(error) from None

    def check_names(self, known: Collection[str]) -> None:
        raise_all(
            UnknownName(
                f"the text uses '{name}', which is no slot",
                self.find(name),
                self._slips.gloss(name, known) or suggestion(name, known) or f"Declare it: slot {name} from …",
            )
            for name in self.names
            if name not in known
        )

    def fill(self, values: Mapping[str, Any]) -> str:
        if self._is_simple:
            try:
                return self.writing.joined(self._simple.pieces(values))
            except _FILLING_ERRORS:
                pass  # Jinja meets the same fault below, and knows its line
        try:
            return sandbox.render(self._template, values, partial(self._joined, values))
        except _FILLING_ERRORS as error:
            frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == "<template>"]
            line = (frames[-1].lineno or 1) if frames else 1
            where, for_sign = self._line_at(line - 1), self._sign_hint(line, values)
            hint = "Check the columns and filters that it uses; an empty cell is no number."
            raise CasegenError(f"the text cannot be filled: {_plainly(error)}", where, for_sign or hint) from None

    def _joined(self, values: Mapping[str, Any], pieces: list[str]) -> str:
        ways = self.alternatives
        return self.writing.joined(ways.chosen(pieces, values.get(TELLING)) if ways else pieces)


def _plainly(error: Exception) -> str:
    if isinstance(error, Refusal | TemplateError | ValueError):
        return str(error)
    return "it divides by zero" if isinstance(error, ZeroDivisionError) else "a value does not suit its filter or sign"
