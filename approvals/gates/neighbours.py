"""What a candidate is compared with. Cosine finds neighbours and decides nothing, and no model runs here."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from approvals.gates.case import Case
from approvals.models import Candidate
from approvals.verdicts.outcomes import HELD, WAITING
from memory.claims.changes import latest_version
from memory.models import Claim, Evidence, Shelf
from memory.models.claims import ClaimQuerySet
from memory.models.vocabulary import Status
from memory.scopes.tree import served_to
from memory.search import index

MOST = 5
MOST_WAITING = 2
MOST_OBSERVATIONS = 2
# True contradictions have been seen at a cosine of 0.28; the same thing in other words lies far closer.
RELATED = 0.25
SAME_TOPIC = 0.55


@dataclass(frozen=True)
class Neighbours:
    claims: list[Claim] = field(default_factory=list)
    waiting: list[Candidate] = field(default_factory=list)
    replaced: Claim | None = None

    @property
    def ids(self) -> set[UUID]:
        return {each.pk for each in (*self.claims, *self.waiting, self.replaced) if each}

    def without(self, claim_ids: list[str]) -> "Neighbours":
        return replace(self, claims=[claim for claim in self.claims if str(claim.pk) not in claim_ids])


def valid_span(candidate: Candidate) -> tuple[datetime, datetime | None]:
    """The time that the candidate speaks of, from now on unless all of it lies in the past."""
    now, until = timezone.now(), candidate.valid_until
    if until and until <= now:
        return candidate.valid_from or until, until
    return max(candidate.valid_from or now, now), until


def standing_claims(candidate: Candidate) -> ClaimQuerySet:
    """The claims that could be served beside the candidate. A publication is no rival of its own original."""
    claims = Claim.objects.standing_during(*valid_span(candidate)).with_status().select_related("scope")
    scope_ids = [scope.pk for scope in served_to(candidate.scope)]
    return claims.filter(scope__in=scope_ids).exclude(Q(pk=candidate.publishes_id))


def neighbours_of(case: Case, *, with_waiting: bool = True) -> Neighbours:
    candidate = case.candidate
    standing = standing_claims(candidate)
    waiting = _waiting(case) if with_waiting and not case.is_owners else []
    hits = index.nearest(standing, Shelf.CLAIMS, served_to(case.scope), case.vector, MOST - len(waiting), RELATED)
    replaced = candidate.replaces and standing.filter(pk=latest_version(candidate.replaces).pk).first()
    return Neighbours([hit.item for hit in hits], waiting, replaced)


def _waiting(case: Case) -> list[Candidate]:
    start, end = valid_span(case.candidate)
    overlapping = (Q(valid_until=None) | Q(valid_until__gt=start)) & (~Q(valid_from__gte=end) if end else Q())
    others = Candidate.objects.filter(overlapping, outcome__in=WAITING, writer__is_active=True)
    hits = index.nearest(others, Shelf.WAITING, [case.scope], case.vector, MOST_WAITING, SAME_TOPIC)
    return [hit.item for hit in hits]


def nearest_held(case: Case) -> Candidate | None:
    held = Candidate.objects.filter(outcome__in=HELD, forgotten_at=None, writer__is_active=True).exclude(
        claim__in=Claim.objects.in_status(Status.RETRACTED, Status.QUARANTINED, Status.FORGOTTEN)
    )
    hits = index.nearest(held, Shelf.HELD, [case.scope], case.vector, 1, SAME_TOPIC)
    return hits[0].item if hits else None


def observations_near(case: Case) -> list[Evidence]:
    """Grounds from the scope's archive and recorded evidence, other than the candidate's own sources."""
    readable = Evidence.objects.filter(Q(expires_at=None) | Q(expires_at__gt=timezone.now()), erased_at=None)
    others = readable.exclude(source_id__in=[exhibit.evidence.source_id for exhibit in case.exhibits])
    hits = index.nearest(others, Shelf.OBSERVED, [case.scope], case.vector, MOST_OBSERVATIONS, SAME_TOPIC)
    return [hit.item for hit in hits if not case.distrusts(hit.item)]
