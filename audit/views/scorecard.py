from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from audit.scorecard import charts, closing, downloads
from audit.scorecard.cards import build_scorecard
from audit.scorecard.funnel import WATCHED
from audit.scorecard.month_data import CardRequest, choose_default_scope, load_month_data
from audit.scorecard.months import MONTH
from audit.scorecard.records import RECORD_KINDS, RecordsRequest, find_records
from memory.access import Right
from memory.models import Scope
from memory.scopes.tree import GLOBAL
from memory.views.base import PageRequest, page, read_form
from memory.views.forms import PageForm, make_text_area, validate_form


class SignOffForm(PageForm):
    note = forms.CharField(
        label=_("What you found, and what will be done about it"), max_length=2000, widget=make_text_area(3)
    )


@page("GET")
def show_month(request: PageRequest) -> HttpResponse:
    request.access.require_anywhere(Right.OVERSEE)
    wanted = read_form(CardRequest, request.GET)
    if wanted.scope in (None, GLOBAL):
        if (scope := choose_default_scope(request.access)) is None:
            return render(request, "scorecard/no_org.html")
        wanted.scope = scope.key
    data = load_month_data(request.access, wanted)
    card, first_day = build_scorecard(data), data.month.first_day
    context = {
        "data": data,
        "card": card,
        "previous": first_day - MONTH,
        "next": first_day + MONTH if first_day < data.latest else None,
        "moved": WATCHED["moved"],
        "weekly_charts": charts.draw_weekly_charts(card.weeks, {alert.records for alert in card.alerts}),
        "trend_rows": [
            (day, {name: metric.trend[place] for name, metric in card.metrics.items()})
            for place, day in enumerate(data.months)
        ],
        "sign_off_form": SignOffForm(),
        "audits": request.access.may(Right.AUDIT, data.scope),
    }
    return render(request, "scorecard/month.html", context)


@page("GET")
def list_records(request: PageRequest) -> HttpResponse:
    wanted = read_form(RecordsRequest, request.GET)
    data = load_month_data(request.access, wanted)
    context = {"data": data, "wanted": wanted, "title": RECORD_KINDS[wanted.of].title}
    found = find_records(data, wanted)
    scopes = Scope.objects.in_bulk({record.scope for record in found.items}, field_name="key")
    rows = [(record, scopes[record.scope]) for record in found.items]
    return render(request, "scorecard/records.html", context | {"page": found, "rows": rows})


@page("GET")
def download(request: PageRequest) -> HttpResponse:
    return downloads.download(request.access, read_form(downloads.DownloadRequest, request.GET))


@page("POST")
def sign_off(request: PageRequest) -> HttpResponse:
    signing = validate_form(request, SignOffForm).to_input(
        closing.Signing, scope=request.POST.get("scope"), month=request.POST.get("month")
    )
    closing.sign_off(signing, actor=request.user)
    messages.success(request, _("The month is signed off."))
    return redirect(reverse("scorecard", query={"scope": signing.scope, "month": f"{signing.month:%Y-%m}"}))
