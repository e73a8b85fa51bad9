"""What is usual in the scopes being searched, and so says little about any one claim."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from threading import Lock
from uuid import UUID

import numpy as np
from cachetools import LRUCache, cached

from memory.models import IndexEntry, Scope, Shelf
from memory.models.search import Vector
from memory.search.index import backend

SAMPLE = 300
RESURVEY_AFTER = 20
# A handful of claims say little about what is usual, so averages count this many blank ones beside them.
BLANKS = 20


@dataclass(frozen=True)
class Survey:
    """Totals for one scope, estimated from its newest claims."""

    size: int
    scale: float
    holders: Counter[str]
    term_count: int
    vector_sum: Vector


def _version(scope: Scope) -> tuple[UUID, int]:
    """A few changes hardly move the averages of a scope that has had many."""
    step = 1 if scope.revision < SAMPLE else RESURVEY_AFTER
    return scope.pk, scope.revision - scope.revision % step


@cached(LRUCache(maxsize=256), key=_version, lock=Lock())
def _survey(scope: Scope) -> Survey:
    shelved = IndexEntry.objects.filter(shelf=Shelf.CLAIMS, scope=scope.pk)
    sample = backend.entries(list(shelved.order_by("-pk").values_list("pk", flat=True)[:SAMPLE]))
    size = shelved.count()
    holders = Counter(term for terms in sample.terms for term in set(terms))
    return Survey(
        size=size,
        scale=max(1, size / SAMPLE),
        holders=Counter({term: count for term, count in holders.items() if count > 1}),
        term_count=sum(map(len, sample.terms)),
        vector_sum=sample.vectors.sum(axis=0),
    )


def drop_surveys() -> None:
    _survey.cache_clear()


class Background:
    def __init__(self, scopes: Sequence[Scope]) -> None:
        self._surveys = surveys = [_survey(scope) for scope in scopes]
        self.size = sum(survey.size for survey in surveys)
        self.mean_length = max(1, sum(survey.term_count * survey.scale for survey in surveys) / max(1, self.size))
        self.centre: Vector = np.sum([survey.vector_sum * survey.scale for survey in surveys], axis=0) / (
            self.size + BLANKS
        )

    def share_holding(self, terms: Sequence[str]) -> float:
        """About how many of the claims hold a word, given its term in each scope. A rare word gets 0."""
        holders = sum(survey.holders[term] * survey.scale for survey, term in zip(self._surveys, terms, strict=True))
        return holders / (self.size + BLANKS)
