"""Taking a candidate out of the queue because its writer has sent something in its place."""

from django.utils.translation import gettext_lazy as _

from approvals.models import Candidate
from approvals.verdicts.outcomes import HELD, WAITING, Outcome, Reason
from memory.events import EventType
from memory.models import Account
from memory.search import index

CANDIDATE_WITHDRAWN = EventType("candidate.withdrawn", _("Candidate withdrawn"))


def withdraw_candidate(candidate: Candidate, reason: Reason, *, actor: Account) -> None:
    """Does nothing to one that is decided or has made a claim. The caller holds the scope's lock."""
    if candidate.outcome not in (Outcome.PENDING, *WAITING, *HELD) or candidate.decided_at or candidate.claim_id:
        return
    candidate.outcome, candidate.gate, candidate.reason = Outcome.REJECTED, "", reason
    candidate.version += 1
    candidate.save(update_fields=["outcome", "gate", "reason", "version"])
    index.unshelve([candidate.pk])
    CANDIDATE_WITHDRAWN.record(actor=actor, scope_id=candidate.scope_id, subject_id=candidate.pk, reason=reason)


def withdraw_earlier_values(candidate: Candidate) -> None:
    """Once a key's new value has passed the gates, its writer's earlier ones from that task stop waiting."""
    if not candidate.key or candidate.outcome not in (*WAITING, Outcome.WRITTEN, Outcome.DUPLICATE):
        return
    unsettled = Candidate.objects.filter(candidate.match_own_values(), outcome__in=[Outcome.PENDING, *WAITING])
    for earlier in unsettled.filter(created_at__lte=candidate.created_at):
        if earlier.pk not in (candidate.pk, candidate.duplicate_of_id):
            withdraw_candidate(earlier, Reason.OVERWRITTEN, actor=candidate.writer)
