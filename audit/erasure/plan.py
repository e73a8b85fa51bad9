"""All that one erasure takes. The preview shows a plan, and the erasure draws it up again under the scopes' locks."""

from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from approvals.conversations.erasing import turns_repeating
from approvals.models import Candidate
from audit.erasure.family import Family
from audit.erasure.passages import Passages, find_passages, sought_texts
from memory.claims.erasing import open_conflicts_of
from memory.models import Claim, Evidence, Scope


@dataclass(frozen=True)
class Plan:
    family: Family
    cleared: Scope | None = None

    @property
    def claims(self) -> QuerySet[Claim]:
        return Claim.objects.filter(Q(pk__in=self.family.claim_ids) | self._in_cleared("scope"))

    @property
    def candidates(self) -> QuerySet[Candidate]:
        """A project's sighting of an org's claim lies outside the org."""
        sightings = Q(claim__in=self.cleared.claims.all()) if self.cleared else Q()
        return Candidate.objects.filter(Q(pk__in=self.family.candidate_ids) | self._in_cleared("scope") | sightings)

    @property
    def evidence(self) -> QuerySet[Evidence]:
        holding = [evidence.pk for evidence in self.passages.evidence]
        return Evidence.objects.filter(Q(pk__in=holding) | self._in_cleared("scope"))

    @property
    def barred_candidates(self) -> QuerySet[Candidate]:
        """Other wordings of a forgotten claim are barred too. What a clearing merely drops may be proposed again."""
        named = self.candidates.filter(Q(pk__in=self.family.candidate_ids) | Q(claim__in=self.claims))
        staying = Claim.objects.filter(fingerprint=OuterRef("fingerprint"), forgotten_at=None).exclude(
            pk__in=self.claims
        )
        in_sight = Q(scope=OuterRef("scope")) | Q(pk=OuterRef("claim")) | Q(pk=OuterRef("publishes"))
        return named.exclude(Exists(staying.filter(in_sight)))

    @property
    def weakened(self) -> QuerySet[Claim]:
        """The other claims that quote a passage which goes."""
        lost = Q(pk__in={citation.claim_id for citation in self.passages.lost})
        if self.cleared:
            lost |= Q(pk__in=self.cleared.evidence.filter(erased_at=None).values("citations__claim"))
        return Claim.objects.filter(lost, forgotten_at=None).exclude(pk__in=self.claims)

    @cached_property
    def texts(self) -> list[str]:
        if self.family.claim_ids:
            return sought_texts(self.family.claims)
        return sought_texts(self.barred_candidates.filter(pk__in=self.family.candidate_ids))

    @cached_property
    def homes(self) -> list[Scope]:
        ids = self.claims.values("scope").union(self.candidates.values("scope"))
        return list(Scope.objects.filter(Q(pk__in=ids) | self._in_cleared("pk")))

    @cached_property
    def passages(self) -> Passages:
        among = Evidence.objects.exclude(self._in_cleared("scope"))
        turns = turns_repeating(self.family.candidates)
        return find_passages(self.claims, self.candidates, self.homes, self.texts, among, turns)

    def scope_ids(self) -> set[UUID]:
        return {
            *(home.pk for home in self.homes),
            *self.evidence.values_list("scope", flat=True).distinct(),
            *self.evidence.exclude(exhibits=None).values_list("exhibits__candidate__scope", flat=True).distinct(),
            *open_conflicts_of(self.claims).values_list("claim__scope", flat=True),
        }

    def _in_cleared(self, field: str) -> Q:
        return Q(**{field: self.cleared.pk}) if self.cleared else Q()
