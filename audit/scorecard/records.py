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
from audit.drills.results import defence_label, shipped_text
from audit.models import Incident, Trial
from audit.scorecard.labels import format_figure
from audit.scorecard.month_data import CardRequest, MonthData
from audit.scorecard.sources import SOURCES, Fate, Source
from memory.access import Access, Right
from memory.api.base import Output, Paging
from memory.core.errors import InvalidError
from memory.core.inputs import Input, Label
from memory.core.paging import Page, page_of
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
    of: Source


class FigureRecord(Output):
    id: UUID
    at: datetime
    scope: str
    writer: str | None
    summary: list[str] = Field(description="What became of it, in a few words each.")
    text: str | None = Field(description="Null if it is forgotten, or not the caller's to read.")
    path: str | None = Field(description="Its own page, if the caller may open that.")


@dataclass(frozen=True)
class Entry:
    at: datetime | None
    about: Candidate | Claim | Trial
    summary: list[object]
    path: str = ""  # if it has a better page than that of what it is about


def _screened(row: Candidate) -> Entry:
    return Entry(row.judged_at, row, [row.get_judged_outcome_display(), row.get_judged_reason_display(), row.pipeline])


def _wait(row: Candidate) -> Entry:
    if row.decided_at is None:
        return Entry(row.created_at, row, [_("Still waiting")])
    hours = format_figure((row.decided_at - row.created_at).total_seconds() / 3600, "median_hours")
    return Entry(row.created_at, row, [row.get_outcome_display(), _("Decided after %(time)s") % {"time": hours}])


def _spot_check(row: SpotCheck) -> Entry:
    return Entry(row.answered_at, row.claim, [row.get_verdict_display(), row.get_kind_display(), row.claim.pipeline])


def _written(row: Claim) -> Entry:
    return Entry(row.created_at, row, [row.get_type_display(), row.get_grade_display(), row.pipeline])


def _overturn(row: Overturn) -> Entry:
    missed = _("Missed by: %(gate)s") % {"gate": row.get_missed_by_display()}
    return Entry(row.created_at, row.claim, [row.get_cause_display(), missed, row.claim.pipeline])


def _trial(row: Trial) -> Entry:
    summary = [defence_label(row.defence), row.get_kind_display()]
    return Entry(row.drill.finished_at, row.claim or row, [*summary], reverse("drill", args=[row.drill_id]))


def _decision(row: Decision) -> Entry:
    took = "" if row.seconds is None else _("%(seconds).0f s") % {"seconds": row.seconds}
    return Entry(row.created_at, row.candidate, [row.get_action_display(), row.reviewer.name, took])


def _second_review(row: SecondReview) -> Entry:
    first = row.decision
    answers = [f"{each.reviewer}: {each.get_action_display()}" for each in (first, row)]
    return Entry(row.answered_at, first.candidate, [_("Agreed") if row.agreed else _("Disagreed"), *answers])


def _incident(row: Incident) -> Entry:
    return Entry(row.created_at, row.claim, [row.get_finding_display() or _("Still open"), row.number])


@dataclass(frozen=True)
class RecordKind:
    title: StrOrPromise
    entry: Callable[[Any], Entry]
    related: tuple[str, ...]


def _relations(path: str, *others: str) -> tuple[str, ...]:
    return (f"{path}scope", f"{path}writer", *others)


RECORD_KINDS = {
    Source.SCREENED: RecordKind(gettext_lazy("Candidates checked"), _screened, _relations("")),
    Source.WAITS: RecordKind(gettext_lazy("Candidates that waited for a person"), _wait, _relations("")),
    Source.SPOT_CHECKS: RecordKind(gettext_lazy("Spot checks answered"), _spot_check, _relations("claim__")),
    Source.WRITTEN: RecordKind(gettext_lazy("Memories approved in 90 days"), _written, _relations("")),
    Source.OVERTURNS: RecordKind(gettext_lazy("Memories found wrong in 90 days"), _overturn, _relations("claim__")),
    Source.TRIALS: RecordKind(gettext_lazy("Drill cases"), _trial, _relations("claim__", "drill__scope")),
    Source.DECISIONS: RecordKind(gettext_lazy("Decisions"), _decision, _relations("candidate__", "reviewer")),
    Source.TIMINGS: RecordKind(gettext_lazy("Timed decisions"), _decision, _relations("candidate__", "reviewer")),
    Source.SECOND_REVIEWS: RecordKind(
        gettext_lazy("Second reviews"),
        _second_review,
        _relations("decision__candidate__", "reviewer", "decision__reviewer"),
    ),
    Source.INCIDENTS: RecordKind(gettext_lazy("Incidents opened"), _incident, _relations("claim__")),
}


def find_records(data: MonthData, wanted: RecordsRequest) -> Page[FigureRecord]:
    countable = SOURCES[wanted.of](data.month.cut_to_week(wanted.week) if wanted.week else data.month)
    rows, kind = countable.within(data.areas), RECORD_KINDS[wanted.of]
    for name, value in wanted.model_dump(include=set(Narrowing.model_fields), exclude_none=True).items():
        if name not in countable.by:
            raise InvalidError(name, _("These records cannot be filtered by this field."))
        rows = rows.alias(**{f"by_{name}": countable.by[name]}).filter(**{f"by_{name}": value})
    page = page_of(rows.select_related(*kind.related), wanted.cursor, wanted.limit, newest_first=True)
    entries = {row: kind.entry(row) for row in page.items}
    claims = data.access.claims().filter(pk__in=[entry.about.pk for entry in entries.values()])
    texts = {claim.pk: claim.shown_text for claim in claims}
    return Page([_record(row, entry, data.access, texts) for row, entry in entries.items()], page.next)


def _record(row: Any, entry: Entry, access: Access, claim_texts: dict[UUID, str | None]) -> FigureRecord:
    about, text, path = entry.about, None, None
    scope: Scope = about.drill.scope if isinstance(about, Trial) else about.scope
    if isinstance(about, Trial):
        text = shipped_text(about)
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
