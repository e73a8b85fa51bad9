"""Searching on PostgreSQL: pgvector for vectors, `tsvector` for terms."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

import pgvector
from cachetools.func import ttl_cache
from django.db import connection, transaction

from memory.models import IndexEntry, Shelf
from memory.models.search import Vector
from memory.search.entries import Entries

# A filtered HNSW scan can lose rows, so a shelf up to this size is searched exactly.
EXACT_UP_TO = 5_000

APPROXIMATE = """
    SELECT item_id, -(vector <#> %(vector)s::vector) FROM memory_indexentry
    WHERE shelf = 'claims' AND scope_id = %(scope)s ORDER BY vector <#> %(vector)s::vector LIMIT %(count)s
"""
EXACT = """
    SELECT item_id, -(vector <#> %(vector)s::vector) AS cosine FROM memory_indexentry
    WHERE shelf = %(shelf)s AND scope_id = %(scope)s ORDER BY cosine DESC LIMIT %(count)s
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


def closest(shelf: Shelf, scope_id: UUID, vector: Vector, count: int) -> list[tuple[UUID, float]]:
    values = {"shelf": shelf.value, "scope": scope_id, "vector": pgvector.Vector(vector).to_text(), "count": count}
    if shelf == Shelf.CLAIMS and _is_large(scope_id):
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET LOCAL hnsw.iterative_scan = relaxed_order; SET LOCAL hnsw.ef_search = 200")
            found = _rows(APPROXIMATE, values)
        if len(found) == count:
            return found
    return _rows(EXACT, values)


def postings(terms: Sequence[str], cap: int) -> dict[str, list[int]]:
    """The entries that hold each term, up to `cap` of them."""
    return dict(_rows(POSTINGS, [cap, list(terms)]))


def entries(entry_ids: Sequence[int], item_ids: Sequence[UUID] = ()) -> Entries:
    """Those named in either way, newest first."""
    rows = _rows(ENTRIES, [list(entry_ids), list(item_ids)])
    return Entries.from_rows(rows, ">f4")


@ttl_cache(maxsize=10_000, ttl=60)
def _is_large(scope_id: UUID) -> bool:
    """It only picks the quicker way to search, so an old answer does no harm."""
    return IndexEntry.objects.filter(shelf=Shelf.CLAIMS, scope=scope_id)[EXACT_UP_TO:].exists()


def _rows(query: str, values: Any) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        return list(cursor.fetchall())
