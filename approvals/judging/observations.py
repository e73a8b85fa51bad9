"""Observations add up: the same meaning from a new source takes over the evidence of a held candidate."""

from dataclasses import replace

from django.utils.translation import gettext_lazy

from approvals.gates.case import Case
from approvals.gates.comparing import compare
from approvals.gates.neighbours import find_nearest_held
from approvals.messages import conflict as messages
from approvals.models import Candidate, Exhibit
from approvals.models.candidates import MAX_EVIDENCE
from approvals.verdicts.checks import Check, Verdict
from approvals.verdicts.findings import Finding, Result
from approvals.verdicts.outcomes import HELD, Outcome, Reason
from memory.events import EventType
from memory.models.vocabulary import Authority
from memory.search import index

CANDIDATE_JOINED = EventType("candidate.joined", gettext_lazy("Observations joined"))


def join_observations(case: Case) -> Case:
    """The case with the evidence of the parked candidate or hypothesis that says the same. Nothing is saved."""
    may_join = case.candidate.authority == Authority.AGENT and case.grounds and not case.candidate.key
    held = find_nearest_held(case) if may_join else None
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


def mark_repeated_observation(case: Case, verdict: Verdict) -> Verdict:
    """What would be held a second time, with no new source, is a duplicate of the first."""
    if not case.joined or _take_exhibits(case) or verdict.outcome not in HELD:
        return verdict
    again = Finding.failed(messages.DUPLICATE_HELD)
    return verdict.revised(Check("duplicate", again, Reason.DUPLICATE, candidate_id=case.joined.pk))


def save_joined_observations(case: Case) -> None:
    if case.joined and case.candidate.outcome not in (Outcome.REJECTED, Outcome.DUPLICATE):
        Exhibit.objects.bulk_create(_take_exhibits(case))
        absorb_candidate(case.joined, case.candidate)


def absorb_candidate(held: Candidate, candidate: Candidate) -> None:
    """Turns the held candidate into a duplicate of the other."""
    held.repeats.update(duplicate_of=candidate)
    held.outcome, held.gate, held.reason = Outcome.DUPLICATE, "", Reason.DUPLICATE
    held.duplicate_of = candidate
    held.version += 1
    held.save()
    index.remove_entries([held.pk])
    CANDIDATE_JOINED.record(actor=None, scope_id=held.scope_id, subject_id=held.pk, into=candidate.pk)


def _take_exhibits(case: Case) -> list[Exhibit]:
    return [exhibit for exhibit in case.exhibits if exhibit.pk is None]
