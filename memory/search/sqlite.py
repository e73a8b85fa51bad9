"""Searching on SQLite: numpy for vectors, FTS5 for terms."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from threading import Lock
from typing import Any
from uuid import UUID

import numpy as np
from cachetools import LRUCache
from django.db import connection
from numpy.typing import NDArray

from memory.ml.embeddings import DIMENSIONS
from memory.models import Shelf
from memory.models.search import Vector
from memory.search.entries import Entries

CACHED_VECTORS = 250_000

SIZE_AND_LAST = """
    SELECT size, item_id FROM (
        SELECT count(*) AS size, max(id) AS last FROM memory_indexentry WHERE shelf = %s AND scope_id = %s
    ) JOIN memory_indexentry ON id = last
"""
ENTRY_IDS = "SELECT json_group_array(id) FROM memory_indexentry WHERE shelf = %s AND scope_id = %s"
VECTORS_FROM = """
    SELECT id, item_id, vector FROM memory_indexentry WHERE shelf = %s AND scope_id = %s AND id >= %s ORDER BY id
"""
POSTINGS = """
    SELECT value, (SELECT json_group_array(id) FROM (
        SELECT rowid AS id FROM memory_indexentry_fts WHERE terms MATCH value ORDER BY rowid DESC LIMIT %s
    )) FROM json_each(%s)
"""
ENTRIES = """
    SELECT item_id, terms, vector FROM memory_indexentry
    WHERE id IN (SELECT value FROM json_each(%s)) OR item_id IN (SELECT value FROM json_each(%s)) ORDER BY +id DESC
"""


@dataclass(frozen=True)
class Matrix:
    """A copy in memory of one shelf of one scope, in the order of its entries."""

    entry_ids: NDArray[np.int64]
    item_ids: NDArray[np.object_]
    vectors: Vector


EMPTY = Matrix(np.empty(0, np.int64), np.empty(0, object), np.empty((0, DIMENSIONS), np.float32))

_matrices: LRUCache[tuple[str, str], Matrix] = LRUCache(CACHED_VECTORS, lambda matrix: len(matrix.item_ids))
_matrices_lock = Lock()


def find_closest(
    shelf: Shelf, scope_ids: Sequence[UUID], vector: Vector, count: int, effort: int
) -> list[tuple[UUID, float]]:
    """Ids and cosines that include the `count` nearest entries, unsorted. The search is exact, whatever the effort."""
    return [pair for scope_id in scope_ids for pair in _find_closest_in(shelf, scope_id, vector, count)]


def _find_closest_in(shelf: Shelf, scope_id: UUID, vector: Vector, count: int) -> list[tuple[UUID, float]]:
    matrix = _load_matrix((shelf.value, scope_id.hex))
    # `@` would start BLAS threads, which spin on the cores that the web server needs.
    cosines = np.einsum("ij,j->i", matrix.vectors, vector)
    best = np.argpartition(-cosines, count)[:count] if count < len(cosines) else range(len(cosines))
    return [(UUID(matrix.item_ids[row]), float(cosines[row])) for row in best]


def fetch_postings(terms: Sequence[str], cap: int) -> dict[str, list[int]]:
    """The entries that hold each term, up to `cap` of them."""
    return {term: json.loads(entry_ids) for term, entry_ids in _fetch_rows(POSTINGS, cap, json.dumps(terms))}


def fetch_entries(entry_ids: Sequence[int], item_ids: Sequence[UUID] = ()) -> Entries:
    """The entries with these entry ids or item ids, newest first."""
    rows = _fetch_rows(ENTRIES, json.dumps(entry_ids), json.dumps([item_id.hex for item_id in item_ids]))
    return Entries.from_rows([(UUID(item_id), terms, vector) for item_id, terms, vector in rows], "=f4")


def clear_matrices() -> None:
    with _matrices_lock:
        _matrices.clear()


def _load_matrix(place: tuple[str, str]) -> Matrix:
    """The cached vectors of a shelf. Entries are only appended or deleted, so its size and last item validate it."""
    with _matrices_lock:
        matrix = _matrices.get(place, EMPTY)
    if _fetch_rows(SIZE_AND_LAST, *place) != [(len(matrix.item_ids), last) for last in matrix.item_ids[-1:]]:
        matrix = _refresh_matrix(matrix, place)
        with _matrices_lock:
            _matrices.pop(place, None)
            if 0 < len(matrix.item_ids) <= CACHED_VECTORS:
                _matrices[place] = matrix
    return matrix


def _refresh_matrix(old: Matrix, place: tuple[str, str]) -> Matrix:
    """Drops what was deleted and reads only what is new."""
    kept = np.flatnonzero(np.isin(old.entry_ids, json.loads(_fetch_rows(ENTRY_IDS, *place)[0][0])))
    rows = _fetch_rows(VECTORS_FROM, *place, int(old.entry_ids[kept[-1]]) if kept.size else 0)
    if not rows:
        return EMPTY
    entry_ids, item_ids, vectors = zip(*rows, strict=True)
    # A rollback or a restored backup hands the same entry ids to other items.
    if kept.size and item_ids[0] != old.item_ids[kept[-1]]:
        return _refresh_matrix(EMPTY, place)
    kept = kept[:-1]
    return Matrix(
        np.concatenate([old.entry_ids[kept], entry_ids]),
        np.concatenate([old.item_ids[kept], np.array(item_ids, dtype=object)]),
        np.vstack([old.vectors[kept], np.frombuffer(b"".join(vectors), np.float32).reshape(-1, DIMENSIONS)]),
    )


def _fetch_rows(query: str, *values: str | int) -> list[Any]:
    with connection.cursor() as cursor:
        return list(cursor.execute(query, values).fetchall())
