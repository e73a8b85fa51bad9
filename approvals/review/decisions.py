"""A person's decision on a candidate. One counts, however many arrive at once."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from approvals.candidates.visibility import get_candidate
from approvals.gates.case import Case
from approvals.gates.neighbours import standing_claims
from approvals.judging.admission import admit
from approvals.judging.committing import link_to_neighbours
from approvals.judging.indexing import refile
from approvals.ladder import levels
from approvals.ladder.overturns import overturn
from approvals.models import Action, Candidate, Decision, Overturn
from approvals.review.allowed import RULINGS, require_action
from approvals.review.blind_reviews import draw_second_review
from approvals.review.edits import amended, save_amendments
from approvals.review.inputs import Ruling
from approvals.review.recheck import SecondLook
from approvals.review.snapshots import Standing
from approvals.verdicts.outcomes import Outcome, Reason
from memory.access import Access
from memory.claims import changes
from memory.core.errors import StaleError
from memory.events import EventType
from memory.models import Account, Claim, Relation
from memory.scopes.tree import lock_scopes
from memory.search import index

CANDIDATE_DECIDED = EventType("candidate.decided", gettext_lazy("Candidate decided"))
CANDIDATE_CHANGED = EventType("candidate.changed", gettext_lazy("Candidate checked again"))

NOT_SERVED = (Action.REJECT, Action.HYPOTHESIS)


def decide(candidate_id: UUID, ruling: Ruling, *, actor: Account, in_bulk: bool = False) -> Candidate:
    access = Access(actor)
    while True:
        proposed, case, look = _prepare(candidate_id, ruling, access)
        seen = proposed.candidate
        with transaction.atomic():
            lock_scopes(*_scopes_touched(seen, case))
            require_action(get_candidate(access, candidate_id), access, ruling.action, ruling.version)
            if look and not look.is_current():
                continue
            if not (look and look.news()):
                return _carry_out(proposed, case, ruling, actor=actor, in_bulk=in_bulk)
            news = look.news()
            # What was found about an edited text or a narrower scope is not true of the candidate as it stands.
            if (case.text, case.scope) == (seen.text, seen.scope):
                _show_afresh(look)
        raise StaleError(news)


def rehearse(candidate_id: UUID, ruling: Ruling, *, actor: Account) -> tuple[Candidate, str]:
    """The candidate and the exact text that `decide` would store, or the refusal that it would raise."""
    proposed, case, look = _prepare(candidate_id, ruling, Access(actor))
    if look and look.news():
        raise StaleError(look.news())
    return proposed.candidate, case.text


def _prepare(candidate_id: UUID, ruling: Ruling, access: Access) -> tuple[Case, Case, SecondLook | None]:
    """The case as proposed and as the ruling would have it. Whatever needs a model is done here, before any lock."""
    proposed = Case.of(get_candidate(access, candidate_id))
    require_action(proposed.candidate, access, ruling.action, ruling.version)
    stored = index.stored_vector(candidate_id)
    proposed.vector = index.vector_of(proposed.text) if stored is None else stored
    case = amended(proposed, ruling, access)
    if ruling.action in NOT_SERVED:
        return proposed, case, None
    look = SecondLook.take(case, reworded=case.text != proposed.text, is_ruling=ruling.action in RULINGS)
    return proposed, case, look


def _scopes_touched(seen: Candidate, case: Case) -> set[UUID]:
    others = [*seen.rivals.all(), seen.publishes]
    return {seen.scope_id, case.scope.pk, *(claim.scope_id for claim in others if claim)}


def _show_afresh(look: SecondLook) -> None:
    candidate, verdict = look.case.candidate, look.revised_verdict()
    candidate.take_verdict(verdict)
    link_to_neighbours(candidate, verdict)
    # What was found about a claim that no longer stands is dropped, so it is read again if an undo brings it back.
    candidate.compared_with = [str(claim.pk) for claim in look.neighbours.claims]
    candidate.decided_at = None  # a reviewer's hypothesis is open again
    candidate.version += 1
    candidate.save()
    refile(look.case)
    CANDIDATE_CHANGED.record(
        actor=None, scope_id=candidate.scope_id, subject_id=candidate.pk, outcome=candidate.outcome
    )


def _carry_out(proposed: Case, case: Case, ruling: Ruling, *, actor: Account, in_bulk: bool) -> Candidate:
    seen, candidate = proposed.candidate, case.candidate
    code = ruling.reason if ruling.reason in Reason.values else ""
    decision = Decision(
        candidate=candidate,
        version=seen.version,
        found_outcome=seen.outcome,
        found=Standing.of(proposed, ruling.action).model_dump(mode="json"),
        reviewer=actor,
        action=ruling.action,
        reason=code,
        edited=case.text != seen.text,
        in_bulk=in_bulk,
        delegated=actor.acting_for is not None,
        seconds=ruling.seconds,
    )
    candidate.gate = ""
    if ruling.action == Action.REJECT:
        candidate.outcome, candidate.reason = Outcome.REJECTED, code
        if candidate.claim:
            changes.retract(candidate.claim, actor=actor, cause_id=decision.pk)
    else:
        candidate.reason = ""
        decision.claim = _admit(case, ruling, decision)
        if seen.outcome != Outcome.QUEUED:
            candidate.lane = seen.lane or levels.lane_for(seen)  # a rescue earns no step, but its overturn counts
    # The reviewer's wording is the claim's. The candidate keeps the writer's, for the trace and for an undo.
    candidate.text, candidate.fingerprint, case.vector = seen.text, seen.fingerprint, proposed.vector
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
        claim_id=decision.claim_id,
        subject_id=candidate.pk,
        note="" if code else ruling.reason or "",
        decision=ruling.action,
        reason=code,
        version=seen.version,
    )
    return candidate


def _admit(case: Case, ruling: Ruling, decision: Decision) -> Claim:
    original = case.candidate.publishes_id
    if original and not Claim.objects.served().filter(pk=original).exists():
        raise StaleError(_("The claim that it would publish is no longer served."))
    save_amendments(case)
    claim = admit(
        case,
        approver=decision.reviewer,
        cause_id=decision.pk,
        confidence=ruling.confidence,
        as_hypothesis=ruling.action == Action.HYPOTHESIS,
    )
    if ruling.action in RULINGS:
        for rival in standing_claims(case.candidate).filter(challengers=case.candidate):
            _rule(rival, claim, decision)
    return claim


def _rule(old: Claim, new: Claim, decision: Decision) -> None:
    actor = decision.reviewer
    match decision.action:
        case Action.SUPERSEDE:
            changes.supersede(old, new, actor=actor, cause_id=decision.pk)
        case Action.CORRECT:
            changes.retract(old, actor=actor, cause_id=decision.pk, successor=new)
            overturn(old, Overturn.Cause.CORRECTION, actor=actor)
        case Action.UNDECIDED:
            changes.open_conflict(new, old, actor=actor, cause_id=decision.pk)
        case Action.COEXIST:
            Relation.objects.create(claim=new, kind=Relation.Kind.COEXISTS_WITH, other=old)
