from typing import Any, Literal

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode

from memory.access import Access, Right
from memory.claims.browsing import ClaimFilter, find_claims, with_source_counts, without_past_versions
from memory.claims.knowledge_map import map_of
from memory.claims.narrowable import any_served_lately, offers_among
from memory.core.paging import page_of
from memory.exports import ExportFormat
from memory.models import Scope
from memory.models.claims import ClaimQuerySet
from memory.models.vocabulary import ClaimType, Provider, Status, Support
from memory.scopes.tree import find_scope
from memory.views.base import PageRequest, page, read_form
from memory.views.clocks import local_clocks
from memory.views.map_drawing import draw

# The search form has no field for these, and keeps them.
CARRIED = ("scope", "view", "entity", "writer", "narrowable")
CHOICES = {"types": ClaimType, "statuses": Status, "supports": Support, "providers": Provider}


class Browsing(ClaimFilter):
    view: Literal["list", "map"] = "list"
    past: bool = False  # with superseded, retracted and forgotten claims
    narrowable: bool = False


@page("GET")
def browse(request: PageRequest) -> HttpResponse:
    access = request.access
    access.require_anywhere(Right.READ)
    wanted = read_form(Browsing, request.GET, **local_clocks(request.GET))
    claims = find_claims(access, wanted)
    if not (wanted.past or wanted.status):
        claims = without_past_versions(claims)
    offers = offers_among(claims, access)
    claims = offers if wanted.narrowable else claims
    context = {
        "wanted": wanted,
        "is_filtered": bool(wanted.model_fields_set - {"scope", "view", "past"}),
        "clocks": urlencode({name: request.GET[name] for name in local_clocks(request.GET)}),
        "carried": wanted.model_dump(include=set(CARRIED), exclude_unset=True).items(),
        "has_offers": not wanted.narrowable and any_served_lately(offers, access),
        "may_export": _may_export(access, wanted.scope),
        "formats": ExportFormat.choices,
        **{name: choices.choices for name, choices in CHOICES.items()},
        **(_as_a_map(access, claims) if wanted.view == "map" else _as_a_list(claims, request.GET.get("cursor"))),
    }
    return render(request, "memory/list.html", context)


def _as_a_list(claims: ClaimQuerySet, cursor: str | None) -> dict[str, Any]:
    found = page_of(claims, cursor, newest_first=True)
    return {"page": found, "rows": with_source_counts(found.items)}


def _as_a_map(access: Access, claims: ClaimQuerySet) -> dict[str, Any]:
    whole = map_of(access, claims)
    clusters = whole.clusters()
    alone = len(whole.claims) - sum(len(cluster.claims) for cluster in clusters)
    return {"map": whole, "drawings": [draw(cluster) for cluster in clusters], "alone": alone}


def _may_export(access: Access, key: str | None) -> bool:
    scope = find_scope(key) if key else None
    return scope is not None and scope.kind != Scope.Kind.USERS and access.may(Right.READ, scope)
