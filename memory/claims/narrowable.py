"""Finding org claims that only one project has recalled for 90 days, which are offered for narrowing."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, Subquery
from django.utils import timezone

from memory.access import Access, Right
from memory.models import Exposure, Scope
from memory.models.claims import ClaimQuerySet, is_served

WATCHED_FOR = timedelta(days=90)
LATELY_SERVED = 500


def find_narrowable(claims: ClaimQuerySet) -> ClaimQuerySet:
    """The narrowable claims, each with `only_project`, the key of the project that recalls it."""
    since = timezone.now() - WATCHED_FOR
    recent = Exposure.objects.filter(claim=OuterRef("pk"), recall__created_at__gte=since)
    a_project = recent.filter(recall__scope__kind=Scope.Kind.PROJECT).values("recall__scope__key")[:1]
    old = claims.filter(is_served(), scope__kind=Scope.Kind.ORG, created_at__lte=since)
    recalled = old.annotate(only_project=Subquery(a_project))  # type: ignore[no-redef]
    elsewhere = recent.exclude(recall__scope__key=OuterRef("only_project"))
    return recalled.filter(~Exists(elsewhere), Q(only_project__isnull=False))


def find_narrowing_offers(claims: ClaimQuerySet, access: Access) -> ClaimQuerySet:
    return find_narrowable(access.restrict(claims, Right.DECIDE)).select_related("scope")


def has_recent_offer(offers: ClaimQuerySet, access: Access) -> bool:
    """Whether any of the claims served last is on offer. It is a quick check for a hint, and may miss an offer."""
    if not access.scopes(Right.DECIDE).filter(kind=Scope.Kind.ORG).exists():
        return False
    latest = access.restrict(Exposure.objects.order_by("-pk"), Right.DECIDE, field="recall__scope")
    return offers.filter(pk__in=set(latest.values_list("claim", flat=True)[:LATELY_SERVED])).exists()
