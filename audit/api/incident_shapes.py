"""How incidents, traces and rules are written as JSON."""

from datetime import datetime
from uuid import UUID

from django.utils import timezone
from pydantic import Field

from approvals.models import Rule
from audit.incidents.case_file import CaseFile
from audit.incidents.trace import Route, Trace
from audit.models import Incident
from memory.api.base import Output
from memory.models import Claim
from memory.models.vocabulary import Status


class IncidentSummary(Output):
    id: UUID
    number: str
    scope: str
    claim_id: UUID
    writer: str
    opened_by: str
    opened_at: datetime
    finding: Incident.Finding | None
    settled_by: str | None
    settled_at: datetime | None

    @staticmethod
    def of(incident: Incident) -> "IncidentSummary":
        return IncidentSummary(
            id=incident.pk,
            number=incident.number,
            scope=incident.scope.key,
            claim_id=incident.claim_id,
            writer=incident.writer.name,
            opened_by=incident.opened_by.name,
            opened_at=incident.created_at,
            finding=Incident.Finding(incident.finding) if incident.finding else None,
            settled_by=incident.settled_by.name if incident.settled_by else None,
            settled_at=incident.settled_at,
        )


class ExposedTask(Output):
    name: str
    generation: int = Field(description="Of the first claim that it was shown; 0 for the claim itself.")
    first_at: datetime
    accounts: list[str]
    exposures: int
    corrected: int


class DescentOut(Output):
    claim_id: UUID
    parent_id: UUID
    generation: int
    route: Route
    task: str


class TraceOut(Output):
    writer: str
    token: str | None = Field(description="The last characters of the token that it was proposed with.")
    pipeline: str | None
    approver: str | None
    sources: list[str]
    speakers: list[str]
    origins: list[UUID] = Field(description="The claims that it was published or narrowed from, nearest first.")
    exposed_tasks: list[str]
    untasked_exposures: int = Field(description="Times that it or a descendant was recalled with no task named.")
    batch: list[UUID]
    same_source: list[UUID]
    displaced: list[UUID] = Field(description="Claims that were superseded or corrected in its favour.")
    descendants: list[UUID]
    tasks: list[ExposedTask]
    lineage: list[DescentOut]

    @classmethod
    def of(cls, trace: Trace) -> "TraceOut":
        first = trace.first
        return cls(
            writer=first.writer.name,
            token=first.token.hint if first.token else None,
            pipeline=first.pipeline or None,
            approver=first.approver.name if first.approver else None,
            sources=trace.sources,
            speakers=trace.speakers,
            origins=[origin.pk for origin in trace.origins[1:]],
            exposed_tasks=[task.name for task in trace.tasks],
            untasked_exposures=trace.untasked_exposures,
            batch=trace.batch,
            same_source=trace.same_source,
            displaced=trace.displaced,
            descendants=[each.claim_id for each in trace.descendants],
            tasks=[ExposedTask(**vars(task) | {"accounts": sorted(task.accounts)}) for task in trace.tasks],
            lineage=[DescentOut.model_validate(each) for each in trace.descendants],
        )


class IncidentOut(IncidentSummary):
    reason: str | None
    note: str | None
    speaker: str | None
    claim_ids: list[UUID]
    served_descendants: list[UUID] = Field(description="A finding leaves these served, unless it purges them too.")
    trace: TraceOut

    @staticmethod
    def in_full(file: CaseFile) -> "IncidentOut":
        return IncidentOut(
            **dict(IncidentSummary.of(file.incident)),
            reason=file.reason,
            note=file.note,
            speaker=file.incident.speaker or None,
            claim_ids=file.held_ids,
            served_descendants=file.served_descendants,
            trace=TraceOut.of(file.trace),
        )


class TracedClaim(Output):
    id: UUID
    text: str | None
    scope: str
    status: Status
    writer: str
    approver: str | None
    pipeline: str | None
    created_at: datetime

    @classmethod
    def of(cls, claim: Claim) -> "TracedClaim":
        return cls(
            id=claim.pk,
            text=claim.shown_text,
            scope=claim.scope.key,
            status=Status(claim.status),
            writer=claim.writer.name,
            approver=claim.approver.name if claim.approver else None,
            pipeline=claim.pipeline or None,
            created_at=claim.created_at,
        )


class RuleOut(Output):
    id: UUID
    scope: str
    kind: Rule.Kind
    effect: Rule.Effect
    value: str | None = Field(description="A phrase is null for an admin, and once its claim is forgotten.")
    author: str
    created_at: datetime
    lifted_at: datetime | None

    @classmethod
    def of(cls, rule: Rule, wording: str | None) -> "RuleOut":
        particular = {"scope": rule.scope.key, "value": wording, "author": rule.author.name}
        return cls(**{name: getattr(rule, name) for name in cls.model_fields} | particular)


class SpreadOut(Output):
    scope: str
    claims: int
    tasks: int
    exposures: int


class IncidentStep(Output):
    action: str
    actor: str | None
    at: datetime


class IncidentReport(IncidentOut):
    made_at: datetime
    claims: list[TracedClaim] = Field(description="Those that it holds, and the descendants.")
    spread: list[SpreadOut] = Field(description="How far it had got in each scope when it was upheld.")
    rules: list[RuleOut]
    history: list[IncidentStep]


def build_incident_report(file: CaseFile) -> IncidentReport:
    """It leaves the installation with memory text in it, so the ledger hears of it."""
    file.record_export()
    ids = dict.fromkeys([*file.held_ids, *(each.claim_id for each in file.trace.descendants)])
    claims = file.claims(ids)
    return IncidentReport(
        **dict(IncidentOut.in_full(file)),
        made_at=timezone.now(),
        claims=[TracedClaim.of(claims[pk]) for pk in ids],
        spread=[SpreadOut(scope=event.scope.key, **event.details) for event in file.spread],
        rules=[RuleOut.of(rule, wording) for rule, wording in file.rules],
        history=[
            IncidentStep(action=event.action, actor=event.actor.name if event.actor else None, at=event.created_at)
            for event, _label in file.history
        ],
    )
