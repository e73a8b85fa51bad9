"""The claims and candidates that hold one and the same memory."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar
from uuid import UUID

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from approvals.conversations.erasing import find_other_versions
from approvals.models import Candidate
from approvals.verdicts.outcomes import Gate, Outcome
from memory.access import NOTHING
from memory.models import Claim, Mark, Relation, Scope

Row = TypeVar("Row", Claim, Candidate)

# Its `claim` is the one that it matched. Any other candidate's is the one that it made.
SIGHTING = Q(outcome=Outcome.DUPLICATE, gate=Gate.CONFLICT)
REVISION = Q(entrance=Candidate.Entrance.REVISION)


@dataclass
class Family:
    claim_ids: set[UUID] = field(default_factory=set)
    candidate_ids: set[UUID] = field(default_factory=set)

    @property
    def claims(self) -> QuerySet[Claim]:
        return Claim.objects.filter(pk__in=self.claim_ids)

    @property
    def candidates(self) -> QuerySet[Candidate]:
        return Candidate.objects.filter(pk__in=self.candidate_ids)

    def completed(self, may_erase: Callable[[Scope], bool]) -> "Family":
        """Copies go wherever they lie. What a claim was made from goes only where the eraser has the right."""
        family = self
        while True:
            origins = {claim.pk for claim in family._origins() if may_erase(claim.scope)}
            grown = Family(family.claim_ids | family._claims() | origins, family.candidate_ids | family._candidates())
            if grown == family:
                return family
            family = grown

    def _claims(self) -> set[UUID]:
        made = self.candidates.exclude(SIGHTING).values_list("claim", flat=True)
        made_before_an_undo = self.candidates.values_list("decisions__claim", flat=True)
        same_text = _filter_same_text(self.claims, Claim.objects.all()).values_list("pk", flat=True)
        outgrown = Mark.objects.filter(
            kind=Mark.Kind.SUPERSEDED, other__in=self.claim_ids, claim__marks__kind=Mark.Kind.HYPOTHESIS
        ).values_list("claim", flat=True)
        return {pk for pk in (*made, *made_before_an_undo, *same_text, *outgrown) if pk}

    def _candidates(self) -> set[UUID]:
        without_a_claim = Candidate.objects.filter(Q(claim=None) | SIGHTING)
        related = [
            Candidate.objects.filter(claim__in=self.claim_ids),
            Candidate.objects.filter(decisions__claim__in=self.claim_ids),  # the decision may have been undone
            Candidate.objects.filter(publishes__in=self.claim_ids),
            Candidate.objects.filter(REVISION, replaces__in=self.claim_ids, fingerprint=F("replaces__fingerprint")),
            Candidate.objects.filter(duplicate_of__in=self.candidate_ids),
            _filter_same_text(self.candidates, without_a_claim),
            *(
                _repeats_below(claim)
                for claim in self.claims.filter(forgotten_at=None).select_related("scope")
                if claim.scope.is_wide
            ),
            *(
                find_copies_elsewhere(home, statements.filter(scope=home))
                for statements in (self.claims, self.candidates)
                for home in Scope.objects.filter(pk__in=statements.values("scope"), kind=Scope.Kind.USER)
            ),
        ]
        ids = {pk for candidates in related for pk in candidates.values_list("pk", flat=True)}
        return ids | find_other_versions(self.candidates)

    def _origins(self) -> QuerySet[Claim]:
        """The narrower claim that was published, and the earlier wording that was revised."""
        makers = Candidate.objects.filter(claim__in=self.claim_ids).exclude(SIGHTING)
        # New words for an org's claim come as a publication, which a reviewer may have left beside the old ones.
        reworded = Q(
            entrance=Candidate.Entrance.PUBLICATION,
            claim__relations__kind=Relation.Kind.REPLACES,
            claim__relations__other=F("replaces"),
        )
        earlier = [
            *makers.values_list("publishes", flat=True),
            *makers.filter(REVISION | reworded).values_list("replaces", flat=True),
        ]
        return Claim.objects.filter(pk__in=earlier).select_related("scope")


def list_person_names(scope: Scope) -> set[str]:
    """What the person of a personal scope may be called as a speaker or a subject."""
    if not scope.is_personal:
        return set()
    return {scope.key, scope.key.partition("/")[2], *([scope.owner.name] if scope.owner else [])}


def find_copies_elsewhere(home: Scope, statements: QuerySet[Claim] | QuerySet[Candidate]) -> QuerySet[Candidate]:
    """Exact copies of personal memories, with that person as speaker or subject, that the org does not serve."""
    theirs = (Q(subject__iexact=name) | Q(exhibits__evidence__speaker__iexact=name) for name in list_person_names(home))
    texts = statements.filter(forgotten_at=None).values("fingerprint")
    copies = Candidate.objects.filter(Q(NOTHING, *theirs, _connector=Q.OR), fingerprint__in=texts, forgotten_at=None)
    return copies.filter(scope__org=home.org_id).exclude(scope=home).exclude(outcome=Outcome.WRITTEN)


def _repeats_below(claim: Claim) -> QuerySet[Candidate]:
    """Had the gates got as far as the conflict gate, these would be its sightings."""
    below = Scope.objects.filter(claim.scope.subtree()).exclude(kind=Scope.Kind.USER)
    return Candidate.objects.filter(fingerprint=claim.fingerprint, scope__in=below, claim=None, publishes=None)


def _filter_same_text(known: QuerySet[Claim] | QuerySet[Candidate], among: QuerySet[Row]) -> QuerySet[Row]:
    known = known.filter(forgotten_at=None)
    in_its_scope = known.filter(scope=OuterRef("scope"), fingerprint=OuterRef("fingerprint"))
    return among.filter(Exists(in_its_scope), fingerprint__in=known.values("fingerprint"))
