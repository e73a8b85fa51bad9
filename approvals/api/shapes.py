"""A candidate as its caller may see it."""

from datetime import datetime
from uuid import UUID

from approvals.candidates.explanations import checks_for, message_for
from approvals.models import Candidate
from approvals.verdicts.findings import Result
from approvals.verdicts.outcomes import Gate, Outcome, Reason
from memory.access import Access, Right
from memory.api.base import Output
from memory.models.vocabulary import ClaimType, Grade


class CheckOut(Output):
    gate: Gate
    check: str
    result: Result
    detail: str


class CandidateOut(Output):
    id: UUID | None
    version: int
    text: str | None
    type: ClaimType
    grade: Grade
    writer: str
    scope: str
    requested_scope: str
    outcome: Outcome
    gate: Gate | None
    reason: Reason | None
    message: str
    claim_id: UUID | None
    conflicts_with: list[UUID]
    checks: list[CheckOut]
    created_at: datetime
    valid_from: datetime | None
    valid_until: datetime | None
    subject: str | None
    mechanism: str | None

    @classmethod
    def of(cls, candidate: Candidate, access: Access) -> "CandidateOut":
        checks = checks_for(access, candidate)
        named = {check.name: list(check.claim_ids) for check in checks if check.outcome}
        is_duplicate = candidate.outcome == Outcome.DUPLICATE
        return cls(
            id=None if candidate._state.adding else candidate.pk,
            version=candidate.version,
            text=_wording(candidate),
            type=candidate.type,
            grade=candidate.grade,
            writer=candidate.writer.name,
            scope=candidate.scope.key,
            requested_scope=candidate.requested_scope.key,
            outcome=candidate.outcome,
            gate=candidate.gate or None,
            reason=candidate.reason or None,
            message=message_for(access, candidate),
            claim_id=_matched(candidate, access, named.get("duplicate", [])) if is_duplicate else candidate.claim_id,
            conflicts_with=named.get("contradiction", []),
            checks=[
                CheckOut(gate=each.gate, check=each.name, result=each.finding.result, detail=str(each.finding.message))
                for each in checks
            ],
            created_at=candidate.created_at,
            valid_from=candidate.valid_from,
            valid_until=candidate.valid_until,
            subject=candidate.subject or None,
            mechanism=candidate.mechanism or None,
        )


def _wording(candidate: Candidate) -> str | None:
    """As it now stands: a reviewer who admitted it may have edited it."""
    if candidate.forgotten_at:
        return None
    return candidate.claim.text if candidate.decided_at and candidate.claim else candidate.text


def _matched(candidate: Candidate, access: Access, claim_ids: list[UUID]) -> UUID | None:
    if not access.may(Right.READ, candidate.scope):
        return None
    return next(iter(claim_ids), candidate.claim_id)
