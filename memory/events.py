"""The record of changes. An event type is declared beside the change that it records; no other can be written."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db import connection
from django_stubs_ext import StrOrPromise

from memory.digests import digest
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
        if not connection.in_atomic_block:
            raise RuntimeError("An event belongs in the transaction of its change.")
        note = mask_secrets(note.strip())
        if note:
            details["note_digest"] = digest("note", note)
        event = Event.objects.create(
            action=self.action,
            actor=actor,
            scope_id=scope_id,
            claim_id=claim_id,
            subject_id=subject_id,
            details=details,
        )
        if note:
            Note.objects.create(event=event, text=note)
        return event
