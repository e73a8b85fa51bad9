"""Index entries in the form in which both back ends return them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self
from uuid import UUID

import numpy as np

from memory.ml.embeddings import DIMENSIONS
from memory.models.search import Vector


@dataclass(frozen=True)
class Entries:
    item_ids: list[UUID]
    terms: list[list[str]]
    vectors: Vector

    @classmethod
    def from_rows(cls, rows: Sequence[tuple[UUID, str, bytes]], float_type: str) -> Self:
        vectors = np.frombuffer(b"".join(row[2] for row in rows), dtype=float_type).astype(np.float32)
        return cls([row[0] for row in rows], [row[1].split() for row in rows], vectors.reshape(-1, DIMENSIONS))
