"""mem0's entities: the users, agents, runs and apps that have memory."""

from typing import Any

from django.db.models import Count, Max, Min, QuerySet

from harocue_site.mem0.ids import derive_ids
from memory.access import Access, Right
from memory.models import Claim, Scope


def count_by_scope(access: Access) -> QuerySet[Any]:
    """Each project and personal scope of the account's org that it may read, if any memory there is in use."""
    readable = access.where(Right.READ)
    claims = Claim.objects.served().filter(readable, scope__org=access.account.org_id)
    named = claims.filter(scope__kind__in=[Scope.Kind.PROJECT, Scope.Kind.USER])
    totals = {"total": Count("pk"), "first": Min("created_at"), "last": Max("created_at")}
    return named.values("scope__key", "scope__kind").annotate(**totals).order_by("scope__key")


def describe_entity(row: dict[str, Any]) -> dict[str, Any]:
    ((field, name),) = derive_ids(Scope(key=row["scope__key"], kind=row["scope__kind"])).items()
    return {
        "id": name,
        "name": name,
        "type": field.removesuffix("_id"),
        "total_memories": row["total"],
        "created_at": row["first"],
        "updated_at": row["last"],
    }
