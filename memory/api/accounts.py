from ninja import Router, Status

from memory.accounts import NewAccount, create_account
from memory.api.base import ApiRequest, Output
from memory.grants import Grant, grant_role, revoke_role

router = Router(tags=["Accounts and roles"])


class NewToken(Output):
    name: str
    token: str


@router.post("/accounts", response={201: NewToken})
def make_account(request: ApiRequest, body: NewAccount) -> Status[NewToken]:
    """The token is shown this once."""
    made = create_account(body, actor=request.auth.account)
    return Status(201, NewToken(name=made.account.name, token=made.token))


@router.post("/grants", response=Grant)
def grant(request: ApiRequest, body: Grant) -> Grant:
    grant_role(body, actor=request.auth.account)
    return body


@router.post("/grants/revoke", response=Grant)
def revoke(request: ApiRequest, body: Grant) -> Grant:
    revoke_role(body, actor=request.auth.account)
    return body
