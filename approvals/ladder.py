"""Trust is earned slowly and lost at once. Each function runs in its caller's transaction, and locks the lane."""

import random
from datetime import timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy, gettext_noop

from approvals.gates.case import Case
from approvals.models import Action, Candidate, Decision, Exhibit, Lane, SpotCheck
from approvals.outcomes import Outcome
from memory.access import holders
from memory.events import EventType
from memory.models import Account, Claim, Notice, Role
from memory.models.vocabulary import Authority, Grade
from memory.notices import notify
from memory.policy import policy_for
from memory.sentences import Sentence

LEVEL_CHANGED = EventType("lane.level_changed", gettext_lazy("Lane changed level"))
SPOT_CHECK_OPENED = EventType("spot_check.opened", gettext_lazy("Spot check opened"))

OVERDUE = timedelta(days=7)
CHECKED_ON_DEMOTION = 20
NEVER_AUTOMATIC = (Candidate.Entrance.IMPORT, Candidate.Entrance.PUBLICATION)

# A writer that could foresee the draw could choose which write goes unchecked.
chance = random.SystemRandom()


def lane_for(candidate: Candidate) -> Lane | None:
    """Only an agent's candidates for a project or a personal scope climb the ladder."""
    scope = candidate.scope
    if candidate.authority != Authority.AGENT or scope.is_wide:
        return None
    area_id = scope.parent_id if scope.is_personal else scope.pk
    lane, _is_new = Lane.objects.get_or_create(
        writer=candidate.writer, type=candidate.type, grade=candidate.grade, area_id=area_id
    )
    return lane


def lane_of(claim: Claim) -> Lane | None:
    return Lane.objects.filter(candidates__claim=claim, candidates__outcome=Outcome.WRITTEN).first()


def lock_lane(lane_id: UUID) -> Lane:
    return Lane.objects.select_for_update(no_key=True).get(pk=lane_id)


def writes_automatically(case: Case) -> bool:
    """The lock is held until the write commits, so none can commit after a demotion."""
    candidate, policy = case.candidate, case.policy
    if candidate.lane_id is None or candidate.entrance in NEVER_AUTOMATIC or candidate.grade == Grade.INFERENTIAL:
        return False
    lane = lock_lane(candidate.lane_id)
    return (
        lane.level == Lane.Level.ALLOWLISTED
        and policy.automatic_writes
        and (not policy.require_recorded_evidence or all(exhibit.is_recorded for exhibit in case.grounds))
        and _approvals(lane).filter(candidate__pipeline=candidate.pipeline).exists()
        and not lane.spot_checks.filter(verdict="", created_at__lt=timezone.now() - OVERDUE).exists()
        and not lane.pauses.filter(scope=candidate.scope_id, lifted_at=None).exists()
    )


def note_automatic_write(case: Case) -> None:
    candidate = case.candidate
    if candidate.lane and candidate.claim and chance.random() < case.policy.spot_check_rate:
        open_spot_check(candidate.claim, candidate.lane, SpotCheck.Kind.RANDOM)


def open_spot_check(claim: Claim, lane: Lane | None, kind: SpotCheck.Kind) -> None:
    check = SpotCheck.objects.create(claim=claim, lane=lane, kind=kind)
    SPOT_CHECK_OPENED.record(actor=None, scope_id=claim.scope_id, claim_id=claim.pk, subject_id=check.pk, kind=kind)


def note_decision(decision: Decision, case: Case) -> None:
    """A clean approval is a step up. Any other decision on a queued candidate resets the streak."""
    candidate = decision.candidate
    if candidate.lane_id is None or not _speaks_of_the_lane(decision):
        return
    lane = lock_lane(candidate.lane_id)
    if decision.action != Action.APPROVE or decision.edited:
        lane.streak = 0
    elif not decision.in_bulk and not _source_was_credited(lane, case.sources):
        lane.streak += 1
        decision.credited = True
    lane.save(update_fields=["streak"])
    may_rise = lane.level == Lane.Level.REVIEW and lane.grade != Grade.INFERENTIAL
    if decision.credited and may_rise and lane.streak >= policy_for(lane.area).promote_after:
        set_level(lane, Lane.Level.ALLOWLISTED, actor=None, cause="streak")


def set_level(lane: Lane, level: Lane.Level, *, actor: Account | None, cause: str, note: str = "") -> None:
    """For a locked lane."""
    before, lane.level = lane.level, level
    if level == Lane.Level.ALLOWLISTED:
        lane.promoted_at = timezone.now()
    lane.save(update_fields=["level", "promoted_at"])
    LEVEL_CHANGED.record(
        actor=actor, scope_id=lane.area_id, subject_id=lane.pk, note=note, before=before, after=level, cause=cause
    )
    names = {"writer": lane.writer.name, "type": lane.type, "area": lane.area.key}
    if level == Lane.Level.ALLOWLISTED:
        told = gettext_noop("%(writer)s now writes each %(type)s in %(area)s without review.")
        notify(holders(Role.ADMIN, lane.area), Notice.Topic.PROMOTION, Sentence(told, names))
    elif before == Lane.Level.ALLOWLISTED:
        told = gettext_noop("%(writer)s is back under review for each %(type)s in %(area)s.")
        notify(holders(Role.ADMIN, lane.area), Notice.Topic.DEMOTION, Sentence(told, names))


def demote(lane_id: UUID, *, actor: Account | None, cause: str, note: str = "") -> None:
    lane = lock_lane(lane_id)
    lane.streak = 0
    lane.save(update_fields=["streak"])
    if lane.level != Lane.Level.ALLOWLISTED:
        return
    set_level(lane, Lane.Level.REVIEW, actor=actor, cause=cause, note=note)
    automatic = Claim.objects.filter(candidates__lane=lane, candidates__judged_outcome=Outcome.WRITTEN)
    for claim in automatic.served().filter(spot_checks=None).order_by("-created_at")[:CHECKED_ON_DEMOTION]:
        open_spot_check(claim, lane, SpotCheck.Kind.DEMOTION)


def _speaks_of_the_lane(decision: Decision) -> bool:
    """Rescues, conflict rulings and an owner's decisions say nothing of how the lane does under review."""
    is_ruling = decision.action in (Action.SUPERSEDE, Action.CORRECT, Action.COEXIST, Action.UNDECIDED)
    is_owners = decision.candidate.scope.owner_id == decision.reviewer_id
    return decision.found_outcome == Outcome.QUEUED and not is_ruling and not is_owners


def _approvals(lane: Lane) -> QuerySet[Decision]:
    return Decision.objects.filter(candidate__lane=lane, action=Action.APPROVE, undone_at=None)


def _source_was_credited(lane: Lane, sources: set[str]) -> bool:
    credited = _approvals(lane).filter(credited=True).values("candidate")
    return Exhibit.objects.filter(candidate__in=credited, evidence__source_id__in=sources).exists()
