"""Which actions a person may take on a candidate. The same answer draws the buttons and checks the request."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from approvals.candidates.explanations import explain_outcome
from approvals.candidates.visibility import find_undecided_marks, may_self_review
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
SETTLING = (Action.SUPERSEDE, Action.CORRECT, Action.COEXIST, Action.REJECT)
RESCUABLE_REASONS = (Reason.INJECTION, Reason.EXTERNAL_ORIGIN)


def list_rivals(candidate: Candidate) -> list[Claim]:
    """The claims that a ruling would be about. Once it is written, those that it was left undecided against."""
    rivals = Claim.objects.select_related("scope").order_by("created_at")
    if candidate.outcome != Outcome.WRITTEN:
        return list(rivals.filter(challengers=candidate))
    undecided = find_undecided_marks().filter(claim=candidate.claim_id)
    return list(rivals.filter(pk__in=undecided.values("other")))


def list_allowed_actions(candidate: Candidate, access: Access, rivals: Sequence[Claim] | None = None) -> list[Action]:
    """`rivals` are those of an edited text, if the decision is about one."""
    if not _may_decide(candidate, access) or not candidate.writer.is_active:
        return []
    rivals = list_rivals(candidate) if rivals is None else rivals
    return [action for action in list_open_actions(candidate, rivals) if _may_change(access, candidate, rivals, action)]


def list_open_actions(candidate: Candidate, rivals: Sequence[Claim] | None = None) -> list[Action]:
    """What its outcome leaves to be decided, whoever asks."""
    if candidate.forgotten_at:
        return []
    rulings = list(RULINGS) if (list_rivals(candidate) if rivals is None else rivals) else []
    match candidate.outcome:
        case Outcome.QUEUED:
            # A doubted contradiction may be real, so the rulings are on offer beside plain approval.
            admissions = [action for action in ADMISSIONS if action != Action.NARROW or candidate.scope.is_wide]
            return [*admissions, Action.HYPOTHESIS, *rulings, Action.REJECT]
        case Outcome.CONFLICT:
            return [*(rulings or [Action.COEXIST]), Action.HYPOTHESIS, Action.REJECT]
        case Outcome.WRITTEN if rulings:
            return list(SETTLING)
        case outcome if outcome in HELD:
            return [Action.RESCUE, Action.REJECT]
        case Outcome.REJECTED if _is_rescuable(candidate):
            return [Action.RESCUE]
    return []


def explain_no_actions(candidate: Candidate, access: Access) -> str:
    if not list_open_actions(candidate):
        return explain_outcome(access, candidate)
    if not _may_decide(candidate, access):
        return _("You cannot decide this candidate. That takes a reviewer of its scope who did not propose it.")
    return _("The candidate is on hold, because %(writer)s is suspended.") % {"writer": candidate.writer.name}


def require_decidable(candidate: Candidate, access: Access, action: Action, version: int) -> None:
    """Refuses unless this person may decide this version, whatever its text is edited into."""
    if not _may_decide(candidate, access):
        access.require(Right.DECIDE, candidate.scope)
        raise ForbiddenError(_("Nobody decides their own candidate, and an owner's words are the owner's to decide."))
    still_open = list_open_actions(candidate)
    came_late = candidate.decided_at and version != candidate.version
    if came_late or not still_open or (action not in (*still_open, *RULINGS) and not candidate.is_waiting):
        raise StaleError(describe_last_decision(candidate))
    require_version(candidate, version)
    if not candidate.writer.is_active:
        raise StaleError(explain_no_actions(candidate, access))


def require_version(candidate: Candidate, version: int) -> None:
    if version != candidate.version:
        why = _("The candidate has changed, and is now at version %(now)s. Look at it again.")
        raise StaleError(why % {"now": candidate.version})


def require_action(candidate: Candidate, access: Access, action: Action, rivals: Sequence[Claim]) -> None:
    """Raises the refusal that says why `list_allowed_actions` leaves the action out."""
    if action not in list_open_actions(candidate, rivals):
        if candidate.outcome == Outcome.CONFLICT and action in ADMISSIONS:
            raise StaleError(_("The candidate conflicts with a memory. Say which of the two is true."))
        if not candidate.is_waiting:
            raise StaleError(describe_last_decision(candidate))
        raise InvalidError("action", _("This action does not apply to this candidate."))
    if not _may_change(access, candidate, rivals, action):
        raise ForbiddenError(
            _("You may not take that memory out of use. That takes its owner, a designer or a reviewer of its scope.")
        )


def describe_last_decision(candidate: Candidate) -> str:
    if decision := candidate.last_decision:
        names = {"reviewer": decision.reviewer.name, "action": decision.get_action_display()}
        return _("%(reviewer)s has decided this already: %(action)s.") % names
    return _("The candidate is not waiting for this decision: %(outcome)s.") % {
        "outcome": candidate.get_outcome_display()
    }


def is_exception(candidate: Candidate, rival: Claim) -> bool:
    """Superseding a wider scope's claim makes an exception, and leaves the claim to everyone else."""
    return rival.scope.is_above(candidate.scope)


def _is_rescuable(candidate: Candidate) -> bool:
    return bool(candidate.decided_at) or candidate.gate == Gate.WORTH or candidate.reason in RESCUABLE_REASONS


def _may_decide(candidate: Candidate, access: Access) -> bool:
    if access.owns(candidate.scope):
        return True
    if candidate.authority == Authority.USER or not access.may(Right.DECIDE, candidate.scope):
        return False
    return candidate.writer_id != access.account.pk or may_self_review(candidate)


def _may_change(access: Access, candidate: Candidate, rivals: Sequence[Claim], action: Action) -> bool:
    """User outranks designer outranks agent, and a ruling takes the role on every claim that it changes."""
    if action == Action.REJECT and candidate.outcome == Outcome.WRITTEN and candidate.claim:
        return may_retire(access, candidate.claim)
    for rival in rivals if action in RETIRING else []:
        stays = action == Action.SUPERSEDE and is_exception(candidate, rival)
        is_preset = rival.authority == Authority.DESIGNER and candidate.authority != Authority.DESIGNER
        if is_preset and not access.may(Right.PRESET, candidate.scope if stays else rival.scope):
            return False
        if not stays and not may_retire(access, rival):
            return False
    return True
