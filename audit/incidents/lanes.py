"""Demoting a lane while an incident is open, and restoring it when the last such incident is cleared."""

from collections.abc import Iterable
from uuid import UUID

from approvals.ladder import levels
from approvals.ladder.restoration import LaneSnapshot, has_changed_since, restore_lane
from approvals.models import Lane
from approvals.verdicts.outcomes import Outcome
from audit.models import Demotion, Incident
from memory.models import Account


def list_lane_ids(claim_ids: Iterable[UUID]) -> list[UUID]:
    """Return the ids of the lanes that wrote these claims, in locking order."""
    written = Lane.objects.filter(candidates__claim__in=claim_ids, candidates__outcome=Outcome.WRITTEN)
    return sorted(set(written.values_list("pk", flat=True)))


def demote_lanes(incident: Incident, claim_ids: Iterable[UUID], *, actor: Account) -> None:
    for lane_id in list_lane_ids(claim_ids):
        before = levels.lock_lane(lane_id)
        levels.demote(lane_id, actor=actor, cause=levels.Cause.QUARANTINE)
        snapshot = LaneSnapshot.model_validate(before).model_dump(exclude={"id"})
        Demotion.objects.get_or_create(incident=incident, lane=before, defaults=snapshot)


def restore_lanes(incident: Incident, *, actor: Account, except_for: Iterable[UUID] = ()) -> None:
    for lane_id in sorted(incident.demotions.exclude(lane__in=except_for).values_list("lane", flat=True)):
        lane = levels.lock_lane(lane_id)
        demotion = incident.demotions.get(lane=lane)
        if _has_changed_since(demotion):
            continue
        still_open = Demotion.objects.filter(lane=lane, incident__settled_at=None).exclude(pk=demotion.pk)
        if heir := still_open.order_by("created_at").first():
            _transfer_demotion(demotion, heir)
        else:
            restore_lane(
                lane, _read_snapshot(demotion), actor=actor, cause=levels.Cause.CLEARED, incident_id=incident.pk
            )


def _read_snapshot(demotion: Demotion) -> LaneSnapshot:
    return LaneSnapshot.model_validate(demotion).model_copy(update={"id": demotion.lane_id})


def _has_changed_since(demotion: Demotion) -> bool:
    lane, since = demotion.lane, demotion.created_at
    upheld = Demotion.objects.filter(lane=lane, incident__finding__in=Incident.UPHELD, incident__settled_at__gt=since)
    return has_changed_since(lane, _read_snapshot(demotion), since) or upheld.exists()


def _transfer_demotion(demotion: Demotion, heir: Demotion) -> None:
    """Merge the saved lane state into another open incident's, which restores it when that one is cleared."""
    is_outdated = _has_changed_since(heir)
    first = demotion if is_outdated or demotion.created_at < heir.created_at else heir
    heir.level, heir.promoted_at, heir.zeroed_at = first.level, first.promoted_at, first.zeroed_at
    heir.streak = demotion.streak + (0 if is_outdated else heir.streak)
    heir.created_at = first.created_at
    heir.save()
