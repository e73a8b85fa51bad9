"""Which decisions count for a lane, and its streak of clean approvals."""

from datetime import datetime

from django.db.models import F, Q, QuerySet

from approvals.models import Action, Decision, Exhibit, Lane
from approvals.verdicts.outcomes import Outcome

SETBACKS = (Action.REJECT, Action.NARROW, Action.LOWER_CONFIDENCE, Action.HYPOTHESIS)
IS_SETBACK = Q(action__in=SETBACKS) | Q(action=Action.APPROVE, edited=True)


def is_setback(decision: Decision) -> bool:
    return decision.action in SETBACKS or (decision.action == Action.APPROVE and decision.edited)


def is_review(decision: Decision) -> bool:
    """Rescues, conflict rulings, and an owner's or importer's own decisions say nothing of the lane."""
    is_plain = decision.action in (Action.APPROVE, *SETBACKS)
    return decision.found_outcome == Outcome.QUEUED and is_plain and not (decision.is_owners or decision.self_reviewed)


def find_reviews() -> QuerySet[Decision]:
    """The decisions for which `is_review` holds, and that were not undone."""
    plain = Decision.objects.filter(found_outcome=Outcome.QUEUED, action__in=[Action.APPROVE, *SETBACKS])
    return plain.filter(undone_at=None, delegated=False, self_reviewed=False).exclude(
        candidate__scope__owner=F("reviewer")
    )


def find_approvals(lane: Lane) -> QuerySet[Decision]:
    return find_reviews().filter(candidate__lane=lane, action=Action.APPROVE)


def source_was_credited(lane: Lane, sources: set[str]) -> bool:
    credited = find_approvals(lane).filter(credited=True).values("candidate")
    return Exhibit.objects.filter(candidate__in=credited, evidence__source_id__in=sources).exists()


def count_streak_without(undone: Decision, lane: Lane, until: datetime | None = None) -> int:
    """The streak as it would stand, now or at an earlier time, had this decision never been made."""
    others = find_reviews().filter(candidate__lane=lane).exclude(pk=undone.pk)
    if lane.zeroed_at:
        others = others.filter(created_at__gt=lane.zeroed_at)
    if until:
        others = others.filter(created_at__lte=until)
    if setback := others.filter(IS_SETBACK).order_by("created_at").last():
        others = others.filter(created_at__gt=setback.created_at)
    return others.filter(credited=True).count()
