"""Articles, plurals, possessives and capitals. The library `inflect` does this, but takes seconds to import."""

import re
from functools import lru_cache

_VOWEL_SOUND = re.compile(
    r"(?:8|1[18](?:,?\d{3})*(?!,?\d)|1[18]\d\d(?!\d))"  # eight, eleven thousand, eighteen hundred
    r"|[AEFHILMNORSX](?:[A-Z]{0,2}s?\b|[\d-])|(?:[FHLMNRSX][^AEIOUa-z\W]|[AEIO])[A-Z]+\b"  # read letter by letter
    r"|(?i:hour|heir|honest|hono|herb|[aio](?<!o(?=ne\b|nce\b))|e(?!u|w)"
    r"|u(?![a-z]?\b|ni(?![dmn])|nani|[bcfhjkqrstv][aeiou]|kr|[.]))"
)
_SPOKEN_AS_WORDS = re.compile(r"(?:SIM|SAT|MAC|LAN|RAM|HUD|SWAT|SNAP|STOP)\b|U[A-Z]{1,3}\b")
_IRREGULAR = {
    **{"person": "people", "child": "children", "foot": "feet", "tooth": "teeth", "mouse": "mice", "ox": "oxen"},
    **{"goose": "geese", "criterion": "criteria", "memorandum": "memoranda", "quiz": "quizzes"},
}
_UNCHANGED = ("aircraft", "cattle", "counsel", "deer", "series", "sheep", "species", "people", "fish")
_ENDINGS = (
    (r"(?<!hu)(?<!Ger)(?<!Ro)(?<!sha)(?<!talis)man$", "men"),
    (r"(?<=kni|.wi|.li)fe$|(?<=^wi|^li)fe$|(?<=hal|cal|hel|sel|wol|lea|loa|hie)f$", "ves"),
    (r"(?<=[^aeiou])y$", "ies"),
    (r"sis$", "ses"),
    (r"(?:(?<=[sxz])|(?<=[cs]h)(?<!stomach)(?<!tech)|(?<=hero|tato|mato|argo|veto))$", "es"),
    (r"$", "s"),
)
# The noun of a phrase stands before the first of these: counts of fraud, attorneys general.
_AFTER_NOUN = re.compile(r"(?: (?:of|in|for|at|with|from|to|on) |-in-law\b|(?<=ttorney) general\b|(?<=notary) public)")


def article(words: str) -> str:
    """The indefinite one, by the sound that the words start with."""
    start = words.lstrip("\"'“‘($£€ ")
    return "an" if _VOWEL_SOUND.match(start) and not _SPOKEN_AS_WORDS.match(start) else "a"


@lru_cache(maxsize=1024)
def plural(phrase: str) -> str:
    end = after.start() if (after := _AFTER_NOUN.search(phrase)) else len(phrase)
    start = max(phrase.rfind(" ", 0, end), phrase.rfind("-", 0, end)) + 1
    return phrase[:start] + _plural(phrase[start:end]) + phrase[end:]


def _plural(noun: str) -> str:
    if not noun or noun.lower() in _UNCHANGED:
        return noun
    if irregular := _IRREGULAR.get(noun.lower().removeprefix("grand")):
        return in_case_of(noun, "grand" * noun.lower().startswith("grand") + irregular)
    ending, new = next(rule for rule in _ENDINGS if re.search(rule[0], noun))
    return re.sub(ending, new, noun, count=1)


def possessive(words: str) -> str:
    """Jones's and the bank's, but the victims'."""
    noun = words.rpartition(" ")[2]
    is_plural = noun.islower() and noun.endswith("s") and not noun.endswith(("ss", "us", "is"))
    return words + ("'" if is_plural or noun == "States" else "'s")


def capital(words: str) -> str:
    """The other letters stay as they are."""
    return words[:1].upper() + words[1:]


def in_case_of(old: str, new: str) -> str:
    """The new word, with the capitals of the one that it replaces."""
    return new.upper() if len(old) > 1 and old.isupper() else capital(new) if old[:1].isupper() else new
