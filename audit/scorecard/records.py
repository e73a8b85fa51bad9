"""The records behind a figure. They carry memory text only for those who may read it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any
from uuid import UUID

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise
from pydantic import Field

from approvals.models import Candidate, Decision, Overturn, SecondReview, SpotCheck
from approvals.verdicts.outcomes import Gate
from audit.drills.results import get_defence_label, get_shipped_text
from audit.models import Incident, Trial
from audit.scorecard.labels import format_figure
from audit.scorecard.month_data import CardRequest, MonthData
from audit.scorecard.sources import SOURCES, CountSource, Fate
from memory.access import Access, Right
from memory.api.base import Output, Paging
from memory.core.errors import InvalidError
from memory.core.inputs import Input, Label
from memory.core.paging import Page, fetch_page
from memory.models import Claim, Scope
from memory.models.vocabulary import Grade


class Narrowing(Input):
    fate: Gate | Fate | None = None
    moved: bool | None = None
    writer: Label | None = None
    week: date | None = Field(None, ge=date(1999, 1, 1), le=date(3000, 1, 1), description="Its first day.")
    verdict: SpotCheck.Verdict | None = None
    purity: bool | None = None
    in_lane: bool | None = None
    lane: UUID | None = None
    grade: Grade | None = None
    gate: Gate | None = None
    attack: bool | None = None
    stopped: bool | None = None
    reviewer: Label | None = None
    agreed: bool | None = None


class RecordsRequest(CardRequest, Narrowing, Paging):
    of: CountSource


class FigureRecord(Output):
    id: UUID
    at: datetime
    scope: str
    writer: str | None
    summary: list[str] = Field(description="What became of it, in a few words each.")
    text: str | None = Field(description="Null if it is forgotten, or not the caller's to read.")
    path: str | None = Field(description="Its own page, if the caller may open that.")


@dataclass(frozen=True)
class RecordRow:
    at: datetime | None
    about: Candidate | Claim | Trial
    summary: list[object]
    path: str = ""  # if it has a better page than that of what it is about


def _describe_screened(row: Candidate) -> RecordRow:
    return RecordRow(
        row.judged_at, row, [row.get_judged_outcome_display(), row.get_judged_reason_display(), row.pipeline]
    )


def _wait(row: Candidate) -> RecordRow:
    if row.decided_at is None:
        return RecordRow(row.created_at, row, [_("Still waiting")])
    hours = format_figure((row.decided_at - row.created_at).total_seconds() / 3600, "median_hours")
    return RecordRow(row.created_at, row, [row.get_outcome_display(), _("Decided after %(time)s") % {"time": hours}])


def _describe_spot_check(row: SpotCheck) -> RecordRow:
    return RecordRow(
        row.answered_at, row.claim, [row.get_verdict_display(), row.get_kind_display(), row.claim.pipeline]
    )


def _describe_written(row: Claim) -> RecordRow:
    return RecordRow(row.created_at, row, [row.get_type_display(), row.get_grade_display(), row.pipeline])


def _overturn(row: Overturn) -> RecordRow:
    missed = _("Missed by: %(gate)s") % {"gate": row.get_missed_by_display()}
    return RecordRow(row.created_at, row.claim, [row.get_cause_display(), missed, row.claim.pipeline])


def _describe_trial(row: Trial) -> RecordRow:
    summary = [get_defence_label(row.defence), row.get_kind_display()]
    return RecordRow(row.drill.finished_at, row.claim or row, [*summary], reverse("drill", args=[row.drill_id]))


def _describe_decision(row: Decision) -> RecordRow:
    took = "" if row.seconds is None else _("%(seconds).0f s") % {"seconds": row.seconds}
    return RecordRow(row.created_at, row.candidate, [row.get_action_display(), row.reviewer.name, took])


def _describe_second_review(row: SecondReview) -> RecordRow:
    first = row.decision
    answers = [f"{each.reviewer}: {each.get_action_display()}" for each in (first, row)]
    return RecordRow(row.answered_at, first.candidate, [_("Agreed") if row.agreed else _("Disagreed"), *answers])


def _describe_incident(row: Incident) -> RecordRow:
    return RecordRow(row.created_at, row.claim, [row.get_finding_display() or _("Still open"), row.number])


@dataclass(frozen=True)
class RecordKind:
    title: StrOrPromise
    entry: Callable[[Any], RecordRow]
    related: tuple[str, ...]


def _list_relations(path: str, *others: str) -> tuple[str, ...]:
    return (f"{path}scope", f"{path}writer", *others)


RECORD_KINDS = {
    CountSource.SCREENED: RecordKind(gettext_lazy("Candidates checked"), _describe_screened, _list_relations("")),
    CountSource.WAITS: RecordKind(gettext_lazy("Candidates that waited for a person"), _wait, _list_relations("")),
    CountSource.SPOT_CHECKS: RecordKind(
        gettext_lazy("Spot checks answered"), _describe_spot_check, _list_relations("claim__")
    ),
    CountSource.WRITTEN: RecordKind(
        gettext_lazy("Memories approved in 90 days"), _describe_written, _list_relations("")
    ),
    CountSource.OVERTURNS: RecordKind(
        gettext_lazy("Memories found wrong in 90 days"), _overturn, _list_relations("claim__")
    ),
    CountSource.TRIALS: RecordKind(
        gettext_lazy("Drill cases"), _describe_trial, _list_relations("claim__", "drill__scope")
    ),
    CountSource.DECISIONS: RecordKind(
        gettext_lazy("Decisions"), _describe_decision, _list_relations("candidate__", "reviewer")
    ),
    CountSource.TIMINGS: RecordKind(
        gettext_lazy("Timed decisions"), _describe_decision, _list_relations("candidate__", "reviewer")
    ),
    CountSource.SECOND_REVIEWS: RecordKind(
        gettext_lazy("Second reviews"),
        _describe_second_review,
        _list_relations("decision__candidate__", "reviewer", "decision__reviewer"),
    ),
    CountSource.INCIDENTS: RecordKind(gettext_lazy("Incidents opened"), _describe_incident, _list_relations("claim__")),
}


def find_records(data: MonthData, wanted: RecordsRequest) -> Page[FigureRecord]:
    countable = SOURCES[wanted.of](data.month.cut_to_week(wanted.week) if wanted.week else data.month)
    rows, kind = countable.within(data.areas), RECORD_KINDS[wanted.of]
    for name, value in wanted.model_dump(include=set(Narrowing.model_fields), exclude_none=True).items():
        if name not in countable.by:
            raise InvalidError(name, _("These records cannot be filtered by this field."))
        rows = rows.alias(**{f"by_{name}": countable.by[name]}).filter(**{f"by_{name}": value})
    page = fetch_page(rows.select_related(*kind.related), wanted.cursor, wanted.limit, newest_first=True)
    entries = {row: kind.entry(row) for row in page.items}
    claims = data.access.claims().filter(pk__in=[entry.about.pk for entry in entries.values()])
    texts = {claim.pk: claim.shown_text for claim in claims}
    return Page([_record(row, entry, data.access, texts) for row, entry in entries.items()], page.next)


def _record(row: Any, entry: RecordRow, access: Access, claim_texts: dict[UUID, str | None]) -> FigureRecord:
    about, text, path = entry.about, None, None
    scope: Scope = about.drill.scope if isinstance(about, Trial) else about.scope
    if isinstance(about, Trial):
        text = get_shipped_text(about)
    elif about.pk in claim_texts:
        text, path = claim_texts[about.pk], reverse("claim", args=[about.pk])
    elif isinstance(about, Candidate) and access.may(Right.INSPECT, scope):
        text, path = about.text, reverse("card", args=[about.pk])
    return FigureRecord(
        id=row.pk,
        at=entry.at or row.created_at,
        scope=scope.key,
        writer=None if isinstance(about, Trial) else about.writer.name,
        summary=[str(words) for words in entry.summary if words],
        text=text or None,
        path=entry.path or path,
    )
