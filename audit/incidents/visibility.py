"""Which incidents an account may see: those in scopes where it may quarantine."""

from typing import Literal
from uuid import UUID

from django.db.models import QuerySet
from pydantic import Field

from audit.models import Incident
from memory.access import Access, Right
from memory.core.inputs import Input, Key, Label
from memory.models import Event
from memory.models.claims import ClaimQuerySet
from memory.scopes.tree import filter_within


class IncidentFilter(Input):
    scope: Key | None = None
    state: Literal["open", "settled"] | None = None
    writer: Label | None = None
    claim_id: UUID | None = Field(None, description="Only the incidents that hold this claim.")


def find_incidents(access: Access, wanted: IncidentFilter) -> QuerySet[Incident]:
    incidents = filter_within(access.restrict(_query_incidents(), Right.QUARANTINE), access, wanted.scope)
    if wanted.state:
        incidents = incidents.filter(settled_at__isnull=wanted.state == "open")
    if wanted.claim_id:
        incidents = incidents.filter(claims__in=find_traceable_claims(access).filter(pk=wanted.claim_id).values("pk"))
    return incidents.filter(writer__name=wanted.writer) if wanted.writer else incidents


def get_incident(access: Access, incident_id: UUID, right: Right = Right.QUARANTINE) -> Incident:
    return access.get(_query_incidents(), incident_id, right)


def find_traceable_claims(access: Access) -> ClaimQuerySet:
    """The claims that a trace may show to this account."""
    return access.restrict(access.claims(), Right.QUARANTINE).select_related("scope", "writer", "approver")


def list_incident_events(access: Access, incident: Incident) -> list[Event]:
    """Return the incident's events that the account may see, without the marks on each claim."""
    events = Event.objects.filter(subject_id=incident.pk).exclude(action__startswith="claim.")
    return list(access.restrict(events, Right.QUARANTINE).select_related("actor", "scope", "note").order_by("pk"))


def _query_incidents() -> QuerySet[Incident]:
    return Incident.objects.select_related("scope", "writer", "opened_by", "settled_by")
