"""Checks each piece of evidence against its signatures, or against the event of its erasure."""

from collections.abc import Iterator

from audit.ledger.faults import Advance, Fault, make_fault, open_snapshot
from audit.messages import faults as messages
from memory.claims.erasing import EVIDENCE_ERASED
from memory.models import Event, Evidence
from memory.models.signatures import matches_signature

BATCH = 200


def find_evidence_faults(advance: Advance) -> Iterator[Fault]:
    remaining = Evidence.objects.order_by("pk")
    while True:
        with open_snapshot():
            batch = list(remaining[:BATCH])
            about_them = Event.objects.filter(subject_id__in=[each.pk for each in batch])
            actions = set(about_them.values_list("subject_id", "action"))
        for evidence in batch:
            if not _is_intact(evidence, was_erased=(evidence.pk, EVIDENCE_ERASED.action) in actions):
                yield make_fault(messages.EVIDENCE_CHANGED, evidence.scope_id, evidence=evidence.pk)
        advance(len(batch))
        if len(batch) < BATCH:
            return
        remaining = Evidence.objects.order_by("pk").filter(pk__gt=batch[-1].pk)


def _is_intact(evidence: Evidence, *, was_erased: bool) -> bool:
    is_empty = evidence.erased_at is not None and not evidence.text
    return matches_signature(evidence) and (is_empty if was_erased else matches_signature(evidence, "text_signature"))
