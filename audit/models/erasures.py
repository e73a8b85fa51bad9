from django.db import models
from django.utils.translation import gettext_lazy as _

from memory.events import EventType
from memory.models.base import Record

ERASURE_STARTED = EventType("erasure.started", _("Forgetting began"))
ERASURE_FINISHED = EventType("erasure.finished", _("Forgetting finished"))


class Erasure(Record):
    """Memory that is out of service and not yet erased everywhere. The row is deleted once it is."""

    actor = models.ForeignKey(
        "memory.Account", models.PROTECT, null=True, related_name="+", help_text="None for the retention policy."
    )
    scope = models.ForeignKey("memory.Scope", models.PROTECT, related_name="+")
    is_clearing = models.BooleanField(help_text="All that the scope held by then goes too.")
    claim_ids = models.JSONField()
    candidate_ids = models.JSONField()
    due_at = models.DateTimeField(help_text="No worker takes it before then.")
