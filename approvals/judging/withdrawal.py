"""Taking a candidate out of the queue because its writer has sent something in its place."""

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from approvals.models import Candidate, Exhibit
from approvals.verdicts.outcomes import HELD, WAITING, Outcome, Reason
from memory.events import EventType
from memory.models import Account
from memory.search import index

CANDIDATE_WITHDRAWN = EventType("candidate.withdrawn", _("Candidate withdrawn"))
CANDIDATE_RESTORED = EventType("candidate.restored", _("Withdrawn candidate restored"))


def withdraw_candidate(candidate: Candidate, reason: Reason, *, actor: Account) -> None:
    """Does nothing to one that is decided or has made a claim. The caller holds the scope's lock."""
    if candidate.outcome not in (Outcome.PENDING, *WAITING, *HELD) or candidate.decided_at or candidate.claim_id:
        return
    candidate.outcome, candidate.gate, candidate.reason = Outcome.REJECTED, "", reason
    candidate.version += 1
    candidate.save(update_fields=["outcome", "gate", "reason", "version"])
    index.remove_entries([candidate.pk])
    CANDIDATE_WITHDRAWN.record(actor=actor, scope_id=candidate.scope_id, subject_id=candidate.pk, reason=reason)


def withdraw_earlier_values(candidate: Candidate) -> None:
    """Once a key's new value has passed the gates, its writer's earlier ones from that task stop waiting."""
    if not candidate.key or candidate.outcome not in (*WAITING, Outcome.WRITTEN, Outcome.DUPLICATE):
        return
    unsettled = Candidate.objects.filter(candidate.match_own_values(), outcome__in=[Outcome.PENDING, *WAITING])
    for earlier in unsettled.filter(created_at__lte=candidate.created_at):
        if earlier.pk not in (candidate.pk, candidate.duplicate_of_id):
            withdraw_candidate(earlier, Reason.OVERWRITTEN, actor=candidate.writer)


def restore_shorter_version(candidate: Candidate) -> None:
    """If the gates stop a candidate that grew out of an earlier one in a chat, the earlier one is judged again."""
    if candidate.outcome not in (Outcome.REJECTED, *HELD):
        return
    shorter = Candidate.objects.filter(turns__candidates=candidate, reason=Reason.EXTENDED, forgotten_at=None)
    for earlier in shorter.filter(created_at__lt=candidate.created_at).distinct().order_by("-created_at"):
        last = earlier.exhibits.latest("pk")
        quoting = Exhibit.objects.filter(evidence=last.evidence_id, start__lt=last.end, end__gt=last.start)
        is_kept = quoting.filter(candidate__outcome__in=[Outcome.PENDING, *WAITING, Outcome.WRITTEN]).exists()
        if quoting.filter(candidate=candidate).exists() and not is_kept:
            earlier.outcome, earlier.reason, earlier.attempts = Outcome.PENDING, "", 0
            earlier.version, earlier.due_at = earlier.version + 1, timezone.now()
            earlier.save(update_fields=["outcome", "reason", "attempts", "version", "due_at"])
            CANDIDATE_RESTORED.record(actor=None, scope_id=earlier.scope_id, subject_id=earlier.pk)
            return
