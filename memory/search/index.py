"""The index of vectors and terms. It only suggests: whether a row counts is always asked of the row itself."""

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
from memory.search.terms import term, words_of

Row = TypeVar("Row", bound=Model)

# How many entries an approximate search keeps in view. Keywords make up for a miss in recall; in a gate, nothing does.
QUICK, THOROUGH = 100, 300

backend = postgres if connection.vendor == "postgresql" else sqlite

_embedding = ThreadPoolExecutor(settings.HAROCUE_SERVER_THREADS, "embedding")


@dataclass(frozen=True)
class Hit(Generic[Row]):
    item: Row
    score: float


def vectors_of(texts: Sequence[str]) -> Vector:
    """One row for each text. Runs a model, so never call it inside a transaction."""
    embed: Callable[[Sequence[str]], Vector] = import_string(settings.HAROCUE_EMBEDDER)
    return embed(texts)


def vector_of(text: str) -> Vector:
    vector: Vector = vectors_of([text])[0]
    return vector


def start_embedding(text: str) -> Future[Vector]:
    """The model runs on another core while the caller talks to the database."""
    return _embedding.submit(vector_of, text)


def stored_vector(item_id: UUID) -> Vector | None:
    return IndexEntry.objects.filter(item_id=item_id).values_list("vector", flat=True).first()


def shelve(item_id: UUID, shelf: Shelf, scope_id: UUID, vector: Vector, text: str = "") -> None:
    """Puts the item on this shelf and no other. With a text, keywords find it too."""
    unshelve([item_id])
    terms = " ".join(term(word, scope_id) for word in words_of(text))
    IndexEntry.objects.create(item_id=item_id, shelf=shelf, scope_id=scope_id, vector=vector, terms=terms)


def unshelve(item_ids: Iterable[UUID]) -> None:
    IndexEntry.objects.filter(item_id__in=item_ids).delete()


def nearest(
    among: QuerySet[Row], shelf: Shelf, scopes: Sequence[Scope], vector: Vector, count: int, floor: float = -1.0
) -> list[Hit[Row]]:
    """The closest rows of `among`, best first, with a cosine of `floor` or more."""
    return collect_hits(
        among, count, lambda wanted: [pair for pair in closest(shelf, scopes, vector, wanted) if pair[1] >= floor]
    )


def closest(
    shelf: Shelf, scopes: Sequence[Scope], vector: Vector, count: int, effort: int = THOROUGH
) -> list[tuple[UUID, float]]:
    found = backend.find_closest(shelf, [scope.pk for scope in scopes], vector, count, effort)
    return sorted(found, key=lambda pair: -pair[1])[:count]


def collect_hits(among: QuerySet[Row], count: int, best: Callable[[int], list[tuple[UUID, float]]]) -> list[Hit[Row]]:
    """Asks `best` for ever more ids and scores, until `count` of them are rows of `among` or it has no more."""
    wanted = count * 2
    while True:
        suggested = best(wanted)
        hits: list[Hit[Row]] = []
        for some in (suggested[:count], suggested[count:]):  # as a rule, the first will do
            if len(hits) < count:
                rows = among.in_bulk([item_id for item_id, _score in some])
                hits += [Hit(rows[item_id], score) for item_id, score in some if item_id in rows]
        if len(hits) >= count or len(suggested) < wanted:
            return hits[:count]
        wanted *= 4
