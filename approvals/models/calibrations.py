from typing import Self
from uuid import UUID

from django.db import models

from approvals.models.candidates import Candidate
from memory.models.base import Record


class CalibrationQuerySet(models.QuerySet["Calibration"]):
    def standing_in(self, org_id: UUID) -> Self:
        """Those that were not taken back, newest first. The first is live."""
        return self.filter(org=org_id, withdrawn_at=None).order_by("-created_at")


class Calibration(Record):
    """Thresholds for the judge's scores, fitted on one org's decisions and accepted by one of its admins."""

    org = models.ForeignKey("memory.Scope", models.PROTECT, related_name="+")
    thresholds = models.JSONField(help_text="Emptied when it is taken back.")
    examples = models.ManyToManyField(Candidate, related_name="+")
    applied_by = models.ForeignKey("memory.Account", models.PROTECT, related_name="+")
    withdrawn_at = models.DateTimeField(null=True)

    objects = CalibrationQuerySet.as_manager()
