from datetime import datetime
from typing import Any
from uuid import UUID

from ninja import Query, Router

from audit.ledger.reading import EventFilter, find_events, note_of
from memory.api.base import ApiRequest, Listing, Output, Paging
from memory.models import Event

router = Router(tags=["Ledger"])


class EventOut(Output):
    id: UUID
    at: datetime
    action: str
    actor: str | None
    scope: str
    claim_id: UUID | None
    subject_id: UUID | None
    details: dict[str, Any]
    note: str | None

    @classmethod
    def of(cls, event: Event) -> "EventOut":
        return cls(
            id=event.uid,
            at=event.created_at,
            action=event.action,
            actor=event.actor and event.actor.name,
            scope=event.scope.key,
            claim_id=event.claim_id,
            subject_id=event.subject_id,
            details=event.details,
            note=note_of(event) or None,
        )


class EventQuery(EventFilter, Paging):
    pass


@router.get("/events", response=Listing[EventOut])
def list_events(request: ApiRequest, query: Query[EventQuery]) -> Listing[EventOut]:
    """For auditors, oldest first. `actor` is null for what HaroCue did by itself."""
    return Listing.of(find_events(request.access, query), query, EventOut.of)
