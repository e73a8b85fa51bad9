from django.db import models

from approvals.models.decisions import Action, Decision
from memory.models.base import ReversibleRecord


class Lease(models.Model):
    """Who has a card open. It steers other reviewers to other cards, and forbids them nothing."""

    item_id = models.UUIDField(primary_key=True, help_text="The candidate, spot check or second review.")
    holder = models.ForeignKey("memory.Account", models.PROTECT, related_name="+")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"lease on {self.item_id}"


class SecondReview(ReversibleRecord):
    """A decision that is put, blind, to another reviewer. The answer is measured and changes nothing."""

    decision = models.OneToOneField(Decision, models.PROTECT, related_name="second_review")
    scope = models.ForeignKey(
        "memory.Scope", models.PROTECT, related_name="+", help_text="Where the candidate was before the decision."
    )
    reviewer = models.ForeignKey("memory.Account", models.PROTECT, null=True, related_name="+")
    action = models.CharField(max_length=20, choices=Action, blank=True)
    answered_at = models.DateTimeField(null=True, db_index=True)
    agreed = models.BooleanField(null=True, help_text="Both chose the same action. Null until it is answered.")
