"""The claims and candidates that one erasure takes."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from approvals.models import Candidate
from audit.erasure.family import Family
from memory.access import NOTHING
from memory.models import Claim, Scope


@dataclass(frozen=True)
class ErasurePlan:
    family: Family
    scope: Scope  # of the claim or candidate that was named, or the one that is cleared
    is_clearing: bool = False
    at: datetime = field(default_factory=timezone.now)  # what comes into a cleared scope later stays
    is_barring: bool = True  # false where nobody objected to the text, so it may be said again

    def in_cleared_scope(self) -> Q:
        return Q(scope=self.scope, created_at__lte=self.at) if self.is_clearing else NOTHING

    @property
    def claims(self) -> QuerySet[Claim]:
        return Claim.objects.filter(Q(pk__in=self.family.claim_ids) | self.in_cleared_scope())

    @property
    def candidates(self) -> QuerySet[Candidate]:
        """A project's sighting of an org's claim lies outside the org."""
        sightings = Q(claim__in=Claim.objects.filter(self.in_cleared_scope()))
        return Candidate.objects.filter(Q(pk__in=self.family.candidate_ids) | self.in_cleared_scope() | sightings)

    @property
    def barred_candidates(self) -> QuerySet[Candidate]:
        """Other wordings of a forgotten claim are barred too. What a clearing merely drops may be proposed again."""
        named = Candidate.objects.filter(Q(pk__in=self.family.candidate_ids) | Q(claim__in=self.claims))
        staying = Claim.objects.filter(fingerprint=OuterRef("fingerprint"), forgotten_at=None).exclude(
            pk__in=self.claims
        )
        in_sight = Q(scope=OuterRef("scope")) | Q(pk=OuterRef("claim")) | Q(pk=OuterRef("publishes"))
        return named.exclude(Exists(staying.filter(in_sight)))

    @cached_property
    def homes(self) -> list[Scope]:
        ids = self.claims.values("scope").union(self.candidates.values("scope"))
        return list(Scope.objects.filter(Q(pk__in=ids) | Q(pk=self.scope.pk)).select_related("owner"))

    @cached_property
    def own_scopes(self) -> list[Scope]:
        """Where the memory itself lay. In its other homes it was only proposed."""
        ids = {self.scope.pk, *self.claims.values_list("scope", flat=True).distinct()}
        return [home for home in self.homes if home.pk in ids]

    @property
    def subtrees(self) -> QuerySet[Scope]:
        return Scope.objects.filter(Q(*(home.subtree() for home in self.homes), _connector=Q.OR))
