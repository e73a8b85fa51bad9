from typing import Self

from django.db import models
from django.utils.translation import gettext_lazy as _

from memory.models import Evidence, Scope
from memory.models.base import Record
from memory.scopes.tree import list_lineage_keys


class RuleQuerySet(models.QuerySet["Rule"]):
    def live_in(self, *scopes: Scope) -> Self:
        return self.filter(
            scope__key__in={key for each in scopes for key in list_lineage_keys(each.key)}, lifted_at=None
        )


class Rule(Record):
    """What an incident taught the gates: a marked source, a distrusted speaker, or a phrase or domain to look for."""

    class Kind(models.TextChoices):
        PHRASE = "phrase", _("Phrase")
        DOMAIN = "domain", _("Domain")
        SOURCE = "source", _("Source")
        SPEAKER = "speaker", _("Speaker")

    class Effect(models.TextChoices):
        DOUBT = "doubt", _("Gives a doubt")
        REJECT = "reject", _("Rejects")
        NO_GROUND = "no_ground", _("Not counted as evidence")

    scope = models.ForeignKey("memory.Scope", models.PROTECT, related_name="rules")
    kind = models.CharField(max_length=10, choices=Kind)
    effect = models.CharField(max_length=10, choices=Effect)
    value = models.TextField(help_text="For a phrase, only a keyed digest, since its words may be forgotten later.")
    words = models.PositiveSmallIntegerField(default=0, help_text="The length of a phrase.")
    cause_id = models.UUIDField(db_index=True, help_text="The incident behind it.")
    author = models.ForeignKey("memory.Account", models.PROTECT, related_name="+")
    lifted_at = models.DateTimeField(null=True)

    objects = RuleQuerySet.as_manager()

    def distrusts(self, evidence: Evidence) -> bool:
        return self.kind == self.Kind.SPEAKER and evidence.speaker.strip().casefold() == self.value.strip().casefold()
