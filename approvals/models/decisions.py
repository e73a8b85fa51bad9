from django.db import models
from django.utils.translation import gettext_lazy as _

from approvals.verdicts.outcomes import Outcome, Reason
from memory.models.base import Record


class Action(models.TextChoices):
    APPROVE = "approve", _("Approve")
    REJECT = "reject", _("Reject")
    NARROW = "narrow", _("Narrow")
    LOWER_CONFIDENCE = "lower_confidence", _("Lower confidence")
    HYPOTHESIS = "hypothesis", _("Keep, not in use")
    SUPERSEDE = "supersede", _("Things changed")
    CORRECT = "correct", _("The old one was wrong")
    COEXIST = "coexist", _("Both are true")
    UNDECIDED = "undecided", _("Can't tell yet")
    RESCUE = "rescue", _("Rescue")


class Decision(Record):
    """What a person decided about one exact version of a candidate."""

    candidate = models.ForeignKey("approvals.Candidate", models.PROTECT, related_name="decisions")
    version = models.PositiveIntegerField()
    found_outcome = models.CharField(max_length=20, choices=Outcome, help_text="Where the candidate stood before.")
    found = models.JSONField(default=dict, help_text="The ids and codes that an undo puts back.")
    reviewer = models.ForeignKey("memory.Account", models.PROTECT, related_name="decisions")
    action = models.CharField(max_length=20, choices=Action)
    reason = models.CharField(max_length=30, choices=Reason, blank=True, help_text="Free text is the event's note.")
    edited = models.BooleanField(default=False)
    in_bulk = models.BooleanField(default=False)
    self_reviewed = models.BooleanField(default=False, help_text="A project's only reviewer decided their own import.")
    delegated = models.BooleanField(default=False, db_default=False, help_text="A delegate made it for the person.")
    seconds = models.FloatField(null=True, help_text="How long the card was open.")
    credited = models.BooleanField(default=False, help_text="It added a step to its lane's streak.")
    claim = models.ForeignKey("memory.Claim", models.PROTECT, null=True, related_name="decisions")
    undone_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["created_at"]), models.Index(fields=["reviewer", "created_at"])]
        constraints = [models.UniqueConstraint(fields=["candidate", "version"], name="one_decision_per_version")]

    @property
    def is_owners(self) -> bool:
        return self.delegated or self.candidate.scope.owner_id == self.reviewer_id
