"""Removing what erased rows leave on SQLite: pages in the write-ahead log, terms in FTS5, and cached vectors.

`secure_delete` zeroes the rows themselves. PostgreSQL reuses their space after its own vacuum.
"""

from django.conf import settings
from django.db import connection

from memory.search import sqlite, statistics

PAGES_PER_MERGE = 500
# Writers wait while a checkpoint waits for readers, so it soon gives up and leaves the rest to `scrub_file`.
CHECKPOINT_WAIT_MS = 1_000


def clear_caches() -> None:
    """Drops the cached vectors and word counts, and truncates the log. Call it after an erasure's commit."""
    statistics.clear_samples()
    if connection.vendor == "sqlite":
        sqlite.clear_matrices()
        _truncate_log()


def scrub_file() -> None:
    """Merges FTS5's segments, which removes deleted terms from the file. Small steps let other writers in."""
    if connection.vendor != "sqlite":
        return
    pages = -PAGES_PER_MERGE  # a negative number starts a merge of all segments, and a positive one goes on with it
    while _merge_segments(pages):
        pages = PAGES_PER_MERGE
    _truncate_log()


def _merge_segments(pages: int) -> bool:
    with connection.cursor() as cursor:
        before = connection.connection.total_changes
        cursor.execute("INSERT INTO memory_indexentry_fts (memory_indexentry_fts, rank) VALUES ('merge', %s)", [pages])
        return bool(connection.connection.total_changes - before >= 2)


def _truncate_log() -> None:
    usual_wait_ms = settings.DATABASES["default"]["OPTIONS"]["timeout"] * 1_000
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA busy_timeout = {CHECKPOINT_WAIT_MS}")
        try:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual_wait_ms}")
