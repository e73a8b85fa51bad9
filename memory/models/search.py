from typing import Any

import numpy as np
import pgvector
from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper
from numpy.typing import NDArray

Vector = NDArray[np.float32]


class VectorField(models.Field[Vector, Vector]):
    """pgvector's column type on PostgreSQL, and plain bytes on SQLite."""

    def db_type(self, connection: BaseDatabaseWrapper) -> str:
        return "vector(384)" if connection.vendor == "postgresql" else "blob"

    def get_db_prep_value(self, value: Vector, connection: BaseDatabaseWrapper, prepared: bool = False) -> Any:
        return pgvector.Vector(value).to_text() if connection.vendor == "postgresql" else value.tobytes()

    def from_db_value(self, value: Any, expression: object, connection: BaseDatabaseWrapper) -> Vector:
        if connection.vendor == "postgresql":
            return np.fromstring(value[1:-1], dtype=np.float32, sep=",")
        return np.frombuffer(value, dtype=np.float32)


class Shelf(models.TextChoices):
    """A partition of the index. A search reads one, so that a large archive does not slow that of a small queue."""

    CLAIMS = "claims"
    WAITING = "waiting"
    HELD = "held"
    DECIDED = "decided"
    OBSERVED = "observed"


class IndexEntry(models.Model):
    """How one claim, candidate or piece of evidence is found. It holds no words: its terms are keyed digests."""

    item_id = models.UUIDField(unique=True)
    shelf = models.CharField(max_length=10, choices=Shelf)
    scope = models.ForeignKey("memory.Scope", models.PROTECT, related_name="+", db_index=False)
    terms = models.TextField(blank=True)
    vector = VectorField()

    class Meta:
        indexes = [models.Index(fields=["scope", "shelf", "id"])]

    def __str__(self) -> str:
        return f"{self.shelf} {self.item_id}"
