from typing import Self

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from memory.models import Mark
from memory.models.base import Record


class RemovalRequestQuerySet(models.QuerySet["RemovalRequest"]):
    def open(self) -> Self:
        """Undecided, and not overtaken by another retraction or an erasure."""
        marks = Mark.objects.filter(claim=models.OuterRef("claim"), kind=Mark.Kind.RETRACTED, lifted_at=None)
        return self.filter(Q(by_person=True) | ~models.Exists(marks), answer="", claim__forgotten_at=None)


class RemovalRequest(Record):
    """A request to remove a claim. An agent's waits for a reviewer; the person's own waits for them to confirm it."""

    class Answer(models.TextChoices):
        REMOVE = "remove", _("Remove")
        KEEP = "keep", _("Keep")

    claim = models.ForeignKey("memory.Claim", models.PROTECT, related_name="removal_requests")
    requester = models.ForeignKey("memory.Account", models.PROTECT, related_name="+")
    event = models.ForeignKey("memory.Event", models.PROTECT, related_name="+", help_text="Its note is the reason.")
    by_person = models.BooleanField(default=False, help_text="They asked in a relayed chat; the claim is out of use.")
    evidence = models.ForeignKey(
        "memory.Evidence", models.PROTECT, null=True, related_name="+", help_text="The chat message that asked."
    )
    clears_scope = models.BooleanField(default=False, help_text="The person asked for everything to go.")
    answer = models.CharField(max_length=10, choices=Answer, blank=True)
    answered_by = models.ForeignKey("memory.Account", models.PROTECT, null=True, related_name="+")
    answered_at = models.DateTimeField(null=True)

    objects = RemovalRequestQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["created_at", "id"], condition=Q(answer=""), name="open_removal_requests"),
            models.Index(
                fields=["answered_at"], condition=Q(by_person=True, answer="remove"), name="confirmed_removals"
            ),
        ]
