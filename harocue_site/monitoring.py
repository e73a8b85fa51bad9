"""Prometheus metrics and the request log. Both name a route by its pattern, never by the path that was asked for."""

import logging
import time
from collections.abc import Callable, Iterator
from http import HTTPMethod

from django.conf import settings
from django.db.models import Count, Min
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from approvals.judging.stuck import query_stuck_candidates
from approvals.models import Candidate, SpotCheck
from approvals.verdicts.outcomes import WAITING, Outcome
from memory.core.errors import NotFoundError, UnauthenticatedError
from memory.core.waiting import Handover, get_handover

logger = logging.getLogger(__name__)

STARTED = "harocue.started"


class Backlogs(Collector):
    """Read from the database at each scrape, so every web process reports the same."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        backlogs = {
            "judging": Candidate.objects.filter(outcome=Outcome.PENDING),
            "stuck": query_stuck_candidates(),
            "review": Candidate.objects.filter(outcome__in=WAITING),
            "spot_checks": SpotCheck.objects.filter(answered_at=None),
        }
        sizes = GaugeMetricFamily("harocue_backlog", "Items that wait.", labels=["queue"])
        ages = GaugeMetricFamily("harocue_backlog_age_seconds", "How long the oldest has waited.", labels=["queue"])
        now = timezone.now()
        for queue, rows in backlogs.items():
            found = rows.aggregate(size=Count("pk"), oldest=Min("created_at"))
            sizes.add_metric([queue], found["size"])
            ages.add_metric([queue], (now - (found["oldest"] or now)).total_seconds())
        yield from (sizes, ages)


registry = CollectorRegistry()
registry.register(Backlogs())
ProcessCollector(registry=registry)
request_seconds = Histogram(
    "harocue_request_seconds", "Time to answer.", ["method", "route", "status"], registry=registry
)


def observe_requests(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        request.META[STARTED] = time.perf_counter()
        response = get_response(request)
        handover = get_handover(request) or Handover()
        if handover.deferred:
            return response
        request = handover.resumed.request if handover.resumed else request
        seconds = time.perf_counter() - request.META[STARTED]
        labels = {
            "method": request.method if request.method in HTTPMethod.__members__ else "other",
            "route": f"/{request.resolver_match.route}" if request.resolver_match else "other",
            "status": response.status_code,
        }
        request_seconds.labels(**labels).observe(seconds)
        logger.info("request", extra={"fields": labels | {"ms": round(seconds * 1000)}})
        return response

    return middleware


def show_metrics(request: HttpRequest) -> HttpResponse:
    if not settings.HAROCUE_METRICS_TOKEN:
        raise NotFoundError
    if not constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {settings.HAROCUE_METRICS_TOKEN}"):
        raise UnauthenticatedError(_("Send HAROCUE_METRICS_TOKEN as the bearer token."))
    return HttpResponse(generate_latest(registry), CONTENT_TYPE_LATEST)
