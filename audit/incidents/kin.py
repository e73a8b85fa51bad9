"""The claims that may share a claim's fault: those of its batch, and those that cite one of its sources."""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import Q, QuerySet

from memory.models import Citation, Claim


def batch_of(claim: Claim) -> QuerySet[Claim]:
    return _others(claim).filter(writer=claim.writer_id, pipeline=claim.pipeline)


def sharing_a_source(claim: Claim) -> QuerySet[Claim]:
    """Callers choose the ids of sources, so another org's "mail-9" is another source."""
    citing = Citation.objects.filter(evidence__source_id__in=sources_of([claim.pk])).values("claim")
    in_org = Q(scope__org=claim.scope.org_id) | Q(writer=claim.writer_id)
    return _others(claim).filter(in_org, pk__in=citing)


def sources_of(claim_ids: Iterable[UUID]) -> set[str]:
    citations = Citation.objects.filter(claim__in=claim_ids).exclude(evidence__source_id="")
    return set(citations.values_list("evidence__source_id", flat=True))


def _others(claim: Claim) -> QuerySet[Claim]:
    return Claim.objects.filter(forgotten_at=None).exclude(pk=claim.pk)
