"""What reviewers made of the like before, and what this decision does to the lane. No model runs here."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from approvals.gates.case import Case
from approvals.ladder import streaks
from approvals.models import Action, Candidate, Decision, Lane
from approvals.verdicts.outcomes import Outcome, Reason
from memory.access import Access, Right
from memory.models import Shelf
from memory.scopes.policy import policy_for
from memory.search import index

MONTH = timedelta(days=30)
MOST_SIMILAR = 3
ALIKE = 0.3


@dataclass(frozen=True)
class Precedent:
    decided: int
    approved: int  # as they stood
    rejected: int
    usual_reason: Reason | None
    similar: list[Decision]

    @property
    def amended(self) -> int:
        return self.decided - self.approved - self.rejected


@dataclass(frozen=True)
class Step:
    """Where a lane stands, and what a clean approval of this candidate does to it."""

    lane: Lane
    needed: int
    effect: str


def precedent_for(candidate: Candidate, access: Access) -> Precedent:
    """A lane can span many people's scopes, so only the decisions that this account may see are counted."""
    decisions = access.restrict(Decision.objects.filter(undone_at=None), Right.INSPECT, field="candidate__scope")
    in_lane = Q(candidate__lane=candidate.lane_id)
    by_writer = Q(candidate__writer=candidate.writer_id, candidate__scope=candidate.scope_id)
    since = timezone.now() - MONTH
    # The candidate's time follows from the decision's, and lets an index skip the lane's past.
    lately = Q(created_at__gte=since, candidate__decided_at__gte=since)
    month = decisions.filter(in_lane if candidate.lane_id else by_writer, lately)
    tally = list(month.values_list("action", "edited", "reason").annotate(n=Count("pk")).order_by("-n", "reason"))
    rejections = [(reason, n) for action, _edited, reason, n in tally if action == Action.REJECT]
    return Precedent(
        decided=sum(n for *_kind, n in tally),
        approved=sum(n for action, edited, _reason, n in tally if action == Action.APPROVE and not edited),
        rejected=sum(n for _reason, n in rejections),
        usual_reason=next((Reason(reason) for reason, _n in rejections if reason), None),
        similar=_similar(candidate),
    )


def _similar(candidate: Candidate) -> list[Decision]:
    vector = index.stored_vector(candidate.pk)
    if vector is None:
        return []
    others = Candidate.objects.filter(scope=candidate.scope_id, forgotten_at=None).exclude(pk=candidate.pk)
    hits = index.nearest(others.only("pk"), Shelf.DECIDED, [candidate.scope], vector, MOST_SIMILAR, ALIKE)
    decisions = standing_decisions().filter(candidate__in=[hit.item.pk for hit in hits]).select_related("candidate")
    latest = {decision.candidate_id: decision for decision in decisions}
    return [latest[hit.item.pk] for hit in hits if hit.item.pk in latest]


def standing_decisions() -> QuerySet[Decision]:
    return Decision.objects.filter(undone_at=None).select_related("reviewer").order_by("created_at")


def step_for(case: Case, access: Access) -> Step | None:
    lane = case.candidate.lane
    if lane is None or access.owns(case.scope):
        return None
    needed = policy_for(lane.area).promote_after
    return Step(lane, needed, _effect(case, lane, needed))


def _effect(case: Case, lane: Lane, needed: int) -> str:
    if case.candidate.outcome != Outcome.QUEUED:
        return _("A ruling leaves the streak as it is.")
    if lane.is_allowlisted:
        return _("The lane already writes without review when no check doubts.")
    if not lane.may_rise:
        return _("The lane stays under review, whatever you decide.")
    if streaks.source_was_credited(lane, case.sources):
        return _("Approving adds no step: this source has counted already.")
    if lane.streak + 1 >= needed:
        return _("Approving promotes the lane: it will write without review.")
    return _("Approving makes %(streak)s of %(needed)s in a row.") % {"streak": lane.streak + 1, "needed": needed}
