from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from memory.models.base import Record


class Webhook(Record):
    """An address that hears of changes in a scope and below it. Its secret is derived, and stored nowhere."""

    scope = models.ForeignKey("memory.Scope", models.PROTECT, related_name="webhooks")
    url = models.CharField(max_length=2000)
    position = models.PositiveBigIntegerField(help_text="How far along the sealed ledger it has been brought.")
    secret_version = models.PositiveIntegerField(default=0, db_default=0)
    rotated_at = models.DateTimeField(null=True)
    paused_until = models.DateTimeField(null=True, help_text="From its receiver's Retry-After.")
    disabled_at = models.DateTimeField(null=True, help_text="When its receiver answered 410 Gone.")


class Delivery(Record):
    class Failure(models.TextChoices):
        STATUS = "status", _("The receiver answered with an error")
        UNREACHABLE = "unreachable", _("The receiver could not be reached")
        PRIVATE = "private", _("The address is private")

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries")
    event = models.ForeignKey("memory.Event", models.PROTECT, related_name="+")
    attempts = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(null=True, default=timezone.now, help_text="Null once it is delivered or given up.")
    delivered_at = models.DateTimeField(null=True, db_index=True)
    status_code = models.PositiveSmallIntegerField(null=True)
    failure = models.CharField(max_length=20, choices=Failure, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["webhook", "event"], name="one_delivery_per_event")]
        indexes = [
            models.Index(fields=["webhook", "created_at", "id"]),
            models.Index(fields=["webhook", "due_at"], condition=Q(due_at__isnull=False), name="deliveries_owed"),
        ]

    @property
    def state(self) -> str:
        return "owed" if self.due_at else "failed" if self.failure else "delivered"
