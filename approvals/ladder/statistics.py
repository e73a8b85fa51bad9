"""A lane's counts, the upper bound on its error rate, its pauses and its history."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import numpy as np
from django.db.models import Count, Exists, Max, OuterRef, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from approvals.ladder import levels, streaks
from approvals.models import Candidate, Lane, LanePause, Overturn, SpotCheck
from approvals.verdicts.outcomes import WAITING, Outcome
from memory.access import Access, Right
from memory.scopes.policy import Policy, get_policies

CONFIDENCE = 0.95
RATE_STEPS = 10**12
LONGEST_HISTORY = 100
MOST_PIPELINES = 20
CAUSES = dict([*levels.Cause.choices, *Overturn.Cause.choices])
CAUSES[Overturn.Cause.SPOT_CHECK] = gettext_lazy("Found wrong in a spot check")


def compute_error_bound(faults: int, sample: int) -> float:
    """The highest error rate that the sample leaves plausible: Clopper and Pearson's exact one-sided bound."""
    if faults >= sample:
        return 1.0
    counts = np.arange(faults + 1)
    log_ways = np.cumsum(np.log(np.append(1, (sample - counts[:-1]) / counts[1:])))  # binomial coefficients

    def is_implausible(step: int) -> bool:
        """Whether so few faults would be seen less than 5% of the time at this rate."""
        rate = step / RATE_STEPS
        chances = np.exp(log_ways + counts * np.log(rate) + (sample - counts) * np.log1p(-rate))
        return bool(chances.sum() < 1 - CONFIDENCE)

    return bisect_left(range(RATE_STEPS), True, lo=1, key=is_implausible) / RATE_STEPS


@dataclass(frozen=True)
class LaneRecord:
    """A claim that was overturned counts once, as that, whatever people had said of it before."""

    lane: Lane
    policy: Policy
    clean: int
    setbacks: int
    right: int
    flawed: int
    overturned: int
    automatic: int
    waiting: int
    open_checks: int
    overdue_checks: int
    paused_scopes: int

    @property
    def faults(self) -> int:
        return self.setbacks + self.flawed + self.overturned

    @property
    def sample(self) -> int:
        return self.clean + self.right + self.faults

    @property
    def error_bound(self) -> float:
        return compute_error_bound(self.faults, self.sample)

    @property
    def progress(self) -> int:
        return min(self.lane.streak, self.policy.promote_after)

    @property
    def holds(self) -> dict[str, str]:
        """Why an allowlisted lane does not write automatically, or not everywhere."""
        if not self.lane.is_allowlisted:
            return {}
        holds = {}
        if not self.policy.automatic_writes:
            holds["policy"] = _("The policy turns automatic approval off here.")
        if count := self.overdue_checks:
            holds["overdue"] = ngettext(
                "%(count)s spot check has waited for over a week.",
                "%(count)s spot checks have waited for over a week.",
                count,
            ) % {"count": count}
        if count := self.paused_scopes:
            holds["owner"] = ngettext(
                "%(count)s owner found a memory wrong, which pauses the lane in their scope.",
                "%(count)s owners found a memory wrong, which pauses the lane in their scopes.",
                count,
            ) % {"count": count}
        return holds


def build_lane_records(lanes: Sequence[Lane]) -> list[LaneRecord]:
    """In a fixed number of queries."""
    standing = ~Exists(Overturn.objects.filter(claim=OuterRef("claim")))
    reviews, checks = streaks.find_reviews().filter(standing), SpotCheck.objects.of_lanes()

    def count(rows: QuerySet[Any], lane: str = "lane") -> Counter[Any]:
        return Counter(dict(rows.filter(**{f"{lane}__in": lanes}).values_list(lane).annotate(Count("pk"))))

    counts = {
        "clean": count(reviews.filter(credited=True), "candidate__lane"),
        "setbacks": count(reviews.filter(streaks.IS_SETBACK), "candidate__lane"),
        "right": count(checks.filter(standing, verdict=SpotCheck.Verdict.RIGHT)),
        "flawed": count(checks.filter(standing, verdict=SpotCheck.Verdict.FLAWED)),
        "overturned": count(Overturn.objects.all()),
        "automatic": count(Candidate.objects.filter(judged_outcome=Outcome.WRITTEN)),
        "waiting": count(Candidate.objects.filter(outcome__in=WAITING)),
        "open_checks": count(checks.open()),
        "overdue_checks": count(levels.find_overdue_checks()),
        "paused_scopes": count(LanePause.objects.filter(lifted_at=None)),
    }
    policies = get_policies({lane.area for lane in lanes})
    return [
        LaneRecord(lane, policies[lane.area], **{name: by_lane[lane.pk] for name, by_lane in counts.items()})
        for lane in lanes
    ]


def list_pipelines(lane: Lane) -> dict[str, bool]:
    """The lane's latest pipelines, and whether each has had the approval that automatic writes need."""
    approved = set(streaks.find_approvals(lane).values_list("candidate__pipeline", flat=True).distinct())
    seen = lane.candidates.values_list("pipeline").annotate(latest=Max("created_at")).order_by("-latest")
    return {pipeline: pipeline in approved for pipeline, _latest in seen[:MOST_PIPELINES]}


@dataclass(frozen=True)
class LevelRecord:
    at: datetime
    level: Lane.Level
    cause: str
    actor: str | None
    note: str | None

    @property
    def why(self) -> str:
        return str(CAUSES.get(self.cause, self.cause))


def list_level_history(lane: Lane, access: Access) -> list[LevelRecord]:
    """Newest first. Anyone's reason but an admin's may repeat a memory, so it takes the right to read those."""
    changes = levels.find_level_changes().filter(subject_id=lane.pk)
    reads_memory = access.may(Right.INSPECT, lane.area)
    steps = []
    for event in changes.select_related("actor", "note").order_by("-pk")[:LONGEST_HISTORY]:
        cause = event.details["cause"]
        note = event.note.text if hasattr(event, "note") and (reads_memory or cause == levels.Cause.ADMIN) else None
        level = Lane.Level(event.details["after"])
        steps.append(LevelRecord(event.created_at, level, cause, event.actor.name if event.actor else None, note))
    return steps
