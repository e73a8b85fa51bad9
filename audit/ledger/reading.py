"""Looking through events, as the page, the API and the export all do."""

from uuid import UUID

from django.db.models import QuerySet
from pydantic import Field

from memory.access import Access, Right
from memory.inputs import Input, Key, Label, Moment
from memory.models import Event
from memory.scopes import within


class EventFilter(Input):
    scope: Key | None = Field(None, description="This scope and the visible ones below it.")
    claim_id: UUID | None = None
    subject_id: UUID | None = Field(None, description="The candidate, lane, account or other row that it is about.")
    action: Label | None = Field(None, description="One action, such as `claim.written`, or a family, such as `claim`.")
    actor: Label | None = None
    since: Moment | None = None
    until: Moment | None = Field(None, description="Events from this instant on are left out.")


def find_events(access: Access, wanted: EventFilter) -> QuerySet[Event]:
    access.require_anywhere(Right.AUDIT)
    events = within(access.restrict(Event.objects.all(), Right.AUDIT), access, wanted.scope)
    is_family = "." not in (wanted.action or ".")
    lookups = {
        "claim_id": wanted.claim_id,
        "subject_id": wanted.subject_id,
        "action__startswith" if is_family else "action": f"{wanted.action}." if is_family else wanted.action,
        "actor__name": wanted.actor,
        "created_at__gte": wanted.since,
        "created_at__lt": wanted.until,
    }
    given = {lookup: value for lookup, value in lookups.items() if value}
    return events.filter(**given).select_related("actor", "scope", "note")


def note_of(event: Event) -> str:
    """Empty if it had none, or the note was erased."""
    return event.note.text if hasattr(event, "note") else ""
