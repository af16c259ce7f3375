"""What names are made of, and what stands around them."""

import re

from casegen.lang.zh.characters import HAN
from casegen.lang.zh.dictionary import look_up, word_from, word_until
from casegen.lexicon import Lexicons
from casegen.lexicon.cues import WordCues, any_of

DIGITS = frozenset("0123456789０１２３４５６７８９")
STOPS = frozenset("，,。；;")
JOINERS = frozenset("、､/／，, 和与及同以")  # what JOINER starts with
JOINER = re.compile("(?:(?P<list>[、､/／])|(?P<comma>[，, ])|[和与及同]|以及) ?")
_BREAKS = STOPS | frozenset("：:\n")
GENDER_FOLLOWS = re.compile("[，,（(][男女][，,）)]")


class Spelling:
    def __init__(self, lexicons: Lexicons) -> None:
        surnames = WordCues(lexicons["mention_surnames"])
        self.parts = parts = WordCues(lexicons["mention_name_parts"])
        self.cues = cues = WordCues(lexicons["mention_person_cues"])
        self.common = surnames.words("common")
        self.surnames = surnames.words("common", "doubtful")
        self.any_surname = f"[{re.escape(''.join(sorted(self.surnames)))}]"
        self.compound = surnames.words("compound")
        self.familiar = surnames.words("familiar")
        self.masks = parts.words("mask")
        self.indexes = parts.words("index")
        self.function = parts.words("function")
        self.given = parts.words("given")
        self.grammar = parts.words("grammar")
        self.familiar_ends = parts.words("familiar_end")
        self.only_given = self.given - self.function
        self.never_given = self.function - self.given
        self.word_given = cues.words("word_given")
        self.not_names = cues.words("not_name")
        self.unit = re.compile(f"[.．][0-9]|(?:[,，、~至-][0-9]+)?{parts.pattern('unit')}")
        self.kind_follows = re.compile(f"(?!{cues.pattern('not_kind')}){cues.pattern('not_after')}")
        self.business_follows = re.compile(f"(?!{cues.pattern('not_business')}){cues.pattern('business')}")
        self.goods_follow = re.compile(f".?{cues.pattern('goods')}")
        self._origin = re.compile(f"[{HAN}]{{2,3}}(?<![户原祖国学党书外]){cues.pattern('origin')}(?![贯民])")
        self.listed = re.compile(cues.pattern("listed"))
        self.head_count = re.compile("(?:[（(][^（）()]{1,30}[）)])?[二两三四五六七八九2-9]人")
        self.subject = re.compile(cues.pattern("subject"))
        self.after = re.compile(cues.pattern("after", "listed"))
        note = f"{cues.pattern('elsewhere')}(?![^，,）)]{{0,4}}的)"
        self.elsewhere = re.compile(f'[”"]?[（(][^（）()]{{0,30}}{note}')
        self.han_run = re.compile(f"[{HAN}]{{2,7}}")
        self.alias_cues = cues.tuple("alias")
        self.numerals = parts.words("weak_index") & parts.words("quantity")
        self._before = cues.words("before")
        self._takes_person = cues.words("takes_person")
        self._openers = cues.tuple("opener")

    def surname_of(self, name: str) -> str:
        if name[:2] in self.compound:
            return name[:2]
        return "" if name[0] in self.familiar or name[0] in self.masks or name[0].isascii() else name[0]

    def cued_before(self, text: str, start: int) -> bool:
        """Whether a clause starts here, or a word such as 伙同 ends."""
        last = text[start - 1 : start]
        return not last.isalnum() or last in self._before or text[max(0, start - 2) : start] in self._before

    def cued(self, group: str) -> str:
        """A pattern to put after a name's first character: one of these words, or a clause's start, precedes it."""
        pairs = any_of(word for word in self.cues.words(group) if len(word) == 2)
        return rf"(?:(?<![^\W_].)|(?<=[{self.cues.characters(group)}].)|(?<={pairs}.))"

    def is_object(self, text: str, start: int) -> bool:
        """Whether a word that takes a person ends here: 卖给, or 和 but not that of 共和."""
        if text[max(0, start - 2) : start] in self._takes_person:
            return True
        last = text[start - 1 : start]
        return last in self._takes_person and (last == "给" or not joins_left(text, start - 1))

    def is_origin(self, text: str, start: int) -> bool:
        """江苏籍 and 陈家村人 say where someone is from."""
        return self._origin.match(text, start) is not None

    def opens_clause(self, text: str, start: int) -> bool:
        return start == 0 or text[start - 1] in _BREAKS or text.endswith(self._openers, 0, start)

    def verb_follows(self, text: str, end: int) -> bool:
        word = word_from(text, end)
        return len(word) > 1 and look_up(word).tag in ("v", "vn", "d")

    def goes_on(self, text: str, end: int) -> bool:
        """Whether what follows could follow a name: punctuation, a function word or a verb."""
        following = text[end : end + 1]
        if not following.isalpha() or following in self.function or self.after.match(text, end):
            return True
        word = word_from(text, end)
        return len(word) > 1 and look_up(word).tag.startswith(("v", "d", "c", "p", "t", "r", "l", "i", "a"))


def joins_left(text: str, at: int) -> bool:
    """Whether the character here ends a word, as 于 ends 位于."""
    word = word_until(text, at + 1)
    return len(word) > 1 and look_up(word).frequency >= 20 and not look_up(word).tag.startswith("nr")


def joins_right(text: str, at: int) -> bool:
    """Whether the character here starts a word, as 明 starts 明知."""
    word = word_from(text, at)
    return len(word) > 1 and (look_up(word).frequency >= 20 or not look_up(word).tag.startswith(("nr", "ns", "nz")))
