from uuid import UUID

from ninja import Router, Status

from approvals.api.shapes import CandidateOut
from approvals.models import Candidate
from audit import erasure
from audit.erasure.forgetting import plan_for_candidate, plan_for_claim
from audit.erasure.preview import ErasurePreview
from memory.api.base import ApiRequest, Output
from memory.api.claims import ClaimOut
from memory.api.scopes import ScopeRef
from memory.models import Claim

router = Router(tags=["Forgetting"])


class AffectedClaim(Output):
    id: UUID
    scope: str
    text: str | None


class ForgettingPreview(Output):
    claims: list[AffectedClaim]
    lose_support: list[AffectedClaim]
    candidates: int
    evidence: int

    @classmethod
    def of(cls, preview: ErasurePreview) -> "ForgettingPreview":
        def listed(claims: list[Claim]) -> list[AffectedClaim]:
            return [AffectedClaim(id=claim.pk, scope=claim.scope.key, text=claim.shown_text) for claim in claims]

        return cls(
            claims=listed(preview.claims),
            lose_support=listed(preview.weakened),
            candidates=preview.candidates,
            evidence=preview.evidence,
        )


class ClearingOut(Output):
    forgotten: int
    copies: int
    dropped: int
    epoch: int


@router.get("/claims/{uuid:claim_id}/forget", response=ForgettingPreview)
def preview_forgetting_claim(request: ApiRequest, claim_id: UUID) -> ForgettingPreview:
    """What would be erased, and the other claims that quote the same passage and would lose that support."""
    return ForgettingPreview.of(ErasurePreview.of(plan_for_claim(request.access, claim_id), request.access))


@router.post("/claims/{uuid:claim_id}/forget", response=ClaimOut)
def forget_claim(request: ApiRequest, claim_id: UUID) -> ClaimOut:
    """Erases its text everywhere, with its copies and its evidence. It cannot be undone."""
    erasure.forget_claim(claim_id, actor=request.auth.account)
    claim = Claim.objects.with_status().get(pk=claim_id)
    claim.shown_text = None
    return ClaimOut.of(claim)


@router.get("/candidates/{uuid:candidate_id}/forget", response=ForgettingPreview)
def preview_forgetting_candidate(request: ApiRequest, candidate_id: UUID) -> ForgettingPreview:
    return ForgettingPreview.of(ErasurePreview.of(plan_for_candidate(request.access, candidate_id), request.access))


@router.post("/candidates/{uuid:candidate_id}/forget", response=CandidateOut)
def forget_candidate(request: ApiRequest, candidate_id: UUID) -> CandidateOut:
    """If it was admitted, its claim is forgotten too."""
    erasure.forget_candidate(candidate_id, actor=request.auth.account)
    return CandidateOut.of(Candidate.objects.get(pk=candidate_id), request.access)


@router.delete("/evidence/{uuid:evidence_id}", response={204: None})
def delete_evidence(request: ApiRequest, evidence_id: UUID) -> Status[None]:
    """The claims that cite it lose that support, and are no longer served."""
    erasure.delete_evidence(evidence_id, actor=request.auth.account)
    return Status(204, None)


@router.post("/scopes/clear", response=ClearingOut)
def clear_scope(request: ApiRequest, body: ScopeRef) -> ClearingOut:
    """Forgets all in the scope, drops its waiting candidates and raises its epoch. Scopes below it are untouched."""
    return ClearingOut.model_validate(erasure.clear_scope(body.scope, actor=request.auth.account))
