"""An org's claim that only one project has recalled for 90 days belongs in that project."""

import logging
from datetime import timedelta
from uuid import UUID

from django.db.models import Exists, OuterRef, Subquery
from django.utils import timezone

from approvals.revisions import narrow
from memory.access import Access, Right
from memory.errors import StaleError
from memory.models import Claim, Exposure, Scope
from memory.models.claims import ClaimQuerySet, is_served
from memory.policy import policy_for
from memory.scopes import find_scope

logger = logging.getLogger(__name__)

WATCHED_FOR = timedelta(days=90)


def narrowable(claims: ClaimQuerySet) -> ClaimQuerySet:
    """Each with `only_project`, the key of the project that recalls it."""
    since = timezone.now() - WATCHED_FOR
    recent = Exposure.objects.filter(claim=OuterRef("pk"), recall__created_at__gte=since)
    a_project = recent.filter(recall__scope__kind=Scope.Kind.PROJECT).values("recall__scope__key")[:1]
    return (
        claims.filter(is_served(), scope__kind=Scope.Kind.ORG, created_at__lte=since)
        .annotate(only_project=Subquery(a_project))
        .filter(~Exists(recent.exclude(recall__scope__key=OuterRef("only_project"))), only_project__isnull=False)
    )


def offers_for(access: Access) -> ClaimQuerySet:
    return narrowable(access.restrict(access.claims(), Right.DECIDE)).select_related("scope")


def offer_on(claim_id: UUID) -> str | None:
    return narrowable(Claim.objects.filter(pk=claim_id)).values_list("only_project", flat=True).first()


def narrow_automatically() -> None:
    for org in Scope.objects.filter(kind=Scope.Kind.ORG):
        if not policy_for(org).auto_narrow:
            continue
        for claim in narrowable(Claim.objects.filter(scope=org).with_status().annotate(served=is_served())):
            try:
                if not claim.is_replaced:
                    narrow(claim, find_scope(claim.only_project), actor=None)
            except StaleError:
                logger.info("Claim %s could not be narrowed, and stays on offer", claim.pk)
