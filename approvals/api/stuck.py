from datetime import datetime
from uuid import UUID

from ninja import Query, Router, Status

from approvals.judging.stuck import find_stuck_candidates, retry_candidate
from approvals.models import Candidate
from memory.api.base import ApiRequest, Listing, Output, ScopedPaging

router = Router(tags=["Proposing"])


class StuckOut(Output):
    id: UUID
    scope: str
    writer: str
    created_at: datetime
    attempts: int
    next_attempt_at: datetime

    @classmethod
    def of(cls, candidate: Candidate) -> "StuckOut":
        return cls(
            id=candidate.pk,
            scope=candidate.scope.key,
            writer=candidate.writer.name,
            created_at=candidate.created_at,
            attempts=candidate.attempts,
            next_attempt_at=candidate.due_at,
        )


@router.get("/stuck-candidates", response=Listing[StuckOut])
def list_stuck_candidates(request: ApiRequest, query: Query[ScopedPaging]) -> Listing[StuckOut]:
    """For admins: pending candidates on which the checks keep failing."""
    return Listing.of(find_stuck_candidates(request.access, query.scope), query, StuckOut.of)


@router.post("/stuck-candidates/{uuid:candidate_id}/retry", response={204: None})
def retry_stuck_candidate(request: ApiRequest, candidate_id: UUID) -> Status[None]:
    retry_candidate(candidate_id, actor=request.auth.account)
    return Status(204, None)
