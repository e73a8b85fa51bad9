"""The Memory page: the claims that an account may know of, as a list or a map."""

from typing import Any, Literal

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _

from memory.access import Access, Right
from memory.claims.browsing import ClaimFilter, Clocks, count_sources, exclude_past_versions, find_claims
from memory.claims.knowledge_map import build_map
from memory.claims.narrowable import find_narrowing_offers, has_recent_offer
from memory.core.paging import fetch_page
from memory.exports import ExportFormat
from memory.models import Scope
from memory.models.claims import ClaimQuerySet
from memory.models.vocabulary import ClaimType, Provider, Status, Support
from memory.scopes.tree import find_scope
from memory.views.base import PageRequest, page, read_form
from memory.views.clocks import ClocksForm
from memory.views.forms import FilterForm, validate_form
from memory.views.map_drawing import draw

ANY = ("", _("Any"))


class MemoryFilters(FilterForm):
    q = forms.CharField(label=_("Search for"), max_length=200, widget=forms.SearchInput)
    type = forms.ChoiceField(label=_("Type"), choices=[ANY, *ClaimType.choices])
    status = forms.ChoiceField(label=_("Status"), choices=[ANY, *Status.choices])
    support = forms.ChoiceField(label=_("Evidence"), choices=[ANY, *Support.choices])
    provider = forms.ChoiceField(label=_("Confirmation"), choices=[ANY, *Provider.choices])


class LookBackForm(ClocksForm):
    past = forms.BooleanField(label=_("Include replaced, retracted and forgotten memories"))


class Browsing(ClaimFilter):
    view: Literal["list", "map"] = "list"
    past: bool = False  # with superseded, retracted and forgotten claims
    narrowable: bool = False


@page("GET")
def show_memories(request: PageRequest) -> HttpResponse:
    access = request.access
    access.require_anywhere(Right.READ)
    look_back = validate_form(request, LookBackForm)
    clocks = look_back.to_input(Clocks).model_dump(exclude_unset=True)
    filters = validate_form(request, MemoryFilters)
    wanted = read_form(Browsing, request.GET, **clocks)
    claims = find_claims(access, wanted)
    if not (wanted.past or wanted.status):
        claims = exclude_past_versions(claims)
    offers = find_narrowing_offers(claims, access)
    claims = offers if wanted.narrowable else claims
    context = {
        "wanted": wanted,
        "filters": filters,
        "look_back": look_back,
        "clocks": urlencode({name: request.GET[name] for name in clocks}),
        "is_narrowed": bool(clocks or wanted.entity or wanted.writer or wanted.narrowable),
        "has_offers": not wanted.narrowable and has_recent_offer(offers, access),
        "may_export": _may_export(access, wanted.scope),
        "formats": ExportFormat.choices,
        **(_map_context(claims) if wanted.view == "map" else _list_context(claims, request.GET.get("cursor"))),
    }
    return render(request, "memory/list.html", context)


def _list_context(claims: ClaimQuerySet, cursor: str | None) -> dict[str, Any]:
    found = fetch_page(claims, cursor, newest_first=True)
    return {"page": found, "rows": count_sources(found.items)}


def _map_context(claims: ClaimQuerySet) -> dict[str, Any]:
    whole = build_map(claims)
    clusters = whole.find_clusters()
    alone = len(whole.claims) - sum(len(cluster.claims) for cluster in clusters)
    return {"page": whole.claims, "map": whole, "drawings": [draw(cluster) for cluster in clusters], "alone": alone}


def _may_export(access: Access, key: str | None) -> bool:
    scope = find_scope(key) if key else None
    return scope is not None and scope.kind != Scope.Kind.USERS and access.may(Right.READ, scope)
