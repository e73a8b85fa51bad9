"""Which of the claims that were found wrong a candidate is compared with."""

from uuid import UUID

from django.db.models import Exists, OuterRef

from approvals.gates.case import Case
from approvals.gates.nearness import SAME_TOPIC, SHARED_WORDS
from approvals.judge.overlap import measure_overlap
from approvals.models import Overturn
from memory.models import Claim, Mark, Scope
from memory.search import index

MOST = 5
MOST_FOR_A_STATEMENT = 2
MOST_PURGED = 2
LATEST_PURGED = 200


def find_nearest_wrong(case: Case, scopes: list[Scope]) -> list[Claim]:
    """Few claims are ever found wrong, so the search starts from them and not from the index."""
    if case.is_owners:
        return []
    # A join would let SQLite start from the scopes' claims, and read them all.
    is_here = Exists(Claim.objects.filter(pk=OuterRef("claim"), scope__in=scopes, forgotten_at=None))
    overturns = Overturn.objects.filter(is_here).order_by("-created_at")
    copies = Mark.objects.filter(is_here, kind=Mark.Kind.WRONG_COPY, lifted_at=None)
    fingerprints = dict(
        [*overturns.values_list("claim", "claim__fingerprint"), *copies.values_list("claim", "claim__fingerprint")]
    )
    if not fingerprints:
        return []
    same = [pk for pk, fingerprint in fingerprints.items() if fingerprint == case.candidate.fingerprint]
    found = [*same[:1], *_find_closest(case, list(fingerprints))][:MOST]
    claims = Claim.objects.in_bulk(found)
    # A purged claim is in no index.
    purged = overturns.filter(cause=Overturn.Cause.INCIDENT).select_related("claim")[:LATEST_PURGED]
    alike = [each.claim for each in purged if measure_overlap(each.claim.text, case.text) >= SHARED_WORDS]
    return list(dict.fromkeys([*(claims[pk] for pk in found), *alike[:MOST_PURGED]]))


def _find_closest(case: Case, claim_ids: list[UUID]) -> list[UUID]:
    entries = index.backend.fetch_entries([], claim_ids)
    closest = []
    for vector in case.statements.values():
        cosines = (entries.vectors * vector).sum(axis=1)
        rows = (-cosines).argsort(kind="stable")[:MOST_FOR_A_STATEMENT]
        closest += [entries.item_ids[row] for row in rows if cosines[row] >= SAME_TOPIC]
    return closest
