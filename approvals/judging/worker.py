"""Giving pending candidates their verdict: judge outside any transaction, then commit under the scope's lock."""

import logging
from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy

from approvals import gates
from approvals.gates.case import Case, current_judge, passages
from approvals.gates.conflict import compare
from approvals.gates.neighbours import Neighbours, nearest_held, neighbours_of
from approvals.judging.admission import admit
from approvals.judging.indexing import archive_observation, refile
from approvals.ladder import levels
from approvals.messages import conflict as messages
from approvals.models import Candidate, Exhibit
from approvals.models.candidates import MAX_EVIDENCE
from approvals.verdicts.checks import Check, Verdict
from approvals.verdicts.findings import Finding, Result
from approvals.verdicts.outcomes import HELD, Outcome, Reason
from memory.events import EventType
from memory.models import Claim, Evidence
from memory.models.vocabulary import Authority, Grade
from memory.scopes.tree import lock_scopes
from memory.search import index

logger = logging.getLogger(__name__)

CANDIDATE_JUDGED = EventType("candidate.judged", gettext_lazy("Candidate judged"))
CANDIDATE_JOINED = EventType("candidate.joined", gettext_lazy("Observations joined"))

BATCH_SIZE = 8
LEASE = timedelta(seconds=45)
LONGEST_BACKOFF_SECONDS = 300


def judge_next_batch() -> bool:
    """False when nothing is due. Safe to run twice: only a pending candidate takes a verdict."""
    cases = [Case.of(candidate) for candidate in _lease_batch()]
    unjudged = [(case.text, passages(case.readable)) for case in cases if not case.is_owners]
    if len(unjudged) > 1:
        try:
            current_judge().prepare(unjudged)
        except Exception:
            logger.exception("A batch could not be read together; its candidates are tried one by one")
    for case in cases:
        try:
            judge(case)
        except Exception:
            logger.exception("Candidate %s could not be judged, and stays pending", case.candidate.pk)
            backoff = timedelta(seconds=min(2 ** min(case.candidate.attempts, 9), LONGEST_BACKOFF_SECONDS))
            Candidate.objects.filter(pk=case.candidate.pk).update(due_at=timezone.now() + backoff)
    return bool(cases)


def _owed() -> QuerySet[Candidate]:
    """A suspended writer's candidates stay pending."""
    return Candidate.objects.filter(outcome=Outcome.PENDING, writer__is_active=True)


@transaction.atomic
def _lease_batch() -> list[Candidate]:
    """Live proposals go before imports. A lease that a killed worker held simply runs out."""
    now = timezone.now()
    due = (
        _owed()
        .filter(due_at__lte=now)
        .select_for_update(skip_locked=True, no_key=True, of=["self"])
        .select_related("scope", "requested_scope", "writer")
        .order_by("created_at")
    )
    imported = Q(entrance=Candidate.Entrance.IMPORT)
    batch = list(due.exclude(imported)[:BATCH_SIZE]) or list(due.filter(imported)[:BATCH_SIZE])
    Candidate.objects.filter(pk__in=[each.pk for each in batch]).update(due_at=now + LEASE, attempts=F("attempts") + 1)
    return batch


def judge(alone: Case) -> None:
    """Judges again whenever a neighbour arrived meanwhile, so that no two rivals are admitted unnoticed."""
    while True:
        case = with_observations_joined(alone)
        neighbours = neighbours_of(case)
        verdict = gates.run(case, neighbours)
        with transaction.atomic():
            lock_scopes(case.scope.pk)
            if not _owed().filter(pk=case.candidate.pk).exists():
                return
            if verdict.outcome == Outcome.REJECTED or _is_unchanged(case, neighbours):
                _commit(case, neighbours, verdict)
                return
        alone = Case.of(alone.candidate)


def with_observations_joined(case: Case) -> Case:
    """The same meaning from a new source takes over the evidence of a parked candidate or a hypothesis."""
    held = nearest_held(case) if case.candidate.authority == Authority.AGENT and case.grounds else None
    if held is None or compare(case, [held])[0].duplicate.result is not Result.FAIL:
        return case
    earlier = Case.of(held)
    taken = []
    if case.sources - earlier.sources:
        others = [each for each in earlier.grounds if each.is_found and each.evidence.source_id not in case.sources]
        taken = [Exhibit(evidence=each.evidence, start=each.start, end=each.end) for each in others]
    joined = replace(case, exhibits=[*case.exhibits, *taken][:MAX_EVIDENCE], joined=held)
    joined.vector = case.vector
    return joined


def _is_unchanged(case: Case, neighbours: Neighbours) -> bool:
    evidence_ids = [exhibit.evidence_id for exhibit in case.readable]
    if Evidence.objects.filter(pk__in=evidence_ids, erased_at__isnull=False).exists():
        return False
    if case.joined and nearest_held(case) != case.joined:
        return False
    return neighbours_of(case).ids == neighbours.ids


def _commit(case: Case, neighbours: Neighbours, verdict: Verdict) -> None:
    candidate = case.candidate
    taken = [exhibit for exhibit in case.exhibits if exhibit.pk is None]
    if case.joined and not taken and verdict.outcome in HELD:
        again = Finding.failed(messages.DUPLICATE_HELD)
        verdict = verdict.revised(Check("duplicate", again, Reason.DUPLICATE, candidate_id=case.joined.pk))
    candidate.take_verdict(verdict)
    if candidate.outcome != Outcome.REJECTED:
        candidate.compared_with = [str(claim.pk) for claim in neighbours.claims]
        link_to_neighbours(candidate, verdict)
    if candidate.reason == Reason.INFERRED:
        candidate.grade = Grade.INFERENTIAL
    if case.joined and candidate.outcome not in (Outcome.REJECTED, Outcome.DUPLICATE):
        Exhibit.objects.bulk_create(taken)
        absorb(case.joined, candidate)

    candidate.lane = levels.lane_for(candidate) if candidate.is_waiting else None
    if candidate.outcome == Outcome.HYPOTHESIS:
        admit(case, as_hypothesis=True)
    elif candidate.outcome == Outcome.QUEUED and _needs_no_review(case):
        admit(case)
        levels.note_automatic_write(case)
    conclude(candidate)
    refile(case)
    archive_observation(case)


def link_to_neighbours(candidate: Candidate, verdict: Verdict) -> None:
    if candidate.outcome == Outcome.DUPLICATE and (repeat := verdict.decisive):
        candidate.claim_id = next(iter(repeat.claim_ids), None)
        candidate.duplicate_of_id = repeat.candidate_id
    elif contradiction := verdict.check("contradiction"):
        candidate.rivals.set(Claim.objects.filter(pk__in=contradiction.claim_ids))


def absorb(held: Candidate, candidate: Candidate) -> None:
    held.repeats.update(duplicate_of=candidate)
    held.outcome, held.gate, held.reason = Outcome.DUPLICATE, "", Reason.DUPLICATE
    held.duplicate_of = candidate
    held.version += 1
    held.save()
    index.unshelve([held.pk])
    CANDIDATE_JOINED.record(actor=None, scope_id=held.scope_id, subject_id=held.pk, into=candidate.pk)


def _needs_no_review(case: Case) -> bool:
    if case.is_owners:
        return True
    if case.candidate.doubted or case.joined or case.scope.is_wide:
        return False
    return case.candidate.authority == Authority.DESIGNER or levels.writes_automatically(case)


def conclude(candidate: Candidate) -> None:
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
