"""A query's keywords: which claims hold them, and how much that says."""

import math
from collections.abc import Sequence

from memory.models import Scope
from memory.search.background import Background
from memory.search.index import backend
from memory.search.terms import keywords_of, term

MOST_KEYWORDS = 64
POSTINGS_CAP = 1_000
# A word in this share of the claims is a subject, such as a person's name: it says whom they are about, not what.
SUBJECT_SHARE = 0.15
SATURATION, LENGTH_PENALTY = 1.2, 0.3  # BM25's k1 and b


class Keywords:
    def __init__(self, query: str, scopes: Sequence[Scope], background: Background) -> None:
        terms = {word: [term(word, scope.pk) for scope in scopes] for word in keywords_of(query)[:MOST_KEYWORDS]}
        shares = {word: background.share_holding(terms[word]) for word in terms}
        self.subjects = {word for word in terms if shares[word] >= SUBJECT_SHARE}
        self._word_of = {each: word for word in terms for each in terms[word]}
        self._mean_length = background.mean_length

        self._holders: dict[str, list[int]] = {word: [] for word in terms}
        # Subjects have the longest lists and narrow the least, so they are looked up only if nothing else is asked.
        looked_up = [each for word in (terms.keys() - self.subjects) or terms for each in terms[word]]
        for each, entry_ids in backend.postings(looked_up, POSTINGS_CAP).items():
            self._holders[self._word_of[each]] += entry_ids
        self._rarity = {
            word: _rarity(len(entry_ids), shares[word] * background.size, background.size)
            for word, entry_ids in self._holders.items()
        }
        self._total_rarity = sum(self._rarity.values())

    def best_entry_ids(self, count: int) -> list[int]:
        scores: dict[int, float] = {}
        for word, entry_ids in self._holders.items():
            for entry_id in entry_ids:
                scores[entry_id] = scores.get(entry_id, 0) + self._rarity[word]
        return sorted(scores, key=lambda entry_id: (scores[entry_id], entry_id), reverse=True)[:count]

    def match(self, terms: Sequence[str]) -> float:
        """BM25, scaled so that a claim of the usual length with every keyword once gets 1."""
        damping = SATURATION * (1 - LENGTH_PENALTY + LENGTH_PENALTY * len(terms) / self._mean_length)
        return sum(
            self._rarity[word] / self._total_rarity * times * (SATURATION + 1) / (times + damping)
            for word, times in self._held(terms).items()
        )

    def subject_match(self, terms: Sequence[str]) -> float:
        """The share of the query's subjects that the claim names."""
        return len(self.subjects & self._held(terms).keys()) / len(self.subjects) if self.subjects else 0

    def _held(self, terms: Sequence[str]) -> dict[str, int]:
        return {word: terms.count(each) for each in dict.fromkeys(terms) if (word := self._word_of.get(each))}


def _rarity(counted: int, estimated: float, size: int) -> float:
    """Inverse document frequency. The count is exact unless the word was not looked up or its list was cut."""
    holders = counted if 0 < counted < POSTINGS_CAP else max(counted, estimated)
    return math.log((max(size, holders) + 1) / (holders + 0.5))
