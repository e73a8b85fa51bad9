"""Taking events and checkpoints out of the ledger, which is itself on record."""

import json
from collections.abc import Iterator
from itertools import chain
from typing import Any, Literal

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from audit.ledger.checkpoints import Checkpoint, make_checkpoint
from audit.ledger.reading import EventFilter, EventOut, find_events, list_audited_scopes
from memory.access import Access, Right
from memory.core.paging import fetch_page
from memory.core.spreadsheets import write_csv_lines
from memory.events import EventType
from memory.exports import Download
from memory.models import Account, Event
from memory.scopes.tree import GLOBAL, find_scope

LEDGER_EXPORTED = EventType("ledger.exported", _("Events exported"))
CHECKPOINT_SIGNED = EventType("ledger.checkpoint_signed", _("Checkpoint signed"))

BATCH = 1_000


class EventExport(EventFilter):
    format: Literal["csv", "jsonl"] = "csv"


def export_events(wanted: EventExport, *, actor: Account) -> Download:
    """The event is written before the first line, so a download that breaks off is on record too."""
    access = Access(actor)
    now = timezone.now()
    events = _read_in_batches(find_events(access, wanted).filter(created_at__lte=now))
    typed = {"scope", "action", "actor"}  # free text, which no event may hold
    asked = wanted.model_dump(mode="json", exclude=typed, exclude_none=True)
    with transaction.atomic():
        for scope in list_audited_scopes(access, wanted.scope):
            LEDGER_EXPORTED.record(actor=actor, scope_id=scope.pk, asked=asked)
    name = f"harocue-events-{now:%Y-%m-%d}.{wanted.format}"
    if wanted.format == "jsonl":
        return Download(name, "application/x-ndjson", (f"{event.model_dump_json()}\n" for event in events))
    return Download(name, "text/csv", write_csv_lines(chain([EventOut.model_fields], map(_build_cells, events))))


def issue_checkpoint(*, actor: Account) -> Checkpoint:
    """The chain's length counts every org's events, so only an auditor of `global` is told it."""
    access = Access(actor)
    access.require_anywhere(Right.AUDIT)
    with transaction.atomic():
        for scope in list_audited_scopes(access):
            CHECKPOINT_SIGNED.record(actor=actor, scope_id=scope.pk)
    return make_checkpoint(with_size=access.may(Right.AUDIT, find_scope(GLOBAL)))


def _read_in_batches(events: QuerySet[Event]) -> Iterator[EventOut]:
    page = fetch_page(events, limit=BATCH)
    yield from map(EventOut.of, page.items)
    while page.next:
        page = fetch_page(events, page.next, BATCH)
        yield from map(EventOut.of, page.items)


def _build_cells(event: EventOut) -> list[Any]:
    return list((dict(event) | {"details": json.dumps(event.details, sort_keys=True)}).values())
