from uuid import UUID

from ninja import Query, Router, Status
from pydantic import Field

from memory.accounts import groups
from memory.accounts.grants import RoleOnScope
from memory.accounts.groups import GroupDetails, Membership, NewGroup
from memory.api.accounts import AccountOut, HoldingOut
from memory.api.base import ApiRequest, Listing, Output, Paging, ScopedPaging
from memory.models import OrgGroup

router = Router(tags=["Groups"])


class OrgGroupOut(Output):
    id: UUID
    org: str
    name: str
    provider_group: str
    group_id: int = Field(description="The number by which events name it.")

    @classmethod
    def of(cls, group: OrgGroup) -> "OrgGroupOut":
        details = {"name": group.name, "provider_group": group.provider_group}
        return OrgGroupOut(id=group.pk, org=group.org.key, group_id=group.group_id, **details)


class OrgGroupInFull(OrgGroupOut):
    roles: list[HoldingOut]


@router.get("/groups", response=Listing[OrgGroupOut])
def list_groups(request: ApiRequest, query: Query[ScopedPaging]) -> Listing[OrgGroupOut]:
    return Listing.of(groups.find_groups(request.access, query.scope), query, OrgGroupOut.of)


@router.post("/groups", response={201: OrgGroupOut})
def make_group(request: ApiRequest, body: NewGroup) -> Status[OrgGroupOut]:
    return Status(201, OrgGroupOut.of(groups.create_group(body, actor=request.auth.account)))


@router.get("/groups/{uuid:group_id}", response=OrgGroupInFull)
def read_group(request: ApiRequest, group_id: UUID) -> OrgGroupInFull:
    group = groups.get_managed_group(request.access, group_id)
    return OrgGroupInFull(
        **dict(OrgGroupOut.of(group)), roles=[HoldingOut.of(one) for one in groups.list_group_roles(group)]
    )


@router.put("/groups/{uuid:group_id}", response=OrgGroupOut)
def describe_group(request: ApiRequest, group_id: UUID, body: GroupDetails) -> OrgGroupOut:
    return OrgGroupOut.of(groups.change_group(group_id, body, actor=request.auth.account))


@router.delete("/groups/{uuid:group_id}", response={204: None})
def drop_group(request: ApiRequest, group_id: UUID) -> Status[None]:
    groups.delete_group(group_id, actor=request.auth.account)
    return Status(204, None)


@router.get("/groups/{uuid:group_id}/members", response=Listing[AccountOut])
def list_members(request: ApiRequest, group_id: UUID, query: Query[Paging]) -> Listing[AccountOut]:
    members = groups.find_members(groups.get_managed_group(request.access, group_id))
    return Listing.of(members.select_related("org"), query, AccountOut.of)


@router.post("/groups/{uuid:group_id}/members", response=Membership)
def add_to_group(request: ApiRequest, group_id: UUID, body: Membership) -> Membership:
    groups.add_member(group_id, body.account, actor=request.auth.account)
    return body


@router.post("/groups/{uuid:group_id}/members/remove", response=Membership)
def remove_from_group(request: ApiRequest, group_id: UUID, body: Membership) -> Membership:
    groups.remove_member(group_id, body.account, actor=request.auth.account)
    return body


@router.post("/groups/{uuid:group_id}/grants", response=RoleOnScope)
def grant_to_group(request: ApiRequest, group_id: UUID, body: RoleOnScope) -> RoleOnScope:
    groups.grant_group_role(group_id, body, actor=request.auth.account)
    return body


@router.post("/groups/{uuid:group_id}/grants/revoke", response=RoleOnScope)
def revoke_from_group(request: ApiRequest, group_id: UUID, body: RoleOnScope) -> RoleOnScope:
    groups.revoke_group_role(group_id, body, actor=request.auth.account)
    return body
