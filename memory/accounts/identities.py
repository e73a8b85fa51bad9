"""People as an OIDC provider knows them.

An account is found by the provider's subject alone. A name or an address, even a verified one, never leads to an
account that exists: anyone here can type any address into their profile, and would then get that person's groups.
"""

from typing import Annotated

import regex
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import StringConstraints

from memory import messages
from memory.access import find_holders
from memory.accounts.groups import join_group, leave_group
from memory.accounts.last_admin import lock_access, protect_last_admin
from memory.accounts.lifecycle import NewAccount, save_new_account
from memory.core.errors import ForbiddenError, StaleError, UnavailableError
from memory.core.inputs import Input, parse
from memory.core.messages import MessageType
from memory.events import EventType
from memory.models import Account, Identity, OrgGroup, Role, Scope
from memory.notices.announcements import announce
from memory.scopes.tree import get_home_scope

IDENTITY_LINKED = EventType("account.identity_linked", gettext_lazy("Single sign-on connected"))


class ProviderProfile(Input):
    """What the provider says of a person. `email` is blank unless the provider has verified it."""

    issuer: str
    subject: Annotated[str, StringConstraints(min_length=1, max_length=255)]
    name: str
    email: str
    groups: frozenset[str]


@transaction.atomic
def find_or_create_account(person: ProviderProfile, org_key: str) -> Account:
    """Return the account to sign in, with its groups synced. A new one is created in this org, with no role."""
    lock_access()
    account = _find_linked_account(person) or _create_account(person, org_key)
    if not account.is_active:
        raise ForbiddenError(_("The account is suspended."))
    _sync_groups(account, person.groups)
    return account


@transaction.atomic
def connect_identity(person: ProviderProfile, *, actor: Account) -> None:
    """Link a provider identity to the signed-in account."""
    lock_access()
    linked = _find_linked_account(person)
    if linked is None:
        _link_identity(actor, person)
    elif linked != actor:
        raise StaleError(_("This identity signs in to another account already."))
    _sync_groups(actor, person.groups)


def _find_linked_account(person: ProviderProfile) -> Account | None:
    return Account.objects.filter(identities__issuer=person.issuer, identities__subject=person.subject).first()


def _create_account(person: ProviderProfile, org_key: str) -> Account:
    org = Scope.objects.filter(key=org_key, kind__in=[Scope.Kind.ORG, Scope.Kind.GLOBAL]).first()
    if org is None:
        raise UnavailableError(_("HAROCUE_OIDC_ORG names no organization of this installation. Tell an admin."))
    name = "-".join(regex.findall(r"\w[\w.@+-]*", person.name))
    new = parse(NewAccount, {"name": name, "kind": Account.Kind.PERSON, "org": org_key, "email": person.email})
    if Account.objects.find_by_name(new.name):
        message = _("%(name)s is taken here. If it is you, sign in with its password, then connect it on your profile.")
        raise StaleError(message % {"name": new.name})
    account = Account(name=new.name, kind=new.kind, email=new.email, org_id=org.org_id)
    save_new_account(account, None, actor=None)
    _link_identity(account, person)
    return account


def _link_identity(account: Account, person: ProviderProfile) -> None:
    Identity.objects.create(account=account, issuer=person.issuer, subject=person.subject)
    IDENTITY_LINKED.record(actor=account, scope_id=get_home_scope(account).pk, subject_id=account.pk)


def _sync_groups(account: Account, names: frozenset[str]) -> None:
    """Match memberships to the provider's groups. Only groups of the account's own org, or global ones, are joined."""
    mapped = OrgGroup.objects.exclude(provider_group="").select_related("org")
    near = Q(org=account.org_id) | Q(org__kind=Scope.Kind.GLOBAL) if account.org_id else Q()
    for group in [group for group in mapped.filter(near) if group.provider_group in names]:
        try:
            join_group(group, account, actor=None)
        except StaleError:
            _notify_admins(group, account, messages.NOT_ADDED_TO_GROUP)
    for group in [group for group in mapped.filter(group__user=account) if group.provider_group not in names]:
        try:
            with protect_last_admin(None):
                leave_group(group, account, actor=None)
        except StaleError:
            _notify_admins(group, account, messages.LAST_ADMIN_STAYS)


def _notify_admins(group: OrgGroup, account: Account, message: MessageType) -> None:
    announce(group.org, message(account=account.name, group=group.name), also=find_holders(Role.ADMIN, group.org))
