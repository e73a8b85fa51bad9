"""Finding the claims that answer a query, by meaning and by keywords together. docs/recall.md says why it is so."""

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
from memory.search.background import Background
from memory.search.index import Hit
from memory.search.keywords import Keywords
from memory.search.terms import keywords_of, without

SHORTLIST = 50
MEANING_WEIGHT, KEYWORD_WEIGHT, SUBJECT_WEIGHT = 0.65, 0.25, 0.1
RELEVANCE_MIDPOINT, RELEVANCE_SLOPE = 0.33, 10


@dataclass(frozen=True)
class RankedClaim(Hit[Claim]):
    @property
    def relevance(self) -> float:
        return score_to_relevance(self.score)


def score_to_relevance(score: float) -> float:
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
    vector = vector or index.vector_to_come(query)
    background = Background(scopes)
    keywords = Keywords(query, scopes, background)
    meaning = _meaning(query, vector, keywords, background)
    filled = [scope for scope in scopes if scope.revision]

    def best(count: int) -> list[tuple[UUID, float]]:
        size = max(count, SHORTLIST)
        if only_ids is None:
            close = [item_id for item_id, _cosine in index.closest(Shelf.CLAIMS, filled, meaning, size, index.QUICK)]
            shortlist = index.backend.entries(keywords.best_entry_ids(size), close)
        else:
            shortlist = index.backend.entries([], only_ids)
        scores = (
            MEANING_WEIGHT * (_unit(shortlist.vectors - background.centre) @ meaning)
            + KEYWORD_WEIGHT * np.array([keywords.match(terms) for terms in shortlist.terms])
            + SUBJECT_WEIGHT * np.array([keywords.subject_match(terms) for terms in shortlist.terms])
        )
        ranked = [(shortlist.item_ids[row], float(scores[row])) for row in np.argsort(-scores, kind="stable")[:count]]
        return [(item_id, score) for item_id, score in ranked if score_to_relevance(score) >= min_relevance]

    return [RankedClaim(hit.item, hit.score) for hit in index.first_among(among, limit, best)]


def _meaning(query: str, vector: Future[Vector], keywords: Keywords, background: Background) -> Vector:
    """How the query differs from the usual claim. A name drowns the rest of a vector, so it is also read without."""
    readings = [vector]
    if keywords.subjects and keywords_of(rest := without(keywords.subjects, query)) and rest != query:
        readings.append(index.vector_to_come(rest))
    meaning: Vector = _unit(np.array([each.result() for each in readings]) - background.centre).mean(axis=0)
    return meaning


def _unit(vectors: Vector) -> Vector:
    units: Vector = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return units
