import uuid
from typing import ClassVar, Self, TypeVar

from django.db import models
from django.utils import timezone


class Record(models.Model):
    """A row that callers name by its id. Ids are random, so they tell nothing about rows that a caller can't see."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        # Never memory text: this ends up in logs and tracebacks.
        return str(self.id)


Row = TypeVar("Row", bound="ReversibleRecord")


class NotWithdrawn(models.Manager[Row]):
    def get_queryset(self) -> models.QuerySet[Row]:
        return super().get_queryset().filter(withdrawn_at=None)


class ReversibleRecord(Record):
    """A row that an undo withdraws instead of deleting. `objects` leaves withdrawn rows out; a join does not."""

    withdrawn_at = models.DateTimeField(null=True)

    objects: ClassVar[NotWithdrawn[Self]] = NotWithdrawn()

    class Meta:
        abstract = True

    def withdraw(self) -> None:
        self.withdrawn_at = timezone.now()
        self.save(update_fields=["withdrawn_at"])
