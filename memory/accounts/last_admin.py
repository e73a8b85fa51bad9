"""Whatever takes power from an account goes through here, so that no org is left with nobody to manage it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.models import Permission
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from memory.access import Access, Right
from memory.core.errors import StaleError
from memory.models import Account, AccountGrant, GroupGrant, Role, Scope


def lock_access() -> None:
    """Serialize changes of access, so that two admins cannot remove each other. Take it after any scope's lock."""
    list(Permission.objects.select_for_update(no_key=True).filter(codename=Role.ADMIN))


@contextmanager
def protect_last_admin(actor: Account | None) -> Iterator[None]:
    """Undoes a change that takes the last admin from `global`, or from an org unless an admin above it did so."""
    with transaction.atomic():
        lock_access()
        before = set(_find_scopes_with_admin())
        yield
        for scope in before.difference(_find_scopes_with_admin()):
            if not (actor and scope.parent and Access(actor).may(Right.MANAGE, scope.parent)):
                raise StaleError(_("The last admin of %(scope)s cannot be removed.") % {"scope": scope.label})


def _find_scopes_with_admin() -> QuerySet[Scope]:
    """`global` and the orgs, where an active person holds `admin` on the scope itself."""
    admin, person = Q(permission__codename=Role.ADMIN), Account.Kind.PERSON
    direct = AccountGrant.objects.filter(admin, user__is_active=True, user__kind=person)
    grouped = GroupGrant.objects.filter(admin, group__user__is_active=True, group__user__kind=person)
    return Scope.objects.filter(
        Q(pk__in=direct.values("content_object")) | Q(pk__in=grouped.values("content_object")),
        kind__in=[Scope.Kind.GLOBAL, Scope.Kind.ORG],
    )
