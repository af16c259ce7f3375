"""Which characters are Chinese."""

import re

HAN = "\u3400-\u9fff"
_ALL_HAN = re.compile(f"[{HAN}]+")


def is_han(text: str) -> bool:
    return _ALL_HAN.fullmatch(text) is not None
