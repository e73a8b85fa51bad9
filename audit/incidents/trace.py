"""An incident's trace, as one account may see it: source, writer, claim, tasks, descendants."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from uuid import UUID

from django.db.models import QuerySet

from audit.incidents.lineage import Lineage, trace_lineage
from audit.incidents.related import find_batch, find_same_source
from audit.incidents.visibility import find_traceable_claims
from audit.models import Incident
from memory.access import Access, Right
from memory.models import Citation, Claim, Mark, Scope


class Route(StrEnum):
    TASK = "task"
    COPY = "copy"  # published, narrowed or reworded
    INDIRECT = "indirect"  # it cites its parent, or came through a claim that is hidden


@dataclass(frozen=True)
class Descendant:
    claim_id: UUID
    parent_id: UUID
    generation: int
    route: Route
    task: str


@dataclass
class Task:
    name: str
    generation: int  # of the first claim that it was shown; 0 for the claim itself
    first_at: datetime
    claim_ids: set[UUID] = field(default_factory=set)
    accounts: set[str] = field(default_factory=set)
    exposures: int = 0
    corrected: int = 0


@dataclass(frozen=True)
class Trace:
    origins: list[Claim]  # the claim, then each earlier claim that it is a copy of
    citations: list[Citation]
    tasks: list[Task]
    untasked_exposures: int
    descendants: list[Descendant]
    batch: list[UUID]
    same_source: list[UUID]
    displaced: list[UUID]  # the claims that were retired in its favour

    @property
    def claim(self) -> Claim:
        return self.origins[0]

    @property
    def first(self) -> Claim:
        """The earliest version of the claim, before any publication or rewording."""
        return self.origins[-1]

    @property
    def sources(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (citation.evidence.source_id for citation in self.citations))))

    @property
    def speakers(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (citation.evidence.speaker for citation in self.citations))))

    @property
    def generations(self) -> int:
        return max((descendant.generation for descendant in self.descendants), default=0)


def build_trace(incident: Incident, access: Access) -> Trace:
    lineage = trace_lineage(incident.claim)
    scopes = Scope.objects.filter(pk__in=set(lineage.scope_of.values()))
    open_scopes = {scope.pk for scope in scopes if access.may(Right.QUARANTINE, scope)}
    visible = {claim_id for claim_id, scope_id in lineage.scope_of.items() if scope_id in open_scopes}

    found = find_traceable_claims(access).select_related("token").in_bulk(lineage.origins)
    origins = [found[pk] for pk in lineage.origins if pk in found]
    descendants = _list_descendants(lineage, visible)
    retired = Mark.objects.filter(
        other__in=origins, kind__in=[Mark.Kind.SUPERSEDED, Mark.Kind.RETRACTED], lifted_at=None
    )

    def ids(claims: QuerySet[Claim]) -> list[UUID]:
        others = access.restrict(claims, Right.QUARANTINE).exclude(pk__in=lineage.origins)
        return list(others.order_by("-created_at").values_list("pk", flat=True))

    return Trace(
        origins=origins,
        citations=list(origins[-1].citations.select_related("evidence")),
        tasks=_list_tasks(lineage, visible, descendants),
        untasked_exposures=sum(each.recalls for each in lineage.showings if not each.task and each.claim_id in visible),
        descendants=descendants,
        batch=ids(find_batch(origins[-1])),
        same_source=ids(find_same_source(origins[-1])),
        displaced=ids(Claim.objects.filter(pk__in=retired.values("claim"))),
    )


def _list_descendants(lineage: Lineage, visible: set[UUID]) -> list[Descendant]:
    """List the visible descendants. One with a hidden parent is attached to its nearest visible ancestor."""
    nearest = dict.fromkeys(lineage.origins, (lineage.origins[0], 0))
    descendants = []
    for claim_id, (parent_id, task, is_copy) in lineage.descents.items():
        ancestor_id, generation = nearest[parent_id]
        if claim_id not in visible:
            nearest[claim_id] = nearest[parent_id]
            continue
        nearest[claim_id] = (claim_id, generation + 1)
        is_direct = parent_id in visible and (task or is_copy)
        route = Route.INDIRECT if not is_direct else Route.COPY if is_copy else Route.TASK
        descendants.append(
            Descendant(claim_id, ancestor_id, generation + 1, route, task if route is Route.TASK else "")
        )
    return sorted(descendants, key=lambda descendant: descendant.generation)


def _list_tasks(lineage: Lineage, visible: set[UUID], descendants: list[Descendant]) -> list[Task]:
    generation_of = {descendant.claim_id: descendant.generation for descendant in descendants}
    tasks: dict[str, Task] = {}
    for showing in lineage.showings:
        if not showing.task or showing.claim_id not in visible:
            continue
        generation = generation_of.get(showing.claim_id, 0)
        task = tasks.setdefault(showing.task, Task(showing.task, generation, showing.first_at))
        task.generation, task.first_at = min(task.generation, generation), min(task.first_at, showing.first_at)
        task.claim_ids.add(showing.claim_id if generation else lineage.origins[0])
        task.accounts.add(showing.account)
        task.exposures += showing.recalls
        task.corrected += showing.corrected
    return sorted(tasks.values(), key=lambda task: (task.generation, task.first_at))
