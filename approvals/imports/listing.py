"""The entries of an import, in the order of the file."""

from dataclasses import dataclass
from typing import Any, Literal

from django.db.models import Q
from pydantic import Field

from approvals.candidates.explanations import message_for
from approvals.candidates.visibility import visible_candidates
from approvals.imports.readers.records import Place
from approvals.imports.summary import STOPPED, with_verdicts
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
class Line:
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


def lines_of(access: Access, job: Import, wanted: EntryFilter) -> Page[Line]:
    entries = list(with_verdicts(job).filter(_matching(wanted), position__gte=wanted.cursor)[: wanted.limit + 1])
    candidates = visible_candidates(access).in_bulk([entry.candidate_id for entry in entries if entry.candidate_id])
    lines = [_line(access, entry, candidates.get(entry.candidate_id)) for entry in entries[: wanted.limit]]
    return Page(lines, str(entries[-1].position) if len(entries) > wanted.limit else None)


def _matching(wanted: EntryFilter) -> Q:
    by_reason = Q(reason=wanted.reason) if wanted.reason else Q()
    match wanted.outcome:
        case None:
            return by_reason
        case "bad_row":
            return Q(candidate=None)
        case "stopped":
            return by_reason & Q(outcome__in=STOPPED)
    return by_reason & Q(outcome=wanted.outcome)


def _line(access: Access, entry: Any, candidate: Candidate | None) -> Line:
    message = message_for(access, candidate) if candidate else str(Message(**entry.problem)) if entry.problem else ""
    outcome, reason = entry.outcome and Outcome(entry.outcome), entry.reason and Reason(entry.reason)
    has_card = candidate is not None and access.may(Right.INSPECT, candidate.scope)
    return Line(Place(*entry.place), outcome or None, reason or None, message, candidate, has_card)
