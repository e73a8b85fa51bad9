"""Who owns a personal scope."""

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from memory import messages
from memory.access import Access, Right
from memory.accounts.custody import get_known_account
from memory.core.errors import InvalidError, StaleError
from memory.core.inputs import Input, Key, Name
from memory.events import EventType
from memory.models import Account, Scope
from memory.notices.announcements import announce
from memory.scopes.tree import ensure_saved, get_scope, lock_scopes

OWNER_CHANGED = EventType("scope.owner_changed", gettext_lazy("Owner changed"))


class Ownership(Input):
    scope: Key
    owner: Name | None


@transaction.atomic
def change_owner(change: Ownership, *, actor: Account) -> None:
    """Set a personal scope's owner, or remove the owner if none is named."""
    access = Access(actor)
    scope = _lock_personal_scope(access, change.scope, "scope")
    owner = get_known_account(access, change.owner, "owner") if change.owner else None
    if owner != scope.owner:
        _set_owner(scope, owner, "owner", actor=actor, also_tell=[owner] if owner else [])


def assign_first_owner(key: str, owner: Account, *, actor: Account) -> None:
    scope = _lock_personal_scope(Access(actor), key, "owns")
    if scope.owner_id:
        raise StaleError(_("%(scope)s has an owner already.") % {"scope": scope.key})
    _set_owner(scope, owner, "owns", actor=actor, also_tell=[])


def _lock_personal_scope(access: Access, key: str, field: str) -> Scope:
    scope = ensure_saved(get_scope(access, key, Right.MANAGE, field), actor=access.account)
    if not scope.is_personal:
        raise InvalidError(field, _("Only a personal scope has an owner."))
    return lock_scopes(scope.pk)[scope.pk]


def _set_owner(scope: Scope, owner: Account | None, field: str, *, actor: Account, also_tell: list[Account]) -> None:
    names = {"actor": actor.name, "scope": scope.key}
    if owner is None:
        announce(scope, messages.OWNER_REMOVED(**names))
    elif owner.is_person and owner.org_id in (scope.org_id, None):
        announce(scope, messages.OWNER_SET(**names, account=owner.name), also_tell)
    else:
        raise InvalidError(field, _("The owner must be a person of the same organization."))
    owner_id = owner.pk if owner else None
    OWNER_CHANGED.record(actor=actor, scope_id=scope.pk, subject_id=owner_id, former_id=scope.owner_id)
    scope.owner = owner
    scope.save(update_fields=["owner"])
