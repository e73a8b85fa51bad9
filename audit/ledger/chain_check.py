"""Checks that the events and notes are the ones that were written, in the order in which they were sealed."""

from collections.abc import Iterator

from django.db.models import Count, QuerySet

from audit.ledger.checkpoints import Checkpoint
from audit.ledger.faults import Advance, Fault, make_fault
from audit.ledger.reading import get_note
from audit.ledger.sealing import BATCH, Head, find_unsealed, get_head
from audit.messages import faults as messages
from audit.models import Seal
from memory.core.digests import digest
from memory.core.messages import MessageType
from memory.events import digest_event, digest_note_erasure
from memory.models import Event


def find_chain_faults(checkpoint: Checkpoint | None, advance: Advance) -> Iterator[Fault]:
    """Only the first is to be trusted, since every later link hangs on it."""
    # Fixed first, so that an event which is sealed meanwhile is in the second group.
    waiting_from = find_unsealed().order_by("pk").values_list("pk", flat=True).first()
    size = get_head().size
    yield from _find_sealed_faults(size, checkpoint, advance)
    if waiting_from is not None:
        yield from _find_unsealed_faults(
            Event.objects.filter(pk__gte=waiting_from).exclude(seal__position__lte=size), advance
        )
    for uid in Event.objects.values("uid").annotate(copies=Count("pk")).filter(copies__gt=1).values_list("uid")[:1]:
        yield _make_event_fault(Event.objects.filter(uid=uid[0]).latest("pk"), messages.EVENT_COPIED)


def _find_sealed_faults(size: int, checkpoint: Checkpoint | None, advance: Advance) -> Iterator[Fault]:
    head = Head()
    is_reached = checkpoint is None or checkpoint.head == head.hash
    while seals := list(Seal.objects.filter(position__gt=head.size, position__lte=size).order_by("position")[:BATCH]):
        events = Event.objects.select_related("note").in_bulk([seal.event_id for seal in seals])
        for seal in seals:
            if seal.position != head.size + 1 or seal.event_id not in events:
                yield make_fault(
                    messages.EVENT_REMOVED if seal.position == head.size + 1 else messages.SEAL_REMOVED,
                    position=head.size + 1,
                )
                return
            event = events[seal.event_id]
            head = head.after(event)
            if message := _check_event(event) or (head.hash != seal.hash and messages.EVENT_MOVED):
                yield _make_event_fault(event, message, head.size)
            if checkpoint and head.hash == checkpoint.head:
                is_reached = True
            elif checkpoint and head.size == checkpoint.size:
                yield make_fault(messages.REWRITTEN, position=head.size, time=checkpoint.signed_at)
        advance(len(seals))
    if checkpoint and not is_reached:
        message = messages.CUT_OR_REWRITTEN if checkpoint.size is None else messages.CUT
        yield make_fault(message, position=head.size + 1, time=checkpoint.signed_at, size=checkpoint.size)


def _find_unsealed_faults(waiting: QuerySet[Event], advance: Advance) -> Iterator[Fault]:
    done_id = 0
    while events := list(waiting.filter(pk__gt=done_id).select_related("note").order_by("pk")[:BATCH]):
        yield from (_make_event_fault(event, message) for event in events if (message := _check_event(event)))
        advance(len(events))
        if len(events) < BATCH:
            return
        done_id = events[-1].pk


def _check_event(event: Event) -> MessageType | None:
    if event.digest != digest_event(event):
        return messages.EVENT_EDITED
    recorded = event.details.get("note_digest")
    if note := get_note(event):
        return None if digest("note", note) == recorded else messages.NOTE_EDITED
    was_forgotten = hasattr(event, "note") and event.note.erasure_digest == digest_note_erasure(event.pk)
    return messages.NOTE_REMOVED if recorded and not was_forgotten else None


def _make_event_fault(event: Event, message: MessageType, position: int | None = None) -> Fault:
    named = f"{event.uid} ({event.action}, {event.created_at.isoformat(timespec='seconds')})"
    return make_fault(message, event.scope_id, position, event=named)
