"""Are the events the ones that were written, and in the order in which they were sealed?"""

from collections.abc import Iterator

from django.db.models import Count, QuerySet
from django.utils.translation import gettext_noop

from audit.ledger.checkpoints import Checkpoint
from audit.ledger.faults import Advance, Fault, fault
from audit.ledger.reading import note_of
from audit.ledger.sealing import BATCH, Head, current_head, unsealed
from audit.models import Seal
from memory.core.digests import digest
from memory.events import event_digest
from memory.models import Event

EDITED = gettext_noop("Event %(event)s was edited or forged, or the digest key is not the one that wrote it.")
NOTE_EDITED = gettext_noop("The note of event %(event)s was edited.")
MOVED = gettext_noop("Event %(event)s does not match its seal: events were reordered, or the seal was changed.")
REMOVED = gettext_noop("A sealed event was removed.")
SEAL_REMOVED = gettext_noop("A seal was removed from the chain.")
COPIED = gettext_noop("Event %(event)s is in the ledger more than once.")
CUT = gettext_noop("The ledger was cut short: the checkpoint of %(time)s holds %(size)s events.")
REWRITTEN = gettext_noop("The chain was rewritten here or earlier: it differs from the checkpoint of %(time)s.")
CUT_OR_REWRITTEN = gettext_noop("The ledger was cut short or rewritten: it never reaches the checkpoint of %(time)s.")


def chain_faults(checkpoint: Checkpoint | None, advance: Advance) -> Iterator[Fault]:
    """Only the first is to be trusted, since every later link hangs on it."""
    # Fixed first, so that an event which is sealed meanwhile is in the second group.
    waiting_from = unsealed().order_by("pk").values_list("pk", flat=True).first()
    size = current_head().size
    yield from _sealed_faults(size, checkpoint, advance)
    if waiting_from is not None:
        yield from _waiting_faults(
            Event.objects.filter(pk__gte=waiting_from).exclude(seal__position__lte=size), advance
        )
    for uid in Event.objects.values("uid").annotate(copies=Count("pk")).filter(copies__gt=1).values_list("uid")[:1]:
        yield _about(Event.objects.filter(uid=uid[0]).latest("pk"), COPIED)


def _sealed_faults(size: int, checkpoint: Checkpoint | None, advance: Advance) -> Iterator[Fault]:
    head = Head()
    is_reached = checkpoint is None or checkpoint.head == head.hash
    while seals := list(Seal.objects.filter(position__gt=head.size, position__lte=size).order_by("position")[:BATCH]):
        events = Event.objects.select_related("note").in_bulk([seal.event_id for seal in seals])
        for seal in seals:
            if seal.position != head.size + 1 or seal.event_id not in events:
                yield fault(REMOVED if seal.position == head.size + 1 else SEAL_REMOVED, position=head.size + 1)
                return
            event = events[seal.event_id]
            head = head.after(event)
            if template := _forgery(event) or (head.hash != seal.hash and MOVED):
                yield _about(event, template, head.size)
            if checkpoint and head.hash == checkpoint.head:
                is_reached = True
            elif checkpoint and head.size == checkpoint.size:
                yield fault(REWRITTEN, position=head.size, time=checkpoint.signed_at)
        advance(len(seals))
    if checkpoint and not is_reached:
        template = CUT_OR_REWRITTEN if checkpoint.size is None else CUT
        yield fault(template, position=head.size + 1, time=checkpoint.signed_at, size=checkpoint.size)


def _waiting_faults(waiting: QuerySet[Event], advance: Advance) -> Iterator[Fault]:
    done_id = 0
    while events := list(waiting.filter(pk__gt=done_id).select_related("note").order_by("pk")[:BATCH]):
        yield from (_about(event, template) for event in events if (template := _forgery(event)))
        advance(len(events))
        if len(events) < BATCH:
            return
        done_id = events[-1].pk


def _forgery(event: Event) -> str:
    if event.digest != event_digest(event):
        return EDITED
    note = note_of(event)
    return NOTE_EDITED if note and digest("note", note) != event.details.get("note_digest") else ""


def _about(event: Event, template: str, position: int | None = None) -> Fault:
    named = f"{event.uid} ({event.action}, {event.created_at.isoformat(timespec='seconds')})"
    return fault(template, event.scope_id, position, event=named)
