"""Giving a lane back what a correction cost it, when the correction is undone."""

from datetime import datetime
from uuid import UUID

from django.db.models import Q
from pydantic import BaseModel, ConfigDict

from approvals.ladder import levels, streaks
from approvals.ladder.overturns import lift_pause
from approvals.models import Decision, Lane, Overturn, SpotCheck
from memory.models import Claim, Event


class LaneStanding(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: UUID
    level: Lane.Level
    streak: int
    promoted_at: datetime | None
    zeroed_at: datetime | None


def standing_of_lanes(claims: list[Claim]) -> list[LaneStanding]:
    """It locks the lanes that wrote these claims."""
    lane_ids = sorted({lane.pk for claim in claims if (lane := levels.lane_of(claim))})
    return [LaneStanding.model_validate(levels.lock_lane(lane_id)) for lane_id in lane_ids]


def withdraw_overturns(decision: Decision, claims: set[Claim], lanes: list[LaneStanding]) -> None:
    """Before the candidate is put back. A lane that anything else has touched since stays as it is."""
    ruled_at, actor = decision.candidate.decided_at, decision.reviewer
    by_the_ruling = Q(created_at__range=(decision.created_at, ruled_at))
    Overturn.objects.filter(by_the_ruling, claim__in=claims).delete()
    for before in lanes:
        lane = levels.lock_lane(before.id)
        if decision.is_owners:
            SpotCheck.objects.filter(by_the_ruling, lane=lane, verdict="").delete()
            lift_pause(lane, decision.candidate.scope_id, actor=actor)
        elif ruled_at and not _has_moved(lane, since=ruled_at):
            SpotCheck.objects.filter(by_the_ruling, lane=lane, verdict="").delete()
            if lane.level != before.level:
                levels.set_level(lane, before.level, actor=actor, cause=levels.Cause.REINSTATED)
            Lane.objects.filter(pk=lane.pk).update(**before.model_dump(exclude={"id"}))


def _has_moved(lane: Lane, *, since: datetime) -> bool:
    decisions = Decision.objects.filter(candidate__lane=lane)
    changes = [
        streaks.reviews().filter(candidate__lane=lane, created_at__gt=since),
        decisions.filter(created_at__lte=since, undone_at__gt=since),
        SpotCheck.objects.filter(lane=lane, answered_at__gt=since).exclude(verdict=SpotCheck.Verdict.RIGHT),
        Event.objects.filter(subject_id=lane.pk, created_at__gt=since),
    ]
    return (lane.zeroed_at is not None and lane.zeroed_at > since) or any(rows.exists() for rows in changes)
