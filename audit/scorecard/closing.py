"""Freezing a month that has ended, telling people, and an auditor's signature on it."""

import logging
from datetime import date
from urllib.parse import urlencode

from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.drills.planning import plan_drill
from audit.ledger.month_check import MONTH_CLOSED, month_digest
from audit.messages import notices as messages
from audit.models import ClosedMonth, Sheet, SignOff
from audit.scorecard.books import CardRequest, areas_in, open_books, zone_of
from audit.scorecard.labels import written_out
from audit.scorecard.metrics import metrics
from audit.scorecard.months import MONTH, FirstDay, Month
from audit.scorecard.purity import draw_sample, queue_sample
from audit.scorecard.sources import Source
from audit.scorecard.tallies import Cell, count
from memory.access import Access, Right, holders
from memory.core.errors import StaleError
from memory.core.inputs import Input, Key, Reasoning
from memory.events import EventType
from memory.models import Account, Channel, Notice, Role, Scope
from memory.notices.channels import queue_post
from memory.notices.inbox import notify
from memory.scopes.tree import lock_scopes

logger = logging.getLogger(__name__)

MONTH_SIGNED = EventType("scorecard.signed_off", gettext_lazy("Scorecard signed off"))


Sheets = dict[Scope, dict[str, list[Cell]]]


class Signing(Input):
    scope: Key
    month: FirstDay
    note: Reasoning


def close_due_months() -> None:
    for org in Scope.objects.filter(kind=Scope.Kind.ORG):
        try:
            while month := next_to_close(org):
                _turn(org, month)
        except Exception:
            logger.exception("A month of %s could not be closed; the next sweep tries again", org.pk)


def next_to_close(org: Scope) -> Month | None:
    """Months close in order, from the org's first, so that none is missed while the server is down."""
    zone, last = zone_of(org), ClosedMonth.objects.filter(org=org).order_by("first_day").last()
    first_day = last.first_day + MONTH if last else timezone.localdate(org.created_at, zone).replace(day=1)
    month = Month.open(first_day, zone, last)
    return month if month.end <= timezone.now() else None


def _turn(org: Scope, month: Month) -> None:
    """The new month's sample and drills commit with the closing of the one before it, so they too happen once."""
    sheets = count_sheets(org, month)
    is_latest = timezone.now() < Month.open(month.first_day + MONTH, month.zone, None).end
    sample = draw_sample(org) if is_latest else []
    with transaction.atomic():
        if freeze(org, month, sheets) and is_latest:
            queue_sample(sample)
            for scope in _worth_drilling(org, sheets):
                plan_drill(scope, actor=None)


def _worth_drilling(org: Scope, sheets: Sheets) -> list[Scope]:
    active = [area for area, counts in sheets.items() if Source.SCREENED in counts]
    return [org, *(area for area in active if area.kind == Scope.Kind.PROJECT)]


def count_sheets(org: Scope, month: Month) -> Sheets:
    sheets = {}
    for area in areas_in(Scope.objects.filter(org=org)):
        if counts := {source.value: cells for source in Source if (cells := count(source, month, [area]).cells)}:
            sheets[area] = counts
    return sheets


@transaction.atomic
def freeze(org: Scope, month: Month, sheets: Sheets) -> bool:
    """False if another worker was first."""
    bounds = {"time_zone": month.zone.key, "start": month.start, "end": month.end}
    closed, is_new = ClosedMonth.objects.get_or_create(org=org, first_day=month.first_day, defaults=bounds)
    if is_new:
        Sheet.objects.bulk_create(Sheet(month=closed, area=area, counts=counts) for area, counts in sheets.items())
        MONTH_CLOSED.record(
            actor=None, scope_id=org.pk, subject_id=closed.pk, month=str(month), digest=month_digest(closed)
        )
        _tell(org, month.first_day)
    return is_new


def _tell(org: Scope, first_day: date) -> None:
    """Each admin and auditor is sent the figures of just those areas that their own roles reach."""
    areas = areas_in(Scope.objects.filter(org=org))
    for person in {person for area in areas for role in (Role.ADMIN, Role.AUDITOR) for person in holders(role, area)}:
        access = Access(person)
        books = open_books(access, CardRequest(scope=org.key, month=first_day))
        if len(books.areas) == 1:
            books = open_books(access, CardRequest(scope=books.areas[0].key, month=first_day))
        figures = {name: written_out(metric.value, name) for name, metric in metrics(books).items()}
        summary = messages.MONTH_CLOSED(scope=books.scope.key, month=str(books.month), **figures)
        notify([person], Notice.Topic.SCORECARD, summary, f"{reverse('scorecard')}?{books.query}")
    month = f"{first_day:%Y-%m}"
    for channel in Channel.objects.filter(Q(scope__org=org) | Q(scope=org.parent_id)).select_related("scope"):
        key = channel.scope.key if channel.scope in areas else org.key
        path = f"{reverse('scorecard')}?{urlencode({'scope': key, 'month': month})}"
        queue_post(channel, Notice.Topic.SCORECARD, messages.SCORECARD_READY(scope=key, month=month), path)


@transaction.atomic
def sign_off(signing: Signing, *, actor: Account) -> None:
    books = open_books(Access(actor), CardRequest(scope=signing.scope, month=signing.month))
    books.access.require(Right.AUDIT, books.scope)
    if books.closing is None:
        raise StaleError(_("The month is not closed yet."))
    lock_scopes(books.scope.pk)
    if books.closing.sign_offs.filter(scope=books.scope).exists():
        raise StaleError(_("This card is signed off already."))
    event = MONTH_SIGNED.record(
        actor=actor, scope_id=books.scope.pk, subject_id=books.closing.pk, note=signing.note, month=str(books.month)
    )
    SignOff.objects.create(month=books.closing, scope=books.scope, event=event)
