"""Searching on SQLite: numpy for vectors, FTS5 for terms."""

from collections.abc import Sequence
from dataclasses import dataclass
from threading import Lock
from uuid import UUID

import numpy as np
from cachetools import LRUCache
from django.db import connection

from memory.models import IndexEntry, Shelf
from memory.models.search import Vector

CACHED_VECTORS = 250_000


@dataclass(frozen=True)
class Matrix:
    """One shelf of one scope, in the order of its entries."""

    entry_ids: list[int]
    item_ids: list[UUID]
    vectors: Vector


_matrices: LRUCache[tuple[Shelf, UUID], Matrix] = LRUCache(CACHED_VECTORS, lambda matrix: len(matrix.item_ids))
_matrices_lock = Lock()


def _matrix(shelf: Shelf, scope_id: UUID) -> Matrix | None:
    """Entries are only added and deleted, so a copy is good as far as its last entry and its count still match."""
    entries = IndexEntry.objects.filter(shelf=shelf, scope=scope_id).order_by("pk")
    with _matrices_lock:
        matrix = _matrices.pop((shelf, scope_id), None)
    if matrix:
        known = entries.filter(pk__lte=matrix.entry_ids[-1])
        if known.values_list("item_id", flat=True).last() != matrix.item_ids[-1] or known.count() != len(matrix.item_ids):
            matrix = None
    if added := entries.filter(pk__gt=matrix.entry_ids[-1] if matrix else 0).values_list("pk", "item_id", "vector"):
        entry_ids, item_ids, vectors = map(list, zip(*added, strict=True))
        if matrix:
            entry_ids, item_ids = matrix.entry_ids + entry_ids, matrix.item_ids + item_ids
            vectors.insert(0, matrix.vectors)
        matrix = Matrix(entry_ids, item_ids, np.vstack(vectors))
    if matrix and len(matrix.item_ids) <= CACHED_VECTORS:
        with _matrices_lock:
            _matrices[shelf, scope_id] = matrix
    return matrix


def closest(shelf: Shelf, scope_id: UUID, vector: Vector, count: int) -> list[tuple[UUID, float]]:
    matrix = _matrix(shelf, scope_id)
    if matrix is None:
        return []
    cosines = matrix.vectors @ vector
    return [(matrix.item_ids[row], float(cosines[row])) for row in np.argsort(-cosines)[:count]]


def postings(terms: Sequence[str], cap: int) -> dict[str, list[int]]:
    """The entries that hold each term, up to `cap` of them."""
    query = "SELECT rowid FROM memory_indexentry_fts WHERE terms MATCH %s ORDER BY rowid DESC LIMIT %s"
    with connection.cursor() as cursor:
        return {term: [row[0] for row in cursor.execute(query, [term, cap]).fetchall()] for term in terms}
