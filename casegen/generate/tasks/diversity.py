"""How far apart a sample's texts are, by TF-IDF."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations
from math import fsum, log, sqrt
from statistics import fmean, pstdev

import numpy as np

from casegen.core import Json

_MOST_TEXTS = 200  # the pairs grow with the square
_NEAR_TWINS = 0.5


def diversity(texts: Sequence[str], words: Callable[[str], Iterable[str]]) -> Json | None:
    """Euclidean distances between unit vectors of words and pairs of words: 0 for twins, √2 for nothing in common."""
    if len(texts := texts[:_MOST_TEXTS]) < 2:
        return None
    distances = []
    for (terms, weights), (others, theirs) in combinations(_vectors(texts, words), 2):
        _, here, there = np.intersect1d(terms, others, assume_unique=True, return_indices=True)
        distances.append(sqrt(max(0.0, 2 - 2 * fsum((weights[here] * theirs[there]).tolist()))))
    return {
        "texts": len(texts),
        "mean_distance": round(fmean(distances), 4),
        "deviation": round(pstdev(distances), 4),
        "near_twins": sum(distance < _NEAR_TWINS for distance in distances),
    }


def _vectors(texts: Sequence[str], words: Callable[[str], Iterable[str]]) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Each text's terms that another has too, and their weights. A term is a number, since there are very many."""
    numbers, counted = dict[str, int](), []
    for text in texts:
        single = np.array([numbers.setdefault(word, len(numbers) + 1) for word in words(text)], np.int64)
        counted.append(np.unique(np.concatenate([single, single[:-1] << 32 | single[1:]]), return_counts=True))
    every, spread = np.unique(np.concatenate([terms for terms, _ in counted]), return_counts=True)
    rarity = np.array([log((1 + len(texts)) / (1 + count)) + 1 for count in range(len(texts) + 1)])
    for terms, counts in counted:
        among = spread[every.searchsorted(terms)]
        weights = counts * rarity[among]
        yield terms[among > 1], weights[among > 1] / sqrt(fsum((weights * weights).tolist()))
