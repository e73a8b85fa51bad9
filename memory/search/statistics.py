"""Word frequencies and the mean vector of the scopes being searched, estimated from their newest claims."""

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

SAMPLE_SIZE = 300
RESAMPLE_AFTER = 20
# A handful of claims say little about what is usual, so averages count this many blank ones beside them.
BLANKS = 20


@dataclass(frozen=True)
class Sample:
    """Totals over one scope's newest claims. `scale` turns them into estimates for all of its `size` claims."""

    size: int
    scale: float
    holders: Counter[str]
    term_count: int
    vector_sum: Vector


def _make_cache_key(scope: Scope) -> tuple[UUID, int]:
    """A few changes hardly move the averages of a scope that has had many."""
    step = 1 if scope.revision < SAMPLE_SIZE else RESAMPLE_AFTER
    return scope.pk, scope.revision - scope.revision % step


@cached(LRUCache(maxsize=256), key=_make_cache_key, lock=Lock())
def _sample_scope(scope: Scope) -> Sample:
    indexed = IndexEntry.objects.filter(shelf=Shelf.CLAIMS, scope=scope.pk)
    newest = backend.fetch_entries(list(indexed.order_by("-pk").values_list("pk", flat=True)[:SAMPLE_SIZE]))
    size = indexed.count()
    holders = Counter(term for terms in newest.terms for term in set(terms))
    return Sample(
        size=size,
        scale=max(1, size / SAMPLE_SIZE),
        holders=Counter({term: count for term, count in holders.items() if count > 1}),
        term_count=sum(map(len, newest.terms)),
        vector_sum=newest.vectors.sum(axis=0),
    )


def clear_samples() -> None:
    _sample_scope.cache_clear()


class Statistics:
    """The samples of several scopes, added up."""

    def __init__(self, scopes: Sequence[Scope]) -> None:
        self._samples = samples = [_sample_scope(scope) for scope in scopes]
        self.size = sum(sample.size for sample in samples)
        self.mean_length = max(1, sum(sample.term_count * sample.scale for sample in samples) / max(1, self.size))
        vector_sum: Vector = np.sum([sample.vector_sum * sample.scale for sample in samples], axis=0)
        self.mean_vector = vector_sum / (self.size + BLANKS)

    def estimate_share(self, terms: Sequence[str]) -> float:
        """About what share of the claims hold a word, given its terms in all the scopes. A rare word gets 0."""
        holders = sum(sample.holders[term] * sample.scale for sample in self._samples for term in terms)
        return holders / (self.size + BLANKS)
