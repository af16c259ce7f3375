"""The cues of English answers, each matched as whole words."""

from casegen.lexicon.cues import Cue, Cues

CITED = "§"  # stands for each character of a citation, whose stops and numbers would mislead


class Words:
    def __init__(self, cues: Cues) -> None:
        self.cues = cues
        self._made: dict[tuple[str, ...], Cue] = {}

    def __call__(self, *roles: str) -> Cue:
        """A match's `lastgroup` is its role."""
        if roles not in self._made:
            edge = "(?!(?<=[a-z])[a-z])"
            self._made[roles] = self.cues.compile(f"{edge}{self.cues.named(*roles)}{edge}")
        return self._made[roles]
