"""One writer's record, over the scopes that an account oversees."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Count, Max, Q, QuerySet
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from approvals.ladder.statistics import LaneRecord, build_lane_records
from approvals.models import Candidate, Exhibit, Lane, Overturn, Rule
from approvals.verdicts.outcomes import Gate, Outcome
from audit.models import Incident
from memory.access import Access, Right
from memory.core.errors import NotFoundError
from memory.models import Account, Claim
from memory.scopes.tree import get_home_scope

MOST_LISTED = 20

STAGES: dict[str, tuple[StrOrPromise, Q]] = {
    "screen": (_("Stopped as unsafe or without evidence"), Q(judged_gate=Gate.SCREEN)),
    "worth": (_("Not worth keeping"), Q(judged_gate=Gate.WORTH)),
    "truth": (_("Not backed by the evidence"), Q(judged_gate=Gate.TRUTH)),
    "authority": (_("Not allowed in that scope"), Q(judged_gate=Gate.AUTHORITY)),
    "conflict": (_("Duplicate or in conflict"), Q(judged_gate=Gate.CONFLICT)),
    "queued": (_("Sent to review"), Q(judged_outcome=Outcome.QUEUED)),
    "automatic": (_("Added without review"), Q(judged_outcome=Outcome.WRITTEN)),
}


@dataclass(frozen=True)
class WriterStage:
    name: str
    label: str
    count: int
    share: float


@dataclass
class WriterRecord:
    writer: Account
    access: Access

    @cached_property
    def funnel(self) -> list[WriterStage]:
        counts = self._candidates.aggregate(**{name: Count("pk", filter=each[1]) for name, each in STAGES.items()})
        whole = sum(counts.values()) or 1
        return [WriterStage(name, str(each[0]), counts[name], counts[name] / whole) for name, each in STAGES.items()]

    @property
    def judged(self) -> int:
        return sum(stage.count for stage in self.funnel)

    @cached_property
    def written(self) -> int:
        return self.access.restrict(Claim.objects.filter(writer=self.writer), Right.OVERSEE).count()

    @cached_property
    def overturned(self) -> int:
        return self._overturns.count()

    @cached_property
    def lanes(self) -> list[LaneRecord]:
        lanes = self.access.restrict(Lane.objects.filter(writer=self.writer), Right.OVERSEE, field="area")
        return build_lane_records(list(lanes.select_related("writer", "area").order_by("area__key", "type", "grade")))

    @cached_property
    def overturns(self) -> list[tuple[Overturn, Claim | None]]:
        """The latest overturns, each with its claim if this account may read it."""
        latest = list(self._overturns.select_related("actor", "claim__scope").order_by("-created_at")[:MOST_LISTED])
        readable = self.access.claims().in_bulk([overturn.claim_id for overturn in latest])
        return [(overturn, readable.get(overturn.claim_id)) for overturn in latest]

    @cached_property
    def pipelines(self) -> list[Any]:
        used = self._candidates.values("pipeline").annotate(candidates=Count("pk"), last_at=Max("created_at"))
        return list(used.order_by("-last_at")[:MOST_LISTED])

    @cached_property
    def sources(self) -> list[dict[str, Any]]:
        """The writer's most cited sources, in scopes where this account may inspect candidates."""
        cited = Exhibit.objects.filter(candidate__writer=self.writer).exclude(evidence__source_id="")
        counts = dict(
            self.access.restrict(cited, Right.INSPECT, field="candidate__scope")
            .values_list("evidence__source_id")
            .annotate(candidates=Count("candidate", distinct=True))
            .order_by("-candidates", "evidence__source_id")[:MOST_LISTED]
        )
        rules = Rule.objects.live_in(get_home_scope(self.writer)).filter(kind=Rule.Kind.SOURCE, value__in=counts)
        marked = set(rules.values_list("value", flat=True))
        return [{"source_id": name, "candidates": count, "marked": name in marked} for name, count in counts.items()]

    @cached_property
    def incidents(self) -> list[tuple[Incident, bool]]:
        """The latest incidents, each with whether this account may open it."""
        incidents = self.access.restrict(
            self.writer.incidents.select_related("scope", "opened_by", "settled_by"), Right.OVERSEE
        )
        latest = incidents.order_by("-created_at")[:MOST_LISTED]
        return [(incident, self.access.may(Right.QUARANTINE, incident.scope)) for incident in latest]

    @property
    def _candidates(self) -> QuerySet[Candidate]:
        return self.access.restrict(Candidate.objects.filter(writer=self.writer), Right.OVERSEE)

    @property
    def _overturns(self) -> QuerySet[Overturn]:
        overturns = Overturn.objects.filter(claim__writer=self.writer)
        return self.access.restrict(overturns, Right.OVERSEE, field="claim__scope")


def get_writer_record(access: Access, name: str) -> WriterRecord:
    """Return the record of an account of an org that this one oversees, or of one that has written there."""
    access.require_anywhere(Right.OVERSEE)
    writer = Account.objects.filter(name=name).select_related("org").first()
    if writer is None:
        raise NotFoundError
    has_written = access.restrict(Candidate.objects.filter(writer=writer), Right.OVERSEE)
    if not (access.may(Right.OVERSEE, get_home_scope(writer)) or has_written.exists()):
        raise NotFoundError
    return WriterRecord(writer, access)
