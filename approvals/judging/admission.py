"""Making a claim of a candidate. There is no other way to write one."""

from uuid import UUID

from django.utils import timezone

from approvals.gates.case import Case
from approvals.gates.evidence import CitedCandidate
from approvals.models import Candidate
from approvals.verdicts.outcomes import Outcome
from memory.claims.changes import mark_claim, supersede, write_claim
from memory.models import Account, Citation, Claim, Mark
from memory.models.vocabulary import Authority, Grade, Provider, Status

HYPOTHESIS_CONFIDENCE = 0.3
CARRIED = (
    "type",
    "text",
    "fingerprint",
    "subject",
    "mechanism",
    "metadata",
    "key",
    "grade",
    "valid_until",
    "pipeline",
    "task",
)


def compute_confidence(case: CitedCandidate) -> float:
    candidate = case.candidate
    if candidate.publishes:
        return candidate.publishes.confidence
    if case.is_owners:
        return 1.0
    match candidate.grade:
        case Grade.DETERMINISTIC:
            return 0.95
        case Grade.BEHAVIORAL:
            further_sources = max(len(case.sources) - case.policy.min_observations, 0)
            return min(75 + 5 * further_sources, 85) / 100
    return 0.6  # an inference that a person vouches for


def admit(
    case: Case,
    *,
    approver: Account | None = None,
    cause_id: UUID | None = None,
    confidence: float | None = None,
    as_hypothesis: bool = False,
    is_edited: bool = False,
) -> Claim:
    """Runs inside the caller's transaction, under the scope's lock. The caller saves the candidate."""
    candidate, scope = case.candidate, case.scope
    is_owners = case.is_owners or (approver is not None and approver.owns(scope))
    claim = Claim(
        **{name: getattr(candidate, name) for name in CARRIED},
        scope=scope,
        only_with=None if is_owners else candidate.only_with,
        writer=candidate.writer,
        token_id=candidate.token_id,
        approver=approver,
        is_edited=is_edited,
        authority=Authority.USER if is_owners else candidate.authority,
        provider=Provider.USER if is_owners else Provider.PRODUCER,
        confidence=HYPOTHESIS_CONFIDENCE if as_hypothesis else confidence or compute_confidence(case),
        valid_from=candidate.valid_from or timezone.now(),
        proposed_at=candidate.created_at,
    )
    citations = [
        Citation(evidence=exhibit.evidence, start=exhibit.start, end=exhibit.end)
        for exhibit in case.readable
        if exhibit.start is not None and exhibit.end is not None
    ]
    actor = approver or (candidate.writer if candidate.authority != Authority.AGENT else None)
    write_claim(claim, citations, candidate.entities, case.vector, actor=actor)
    if as_hypothesis:
        mark_claim(claim, Mark.Kind.HYPOTHESIS, actor=approver, cause_id=cause_id)
    for earlier in _find_outgrown_claims(candidate, as_hypothesis=as_hypothesis):
        supersede(earlier, claim, actor=approver, cause_id=cause_id)
    candidate.claim = claim
    candidate.outcome = Outcome.HYPOTHESIS if as_hypothesis else Outcome.WRITTEN
    return claim


def _find_outgrown_claims(candidate: Candidate, *, as_hypothesis: bool) -> list[Claim]:
    """The hypotheses that it grew out of, and the narrower claim that it publishes."""
    own = [candidate.claim_id, *candidate.repeats.values_list("claim", flat=True)]
    earlier = list(Claim.objects.in_status(Status.HYPOTHESIS).filter(pk__in=own))
    if candidate.publishes and not as_hypothesis:
        earlier.append(candidate.publishes)
    return earlier
