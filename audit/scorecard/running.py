"""Counting a busy org's open month in the background, so that its card opens as quickly as a closed one."""

import logging

from django.db import transaction
from django.utils import timezone

from audit.models import ClosedMonth, RunningSheet
from audit.scorecard.closing import count_sheets
from audit.scorecard.month_data import find_areas, get_time_zone
from audit.scorecard.months import MONTH, Month, get_current_month
from audit.scorecard.sources import SOURCES, CountSource
from memory.models import Scope

logger = logging.getLogger(__name__)

BUSY = 10_000
LARGEST = (CountSource.SCREENED, CountSource.WRITTEN, CountSource.WAITS)


def count_busy_months() -> None:
    for org in Scope.objects.filter(kind=Scope.Kind.ORG):
        try:
            _count_if_busy(org)
        except Exception:
            logger.exception("The open month of %s could not be counted; the next sweep tries again", org.pk)


def _count_if_busy(org: Scope) -> None:
    zone, started = get_time_zone(org), timezone.now()
    first_day = get_current_month(zone)
    month = Month.open(first_day, zone, ClosedMonth.objects.filter(org=org, first_day=first_day - MONTH).first())
    areas = list(find_areas(Scope.objects.filter(org=org)))
    if not any(SOURCES[source](month).within(areas)[BUSY - 1 :].exists() for source in LARGEST):
        return
    sheets, times = count_sheets(org, month), {"start": month.start, "end": month.end, "created_at": started}
    with transaction.atomic():
        for area in areas:
            RunningSheet.objects.update_or_create(area=area, defaults={"counts": sheets.get(area, {}), **times})
