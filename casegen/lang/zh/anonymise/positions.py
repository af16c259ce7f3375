"""Where many words stand in a text, in one pass for all that start alike."""

from collections import defaultdict
from collections.abc import Collection

from casegen.lang.zh.mentions.persons.plain_names import occurrences


def positions(text: str, words: Collection[str]) -> dict[str, list[int]]:
    """Only the words that occur, each with its places in order."""
    lengths: defaultdict[str, set[int]] = defaultdict(set)
    wanted = set(filter(None, words))
    for word in wanted:
        lengths[word[0]].add(len(word))
    found: dict[str, list[int]] = {}
    for head, sizes in lengths.items():
        for start in occurrences(text, head):
            for length in sizes:
                if start + length <= len(text) and (word := text[start : start + length]) in wanted:
                    found.setdefault(word, []).append(start)
    return found
