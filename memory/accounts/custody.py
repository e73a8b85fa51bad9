"""Which accounts an admin may name, and which they may act on. Acting on one must never widen the admin's reach."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from memory.access import Access, Right
from memory.core.errors import ForbiddenError, NotFoundError, StaleError
from memory.models import Account, Role, Scope
from memory.scopes.role_holders import Holding, holdings_of
from memory.scopes.tree import home_scope


def in_orgs_of(access: Access) -> Q:
    """For accounts and groups: those of each org where it manages anything, since it may give them roles there."""
    managed = [scope for role, scope in access.held if role == Role.ADMIN]
    if any(scope.kind == Scope.Kind.GLOBAL for scope in managed):
        return Q()
    return Q(org__in={scope.org_id for scope in managed})


def known_accounts(access: Access) -> QuerySet[Account]:
    return Account.objects.filter(in_orgs_of(access)).select_related("org")


def known_account(access: Access, name: str, field: str = "account") -> Account:
    account = known_accounts(access).filter(name=name).first()
    if account is None:
        raise NotFoundError(field)
    return account


def managed_account(access: Access, name: str) -> Account:
    """An account whose org it manages, to look at."""
    account = known_account(access, name)
    if not access.may(Right.MANAGE, home_scope(account)):
        raise ForbiddenError(_("Only an admin of the whole org manages its accounts."))
    return account


def visible_holdings(access: Access, account: Account) -> list[Holding]:
    """All of one's own; of another's, those in the scopes that one manages."""
    held = holdings_of([account])[account.pk]
    seen = [holding for holding in held if account == access.account or access.may(Right.MANAGE, holding.scope)]
    return sorted(seen, key=lambda holding: (holding.scope.key, holding.role))


def governs(access: Access, account: Account) -> bool:
    """Whether it manages the account's org, and every scope where the account holds anything."""
    scopes = [home_scope(account), *(holding.scope for holding in holdings_of([account])[account.pk])]
    return all(access.may(Right.MANAGE, scope) for scope in scopes)


def governed_account(access: Access, name: str) -> Account:
    """An account to act on. Call it under `lock_access`."""
    account = managed_account(access, name)
    if not governs(access, account):
        raise ForbiddenError(_("%(account)s holds roles beyond your reach.") % {"account": account.name})
    return account


def refuse_to_widen_keyholders(account: Account, scope: Scope) -> None:
    """An admin who once saw an account's token, password or link could follow it out of its org."""
    if account.org_id in (None, scope.org_id):
        return
    if not all(Access(admin).may(Right.MANAGE, scope) for admin in account.keyholders.all()):
        message = _(
            "An admin with no right on %(scope)s has seen a token, password or link of %(account)s. "
            "Reset its credentials first, or make a separate account."
        )
        raise StaleError(message % {"scope": scope.key, "account": account.name})
