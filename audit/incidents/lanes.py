"""Demoting a lane while an incident is open, and giving it back its place if nothing was wrong."""

from collections.abc import Iterable
from uuid import UUID

from django.utils.translation import gettext_lazy

from approvals.ladder import levels, streaks
from approvals.ladder.spot_checks import has_too_many_flaws
from approvals.models import Decision, Lane, Overturn
from approvals.verdicts.outcomes import Outcome
from audit.models import Demotion, Incident
from memory.events import EventType
from memory.models import Account, Event

LANE_RESTORED = EventType("lane.restored", gettext_lazy("Lane restored"))


def lanes_of(claim_ids: Iterable[UUID]) -> list[UUID]:
    """In the order in which they are locked."""
    written = Lane.objects.filter(candidates__claim__in=claim_ids, candidates__outcome=Outcome.WRITTEN)
    return sorted(set(written.values_list("pk", flat=True)))


def demote_lanes(incident: Incident, claim_ids: Iterable[UUID], *, actor: Account) -> None:
    for lane_id in lanes_of(claim_ids):
        before = levels.lock_lane(lane_id)
        levels.demote(lane_id, actor=actor, cause=levels.Cause.QUARANTINE)
        standing = {name: getattr(before, name) for name in ("level", "streak", "promoted_at", "zeroed_at")}
        Demotion.objects.get_or_create(incident=incident, lane=before, defaults=standing)


def restore_lanes(incident: Incident, *, actor: Account) -> None:
    for lane_id in sorted(incident.demotions.values_list("lane", flat=True)):
        lane = levels.lock_lane(lane_id)
        demotion = incident.demotions.get(lane=lane)
        if _has_changed_since(demotion):
            continue
        still_open = Demotion.objects.filter(lane=lane, incident__settled_at=None).exclude(pk=demotion.pk)
        if heir := still_open.order_by("created_at").first():
            _hand_over(demotion, heir)
        else:
            _restore(lane, demotion, actor=actor)


def _has_changed_since(demotion: Demotion) -> bool:
    if demotion.level == Lane.Level.ALLOWLISTED and has_too_many_flaws(demotion.lane, demotion.promoted_at):
        return True  # that would have demoted it, had the incident not done so already
    lane_id, since = demotion.lane_id, demotion.created_at
    moves = Event.objects.filter(action=levels.LEVEL_CHANGED.action, subject_id=lane_id, created_at__gt=since)
    setbacks = streaks.reviews().filter(streaks.IS_SETBACK, candidate__lane=lane_id, created_at__gt=since)
    undone = Decision.objects.filter(candidate__lane=lane_id, created_at__lte=since, undone_at__gt=since)
    overturns = Overturn.objects.filter(lane=lane_id, created_at__gt=since)
    upheld = Demotion.objects.filter(
        lane=lane_id, incident__finding__in=Incident.UPHELD, incident__settled_at__gt=since
    )
    return any(changes.exists() for changes in (moves, setbacks, undone, overturns, upheld))


def _hand_over(demotion: Demotion, heir: Demotion) -> None:
    """Another incident holds the lane too. The last of them to be cleared restores what the first one found."""
    is_outdated = _has_changed_since(heir)
    first = demotion if is_outdated or demotion.created_at < heir.created_at else heir
    heir.level, heir.promoted_at, heir.zeroed_at = first.level, first.promoted_at, first.zeroed_at
    heir.streak = demotion.streak + (0 if is_outdated else heir.streak)
    heir.created_at = first.created_at
    heir.save()


def _restore(lane: Lane, demotion: Demotion, *, actor: Account) -> None:
    if lane.level != demotion.level:
        levels.set_level(lane, Lane.Level(demotion.level), actor=actor, cause=levels.Cause.CLEARED)
    # Approvals that it earned meanwhile still count, and so does its record since the first promotion.
    lane.streak += demotion.streak
    lane.promoted_at, lane.zeroed_at = demotion.promoted_at, demotion.zeroed_at
    lane.save(update_fields=["streak", "promoted_at", "zeroed_at"])
    LANE_RESTORED.record(
        actor=actor, scope_id=lane.area_id, subject_id=lane.pk, incident_id=demotion.incident_id, streak=lane.streak
    )
