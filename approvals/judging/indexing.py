"""Keeping a candidate's place in the index in step with its outcome."""

from approvals.gates.case import Case
from approvals.verdicts.outcomes import HELD, Gate, Outcome
from memory.models import Shelf
from memory.search import index


def refile(case: Case) -> None:
    candidate = case.candidate
    if candidate.is_waiting:
        shelf = Shelf.WAITING
    elif candidate.decided_at:
        shelf = Shelf.DECIDED
    elif candidate.outcome in HELD:
        shelf = Shelf.HELD
    else:
        index.remove_entries([candidate.pk])
        return
    index.add_entry(candidate.pk, shelf, candidate.scope_id, case.vector)


def archive_observation(case: Case) -> None:
    """What happened once is not worth serving, but it may later be a counterexample to someone's rule."""
    candidate = case.candidate
    if candidate.outcome == Outcome.PARKED or candidate.gate == Gate.WORTH:
        for exhibit in case.grounds:
            if exhibit.evidence.is_ground and exhibit.evidence.recorder_id is None:
                index.add_entry(exhibit.evidence_id, Shelf.OBSERVED, candidate.scope_id, case.vector)
