"""Giving and taking an account's roles."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from guardian.shortcuts import assign_perm

from memory import messages
from memory.access import AGENT_ROLES, Access, Right
from memory.accounts.custody import get_known_account, refuse_to_widen_keyholders
from memory.accounts.last_admin import lock_access, protect_last_admin
from memory.core.errors import InvalidError
from memory.core.inputs import Input, Key, Name
from memory.events import EventType
from memory.models import Account, AccountGrant, Role, Scope
from memory.notices.announcements import announce
from memory.scopes.tree import ensure_saved, get_scope

ROLE_GRANTED = EventType("grant.given", gettext_lazy("Role granted"))
ROLE_REVOKED = EventType("grant.revoked", gettext_lazy("Role revoked"))


class RoleOnScope(Input):
    role: Role
    scope: Key


class Grant(RoleOnScope):
    account: Name


@transaction.atomic
def grant_role(grant: Grant, *, actor: Account) -> None:
    lock_access()
    access = Access(actor)
    scope = ensure_saved(get_scope(access, grant.scope, Right.MANAGE), actor=actor)
    account = get_known_account(access, grant.account)
    if not account.is_person and grant.role not in AGENT_ROLES:
        raise InvalidError("role", _("Only a person can be %(role)s.") % {"role": _(grant.role.value)})
    if _find_grant(grant).exists():
        return
    refuse_to_widen_keyholders(account, scope)
    if account == actor:
        names = {"actor": actor.name, "role": grant.role.value, "scope": scope.key}
        announce(scope, messages.SELF_GRANTED(**names))
    add_grant(account, grant.role, scope, actor=actor)


def add_grant(account: Account, role: Role, scope: Scope, *, actor: Account | None) -> None:
    """Store a grant and its event, without checking any right."""
    assign_perm(role, account, scope)
    ROLE_GRANTED.record(actor=actor, scope_id=scope.pk, subject_id=account.pk, role=role)


def revoke_role(grant: Grant, *, actor: Account) -> None:
    """Remove a role. A scope's admin may do so for an account of any org."""
    with protect_last_admin(actor):
        access = Access(actor)
        scope = get_scope(access, grant.scope, Right.MANAGE)
        stored = _find_grant(grant).first()
        if stored is None:
            get_known_account(access, grant.account)
            return
        stored.delete()
        ROLE_REVOKED.record(actor=actor, scope_id=scope.pk, subject_id=stored.user_id, role=grant.role)


def _find_grant(grant: Grant) -> QuerySet[AccountGrant]:
    # Guardian's own look-ups say that a suspended account holds nothing.
    return AccountGrant.objects.filter(
        user__name=grant.account, permission__codename=grant.role, content_object__key=grant.scope
    )
