"""What the checks of the ledger share: a fault, a count of work done, and a view that holds still."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeAlias
from uuid import UUID

from django.db import connection

from memory.core.messages import Message, MessageType

Advance: TypeAlias = Callable[[int], object]

BEGIN_SNAPSHOT = {"sqlite": "BEGIN DEFERRED", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"}


@dataclass(frozen=True)
class Fault:
    message: Message
    scope_id: UUID | None = None  # whose auditors may read the message; with none, those of `global`
    position: int | None = None  # in the chain, which counts every org's events


def make_fault(
    message: MessageType, scope_id: UUID | None = None, position: int | None = None, **names: object
) -> Fault:
    return Fault(message(**names), scope_id, position)


@contextmanager
def open_snapshot() -> Iterator[None]:
    """Several reads of one instant. `atomic` would stop SQLite's writers, and let PostgreSQL's commits show."""
    with connection.cursor() as cursor:
        cursor.execute(BEGIN_SNAPSHOT[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
