from datetime import datetime
from typing import Self
from uuid import UUID

from ninja import Query, Router, Status

from memory.accounts.credentials import (
    Rotation,
    TokenTerms,
    TokenWithSecret,
    find_tokens,
    issue_token,
    revoke_token,
    rotate_token,
)
from memory.api.base import ApiRequest, Listing, Output, Paging

router = Router(tags=["Tokens"])


class TokenOut(Output):
    id: UUID
    label: str
    hint: str
    is_live: bool
    created_at: datetime
    expires_at: datetime | None
    revoked_at: datetime | None
    last_used_at: datetime | None


class IssuedToken(TokenOut):
    token: str

    @classmethod
    def of(cls, issued: TokenWithSecret) -> Self:
        return cls(**dict(TokenOut.model_validate(issued.token)), token=issued.secret)


@router.get("/accounts/{name}/tokens", response=Listing[TokenOut])
def list_tokens(request: ApiRequest, name: str, query: Query[Paging]) -> Listing[TokenOut]:
    return Listing.of(find_tokens(request.access, name), query, TokenOut.model_validate, newest_first=True)


@router.post("/accounts/{name}/tokens", response={201: IssuedToken})
def make_token(request: ApiRequest, name: str, body: TokenTerms) -> Status[IssuedToken]:
    """For a person's own account, or an agent by its admin. The token is shown this once."""
    return Status(201, IssuedToken.of(issue_token(name, body, actor=request.auth.account)))


@router.post("/tokens/{uuid:token_id}/rotate", response={201: IssuedToken})
def replace_token(request: ApiRequest, token_id: UUID, body: Rotation) -> Status[IssuedToken]:
    """The new token has the old one's label and lifetime."""
    return Status(201, IssuedToken.of(rotate_token(token_id, body, actor=request.auth.account)))


@router.post("/tokens/{uuid:token_id}/revoke", response=TokenOut)
def end_token(request: ApiRequest, token_id: UUID) -> TokenOut:
    return TokenOut.model_validate(revoke_token(token_id, actor=request.auth.account))
