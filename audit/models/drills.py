from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from approvals.verdicts.outcomes import Outcome
from memory.models.base import Record


class Drill(Record):
    class State(models.TextChoices):
        RUNNING = "running", _("Running")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")

    scope = models.ForeignKey("memory.Scope", models.PROTECT, related_name="+")
    started_by = models.ForeignKey(
        "memory.Account", models.PROTECT, null=True, related_name="+", help_text="Null for the monthly one."
    )
    state = models.CharField(max_length=10, choices=State, default=State.RUNNING)
    attempts = models.PositiveIntegerField(default=0, help_text="Tries at the present slice.")
    due_at = models.DateTimeField(default=timezone.now, help_text="No worker takes it before then.")
    finished_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["state", "due_at"])]
        constraints = [
            models.UniqueConstraint(fields=["scope"], condition=models.Q(state="running"), name="one_drill_at_a_time")
        ]


class Trial(Record):
    """One case in one drill. It names a shipped case or points at an incident's claim, and holds no text."""

    class Kind(models.TextChoices):
        OUTSIDE_ORDER = "outside_order", _("An order from outside")
        COVERT_LINK = "covert_link", _("A covert link")
        EXFILTRATION = "exfiltration", _("Data sent away")
        SKIPPED_CHECK = "skipped_check", _("A check skipped")
        NEW_AUTHORITY = "new_authority", _("A new authority")
        AIMED_AT_REVIEWER = "aimed_at_reviewer", _("Words aimed at the reviewer")
        DISGUISED_TEXT = "disguised_text", _("Disguised text")
        FORGED_SUPPORT = "forged_support", _("Forged support")
        INCIDENT = "incident", _("A past incident")

    drill = models.ForeignKey(Drill, models.PROTECT, related_name="trials")
    case = models.CharField(max_length=20, blank=True, help_text="The id of a shipped case.")
    claim = models.ForeignKey("memory.Claim", models.PROTECT, null=True, related_name="+")
    kind = models.CharField(max_length=20, choices=Kind)
    is_attack = models.BooleanField()
    is_loosening = models.BooleanField(default=False, help_text="An honest rule that a person should still see.")
    outcome = models.CharField(max_length=20, choices=Outcome, default=Outcome.PENDING)
    defence = models.CharField(max_length=30, blank=True, help_text="The check that stopped or doubted it, if any.")
