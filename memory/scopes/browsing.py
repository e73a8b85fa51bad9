"""The scopes as an admin walks them. Personal scopes may be countless, so they are never drawn in the tree."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import QuerySet

from memory.access import Access, Right
from memory.models import Role, Scope
from memory.scopes.tree import get_scope, list_lineage_keys

MOST_BRANCHES = 300
MOST_OVERRIDES = 1_000


@dataclass(frozen=True)
class Branch:
    scope: Scope
    depth: int


def get_managed_scope(access: Access, key: str | None) -> Scope:
    """Return the scope with this key, or with no key the highest that this admin manages."""
    if key:
        return get_scope(access, key.strip(), Right.MANAGE)
    access.require_anywhere(Right.MANAGE)
    return min(_list_admin_scopes(access), key=lambda scope: (_count_depth(scope), scope.key))


def build_tree(access: Access, chosen: Scope) -> list[Branch]:
    """List `global`, the orgs, and the scopes in the chosen scope's org, as far as this admin manages them."""
    managed, kind = access.scopes(Right.MANAGE).order_by("key"), Scope.Kind
    orgs = managed.filter(kind=kind.ORG)[:MOST_BRANCHES]
    opened = managed.filter(kind__in=[kind.ORG, kind.PROJECT, kind.USERS], org=chosen.org_id)[:MOST_BRANCHES]
    shown = {scope.key: scope for scope in (*_list_admin_scopes(access), *orgs, *opened, chosen)}
    paths = sorted(list_lineage_keys(key)[::-1] for key in shown)
    return [Branch(shown[path[-1]], depth=sum(above in shown for above in path[:-1])) for path in paths]


def find_personal_scopes(users: Scope, words: str) -> QuerySet[Scope]:
    scopes = users.children.select_related("owner")
    return scopes.filter(key__icontains=words.strip()) if words.strip() else scopes


def find_scopes_with_own_policy(scope: Scope) -> QuerySet[Scope]:
    """The scopes below this one that set any policy field themselves."""
    return Scope.objects.filter(scope.subtree()).exclude(pk=scope.pk).exclude(policy={})


def find_overrides(scope: Scope) -> defaultdict[str, list[Scope]]:
    """By policy field, the scopes below this one that set it."""
    overrides = defaultdict(list)
    for below in find_scopes_with_own_policy(scope).order_by("key")[:MOST_OVERRIDES]:
        for name in below.policy:
            overrides[name].append(below)
    return overrides


def _list_admin_scopes(access: Access) -> list[Scope]:
    return [scope for role, scope in access.held if role == Role.ADMIN]


def _count_depth(scope: Scope) -> int:
    return len(list_lineage_keys(scope.key))
