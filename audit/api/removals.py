from datetime import datetime
from typing import Self
from uuid import UUID

from ninja import Query, Router
from pydantic import Field

from approvals.claims.inputs import RemovalAnswer, RemovalReason
from approvals.claims.removals import find_open_removal_requests, request_removal
from approvals.models import RemovalRequest
from audit.erasure.people import settle_removal_request
from memory.api.base import ApiRequest, Listing, Output, ScopedPaging
from memory.scopes.tree import filter_within

router = Router(tags=["Removal requests"])


class RemovalRequestOut(Output):
    id: UUID
    claim_id: UUID
    scope: str
    requester: str
    by_person: bool = Field(description="The person asked in a relayed chat, so the claim is out of use already.")
    created_at: datetime
    answer: RemovalRequest.Answer | None

    @classmethod
    def of(cls, request: RemovalRequest) -> Self:
        return cls(
            id=request.pk,
            claim_id=request.claim_id,
            scope=request.claim.scope.key,
            requester=request.requester.name,
            by_person=request.by_person,
            created_at=request.created_at,
            answer=RemovalRequest.Answer(request.answer) if request.answer else None,
        )


@router.post("/claims/{uuid:claim_id}/removal-requests", response=RemovalRequestOut)
def ask_for_removal(request: ApiRequest, claim_id: UUID, body: RemovalReason) -> RemovalRequestOut:
    """For anyone who reads the claim. It stays in use until a reviewer, or its owner, agrees."""
    return RemovalRequestOut.of(request_removal(claim_id, body.reason, actor=request.auth.account))


@router.get("/removal-requests", response=Listing[RemovalRequestOut])
def list_removal_requests(request: ApiRequest, query: Query[ScopedPaging]) -> Listing[RemovalRequestOut]:
    """The open ones that the caller may answer, oldest first."""
    requests = filter_within(find_open_removal_requests(request.access), request.access, query.scope, "claim__scope")
    return Listing.of(requests, query, RemovalRequestOut.of)


@router.post("/removal-requests/{uuid:request_id}/answer", response=RemovalRequestOut)
def answer_request(request: ApiRequest, request_id: UUID, body: RemovalAnswer) -> RemovalRequestOut:
    """A reviewer's `remove` retracts the claim. Its owner's erases it, with its earlier versions."""
    return RemovalRequestOut.of(settle_removal_request(request_id, body.answer, actor=request.auth.account))
