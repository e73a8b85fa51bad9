"""Ranking claims for a query by meaning, keywords and synonyms together. docs/recall.md explains the weights."""

import math
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from uuid import UUID

import numpy as np
from django.db.models import QuerySet

from memory.models import Claim, Scope, Shelf
from memory.models.search import Vector
from memory.search import index
from memory.search.entries import Entries
from memory.search.index import Hit
from memory.search.keywords import Keywords, pick_best_entries
from memory.search.statistics import Statistics
from memory.search.synonyms import Synonyms
from memory.search.terms import extract_keywords, remove_keywords

SHORTLIST = 50
MEANING_WEIGHT, KEYWORD_WEIGHT, SYNONYM_WEIGHT, SUBJECT_WEIGHT = 0.65, 0.25, 0.4, 0.1
RELEVANCE_MIDPOINT, RELEVANCE_SLOPE = 0.3, 10


@dataclass(frozen=True)
class RankedClaim(Hit[Claim]):
    @property
    def relevance(self) -> float:
        return compute_relevance(self.score)


def compute_relevance(score: float) -> float:
    """Maps a score to the range from 0 to 1 with a logistic curve."""
    return round(1 / (1 + math.exp(-RELEVANCE_SLOPE * (score - RELEVANCE_MIDPOINT))), 4)


def search_claims(
    among: QuerySet[Claim],
    scopes: Sequence[Scope],
    query: str,
    limit: int,
    *,
    vector: Future[Vector] | None = None,
    min_relevance: float = 0,
    only_ids: Sequence[UUID] | None = None,
) -> list[RankedClaim]:
    """The best rows of `among`, best first. It runs a model, so never call it inside a transaction.

    `vector` is the query's, if the caller has asked for it already. With `only_ids`, just those claims are scored.
    """
    filled = [scope for scope in scopes if scope.revision]
    if not filled:
        return []
    scorer = _Scorer(query, vector or index.start_embedding(query), filled)

    def suggest(count: int) -> list[tuple[UUID, float]]:
        if only_ids is None:
            shortlist = scorer.fetch_shortlist(max(count, SHORTLIST))
        else:
            shortlist = index.backend.fetch_entries([], only_ids)
        scores = scorer.score_entries(shortlist)
        ranked = [(shortlist.item_ids[row], float(scores[row])) for row in np.argsort(-scores, kind="stable")[:count]]
        return [(item_id, score) for item_id, score in ranked if compute_relevance(score) >= min_relevance]

    return [RankedClaim(hit.item, hit.score) for hit in index.collect_hits(among, limit, suggest)]


class _Scorer:
    def __init__(self, query: str, vector: Future[Vector], scopes: Sequence[Scope]) -> None:
        self._scopes = scopes
        statistics = Statistics(scopes)
        self._mean_vector = statistics.mean_vector
        self._keywords = keywords = Keywords(query, scopes, statistics)
        # A name drowns the rest of a vector, so a query with a subject is also embedded without it.
        vectors = [vector]
        if keywords.subjects and extract_keywords(rest := remove_keywords(keywords.subjects, query)) and rest != query:
            vectors.append(index.start_embedding(rest))
        self._synonyms = Synonyms(query, keywords, scopes, statistics.size)
        self._meaning: Vector = self._centre(np.array([each.result() for each in vectors])).mean(axis=0)

    def fetch_shortlist(self, size: int) -> Entries:
        """The nearest entries by vector, and the best by their words."""
        nearest = index.find_nearest_ids(Shelf.CLAIMS, self._scopes, self._meaning, size, index.QUICK)
        scores = {entry_id: KEYWORD_WEIGHT * score for entry_id, score in self._keywords.entry_scores.items()}
        for entry_id, score in self._synonyms.entry_scores.items():
            scores[entry_id] = scores.get(entry_id, 0) + SYNONYM_WEIGHT * score
        nearest_ids = [item_id for item_id, _cosine in nearest]
        entries: Entries = index.backend.fetch_entries(pick_best_entries(scores, size), nearest_ids)
        return entries

    def score_entries(self, entries: Entries) -> Vector:
        by_words = np.array([self._score_words(terms) for terms in entries.terms])
        scores: Vector = MEANING_WEIGHT * (self._centre(entries.vectors) @ self._meaning) + by_words
        return scores

    def _score_words(self, terms: list[str]) -> float:
        keywords, subjects = self._keywords.score_match(terms)
        return (
            KEYWORD_WEIGHT * keywords + SYNONYM_WEIGHT * self._synonyms.score_match(terms) + SUBJECT_WEIGHT * subjects
        )

    def _centre(self, vectors: Vector) -> Vector:
        """Subtracts the mean claim's vector from each, and scales it to unit length."""
        centred = vectors - self._mean_vector
        units: Vector = centred / np.linalg.norm(centred, axis=1, keepdims=True)
        return units
