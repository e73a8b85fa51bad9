"""The claims that may share a claim's fault: those of its batch, and those that cite one of its sources."""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import Q, QuerySet

from memory.models import Citation, Claim


def find_batch(claim: Claim) -> QuerySet[Claim]:
    return _find_other_claims(claim).filter(writer=claim.writer_id, pipeline=claim.pipeline)


def find_same_source(claim: Claim) -> QuerySet[Claim]:
    """Return the org's other claims that cite one of this claim's sources. Source ids are unique only in an org."""
    citing = Citation.objects.filter(evidence__source_id__in=list_source_ids([claim.pk])).values("claim")
    in_org = Q(scope__org=claim.scope.org_id) | Q(writer=claim.writer_id)
    return _find_other_claims(claim).filter(in_org, pk__in=citing)


def list_source_ids(claim_ids: Iterable[UUID]) -> set[str]:
    citations = Citation.objects.filter(claim__in=claim_ids).exclude(evidence__source_id="")
    return set(citations.values_list("evidence__source_id", flat=True))


def _find_other_claims(claim: Claim) -> QuerySet[Claim]:
    return Claim.objects.filter(forgotten_at=None).exclude(pk=claim.pk)
