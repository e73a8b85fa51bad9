"""Erasing evidence by itself: on request, or because its time ran out."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone

from approvals.candidates.erasing import erase_mentions, erase_quotes_of
from approvals.models import Candidate
from audit.erasure.storage import scrub_after_commit
from memory.access import Access, Right
from memory.claims.erasing import erase_evidence
from memory.models import Account, Evidence
from memory.scopes.tree import lock_scopes

EXPIRED_AT_A_TIME = 200


@transaction.atomic
def delete_evidence(evidence_id: UUID, *, actor: Account) -> None:
    """The quotes that went along to other scopes go with it."""
    evidence = Access(actor).get(Evidence.objects.all(), evidence_id, Right.ERASE)
    ids = newest = {evidence.pk}
    while newest := set(Evidence.objects.filter(excerpt_of__in=newest).values_list("pk", flat=True)):
        ids = ids | newest
    _erase(ids, actor=actor)


def erase_expired_evidence() -> None:
    """It stopped supporting anything at the instant that it expired. This only takes the words away."""
    expired = Evidence.objects.filter(expires_at__lte=timezone.now(), erased_at=None).values_list("pk", flat=True)
    while ids := set(expired[:EXPIRED_AT_A_TIME]):
        with transaction.atomic():
            _erase(ids, actor=None)


def _erase(ids: set[UUID], *, actor: Account | None) -> None:
    evidence = Evidence.objects.filter(pk__in=ids)
    homes = set(evidence.values_list("scope", flat=True))
    citing = Candidate.objects.filter(exhibits__evidence__in=ids).values_list("scope", flat=True)
    lock_scopes(*homes, *citing.distinct())
    erase_quotes_of(evidence)
    erase_evidence(evidence, actor=actor)
    erase_mentions(ids, Candidate.objects.filter(scope__in=homes))
    scrub_after_commit()
