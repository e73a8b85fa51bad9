from uuid import UUID

from ninja import Router

from approvals.api.shapes import CandidateOut
from approvals.claims.inputs import Retraction
from approvals.ladder.overturns import retract_claim
from approvals.review.decisions import decide
from approvals.review.inputs import Ruling
from memory.api.base import ApiRequest
from memory.api.claims import ClaimOut

router = Router(tags=["Reviewing"])


@router.post("/candidates/{uuid:candidate_id}/decision", response=CandidateOut)
def decide_candidate(request: ApiRequest, candidate_id: UUID, body: Ruling) -> CandidateOut:
    """409 if it is decided already, has changed, or is newly in conflict."""
    return CandidateOut.of(decide(candidate_id, body, actor=request.auth.account), request.access)


@router.post("/claims/{uuid:claim_id}/retract", response=ClaimOut)
def retract(request: ApiRequest, claim_id: UUID, body: Retraction) -> ClaimOut:
    """With `wrong`, it is an overturn, and demotes the writer's lane."""
    retract_claim(claim_id, reason=body.reason, wrong=body.wrong, actor=request.auth.account)
    return ClaimOut.of(request.access.claim(claim_id))
