"""What the ladder would have done with the last 90 days' candidates under other thresholds."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from heapq import merge
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from approvals.ladder import levels, rules, streaks
from approvals.ladder.lanes import LaneFilter, find_lanes
from approvals.models import Candidate, Lane, Overturn, SpotCheck
from approvals.verdicts.outcomes import Outcome
from memory.access import Access, Right
from memory.core.inputs import parse
from memory.scopes.policy import Policy, get_policies
from memory.scopes.tree import get_scope

PERIOD = timedelta(days=90)
THRESHOLDS = ("promote_after", "max_flawed_rate", "spot_check_rate")


@dataclass
class ReplayTally:
    reviews: int = 0
    automatic: int = 0
    spot_checks: int = 0
    faults_let_in: int = 0  # written without review, though a person found fault with them
    promotions: int = 0
    demotions: int = 0


@dataclass(frozen=True)
class Replay:
    candidates: int
    unexamined: int  # automatic writes that nobody looked at; the replay takes them to be right
    current: ReplayTally
    proposed: ReplayTally


class PastEvent(NamedTuple):
    """A candidate's arrival, with what people later made of it. With no candidate, an overturn."""

    at: datetime
    lane_id: UUID
    candidate: Any = None


@dataclass
class SimulatedLane:
    """One lane under one policy, on a copy that is never saved. A person's answer is taken to come at once."""

    lane: Lane
    policy: Policy
    tally: ReplayTally
    verdicts: list[str] = field(default_factory=list)

    def receive(self, candidate: Any) -> None:
        if rules.may_skip_review(self.lane, self.policy, entrance=candidate.entrance, is_doubted=candidate.doubted):
            self._write(candidate)
        else:
            self._review(candidate)

    def demote(self) -> None:
        if self.lane.is_allowlisted:
            self.lane.level = Lane.Level.REVIEW
            self.tally.demotions += 1
        self.lane.streak, self.verdicts = 0, []

    def _write(self, candidate: Any) -> None:
        self.tally.automatic += 1
        self.tally.faults_let_in += candidate.is_wrong or candidate.is_flawed
        # Ids are random, so this is a fair draw, and the same one under both policies.
        if rules.is_spot_checked(candidate.pk.int % 1_000_000 / 1_000_000, self.policy):
            self.tally.spot_checks += 1
            self.verdicts.append(SpotCheck.Verdict.FLAWED if candidate.is_flawed else SpotCheck.Verdict.RIGHT)
            if candidate.is_wrong or (candidate.is_flawed and rules.is_too_flawed(self.verdicts, self.policy)):
                self.demote()

    def _review(self, candidate: Any) -> None:
        self.tally.reviews += 1
        has_fault = candidate.is_wrong or candidate.is_flawed
        if candidate.is_credited or (candidate.judged_outcome == Outcome.WRITTEN and not has_fault):
            self.lane.streak += 1
            if rules.is_promoted_by(self.lane.streak, self.lane, self.policy):
                self.lane.level = Lane.Level.ALLOWLISTED
                self.tally.promotions += 1
        elif has_fault:
            self.lane.streak = 0


def replay(access: Access, key: str, changes: dict[str, Any]) -> Replay:
    """Both policies go through the same simulation. A change to `None` is one to the inherited value."""
    scope = get_scope(access, key, Right.OVERSEE)
    wanted = {name: value for name, value in (scope.policy | changes).items() if value is not None}
    scope.policy = parse(Policy, wanted).model_dump(exclude_unset=True)
    start = timezone.now() - PERIOD
    found = find_lanes(access, LaneFilter(scope=key))
    lanes = list(found.annotate(first_level=_select_level_at(start)))
    areas = {lane.area for lane in lanes}
    current, proposed = ReplayTally(), ReplayTally()
    worlds = [(get_policies(areas), current), (get_policies(areas, supposing=scope), proposed)]
    simulated = {
        lane.pk: [SimulatedLane(_copy_at_start(lane), policies[lane.area], tally) for policies, tally in worlds]
        for lane in lanes
    }
    candidates = unexamined = 0
    for event in merge(_read_arrivals(found, start), _read_overturns(found, start), key=lambda each: each.at):
        for lane in simulated.get(event.lane_id, []):
            lane.receive(event.candidate) if event.candidate else lane.demote()
        if event.candidate:
            candidates += 1
            unexamined += event.candidate.is_unexamined
    return Replay(candidates, unexamined, current, proposed)


def _select_level_at(moment: datetime) -> Subquery:
    changes = levels.find_level_changes().filter(subject_id=OuterRef("pk"), created_at__lt=moment)
    return Subquery(changes.order_by("-pk").values("details__after")[:1])


def _copy_at_start(lane: Any) -> Lane:
    """At the level that it had then, with no streak. A lane that is pinned now stays pinned."""
    level = Lane.Level.ALLOWLISTED if lane.first_level == Lane.Level.ALLOWLISTED else Lane.Level.REVIEW
    return Lane(grade=lane.grade, level=lane.level if lane.level == Lane.Level.PINNED else level)


def _read_arrivals(lanes: QuerySet[Lane], start: datetime) -> Iterator[PastEvent]:
    reviews = streaks.find_reviews().filter(candidate=OuterRef("pk"))
    checks = SpotCheck.objects.filter(claim=OuterRef("claim")).exclude(verdict="")
    is_overturned = Exists(Overturn.objects.filter(claim=OuterRef("claim")))
    verdicts = {
        "is_credited": Exists(reviews.filter(credited=True)),
        "is_wrong": Exists(reviews.filter(action="reject")) | is_overturned,
        "is_flawed": Exists(reviews.filter(streaks.IS_SETBACK)) | Exists(checks.filter(verdict="flawed")),
        "is_unexamined": Q(judged_outcome=Outcome.WRITTEN) & ~Exists(checks) & ~is_overturned,
    }
    passed = Candidate.objects.filter(lane__in=lanes, judged_outcome__in=[Outcome.QUEUED, Outcome.WRITTEN])
    facts = ("pk", "created_at", "lane_id", "doubted", "entrance", "judged_outcome", *verdicts)
    rows = passed.filter(created_at__gte=start).annotate(**verdicts).order_by("created_at")
    return (PastEvent(row.created_at, row.lane_id, row) for row in rows.values_list(*facts, named=True).iterator())


def _read_overturns(lanes: QuerySet[Lane], start: datetime) -> list[PastEvent]:
    """Those that no spot check found, and so would have come under any thresholds."""
    overturns = Overturn.objects.filter(lane__in=lanes, created_at__gte=start).exclude(cause=Overturn.Cause.SPOT_CHECK)
    return [PastEvent(*row) for row in overturns.order_by("created_at").values_list("created_at", "lane")]
