"""A suspended account cannot sign in, its sessions end, its tokens are refused, and its waiting candidates are held."""

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from memory.access import Access
from memory.accounts.custody import get_governed_account
from memory.accounts.last_admin import lock_access, protect_last_admin
from memory.core.errors import InvalidError
from memory.core.inputs import Input, Remark
from memory.events import EventType
from memory.models import Account
from memory.scopes.tree import get_home_scope

ACCOUNT_SUSPENDED = EventType("account.suspended", gettext_lazy("Account suspended"))
ACCOUNT_REINSTATED = EventType("account.reinstated", gettext_lazy("Account reinstated"))

NEXT_EPOCH = F("session_epoch") + 1


class Suspension(Input):
    suspended: bool
    note: Remark = ""


@transaction.atomic
def set_suspension(name: str, change: Suspension, *, actor: Account) -> Account:
    lock_access()
    account = get_governed_account(Access(actor), name)
    if account == actor:
        raise InvalidError("account", _("Another admin must suspend you."))
    (suspend if change.suspended else reinstate)(account, actor=actor, note=change.note)
    return account


def suspend(account: Account, *, actor: Account, note: str = "") -> None:
    """Suspend an account; the caller checks the right. Raises `StaleError` for the last admin."""
    with protect_last_admin(actor):
        if Account.objects.filter(pk=account.pk, is_active=True).update(is_active=False, session_epoch=NEXT_EPOCH):
            ACCOUNT_SUSPENDED.record(actor=actor, scope_id=get_home_scope(account).pk, subject_id=account.pk, note=note)
    account.is_active = False


@transaction.atomic
def reinstate(account: Account, *, actor: Account, note: str = "") -> None:
    """End a suspension. The caller checks the right."""
    if Account.objects.filter(pk=account.pk, is_active=False).update(is_active=True):
        ACCOUNT_REINSTATED.record(actor=actor, scope_id=get_home_scope(account).pk, subject_id=account.pk, note=note)
    account.is_active = True
