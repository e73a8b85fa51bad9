"""Giving and taking roles."""

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from guardian.shortcuts import assign_perm, get_user_perms, remove_perm

from memory.access import AGENT_ROLES, Access, Right, holders
from memory.errors import InvalidError, NotFoundError, StaleError
from memory.events import EventType
from memory.inputs import Input, Key, Name
from memory.models import Account, Notice, Role, Scope
from memory.notices import notify
from memory.scopes import get_scope, lock_scopes, made
from memory.sentences import Sentence
from memory.tokens import home_scope

ROLE_GRANTED = EventType("grant.given", gettext_lazy("Role granted"))
ROLE_REVOKED = EventType("grant.revoked", gettext_lazy("Role revoked"))


class Grant(Input):
    account: Name
    role: Role
    scope: Key


@transaction.atomic
def grant_role(grant: Grant, *, actor: Account) -> None:
    account, scope = _resolve(grant, actor)
    if not account.is_person and grant.role not in AGENT_ROLES:
        raise InvalidError("role", _("Only a person can be %(role)s.") % {"role": grant.role.value})
    if grant.role in get_user_perms(account, scope):
        return
    if account == actor:
        names = {"actor": actor.name, "role": grant.role.value, "scope": scope.key}
        announce(scope, Sentence(gettext_noop("%(actor)s gave themselves the role %(role)s on %(scope)s."), names))
    add_grant(account, grant.role, scope, actor=actor)


def add_grant(account: Account, role: Role, scope: Scope, *, actor: Account | None) -> None:
    assign_perm(role, account, scope)
    ROLE_GRANTED.record(actor=actor, scope_id=scope.pk, subject_id=account.pk, role=role)


@transaction.atomic
def revoke_role(grant: Grant, *, actor: Account) -> None:
    account, scope = _resolve(grant, actor)
    if grant.role not in get_user_perms(account, scope):
        return
    remove_perm(grant.role, account, scope)
    if not holders(Role.ADMIN, scope).exists():
        raise StaleError(_("The last admin of %(scope)s cannot be removed.") % {"scope": scope.key})
    ROLE_REVOKED.record(actor=actor, scope_id=scope.pk, subject_id=account.pk, role=grant.role)


def announce(scope: Scope, sentence: Sentence) -> None:
    """An admin can open any door, so the auditors and the owner hear of it."""
    people = list(holders(Role.AUDITOR, scope))
    if scope.org:
        people += holders(Role.AUDITOR, scope.org)
    if scope.owner:
        people.append(scope.owner)
    notify(people, Notice.Topic.ACCESS, sentence)


def _resolve(grant: Grant, actor: Account) -> tuple[Account, Scope]:
    access = Access(actor)
    scope = made(get_scope(access, grant.scope, Right.MANAGE), actor=actor)
    lock_scopes(scope.pk)
    account = Account.objects.filter(name=grant.account).first()
    if account is None or not (account.org_id == scope.org_id or access.may(Right.MANAGE, home_scope(account))):
        raise NotFoundError("account")
    return account, scope
