"""Where a candidate stood before a decision, kept so that an undo can put it back. It holds no text."""

from datetime import datetime
from typing import Self
from uuid import UUID

from pydantic import BaseModel

from approvals.gates.evidence import CitedCandidate
from approvals.ladder import levels
from approvals.ladder.restoration import LaneSnapshot
from approvals.models import Candidate
from memory.models import Claim

BESIDE_THE_CANDIDATE = {"spans", "lanes"}


class QuoteSnapshot(BaseModel):
    evidence_id: UUID
    start: int | None
    end: int | None


class CandidateSnapshot(BaseModel):
    scope_id: UUID
    scope_epoch: int
    gate: str
    reason: str
    claim_id: UUID | None
    decided_at: datetime | None
    spans: list[QuoteSnapshot]
    lanes: list[LaneSnapshot]  # those that a correction demotes

    @classmethod
    def take(cls, case: CitedCandidate, corrected: list[Claim]) -> Self:
        """Locks the lanes that wrote the corrected claims."""
        fields = {name: getattr(case.candidate, name) for name in cls.model_fields.keys() - BESIDE_THE_CANDIDATE}
        spans = [QuoteSnapshot.model_validate(each, from_attributes=True) for each in case.exhibits]
        lane_ids = sorted({lane.pk for claim in corrected if (lane := levels.find_claim_lane(claim))})
        return cls(**fields, spans=spans, lanes=[LaneSnapshot.model_validate(levels.lock_lane(pk)) for pk in lane_ids])

    def restore(self, candidate: Candidate) -> None:
        """The caller saves the candidate. One that was narrowed gets its whole sources back."""
        if candidate.scope_id != self.scope_id:
            for exhibit, span in zip(candidate.exhibits.all(), self.spans, strict=True):
                candidate.exhibits.filter(pk=exhibit.pk).update(**span.model_dump())
        for name, value in self.model_dump(exclude=BESIDE_THE_CANDIDATE).items():
            setattr(candidate, name, value)
