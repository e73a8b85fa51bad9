"""The tree of scopes: reading keys, finding, making and locking."""

import re
from typing import Any, TypeVar
from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from memory.access import Access, Right
from memory.core.digests import digest
from memory.core.errors import InvalidError, NotFoundError, StaleError
from memory.events import EventType
from memory.models import Account, Scope

Rows = TypeVar("Rows", bound=QuerySet[Any])

SCOPE_CREATED = EventType("scope.created", gettext_lazy("Scope created"))

GLOBAL = "global"
SLUG = r"\w[\w.-]{0,62}"
KEY = re.compile(rf"global|(org|users):{SLUG}|project:{SLUG}/{SLUG}|user:{SLUG}/\S(.{{0,198}}\S)?")
# Every request asks this, and the ORM needs longer to build it than the database to answer.
BY_KEYS = 'SELECT * FROM memory_scope WHERE "key" IN ({})'


def list_lineage_keys(key: str, field: str = "scope") -> list[str]:
    """The key and those above it, up to `global`."""
    if not (KEY.fullmatch(key) and key.isprintable()):
        raise InvalidError(field, _("A key looks like global, org:acme, project:acme/web or user:acme/ana."))
    kind, _colon, path = key.partition(":")
    org = path.partition("/")[0]
    above = {
        Scope.Kind.GLOBAL.value: [],
        Scope.Kind.ORG.value: [GLOBAL],
        Scope.Kind.PROJECT.value: [f"org:{org}", GLOBAL],
        Scope.Kind.USERS.value: [f"org:{org}", GLOBAL],
        Scope.Kind.USER.value: [f"users:{org}", f"org:{org}", GLOBAL],
    }
    return [key, *above[kind]]


def _fetch_scopes(keys: list[str]) -> dict[str, Scope]:
    """Those of a lineage that exist, with `parent` and `org` filled in from the same query."""
    query = BY_KEYS.format(", ".join(["%s"] * len(keys)))
    by_id = {scope.pk: scope for scope in Scope.objects.raw(query, keys)} if keys else {}
    for scope in by_id.values():
        if scope.parent_id:
            scope.parent = by_id[scope.parent_id]
        if scope.org_id:
            scope.org = by_id[scope.org_id]
    return {scope.key: scope for scope in by_id.values()}


def list_lineage(scope: Scope) -> list[Scope]:
    """The scope and those above it, nearest first. Those above are read afresh."""
    keys = list_lineage_keys(scope.key)[1:]
    above = _fetch_scopes(keys)
    return [scope, *(above[key] for key in keys)]


def list_served_scopes(scope: Scope) -> list[Scope]:
    """The scopes whose claims a recall here reads, as they were when this one was read."""
    if scope.is_personal or scope.parent is None:
        return [scope]
    return [scope, *list_served_scopes(scope.parent)]


def list_scopes_below(scope: Scope) -> list[Scope]:
    """The orgs and projects whose recalls read this scope's claims too."""
    if not scope.is_wide:
        return []
    shared = Scope.objects.filter(scope.subtree(), kind__in=[Scope.Kind.ORG, Scope.Kind.PROJECT])
    return list(shared.exclude(pk=scope.pk).order_by("key"))


def list_scopes_beside(scope: Scope) -> list[Scope]:
    """The scopes whose claims some recall reads together with this one's."""
    return [*list_served_scopes(scope), *list_scopes_below(scope)]


def get_home_scope(account: Account) -> Scope:
    """Return the account's org, or `global`: where it is managed, and where its events are filed."""
    return account.org or Scope.objects.get(kind=Scope.Kind.GLOBAL)


def make_users_key(org_key: str) -> str:
    """Return the key of the scope that holds an org's personal scopes."""
    return f"users:{org_key.removeprefix('org:')}"


def make_personal_key(org_key: str, name: str) -> str:
    """Build the key of a person's scope in an org. A name that is such a key already is returned as it is."""
    prefix = f"user:{org_key.removeprefix('org:')}/"
    return prefix + name.removeprefix(prefix)


def _build_scope(key: str, parent: Scope) -> Scope:
    # The id follows from the key, so that two look-ups of a scope that is not yet made give equal scopes.
    scope = Scope(id=UUID(digest("scope", key)[:32], version=4), key=key, kind=key.partition(":")[0], parent=parent)
    scope.org_id = scope.pk if scope.kind == Scope.Kind.ORG else parent.org_id
    return scope


def find_scope(key: str, field: str = "scope") -> Scope:
    """Look a scope up without checking any right. A personal scope that does not exist yet is returned unsaved."""
    keys = list_lineage_keys(key, field)
    found = _fetch_scopes(keys)
    if key in found:
        return found[key]
    if key.startswith("user:") and keys[1] in found:
        return _build_scope(key, found[keys[1]])
    raise NotFoundError(field)


def get_scope(access: Access, key: str, right: Right | None = None, field: str = "scope") -> Scope:
    """Look a scope up and require a right on it, or with no right named any role that reaches it."""
    scope = find_scope(key, field)
    if not access.roles_on(scope):
        raise NotFoundError(field)
    if right:
        access.require(right, scope)
    return scope


def refuse_unless_it_holds_memory(scope: Scope, field: str = "scope") -> None:
    if scope.kind == Scope.Kind.USERS:
        raise InvalidError(field, _("%(scope)s holds no memory; name a personal scope in it.") % {"scope": scope.key})


def filter_within(rows: Rows, access: Access, key: str | None, field: str = "scope") -> Rows:
    """Narrows a list to a scope and those below it."""
    if not key:
        return rows
    scope = find_scope(key)
    if not (access.roles_on(scope) or any(scope.contains(granted_on) for _role, granted_on in access.held)):
        raise NotFoundError("scope")
    return rows.filter(**{f"{field}__in": Scope.objects.filter(scope.subtree())})


def ensure_saved(scope: Scope, *, actor: Account | None) -> Scope:
    """Return the saved scope, creating it if this is a personal scope's first use."""
    if not scope._state.adding:
        return scope
    defaults = {"id": scope.pk, "kind": scope.kind, "parent_id": scope.parent_id, "org_id": scope.org_id}
    saved, is_new = Scope.objects.get_or_create(key=scope.key, defaults=defaults)
    if is_new:
        SCOPE_CREATED.record(actor=actor, scope_id=saved.pk)
    return saved


@transaction.atomic
def create_scope(key: str, *, actor: Account) -> Scope:
    if key == GLOBAL or key.startswith("users:"):
        raise InvalidError("key", _("This scope is made with its parent."))
    parent = get_scope(Access(actor), list_lineage_keys(key, "key")[1], Right.MANAGE, field="key")
    if Scope.objects.filter(key=key).exists():
        raise StaleError(_("The key %(scope)s is taken. Choose another name.") % {"scope": key})
    scope = ensure_saved(_build_scope(key, parent), actor=actor)
    if scope.kind == Scope.Kind.ORG:
        ensure_saved(_build_scope(make_users_key(key), scope), actor=actor)
    return scope


def lock_scopes(*ids: UUID) -> dict[UUID, Scope]:
    """Lock scopes' rows, as every change to what they serve must. Lock them all at once, and before any lane."""
    locked = Scope.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk")
    return {scope.pk: scope for scope in locked}


def raise_revision(*ids: UUID) -> None:
    Scope.objects.filter(pk__in=ids).update(revision=F("revision") + 1)
