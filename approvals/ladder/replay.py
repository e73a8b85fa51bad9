"""What the ladder would have done with the last 90 days' candidates under other thresholds."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from heapq import merge
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from approvals.ladder import levels, streaks
from approvals.ladder.lanes import LaneFilter, find_lanes
from approvals.ladder.spot_checks import FLAWED_WINDOW, is_too_flawed
from approvals.models import Candidate, Lane, Overturn, SpotCheck
from approvals.verdicts.outcomes import Outcome
from memory.access import Access, Right
from memory.core.inputs import parse
from memory.models import Event
from memory.models.vocabulary import Grade
from memory.scopes.policy import Policy, policies_for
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


class Happening(NamedTuple):
    """A candidate's arrival, with what people later made of it, or the day on which its claim was overturned."""

    at: datetime
    lane_id: UUID
    candidate: Any = None


@dataclass
class Climber:
    """One lane as it would have climbed. A person's answer is taken to come at once."""

    policy: Policy
    tally: ReplayTally
    is_allowlisted: bool
    may_rise: bool
    streak: int = 0
    verdicts: deque[str] = field(default_factory=lambda: deque(maxlen=FLAWED_WINDOW))

    def meet(self, candidate: Any) -> None:
        barred = candidate.doubted or candidate.entrance in levels.NEVER_AUTOMATIC or not self.policy.automatic_writes
        if self.is_allowlisted and not barred:
            self._write(candidate)
        else:
            self._review(candidate)

    def fall(self) -> None:
        self.tally.demotions += self.is_allowlisted
        self.is_allowlisted, self.streak = False, 0
        self.verdicts.clear()

    def _write(self, candidate: Any) -> None:
        self.tally.automatic += 1
        self.tally.faults_let_in += candidate.is_wrong or candidate.is_flawed
        # Ids are random, so this is a fair draw, and the same one under both policies.
        if candidate.pk.int % 1_000_000 >= self.policy.spot_check_rate * 1_000_000:
            return
        self.tally.spot_checks += 1
        self.verdicts.append(SpotCheck.Verdict.FLAWED if candidate.is_flawed else SpotCheck.Verdict.RIGHT)
        too_flawed = candidate.is_flawed and is_too_flawed(list(self.verdicts), self.policy.max_flawed_rate)
        if candidate.is_wrong or too_flawed:
            self.fall()

    def _review(self, candidate: Any) -> None:
        self.tally.reviews += 1
        was_automatic = candidate.judged_outcome == Outcome.WRITTEN
        if candidate.is_credited or (was_automatic and not (candidate.is_wrong or candidate.is_flawed)):
            self.streak += 1
            if self.may_rise and not self.is_allowlisted and self.streak >= self.policy.promote_after:
                self.is_allowlisted = True
                self.tally.promotions += 1
        elif candidate.is_wrong or candidate.is_flawed:
            self.streak = 0


def replay(access: Access, key: str, changes: dict[str, Any]) -> Replay:
    """Both policies go through the same simulation. A change to `None` is one to the inherited value."""
    scope = get_scope(access, key, Right.OVERSEE)
    wanted = {name: value for name, value in (scope.policy | changes).items() if value is not None}
    scope.policy = parse(Policy, wanted).model_dump(exclude_unset=True)
    start = timezone.now() - PERIOD
    found = find_lanes(access, LaneFilter(scope=key))
    lanes = list(found.annotate(first_level=_level_at(start)))
    areas = {lane.area for lane in lanes}
    current, proposed = ReplayTally(), ReplayTally()
    worlds = [(policies_for(areas), current), (policies_for(areas, supposing=scope), proposed)]
    climbers = {lane.pk: [_climber(lane, policies[lane.area], tally) for policies, tally in worlds] for lane in lanes}
    candidates = unexamined = 0
    for happening in merge(_arrivals(found, start), _overturns(found, start), key=lambda each: each.at):
        for climber in climbers.get(happening.lane_id, []):
            climber.meet(happening.candidate) if happening.candidate else climber.fall()
        if happening.candidate:
            candidates += 1
            unexamined += happening.candidate.is_unexamined
    return Replay(candidates, unexamined, current, proposed)


def _level_at(moment: datetime) -> Subquery:
    changes = Event.objects.filter(subject_id=OuterRef("pk"), action=levels.LEVEL_CHANGED.action, created_at__lt=moment)
    return Subquery(changes.order_by("-pk").values("details__after")[:1])


def _climber(lane: Any, policy: Policy, tally: ReplayTally) -> Climber:
    may_rise = lane.level != Lane.Level.PINNED and lane.grade != Grade.INFERENTIAL
    return Climber(policy, tally, may_rise and lane.first_level == Lane.Level.ALLOWLISTED, may_rise)


def _arrivals(lanes: QuerySet[Lane], start: datetime) -> Iterator[Happening]:
    reviews = streaks.reviews().filter(candidate=OuterRef("pk"))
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
    return (Happening(row.created_at, row.lane_id, row) for row in rows.values_list(*facts, named=True).iterator())


def _overturns(lanes: QuerySet[Lane], start: datetime) -> list[Happening]:
    """Those that no spot check found, and so would have come under any thresholds."""
    overturns = Overturn.objects.filter(lane__in=lanes, created_at__gte=start).exclude(cause=Overturn.Cause.SPOT_CHECK)
    return [Happening(*row) for row in overturns.order_by("created_at").values_list("created_at", "lane")]
