from datetime import datetime
from typing import Self
from uuid import UUID

from ninja import Router
from pydantic import Field, JsonValue

from approvals.claims import keys
from approvals.models import Candidate
from memory.api.base import ApiRequest, Listing, Output
from memory.models import Claim

router = Router(tags=["Stores with keys"])


class KeyedValueOut(Output):
    key: str
    text: str
    metadata: dict[str, JsonValue]
    pending: bool = Field(description="It is your own value, which nobody else is served before it is admitted.")
    claim_id: UUID | None
    candidate_id: UUID | None
    updated_at: datetime

    @classmethod
    def of(cls, value: Claim | Candidate) -> Self:
        is_pending = isinstance(value, Candidate)
        return cls(
            key=value.key,
            text=value.text,
            metadata=value.metadata,
            pending=is_pending,
            claim_id=None if is_pending else value.pk,
            candidate_id=value.pk if is_pending else None,
            updated_at=value.created_at if isinstance(value, Candidate) else value.proposed_at,
        )


class KeyDeletionOut(Output):
    withdrawn: int = Field(description="How many of your own pending values were withdrawn.")
    still_served: bool = Field(description="An admitted value stays, and a reviewer was asked to remove it.")


@router.post("/keys/read", response=Listing[KeyedValueOut])
def read_keys(request: ApiRequest, body: keys.KeyQuery) -> Listing[KeyedValueOut]:
    """Values by key or prefix, newest first. It counts as a recall. To write one, send a candidate with a `key`."""
    page = keys.read_keys(body, actor=request.auth.account)
    return Listing(items=[KeyedValueOut.of(value) for value in page.items], next=page.next)


@router.post("/keys/delete", response=KeyDeletionOut)
def delete_key(request: ApiRequest, body: keys.KeyRef) -> keys.KeyDeletion:
    return keys.delete_key(body, actor=request.auth.account)
