"""Building a month's scorecard, for the page, the API and the downloads."""

from dataclasses import dataclass
from datetime import date, datetime
from uuid import UUID

from django.utils.translation import gettext as _
from pydantic import Field

from approvals.verdicts.outcomes import Gate
from audit.models import Incident, SignOff
from audit.scorecard.funnel import (
    STAGES,
    GateAlert,
    StageShare,
    Week,
    WriterFunnel,
    compute_shares,
    compute_weeks,
    compute_writer_funnels,
    find_alerts,
)
from audit.scorecard.metrics import Figure, Metric, compute_error_rate, compute_metrics, stop_rate
from audit.scorecard.month_data import (
    AREA_KINDS,
    CardRequest,
    MonthData,
    choose_default_scope,
    find_areas,
    load_month_data,
)
from audit.scorecard.sources import CountSource, Fate
from audit.scorecard.tallies import Tally
from memory.access import Access, Right
from memory.api.base import Output
from memory.models import Scope
from memory.models.vocabulary import ClaimType, Grade
from memory.scopes.tree import GLOBAL, find_scope


class OverturnGroup(Output):
    label: str
    count: int
    records: str


class ReviewerLoad(Output):
    reviewer: str
    seconds_per_decision: Figure
    cards_per_day: Figure


class MonthsIncident(Output):
    id: UUID
    opened: date
    writer: str
    finding: Incident.Finding | None = Field(description="Null if it was still open at the month's end.")


class Signature(Output):
    auditor: str
    at: datetime
    note: str | None = Field(description="A note may repeat a memory, so it is null for those who read none.")


class Scorecard(Output):
    scope: str
    month: str
    time_zone: str
    counted: list[str] = Field(description="The areas that the caller's roles reach. Nothing else is in any figure.")
    counted_at: datetime | None = Field(description="When a busy org's open month was counted. Null if just now.")
    closed_at: datetime | None
    sign_off: Signature | None
    metrics: dict[str, Metric]
    figures: dict[str, Figure]
    alerts: list[GateAlert]
    funnel: dict[str, StageShare]
    writers: list[WriterFunnel]
    weeks: list[Week]
    overturns: dict[str, list[OverturnGroup]]
    reviewers: list[ReviewerLoad]
    incidents: list[MonthsIncident]


@dataclass(frozen=True)
class Headline:
    query: str  # of the whole card's page
    metrics: dict[str, Metric]
    alerts: list[GateAlert]


def build_headline(access: Access, key: str | None) -> Headline | None:
    """This month's five figures and alerts, for `scorecard/parts/tiles.html`. None if the account has no card there."""
    scope = find_scope(key) if key and key != GLOBAL else choose_default_scope(access)
    if scope is None or not _has_card(access, scope):
        return None
    data = load_month_data(access, CardRequest(scope=scope.key))
    return Headline(data.query, compute_metrics(data), find_alerts(data))


def _has_card(access: Access, scope: Scope) -> bool:
    return scope.kind in AREA_KINDS and find_areas(access.scopes(Right.OVERSEE)).filter(scope.subtree()).exists()


def build_scorecard(data: MonthData) -> Scorecard:
    incidents = sorted(data.tally(CountSource.INCIDENTS).cells, key=lambda cell: (cell["opened"], cell["id"]))
    return Scorecard(
        scope=data.scope.key,
        month=str(data.month),
        time_zone=data.month.zone.key,
        counted=sorted(area.key for area in data.areas),
        counted_at=data.counted_at,
        closed_at=data.closing.created_at if data.closing else None,
        sign_off=_find_sign_off(data),
        metrics=compute_metrics(data),
        figures=_compute_figures(data),
        alerts=find_alerts(data),
        funnel=compute_shares(data, data.tally(CountSource.SCREENED), STAGES),
        writers=compute_writer_funnels(data),
        weeks=compute_weeks(data),
        overturns=_group_overturns(data),
        reviewers=[
            ReviewerLoad(reviewer=name, **_compute_workload(data, reviewer=name))
            for (name,) in data.tally(CountSource.DECISIONS).by("reviewer")
        ],
        incidents=[MonthsIncident.model_validate(cell | {"finding": cell["finding"] or None}) for cell in incidents],
    )


def _compute_figures(data: MonthData) -> dict[str, Figure]:
    overturns, second_reviews = data.tally(CountSource.OVERTURNS), data.tally(CountSource.SECOND_REVIEWS)
    saved, queued = (data.tally(CountSource.SCREENED).where(fate=fate).total for fate in (Fate.AUTOMATIC, Fate.QUEUED))
    purity, false_alarms = compute_error_rate(data.tally, purity=True), stop_rate(data.tally, attack=False)
    purity.records = data.records(CountSource.SPOT_CHECKS, purity=True)
    false_alarms.records = data.records(CountSource.TRIALS, attack=False)
    return {
        "purity_error_rate": purity,
        "false_alarm_rate": false_alarms,
        "tasks_misled": Figure(
            value=overturns.mean("tasks"), n=overturns.total, records=data.records(CountSource.OVERTURNS)
        ),
        **_compute_workload(data),
        "reviewer_agreement": Figure.sample(
            second_reviews.where(agreed=True).total, second_reviews.total, data.records(CountSource.SECOND_REVIEWS)
        ),
        "reviews_saved": Figure(
            value=saved if saved + queued else None,
            n=saved + queued,
            records=data.records(CountSource.SCREENED, fate=Fate.AUTOMATIC),
        ),
    }


def _compute_workload(data: MonthData, **whose: str) -> dict[str, Figure]:
    """Compute seconds per decision and cards per day, leaving out days with no decision."""
    timed, decided = (data.tally(source).where(**whose) for source in (CountSource.TIMINGS, CountSource.DECISIONS))
    days = len(decided.by("reviewer", "day"))
    return {
        "seconds_per_decision": Figure(
            value=timed.median("seconds"), n=timed.total, records=data.records(CountSource.TIMINGS, **whose)
        ),
        "cards_per_day": Figure(
            value=decided.total / days if days else None,
            n=decided.total,
            records=data.records(CountSource.DECISIONS, **whose),
        ),
    }


def _group_overturns(data: MonthData) -> dict[str, list[OverturnGroup]]:
    def group(label: object, tally: Tally, **narrower: object) -> OverturnGroup:
        return OverturnGroup(
            label=str(label), count=tally.total, records=data.records(CountSource.OVERTURNS, **narrower)
        )

    overturns = data.tally(CountSource.OVERTURNS)
    names = {area.key: area.label for area in data.areas}
    lanes = [
        group(f"{writer} · {ClaimType(kind).label} · {Grade(grade).label} · {names.get(area, area)}", tally, lane=lane)
        for (lane, writer, kind, grade, area), tally in overturns.where(in_lane=True)
        .by("lane", "writer", "type", "grade", "lane_area")
        .items()
    ]
    if (others := overturns.where(in_lane=False)).cells:
        lanes.append(group(_("Outside any lane"), others, in_lane=False))
    return {
        "lane": lanes,
        "grade": [group(Grade(grade).label, tally, grade=grade) for (grade,), tally in overturns.by("grade").items()],
        "gate": [group(Gate(gate).label, tally, gate=gate) for (gate,), tally in overturns.by("gate").items()],
    }


def _find_sign_off(data: MonthData) -> Signature | None:
    signed = SignOff.objects.filter(month=data.closing, scope=data.scope).select_related("event__actor", "event__note")
    if not (data.closing and (sign_off := signed.first())):
        return None
    note = getattr(sign_off.event, "note", None) if data.access.may(Right.INSPECT, data.scope) else None
    return Signature(auditor=str(sign_off.event.actor), at=sign_off.created_at, note=note and note.text)
