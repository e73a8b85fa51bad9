from datetime import datetime
from uuid import UUID

from django.utils.translation import gettext as _
from ninja import Query, Router, Status
from pydantic import Field

from approvals.api.shapes import CandidateOut, CheckOut, DecisionOut
from approvals.candidates.visibility import find_undecided
from approvals.desk.leases import give_up_lease, take_lease
from approvals.desk.precedent import build_precedent
from approvals.models import Action, Candidate, SecondReview
from approvals.review.allowed import explain_no_actions, list_allowed_actions
from approvals.review.blind_reviews import BlindAnswer, answer_second_review, find_open_second_reviews, list_answers
from approvals.review.bulk import BulkRuling, ItemResult, decide_in_bulk
from approvals.review.inputs import Ruling, Versioned
from approvals.review.plans import preview_decision
from approvals.review.undo import find_recent_decisions, undo
from approvals.verdicts.outcomes import Reason
from memory.access import Access, Right
from memory.api.base import ApiRequest, Listing, Output, ScopedPaging
from memory.api.problems import Problem
from memory.core.errors import StaleError
from memory.scopes.tree import filter_within

router = Router(tags=["Reviewing"])


class LeaseOut(Output):
    expires_at: datetime
    actions: list[Action]


class PreviewOut(Output):
    text: str
    warnings: list[CheckOut]
    conflicts_with: list[UUID] = Field(description="The claims that this wording does or may contradict.")
    seen: list[UUID] = Field(description="Send these with the decision, to say that you have compared them.")
    actions: list[Action]


class OwnDecisionOut(DecisionOut):
    candidate_id: UUID
    version: int = Field(description="The candidate's, to send with an undo.")


class PastDecisionOut(Output):
    candidate_id: UUID
    action: Action
    reason: str


class PrecedentOut(Output):
    approved: int
    amended: int
    rejected: int
    usual_reason: Reason | None
    similar: list[PastDecisionOut]


class BulkItemOut(Output):
    id: UUID
    candidate: CandidateOut | None
    problem: Problem | None

    @classmethod
    def of(cls, result: ItemResult, access: Access) -> "BulkItemOut":
        candidate, refusal = result.candidate, result.refusal
        return cls(
            id=result.pick.id,
            candidate=CandidateOut.of(candidate, access) if candidate else None,
            problem=Problem.of(refusal.status, str(refusal)) if refusal else None,
        )


class SecondReviewOut(Output):
    id: UUID
    scope: str
    text: str
    quotes: list[str]
    actions: list[Action]
    created_at: datetime

    @classmethod
    def of(cls, review: SecondReview) -> "SecondReviewOut":
        candidate = review.decision.candidate
        return cls(
            id=review.pk,
            scope=review.scope.key,
            text=candidate.text,
            quotes=[exhibit.quote for exhibit in candidate.exhibits.all()],
            actions=list_answers(review),
            created_at=review.created_at,
        )


class AgreementOut(Output):
    agreed: bool
    first_action: Action


@router.post("/candidates/decisions", response=Listing[BulkItemOut])
def decide_many(request: ApiRequest, body: BulkRuling) -> Listing[BulkItemOut]:
    """A result for each item, in order. Approvals in bulk earn no lane a step."""
    results = decide_in_bulk(body, actor=request.auth.account)
    return Listing(items=[BulkItemOut.of(result, request.access) for result in results])


@router.post("/candidates/{uuid:candidate_id}/preview", response=PreviewOut)
def preview(request: ApiRequest, candidate_id: UUID, body: Ruling) -> PreviewOut:
    """The exact text that this decision would store, and what the gates say of it. It decides nothing."""
    found = preview_decision(candidate_id, body, request.access)
    return PreviewOut(
        text=found.text,
        warnings=[CheckOut.of(check) for check in found.warnings],
        conflicts_with=[claim.pk for claim in found.rivals],
        seen=found.seen,
        actions=found.actions,
    )


@router.get("/decisions", response=Listing[OwnDecisionOut])
def list_own_decisions(request: ApiRequest, query: Query[ScopedPaging]) -> Listing[OwnDecisionOut]:
    """Your decisions of the last hour, which you can undo in any order."""
    request.access.require_anywhere(Right.DECIDE)
    decisions = filter_within(find_recent_decisions(request.access), request.access, query.scope, "candidate__scope")
    return Listing.of(
        decisions,
        query,
        lambda each: OwnDecisionOut(
            **dict(DecisionOut.of(each)), candidate_id=each.candidate_id, version=each.candidate.version
        ),
    )


@router.get("/open-conflicts", response=Listing[CandidateOut])
def list_open_conflicts(request: ApiRequest, query: Query[ScopedPaging]) -> Listing[CandidateOut]:
    """The candidates that were ruled `undecided`. Decide one again to settle its conflict."""
    candidates = filter_within(find_undecided(request.access), request.access, query.scope)
    return Listing.of(candidates, query, lambda each: CandidateOut.of(each, request.access))


@router.get("/candidates/{uuid:candidate_id}/precedent", response=PrecedentOut)
def precedent(request: ApiRequest, candidate_id: UUID) -> PrecedentOut:
    """How its lane fared in the last 30 days, and the three most similar decisions in its scope."""
    candidate = request.access.get(Candidate.objects.all(), candidate_id, Right.INSPECT)
    return PrecedentOut.model_validate(build_precedent(candidate, request.access))


@router.post("/candidates/{uuid:candidate_id}/undo", response=CandidateOut)
def undo_decision(request: ApiRequest, candidate_id: UUID, body: Versioned) -> CandidateOut:
    """Takes back your own decision of the last hour. 409 if later changes rest on it."""
    return CandidateOut.of(undo(candidate_id, body.version, actor=request.auth.account), request.access)


@router.post("/candidates/{uuid:candidate_id}/lease", response=LeaseOut)
def lease(request: ApiRequest, candidate_id: UUID) -> LeaseOut:
    """For five minutes, other reviewers are handed other cards. It ends your last lease. 409 if someone has it."""
    candidate = request.access.get(Candidate.objects.all(), candidate_id, Right.DECIDE)
    if not (actions := list_allowed_actions(candidate, request.access)):
        raise StaleError(explain_no_actions(candidate, request.access))
    standing = take_lease(candidate_id, request.auth.account)
    if standing.holder != request.auth.account:
        raise StaleError(_("%(holder)s has this card open. The first decision counts.") % {"holder": standing.holder})
    return LeaseOut(expires_at=standing.expires_at, actions=actions)


@router.delete("/candidates/{uuid:candidate_id}/lease", response={204: None})
def release(request: ApiRequest, candidate_id: UUID) -> Status[None]:
    request.access.get(Candidate.objects.all(), candidate_id, Right.DECIDE)
    give_up_lease(candidate_id, request.auth.account)
    return Status(204, None)


@router.get("/second-reviews", response=Listing[SecondReviewOut])
def list_second_reviews(request: ApiRequest, query: Query[ScopedPaging]) -> Listing[SecondReviewOut]:
    """The open ones that you may answer, with nothing of the first decision."""
    reviews = filter_within(find_open_second_reviews(request.access), request.access, query.scope)
    cited = reviews.prefetch_related("decision__candidate__exhibits__evidence", "decision__candidate__rivals")
    return Listing.of(cited, query, SecondReviewOut.of)


@router.post("/second-reviews/{uuid:review_id}/answer", response=AgreementOut)
def answer(request: ApiRequest, review_id: UUID, body: BlindAnswer) -> AgreementOut:
    """Say what you would have done. It is measured, and changes no memory or lane."""
    review = answer_second_review(review_id, body.action, actor=request.auth.account)
    return AgreementOut(agreed=review.agreed, first_action=review.decision.action)
