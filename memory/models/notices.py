from django.db import models
from django.utils.translation import gettext_lazy as _

from memory.models.base import Record
from memory.sentences import Sentence


class Notice(Record):
    """Something that a person is told. It names accounts and scopes, never memory text."""

    class Topic(models.TextChoices):
        ACCESS = "access", _("Changes of access")
        PROMOTION = "promotion", _("A lane is promoted")
        DEMOTION = "demotion", _("A lane is demoted")
        DIGEST = "digest", _("Daily digest of what has waited too long")
        INCIDENT = "incident", _("Incidents")
        SCORECARD = "scorecard", _("The monthly scorecard")

    recipient = models.ForeignKey("memory.Account", models.PROTECT, related_name="notices")
    topic = models.CharField(max_length=20, choices=Topic)
    template = models.TextField()
    values = models.JSONField(default=dict)
    path = models.CharField(max_length=1000, blank=True, help_text="The page to open.")
    read_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["recipient", "created_at"])]

    @property
    def sentence(self) -> Sentence:
        return Sentence(self.template, self.values)
