"""Groups, their members, and the roles held through them. An org's group has roles in that org only."""

from typing import Annotated, Any
from uuid import UUID, uuid4

from django.contrib.auth.models import Group
from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from guardian.shortcuts import assign_perm
from pydantic import StringConstraints

from memory import messages
from memory.access import AGENT_ROLES, Access, Right
from memory.accounts.custody import get_known_account, match_own_orgs, refuse_to_widen_keyholders
from memory.accounts.grants import RoleOnScope
from memory.accounts.last_admin import lock_access, protect_last_admin
from memory.accounts.lifecycle import get_org
from memory.core.errors import InvalidError, NotFoundError, StaleError
from memory.core.inputs import Input, Key, Name
from memory.events import EventType
from memory.models import Account, GroupGrant, OrgGroup
from memory.notices.announcements import announce
from memory.scopes.role_holders import Holding, group_grants, group_holding
from memory.scopes.tree import ensure_saved, get_scope

GROUP_CREATED = EventType("group.created", gettext_lazy("Group created"))
GROUP_CHANGED = EventType("group.changed", gettext_lazy("Group changed"))
GROUP_DELETED = EventType("group.deleted", gettext_lazy("Group deleted"))
MEMBER_ADDED = EventType("group.member_added", gettext_lazy("Member added to a group"))
MEMBER_REMOVED = EventType("group.member_removed", gettext_lazy("Member removed from a group"))
GROUP_ROLE_GRANTED = EventType("group.role_granted", gettext_lazy("Role granted to a group"))
GROUP_ROLE_REVOKED = EventType("group.role_revoked", gettext_lazy("Role revoked from a group"))


class GroupDetails(Input):
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]
    provider_group: Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)] = ""


class NewGroup(GroupDetails):
    org: Key


class Membership(Input):
    account: Name


def find_known_groups(access: Access) -> QuerySet[OrgGroup]:
    return OrgGroup.objects.filter(match_own_orgs(access)).select_related("org", "group")


def find_groups(access: Access, key: str | None) -> QuerySet[OrgGroup]:
    """List the groups that this admin knows. A scope key narrows them to that scope's org."""
    access.require_anywhere(Right.MANAGE)
    groups = find_known_groups(access).annotate(member_count=Count("group__user"))
    org_id = get_scope(access, key).org_id if key else None
    return groups.filter(org=org_id) if org_id else groups


def get_known_group(access: Access, pk: UUID) -> OrgGroup:
    group = find_known_groups(access).filter(pk=pk).first()
    if group is None:
        raise NotFoundError("group")
    return group


def get_managed_group(access: Access, pk: UUID) -> OrgGroup:
    group = get_known_group(access, pk)
    get_org(access, group.org.key)
    return group


def find_members(group: OrgGroup) -> QuerySet[Account]:
    return Account.objects.filter(groups=group.group_id)


def list_group_roles(group: OrgGroup) -> list[Holding]:
    return [group_holding(grant) for grant in group_grants(Q(group=group.group_id))]


@transaction.atomic
def create_group(new: NewGroup, *, actor: Account) -> OrgGroup:
    lock_access()
    org, pk = get_org(Access(actor), new.org), uuid4()
    group = OrgGroup(pk=pk, org=org, group=Group.objects.create(name=str(pk)))
    _save_details(group, new, GROUP_CREATED, actor)
    return group


@transaction.atomic
def change_group(pk: UUID, details: GroupDetails, *, actor: Account) -> OrgGroup:
    lock_access()
    group = get_managed_group(Access(actor), pk)
    _save_details(group, details, GROUP_CHANGED, actor)
    return group


def delete_group(pk: UUID, *, actor: Account) -> None:
    with protect_last_admin(actor):
        group = get_managed_group(Access(actor), pk)
        for grant in group_grants(Q(group=group.group_id)):
            _delete_grant(grant, actor)
        for member in find_members(group):
            leave_group(group, member, actor=actor)
        _record_event(GROUP_DELETED, group, actor, subject_id=group.pk)
        group.group.delete()


@transaction.atomic
def add_member(pk: UUID, name: str, *, actor: Account) -> None:
    lock_access()
    access = Access(actor)
    join_group(get_managed_group(access, pk), get_known_account(access, name), actor=actor)


def remove_member(pk: UUID, name: str, *, actor: Account) -> None:
    with protect_last_admin(actor):
        group = get_managed_group(Access(actor), pk)
        member = find_members(group).filter(name=name).first()
        if member is None:
            raise NotFoundError("account")
        leave_group(group, member, actor=actor)


def join_group(group: OrgGroup, account: Account, *, actor: Account | None) -> None:
    """Add a member. The caller checks the right and holds `lock_access`. The actor is None for the OIDC provider."""
    if find_members(group).contains(account):
        return
    roles = list_group_roles(group)
    if not account.is_person and any(holding.role not in AGENT_ROLES for holding in roles):
        raise InvalidError("account", _("This group holds a role that only a person can have."))
    refuse_to_widen_keyholders(account, group.org)
    # An admin chooses which of the provider's groups is followed, so that is their own grant too.
    if actor in (account, None) and Access(account).may(Right.MANAGE, group.org):
        for holding in roles:
            _announce_own_grant(account, group, holding)
    account.groups.add(group.group_id)
    _record_event(MEMBER_ADDED, group, actor, subject_id=account.pk)


def leave_group(group: OrgGroup, member: Account, *, actor: Account | None) -> None:
    """Remove a member. The caller checks the right, inside `protect_last_admin`."""
    member.groups.remove(group.group_id)
    _record_event(MEMBER_REMOVED, group, actor, subject_id=member.pk)


@transaction.atomic
def grant_group_role(pk: UUID, grant: RoleOnScope, *, actor: Account) -> None:
    lock_access()
    access = Access(actor)
    scope = ensure_saved(get_scope(access, grant.scope, Right.MANAGE), actor=actor)
    group = get_known_group(access, pk)
    if not group.org.contains(scope):
        raise InvalidError("scope", _("A group of %(org)s holds roles only there.") % {"org": group.org.label})
    if grant.role not in AGENT_ROLES and find_members(group).filter(kind=Account.Kind.AGENT).exists():
        message = _("Only a person can be %(role)s, and this group has an agent in it.")
        raise InvalidError("role", message % {"role": _(grant.role.value)})
    if _find_grant(pk, grant).exists():
        return
    if find_members(group).contains(actor):
        _announce_own_grant(actor, group, Holding(grant.role.value, scope))
    assign_perm(grant.role, group.group, scope)
    GROUP_ROLE_GRANTED.record(actor=actor, scope_id=scope.pk, group_id=group.group_id, role=grant.role)


def revoke_group_role(pk: UUID, grant: RoleOnScope, *, actor: Account) -> None:
    """Remove a group's role. A scope's admin may do so for any group, a global one too."""
    with protect_last_admin(actor):
        access = Access(actor)
        get_scope(access, grant.scope, Right.MANAGE)
        if stored := _find_grant(pk, grant).first():
            _delete_grant(stored, actor)
        else:
            get_known_group(access, pk)


def _find_grant(pk: UUID, grant: RoleOnScope) -> QuerySet[GroupGrant]:
    return group_grants(Q(group__org_group=pk, permission__codename=grant.role, content_object__key=grant.scope))


def _delete_grant(grant: GroupGrant, actor: Account) -> None:
    role = grant.permission.codename
    GROUP_ROLE_REVOKED.record(actor=actor, scope_id=grant.content_object_id, group_id=grant.group_id, role=role)
    grant.delete()


def _save_details(group: OrgGroup, details: GroupDetails, event: EventType, actor: Account) -> None:
    if OrgGroup.objects.filter(org=group.org, name=details.name).exclude(pk=group.pk).exists():
        raise StaleError(_("The name %(name)s is taken. Choose another.") % {"name": details.name}, field="name")
    group.name, group.provider_group = details.name, details.provider_group
    group.save()
    note = " ← ".join(filter(None, [group.name, group.provider_group]))
    _record_event(event, group, actor, subject_id=group.pk, note=note)


def _announce_own_grant(admin: Account, group: OrgGroup, holding: Holding) -> None:
    names = {"actor": admin.name, "role": holding.role, "scope": holding.scope.key, "group": group.name}
    announce(holding.scope, messages.ADMIN_JOINED_GROUP(**names))


def _record_event(event: EventType, group: OrgGroup, actor: Account | None, **fields: Any) -> None:
    event.record(actor=actor, scope_id=group.org_id, group_id=group.group_id, **fields)
