"""The claims that carry another one on: its published, narrowed, lowered, confirmed and reworded versions."""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from approvals.models import Candidate
from memory.models import Claim, Mark, Relation
from memory.models.vocabulary import Authority


def copy_relations() -> QuerySet[Relation]:
    """Where `claim` carries `other` on. A claim that only took its place, such as a correction, does not."""
    published = Q(claim__candidates__publishes=F("other"))
    is_no_correction = ~Q(claim__authority=Authority.USER) | Q(claim__fingerprint=F("other__fingerprint"))
    revised = Q(claim__candidates__replaces=F("other")) & (
        Q(claim__candidates__entrance=Candidate.Entrance.PUBLICATION)
        | Q(is_no_correction, claim__candidates__entrance=Candidate.Entrance.REVISION)
    )
    corrected = Mark.objects.filter(kind=Mark.Kind.RETRACTED, claim=OuterRef("other"), other=OuterRef("claim"))
    return Relation.objects.filter(published | revised, ~Exists(corrected), kind=Relation.Kind.REPLACES)


def find_copies(claim_ids: Iterable[UUID]) -> QuerySet[Claim]:
    """Every later version of these claims, and the earlier ones that had the same words."""
    given = set(claim_ids)
    found, latest = set(given), given
    while latest:
        later = copy_relations().filter(other__in=latest).values_list("claim", flat=True)
        earlier = copy_relations().filter(claim__in=latest, claim__text=F("other__text"))
        latest = {*later, *earlier.values_list("other", flat=True)} - found
        found |= latest
    return Claim.objects.filter(pk__in=found - given, forgotten_at=None).select_related("scope")


def find_scopes_with_copies(claims: Iterable[Claim]) -> set[UUID]:
    """The scopes to lock before these claims are overturned."""
    scope_ids = {claim.pk: claim.scope_id for claim in claims}
    return {*scope_ids.values(), *find_copies(scope_ids).values_list("scope", flat=True)}
