"""Which accounts an admin may name, and which they may act on. Acting on one must never widen the admin's reach."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from memory.access import Access, Right
from memory.core.errors import ForbiddenError, NotFoundError, StaleError
from memory.models import Account, Role, Scope
from memory.scopes.role_holders import Holding, map_holdings
from memory.scopes.tree import get_home_scope


def match_own_orgs(access: Access) -> Q:
    """Filter accounts or groups to the orgs in which this admin manages any scope."""
    managed = [scope for role, scope in access.held if role == Role.ADMIN]
    if any(scope.kind == Scope.Kind.GLOBAL for scope in managed):
        return Q()
    return Q(org__in={scope.org_id for scope in managed})


def find_known_accounts(access: Access) -> QuerySet[Account]:
    return Account.objects.filter(match_own_orgs(access)).select_related("org")


def get_known_account(access: Access, name: str, field: str = "account") -> Account:
    account = find_known_accounts(access).filter(name=name).first()
    if account is None:
        raise NotFoundError(field)
    return account


def get_managed_account(access: Access, name: str) -> Account:
    """Return the named account, if this admin manages its whole org."""
    account = get_known_account(access, name)
    if not access.may(Right.MANAGE, get_home_scope(account)):
        raise ForbiddenError(_("Only an admin of the whole organization manages its accounts."))
    return account


def list_visible_holdings(access: Access, account: Account) -> list[Holding]:
    """Return the account's roles: all of them for itself, and otherwise those in scopes that the viewer manages."""
    held = map_holdings([account])[account.pk]
    seen = [holding for holding in held if account == access.account or access.may(Right.MANAGE, holding.scope)]
    return sorted(seen, key=lambda holding: (holding.scope.key, holding.role))


def governs(access: Access, account: Account) -> bool:
    """Return whether this admin manages the account's org and every scope in which the account has a role."""
    scopes = [get_home_scope(account), *(holding.scope for holding in map_holdings([account])[account.pk])]
    return all(access.may(Right.MANAGE, scope) for scope in scopes)


def get_governed_account(access: Access, name: str) -> Account:
    """Return the named account, if this admin `governs` it. Call it under `lock_access`."""
    account = get_managed_account(access, name)
    if not governs(access, account):
        raise ForbiddenError(
            _("%(account)s also has roles in scopes that you do not manage.") % {"account": account.name}
        )
    return account


def refuse_to_widen_keyholders(account: Account, scope: Scope) -> None:
    """Refuse a role outside the account's org if an admin with no right there has seen its credentials.

    That admin could otherwise act as the account, and so gain the role.
    """
    if account.org_id in (None, scope.org_id):
        return
    if not all(Access(admin).may(Right.MANAGE, scope) for admin in account.keyholders.all()):
        message = _(
            "An admin with no right on %(scope)s has seen a token, password or link of %(account)s. "
            "Reset its credentials first, or make a separate account."
        )
        raise StaleError(message % {"scope": scope.key, "account": account.name})
