"""A card as a file."""

from collections.abc import Iterator
from typing import Literal

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from audit.scorecard.cards import Scorecard, build_scorecard
from audit.scorecard.metrics import Figure
from audit.scorecard.month_data import CardRequest, load_month_data
from memory.access import Access
from memory.core.spreadsheets import write_csv_lines

COLUMNS = ("scope", "month", "section", "group", "name", "value", "n", "low", "high", "status")
SIGN_OFF_COLUMNS = ("signed_off_by", "signed_off_at", "sign_off_note")


class DownloadRequest(CardRequest):
    format: Literal["csv", "json"] = "csv"


def download(access: Access, wanted: DownloadRequest) -> HttpResponse:
    card = build_scorecard(load_month_data(access, wanted))
    scope = slugify(card.scope.partition(":")[2].replace("/", "-"), allow_unicode=True)
    headers = {
        "Content-Disposition": content_disposition_header(True, f"scorecard-{scope}-{card.month}.{wanted.format}"),
        "Cache-Control": "no-store",
    }
    if wanted.format == "json":
        return HttpResponse(card.model_dump_json(indent=2), "application/json", headers=headers)
    # On every row, so that a filtered sheet still says whether an auditor vouched for it.
    signed = card.sign_off
    signature = (signed.auditor, signed.at.isoformat(), signed.note) if signed else (None, None, None)
    rows = ((card.scope, card.month, *row, *signature) for row in _build_rows(card))
    lines = write_csv_lines([(*COLUMNS, *SIGN_OFF_COLUMNS), *rows])
    return HttpResponse(lines, "text/csv; charset=utf-8", headers=headers)


def _build_row(section: str, group: object, name: str, figure: Figure, status: str | None = None) -> tuple[object, ...]:
    return section, group, name, figure.value, figure.n, *(figure.interval or (None, None)), status


def _build_rows(card: Scorecard) -> Iterator[tuple[object, ...]]:
    """One figure a row, which is the shape that pivot tables take."""
    alerted = {(alert.monday, alert.stage) for alert in card.alerts}
    yield from (_build_row("metric", None, name, metric, metric.status.value) for name, metric in card.metrics.items())
    yield from (_build_row("figure", None, name, figure) for name, figure in card.figures.items())
    yield from (_build_row("funnel", None, name, share) for name, share in card.funnel.items())
    for own in card.writers:
        for name, figure in {"pass_rate": own.pass_rate, **own.stages}.items():
            yield _build_row("writer", own.writer, name, figure)
    for week in card.weeks:
        for name, share in week.stages.items():
            yield _build_row("week", week.monday, name, share, "alert" if (week.monday, name) in alerted else None)
    overturns = card.figures["tasks_misled"].n
    for way, groups in card.overturns.items():
        yield from (_build_row("overturns", each.label, way, Figure(value=each.count, n=overturns)) for each in groups)
    for load in card.reviewers:
        yield _build_row("reviewer", load.reviewer, "seconds_per_decision", load.seconds_per_decision)
        yield _build_row("reviewer", load.reviewer, "cards_per_day", load.cards_per_day)
    for each in card.incidents:
        yield _build_row("incident", each.writer, str(each.id), Figure(value=1, n=1), each.finding or "open")
    for name, metric in card.metrics.items():
        for point in metric.trend:
            yield _build_row("trend", f"{point.month:%Y-%m}", name, Figure(value=point.value, n=point.n))
