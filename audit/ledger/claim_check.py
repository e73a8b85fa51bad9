"""Checks the claims, their citations and their marks against the events."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from uuid import UUID

from django.db.models import Exists, OuterRef, Prefetch, Q
from django.utils import timezone

from audit.ledger.faults import Advance, Fault, make_fault, open_snapshot
from audit.messages import faults as messages
from audit.models import Erasure
from audit.models.erasures import ERASURE_FINISHED, ERASURE_STARTED
from memory.claims.changes import CLAIM_WRITTEN, MARK_LIFTED, digest_citations, digest_claim, digest_mark
from memory.claims.erasing import CLAIM_FORGOTTEN
from memory.core.messages import MessageType
from memory.models import Citation, Claim, Event, Mark

BATCH = 500
FORGOTTEN = CLAIM_FORGOTTEN.action
VOUCHING = Q(details__has_any_keys=["digest", "mark_id"])
CITATIONS = Prefetch("citations", Citation.objects.select_related("evidence").defer("evidence__text"))


def find_claim_faults(advance: Advance) -> Iterator[Fault]:
    remaining = Claim.objects.order_by("pk")
    while True:
        events: defaultdict[UUID | None, list[Event]] = defaultdict(list)
        marks: defaultdict[UUID, list[Mark]] = defaultdict(list)
        with open_snapshot():
            claims = list(remaining.prefetch_related(CITATIONS)[:BATCH])
            ids = [claim.pk for claim in claims]
            for event in Event.objects.filter(VOUCHING, claim_id__in=ids).order_by("pk"):
                events[event.claim_id].append(event)
            under_way = _list_running_erasures()
            for mark in Mark.objects.filter(claim__in=ids):
                marks[mark.claim_id].append(mark)
        for claim in claims:
            told = events[claim.pk]
            if message := _check_claim(claim, told, under_way) or (
                not _marks_agree(marks[claim.pk], told) and messages.CLAIM_MARKS_CHANGED
            ):
                yield make_fault(message, told[0].scope_id if told else claim.scope_id, claim=claim.pk)
        advance(len(claims))
        if len(claims) < BATCH:
            break
        remaining = Claim.objects.order_by("pk").filter(pk__gt=ids[-1])
    gone = Event.objects.filter(~Exists(Claim.objects.filter(pk=OuterRef("claim_id"))), action=CLAIM_WRITTEN.action)
    for claim_id, scope_id in gone.values_list("claim_id", "scope")[:BATCH]:
        yield make_fault(messages.CLAIM_REMOVED, scope_id, claim=claim_id)


def _list_running_erasures() -> set[datetime]:
    """The times at which they began. A claim is marked forgotten then, and gets its own event once it is erased."""
    finished = Event.objects.filter(action=ERASURE_FINISHED.action, subject_id=OuterRef("subject_id"))
    started = Event.objects.filter(~Exists(finished), subject_id__in=Erasure.objects.values("pk"))
    return {datetime.fromisoformat(event.details["at"]) for event in started.filter(action=ERASURE_STARTED.action)}


def _check_claim(claim: Claim, events: list[Event], under_way: set[datetime]) -> MessageType | None:
    actions = {event.action for event in events}
    if CLAIM_WRITTEN.action not in actions:
        return messages.CLAIM_ADDED
    if FORGOTTEN in actions and (claim.text or claim.forgotten_at is None):
        return messages.CLAIM_NOT_FORGOTTEN
    if claim.forgotten_at and FORGOTTEN not in actions and claim.forgotten_at not in under_way:
        return messages.CLAIM_WRONGLY_FORGOTTEN
    digests = [event.details["digest"] for event in events if "digest" in event.details]
    if digests[-1] != digest_claim(claim):
        return messages.CLAIM_CHANGED
    return None if _citations_agree(claim) else messages.CITATIONS_CHANGED


def _citations_agree(claim: Claim) -> bool:
    """They are the spans that it was written with, and each is readable for as long as its evidence is."""
    citations, now = claim.citations.all(), timezone.now()
    for citation in citations if claim.forgotten_at is None else ():
        until = citation.readable_until
        if not (until and until <= now if citation.evidence.erased_at else until == citation.evidence.expires_at):
            return False
    return claim.citations_digest == digest_citations(claim.pk, citations)


def _marks_agree(marks: list[Mark], events: list[Event]) -> bool:
    made = [event for event in events if "mark_digest" in event.details]
    lifted_by = {event.details["mark_id"]: event.created_at for event in events if event.action == MARK_LIFTED.action}
    for mark in marks:
        told = lifted_by.get(str(mark.pk))
        if (mark.lifted_at is None) != (told is None) or (mark.lifted_at and told and mark.lifted_at > told):
            return False
    return {digest_mark(mark) for mark in marks} == {event.details["mark_digest"] for event in made}
