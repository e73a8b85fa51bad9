"""A candidate's standing in one sentence, for its writer or a reviewer."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from approvals.messages import common
from approvals.models import Candidate
from approvals.verdicts.checks import Check, Verdict
from approvals.verdicts.findings import Finding
from approvals.verdicts.outcomes import Gate, Outcome, Reason
from memory.access import Access, Right
from memory.models.vocabulary import Authority

WITHDRAWALS = {
    Reason.OVERWRITTEN: gettext_lazy("The agent sent a newer value for the same key, so this one was withdrawn."),
    Reason.KEY_DELETED: gettext_lazy("The agent deleted the key, so this value was withdrawn."),
    Reason.TAKEN_BACK: gettext_lazy("The user took this back later in the chat, so it was withdrawn."),
    Reason.EXTENDED: gettext_lazy("The user added to this later in the chat. A new candidate holds both."),
}


def list_visible_checks(access: Access, candidate: Candidate) -> list[Check]:
    """A proposer who is no reader gets no ids or details from the conflict gate."""
    checks = candidate.verdict.checks
    if not checks or access.may(Right.READ, candidate.scope):
        return list(checks)
    withheld = common.WITHHELD()
    return [
        Check(check.name, Finding(check.finding.result, withheld), check.reason)
        if check.gate == Gate.CONFLICT
        else check
        for check in checks
    ]


def explain_outcome(access: Access, candidate: Candidate) -> str:
    if candidate.forgotten_at and not candidate.checks:
        return _("The candidate was forgotten.")
    if candidate.decided_at:
        return _describe_decision(candidate)
    if candidate.reason in WITHDRAWALS:
        return str(WITHDRAWALS[Reason(candidate.reason)])
    if candidate.outcome == Outcome.DUPLICATE and not candidate.gate:
        return _("The candidate was joined with a later one that says the same.")
    if decisive := Verdict(list_visible_checks(access, candidate)).decisive:
        return str(decisive.finding.message)
    match candidate.outcome:
        case Outcome.PENDING:
            return _("The candidate is saved, and has not been checked yet.")
        case Outcome.WRITTEN:
            return _("Approved, and now a memory.")
        case Outcome.QUEUED if candidate._state.adding:
            return _("The candidate passes every check.")
        case Outcome.QUEUED:
            return _("Waiting for a reviewer.")
    return _("The candidate was forgotten.")


def explain_need_for_review(candidate: Candidate) -> str:
    verdict = candidate.verdict
    if candidate.outcome == Outcome.CONFLICT:
        return _("The candidate conflicts with what is already known. Say which is true.")
    if verdict.decisive:
        return _("A check held the candidate back: %(reason)s. If the check is wrong, rescue the candidate.") % {
            "reason": candidate.get_reason_display()
        }
    if candidate.scope.is_wide:
        return _("All of %(scope)s would use this, so a second person decides.") % {"scope": candidate.scope.label}
    if verdict.doubts:
        return _("A check has a doubt, shown below, so a person decides.")
    if candidate.entrance == Candidate.Entrance.IMPORT:
        return _("The candidate comes from an imported file, so a person decides.")
    if candidate.authority == Authority.AGENT:
        return _("No check has a doubt, but %(writer)s needs review here.") % {"writer": candidate.writer.name}
    return _("The candidate waits for a person.")


def _describe_decision(candidate: Candidate) -> str:
    if candidate.outcome == Outcome.REJECTED:
        reason = candidate.get_reason_display()
        if not reason:
            return _("A reviewer rejected the candidate.")
        return _("A reviewer rejected the candidate: %(reason)s.") % {"reason": reason}
    if candidate.outcome == Outcome.HYPOTHESIS:
        return _("A reviewer kept the candidate as a hypothesis, which is not in use.")
    return _("A reviewer approved the candidate.")
