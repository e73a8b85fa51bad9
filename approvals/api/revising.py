from uuid import UUID

from django.http import HttpResponseBase
from ninja import Query, Router

from approvals.api.shapes import CandidateOut
from approvals.api.waiting import Patience, respond_with_verdict
from approvals.claims import revisions
from approvals.claims.coexistence import let_coexist
from approvals.claims.inputs import Coexistence, Correction, Lowering, Rewording
from approvals.claims.publication import publish_claim
from memory.api.base import ApiRequest, Listing, Output, ScopedPaging
from memory.api.claims import ClaimOut
from memory.api.scopes import ScopeRef
from memory.claims.narrowable import find_narrowing_offers
from memory.scopes.tree import filter_within

router = Router(tags=["Revising claims"])

JUDGED_OR_PENDING = {200: CandidateOut, 202: CandidateOut}


class NarrowingOffer(Output):
    claim_id: UUID
    scope: str
    narrow_to: str


@router.post("/claims/{uuid:claim_id}/publish", response=JUDGED_OR_PENDING)
def publish(request: ApiRequest, claim_id: UUID, body: ScopeRef, patience: Query[Patience]) -> HttpResponseBase:
    """Asks for it to be served in a wider scope, where a second person decides."""
    return respond_with_verdict(request, publish_claim(claim_id, body.scope, actor=request.auth.account), patience)


@router.post("/claims/{uuid:claim_id}/narrow", response=CandidateOut)
def narrow(request: ApiRequest, claim_id: UUID, body: ScopeRef) -> CandidateOut:
    """Moves it to a smaller scope at once. The answer's `claim_id` is the new version."""
    return CandidateOut.of(revisions.narrow_claim(claim_id, body.scope, actor=request.auth.account), request.access)


@router.post("/claims/{uuid:claim_id}/reword", response=JUDGED_OR_PENDING)
def reword(request: ApiRequest, claim_id: UUID, body: Rewording, patience: Query[Patience]) -> HttpResponseBase:
    """Written at once in a project or a personal scope. In an org or `global` it waits for a second person."""
    actor = request.auth.account
    candidate = revisions.reword_claim(claim_id, body.text, actor=actor, despite_doubts=body.despite_doubts)
    return respond_with_verdict(request, candidate, patience)


@router.post("/claims/{uuid:claim_id}/lower", response=CandidateOut)
def lower(request: ApiRequest, claim_id: UUID, body: Lowering) -> CandidateOut:
    return CandidateOut.of(revisions.lower_claim(claim_id, body.confidence, actor=request.auth.account), request.access)


@router.post("/claims/{uuid:claim_id}/confirm", response=CandidateOut)
def confirm(request: ApiRequest, claim_id: UUID) -> CandidateOut:
    """The owner vouches for it, and it becomes a `user` claim."""
    return CandidateOut.of(revisions.confirm_claim(claim_id, actor=request.auth.account), request.access)


@router.post("/claims/{uuid:claim_id}/correct", response=CandidateOut)
def correct(request: ApiRequest, claim_id: UUID, body: Correction) -> CandidateOut:
    """The owner's own words take its place."""
    candidate = revisions.correct_claim(claim_id, body.text, wrong=body.wrong, actor=request.auth.account)
    return CandidateOut.of(candidate, request.access)


@router.post("/claims/{uuid:claim_id}/coexist", response=ClaimOut)
def coexist(request: ApiRequest, claim_id: UUID, body: Coexistence) -> ClaimOut:
    """Ends an open conflict by ruling that both claims are true."""
    let_coexist(claim_id, body.claim_id, actor=request.auth.account)
    return ClaimOut.of(request.access.claim(claim_id))


@router.get("/narrowing-offers", response=Listing[NarrowingOffer])
def list_narrowing_offers(request: ApiRequest, query: Query[ScopedPaging]) -> Listing[NarrowingOffer]:
    """The org claims that only one project has recalled for 90 days."""
    offers = filter_within(find_narrowing_offers(request.access.claims(), request.access), request.access, query.scope)
    return Listing.of(
        offers,
        query,
        lambda claim: NarrowingOffer(claim_id=claim.pk, scope=claim.scope.key, narrow_to=claim.only_project),
    )
