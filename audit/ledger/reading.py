"""Looking through events, as the page, the API and the export all do."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Count, Min, OuterRef, Q, QuerySet, Subquery
from pydantic import Field

from audit.ledger.sealing import find_unsealed, get_recent_id
from memory.access import Access, Right
from memory.api.base import Output
from memory.core.inputs import Input, Key, Label, Moment
from memory.models import Event, Role, Scope
from memory.scopes.tree import filter_within, find_scope, list_lineage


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
    events = filter_within(access.restrict(Event.objects.all(), Right.AUDIT), access, wanted.scope)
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
    return events.filter(**given).select_related("actor", "scope", "note", "seal")


def get_note(event: Event) -> str:
    """Empty if it had none, or the note was erased."""
    return event.note.text if hasattr(event, "note") else ""


def get_person_acted_for(event: Event) -> str | None:
    """The key of the personal scope that a delegate acted for."""
    scope_id = event.details.get("on_behalf_of")
    if scope_id == str(event.scope_id):
        return event.scope.key
    return scope_id and Scope.objects.filter(pk=scope_id).values_list("key", flat=True).first()


class EventOut(Output):
    """Neither the row's id nor its place in the chain is shown, since both count other orgs' events."""

    id: UUID
    at: datetime
    action: str
    actor: str | None = Field(description="Null for what HaroCue did by itself.")
    on_behalf_of: str | None = Field(description="The personal scope that the actor, a delegate, acted for.")
    scope: str
    claim_id: UUID | None
    subject_id: UUID | None
    details: dict[str, Any]
    note: str | None
    seal: str | None = Field(description="Its hash in the chain; null while it waits for the sealer.")

    @classmethod
    def of(cls, event: Event) -> "EventOut":
        return cls(
            id=event.uid,
            at=event.created_at,
            action=event.action,
            actor=event.actor.name if event.actor else None,
            on_behalf_of=get_person_acted_for(event),
            scope=event.scope.key,
            claim_id=event.claim_id,
            subject_id=event.subject_id,
            details=event.details,
            note=get_note(event) or None,
            seal=event.seal.hash if hasattr(event, "seal") else None,
        )


def list_audited_scopes(access: Access, key: str | None = None) -> list[Scope]:
    """The widest scopes that the account audits within this one. What it does with the ledger is filed there."""
    if key and access.may(Right.AUDIT, named := find_scope(key)):
        # A personal scope that is not yet made has no row to point at.
        return [list_lineage(named)[1] if named._state.adding else named]
    held = {scope for role, scope in access.held if role == Role.AUDITOR and (not key or named.contains(scope))}
    return [scope for scope in held if not any(other != scope and other.contains(scope) for other in held)]


@dataclass(frozen=True)
class SealingBacklog:
    waiting: int
    oldest: datetime | None


def measure_backlog(access: Access) -> SealingBacklog:
    """The events that this account sees and that wait for the sealer's next pass."""
    access.require_anywhere(Right.AUDIT)
    # Asked of each of the few that wait. For a join, PostgreSQL would read every personal scope.
    audited = Subquery(access.scopes(Right.AUDIT).filter(pk=OuterRef("scope")).values("pk"))
    seen = Q(scope=audited)
    return SealingBacklog(
        **find_unsealed(get_recent_id()).aggregate(
            waiting=Count("pk", filter=seen), oldest=Min("created_at", filter=seen)
        )
    )
