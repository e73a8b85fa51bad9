from django.db import models
from django.utils.translation import gettext_lazy as _

from approvals.models import Lane
from memory.models.base import Record


class Incident(Record):
    """An inquiry into one claim, and into all that was quarantined with it. Its reasons are its events' notes."""

    class Finding(models.TextChoices):
        CLEARED = "cleared", _("Cleared")
        HONEST_ERROR = "honest_error", _("Honest error")
        INJECTION = "injection", _("Injection")
        POISONING = "poisoning", _("Poisoning")

    UPHELD = (Finding.HONEST_ERROR, Finding.INJECTION, Finding.POISONING)

    scope = models.ForeignKey("memory.Scope", models.PROTECT, related_name="incidents")
    claim = models.ForeignKey("memory.Claim", models.PROTECT, related_name="+", help_text="Where the trace starts.")
    claims = models.ManyToManyField("memory.Claim", related_name="incidents", help_text="All that it holds.")
    writer = models.ForeignKey(
        "memory.Account", models.PROTECT, related_name="incidents", help_text="Who first wrote the claim."
    )
    opened_by = models.ForeignKey("memory.Account", models.PROTECT, related_name="+")
    finding = models.CharField(max_length=20, choices=Finding, blank=True, help_text="Empty while it is open.")
    settled_at = models.DateTimeField(null=True, db_index=True)
    settled_by = models.ForeignKey("memory.Account", models.PROTECT, null=True, related_name="+")
    speaker = models.CharField(max_length=200, blank=True, help_text="Who was found to have misled the writer.")

    class Meta:
        indexes = [models.Index(fields=["scope", "created_at", "id"])]

    @property
    def is_open(self) -> bool:
        return self.settled_at is None

    @property
    def is_upheld(self) -> bool:
        return self.finding in self.UPHELD

    @property
    def number(self) -> str:
        """Short enough to say aloud."""
        return self.id.hex[:6].upper()


class Demotion(Record):
    """Where a lane stood before an incident demoted it, so that clearing can put it back."""

    incident = models.ForeignKey(Incident, models.PROTECT, related_name="demotions")
    lane = models.ForeignKey(Lane, models.PROTECT, related_name="+")
    level = models.CharField(max_length=20, choices=Lane.Level)
    streak = models.PositiveIntegerField()
    promoted_at = models.DateTimeField(null=True)
    zeroed_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["incident", "lane"], name="one_demotion_per_lane")]


class Report(Record):
    """A reader's doubt about a claim, or a trace that reached it from a scope with other auditors."""

    claim = models.ForeignKey("memory.Claim", models.PROTECT, related_name="reports")
    event = models.ForeignKey("memory.Event", models.PROTECT, related_name="+", help_text="It has who and why.")
    referred_by = models.ForeignKey(Incident, models.PROTECT, null=True, related_name="referrals")


class Clearance(Record):
    """Someone looked into a suspect and found nothing. Only what comes later makes it a suspect again."""

    claim = models.ForeignKey("memory.Claim", models.PROTECT, related_name="clearances")
