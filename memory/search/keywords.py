"""Scoring claims by the keywords that they share with a query (BM25)."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from heapq import nlargest
from uuid import UUID

from memory.models import Scope
from memory.search.entries import Entries
from memory.search.index import backend
from memory.search.statistics import Statistics
from memory.search.terms import extract_keywords, hash_term
from memory.search.thesaurus import list_forms

MAX_KEYWORDS = 64
POSTINGS_CAP = 1_000
# A word in this share of the claims is a subject, such as a person's name: it says whom they are about, not what.
SUBJECT_SHARE = 0.15
SATURATION, LENGTH_PENALTY = 1.2, 0.3  # BM25's k1 and b


class Keywords:
    """A query's keywords, each weighted by its rarity in the scopes. The weights add up to 1."""

    def __init__(self, query: str, scopes: Sequence[Scope], statistics: Statistics) -> None:
        terms = {
            word: [hash_term(form, scope.pk) for scope in scopes for form in list_forms(word)]
            for word in _limit_keywords(extract_keywords(query))
        }
        shares = {word: statistics.estimate_share(terms[word]) for word in terms}
        self.subjects = {word for word in terms if shares[word] >= SUBJECT_SHARE}
        self._word_of = {each: word for word in terms for each in terms[word]}
        self._mean_length = statistics.mean_length

        holders: dict[str, list[int]] = {word: [] for word in terms}
        # Subjects have the longest lists and narrow the least, so they are looked up only if nothing else is asked.
        looked_up = {each for word in (terms.keys() - self.subjects) or terms for each in terms[word]}
        for each, entry_ids in backend.fetch_postings(list(looked_up), POSTINGS_CAP).items():
            holders[self._word_of[each]] += entry_ids
        rarities = {
            word: compute_rarity(_count_holders(len(entry_ids), shares[word] * statistics.size), statistics.size)
            for word, entry_ids in holders.items()
        }
        total = sum(rarities.values())
        self._weights = {word: rarity / total for word, rarity in rarities.items()}

        self.entry_scores: defaultdict[int, float] = defaultdict(float)
        for word, entry_ids in holders.items():
            for entry_id in set(entry_ids):
                self.entry_scores[entry_id] += self._weights[word]

    def compute_share(self, words: frozenset[str]) -> float:
        """The summed weight of some of the query's words, subjects left out."""
        return sum(self._weights.get(word, 0) for word in words - self.subjects)

    def score_match(self, terms: list[str]) -> tuple[float, float]:
        """BM25, and the share of the query's subjects that the claim names.

        BM25 is scaled so that a claim of the usual length with every keyword once gets 1.
        """
        counts: dict[str, int] = {}
        for each in filter(self._word_of.__contains__, terms):
            counts[self._word_of[each]] = counts.get(self._word_of[each], 0) + 1
        damping = SATURATION * (1 - LENGTH_PENALTY + LENGTH_PENALTY * len(terms) / self._mean_length)
        bm25 = sum(self._weights[word] * times * (SATURATION + 1) / (times + damping) for word, times in counts.items())
        return bm25, len(self.subjects & counts.keys()) / max(1, len(self.subjects))


def find_by_keywords(text: str, scopes: Sequence[Scope], count: int) -> list[UUID]:
    """The ids of the claims that hold most of the text's rarer words, in no order. No model runs."""
    scores = Keywords(text, scopes, Statistics(scopes)).entry_scores
    entries: Entries = backend.fetch_entries(pick_best_entries(scores, count))
    return entries.item_ids


def pick_best_entries(scores: Mapping[int, float], count: int) -> list[int]:
    """Of entries with the same score, the newer wins."""
    return nlargest(count, scores, key=lambda entry_id: (scores[entry_id], entry_id))


def _limit_keywords(keywords: list[str]) -> list[str]:
    """Keeps those at both ends of a long query, since its question stands at one of them."""
    half = MAX_KEYWORDS // 2
    return keywords if len(keywords) <= MAX_KEYWORDS else keywords[:half] + keywords[-half:]


def _count_holders(counted: int, estimated: float) -> float:
    """The count is exact unless the word was not looked up or its posting list was cut."""
    return counted if 0 < counted < POSTINGS_CAP else max(counted, estimated)


def compute_rarity(holders: float, size: int) -> float:
    """The inverse document frequency of a word that so many of `size` claims hold. It is always above 0."""
    return math.log((max(size, holders) + 1) / (holders + 0.5))
