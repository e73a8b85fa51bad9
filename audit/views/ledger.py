from datetime import datetime, time, timedelta
from typing import Any, TypeVar

from django import forms
from django.http import HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.ledger.checkpoints import LARGEST_FILE, get_public_key, read_checkpoint
from audit.ledger.downloads import EventExport, export_events, issue_checkpoint
from audit.ledger.reading import EventFilter, find_events, measure_backlog
from audit.ledger.rows import build_rows
from audit.ledger.verifications import find_own_verifications, start_verification
from memory.access import Right
from memory.core.paging import fetch_page
from memory.events import EVENT_TYPES
from memory.views.base import PageRequest, page, read_form
from memory.views.clocks import DayField
from memory.views.forms import FilterForm, OpenChoiceField, PageForm, validate_form

Wanted = TypeVar("Wanted", bound=EventFilter)

LATE = timedelta(minutes=5)
FAMILIES = {
    "account": gettext_lazy("Accounts"),
    "candidate": gettext_lazy("Candidates"),
    "claim": gettext_lazy("Memories"),
    "grant": gettext_lazy("Roles"),
    "group": gettext_lazy("Groups"),
    "incident": gettext_lazy("Incidents"),
    "lane": gettext_lazy("Lanes"),
    "scope": gettext_lazy("Scopes"),
    "spot_check": gettext_lazy("Spot checks"),
    "token": gettext_lazy("Tokens"),
}


class VerificationForm(PageForm):
    checkpoint = forms.FileField(
        label=gettext_lazy("Checkpoint file (optional)"),
        help_text=gettext_lazy(
            "With one that you saved earlier, it also finds a ledger that was cut short or rewritten."
        ),
        required=False,
    )


def _list_action_choices() -> list[tuple[str, Any]]:
    """Every event type by its label, under its family. A family can be chosen as a whole."""
    groups: dict[str, list[tuple[str, Any]]] = {}
    for action, kind in sorted(EVENT_TYPES.items()):
        family = action.partition(".")[0]
        heading = str(FAMILIES.get(family, _("Other")))
        whole = [(family, _("All of: %(family)s") % {"family": heading})] if family in FAMILIES else []
        groups.setdefault(heading, whole).append((action, kind.label))
    return [("", _("Anything")), *groups.items()]


class LedgerFilters(FilterForm):
    action = OpenChoiceField(label=gettext_lazy("What happened"), choices=_list_action_choices)
    actor = forms.CharField(label=gettext_lazy("Who did it"), max_length=150)
    first_day = DayField(label=gettext_lazy("First day"))
    last_day = DayField(label=gettext_lazy("Last day"))

    def to_events(self, model: type[Wanted], query: QueryDict) -> Wanted:
        """The page asks for days in the viewer's zone, where the API takes instants. Links carry the other filters."""
        first, last = self.cleaned_data["first_day"], self.cleaned_data["last_day"]
        days = {"since": first, "until": last and last + timedelta(days=1)}
        zone = timezone.get_current_timezone()
        instants = {name: datetime.combine(day, time.min, zone) for name, day in days.items() if day}
        return read_form(model, query, **instants)


@page("GET")
def show_ledger(request: PageRequest) -> HttpResponse:
    request.access.require_anywhere(Right.AUDIT)
    filters = validate_form(request, LedgerFilters)
    wanted = filters.to_events(EventFilter, request.GET)
    found = fetch_page(find_events(request.access, wanted), request.GET.get("cursor"), newest_first=True)
    behind = measure_backlog(request.access)
    context = {
        "page": found,
        "rows": build_rows(found.items, request.access),
        "wanted": wanted,
        "filters": filters,
        "verify_form": VerificationForm,
        "backlog": behind,
        "sealer_is_late": behind.oldest is not None and behind.oldest < timezone.now() - LATE,
        "public_key": get_public_key(),
        "run": find_own_verifications(request.access).order_by("created_at").last(),
    }
    return render(request, "ledger/ledger.html", context)


@page("GET", "POST")
def show_verification(request: PageRequest) -> HttpResponse:
    own = find_own_verifications(request.access)
    if request.method == "POST":
        saved = validate_form(request, VerificationForm).cleaned_data["checkpoint"]
        start_verification(read_checkpoint(saved.read(LARGEST_FILE)) if saved else None, actor=request.user)
        return redirect("ledger")
    return render(request, "ledger/verification.html", {"run": own.order_by("created_at").last()})


@page("POST")
def download_checkpoint(request: PageRequest) -> HttpResponse:
    signed = issue_checkpoint(actor=request.user)
    name = f"harocue-checkpoint-{timezone.now():%Y-%m-%d-%H%M}.json"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(signed.as_file(), content_type="application/json", headers=headers)


@page("GET")
def export(request: PageRequest) -> HttpResponseBase:
    wanted = validate_form(request, LedgerFilters).to_events(EventExport, request.GET)
    return export_events(wanted, actor=request.user).as_download()
