"""Saving a verdict and all that follows from it, in the caller's transaction and under the scope's lock."""

from django.utils import timezone
from django.utils.translation import gettext_lazy

from approvals.gates.case import Case
from approvals.gates.neighbours import Neighbours
from approvals.judging.admission import admit
from approvals.judging.indexing import archive_observation, refile
from approvals.judging.later_word import clear_contradiction, find_earlier_word, replace_earlier_word
from approvals.judging.observations import mark_repeated_observation, save_joined_observations
from approvals.judging.withdrawal import restore_shorter_version, withdraw_earlier_values
from approvals.ladder import levels
from approvals.models import Candidate
from approvals.verdicts.checks import Verdict
from approvals.verdicts.outcomes import Outcome, Reason
from memory.events import EventType
from memory.models import Claim
from memory.models.vocabulary import Authority, Grade

CANDIDATE_JUDGED = EventType("candidate.judged", gettext_lazy("Candidate judged"))


def commit_verdict(case: Case, neighbours: Neighbours, verdict: Verdict) -> None:
    verdict = mark_repeated_observation(case, verdict)
    earlier = find_earlier_word(case, verdict)
    _apply_verdict(case.candidate, neighbours, clear_contradiction(verdict) if earlier else verdict)
    save_joined_observations(case)
    if earlier:
        replace_earlier_word(case, earlier)
    if case.candidate.outcome != Outcome.WRITTEN:
        _admit_or_queue(case)
    save_verdict(case.candidate)
    refile(case)
    archive_observation(case)
    withdraw_earlier_values(case.candidate)
    restore_shorter_version(case.candidate)


def link_to_neighbours(candidate: Candidate, verdict: Verdict) -> None:
    """Records what the candidate repeats or contradicts."""
    if candidate.outcome == Outcome.DUPLICATE and (repeat := verdict.decisive):
        candidate.claim_id = next(iter(repeat.claim_ids), None)
        candidate.duplicate_of_id = repeat.candidate_id
    elif contradiction := verdict.check("contradiction"):
        candidate.rivals.set(Claim.objects.filter(pk__in=contradiction.claim_ids))


def save_verdict(candidate: Candidate) -> None:
    """Saves the gates' verdict, which later decisions leave as it is."""
    candidate.judged_at = timezone.now()
    candidate.judged_outcome = candidate.outcome
    candidate.judged_gate, candidate.judged_reason = candidate.gate, candidate.reason
    candidate.save()
    CANDIDATE_JUDGED.record(
        actor=None,
        scope_id=candidate.scope_id,
        claim_id=candidate.claim_id,
        subject_id=candidate.pk,
        outcome=candidate.outcome,
        reason=candidate.reason,
    )


def _apply_verdict(candidate: Candidate, neighbours: Neighbours, verdict: Verdict) -> None:
    candidate.take_verdict(verdict)
    if candidate.outcome != Outcome.REJECTED:
        candidate.compared_with = [str(claim.pk) for claim in neighbours.claims]
        link_to_neighbours(candidate, verdict)
    if candidate.reason == Reason.INFERRED:
        candidate.grade = Grade.INFERENTIAL


def _admit_or_queue(case: Case) -> None:
    candidate = case.candidate
    candidate.lane = levels.get_or_create_lane(candidate) if candidate.is_waiting else None
    if candidate.outcome == Outcome.HYPOTHESIS:
        admit(case, as_hypothesis=True)
    elif candidate.outcome == Outcome.QUEUED and _needs_no_review(case):
        admit(case)
        levels.note_automatic_write(case)


def _needs_no_review(case: Case) -> bool:
    if case.is_owners:
        return True
    if case.candidate.doubted or case.joined or case.scope.is_wide:
        return False
    return case.candidate.authority == Authority.DESIGNER or levels.writes_automatically(case)
