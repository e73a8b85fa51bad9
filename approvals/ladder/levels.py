"""Promoting and demoting lanes. Each function runs in its caller's transaction, and locks the lane."""

import random
from datetime import timedelta
from uuid import UUID

from django.db import models
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy

from approvals.gates.evidence import CitedCandidate
from approvals.ladder import rules, streaks
from approvals.messages import notices as messages
from approvals.models import Candidate, Decision, Lane, SpotCheck
from approvals.models.lanes import SpotCheckQuerySet
from approvals.verdicts.outcomes import Outcome
from memory.access import find_holders
from memory.core.messages import MessageType
from memory.events import EventType
from memory.models import Account, Claim, Event, Notice, Role
from memory.models.vocabulary import Authority, Status
from memory.notices.inbox import notify
from memory.scopes.policy import get_policy

LEVEL_CHANGED = EventType("lane.level_changed", gettext_lazy("Lane changed level"))
SPOT_CHECK_OPENED = EventType("spot_check.opened", gettext_lazy("Spot check opened"))

OVERDUE = timedelta(days=7)
CHECKED_ON_DEMOTION = 20

# A writer that could foresee the draw could choose which write goes unchecked.
chance = random.SystemRandom()


class Cause(models.TextChoices):
    """Why a lane changed level, if not for one of `Overturn.Cause`."""

    STREAK = "streak", gettext_lazy("Earned by unedited approvals")
    UNDO = "undo", gettext_lazy("An approval that earned it was undone")
    REINSTATED = "reinstated", gettext_lazy("The correction that demoted it was undone")
    FLAWED = "flawed", gettext_lazy("Too many flawed spot checks")
    ADMIN = "admin", gettext_lazy("Set by an admin")
    REVIEWER = "reviewer", gettext_lazy("Demoted by a reviewer")
    QUARANTINE = "quarantine", gettext_lazy("One of its memories was quarantined")
    CLEARED = "cleared", gettext_lazy("The incident was cleared")


class Pause(models.TextChoices):
    POLICY = "policy", gettext_lazy("Automatic approval is switched off here by policy.")
    SELF_REPORTED = "self_reported", gettext_lazy("This one needs review, because policy asks for recorded evidence.")
    NEW_PIPELINE = "new_pipeline", gettext_lazy("This one needs review, because its pipeline has had no approval yet.")
    OVERDUE = (
        "overdue",
        gettext_lazy("Automatic approval is paused until you answer the spot checks that are over a week old."),
    )
    OWNER = (
        "owner",
        gettext_lazy("Automatic approval is paused for this person, who found one of the agent's memories wrong."),
    )


def get_or_create_lane(candidate: Candidate) -> Lane | None:
    """Only an agent's candidates for a project or a personal scope climb the ladder."""
    scope = candidate.scope
    if candidate.authority != Authority.AGENT or scope.is_wide:
        return None
    area_id = scope.parent_id if scope.is_personal else scope.pk
    lane, _is_new = Lane.objects.get_or_create(
        writer=candidate.writer, type=candidate.type, grade=candidate.grade, area_id=area_id
    )
    return lane


def find_claim_lane(claim: Claim) -> Lane | None:
    return Lane.objects.filter(candidates__claim=claim, candidates__outcome=Outcome.WRITTEN).first()


def lock_lane(lane_id: UUID) -> Lane:
    return Lane.objects.select_for_update(no_key=True).get(pk=lane_id)


def find_level_changes() -> QuerySet[Event]:
    return Event.objects.filter(action=LEVEL_CHANGED.action)


def find_overdue_checks() -> SpotCheckQuerySet:
    return SpotCheck.objects.of_lanes().open().filter(created_at__lt=timezone.now() - OVERDUE)


def writes_automatically(case: CitedCandidate) -> bool:
    """The lock is held until the write commits, so none can commit after a demotion."""
    candidate = case.candidate
    if candidate.lane_id is None:
        return False
    lane = lock_lane(candidate.lane_id)
    is_eligible = rules.may_skip_review(lane, case.policy, entrance=candidate.entrance, is_doubted=candidate.doubted)
    return is_eligible and find_pause(case, lane) is None


def find_pause(case: CitedCandidate, lane: Lane) -> Pause | None:
    """Why this candidate of an allowlisted lane goes to a person, if that is not for a doubt."""
    candidate, policy = case.candidate, case.policy
    if not policy.automatic_writes:
        return Pause.POLICY
    if policy.require_recorded_evidence and not all(exhibit.is_recorded for exhibit in case.grounds):
        return Pause.SELF_REPORTED
    if not streaks.find_approvals(lane).filter(candidate__pipeline=candidate.pipeline).exists():
        return Pause.NEW_PIPELINE
    if find_overdue_checks().filter(lane=lane).exists():
        return Pause.OVERDUE
    return Pause.OWNER if lane.pauses.filter(scope=candidate.scope_id, lifted_at=None).exists() else None


def note_automatic_write(case: CitedCandidate) -> None:
    candidate = case.candidate
    if candidate.lane and candidate.claim and rules.is_spot_checked(chance.random(), case.policy):
        open_spot_check(candidate.claim, candidate.lane, SpotCheck.Kind.RANDOM)


def open_spot_check(claim: Claim, lane: Lane | None, kind: SpotCheck.Kind) -> None:
    check = SpotCheck.objects.create(claim=claim, lane=lane, kind=kind)
    SPOT_CHECK_OPENED.record(actor=None, scope_id=claim.scope_id, claim_id=claim.pk, subject_id=check.pk, kind=kind)


def note_decision(decision: Decision, case: CitedCandidate) -> None:
    """A clean approval is a step up. Any other decision on a queued candidate resets the streak."""
    lane_id = decision.candidate.lane_id
    if lane_id is None or not streaks.is_review(decision):
        return
    lane = lock_lane(lane_id)
    if streaks.is_setback(decision):
        lane.streak = 0
    elif not decision.in_bulk and not streaks.source_was_credited(lane, case.sources):
        lane.streak += 1
        decision.credited = True
    lane.save_signed("streak")
    if decision.credited and rules.is_promoted_by(lane.streak, lane, get_policy(lane.area)):
        set_level(lane, Lane.Level.ALLOWLISTED, actor=None, cause=Cause.STREAK)


def revoke_credit(decision: Decision, *, actor: Account) -> None:
    """Leaves the streak as if the decision had never been made, and ends a promotion that needed it."""
    lane_id = decision.candidate.lane_id
    if lane_id is None or not streaks.is_review(decision):
        return
    lane = lock_lane(lane_id)
    lane.streak = streaks.count_streak_without(decision, lane)
    lane.save_signed("streak")
    if _was_promoted_by(decision, lane):
        _end_automatic_writes(lane, Lane.Level.REVIEW, actor=actor, cause=Cause.UNDO)


def set_level(lane: Lane, level: Lane.Level, *, actor: Account | None, cause: str, note: str = "") -> None:
    """For a locked lane."""
    before, lane.level = lane.level, level
    if lane.is_allowlisted:
        lane.promoted_at = timezone.now()
    lane.save_signed("level", "promoted_at")
    LEVEL_CHANGED.record(
        actor=actor, scope_id=lane.area_id, subject_id=lane.pk, note=note, before=before, after=level, cause=cause
    )
    if lane.is_allowlisted:
        _notify_admins(lane, Notice.Topic.PROMOTION, messages.LANE_PROMOTED)
    elif before == Lane.Level.ALLOWLISTED:
        _notify_admins(lane, Notice.Topic.DEMOTION, messages.LANE_DEMOTED)


def demote(
    lane_id: UUID, *, actor: Account | None, cause: str, note: str = "", to: Lane.Level = Lane.Level.REVIEW
) -> None:
    """Zeroes the streak at any level. A pinned lane stays pinned."""
    lane = lock_lane(lane_id)
    lane.streak, lane.zeroed_at = 0, timezone.now()
    lane.save_signed("streak", "zeroed_at")
    if lane.is_allowlisted:
        _end_automatic_writes(lane, to, actor=actor, cause=cause, note=note)


def _end_automatic_writes(lane: Lane, level: Lane.Level, *, actor: Account | None, cause: str, note: str = "") -> None:
    set_level(lane, level, actor=actor, cause=cause, note=note)
    automatic = Claim.objects.filter(candidates__lane=lane, candidates__judged_outcome=Outcome.WRITTEN)
    checks = SpotCheck.objects.filter(claim=OuterRef("pk"))
    unchecked = automatic.in_status(Status.CURRENT, Status.FUTURE).exclude(Exists(checks))
    for claim in unchecked.order_by("-created_at")[:CHECKED_ON_DEMOTION]:
        open_spot_check(claim, lane, SpotCheck.Kind.DEMOTION)


def _was_promoted_by(decision: Decision, lane: Lane) -> bool:
    if not (decision.credited and lane.is_allowlisted and lane.promoted_at and decision.created_at <= lane.promoted_at):
        return False
    promotion = find_level_changes().filter(subject_id=lane.pk).latest("pk")
    enough = get_policy(lane.area).promote_after
    return (
        promotion.details["cause"] != Cause.ADMIN
        and streaks.count_streak_without(decision, lane, lane.promoted_at) < enough
    )


def _notify_admins(lane: Lane, topic: Notice.Topic, message: MessageType) -> None:
    names = {"writer": lane.writer.name, "type": lane.type, "area": lane.area.key}
    notify(find_holders(Role.ADMIN, lane.area), topic, message(**names), f"/ladder/{lane.pk}", scope=lane.area)
