"""Everything that a claim touched, whoever may see it: the tasks that were shown it, and what they went on to write.

Each generation takes three queries, however many exposures and claims it holds.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, Min, Q
from django.db.models.functions import Coalesce

from approvals.ladder.copies import copy_relations
from memory.models import Claim, Exposure, Relation

# SQLite takes 32,766 values in one statement.
IDS_PER_QUERY = 10_000


class ExposureGroup(NamedTuple):
    """All the recalls in which one account was shown one claim for one task. The task is empty if none was named."""

    claim_id: UUID
    task: str
    account_id: UUID
    account: str
    org_id: UUID | None
    first_at: datetime
    recalls: int
    corrected: int


class Descent(NamedTuple):
    parent_id: UUID
    task: str = ""
    is_copy: bool = False  # such as a publication


@dataclass
class Lineage:
    origins: list[UUID]  # the claim, then each earlier claim that it is a copy of
    scope_of: dict[UUID, UUID]
    descents: dict[UUID, Descent] = field(default_factory=dict)  # a parent always comes before its children
    showings: list[ExposureGroup] = field(default_factory=list)


def trace_lineage(claim: Claim) -> Lineage:
    scope_of = map_origins(claim)
    lineage = Lineage(list(scope_of), scope_of)
    generation = lineage.origins
    while generation:
        parents, generation = generation, []
        for start in range(0, len(parents), IDS_PER_QUERY):
            some = parents[start : start + IDS_PER_QUERY]
            showings = _group_exposures(some)
            lineage.showings += showings
            for claim_id, scope_id, descent in (*_find_copies_and_citers(some), *_find_proposed_after(some, showings)):
                # A claim is met once, which is what ends a cycle.
                if claim_id not in scope_of:
                    scope_of[claim_id], lineage.descents[claim_id] = scope_id, descent
                    generation.append(claim_id)
    return lineage


def map_origins(claim: Claim) -> dict[UUID, UUID]:
    """The claim and those that it was published or revised from, nearest first, each with its scope."""
    origins, latest = {claim.pk: claim.scope_id}, claim.pk
    while earlier := copy_relations().filter(claim=latest).exclude(other__in=origins).select_related("other").first():
        latest = earlier.other_id
        origins[latest] = earlier.other.scope_id
    return origins


def _find_copies_and_citers(parents: list[UUID]) -> Iterator[tuple[UUID, UUID, Descent]]:
    """Yield the copies of these claims, and the claims that cite them."""
    relations = copy_relations() | Relation.objects.filter(kind=Relation.Kind.DERIVED_FROM)
    rows = relations.filter(other__in=parents).order_by("created_at")
    for claim_id, scope_id, parent_id, kind in rows.values_list("claim", "claim__scope", "other", "kind"):
        yield claim_id, scope_id, Descent(parent_id, is_copy=kind == Relation.Kind.REPLACES)


def _group_exposures(claim_ids: list[UUID]) -> list[ExposureGroup]:
    rows = (
        Exposure.objects.filter(claim__in=claim_ids)
        .annotate(org_id=Coalesce("recall__scope__org", "recall__account__org"))
        .values_list("claim", "recall__task", "recall__account", "recall__account__name", "org_id")
        .annotate(
            first_at=Min("recall__created_at"), recalls=Count("pk"), corrections=Count("pk", filter=Q(corrected=True))
        )
        .order_by("first_at")
    )
    return [ExposureGroup(*row) for row in rows]


def _find_proposed_after(parents: list[UUID], showings: list[ExposureGroup]) -> Iterator[tuple[UUID, UUID, Descent]]:
    by_task = defaultdict(list)
    for showing in showings:
        by_task[showing.task].append(showing)
    tasks = Exposure.objects.filter(claim__in=parents).exclude(recall__task="").values("recall__task")
    proposed = Claim.objects.filter(task__in=tasks).order_by("proposed_at")
    for claim_id, scope_id, org_id, writer_id, task, proposed_at in proposed.values_list(
        "pk", "scope", "scope__org", "writer", "task", "proposed_at"
    ):
        for showing in by_task[task]:
            # Callers choose the names of tasks, so another org's "nightly" is another task.
            is_same_task = org_id == showing.org_id or writer_id == showing.account_id
            if is_same_task and showing.first_at <= proposed_at:
                yield claim_id, scope_id, Descent(showing.claim_id, task)
                break
