"""Loading one month's counts for a scope, limited to the areas that the account may see."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cache, cached_property
from urllib.parse import urlencode
from zoneinfo import ZoneInfo

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import Field

from audit.models import ClosedMonth, RunningSheet, Sheet
from audit.scorecard.months import MONTH, FirstDay, Month, get_current_month
from audit.scorecard.sources import CountSource
from audit.scorecard.tallies import Cell, Counts, Tally, count
from memory.access import Access, Right
from memory.core.errors import InvalidError, NotFoundError
from memory.core.inputs import Input, Key
from memory.models import Scope
from memory.scopes.policy import get_policy
from memory.scopes.tree import find_scope

AREA_KINDS = (Scope.Kind.ORG, Scope.Kind.PROJECT, Scope.Kind.USERS)
TREND_MONTHS = 12
RUNNING_SHEETS_LAST = timedelta(minutes=15)


class CardRequest(Input):
    scope: Key | None = Field(None, description="An org, a project or `users:`. By default, the caller's own org.")
    month: FirstDay | None = Field(None, description="By default, this one.")


def get_time_zone(org: Scope) -> ZoneInfo:
    return ZoneInfo(get_policy(org).time_zone)


def find_areas(scopes: QuerySet[Scope]) -> QuerySet[Scope]:
    return scopes.filter(kind__in=AREA_KINDS)


def choose_default_scope(access: Access) -> Scope | None:
    """The only area that the account oversees, or else the first org that holds one, its own if possible."""
    areas = find_areas(access.scopes(Right.OVERSEE)).select_related("org").order_by("key")
    first = list(areas.filter(Q(org=access.account.org_id))[:2]) or list(areas[:2])
    if not first:
        return None
    return first[0] if len(first) == 1 else first[0].org


@dataclass(frozen=True)
class MonthData:
    access: Access
    scope: Scope
    areas: list[Scope]
    month: Month
    latest: date  # the first day of the month that it now is for the org
    closed: dict[date, ClosedMonth]  # of this month and those in its trend

    @property
    def closing(self) -> ClosedMonth | None:
        return self.closed.get(self.month.first_day)

    @cached_property
    def running(self) -> list[RunningSheet]:
        """A recent count of the open month, if every area has one."""
        recent = RunningSheet.objects.filter(created_at__gt=timezone.now() - RUNNING_SHEETS_LAST, area__in=self.areas)
        sheets = [] if self.closing else list(recent.filter(start=self.month.start, end=self.month.end))
        return sheets if len(sheets) == len(self.areas) else []

    @property
    def counted_at(self) -> datetime | None:
        return min((sheet.created_at for sheet in self.running), default=None)

    @cached_property
    def months(self) -> dict[date, Counts]:
        """The trend's months, oldest first. Only the month asked for is ever counted afresh."""
        days = [self.month.first_day - MONTH * back for back in reversed(range(TREND_MONTHS))]
        cells: defaultdict[tuple[date, str], list[Cell]] = defaultdict(list)
        sheets = Sheet.objects.filter(month__in=self.closed.values(), area__in=self.areas)
        running = [(self.month.first_day, sheet.counts) for sheet in self.running]
        for day, counts in [*sheets.values_list("month__first_day", "counts"), *running]:
            for source, its_cells in counts.items():
                cells[day, source] += its_cells

        def counts_of(day: date) -> Counts:
            if day == self.month.first_day and not (self.closing or running):
                return cache(lambda source: count(source, self.month, self.areas))
            return lambda source: Tally(cells[day, source])

        return {day: counts_of(day) for day in days}

    def tally(self, source: CountSource) -> Tally:
        return self.months[self.month.first_day](source)

    @property
    def query(self) -> str:
        return urlencode({"scope": self.scope.key, "month": self.month})

    def records(self, source: CountSource, **narrower: object) -> str:
        """The query string that lists a figure's records, on the page and in the API alike."""
        return f"{self.query}&{urlencode({'of': source, **narrower})}"


def load_month_data(access: Access, wanted: CardRequest) -> MonthData:
    scope = find_scope(wanted.scope) if wanted.scope else choose_default_scope(access)
    if scope is None:
        access.require_anywhere(Right.OVERSEE)
        raise NotFoundError("scope")
    areas = list(find_areas(access.scopes(Right.OVERSEE)).filter(scope.subtree()))
    if not areas:
        access.require(Right.OVERSEE, scope)
    if scope.kind not in AREA_KINDS or scope.org is None:
        raise InvalidError(
            "scope", _("A scorecard is kept for an organization, a project, or all of an organization's people.")
        )
    zone = get_time_zone(scope.org)
    latest = get_current_month(zone)
    first_day = wanted.month or latest
    trend = ClosedMonth.objects.filter(org=scope.org, first_day__range=(first_day - MONTH * TREND_MONTHS, first_day))
    closed = {row.first_day: row for row in trend}
    if first_day in closed:
        month = Month.closed(closed[first_day])
    else:
        month = Month.open(first_day, zone, closed.get(first_day - MONTH))
    return MonthData(access, scope, areas, month, latest, closed)
