"""Which claims and candidates a candidate is compared with. Similarity finds them and decides nothing.

No judge runs here, and the case keeps its vectors, so the search can be repeated under a lock.
"""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import datetime
from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from approvals.gates.case import Case
from approvals.gates.found_wrong import find_nearest_wrong
from approvals.gates.nearness import RELATED, SAME_TOPIC, SHARED_WORDS, STANDS_OUT, VERY_NEAR
from approvals.judge.overlap import measure_overlap
from approvals.models import Candidate
from approvals.verdicts.outcomes import HELD, WAITING
from memory.claims.changes import find_latest_version
from memory.models import Claim, Evidence, Relation, Scope, Shelf
from memory.models.claims import ClaimQuerySet, find_exceptions, may_have_exceptions
from memory.models.vocabulary import Status
from memory.scopes.tree import list_scopes_beside
from memory.search import index
from memory.search.index import Hit
from memory.search.keywords import find_by_keywords
from memory.wording.statements import split_statements

MOST = 5
FEWEST_BY_VECTOR = 3
MOST_BELOW = 20
MOST_BY_WORDS = 2
MOST_WAITING = 2
MOST_OBSERVATIONS = 2
KEYWORD_SHORTLIST = 30


@dataclass(frozen=True)
class Neighbours:
    claims: list[Claim] = field(default_factory=list)
    waiting: list[Candidate] = field(default_factory=list)
    replaced: Claim | None = None
    wrong: list[Claim] = field(default_factory=list)  # retracted, because they were found wrong
    on_topic: frozenset[UUID] = frozenset()  # the claims that are more than loosely related
    crowd: frozenset[UUID] = frozenset()  # the claims that are only the nearest of many
    revisions: dict[UUID, int] = field(default_factory=dict)  # of the searched scopes, from before the search

    @property
    def ids(self) -> tuple[set[UUID], set[UUID]]:
        """Equal for two searches if nothing arrived, left or was found wrong between them."""
        in_force = {each.pk for each in (*self.claims, *self.waiting, self.replaced) if each}
        return in_force, {claim.pk for claim in self.wrong}

    def without(self, claim_ids: Collection[str]) -> "Neighbours":
        return replace(self, claims=[claim for claim in self.claims if str(claim.pk) not in claim_ids])


def compute_valid_span(candidate: Candidate) -> tuple[datetime, datetime | None]:
    """The time that the candidate speaks of, from now on unless all of it lies in the past."""
    now, until = timezone.now(), candidate.valid_until
    if until and until <= now:
        return candidate.valid_from or until, until
    return max(candidate.valid_from or now, now), until


def find_claims_in_force(candidate: Candidate) -> ClaimQuerySet:
    """The claims that could be served beside the candidate, in a wider scope or a narrower one."""
    start, end = compute_valid_span(candidate)
    claims = Claim.objects.in_force_during(start, end).with_status().select_related("scope")
    left_out: list[UUID] = []
    if may_have_exceptions(candidate.scope):
        lasting = Q(claim__valid_until=None) | (Q(claim__valid_until__gte=end) if end else Q())
        left_out += find_exceptions(candidate.scope).filter(lasting).values_list("other", flat=True)
    if original := candidate.publishes_id:
        # A publication is no rival of its original, nor of the exceptions that were made to that.
        exceptions = Relation.objects.filter(kind=Relation.Kind.EXCEPTION_TO, other=original)
        left_out += [original, *exceptions.values_list("claim", flat=True)]
    return claims.filter(scope__in=[scope.pk for scope in list_scopes_beside(candidate.scope)]).exclude(pk__in=left_out)


def find_neighbours(case: Case, *, with_waiting: bool = True) -> Neighbours:
    candidate = case.candidate
    scopes = list_scopes_beside(case.scope)
    revisions = _read_revisions(scopes)
    in_force = find_claims_in_force(candidate)
    below = [scope for scope in scopes if case.scope.is_above(scope)]
    above = [scope for scope in scopes if scope not in below]
    waiting = _find_nearest_waiting(case) if with_waiting else []
    nearest = index.find_nearest(in_force, Shelf.CLAIMS, above, case.vector, MOST, RELATED)
    by_words = _find_by_words(case, in_force, scopes)
    # The judge reads no more for those: they take the places of the farthest.
    taken = len(waiting) + len(set(by_words) - {hit.item for hit in nearest})
    hits = nearest[: max(FEWEST_BY_VECTOR, MOST - taken)]
    if below:
        # Many projects may each hold their own version of one rule.
        narrower = index.find_nearest(in_force, Shelf.CLAIMS, below, case.vector, MOST_BELOW, RELATED)
        hits += [hit for rank, hit in enumerate(narrower) if rank < MOST or hit.score >= SAME_TOPIC]
    by_part = [*_find_by_statements(case, in_force, scopes), *by_words]
    same_key = _find_by_key(candidate, in_force)
    named = candidate.replaces and in_force.filter(pk=find_latest_version(candidate.replaces).pk).first()
    return Neighbours(
        claims=list(dict.fromkeys([*(hit.item for hit in hits), *by_part, *same_key])),
        waiting=waiting,
        replaced=next(iter(same_key), named),
        wrong=find_nearest_wrong(case, scopes),
        on_topic=frozenset([*(hit.item.pk for hit in hits if hit.score >= SAME_TOPIC), *(each.pk for each in by_part)]),
        crowd=frozenset(_find_crowd(nearest) - {each.pk for each in (*by_part, *same_key)}),
        revisions=revisions,
    )


def are_still_neighbours(case: Case, neighbours: Neighbours) -> bool:
    """Whether a search now would find the same. Claims are sought again only if a scope's revision has moved."""
    scopes = list_scopes_beside(case.scope)
    if _read_revisions(scopes) != neighbours.revisions:
        return find_neighbours(case).ids == neighbours.ids
    now = replace(neighbours, waiting=_find_nearest_waiting(case), wrong=find_nearest_wrong(case, scopes))
    return now.ids == neighbours.ids


def _read_revisions(scopes: list[Scope]) -> dict[UUID, int]:
    return dict(Scope.objects.filter(pk__in=[scope.pk for scope in scopes]).values_list("pk", "revision"))


def _find_by_key(candidate: Candidate, in_force: ClaimQuerySet) -> list[Claim]:
    """The newest claim in the candidate's scope that has its key, if it has one."""
    if not candidate.key:
        return []
    return list(in_force.keyed().filter(scope=candidate.scope.pk, key=candidate.key).order_by("-created_at")[:1])


def _find_by_statements(case: Case, in_force: ClaimQuerySet, scopes: list[Scope]) -> list[Claim]:
    """A long candidate's vector is near none of the things that it says, so each looks for itself."""
    if len(case.statements) == 1:
        return []
    hits = [
        hit
        for vector in case.statements.values()
        for hit in index.find_nearest(in_force, Shelf.CLAIMS, scopes, vector, 1, SAME_TOPIC)
    ]
    return list(dict.fromkeys(hit.item for hit in sorted(hits, key=lambda hit: -hit.score)))[:MOST]


def _find_by_words(case: Case, in_force: ClaimQuerySet, scopes: list[Scope]) -> list[Claim]:
    """A vector blurs jargon, and all that a long claim says. The keyword index holds their every word."""
    shortlist = find_by_keywords(case.text, scopes, KEYWORD_SHORTLIST)
    texts = Claim.objects.filter(pk__in=shortlist).values_list("pk", "text") if shortlist else ()
    shares = {
        pk: max(measure_overlap(ours, theirs) for theirs in split_statements(text) for ours in case.statements)
        for pk, text in texts
    }
    close = [pk for pk, share in shares.items() if share >= SHARED_WORDS]
    return sorted(in_force.in_bulk(close).values(), key=lambda claim: (-shares[claim.pk], claim.text))[:MOST_BY_WORDS]


def _find_crowd(nearest: list[Hit[Claim]]) -> set[UUID]:
    """In a large scope some claims are always near by chance. They are those hardly nearer than the last."""
    if len(nearest) < MOST:
        return set()
    return {hit.item.pk for hit in nearest if hit.score < min(nearest[-1].score + STANDS_OUT, VERY_NEAR)}


def _find_nearest_waiting(case: Case) -> list[Candidate]:
    if case.is_owners:
        return []
    start, end = compute_valid_span(case.candidate)
    overlapping = (Q(valid_until=None) | Q(valid_until__gt=start)) & (~Q(valid_from__gte=end) if end else Q())
    others = Candidate.objects.filter(overlapping, outcome__in=WAITING, writer__is_active=True)
    others = others.exclude(pk=case.candidate.pk)
    if case.candidate.key:  # its writer's earlier values are about to be withdrawn
        others = others.exclude(case.candidate.match_own_values() & ~Q(fingerprint=case.candidate.fingerprint))
    hits = index.find_nearest(others, Shelf.WAITING, [case.scope], case.vector, MOST_WAITING, SAME_TOPIC)
    return [hit.item for hit in hits]


def find_nearest_held(case: Case) -> Candidate | None:
    held = Candidate.objects.filter(outcome__in=HELD, forgotten_at=None, writer__is_active=True).exclude(
        claim__in=Claim.objects.in_status(Status.RETRACTED, Status.QUARANTINED, Status.FORGOTTEN)
    )
    hits = index.find_nearest(held, Shelf.HELD, [case.scope], case.vector, 1, SAME_TOPIC)
    return hits[0].item if hits else None


def find_near_observations(case: Case) -> list[Evidence]:
    """Grounds from the scope's archive and recorded evidence, other than the candidate's own sources."""
    readable = Evidence.objects.filter(Q(expires_at=None) | Q(expires_at__gt=timezone.now()), erased_at=None)
    others = readable.exclude(source_id__in=[exhibit.evidence.source_id for exhibit in case.exhibits])
    hits = index.find_nearest(others, Shelf.OBSERVED, [case.scope], case.vector, MOST_OBSERVATIONS, SAME_TOPIC)
    return [hit.item for hit in hits if not case.distrusts(hit.item)]
