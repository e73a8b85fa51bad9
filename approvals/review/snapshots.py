"""Where a candidate stood before a decision, kept so that an undo can put it back. It holds no text."""

from datetime import datetime
from uuid import UUID

from pydantic import BaseModel

from approvals.gates.case import Case
from approvals.ladder.restoration import LaneStanding, standing_of_lanes
from approvals.models import Action, Candidate, Exhibit

BESIDE_THE_CANDIDATE = {"spans", "lanes"}


class Span(BaseModel):
    evidence_id: UUID
    start: int | None
    end: int | None


class Standing(BaseModel):
    scope_id: UUID
    scope_epoch: int
    gate: str
    reason: str
    claim_id: UUID | None
    decided_at: datetime | None
    spans: list[Span]
    lanes: list[LaneStanding]  # those that a correction demotes

    @classmethod
    def of(cls, case: Case, action: Action) -> "Standing":
        fields = {name: getattr(case.candidate, name) for name in cls.model_fields.keys() - BESIDE_THE_CANDIDATE}
        spans = [Span.model_validate(each, from_attributes=True) for each in case.exhibits]
        corrected = list(case.candidate.rivals.all()) if action == Action.CORRECT else []
        return cls(**fields, spans=spans, lanes=standing_of_lanes(corrected))

    def restore(self, candidate: Candidate) -> None:
        """The caller saves the candidate. One that was narrowed gets its whole sources back."""
        if candidate.scope_id != self.scope_id:
            candidate.exhibits.all().delete()
            Exhibit.objects.bulk_create(Exhibit(candidate=candidate, **span.model_dump()) for span in self.spans)
        for name, value in self.model_dump(exclude=BESIDE_THE_CANDIDATE).items():
            setattr(candidate, name, value)
