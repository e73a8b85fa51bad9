"""The record of changes. An event type is declared beside the change that it records; no other can be written."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC
from typing import Any
from uuid import UUID

from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection
from django.db.models import QuerySet
from django_stubs_ext import StrOrPromise

from memory.core.digests import digest
from memory.models import Account, Event, Note
from memory.wording.secrets import mask_secrets

EVENT_TYPES: dict[str, "EventType"] = {}


@dataclass(frozen=True)
class EventType:
    action: str
    label: StrOrPromise

    def __post_init__(self) -> None:
        if EVENT_TYPES.setdefault(self.action, self) is not self:
            raise ValueError(f"The event type {self.action} is declared twice.")

    def record(
        self,
        *,
        actor: Account | None,
        scope_id: UUID,
        claim_id: UUID | None = None,
        subject_id: UUID | None = None,
        note: str = "",
        **details: Any,
    ) -> Event:
        """`details` takes ids, codes and digests. Free text goes in `note`, which can be erased."""
        note = mask_secrets(note.strip())
        if note:
            details["note_digest"] = digest("note", note)
        event = self.draft(actor=actor, scope_id=scope_id, claim_id=claim_id, subject_id=subject_id, **details)
        event.save(force_insert=True)
        if note:
            Note.objects.create(event=event, text=note)
        return event

    def record_each(self, changes: Iterable[dict[str, Any]]) -> None:
        """One event for each set of `draft`'s arguments, in few queries."""
        Event.objects.bulk_create([self.draft(**change) for change in changes], batch_size=1_000)

    def draft(
        self,
        *,
        actor: Account | None,
        scope_id: UUID,
        claim_id: UUID | None = None,
        subject_id: UUID | None = None,
        **details: Any,
    ) -> Event:
        """An unsaved event, for a change that saves many at once."""
        if not connection.in_atomic_block:
            raise RuntimeError("An event belongs in the transaction of its change.")
        if actor and actor.acting_for:
            details["on_behalf_of"] = actor.acting_for.pk
        if actor and actor.link_id:
            details["link_id"] = actor.link_id
        event = Event(
            action=self.action,
            actor=actor,
            scope_id=scope_id,
            claim_id=claim_id,
            subject_id=subject_id,
            details=details,
        )
        event.digest = digest_event(event)
        return event


def erase_notes(notes: QuerySet[Note]) -> None:
    ids = notes.exclude(text="").values_list("pk", flat=True)
    erased = [Note(pk=pk, text="", erasure_digest=digest_note_erasure(pk)) for pk in ids]
    Note.objects.bulk_update(erased, ["text", "erasure_digest"], batch_size=200)


def digest_note_erasure(event_id: int) -> str:
    return digest("note erased", event_id)


def list_event_content(event: Event) -> list[Any]:
    """All that an event says, as JSON values that are the same before saving and after, in either database."""
    ids = [pk and str(pk) for pk in (event.actor_id, event.scope_id, event.claim_id, event.subject_id)]
    details = json.loads(json.dumps(event.details, cls=DjangoJSONEncoder), parse_float=_parse_number)
    at = event.created_at.astimezone(UTC).isoformat(timespec="microseconds")
    return [str(event.uid), at, event.action, *ids, details]


def digest_event(event: Event) -> str:
    return digest("event", *list_event_content(event))


def _parse_number(written: str) -> float:
    """PostgreSQL gives -0.0 back as 0.0, and 1e+16 as an integer."""
    number = float(written)
    return int(number) if number.is_integer() else number
