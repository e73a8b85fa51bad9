"""Earlier decisions on similar candidates, and what this one does to the lane. No model runs here."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from approvals.desk.news import name_lane
from approvals.gates.evidence import CitedCandidate
from approvals.ladder import levels, rules, streaks
from approvals.models import Action, Candidate, Decision, Lane
from approvals.verdicts.outcomes import Outcome, Reason
from memory.access import Access, Right
from memory.models import Shelf
from memory.scopes.policy import get_policy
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
class LaneProgress:
    """Where a lane stands, and what a clean approval of this candidate does to it."""

    lane: Lane
    needed: int
    position: str
    effect: str


def build_precedent(candidate: Candidate, access: Access) -> Precedent:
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
        similar=_find_similar_decisions(candidate),
    )


def _find_similar_decisions(candidate: Candidate) -> list[Decision]:
    vector = index.get_stored_vector(candidate.pk)
    if vector is None:
        return []
    others = Candidate.objects.filter(scope=candidate.scope_id, forgotten_at=None).exclude(pk=candidate.pk)
    hits = index.find_nearest(others.only("pk"), Shelf.DECIDED, [candidate.scope], vector, MOST_SIMILAR, ALIKE)
    decisions = find_live_decisions().filter(candidate__in=[hit.item.pk for hit in hits]).select_related("candidate")
    latest = {decision.candidate_id: decision for decision in decisions}
    return [latest[hit.item.pk] for hit in hits if hit.item.pk in latest]


def find_live_decisions() -> QuerySet[Decision]:
    return Decision.objects.filter(undone_at=None).select_related("reviewer").order_by("created_at")


def compute_lane_progress(case: CitedCandidate, access: Access) -> LaneProgress | None:
    lane = case.candidate.lane
    if lane is None or access.owns(case.scope) or case.candidate.writer == access.account:
        return None
    needed, words = get_policy(lane.area).promote_after, name_lane(lane)
    return LaneProgress(lane, needed, _describe_position(lane) % words, _describe_effect(case, lane) % words)


def _describe_position(lane: Lane) -> str:
    if lane.is_allowlisted:
        return _("%(writer)s skips review for %(kind)s in %(area)s when no check has a doubt.")
    if not lane.may_rise:
        return _("%(writer)s always needs review for these %(kind)s in %(area)s.")
    return _("%(writer)s still needs review for %(kind)s in %(area)s: %(streak)s of %(needed)s approvals so far.")


def _describe_effect(case: CitedCandidate, lane: Lane) -> str:
    if not lane.may_rise:
        pause = levels.find_pause(case, lane) if lane.is_allowlisted else None
        return str(pause.label) if pause else ""
    if case.candidate.outcome != Outcome.QUEUED:
        return _("Settling a conflict does not change that count.")
    if streaks.source_was_credited(lane, case.sources):
        return _("Approving adds none, because this source has counted already.")
    if rules.is_promoted_by(lane.streak + 1, lane, get_policy(lane.area)):
        return _("If you approve, the next ones skip review.")
    return _("Approving adds one. Editing or rejecting starts the count again.")
