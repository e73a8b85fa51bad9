from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from memory.core.messages import Message
from memory.models.base import Record


class Seal(models.Model):
    """An event's place in the hash chain. It stands apart from the event, so writers never wait for the sealer."""

    position = models.PositiveBigIntegerField(primary_key=True, help_text="Counts from 1, with no gaps.")
    event = models.OneToOneField("memory.Event", models.PROTECT, related_name="seal")
    hash = models.CharField(max_length=64)

    def __str__(self) -> str:
        return f"seal {self.position}"


class Verification(Record):
    """One auditor's request to check the ledger, and what came of it."""

    class State(models.TextChoices):
        RUNNING = "running", _("Running")
        WHOLE = "whole", _("Whole")
        BROKEN = "broken", _("Broken")
        FAILED = "failed", _("Could not finish")

    auditor = models.ForeignKey("memory.Account", models.PROTECT, related_name="+")
    checkpoint = models.JSONField(null=True)
    state = models.CharField(max_length=20, choices=State, default=State.RUNNING)
    progress = models.FloatField(default=0, help_text="A fraction, since a count would tell of other orgs' events.")
    due_at = models.DateTimeField(default=timezone.now, help_text="No worker takes it before then.")
    ended_at = models.DateTimeField(null=True)
    fault_code = models.CharField(max_length=100, blank=True)
    fault_values = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["auditor"], condition=models.Q(state="running"), name="one_verification")
        ]

    @property
    def fault(self) -> str:
        return str(Message(self.fault_code, self.fault_values)) if self.fault_code else ""
