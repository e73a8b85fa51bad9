"""Which served claims are worth a place in a briefing, most useful first."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import Count, Q

from memory.models import Claim, Exposure, Mark, Recall, Scope
from memory.models.claims import ClaimQuerySet
from memory.models.vocabulary import ClaimType

RECENT_SEARCHES = 200
POINTS_BY_TYPE = {ClaimType.DECISION: 2, ClaimType.COMMITMENT: 2, ClaimType.PREFERENCE: 2, ClaimType.FACT: 1}
POINTS_BY_SCOPE = {Scope.Kind.USER: 3, Scope.Kind.PROJECT: 1}
REVIEWED_POINTS = 3
CORRECTED_PENALTY = 3


def rank_claims(served: ClaimQuerySet, scopes: Sequence[Scope], most: int) -> list[Claim]:
    """The standing claims, then the rest by usefulness. Of the rest it reads the `most` newest and most recalled."""
    use = _count_recent_use(scopes)
    detailed = served.with_serving_details().with_flag()
    standing = Mark.objects.filter(kind=Mark.Kind.STANDING, lifted_at=None).values("claim")
    most_recalled = sorted(use, key=lambda claim_id: (use[claim_id], claim_id), reverse=True)[:most]

    claims = set(detailed.filter(pk__in=standing).order_by("created_at", "pk")[:most])
    claims |= set(detailed.filter(pk__in=most_recalled))
    for scope in scopes:
        claims |= set(detailed.filter(scope=scope.pk).order_by("-created_at", "-pk")[:most])
    by_id = {scope.pk: scope for scope in scopes}
    for claim in claims:
        claim.scope = by_id[claim.scope_id]

    def sort_key(claim: Claim) -> tuple[float, ...]:
        age = claim.created_at.timestamp()
        if claim.standing:
            return 0, scopes.index(claim.scope), age, claim.pk.int
        return 1, claim.flagged, -_score_usefulness(claim, *use.get(claim.pk, (0, 0))), -age, claim.pk.int

    return sorted(claims, key=sort_key)


def _count_recent_use(scopes: Sequence[Scope]) -> dict[UUID, tuple[int, int]]:
    """For each claim, how often the latest searches returned it and how often it was then corrected.

    Briefings are not counted, or whatever was in one would stay there.
    """
    searches = Recall.objects.filter(kind=Recall.Kind.SEARCH).order_by("-created_at").values_list("pk", flat=True)
    asked_in = [scope for scope in scopes if not scope.is_wide] or scopes[:1]
    recall_ids = [pk for scope in asked_in for pk in searches.filter(scope=scope.pk)[:RECENT_SEARCHES]]
    exposures = Exposure.objects.filter(recall__in=recall_ids).values_list("claim")
    counts = exposures.annotate(Count("pk"), wrong=Count("pk", filter=Q(corrected=True)))
    return {claim_id: (recalled, corrected) for claim_id, recalled, corrected in counts}


def _score_usefulness(claim: Claim, recalled: int, corrected: int) -> int:
    """Counts earn a point each time they double, so that a briefing does not change with every recall."""
    return (
        POINTS_BY_TYPE[ClaimType(claim.type)]
        + POINTS_BY_SCOPE.get(Scope.Kind(claim.scope.kind), 0)
        + REVIEWED_POINTS * claim.reviewed
        + (claim.confidence >= 0.9)
        + (recalled - corrected).bit_length()
        - CORRECTED_PENALTY * corrected.bit_length()
    )
