import uuid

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
