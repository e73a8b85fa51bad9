"""The page itself: the questions that wait for the person, and what is kept about them."""

from typing import Any

from django import forms
from django.db import models
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from approvals.claims.allowed import list_claim_actions
from approvals.claims.removals import find_open_removal_requests
from approvals.models import Turn
from approvals.review.allowed import list_open_actions
from approvals.verdicts.outcomes import WAITING, Outcome
from approvals.views.claim_forms import CorrectionForm
from audit.suspects.discovery import find_open_reports
from audit.views.my_memory.changing import OwnMemoryForm
from audit.views.my_memory.visitors import OwnerRequest, list_owned_scopes, owner_page
from memory.claims.browsing import PAST, ClaimFilter, find_claims
from memory.core.paging import fetch_page
from memory.exports import ExportFormat
from memory.models import Scope
from memory.views.forms import FilterForm, validate_form

MOST_QUESTIONS = 20


class MyMemoryTab(models.TextChoices):
    REMEMBERED = "remembered", _("Remembered")
    EARLIER = "earlier", _("Earlier versions")
    DECLINED = "declined", _("Not remembered")


class SearchForm(FilterForm):
    q = forms.CharField(label=_("Search for"), max_length=200, widget=forms.SearchInput)


@owner_page("GET")
def show(request: OwnerRequest) -> HttpResponse:
    owned = list_owned_scopes(request.access)
    # The side bar's scope comes along from other sections, and may be a project.
    scope = next((each for each in owned if each.key == request.GET.get("scope")), owned[0])
    tab = next((each for each in MyMemoryTab if each == request.GET.get("tab")), MyMemoryTab.REMEMBERED)
    search = validate_form(request, SearchForm)
    list_rows = _list_candidates if tab == MyMemoryTab.DECLINED else _list_claims
    context = {
        "scope": scope,
        "owned": owned,
        "tab": tab,
        "tabs": list(MyMemoryTab),
        "search": search,
        "add_form": OwnMemoryForm(initial={"scope": scope.key}),
        "formats": ExportFormat.choices,
        "messages_kept": Turn.objects.filter(evidence__scope=scope, evidence__erased_at=None).count(),
        **_list_questions(request, scope),
        **list_rows(request, scope, tab, search.cleaned_data["q"]),
    }
    return render(request, "my_memory/page.html", context)


def _list_questions(request: OwnerRequest, scope: Scope) -> dict[str, Any]:
    waiting = scope.candidates.filter(outcome__in=WAITING, writer__is_active=True).order_by("created_at")
    shown = waiting.select_related("scope", "writer").prefetch_related("rivals", "exhibits__evidence")[:MOST_QUESTIONS]
    removals = find_open_removal_requests(request.access).filter(claim__scope=scope).order_by("created_at")
    return {
        "question_count": waiting.count() + removals.count(),
        # In their own scope, an owner outranks everyone.
        "proposals": [(candidate, list_open_actions(candidate, list(candidate.rivals.all()))) for candidate in shown],
        "removals": list(removals.select_related("event__note")[:MOST_QUESTIONS]),
    }


def _list_claims(request: OwnerRequest, scope: Scope, tab: MyMemoryTab, words: str) -> dict[str, Any]:
    claims = find_claims(request.access, ClaimFilter(scope=scope.key, q=words)).filter(forgotten_at=None)
    is_past = Q(status__in=PAST)
    found = fetch_page(
        claims.filter(is_past if tab == MyMemoryTab.EARLIER else ~is_past), request.GET.get("cursor"), newest_first=True
    )
    reports = find_open_reports().filter(claim__in=found.items).select_related("event__actor", "event__note")
    latest_reports = {report.claim_id: report.event for report in reports.order_by("created_at")}
    rows = [
        {
            "claim": claim,
            "actions": list_claim_actions(request.access, claim),
            "correction_form": CorrectionForm(initial={"text": claim.text}),
            "report": latest_reports.get(claim.pk),
        }
        for claim in found.items
    ]
    return {"page": found, "rows": rows}


def _list_candidates(request: OwnerRequest, scope: Scope, tab: MyMemoryTab, words: str) -> dict[str, Any]:
    """What was proposed and never became a memory. Its text is kept too, until it is forgotten."""
    candidates = scope.candidates.filter(outcome__in=[Outcome.REJECTED, Outcome.PARKED], forgotten_at=None)
    candidates = candidates.filter(*(Q(text__icontains=word) for word in words.split()))
    return {"page": fetch_page(candidates, request.GET.get("cursor"), newest_first=True)}
