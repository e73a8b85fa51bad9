"""A stored claim is never edited. Its next version, or its copy in another scope, starts as a candidate."""

from django.utils import timezone

from approvals.gates.case import Case
from approvals.judging.admission import CARRIED
from approvals.models import Candidate, Exhibit
from memory.access import Access
from memory.models import Account, Claim, Scope


def draft_from_claim(claim: Claim, scope: Scope, entrance: Candidate.Entrance, writer: Account) -> Case:
    """An unsaved candidate that says the same from now on, and cites what can still be read."""
    candidate = Candidate(
        **{name: getattr(claim, name) for name in CARRIED},
        entities=[entity.name for entity in claim.entities.all()],
        entrance=entrance,
        writer=writer,
        token_id=claim.token_id if writer == claim.writer else None,
        authority=claim.authority,
        requested_scope=scope,
        scope=scope,
        scope_epoch=scope.epoch,
        valid_from=claim.valid_from if claim.valid_from > timezone.now() else None,
    )
    exhibits = [
        Exhibit(evidence=citation.evidence, start=citation.start, end=citation.end)
        for citation in claim.citations.select_related("evidence")
        if citation.quote is not None
    ]
    if scope == claim.scope:
        candidate.only_with_id = claim.only_with_id
    else:
        exhibits = [exhibit.quoted_into(scope.pk) for exhibit in exhibits]
    return Case(candidate, exhibits, Access(writer))
