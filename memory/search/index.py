"""The search index of vectors and terms. It yields ids, and the database then decides which of those rows qualify."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Generic, TypeVar
from uuid import UUID

from django.conf import settings
from django.db import connection
from django.db.models import Model, QuerySet
from django.utils.module_loading import import_string

from memory.models import IndexEntry, Scope, Shelf
from memory.models.search import Vector
from memory.search import postgres, sqlite
from memory.search.terms import extract_words, hash_term

Row = TypeVar("Row", bound=Model)

# How many entries an approximate search keeps in view. Keywords make up for a miss in recall; in a gate, nothing does.
QUICK, THOROUGH = 100, 300

backend = postgres if connection.vendor == "postgresql" else sqlite

_embedding = ThreadPoolExecutor(settings.HAROCUE_SERVER_THREADS, "embedding")


@dataclass(frozen=True)
class Hit(Generic[Row]):
    item: Row
    score: float


def embed_texts(texts: Sequence[str]) -> Vector:
    """One row for each text. Runs a model, so never call it inside a transaction."""
    embed: Callable[[Sequence[str]], Vector] = import_string(settings.HAROCUE_EMBEDDER)
    return embed(texts)


def embed_text(text: str) -> Vector:
    vector: Vector = embed_texts([text])[0]
    return vector


def start_embedding(text: str) -> Future[Vector]:
    """Embeds the text on another thread, so that the caller can query the database meanwhile."""
    return _embedding.submit(embed_text, text)


def get_stored_vector(item_id: UUID) -> Vector | None:
    return IndexEntry.objects.filter(item_id=item_id).values_list("vector", flat=True).first()


def add_entry(item_id: UUID, shelf: Shelf, scope_id: UUID, vector: Vector, text: str = "") -> None:
    """Indexes the item on this shelf, replacing any entry that it has. With a text, keyword search finds it too."""
    remove_entries([item_id])
    terms = " ".join(hash_term(word, scope_id) for word in extract_words(text))
    IndexEntry.objects.create(item_id=item_id, shelf=shelf, scope_id=scope_id, vector=vector, terms=terms)


def remove_entries(item_ids: Iterable[UUID]) -> None:
    IndexEntry.objects.filter(item_id__in=item_ids).delete()


def find_nearest(
    among: QuerySet[Row], shelf: Shelf, scopes: Sequence[Scope], vector: Vector, count: int, floor: float = -1.0
) -> list[Hit[Row]]:
    """The closest rows of `among`, best first, with a cosine of `floor` or more."""
    return collect_hits(
        among,
        count,
        lambda wanted: [pair for pair in find_nearest_ids(shelf, scopes, vector, wanted) if pair[1] >= floor],
    )


def find_nearest_ids(
    shelf: Shelf, scopes: Sequence[Scope], vector: Vector, count: int, effort: int = THOROUGH
) -> list[tuple[UUID, float]]:
    """The ids and cosines of the nearest entries, best first, whatever their rows' status."""
    found = backend.find_closest(shelf, [scope.pk for scope in scopes], vector, count, effort)
    return sorted(found, key=lambda pair: -pair[1])[:count]


def collect_hits(
    among: QuerySet[Row], count: int, suggest: Callable[[int], list[tuple[UUID, float]]]
) -> list[Hit[Row]]:
    """Asks `suggest` for ever more ids and scores, until `count` of them are rows of `among` or it has no more."""
    wanted = count * 2
    while True:
        suggested = suggest(wanted)
        hits: list[Hit[Row]] = []
        for some in (suggested[:count], suggested[count:]):  # as a rule, the first will do
            if len(hits) < count:
                rows = among.in_bulk([item_id for item_id, _score in some])
                hits += [Hit(rows[item_id], score) for item_id, score in some if item_id in rows]
        if len(hits) >= count or len(suggested) < wanted:
            return hits[:count]
        wanted *= 4
