"""The entries of an import, in the order of the file."""

from dataclasses import dataclass
from typing import Any, Literal

from django.db.models import Q
from pydantic import Field

from approvals.candidates.explanations import explain_outcome
from approvals.candidates.visibility import find_visible_candidates
from approvals.imports.readers.records import Place
from approvals.imports.summary import STOPPED, annotate_verdicts
from approvals.models import Candidate, Import
from approvals.verdicts.outcomes import WAITING, Outcome, Reason
from memory.access import Access, Right
from memory.core.inputs import Input
from memory.core.messages import Message
from memory.core.paging import DEFAULT_LIMIT, Page


class EntryFilter(Input):
    outcome: Outcome | Literal["stopped", "bad_row"] | None = Field(
        None, description="`stopped` is any of rejected, parked and hypothesis."
    )
    reason: Reason | None = None
    cursor: int = Field(0, ge=0, le=1_000_000)
    limit: int = Field(DEFAULT_LIMIT, ge=1, le=200)


@dataclass(frozen=True)
class ImportLine:
    place: Place
    outcome: Outcome | None  # a bad row has none
    reason: Reason | None
    message: str
    candidate: Candidate | None
    has_card: bool

    @property
    def is_declined(self) -> bool:
        """It waited for review, and did not become a memory."""
        current = self.candidate.outcome if self.candidate else self.outcome
        return self.outcome in WAITING and current not in (*WAITING, Outcome.WRITTEN)


def list_lines(access: Access, job: Import, wanted: EntryFilter) -> Page[ImportLine]:
    entries = list(
        annotate_verdicts(job).filter(_build_filter(wanted), position__gte=wanted.cursor)[: wanted.limit + 1]
    )
    candidates = find_visible_candidates(access).in_bulk(
        [entry.candidate_id for entry in entries if entry.candidate_id]
    )
    lines = [_build_line(access, entry, candidates.get(entry.candidate_id)) for entry in entries[: wanted.limit]]
    return Page(lines, str(entries[-1].position) if len(entries) > wanted.limit else None)


def _build_filter(wanted: EntryFilter) -> Q:
    by_reason = Q(reason=wanted.reason) if wanted.reason else Q()
    match wanted.outcome:
        case None:
            return by_reason
        case "bad_row":
            return Q(candidate=None)
        case "stopped":
            return by_reason & Q(outcome__in=STOPPED)
    return by_reason & Q(outcome=wanted.outcome)


def _build_line(access: Access, entry: Any, candidate: Candidate | None) -> ImportLine:
    message = (
        explain_outcome(access, candidate) if candidate else str(Message(**entry.problem)) if entry.problem else ""
    )
    outcome, reason = entry.outcome and Outcome(entry.outcome), entry.reason and Reason(entry.reason)
    has_card = candidate is not None and access.may(Right.INSPECT, candidate.scope)
    return ImportLine(Place(*entry.place), outcome or None, reason or None, message, candidate, has_card)
