import uuid

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone


class Event(models.Model):
    """One change of state. It holds ids, codes and keyed digests, never memory text."""

    uid = models.UUIDField(default=uuid.uuid4, help_text="What callers know it by: the id would count others' events.")
    created_at = models.DateTimeField(default=timezone.now)
    action = models.CharField(max_length=50)
    actor = models.ForeignKey(
        "memory.Account", models.PROTECT, null=True, related_name="+", help_text="Null for HaroCue itself."
    )
    scope = models.ForeignKey("memory.Scope", models.PROTECT, related_name="+")
    claim_id = models.UUIDField(null=True, db_index=True)
    subject_id = models.UUIDField(null=True, db_index=True, help_text="The candidate, lane, account or other row.")
    details = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    digest = models.CharField(
        max_length=64, default="", help_text="Keyed, so that the database alone cannot forge one."
    )

    class Meta:
        indexes = [
            models.Index(fields=["created_at", "id"]),
            models.Index(fields=["scope", "created_at", "id"]),
            models.Index(fields=["action", "created_at", "id"]),
        ]

    def __str__(self) -> str:
        return f"{self.pk} {self.action}"


class Note(models.Model):
    """A person's reason in their own words. It may repeat a memory, so it stands apart and can be erased."""

    event = models.OneToOneField(Event, models.PROTECT, primary_key=True, related_name="note")
    text = models.TextField()
    erasure_digest = models.CharField(max_length=64, default="", help_text="Shows that forgetting emptied it.")

    def __str__(self) -> str:
        return f"note on {self.event_id}"
