"""An org's claim that only one project has recalled for 90 days belongs in that project."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, Subquery
from django.utils import timezone

from memory.access import Access, Right
from memory.models import Exposure, Scope
from memory.models.claims import ClaimQuerySet, is_served

WATCHED_FOR = timedelta(days=90)
LATELY_SERVED = 500


def narrowable(claims: ClaimQuerySet) -> ClaimQuerySet:
    """Each with `only_project`, the key of the project that recalls it."""
    since = timezone.now() - WATCHED_FOR
    recent = Exposure.objects.filter(claim=OuterRef("pk"), recall__created_at__gte=since)
    a_project = recent.filter(recall__scope__kind=Scope.Kind.PROJECT).values("recall__scope__key")[:1]
    old = claims.filter(is_served(), scope__kind=Scope.Kind.ORG, created_at__lte=since)
    recalled = old.annotate(only_project=Subquery(a_project))  # type: ignore[no-redef]
    elsewhere = recent.exclude(recall__scope__key=OuterRef("only_project"))
    return recalled.filter(~Exists(elsewhere), Q(only_project__isnull=False))


def offers_among(claims: ClaimQuerySet, access: Access) -> ClaimQuerySet:
    return narrowable(access.restrict(claims, Right.DECIDE)).select_related("scope")


def any_served_lately(offers: ClaimQuerySet, access: Access) -> bool:
    """For a hint on a page: to be sure that there is no offer at all, every old claim would have to be read."""
    if not access.scopes(Right.DECIDE).filter(kind=Scope.Kind.ORG).exists():
        return False
    latest = access.restrict(Exposure.objects.order_by("-pk"), Right.DECIDE, field="recall__scope")
    return offers.filter(pk__in=set(latest.values_list("claim", flat=True)[:LATELY_SERVED])).exists()
