"""Who holds which role, and from where. A suspended account's roles count here, since it may be reinstated."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import cast
from uuid import UUID

from django.db.models import F, Q, QuerySet

from memory.access import OWNER, reaches
from memory.models import Account, AccountGrant, GroupGrant, OrgGroup, Role, Scope
from memory.scopes.tree import list_lineage


@dataclass(frozen=True)
class Holding:
    role: str
    scope: Scope
    group: OrgGroup | None = None


def map_holdings(accounts: Iterable[Account], which: Q | None = None) -> defaultdict[UUID, list[Holding]]:
    """By account, its grants, its groups' grants and the scopes that it owns; or only the grants that match `which`."""
    ids = [account.pk for account in accounts]
    found: defaultdict[UUID, list[Holding]] = defaultdict(list)
    direct = AccountGrant.objects.filter(which or Q(), user__in=ids).select_related("permission", "content_object")
    for grant in direct.order_by("pk"):
        found[grant.user_id].append(Holding(grant.permission.codename, grant.content_object))
    for shared in group_grants(which or Q(), Q(group__user__in=ids)).annotate(member_id=F("group__user")):
        found[shared.member_id].append(group_holding(shared))
    if which is None:
        for scope in Scope.objects.filter(owner__in=ids):
            found[cast("UUID", scope.owner_id)].append(Holding(OWNER, scope))
    return found


def group_grants(*conditions: Q) -> QuerySet[GroupGrant]:
    grants = GroupGrant.objects.filter(*conditions).order_by("pk")
    return grants.select_related("permission", "content_object", "group__org_group__org")


def group_holding(grant: GroupGrant) -> Holding:
    return Holding(grant.permission.codename, grant.content_object, grant.group.org_group)


def match_grants_reaching(scope: Scope) -> Q:
    """The grants, to accounts or to groups, whose role reaches this scope."""
    grants = Q(pk__in=[])
    for above in list_lineage(scope):
        roles = [role for role in Role.values if reaches(role, above, scope)]
        grants |= Q(content_object=above.pk, permission__codename__in=roles)
    return grants


def find_accounts_with_role(grants: Q) -> QuerySet[Account]:
    """Those who hold any of these grants, themselves or through a group."""
    members = Account.groups.through.objects.filter(group__in=GroupGrant.objects.filter(grants).values("group"))
    return Account.objects.filter(
        Q(pk__in=AccountGrant.objects.filter(grants).values("user")) | Q(pk__in=members.values("account"))
    )
