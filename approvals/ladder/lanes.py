"""Finding lanes, and setting their level by hand."""

from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from approvals.ladder import levels
from approvals.ladder.overturns import lift_pause
from approvals.models import Lane
from memory.access import Access, Right
from memory.core.errors import ForbiddenError, InvalidError, StaleError
from memory.core.inputs import Input, Key, Label, Reasoning
from memory.models import Account
from memory.models.vocabulary import ClaimType, Grade
from memory.scopes.tree import filter_within


class LaneFilter(Input):
    scope: Key | None = None
    level: Lane.Level | None = None
    writer: Label | None = None
    type: ClaimType | None = None


class LevelChange(Input):
    level: Lane.Level
    reason: Reasoning


class Resumption(Input):
    reason: Reasoning


def find_lanes(access: Access, wanted: LaneFilter) -> QuerySet[Lane]:
    lanes = filter_within(
        access.restrict(Lane.objects.all(), Right.OVERSEE, field="area"), access, wanted.scope, "area"
    )
    lanes = lanes.filter(**wanted.model_dump(include={"level", "type"}, exclude_none=True))
    if wanted.writer:
        lanes = lanes.filter(writer__name=wanted.writer)
    return lanes.select_related("writer", "area")


def get_lane(access: Access, lane_id: UUID, right: Right = Right.OVERSEE) -> Lane:
    return access.get(Lane.objects.select_related("writer"), lane_id, right, field="area")


def list_allowed_levels(lane: Lane, access: Access) -> list[Lane.Level]:
    """The same answer draws the buttons and checks the request."""
    if access.may(Right.MANAGE, lane.area):
        barred = {lane.level, Lane.Level.ALLOWLISTED} if lane.grade == Grade.INFERENTIAL else {lane.level}
        return [level for level in Lane.Level if level not in barred]
    return [Lane.Level.REVIEW] if lane.is_allowlisted and access.may(Right.DEMOTE, lane.area) else []


@transaction.atomic
def change_level(lane_id: UUID, change: LevelChange, *, actor: Account) -> Lane:
    """Asking for the level that it has changes nothing."""
    access = Access(actor)
    get_lane(access, lane_id, Right.DEMOTE if change.level == Lane.Level.REVIEW else Right.MANAGE)
    lane = levels.lock_lane(lane_id)
    if change.level == lane.level:
        return lane
    if change.level not in list_allowed_levels(lane, access):
        if change.level == Lane.Level.ALLOWLISTED:
            raise InvalidError("level", _("What an agent only inferred always needs review."))
        raise ForbiddenError(_("Only an admin can unpin a lane."))
    cause = levels.Cause.ADMIN if access.may(Right.MANAGE, lane.area) else levels.Cause.REVIEWER
    if lane.is_allowlisted:
        levels.demote(lane_id, to=change.level, actor=actor, cause=cause, note=change.reason)
    else:
        levels.set_level(lane, change.level, actor=actor, cause=cause, note=change.reason)
    return get_lane(access, lane_id)


@transaction.atomic
def resume_lane(lane_id: UUID, resumption: Resumption, *, actor: Account) -> Lane:
    """Lifts the owners' pauses that no reviewer can resolve, because the claim behind them was forgotten."""
    get_lane(Access(actor), lane_id, Right.MANAGE)
    lane = levels.lock_lane(lane_id)
    paused_in = lane.pauses.filter(lifted_at=None).values_list("scope", flat=True)
    lifted = [lift_pause(lane, scope_id, actor=actor, note=resumption.reason) for scope_id in paused_in]
    if lifted and not any(lifted):
        raise StaleError(_("Each pause waits for a reviewer's spot check."))
    return lane
