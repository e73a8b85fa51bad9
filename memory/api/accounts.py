from datetime import datetime
from typing import Self

from ninja import Query, Router, Status
from pydantic import Field

from memory.access import Access, Right
from memory.accounts.credentials import reset_credentials
from memory.accounts.custody import get_managed_account, list_visible_holdings
from memory.accounts.grants import Grant, grant_role, revoke_role
from memory.accounts.invitations import invite
from memory.accounts.lifecycle import AccountFilter, NewAccount, NewAddress, create_account, find_accounts
from memory.accounts.suspension import Suspension, set_suspension
from memory.api.base import ApiRequest, Listing, Output, Paging
from memory.core.inputs import Key
from memory.core.paging import fetch_page
from memory.models import Account
from memory.notices.mail import build_invitation_url
from memory.scopes.role_holders import Holding, find_accounts_with_role, map_holdings, match_grants_reaching
from memory.scopes.tree import GLOBAL, get_scope

router = Router(tags=["Accounts and roles"])


class NewToken(Output):
    name: str
    token: str


class HoldingOut(Output):
    role: str
    scope: str = Field(description="Where it was granted.")
    group: str | None = Field(description="The group through which it is held.")

    @classmethod
    def of(cls, holding: Holding) -> Self:
        return cls(role=holding.role, scope=holding.scope.key, group=holding.group and holding.group.name)


class AccountOut(Output):
    name: str
    kind: Account.Kind
    org: str
    suspended: bool

    @classmethod
    def of(cls, account: Account) -> "AccountOut":
        org = account.org.key if account.org else GLOBAL
        return AccountOut(name=account.name, kind=account.kind, org=org, suspended=not account.is_active)


class AccountInFull(AccountOut):
    email: str
    last_login: datetime | None
    roles: list[HoldingOut]

    @classmethod
    def seen_by(cls, access: Access, account: Account) -> Self:
        roles = [HoldingOut.of(holding) for holding in list_visible_holdings(access, account)]
        return cls(**dict(AccountOut.of(account)), email=account.email, last_login=account.last_login, roles=roles)


class HolderOut(Output):
    account: str
    roles: list[HoldingOut]


class InvitationOut(Output):
    url: str
    expires_at: datetime
    mailed: bool


class AccountQuery(AccountFilter, Paging):
    pass


class HolderQuery(Paging):
    scope: Key


@router.post("/accounts", response={201: NewToken})
def make_account(request: ApiRequest, body: NewAccount) -> Status[NewToken]:
    """The token is shown this once."""
    made = create_account(body, actor=request.auth.account)
    return Status(201, NewToken(name=made.account.name, token=made.token))


@router.get("/accounts", response=Listing[AccountOut])
def list_accounts(request: ApiRequest, query: Query[AccountQuery]) -> Listing[AccountOut]:
    return Listing.of(find_accounts(request.access, query), query, AccountOut.of)


@router.get("/accounts/{name}", response=AccountInFull)
def read_account(request: ApiRequest, name: str) -> AccountInFull:
    return AccountInFull.seen_by(request.access, get_managed_account(request.access, name))


@router.post("/accounts/{name}/standing", response=AccountOut)
def suspend_or_reinstate(request: ApiRequest, name: str, body: Suspension) -> AccountOut:
    return AccountOut.of(set_suspension(name, body, actor=request.auth.account))


@router.post("/accounts/{name}/invitation", response={201: InvitationOut})
def make_invitation(request: ApiRequest, name: str, body: NewAddress) -> Status[InvitationOut]:
    """A link with which the person sets a password. It works once, and is shown this once."""
    invitation = invite(name, body, actor=request.auth.account)
    url = build_invitation_url(invitation, request.build_absolute_uri("/"))
    return Status(201, InvitationOut(url=url, expires_at=invitation.expires_at, mailed=bool(invitation.mail_due_at)))


@router.post("/accounts/{name}/reset", response=AccountOut)
def reset_account(request: ApiRequest, name: str) -> AccountOut:
    """Ends its tokens, password, sessions, links and single sign-on, and drops its address. Its roles stay."""
    return AccountOut.of(reset_credentials(name, actor=request.auth.account))


@router.get("/grants", response=Listing[HolderOut])
def list_holders(request: ApiRequest, query: Query[HolderQuery]) -> Listing[HolderOut]:
    """Each account whose roles reach the scope, and where each role comes from."""
    grants = match_grants_reaching(get_scope(request.access, query.scope, Right.MANAGE))
    page = fetch_page(find_accounts_with_role(grants), query.cursor, query.limit)
    held = map_holdings(page.items, grants)
    holders = [HolderOut(account=each.name, roles=[HoldingOut.of(one) for one in held[each.pk]]) for each in page.items]
    return Listing(items=holders, next=page.next)


@router.post("/grants", response=Grant)
def grant(request: ApiRequest, body: Grant) -> Grant:
    grant_role(body, actor=request.auth.account)
    return body


@router.post("/grants/revoke", response=Grant)
def revoke(request: ApiRequest, body: Grant) -> Grant:
    revoke_role(body, actor=request.auth.account)
    return body
