from datetime import datetime
from typing import Any

from django.db import transaction
from ninja import Query, Router, Status
from pydantic import Field, create_model

from memory.access import Right
from memory.accounts.ownership import Ownership, change_owner
from memory.api.base import ApiRequest, Listing, Output, Paging, ScopedPaging
from memory.core.inputs import Input, Key
from memory.scopes.browsing import find_scopes_with_own_policy
from memory.scopes.naming import DisplayName, ScopeChange, change_scope
from memory.scopes.policy import Policy, Setting, change_policy, get_policy, list_settings
from memory.scopes.tree import create_scope, filter_within, get_scope

router = Router(tags=["Scopes and policy"])


class NewScope(Input):
    key: Key = Field(examples=["project:acme/web"])
    name: DisplayName | None = Field(None, description="An org's or a project's name on the pages.")


class ScopeOut(Output):
    key: str
    revision: int
    epoch: int
    name: str
    archived_at: datetime | None


class Override(Output):
    key: str
    policy: dict[str, Any] = Field(description="The fields that this scope sets itself.")


class ScopeRef(Input):
    scope: Key


class OverrideQuery(ScopeRef, Paging):
    pass


PolicyChange = create_model(  # type: ignore[call-overload]
    "PolicyChange",
    __base__=ScopeRef,
    **{name: (field.rebuild_annotation() | None, None) for name, field in Policy.model_fields.items()},
)


@router.post("/scopes", response={201: ScopeOut})
def make_scope(request: ApiRequest, body: NewScope) -> Status[ScopeOut]:
    """An org comes with its `users:` scope."""
    with transaction.atomic():
        scope = create_scope(body.key, actor=request.auth.account)
        if body.name:
            scope = change_scope(ScopeChange(scope=scope.key, name=body.name), actor=request.auth.account)
    return Status(201, ScopeOut.model_validate(scope))


@router.patch("/scopes", response=ScopeOut)
def edit_scope(request: ApiRequest, body: ScopeChange) -> ScopeOut:
    """Renames, archives or restores an org or a project."""
    return ScopeOut.model_validate(change_scope(body, actor=request.auth.account))


@router.get("/scopes", response=Listing[ScopeOut])
def list_scopes(request: ApiRequest, query: Query[ScopedPaging]) -> Listing[ScopeOut]:
    scopes = filter_within(request.access.scopes(), request.access, query.scope, field="pk")
    return Listing.of(scopes, query, ScopeOut.model_validate)


@router.get("/policy", response=Policy)
def read_policy(request: ApiRequest, query: Query[ScopeRef]) -> Policy:
    """The policy in force, inherited values included."""
    return get_policy(get_scope(request.access, query.scope, Right.OVERSEE))


@router.patch("/policy", response=Policy)
def set_policy(request: ApiRequest, body: PolicyChange) -> Policy:
    """Sets the fields given. A null goes back to the inherited value."""
    changes = body.model_dump(exclude_unset=True)
    return change_policy(changes.pop("scope"), changes, actor=request.auth.account)


@router.get("/policy/sources", response=Listing[Setting])
def trace_policy(request: ApiRequest, query: Query[ScopeRef]) -> Listing[Setting]:
    """For each field: the value set here, and what would be inherited and from where (null for the default)."""
    return Listing(items=list_settings(get_scope(request.access, query.scope, Right.MANAGE)))


@router.get("/policy/overrides", response=Listing[Override])
def list_overrides(request: ApiRequest, query: Query[OverrideQuery]) -> Listing[Override]:
    """The scopes below this one that set policy fields themselves."""
    scopes = find_scopes_with_own_policy(get_scope(request.access, query.scope, Right.MANAGE))
    return Listing.of(scopes, query, Override.model_validate)


@router.post("/scopes/owner", response=Ownership)
def set_owner(request: ApiRequest, body: Ownership) -> Ownership:
    """Changes who owns a personal scope. The auditors and both owners are told."""
    change_owner(body, actor=request.auth.account)
    return body
