"""Which actions a person may take on a candidate. The same answer draws the buttons and checks the request."""

from django.utils.translation import gettext as _

from approvals.candidates.explanations import message_for
from approvals.ladder.overturns import may_retire
from approvals.models import Action, Candidate
from approvals.verdicts.outcomes import HELD, Gate, Outcome, Reason
from memory.access import Access, Right
from memory.core.errors import ForbiddenError, InvalidError, StaleError
from memory.models import Claim
from memory.models.vocabulary import Authority

ADMISSIONS = (Action.APPROVE, Action.NARROW, Action.LOWER_CONFIDENCE)
RETIRING = (Action.SUPERSEDE, Action.CORRECT, Action.UNDECIDED)
RULINGS = (Action.SUPERSEDE, Action.CORRECT, Action.COEXIST, Action.UNDECIDED)
RESCUABLE_REASONS = (Reason.INJECTION, Reason.EXTERNAL_ORIGIN)


def allowed_actions(candidate: Candidate, access: Access) -> list[Action]:
    if not _may_decide(candidate, access) or not candidate.writer.is_active:
        return []
    may_retire_rivals = all(_outranks(access, candidate, rival) for rival in candidate.rivals.select_related("scope"))
    return [action for action in open_actions(candidate) if action not in RETIRING or may_retire_rivals]


def why_nothing_is_allowed(candidate: Candidate, access: Access) -> str:
    if not open_actions(candidate):
        return message_for(access, candidate)
    if not _may_decide(candidate, access):
        return _("It is not yours to decide: that takes a reviewer of its scope who did not write it.")
    return _("Its writer is suspended, so it is held.")


def require_action(candidate: Candidate, access: Access, action: Action, version: int) -> None:
    """Raises the refusal that says why `allowed_actions` leaves it out."""
    if not _may_decide(candidate, access):
        access.require(Right.DECIDE, candidate.scope)
        raise ForbiddenError(_("Nobody decides their own candidate, and an owner's words are the owner's to decide."))
    still_open = open_actions(candidate)
    came_late = candidate.decided_at and version != candidate.version
    if came_late or not still_open or (action not in still_open and not candidate.is_waiting):
        raise StaleError(what_became_of(candidate))
    if version != candidate.version:
        raise StaleError(_("version: It has changed, and is now at version %(now)s.") % {"now": candidate.version})
    if not candidate.writer.is_active:
        raise StaleError(_("Its writer is suspended, so it is held."))
    if action in ADMISSIONS and candidate.outcome == Outcome.CONFLICT:
        raise StaleError(_("It is in conflict, which takes a ruling: supersede, correct, coexist or undecided."))
    if action not in still_open:
        raise InvalidError("action", _("It does not apply to this candidate."))
    if action not in allowed_actions(candidate, access):
        raise ForbiddenError(
            _("The stored claim is not yours to retire: it takes its owner, a designer or its reviewer.")
        )


def what_became_of(candidate: Candidate) -> str:
    decision = candidate.decisions.filter(undone_at=None).select_related("reviewer").order_by("created_at").last()
    if decision:
        names = {"reviewer": decision.reviewer.name, "action": decision.get_action_display()}
        return _("%(reviewer)s has decided this already: %(action)s.") % names
    return _("It is not waiting for this decision; its outcome is %(outcome)s.") % {"outcome": candidate.outcome}


def _may_decide(candidate: Candidate, access: Access) -> bool:
    if access.owns(candidate.scope):
        return True
    is_others = candidate.writer_id != access.account.pk and candidate.authority != Authority.USER
    return is_others and access.may(Right.DECIDE, candidate.scope)


def open_actions(candidate: Candidate) -> list[Action]:
    """What its outcome leaves to be decided, whoever asks."""
    if candidate.forgotten_at or (candidate.decided_at and candidate.outcome != Outcome.HYPOTHESIS):
        return []
    rulings = list(RULINGS) if candidate.rivals.exists() else []
    if candidate.outcome == Outcome.QUEUED:
        # A doubted contradiction may be real, so the rulings are on offer beside plain approval.
        admissions = [action for action in ADMISSIONS if action != Action.NARROW or candidate.scope.is_wide]
        return [*admissions, Action.HYPOTHESIS, *rulings, Action.REJECT]
    if candidate.outcome == Outcome.CONFLICT:
        return [*(rulings or [Action.COEXIST]), Action.HYPOTHESIS, Action.REJECT]
    if candidate.outcome in HELD:
        return [Action.RESCUE, Action.REJECT]
    if candidate.outcome == Outcome.REJECTED and (
        candidate.gate == Gate.WORTH or candidate.reason in RESCUABLE_REASONS
    ):
        return [Action.RESCUE]
    return []


def _outranks(access: Access, candidate: Candidate, claim: Claim) -> bool:
    """User outranks designer outranks agent, and a ruling takes the role on every claim that it changes."""
    if claim.authority == Authority.DESIGNER and candidate.authority != Authority.DESIGNER:
        return may_retire(access, claim) and access.may(Right.PRESET, claim.scope)
    return may_retire(access, claim)
