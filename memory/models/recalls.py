from django.db import models
from django.utils.translation import gettext_lazy as _

from memory.models.base import Record


class Recall(Record):
    """Who asked, and for which task. The query is never kept."""

    class Kind(models.TextChoices):
        SEARCH = "search", _("Search")
        BRIEFING = "briefing", _("Briefing")
        LOOKUP = "lookup", _("Read by id or key")

    kind = models.CharField(max_length=10, choices=Kind, default=Kind.SEARCH)
    account = models.ForeignKey("memory.Account", models.PROTECT, related_name="recalls")
    scope = models.ForeignKey("memory.Scope", models.PROTECT, related_name="+")
    task = models.CharField(max_length=200, blank=True, db_index=True)

    class Meta:
        indexes = [
            models.Index(fields=["account", "created_at", "id"]),
            models.Index(fields=["scope", "created_at"]),
        ]


class Exposure(models.Model):
    """One claim was shown in one recall."""

    recall = models.ForeignKey(Recall, models.CASCADE, related_name="exposures")
    claim = models.ForeignKey("memory.Claim", models.PROTECT, related_name="exposures")
    corrected = models.BooleanField(null=True, help_text="Null until the caller gives feedback.")

    class Meta:
        indexes = [models.Index(fields=["claim"], condition=models.Q(corrected=True), name="corrected_exposures")]

    def __str__(self) -> str:
        return f"{self.claim_id} in {self.recall_id}"
