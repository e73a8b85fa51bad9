"""A person's decision on a candidate. One counts, however many arrive at once."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from approvals.candidates.visibility import get_candidate
from approvals.judging.admission import admit
from approvals.judging.committing import link_to_neighbours
from approvals.judging.indexing import refile
from approvals.ladder import levels
from approvals.models import Action, Candidate, Decision
from approvals.review.allowed import RULINGS, list_rivals, require_decidable
from approvals.review.blind_reviews import draw_second_review
from approvals.review.edits import save_edits
from approvals.review.inputs import Ruling
from approvals.review.plans import DecisionPlan, plan_decision
from approvals.review.recheck import Recheck
from approvals.review.rulings import apply_ruling, replace_shorter_lived
from approvals.review.snapshots import CandidateSnapshot
from approvals.verdicts.outcomes import Outcome, Reason
from memory.access import Access
from memory.claims import changes
from memory.core.errors import StaleError
from memory.events import EventType
from memory.models import Account, Claim, Event
from memory.scopes.tree import lock_scopes

CANDIDATE_DECIDED = EventType("candidate.decided", gettext_lazy("Candidate decided"))
CANDIDATE_CHANGED = EventType("candidate.changed", gettext_lazy("Candidate checked again"))


def decide(candidate_id: UUID, ruling: Ruling, *, actor: Account, in_bulk: bool = False) -> Candidate:
    """Plans again whenever a neighbour changed meanwhile. If something unseen is in the way, the card gets it."""
    access = Access(actor)
    while True:
        plan = plan_decision(candidate_id, ruling, access)
        for_the_card = _recheck_for_the_card(plan) if plan.obstacle else None
        with transaction.atomic():
            lock_scopes(*plan.scope_ids)
            current = get_candidate(access, candidate_id)
            require_decidable(current, access, ruling.action, ruling.version)
            if not (plan.recheck.is_current() if plan.recheck else list_rivals(current) == plan.rivals):
                continue
            if not plan.obstacle:
                plan.require_action(access)
                return _record_decision(plan, actor=actor, in_bulk=in_bulk)
            obstacle = plan.obstacle
            if for_the_card:
                _reopen_candidate(for_the_card)
        raise StaleError(obstacle)


def get_typed_reason(decision: Decision) -> str:
    """The reviewer's own words, which are the note of the decision's event."""
    event = Event.objects.filter(
        subject_id=decision.candidate_id, action=CANDIDATE_DECIDED.action, details__version=decision.version
    )
    return event.values_list("note__text", flat=True).first() or ""


def _recheck_for_the_card(plan: DecisionPlan) -> Recheck | None:
    """What was found about an edited text or a narrower scope is not true of the candidate as it stands."""
    if plan.is_edited:
        return None
    if plan.case.scope == plan.proposed.scope:
        return plan.recheck
    unnarrowed = Recheck.of_proposal(plan.proposed)
    return unnarrowed if unnarrowed.find_obstacle(plan.ruling) else None


def _reopen_candidate(recheck: Recheck) -> None:
    candidate, verdict = recheck.case.candidate, recheck.revised_verdict()
    candidate.take_verdict(verdict)
    link_to_neighbours(candidate, verdict)
    # What was found about a claim that no longer stands is dropped, so it is read again if an undo brings it back.
    candidate.compared_with = [str(claim.pk) for claim in recheck.neighbours.claims]
    candidate.decided_at = None  # what a reviewer had set aside is open again
    candidate.version += 1
    candidate.save()
    refile(recheck.case)
    CANDIDATE_CHANGED.record(
        actor=None, scope_id=candidate.scope_id, subject_id=candidate.pk, outcome=candidate.outcome
    )


def _record_decision(plan: DecisionPlan, *, actor: Account, in_bulk: bool) -> Candidate:
    ruling, case = plan.ruling, plan.case
    seen, candidate = plan.proposed.candidate, case.candidate
    code = ruling.reason if ruling.reason in Reason.values else ""
    decision = Decision(
        candidate=candidate,
        version=seen.version,
        found_outcome=seen.outcome,
        reviewer=actor,
        delegated=actor.acting_for is not None,
        self_reviewed=actor.pk == seen.writer_id and not actor.owns(seen.scope),
        action=ruling.action,
        reason=code,
        edited=plan.is_edited,
        in_bulk=in_bulk,
        seconds=ruling.seconds,
    )
    corrected = plan.ruled_on if ruling.action == Action.CORRECT else []
    decision.found = CandidateSnapshot.take(plan.proposed, corrected).model_dump(mode="json")
    _change_claims(plan, decision)
    candidate.gate, candidate.reason = "", code if ruling.action == Action.REJECT else ""
    # The reviewer's wording is the claim's. The candidate keeps the writer's, for the trace and for an undo.
    for name in ("text", "fingerprint", "entities", "replaces"):
        setattr(candidate, name, getattr(seen, name))
    case.vector = plan.proposed.vector
    candidate.decided_at = timezone.now()
    candidate.version += 1
    candidate.save()
    levels.note_decision(decision, case)
    decision.save(force_insert=True)
    draw_second_review(decision, seen)
    refile(case)
    CANDIDATE_DECIDED.record(
        actor=actor,
        scope_id=candidate.scope_id,
        claim_id=decision.claim_id or seen.claim_id,
        subject_id=candidate.pk,
        note="" if code else ruling.reason or "",
        decision=ruling.action,
        reason=code,
        version=seen.version,
        edited=decision.edited,
        self_reviewed=decision.self_reviewed,
    )
    return candidate


def _change_claims(plan: DecisionPlan, decision: Decision) -> None:
    seen, candidate = plan.proposed.candidate, plan.case.candidate
    if decision.action == Action.REJECT:
        candidate.outcome = Outcome.REJECTED
        if candidate.claim:
            changes.retract(candidate.claim, actor=decision.reviewer, cause_id=decision.pk)
        return
    # A conflict that was left undecided has its claim already.
    if seen.outcome != Outcome.WRITTEN:
        decision.claim = _admit_candidate(plan, decision)
    if seen.outcome not in (Outcome.QUEUED, Outcome.WRITTEN):
        candidate.lane = seen.lane or levels.get_or_create_lane(seen)  # a rescue earns no step, but its overturn counts
    if decision.action in RULINGS and candidate.claim:
        apply_ruling(decision, candidate.claim, plan.rivals, keep=plan.ruling.keep)
    if plan.ruling.standing and candidate.claim:
        changes.mark_standing(candidate.claim, actor=decision.reviewer, cause_id=decision.pk)


def _admit_candidate(plan: DecisionPlan, decision: Decision) -> Claim:
    original = plan.case.candidate.publishes_id
    if original and not Claim.objects.served().filter(pk=original).exists():
        raise StaleError(_("The memory that this would publish is no longer in use, so it can only be rejected."))
    save_edits(plan.case)
    claim = admit(
        plan.case,
        approver=decision.reviewer,
        cause_id=decision.pk,
        confidence=plan.ruling.confidence,
        as_hypothesis=decision.action == Action.HYPOTHESIS,
        is_edited=decision.edited,
    )
    if decision.action == Action.APPROVE:
        replace_shorter_lived(decision, claim, plan.proposed.candidate.verdict.check("duplicate"))
    return claim
