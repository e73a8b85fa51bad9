from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from audit.scorecard import charts, closing, downloads
from audit.scorecard.books import CardRequest, default_scope, open_books
from audit.scorecard.cards import scorecard
from audit.scorecard.funnel import WATCHED
from audit.scorecard.months import MONTH
from audit.scorecard.records import REGISTERS, RecordsRequest, find_records
from memory.access import Right
from memory.scopes.tree import GLOBAL
from memory.views.base import PageRequest, page, read_form


@page("GET")
def month(request: PageRequest) -> HttpResponse:
    request.access.require_anywhere(Right.OVERSEE)
    wanted = read_form(CardRequest, request.GET)
    if wanted.scope in (None, GLOBAL):
        if (scope := default_scope(request.access)) is None:
            return render(request, "scorecard/no_org.html")
        wanted.scope = scope.key
    books = open_books(request.access, wanted)
    card, first_day = scorecard(books), books.month.first_day
    context = {
        "books": books,
        "card": card,
        "previous": first_day - MONTH,
        "next": first_day + MONTH if first_day < books.latest else None,
        "moved": WATCHED["moved"],
        "weekly_charts": charts.weekly_charts(card.weeks, {alert.records for alert in card.alerts}),
        "trend_rows": [
            (day, {name: metric.trend[place] for name, metric in card.metrics.items()})
            for place, day in enumerate(books.months)
        ],
        "audits": request.access.may(Right.AUDIT, books.scope),
    }
    return render(request, "scorecard/month.html", context)


@page("GET")
def records(request: PageRequest) -> HttpResponse:
    wanted = read_form(RecordsRequest, request.GET)
    books = open_books(request.access, wanted)
    context = {"books": books, "wanted": wanted, "title": REGISTERS[wanted.of].title}
    return render(request, "scorecard/records.html", context | {"page": find_records(books, wanted)})


@page("GET")
def download(request: PageRequest) -> HttpResponse:
    return downloads.download(request.access, read_form(downloads.DownloadRequest, request.GET))


@page("POST")
def sign_off(request: PageRequest) -> HttpResponse:
    signing = read_form(closing.Signing, request.POST)
    closing.sign_off(signing, actor=request.user)
    messages.success(request, _("The month is signed off."))
    return redirect(reverse("scorecard", query={"scope": signing.scope, "month": f"{signing.month:%Y-%m}"}))
