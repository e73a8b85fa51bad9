from datetime import datetime
from uuid import UUID

from ninja import Query, Router, Status

from audit.api.incident_shapes import IncidentOut, IncidentReport, IncidentSummary, TracedClaim, build_incident_report
from audit.incidents.case_file import CaseFile
from audit.incidents.quarantine import ClaimSelection, NewIncident, open_incident, quarantine_more
from audit.incidents.release import Release, release_claim
from audit.incidents.settlement import Settlement, settle_incident
from audit.incidents.sweeps import Sweep, find_sweep_matches
from audit.incidents.visibility import IncidentFilter, find_incidents, get_incident
from audit.models import Report
from audit.suspects.discovery import (
    DiscoveryChannel,
    Dismissal,
    Suspect,
    describe_suspects,
    dismiss_suspect,
    find_suspects,
)
from audit.suspects.reports import NewReport, report_claim
from memory.api.base import ApiRequest, Listing, Output, Paging, ScopedPaging
from memory.core.paging import fetch_page

router = Router(tags=["Incidents"])


class ReportOut(Output):
    id: UUID
    claim_id: UUID
    reporter: str | None
    reason: str | None
    at: datetime

    @classmethod
    def of(cls, report: Report) -> "ReportOut":
        event = report.event
        reporter, reason = (
            event.actor.name if event.actor else None,
            event.note.text if hasattr(event, "note") else None,
        )
        return cls(id=report.pk, claim_id=report.claim_id, reporter=reporter, reason=reason, at=report.created_at)


class SuspectOut(Output):
    claim_id: UUID
    channel: DiscoveryChannel
    channels: list[DiscoveryChannel]
    claim: TracedClaim
    report_count: int
    reports: list[ReportOut]

    @classmethod
    def of(cls, suspect: Suspect) -> "SuspectOut":
        return cls(
            claim_id=suspect.claim.pk,
            channel=suspect.channels[0],
            channels=suspect.channels,
            claim=TracedClaim.of(suspect.claim),
            report_count=suspect.report_count,
            reports=[ReportOut.of(report) for report in suspect.reports],
        )


class IncidentQuery(IncidentFilter, Paging):
    pass


class SweepQuery(Sweep, Paging):
    pass


class SweepPreview(Listing[TracedClaim]):
    total: int


@router.post("/claims/{uuid:claim_id}/report", response={201: ReportOut})
def report(request: ApiRequest, claim_id: UUID, body: NewReport) -> Status[ReportOut]:
    """Makes the claim a suspect. It is still served."""
    return Status(201, ReportOut.of(report_claim(claim_id, body.reason, actor=request.auth.account)))


@router.get("/suspects", response=Listing[SuspectOut])
def list_suspects(request: ApiRequest, query: Query[ScopedPaging]) -> Listing[SuspectOut]:
    """Each claim once. `channel` is the weightiest of its `channels`."""
    page = fetch_page(find_suspects(request.access, query.scope), query.cursor, query.limit, newest_first=True)
    return Listing(items=[SuspectOut.of(suspect) for suspect in describe_suspects(page.items)], next=page.next)


@router.post("/suspects/{uuid:claim_id}/dismiss", response={204: None})
def dismiss(request: ApiRequest, claim_id: UUID, body: Dismissal) -> Status[None]:
    """Only what comes later makes it a suspect again."""
    dismiss_suspect(claim_id, body.note, actor=request.auth.account)
    return Status(204, None)


@router.get("/incidents", response=Listing[IncidentSummary])
def list_incidents(request: ApiRequest, query: Query[IncidentQuery]) -> Listing[IncidentSummary]:
    return Listing.of(find_incidents(request.access, query), query, IncidentSummary.of, newest_first=True)


@router.post("/incidents", response={201: IncidentOut})
def start_incident(request: ApiRequest, body: NewIncident) -> Status[IncidentOut]:
    """Quarantines the claim, demotes its lane, and flags its batch and the claims that share a source."""
    incident = open_incident(body, actor=request.auth.account)
    return Status(201, IncidentOut.in_full(CaseFile(incident, request.access)))


@router.get("/incidents/preview", response=SweepPreview)
def preview_quarantine(request: ApiRequest, query: Query[SweepQuery]) -> SweepPreview:
    """The claims that a bulk quarantine would take. Send their ids to a new incident or an open one."""
    claims = find_sweep_matches(request.access, query)
    return SweepPreview(**dict(Listing.of(claims, query, TracedClaim.of, newest_first=True)), total=claims.count())


@router.get("/incidents/{uuid:incident_id}", response=IncidentOut)
def read_incident(request: ApiRequest, incident_id: UUID) -> IncidentOut:
    return IncidentOut.in_full(CaseFile(get_incident(request.access, incident_id), request.access))


@router.post("/incidents/{uuid:incident_id}/quarantine", response=IncidentOut)
def quarantine(request: ApiRequest, incident_id: UUID, body: ClaimSelection) -> IncidentOut:
    """All of them or none."""
    incident = quarantine_more(incident_id, body.claim_ids, actor=request.auth.account)
    return IncidentOut.in_full(CaseFile(incident, request.access))


@router.post("/incidents/{uuid:incident_id}/release", response=IncidentOut)
def release(request: ApiRequest, incident_id: UUID, body: Release) -> IncidentOut:
    """Clears one claim, and leaves the incident open for the rest."""
    return IncidentOut.in_full(CaseFile(release_claim(incident_id, body, actor=request.auth.account), request.access))


@router.post("/incidents/{uuid:incident_id}/settle", response=IncidentOut)
def settle(request: ApiRequest, incident_id: UUID, body: Settlement) -> IncidentOut:
    """The finding holds for every claim in `claim_ids`, and is final."""
    return IncidentOut.in_full(CaseFile(settle_incident(incident_id, body, actor=request.auth.account), request.access))


@router.get("/incidents/{uuid:incident_id}/report", response=IncidentReport)
def read_incident_report(request: ApiRequest, incident_id: UUID) -> IncidentReport:
    return build_incident_report(CaseFile(get_incident(request.access, incident_id), request.access))
