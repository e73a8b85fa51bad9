"""The one way in. Every entrance hands its proposal to `submit`, which stores it before anything judges it."""

from collections.abc import Callable, Sequence
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from approvals import gates
from approvals.gates.case import Case
from approvals.intake.drafting import Sender, draft
from approvals.intake.forgotten import cut_forgotten_passages
from approvals.intake.proposals import Proposal
from approvals.judging.committing import save_verdict
from approvals.judging.observations import join_observations
from approvals.judging.scheduling import refuse_if_backlogged
from approvals.judging.tasks import judge_pending
from approvals.models import Candidate, Exhibit
from approvals.verdicts.checks import Verdict
from approvals.verdicts.outcomes import Outcome
from memory.access import Access, Right
from memory.core.digests import digest
from memory.core.errors import InvalidError, StaleError
from memory.core.jobs import enqueue
from memory.core.waiting import Pending, respond_when_done
from memory.events import EventType
from memory.models import Evidence
from memory.scopes.tree import ensure_saved, get_scope, lock_scopes

CANDIDATE_PROPOSED = EventType("candidate.proposed", gettext_lazy("Candidate proposed"))

MAY_TRY = (Right.PROPOSE, Right.PRESET, Right.OVERSEE)


def submit(proposal: Proposal, sender: Sender, *, idempotency_key: str | None = None) -> Candidate:
    case = draft(proposal, sender)
    candidate = case.candidate
    if idempotency_key:
        # Each person that a delegate acts for has keys of their own.
        person = [sender.account.acting_for.key] if sender.account.acting_for else []
        candidate.idempotency_digest = digest("idempotency", idempotency_key, *person)
        candidate.request_digest = digest("request", proposal.model_dump(mode="json"))
    try:
        if earlier := _find_earlier_submission(candidate):
            return earlier
        if sender.entrance != Candidate.Entrance.IMPORT:
            refuse_if_backlogged(sender.account)
        return store(case)
    except IntegrityError:
        if earlier := _find_earlier_submission(candidate):
            return earlier
        raise


def try_out(proposal: Proposal, sender: Sender) -> Case:
    """A dry run as if an agent had proposed it, for people who govern a scope and may not propose there."""
    access = Access(sender.account)
    scope = get_scope(access, proposal.scope)
    access.require(next((right for right in MAY_TRY if access.may(right, scope)), Right.PROPOSE), scope)
    return dry_run(proposal, sender, access.as_an_agent_in(scope))


def dry_run(proposal: Proposal, sender: Sender, access: Access | None = None) -> Case:
    """Runs every check, even after one fails, and stores nothing. The verdict is on the case's unsaved candidate."""
    case = draft(proposal, sender, access)
    # What the conflict gate says is a way to read the scope.
    may_read = case.access.may(Right.READ, case.scope)
    refusal = cut_forgotten_passages(case) if may_read else None
    if may_read:
        case = join_observations(case)
    verdict = gates.run_gates(case, to_the_end=True, with_conflicts=may_read)
    case.candidate.take_verdict(verdict.revised(refusal) if refusal else verdict)
    return case


def watch_verdicts(candidates: Sequence[Candidate]) -> Pending:
    return Pending(Candidate, Q(outcome=Outcome.PENDING), [candidate.pk for candidate in candidates])


def respond_when_judged(
    request: HttpRequest, candidates: Sequence[Candidate], seconds: float, respond: Callable[[Any], HttpResponseBase]
) -> HttpResponseBase:
    """Once none is pending or the time is up, brings the candidates up to date and calls `respond(request)`."""

    def refresh_and_respond(request: HttpRequest) -> HttpResponseBase:
        for candidate in candidates if seconds else ():
            candidate.refresh_from_db()
        return respond(request)

    return respond_when_done(request, watch_verdicts(candidates), seconds, refresh_and_respond)


@transaction.atomic
def store(case: Case) -> Candidate:
    """Saves a drafted candidate as pending, or as rejected without its text if that may not be kept."""
    candidate, writer = case.candidate, case.candidate.writer
    candidate.requested_scope = ensure_saved(candidate.requested_scope, actor=writer)
    locked = lock_scopes(candidate.scope.pk)  # first, or a text could slip in while it is being forgotten
    if refusal := gates.check_before_storing(case) or cut_forgotten_passages(case):
        _store_without_text(case, Verdict([refusal]))
        return candidate

    scope = ensure_saved(candidate.scope, actor=writer)
    if (locked or lock_scopes(scope.pk))[scope.pk].epoch != candidate.scope_epoch:
        raise StaleError(_("The scope was cleared while this was on its way."))
    candidate.scope = scope
    candidate.save(force_insert=True)
    new_evidence = [exhibit.evidence for exhibit in case.exhibits if exhibit.evidence._state.adding]
    for evidence in new_evidence:
        evidence.scope = scope
    Evidence.objects.bulk_create(new_evidence)
    Exhibit.objects.bulk_create(case.exhibits)
    CANDIDATE_PROPOSED.record(actor=writer, scope_id=scope.pk, subject_id=candidate.pk, entrance=candidate.entrance)
    enqueue(judge_pending)
    return candidate


def _store_without_text(case: Case, verdict: Verdict) -> None:
    candidate = case.candidate
    if not case.access.may(Right.PROPOSE, candidate.scope) or candidate.scope._state.adding:
        candidate.scope = candidate.requested_scope
    candidate.text = candidate.subject = candidate.mechanism = candidate.key = ""
    candidate.entities, candidate.metadata = [], {}
    candidate.forgotten_at = timezone.now()
    candidate.take_verdict(verdict)
    candidate.save(force_insert=True)
    CANDIDATE_PROPOSED.record(
        actor=candidate.writer, scope_id=candidate.scope_id, subject_id=candidate.pk, entrance=candidate.entrance
    )
    save_verdict(candidate)


def _find_earlier_submission(candidate: Candidate) -> Candidate | None:
    if not candidate.idempotency_digest:
        return None
    earlier = Candidate.objects.filter(writer=candidate.writer, idempotency_digest=candidate.idempotency_digest).first()
    if earlier and earlier.request_digest != candidate.request_digest:
        raise InvalidError("Idempotency-Key", _("This key was used with another body."))
    return earlier
