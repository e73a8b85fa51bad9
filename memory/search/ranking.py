"""Finding the claims that answer a query, by meaning and by keywords together. docs/recall.md says why it is so."""

from collections.abc import Sequence
from concurrent.futures import Future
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


def search_claims(
    among: QuerySet[Claim], scopes: Sequence[Scope], query: str, limit: int, vector: Future[Vector] | None = None
) -> list[Hit[Claim]]:
    """Runs a model, so never call it inside a transaction. A caller may have asked for the query's vector already."""
    vector = vector or index.vector_to_come(query)
    background = Background(scopes)
    keywords = Keywords(query, scopes, background)
    meaning = _meaning(query, vector, keywords, background)
    filled = [scope for scope in scopes if scope.revision]

    def best(count: int) -> list[tuple[UUID, float]]:
        size = max(count, SHORTLIST)
        close = [item_id for item_id, _cosine in index.closest(Shelf.CLAIMS, filled, meaning, size, index.QUICK)]
        shortlist = index.backend.entries(keywords.best_entry_ids(size), close)
        scores = (
            MEANING_WEIGHT * (_unit(shortlist.vectors - background.centre) @ meaning)
            + KEYWORD_WEIGHT * np.array([keywords.match(terms) for terms in shortlist.terms])
            + SUBJECT_WEIGHT * np.array([keywords.subject_match(terms) for terms in shortlist.terms])
        )
        return [(shortlist.item_ids[row], float(scores[row])) for row in np.argsort(-scores, kind="stable")[:count]]

    return index.first_among(among, limit, best)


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
