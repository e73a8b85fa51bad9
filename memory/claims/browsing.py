"""Listing and filtering claims, for the pages and the API."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import Count, Q

from memory.access import Access
from memory.core.inputs import Input, Key, Label, Moment
from memory.models import Citation, Claim, Entity
from memory.models.claims import ClaimQuerySet
from memory.models.vocabulary import ClaimType, Provider, Status, Support
from memory.scopes.tree import filter_within

PAST = (Status.SUPERSEDED, Status.RETRACTED, Status.FORGOTTEN)


class Clocks(Input):
    known_at: Moment | None = None
    valid_at: Moment | None = None


class ClaimFilter(Clocks):
    scope: Key | None = None
    status: Status | None = None
    type: ClaimType | None = None
    support: Support | None = None
    provider: Provider | None = None
    standing: bool | None = None
    writer: Label | None = None
    entity: Label | None = None
    q: Label | None = None


def find_claims(access: Access, wanted: ClaimFilter) -> ClaimQuerySet:
    claims = filter_within(access.claims(wanted.known_at, wanted.valid_at), access, wanted.scope)
    exact = {"status", "type", "support", "provider", "standing"}
    claims = claims.filter(**wanted.model_dump(include=exact, exclude_none=True))
    if wanted.writer:
        claims = claims.filter(writer__name=wanted.writer)
    # Matching a text or a name that is not shown would let a reader spell it out.
    if wanted.entity:
        naming = Entity.objects.filter(name__iexact=wanted.entity).values("claim")
        claims = claims.filter(Q(shown_text__isnull=False), pk__in=naming)
    for word in (wanted.q or "").split():
        claims = claims.filter(Q(shown_text__icontains=word))
    return claims.select_related("scope", "writer", "approver")


def exclude_past_versions(claims: ClaimQuerySet) -> ClaimQuerySet:
    return claims.exclude(Q(status__in=PAST))


def count_sources(claims: Sequence[Claim]) -> list[tuple[Claim, int]]:
    """Each claim with the number of distinct `source_id`s that it cites."""
    cited = Citation.objects.filter(claim__in=[claim.pk for claim in claims]).order_by().values_list("claim")
    counts: dict[UUID, int] = dict(cited.annotate(Count("evidence__source_id", distinct=True)))
    return [(claim, counts.get(claim.pk, 0)) for claim in claims]
