"""Delegates: an application's runtime acts as the owner of one personal scope, for a person who has no account."""

from copy import copy
from urllib.parse import unquote_to_bytes

from django.utils.translation import gettext as _

from memory.access import Access
from memory.core.errors import ForbiddenError, InvalidError, NotFoundError
from memory.models import Account, Role, Scope
from memory.scopes.tree import find_scope

HEADER = "On-Behalf-Of"


def apply_header(account: Account, header: str | None) -> Account:
    """The account as an `On-Behalf-Of` header makes it act. The key is UTF-8, and may be percent-encoded."""
    if header is None:
        return account
    if all(role != Role.DELEGATE for role, _scope in Access(account).granted):
        raise ForbiddenError(_("Only an account with the delegate role may send On-Behalf-Of."))
    try:
        key = unquote_to_bytes(header.encode("latin-1")).decode()
    except UnicodeError:
        raise InvalidError(HEADER, _("Percent-encode the key as UTF-8.")) from None
    return act_for(account, key)


def act_for(account: Account, key: str) -> Account:
    """A copy of the account that owns this personal scope and holds no other role."""
    try:
        scope = find_scope(key, HEADER)
    except NotFoundError:
        scope = None
    if not key.startswith("user:"):
        raise InvalidError(HEADER, _("Name a personal scope, such as user:acme/ana."))
    if scope is None or not Access(account).is_delegate_in(scope):
        raise ForbiddenError(_("This account is not a delegate for %(scope)s.") % {"scope": key})
    if scope.owner_id:
        raise ForbiddenError(_("This person has an account, so no delegate may act for them."))
    return _copy_acting_for(account, scope)


def act_for_if_delegate(account: Account, scope: Scope) -> Account:
    """`act_for` where the account may, and otherwise the account as it is. For work that names its scope itself."""
    if account.acting_for or not Access(account).may_act_for(scope):
        return account
    return _copy_acting_for(account, scope)


def require_person(account: Account) -> Scope:
    """The scope that a delegate acts for."""
    if account.acting_for is None:
        raise ForbiddenError(_("This takes a delegate's token and the header On-Behalf-Of."))
    return account.acting_for


def _copy_acting_for(account: Account, scope: Scope) -> Account:
    acting = copy(account)
    acting.acting_for = scope
    return acting
