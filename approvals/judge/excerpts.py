"""The cheap first pass over a long quote: the few sentences that bear on a claim."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import numpy as np

from approvals.judge.reader import Reader
from approvals.judge.windows import split_sentences
from memory.search import index
from memory.wording.words import has_han, stem_content_words

EXCERPT_TOKENS = 160
LONG_EXCERPT_TOKENS = 128
MOST_SENTENCES = 4000
MOST_EMBEDDED = 48


def find_excerpts(reader: Reader, quote: str, claim: str) -> Iterator[str]:
    """The quote if it is short. Otherwise its best sentences, in their order, and then the next best."""
    if len(quote) < 8 * EXCERPT_TOKENS and len(reader.token_starts(quote)) <= EXCERPT_TOKENS:
        yield quote
        return
    lines = list(islice(split_sentences(quote), MOST_SENTENCES))
    ranked = _rank_by_words(lines, claim) if has_han(claim) == has_han(quote) else _rank_by_meaning(lines, claim)
    while ranked:
        # What the best sentence means may hang on the ones beside it.
        beside = [at for at in (ranked[0] + 1, ranked[0] - 1) if 0 <= at < len(lines)]
        chosen: list[int] = []
        room = LONG_EXCERPT_TOKENS
        for at in dict.fromkeys([*ranked[:3], *beside, *ranked[3:6]]):
            tokens = len(reader.token_starts(lines[at]))
            if tokens <= room or not chosen:
                chosen.append(at)
                room -= tokens
        ranked = [at for at in ranked if at not in chosen]
        yield "\n".join(lines[at] for at in sorted(chosen))


def _rank_by_words(lines: list[str], claim: str) -> list[int]:
    """A word counts for more the fewer lines have it, and for little once a better line has covered it."""
    wanted = set(stem_content_words(claim))
    shared = [wanted.intersection(stem_content_words(line)) for line in lines]
    counts = Counter(word for words in shared for word in words)
    weights = {word: math.log(1 + len(lines) / count) for word, count in counts.items()}
    # Of equal lines the last comes first: a log ends in its result, and a talk in its decision.
    left = [at for at in reversed(range(len(lines))) if shared[at]]
    ranked: list[int] = []
    while left and len(ranked) < 12:
        ranked.append(max(left, key=lambda at: sum(weights[word] for word in shared[at])))
        left.remove(ranked[-1])
        weights.update({word: weights[word] / 3 for word in shared[ranked[-1]]})
    return ranked or _rank_by_meaning(lines, claim)


def _rank_by_meaning(lines: list[str], claim: str) -> list[int]:
    """For a claim in another language or in other words. Only the lines least like the rest are embedded."""
    words = [{word for word in stem_content_words(line) if word.isalpha()} for line in lines]
    counts = Counter(word for each in words for word in each)
    unusual = sorted(range(len(lines)), key=lambda at: -sum(counts[word] ** -2 for word in words[at]))[:MOST_EMBEDDED]
    vectors = index.embed_texts([claim, *(lines[at] for at in unusual)])
    return [unusual[place] for place in np.argsort(-(vectors[1:] * vectors[0]).sum(axis=1), kind="stable")]
