"""Searching on PostgreSQL: pgvector for vectors, `tsvector` for terms."""

from collections.abc import Sequence
from uuid import UUID

import pgvector
from django.db import connection, transaction

from memory.models import IndexEntry, Shelf
from memory.models.search import Vector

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


def closest(shelf: Shelf, scope_id: UUID, vector: Vector, count: int) -> list[tuple[UUID, float]]:
    values = {"shelf": shelf.value, "scope": scope_id, "vector": pgvector.Vector(vector).to_text(), "count": count}
    with transaction.atomic(), connection.cursor() as cursor:
        if shelf == Shelf.CLAIMS and IndexEntry.objects.filter(shelf=shelf, scope=scope_id)[EXACT_UP_TO:].exists():
            cursor.execute("SET LOCAL hnsw.iterative_scan = strict_order; SET LOCAL hnsw.ef_search = 200")
            cursor.execute(APPROXIMATE, values)
            if cursor.rowcount == count:
                return list(cursor.fetchall())
        cursor.execute(EXACT, values)
        return list(cursor.fetchall())


def postings(terms: Sequence[str], cap: int) -> dict[str, list[int]]:
    """The entries that hold each term, up to `cap` of them."""
    with connection.cursor() as cursor:
        cursor.execute(POSTINGS, [cap, list(terms)])
        return dict(cursor.fetchall())
