"""Naming, archiving and restoring orgs and projects. A key never changes."""

from typing import Annotated

from django.db import transaction
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field, StringConstraints

from memory.access import Access, Right
from memory.core.errors import InvalidError, StaleError
from memory.core.inputs import Input, Key
from memory.events import EventType
from memory.models import Account, Scope
from memory.scopes.tree import KEY, create_scope, get_scope, lock_scopes

SCOPE_RENAMED = EventType("scope.renamed", gettext_lazy("Scope renamed"))
SCOPE_ARCHIVED = EventType("scope.archived", gettext_lazy("Scope archived"))
SCOPE_RESTORED = EventType("scope.restored", gettext_lazy("Scope restored from the archive"))

DisplayName = Annotated[str, StringConstraints(max_length=100, strip_whitespace=True)]


class ScopeChange(Input):
    scope: Key
    name: DisplayName | None = Field(None, description="Shown on the pages. Blank goes back to the key's last part.")
    archived: bool | None = Field(None, description="An archived scope can be read, and takes no new candidates.")


@transaction.atomic
def change_scope(change: ScopeChange, *, actor: Account) -> Scope:
    """Apply the fields that are given."""
    scope = get_scope(Access(actor), change.scope, Right.MANAGE)
    if scope.kind not in (Scope.Kind.ORG, Scope.Kind.PROJECT):
        raise InvalidError("scope", _("Only an organization or a project can be named or archived."))
    scope = lock_scopes(scope.pk)[scope.pk]
    if change.name is not None and (name := " ".join(change.name.split())) != scope.name:
        scope.name = name
        scope.children.filter(kind=Scope.Kind.USERS).update(name=name)
        SCOPE_RENAMED.record(actor=actor, scope_id=scope.pk, note=name)
    if change.archived is not None and change.archived != bool(scope.archived_at):
        scope.archived_at = timezone.now() if change.archived else None
        (SCOPE_ARCHIVED if change.archived else SCOPE_RESTORED).record(actor=actor, scope_id=scope.pk)
    scope.save(update_fields=["name", "archived_at"])
    return scope


@transaction.atomic
def create_named_scope(parent_key: str, name: str, slug: str = "", *, actor: Account) -> Scope:
    """Create an org in `global` or a project in an org. Without a slug, "Acme Corp" gets the key `org:acme-corp`."""
    prefix = f"project:{parent_key.removeprefix('org:')}/" if parent_key.startswith("org:") else "org:"
    key, field = prefix + (slug or slugify(name, allow_unicode=True)[:63]), "key" if slug else "name"
    if not KEY.fullmatch(key):
        raise InvalidError(field, _("Use letters or digits, with dots or hyphens between them if you like."))
    try:
        scope = create_scope(key, actor=actor)
    except StaleError as taken:
        raise StaleError(taken.message, field=field) from None
    return scope if name == scope.display_name else change_scope(ScopeChange(scope=key, name=name), actor=actor)


def refuse_if_archived(scope: Scope) -> None:
    """Raise `StaleError` if the scope or its org is archived."""
    if archived := next((each for each in (scope, scope.org) if each and each.archived_at), None):
        message = _("%(scope)s is archived, and takes nothing new. An admin can restore it.")
        raise StaleError(message % {"scope": archived.label}, field="scope")
