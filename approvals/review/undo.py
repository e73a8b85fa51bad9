"""Undoing a decision. Nothing is deleted: its claim is retracted, and its other records are withdrawn."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from approvals.candidates.visibility import get_candidate
from approvals.gates.case import Case
from approvals.gates.nearness import SAME_TOPIC
from approvals.judging.indexing import refile
from approvals.ladder import levels
from approvals.ladder.overturns import lift_pause, withdraw_overturn
from approvals.ladder.restoration import LaneSnapshot, has_changed_since, restore_lane
from approvals.ladder.spot_checks import withdraw_spot_checks
from approvals.models import Candidate, Decision, Overturn, SecondReview, SpotCheck
from approvals.review.allowed import require_version
from approvals.review.snapshots import CandidateSnapshot
from approvals.verdicts.outcomes import Outcome
from memory.access import Access, Right
from memory.claims import changes
from memory.core.errors import ForbiddenError, StaleError
from memory.events import EventType
from memory.models import Account, Claim, Mark, Relation, Shelf
from memory.scopes.tree import list_scopes_beside, lock_scopes
from memory.search import index

DECISION_UNDONE = EventType("candidate.undone", gettext_lazy("Decision undone"))

# Past this, agents have relied on the claim and the month's figures on the decision.
WINDOW = timedelta(hours=1)


@dataclass
class Effects:
    """All that one decision changed."""

    decision: Decision

    @cached_property
    def span(self) -> tuple[datetime, datetime]:
        """When its transaction began and ended."""
        return self.decision.created_at, self.decision.candidate.decided_at or self.decision.created_at

    @cached_property
    def marks(self) -> list[Mark]:
        return list(Mark.objects.filter(cause_id=self.decision.pk).select_related("claim__scope"))

    @cached_property
    def relations(self) -> list[Relation]:
        own = self.decision.candidate.claim_id
        made = Relation.objects.filter(Q(claim=own) | Q(other=own), created_at__range=self.span)
        return list(made.select_related("other__scope"))

    @cached_property
    def displaced(self) -> set[Claim]:
        """The stored claims that it took out of use, everywhere or in one scope."""
        overridden = {each.other for each in self.relations if each.kind == Relation.Kind.EXCEPTION_TO}
        claims = {mark.claim for mark in self.marks} | overridden
        return {claim for claim in claims if claim.pk != self.decision.claim_id}

    @cached_property
    def ended_conflicts(self) -> list[Mark]:
        ids = [self.decision.candidate.claim_id, *(claim.pk for claim in self.displaced)]
        ended = Mark.objects.filter(kind=Mark.Kind.CONFLICT, lifted_at__range=self.span)
        return list(ended.filter(Q(claim__in=ids) | Q(other__in=ids)).select_related("claim", "other"))

    @property
    def claims(self) -> QuerySet[Claim]:
        ids = [*(claim.pk for claim in self.displaced), *(mark.claim_id for mark in self.ended_conflicts)]
        return Claim.objects.filter(Q(pk=self.decision.claim_id) | Q(pk__in=ids))


def find_recent_decisions(access: Access) -> QuerySet[Decision]:
    """This account's decisions that are young enough to undo, and are still the last word on their candidates."""
    standing = Decision.objects.filter(undone_at=None)
    later = standing.filter(candidate=OuterRef("candidate"), version__gt=OuterRef("version"))
    mine = standing.filter(~Exists(later), reviewer=access.account, created_at__gt=timezone.now() - WINDOW)
    readable = access.restrict(mine.filter(candidate__forgotten_at=None), Right.DECIDE, field="candidate__scope")
    return readable.select_related("candidate", "claim", "reviewer")


@transaction.atomic
def undo(candidate_id: UUID, version: int, *, actor: Account) -> Candidate:
    """`version` is the candidate's, as the decision left it."""
    access = Access(actor)
    decision = _get_own_decision(access, candidate_id, version)
    before = CandidateSnapshot.model_validate(decision.found)
    touched = Effects(decision).claims.values_list("scope", flat=True)
    scopes = lock_scopes(before.scope_id, decision.candidate.scope_id, *touched)
    decision = _get_own_decision(access, candidate_id, version)
    effects = Effects(decision)
    if obstacle := _find_obstacle(effects, was_cleared=scopes[before.scope_id].epoch != before.scope_epoch):
        raise StaleError(_("The decision cannot be undone: %(why)s.") % {"why": obstacle})

    _reverse_claims(effects, actor=actor)
    _reverse_overturns(effects, before.lanes, actor=actor)
    decision.undone_at = timezone.now()
    decision.save(update_fields=["undone_at"])
    levels.revoke_credit(decision, actor=actor)
    for review in SecondReview.objects.filter(decision=decision, answered_at=None):
        review.withdraw()
    candidate = _restore_candidate(decision, before)
    DECISION_UNDONE.record(
        actor=actor,
        scope_id=candidate.scope_id,
        claim_id=decision.claim_id,
        subject_id=candidate.pk,
        decision=decision.action,
        version=decision.version,
    )
    return candidate


def _get_own_decision(access: Access, candidate_id: UUID, version: int) -> Decision:
    candidate = get_candidate(access, candidate_id)
    access.require(Right.DECIDE, candidate.scope)
    decision = candidate.last_decision
    if decision is None:
        raise StaleError(_("The candidate has no decision to undo."))
    if decision.reviewer_id != access.account.pk:
        raise ForbiddenError(
            _("%(reviewer)s decided it, and only they can undo that.") % {"reviewer": decision.reviewer}
        )
    require_version(candidate, version)
    if decision.created_at <= timezone.now() - WINDOW:
        raise StaleError(_("A decision can be undone for an hour. Retract the memory, or propose it again."))
    decision.candidate = candidate
    return decision


def _find_obstacle(effects: Effects, *, was_cleared: bool) -> str:
    decision, touched, since = effects.decision, effects.claims, effects.decision.created_at
    if was_cleared or decision.candidate.forgotten_at or touched.exclude(forgotten_at=None).exists():
        return _("something that it touched has been forgotten")
    changed = Q(created_at__gte=since, lifted_at=None) | Q(created_at__lt=since, lifted_at__gt=effects.span[1])
    others = Mark.objects.exclude(cause_id=decision.pk).exclude(kind=Mark.Kind.STANDING)
    why = _("a memory that it touched has changed since (%(change)s)")
    if mark := others.filter(changed, claim__in=touched).first():
        return why % {"change": mark.get_kind_display()}
    if SpotCheck.objects.filter(claim__in=effects.displaced, verdict=SpotCheck.Verdict.WRONG).exists():
        return why % {"change": Overturn.Cause.SPOT_CHECK.label}
    # A conflict that was settled, and then reopened by an undo, has a new mark.
    conflicts = [mark for mark in effects.marks if mark.kind == Mark.Kind.CONFLICT]
    still_open = {(mark.claim_id, mark.other_id) for mark in conflicts if mark.lifted_at is None}
    if any((mark.claim_id, mark.other_id) not in still_open for mark in conflicts):
        return _("the conflict that it left open has been settled since")
    later = Claim.objects.filter(~Q(pk=decision.claim_id), created_at__gt=since).in_force_during(timezone.now(), None)
    rulings = Relation.objects.exclude(kind=Relation.Kind.DERIVED_FROM)
    if rulings.filter(other=decision.claim_id, claim__in=later).exists():
        return _("a later ruling rests on its memory")
    if any(_has_unread_neighbour(claim, later) for claim in effects.displaced):
        return _("the old memory was never compared with a similar one that was approved since")
    return ""


def _has_unread_neighbour(claim: Claim, later: QuerySet[Claim]) -> bool:
    """Back in service, the claim could contradict one that was admitted while it was away."""
    vector = index.get_stored_vector(claim.pk)
    scopes = list_scopes_beside(claim.scope)
    return vector is not None and bool(index.find_nearest(later, Shelf.CLAIMS, scopes, vector, 1, SAME_TOPIC))


def _reverse_claims(effects: Effects, *, actor: Account) -> None:
    decision = effects.decision
    if claim := decision.claim:
        changes.retract(claim, actor=actor, cause_id=decision.pk)
        # Its sightings now repeat the candidate, which waits again.
        claim.candidates.filter(outcome=Outcome.DUPLICATE).update(claim=None, duplicate_of=decision.candidate)
    changes.lift_marks(Mark.objects.filter(pk__in=[mark.pk for mark in effects.marks]), actor=actor)
    for relation in effects.relations:
        relation.withdraw()
    for mark in effects.ended_conflicts:
        changes.mark_claim(mark.claim, Mark.Kind.CONFLICT, actor=actor, cause_id=mark.cause_id, other=mark.other)


def _reverse_overturns(effects: Effects, lanes: list[LaneSnapshot], *, actor: Account) -> None:
    """A lane that anything else has demoted since stays as it is."""
    decision, ruled_at = effects.decision, effects.span[1]
    for overturn in Overturn.objects.filter(claim__in=effects.displaced, created_at__range=effects.span):
        withdraw_overturn(overturn, actor=actor)
    for before in lanes:
        lane = levels.lock_lane(before.id)
        if decision.is_owners:
            withdraw_spot_checks(lane.spot_checks.filter(created_at__range=effects.span), actor=actor)
            lift_pause(lane, decision.candidate.scope_id, actor=actor)
        elif lane.zeroed_at and lane.zeroed_at <= ruled_at and not has_changed_since(lane, before, ruled_at):
            restore_lane(lane, before, actor=actor, cause=levels.Cause.REINSTATED)


def _restore_candidate(decision: Decision, before: CandidateSnapshot) -> Candidate:
    candidate = decision.candidate
    before.restore(candidate)
    candidate.outcome = decision.found_outcome
    candidate.version += 1
    candidate.save()
    if (vector := index.get_stored_vector(candidate.pk)) is not None:
        case = Case.of(candidate)
        case.vector = vector
        refile(case)
    return candidate
