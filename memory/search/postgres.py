"""Searching on PostgreSQL: pgvector for vectors, `tsvector` for terms."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

import pgvector
from cachetools.func import ttl_cache
from django.db import connection

from memory.models import IndexEntry, Shelf
from memory.models.search import Vector
from memory.search.entries import Entries

# A filtered HNSW scan can lose rows, so a shelf up to this size is searched exactly.
EXACT_UP_TO = 5_000

# Statements that are sent together share one transaction.
APPROXIMATE = """
    SET LOCAL hnsw.iterative_scan = relaxed_order; SET LOCAL hnsw.ef_search = %(effort)s;
    SELECT item_id, -(vector <#> %(vector)s::vector) FROM memory_indexentry
    WHERE shelf = 'claims' AND scope_id = %(scope)s ORDER BY vector <#> %(vector)s::vector LIMIT %(count)s
"""
EXACT = """
    SELECT item_id, -(vector <#> %(vector)s::vector) AS cosine FROM memory_indexentry
    WHERE shelf = %(shelf)s AND scope_id = ANY(%(scopes)s) ORDER BY cosine DESC LIMIT %(count)s
"""
POSTINGS = """
    SELECT term, ARRAY(
        SELECT id FROM memory_indexentry WHERE array_to_tsvector(string_to_array(terms, ' ')) @@ term::tsquery LIMIT %s
    ) FROM unnest(%s::text[]) AS term
"""
# Printing and parsing vectors as text would take longer than the search. Their binary form has a four-byte header.
ENTRIES = """
    SELECT item_id, terms, substring(vector_send(vector) FROM 5) FROM memory_indexentry
    WHERE id = ANY(%s) OR item_id = ANY(%s) ORDER BY id DESC
"""


def find_closest(
    shelf: Shelf, scope_ids: Sequence[UUID], vector: Vector, count: int, effort: int
) -> list[tuple[UUID, float]]:
    """Ids and cosines that include the `count` nearest entries, unsorted."""
    values = {"shelf": shelf.value, "vector": pgvector.Vector(vector).to_text(), "count": count, "effort": effort}
    found, exactly = [], []
    for scope_id in scope_ids:
        is_large = shelf == Shelf.CLAIMS and _is_large(scope_id)
        if is_large and len(rows := _fetch_rows(APPROXIMATE, values | {"scope": scope_id})) == count:
            found += rows
        else:
            exactly.append(scope_id)
    return found + (_fetch_rows(EXACT, values | {"scopes": exactly}) if exactly else [])


def fetch_postings(terms: Sequence[str], cap: int) -> dict[str, list[int]]:
    """The entries that hold each term, up to `cap` of them."""
    return dict(_fetch_rows(POSTINGS, [cap, list(terms)]))


def fetch_entries(entry_ids: Sequence[int], item_ids: Sequence[UUID] = ()) -> Entries:
    """The entries with these entry ids or item ids, newest first."""
    rows = _fetch_rows(ENTRIES, [list(entry_ids), list(item_ids)])
    return Entries.from_rows(rows, ">f4")


@ttl_cache(maxsize=10_000, ttl=60)
def _is_large(scope_id: UUID) -> bool:
    """Whether the scope is searched through HNSW. The answer is cached, since a stale one only costs time."""
    return IndexEntry.objects.filter(shelf=Shelf.CLAIMS, scope=scope_id)[EXACT_UP_TO:].exists()


def _fetch_rows(query: str, values: Any) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        while cursor.nextset():
            pass
        return list(cursor.fetchall())
