"""Telling auditors and owners when an admin gains access to something."""

from collections.abc import Iterable

from django.db.models import Q

from memory.core.messages import Message
from memory.models import Account, Notice, Role, Scope
from memory.notices.inbox import notify
from memory.scopes.role_holders import find_accounts_with_role
from memory.scopes.tree import list_lineage_keys


def announce(scope: Scope, message: Message, also: Iterable[Account] = ()) -> None:
    """Tells the auditors above and below the scope, and the owners of the personal scopes that a role on it opens."""
    around = Scope.objects.filter(scope.subtree() | Q(key__in=list_lineage_keys(scope.key)))
    auditors = find_accounts_with_role(Q(permission__codename=Role.AUDITOR, content_object__in=around))
    owned = Q(pk=scope.pk) if scope.is_wide else scope.subtree()
    owners = Account.objects.filter(owned_scopes__in=Scope.objects.filter(owned))
    notify([*auditors, *owners, *also], Notice.Topic.ACCESS, message, scope=scope)
