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
    Reason.TAKEN_BACK: gettext_lazy("The user took this back later in the chat, so it was withdrawn."),
    Reason.EXTENDED: gettext_lazy("The user added to this later in the chat. A new candidate holds both."),
}


def checks_for(access: Access, candidate: Candidate) -> list[Check]:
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


def message_for(access: Access, candidate: Candidate) -> str:
    if candidate.forgotten_at and not candidate.checks:
        return _("It was forgotten.")
    if candidate.decided_at:
        return _decided(candidate)
    if candidate.reason in WITHDRAWALS:
        return str(WITHDRAWALS[Reason(candidate.reason)])
    if candidate.outcome == Outcome.DUPLICATE and not candidate.gate:
        return _("It was joined with a later observation.")
    if decisive := Verdict(checks_for(access, candidate)).decisive:
        return str(decisive.finding.message)
    match candidate.outcome:
        case Outcome.PENDING:
            return _("It is stored, and the gates have yet to judge it.")
        case Outcome.WRITTEN:
            return _("Written to memory.")
        case Outcome.QUEUED if candidate._state.adding:
            return _("It passes the gates.")
        case Outcome.QUEUED:
            return _("Waiting for a reviewer.")
    return _("It was forgotten.")


def why_a_person_is_needed(candidate: Candidate) -> str:
    verdict = candidate.verdict
    if candidate.outcome == Outcome.CONFLICT:
        return _("It is at odds with what is on record, which only a person may rule on.")
    if verdict.decisive:
        return _("The gates held it back: %(reason)s. A reviewer may overrule them.") % {
            "reason": candidate.get_reason_display()
        }
    if candidate.scope.is_wide:
        return _("A write to %(scope)s is a publication, which takes a second person.") % {"scope": candidate.scope.key}
    if verdict.doubts:
        return _("A check has a doubt, so it is not written without a person.")
    if candidate.entrance == Candidate.Entrance.IMPORT:
        return _("An imported entry always meets a reviewer.")
    if candidate.authority == Authority.AGENT:
        return _("No check doubts it, but this writer does not write such memories here without review.")
    return _("It waits for a person.")


def _decided(candidate: Candidate) -> str:
    if candidate.outcome == Outcome.REJECTED:
        reason = candidate.get_reason_display()
        return _("A reviewer rejected it: %(reason)s.") % {"reason": reason} if reason else _("A reviewer rejected it.")
    if candidate.outcome == Outcome.HYPOTHESIS:
        return _("A reviewer kept it as a hypothesis, which is not served.")
    return _("A reviewer admitted it.")
