"""Sign-ins, on record. Each way of signing in calls this itself, so that nothing hangs on a signal."""

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from memory.events import EventType
from memory.models import Account
from memory.scopes.tree import get_home_scope

SIGNED_IN = EventType("account.signed_in", _("Signed in"))
SIGN_IN_FAILED = EventType("account.sign_in_failed", _("Sign-in failed"))


@transaction.atomic
def record_sign_in(account: Account, method: str) -> None:
    SIGNED_IN.record(actor=account, scope_id=get_home_scope(account).pk, subject_id=account.pk, method=method)


@transaction.atomic
def record_failure(name: str) -> None:
    """A name that no account has is not kept: it may be a password typed in the wrong field."""
    if account := Account.objects.find_by_name(name):
        SIGN_IN_FAILED.record(actor=None, scope_id=get_home_scope(account).pk, subject_id=account.pk)
