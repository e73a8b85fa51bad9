"""An incident's events. Each names a claim, so that forgetting the claim erases its note."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from audit.models import Incident
from memory.core.digests import digest
from memory.events import EventType
from memory.models import Account, Claim

OPENED = EventType("incident.opened", _("Incident opened"))
WIDENED = EventType("incident.widened", _("More memories quarantined"))
RELEASED = EventType("incident.released", _("Memory released from quarantine"))
REFERRED = EventType("incident.referred", _("A trace reached this scope"))
EXPORTED = EventType("incident.exported", _("Report exported"))
SPREAD = EventType("incident.spread", _("Spread recorded"))
SETTLED = EventType("incident.settled", _("Incident settled"))


def digest_speaker(incident: Incident) -> str:
    return digest("speaker", incident.pk, incident.speaker)


def record(kind: EventType, incident: Incident, *, actor: Account, note: str = "", **details: Any) -> None:
    # Nothing would ever erase a note about a claim that is forgotten already.
    is_forgotten = Claim.objects.filter(pk=incident.claim_id, forgotten_at__isnull=False).exists()
    kind.record(
        actor=actor,
        scope_id=incident.scope_id,
        claim_id=incident.claim_id,
        subject_id=incident.pk,
        note="" if is_forgotten else note,
        **details,
    )
