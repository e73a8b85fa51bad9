import json
from datetime import date, datetime, time, timedelta
from typing import Any

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from pydantic import Field

from audit.ledger.checkpoints import LARGEST_FILE, public_key, read_checkpoint
from audit.ledger.downloads import EventExport, export_events, issue_checkpoint
from audit.ledger.reading import EventFilter, EventOut, backlog, find_events
from audit.ledger.verifications import own_verifications, start_verification
from memory.core.inputs import Input
from memory.core.paging import page_of
from memory.events import EVENT_TYPES, EventType
from memory.models import Account, Event
from memory.views.base import PageRequest, page, read_form

LATE = timedelta(minutes=5)
# The details that say at a glance how an event went.
TELLING = ("decision", "outcome", "verdict", "finding", "result", "role", "after", "reason", "cause")


class Days(Input):
    """The page asks for days in the viewer's zone, where the API takes instants."""

    first_day: date | None = Field(None, gt=date(1900, 1, 1), lt=date(2999, 1, 1))
    last_day: date | None = Field(None, gt=date(1900, 1, 1), lt=date(2999, 1, 1))

    def as_instants(self) -> dict[str, datetime]:
        days = {"since": self.first_day, "until": self.last_day and self.last_day + timedelta(days=1)}
        zone = timezone.get_current_timezone()
        return {name: datetime.combine(day, time.min, zone) for name, day in days.items() if day}


@page("GET")
def ledger(request: PageRequest) -> HttpResponse:
    wanted = read_form(EventFilter, request.GET, **read_form(Days, request.GET).as_instants())
    found = page_of(find_events(request.access, wanted), request.GET.get("cursor"), newest_first=True)
    behind = backlog(request.access)
    context = {
        "page": found,
        "rows": _rows(found.items),
        "wanted": wanted,
        "is_filtered": wanted != EventFilter(scope=wanted.scope),
        "families": _families(),
        "backlog": behind,
        "sealer_is_late": behind.oldest is not None and behind.oldest < timezone.now() - LATE,
        "public_key": public_key(),
        "run": own_verifications(request.access).order_by("created_at").last(),
    }
    return render(request, "ledger/ledger.html", context)


@page("GET", "POST")
def verification(request: PageRequest) -> HttpResponse:
    own = own_verifications(request.access)
    if request.method == "POST":
        saved = request.FILES.get("checkpoint")
        start_verification(read_checkpoint(saved.read(LARGEST_FILE)) if saved else None, actor=request.user)
        return redirect("ledger")
    return render(request, "ledger/verification.html", {"run": own.order_by("created_at").last()})


@page("POST")
def checkpoint(request: PageRequest) -> HttpResponse:
    signed = issue_checkpoint(actor=request.user)
    name = f"harocue-checkpoint-{timezone.now():%Y-%m-%d-%H%M}.json"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(signed.as_file(), content_type="application/json", headers=headers)


@page("GET")
def export(request: PageRequest) -> HttpResponseBase:
    wanted = read_form(EventExport, request.GET, **read_form(Days, request.GET).as_instants())
    return export_events(wanted, actor=request.user).as_download()


def _rows(events: list[Event]) -> list[dict[str, Any]]:
    names = dict(Account.objects.filter(pk__in=[event.subject_id for event in events]).values_list("pk", "name"))
    return [
        {
            "event": EventOut.of(event),
            "label": EVENT_TYPES[event.action].label if event.action in EVENT_TYPES else event.action,
            "account": event.subject_id and names.get(event.subject_id),
            "details": [(name, json.dumps(value).strip('"')) for name, value in sorted(event.details.items())],
            "codes": [str(event.details[name]) for name in TELLING if isinstance(event.details.get(name), str)],
        }
        for event in events
    ]


def _families() -> dict[str, list[EventType]]:
    families: dict[str, list[EventType]] = {}
    for action, kind in sorted(EVENT_TYPES.items()):
        families.setdefault(action.partition(".")[0], []).append(kind)
    return families
