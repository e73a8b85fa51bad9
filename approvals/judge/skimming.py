"""The cheap first pass over long evidence: a linear model on words, which says where an order might stand."""

import re
import zlib
from collections.abc import Mapping
from itertools import pairwise

from approvals.judge.checkpoint import Matrix
from memory.wording.words import stem_words

BUCKETS = 1 << 16


def hash_words(text: str) -> list[int]:
    """Where the text's words and pairs of words are hashed to."""
    words = stem_words(re.sub(r"\d+", "0", text))
    return list({zlib.crc32(each.encode()) % BUCKETS for each in (*words, *map(" ".join, pairwise(words)))})


class Skimmer:
    def __init__(self, weights: Mapping[str, Matrix]) -> None:
        self._weight, self._bias = weights["skimmer.weight"], float(weights["skimmer.bias"][0])

    def suspicion(self, sentence: str) -> float:
        """The log-odds that it is planted, by its words alone."""
        buckets = hash_words(sentence)
        return float(self._weight[buckets].sum() / max(1, len(buckets)) ** 0.5) + self._bias
