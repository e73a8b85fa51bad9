"""Reversing a demotion whose cause has gone: a correction that was undone, or an incident that was cleared."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.utils.translation import gettext_lazy
from pydantic import BaseModel, ConfigDict

from approvals.ladder import levels, streaks
from approvals.ladder.spot_checks import has_too_many_flaws, withdraw_spot_checks
from approvals.models import Decision, Lane, Overturn, SpotCheck
from memory.events import EventType
from memory.models import Account

LANE_RESTORED = EventType("lane.restored", gettext_lazy("Lane restored"))


class LaneSnapshot(BaseModel):
    """A lane just before it was demoted."""

    model_config = ConfigDict(from_attributes=True)

    id: UUID
    level: Lane.Level
    streak: int
    promoted_at: datetime | None
    zeroed_at: datetime | None


def has_changed_since(lane: Lane, before: LaneSnapshot, demoted_at: datetime) -> bool:
    """Whether anything after the demotion would have moved the lane anyway. If so, it is not restored."""
    if before.level == Lane.Level.ALLOWLISTED and has_too_many_flaws(lane, before.promoted_at):
        return True
    approvals = Decision.objects.filter(candidate__lane=lane, credited=True)
    changes = (
        levels.find_level_changes().filter(subject_id=lane.pk, created_at__gt=demoted_at),
        streaks.find_reviews().filter(streaks.IS_SETBACK, candidate__lane=lane, created_at__gt=demoted_at),
        approvals.filter(created_at__lte=demoted_at, undone_at__gt=demoted_at),
        Overturn.objects.filter(lane=lane, created_at__gt=demoted_at),
    )
    return any(rows.exists() for rows in changes)


def restore_lane(lane: Lane, before: LaneSnapshot, *, actor: Account, cause: levels.Cause, **details: Any) -> None:
    """For a locked lane. It gets its level and streak back, and the spot checks that the demotion raised lapse."""
    if lane.level != before.level:
        demoted_at = levels.find_level_changes().filter(subject_id=lane.pk).latest("pk").created_at
        raised = lane.spot_checks.filter(kind=SpotCheck.Kind.DEMOTION, created_at__gte=demoted_at)
        withdraw_spot_checks(raised, actor=actor)
        levels.set_level(lane, before.level, actor=actor, cause=cause)
    # Approvals that it earned meanwhile still count, and so does its record since the first promotion.
    lane.streak += before.streak
    lane.promoted_at, lane.zeroed_at = before.promoted_at, before.zeroed_at
    lane.save_signed("streak", "promoted_at", "zeroed_at")
    LANE_RESTORED.record(actor=actor, scope_id=lane.area_id, subject_id=lane.pk, streak=lane.streak, **details)
