from datetime import datetime
from uuid import UUID

from ninja import Router

from audit.api.incident_shapes import IncidentSummary
from audit.incidents.writers import get_writer_record
from memory.api.base import ApiRequest, Output

router = Router(tags=["Incidents"])


class WriterOverturn(Output):
    claim_id: UUID
    cause: str
    missed_by: str
    created_at: datetime


class WriterPipeline(Output):
    pipeline: str
    candidates: int
    last_at: datetime


class WriterSource(Output):
    source_id: str
    candidates: int
    marked: bool


class WriterOut(Output):
    name: str
    kind: str
    suspended: bool
    funnel: dict[str, int]
    written: int
    overturned: int
    lane_ids: list[UUID]
    overturns: list[WriterOverturn]
    pipelines: list[WriterPipeline]
    sources: list[WriterSource]
    incidents: list[IncidentSummary]


@router.get("/writers/{name}", response=WriterOut)
def read_writer(request: ApiRequest, name: str) -> WriterOut:
    """Its record in the scopes that the caller oversees. Each list but the lanes holds at most 20."""
    record = get_writer_record(request.access, name)
    return WriterOut(
        name=record.writer.name,
        kind=record.writer.kind,
        suspended=not record.writer.is_active,
        funnel={stage.name: stage.count for stage in record.funnel},
        written=record.written,
        overturned=record.overturned,
        lane_ids=[each.lane.pk for each in record.lanes],
        overturns=[WriterOverturn.model_validate(overturn) for overturn, _claim in record.overturns],
        pipelines=[WriterPipeline(**each) for each in record.pipelines],
        sources=[WriterSource(**each) for each in record.sources],
        incidents=[IncidentSummary.of(incident) for incident, _may_open in record.incidents],
    )
