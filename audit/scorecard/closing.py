"""Closing a month that has ended: freezing its figures, sending notices, and an auditor's sign-off."""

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
from audit.ledger.month_check import MONTH_CLOSED, digest_month
from audit.messages import notices as messages
from audit.models import ClosedMonth, Sheet, SignOff
from audit.scorecard.labels import format_figure
from audit.scorecard.metrics import compute_metrics
from audit.scorecard.month_data import CardRequest, find_areas, get_time_zone, load_month_data
from audit.scorecard.months import MONTH, FirstDay, Month
from audit.scorecard.purity import draw_sample, queue_sample
from audit.scorecard.sources import CountSource
from audit.scorecard.tallies import Cell, count
from memory.access import Access, Right, find_holders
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
            while month := find_month_to_close(org):
                _close_month(org, month)
        except Exception:
            logger.exception("A month of %s could not be closed; the next sweep tries again", org.pk)


def find_month_to_close(org: Scope) -> Month | None:
    """Months close in order, from the org's first, so that none is missed while the server is down."""
    zone, last = get_time_zone(org), ClosedMonth.objects.filter(org=org).order_by("first_day").last()
    first_day = last.first_day + MONTH if last else timezone.localdate(org.created_at, zone).replace(day=1)
    month = Month.open(first_day, zone, last)
    return month if month.end <= timezone.now() else None


def _close_month(org: Scope, month: Month) -> None:
    """Freeze the month, and start the next month's sample and drills in the same transaction, so each happens once."""
    sheets = count_sheets(org, month)
    is_latest = timezone.now() < Month.open(month.first_day + MONTH, month.zone, None).end
    sample = draw_sample(org) if is_latest else []
    with transaction.atomic():
        if freeze(org, month, sheets) and is_latest:
            queue_sample(sample)
            for scope in _choose_drill_scopes(org, sheets):
                plan_drill(scope, actor=None)


def _choose_drill_scopes(org: Scope, sheets: Sheets) -> list[Scope]:
    active = [area for area, counts in sheets.items() if CountSource.SCREENED in counts]
    return [org, *(area for area in active if area.kind == Scope.Kind.PROJECT)]


def count_sheets(org: Scope, month: Month) -> Sheets:
    sheets = {}
    for area in find_areas(Scope.objects.filter(org=org)):
        if counts := {source.value: cells for source in CountSource if (cells := count(source, month, [area]).cells)}:
            sheets[area] = counts
    return sheets


@transaction.atomic
def freeze(org: Scope, month: Month, sheets: Sheets) -> bool:
    """Store the month's counts. Return False if another worker already has."""
    bounds = {"time_zone": month.zone.key, "start": month.start, "end": month.end}
    closed, is_new = ClosedMonth.objects.get_or_create(org=org, first_day=month.first_day, defaults=bounds)
    if is_new:
        Sheet.objects.bulk_create(Sheet(month=closed, area=area, counts=counts) for area, counts in sheets.items())
        MONTH_CLOSED.record(
            actor=None, scope_id=org.pk, subject_id=closed.pk, month=str(month), digest=digest_month(closed)
        )
        _announce_figures(org, month.first_day)
    return is_new


def _announce_figures(org: Scope, first_day: date) -> None:
    """Send each admin and auditor the figures of the areas that their own roles reach, and tell the channels."""
    areas = find_areas(Scope.objects.filter(org=org))
    for person in {
        person for area in areas for role in (Role.ADMIN, Role.AUDITOR) for person in find_holders(role, area)
    }:
        access = Access(person)
        data = load_month_data(access, CardRequest(scope=org.key, month=first_day))
        if len(data.areas) == 1:
            data = load_month_data(access, CardRequest(scope=data.areas[0].key, month=first_day))
        figures = {name: format_figure(metric.value, name) for name, metric in compute_metrics(data).items()}
        summary = messages.MONTH_CLOSED(scope=data.scope.key, month=str(data.month), **figures)
        notify([person], Notice.Topic.SCORECARD, summary, f"{reverse('scorecard')}?{data.query}")
    month = f"{first_day:%Y-%m}"
    for channel in Channel.objects.filter(Q(scope__org=org) | Q(scope=org.parent_id)).select_related("scope"):
        key = channel.scope.key if channel.scope in areas else org.key
        path = f"{reverse('scorecard')}?{urlencode({'scope': key, 'month': month})}"
        queue_post(channel, Notice.Topic.SCORECARD, messages.SCORECARD_READY(scope=key, month=month), path)


@transaction.atomic
def sign_off(signing: Signing, *, actor: Account) -> None:
    data = load_month_data(Access(actor), CardRequest(scope=signing.scope, month=signing.month))
    data.access.require(Right.AUDIT, data.scope)
    if data.closing is None:
        raise StaleError(_("The month is not closed yet."))
    lock_scopes(data.scope.pk)
    if data.closing.sign_offs.filter(scope=data.scope).exists():
        raise StaleError(_("This card is signed off already."))
    event = MONTH_SIGNED.record(
        actor=actor, scope_id=data.scope.pk, subject_id=data.closing.pk, note=signing.note, month=str(data.month)
    )
    SignOff.objects.create(month=data.closing, scope=data.scope, event=event)
