from ninja import Query, Router
from pydantic import Field

from audit.erasure.unused import RetentionPreview, RetentionTrial, preview_retention
from memory.api.base import ApiRequest, Output

router = Router(tags=["Forgetting"])


class RetentionOut(Output):
    expired: int
    forgotten: int
    people: int
    recalls_are_missing: bool = Field(description="Recalls are not kept for that long, so the policy does nothing.")


@router.get("/retention/preview", response=RetentionOut)
def preview(request: ApiRequest, trial: Query[RetentionTrial]) -> RetentionPreview:
    """For an admin: how many personal memories the next run would take, if the scope had these values."""
    return preview_retention(trial, request.access)
