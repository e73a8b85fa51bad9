"""A candidate as its caller may see it."""

from datetime import datetime
from uuid import UUID

from pydantic import Field

from approvals.candidates.explanations import explain_outcome, list_visible_checks
from approvals.models import Action, Candidate, Decision
from approvals.review.allowed import list_rivals
from approvals.review.decisions import get_typed_reason
from approvals.verdicts.checks import Check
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

    @classmethod
    def of(cls, check: Check) -> "CheckOut":
        return cls(gate=check.gate, check=check.name, result=check.finding.result, detail=str(check.finding.message))


class DecisionOut(Output):
    action: Action
    reviewer: str
    reason: str | None = Field(description="A reason code, or the reviewer's own words.")
    edited: bool
    self_reviewed: bool
    created_at: datetime

    @classmethod
    def of(cls, decision: Decision) -> "DecisionOut":
        return cls(
            action=decision.action,
            reviewer=decision.reviewer.name,
            reason=decision.reason or get_typed_reason(decision) or None,
            edited=decision.edited,
            self_reviewed=decision.self_reviewed,
            created_at=decision.created_at,
        )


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
    key: str | None
    proposed_text: str | None = Field(description="The writer's own words, where a reviewer's edit differs from them.")
    decision: DecisionOut | None = Field(description="The decision that stands, for those who review or audit here.")

    @classmethod
    def of(cls, candidate: Candidate, access: Access) -> "CandidateOut":
        checks = list_visible_checks(access, candidate)
        named = {check.name: list(check.claim_ids) for check in checks if check.outcome}
        is_duplicate = candidate.outcome == Outcome.DUPLICATE
        decision = candidate.decided_at and access.may(Right.INSPECT, candidate.scope) and candidate.last_decision
        text = _get_visible_wording(candidate)
        if candidate.outcome == Outcome.WRITTEN and text not in (None, candidate.text):
            # The checks are about the words that were edited away.
            rivals = list_rivals(candidate) if access.may(Right.READ, candidate.scope) else []
            named["contradiction"] = [claim.pk for claim in rivals]
        return cls(
            id=None if candidate._state.adding else candidate.pk,
            version=candidate.version,
            text=text,
            proposed_text=candidate.text if text not in (None, candidate.text) else None,
            decision=DecisionOut.of(decision) if decision else None,
            type=candidate.type,
            grade=candidate.grade,
            writer=candidate.writer.name,
            scope=candidate.scope.key,
            requested_scope=candidate.requested_scope.key,
            outcome=candidate.outcome,
            gate=candidate.gate or None,
            reason=candidate.reason or None,
            message=explain_outcome(access, candidate),
            claim_id=_get_matched_id(candidate, access, named.get("duplicate", []))
            if is_duplicate
            else candidate.claim_id,
            conflicts_with=named.get("contradiction", []),
            checks=[CheckOut.of(check) for check in checks],
            created_at=candidate.created_at,
            valid_from=candidate.valid_from,
            valid_until=candidate.valid_until,
            subject=candidate.subject or None,
            mechanism=candidate.mechanism or None,
            key=candidate.key or None,
        )


def _get_visible_wording(candidate: Candidate) -> str | None:
    """As it now stands: a reviewer who admitted it may have edited it."""
    if candidate.forgotten_at:
        return None
    return candidate.claim.text if candidate.decided_at and candidate.claim else candidate.text


def _get_matched_id(candidate: Candidate, access: Access, claim_ids: list[UUID]) -> UUID | None:
    if not access.may(Right.READ, candidate.scope):
        return None
    return next(iter(claim_ids), candidate.claim_id)
