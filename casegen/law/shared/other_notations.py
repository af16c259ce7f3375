"""A reply in XML or as a Python dictionary, rewritten as JSON. A broken one stays as it is."""

import ast
import json
import re
import warnings
from collections import defaultdict
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

_PYTHON_DICT = re.compile(r"\{\s*'(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}")
# With a declaration or a table's cell in it, or with no attribute or nesting, it is left to be read as text.
_XML = re.compile(r"<\w[^<>]*>(?s:.*>)?")
_STRUCTURED = re.compile(r'<\w+ \w+="|<\w+>\s*<\w')
_NOT_DATA = re.compile(r"<[!?]|<(?:td|br|p|b|li|span|strong)\b")
_ANONYMOUS = ("item", "field", "entry")
_LONGEST, _MOST_TAGS = 20_000, 400


def as_json(text: str) -> str:
    return _from_xml(_from_python(text) if "{" in text else text)


def _from_python(text: str) -> str:
    def rewritten(found: re.Match[str]) -> str:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # of a stray backslash
                return json.dumps(ast.literal_eval(found[0]), ensure_ascii=False)
        except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            return found[0]

    return _PYTHON_DICT.sub(rewritten, text)


def _from_xml(text: str) -> str:
    found = _XML.search(text) if len(text) < _LONGEST and text.count("<") < _MOST_TAGS else None
    if not found or not _STRUCTURED.search(found[0]) or _NOT_DATA.search(found[0]):
        return text
    try:
        root = ElementTree.fromstring(f"<reply>{found[0]}</reply>")
    except (ElementTree.ParseError, ValueError):
        return text
    if any((one.tail or "").strip() or (len(one) and (one.text or "").strip()) for one in root.iter()):
        return text
    return f"{text[: found.start()]}{json.dumps(_value(root), ensure_ascii=False)}{text[found.end() :]}"


def _value(element: Element) -> Any:
    words, fields = (element.text or "").strip(), defaultdict[str, list[Any]](list)
    for name, value in element.attrib.items():
        fields[name].append(value)
    for child in element:
        key = _key(child)  # it takes the naming attribute off, so it goes first
        fields[key].append(_value(child))
    if words:
        words = " ".join([*fields.pop("name", ()), words])  # <law name="…">264</law>
        fields["value"].append(words)
    if fields.keys() == {"value"}:
        return fields["value"] if len(fields["value"]) > 1 else fields["value"][0]
    return {key: values if len(values) > 1 else values[0] for key, values in fields.items()}


def _key(element: Element) -> str:
    if element.tag not in _ANONYMOUS:
        return element.tag
    return element.attrib.pop("key", None) or (element.text and element.attrib.pop("name", None)) or "value"
