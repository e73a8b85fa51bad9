"""Calendar months and weeks in an org's time zone."""

import re
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from typing import Annotated, Any, Self
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import BeforeValidator, WithJsonSchema

from audit.models import ClosedMonth

MONTH = relativedelta(months=1)
WEEK = timedelta(weeks=1)
WRITTEN_MONTH = re.compile("2[0-9]{3}-(0[1-9]|1[0-2])")


def _get_first_day(month: Any) -> date:
    if isinstance(month, date):
        return month.replace(day=1)
    if not WRITTEN_MONTH.fullmatch(str(month)):
        raise ValueError(_("Enter a month, such as 2026-04."))
    return date.fromisoformat(f"{month}-01")


FirstDay = Annotated[date, BeforeValidator(_get_first_day), WithJsonSchema({"type": "string", "examples": ["2026-04"]})]


def get_midnight(day: date, zone: ZoneInfo) -> datetime:
    return datetime.combine(day, time.min, zone)


def get_monday(day: date) -> date:
    return day - timedelta(days=day.weekday())


def get_current_month(zone: ZoneInfo) -> date:
    return timezone.localdate(timezone=zone).replace(day=1)


@dataclass(frozen=True)
class Month:
    first_day: date
    zone: ZoneInfo
    start: datetime
    end: datetime

    @classmethod
    def closed(cls, row: ClosedMonth) -> Self:
        return cls(row.first_day, ZoneInfo(row.time_zone), row.start, row.end)

    @classmethod
    def open(cls, first_day: date, zone: ZoneInfo, after: ClosedMonth | None) -> Self:
        """It starts where the month before it ended, so a change of zone neither drops an hour nor counts it twice."""
        start = after.end if after and after.first_day + MONTH == first_day else get_midnight(first_day, zone)
        return cls(first_day, zone, start, get_midnight(first_day + MONTH, zone))

    def __str__(self) -> str:
        return f"{self.first_day:%Y-%m}"

    @property
    def until(self) -> datetime:
        """Its end, or now while it lasts."""
        return min(self.end, timezone.now())

    @property
    def mondays(self) -> list[date]:
        """Of each week that it touches so far."""
        first = get_monday(timezone.localdate(self.start, self.zone))
        last = timezone.localdate(min(self.end - timedelta.resolution, timezone.now()), self.zone)
        return [first + WEEK * number for number in range((last - first).days // 7 + 1)]

    def cut_to_week(self, monday: date) -> Self:
        """That week, which may lie before this month but does not run past its end."""
        return replace(
            self, start=get_midnight(monday, self.zone), end=min(get_midnight(monday + WEEK, self.zone), self.end)
        )
