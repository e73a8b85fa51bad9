from collections import Counter
from uuid import UUID

from django import forms
from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from approvals.ladder.lanes import (
    LaneFilter,
    LevelChange,
    Resumption,
    change_level,
    find_lanes,
    get_lane,
    list_allowed_levels,
    resume_lane,
)
from approvals.ladder.replay import THRESHOLDS, replay
from approvals.ladder.statistics import build_lane_records, list_level_history, list_pipelines
from approvals.models import Candidate, Lane
from approvals.verdicts.outcomes import Outcome
from memory.access import Right
from memory.core.errors import InvalidError
from memory.core.paging import fetch_page
from memory.models.vocabulary import ClaimType
from memory.scopes.tree import get_scope
from memory.views.access.policy import PolicyForm
from memory.views.base import PageRequest, page
from memory.views.forms import FilterForm, ReasonForm, validate_form

REPLAY_ROWS = {
    "reviews": gettext_lazy("Reviewed by a person"),
    "automatic": gettext_lazy("Approved automatically"),
    "spot_checks": gettext_lazy("Spot checks"),
    "faults_let_in": gettext_lazy("Known mistakes that would skip review"),
    "promotions": gettext_lazy("Promotions"),
    "demotions": gettext_lazy("Demotions"),
}


class LaneFilters(FilterForm):
    writer = forms.CharField(label=gettext_lazy("Agent"), max_length=150)
    level = forms.ChoiceField(label=gettext_lazy("Level"), choices=[("", gettext_lazy("Any")), *Lane.Level.choices])
    type = forms.ChoiceField(label=gettext_lazy("Type"), choices=[("", gettext_lazy("Any")), *ClaimType.choices])


@page("GET")
def show_ladder(request: PageRequest) -> HttpResponse:
    request.access.require_anywhere(Right.OVERSEE)
    filters = validate_form(request, LaneFilters)
    wanted = filters.to_input(LaneFilter, scope=request.GET.get("scope"))
    in_scope = find_lanes(request.access, LaneFilter(scope=wanted.scope))
    found = fetch_page(find_lanes(request.access, wanted), request.GET.get("cursor"))
    context = {
        "page": found,
        "records": build_lane_records(found.items),
        "levels": Counter(dict(in_scope.values_list("level").annotate(Count("pk")))),
        "automatic": Candidate.objects.filter(lane__in=in_scope, judged_outcome=Outcome.WRITTEN).count(),
        "filters": filters,
    }
    return render(request, "ladder/ladder.html", context)


@page("GET")
def show_lane(request: PageRequest, lane_id: UUID) -> HttpResponse:
    access = request.access
    found = get_lane(access, lane_id)
    context = {
        "lane": found,
        "record": build_lane_records([found])[0],
        "pipelines": list_pipelines(found),
        "history": list_level_history(found, access),
        "levels": list_allowed_levels(found, access),
        "reason_form": ReasonForm,
        "manages": access.may(Right.MANAGE, found.area),
        "audits": access.may(Right.AUDIT, found.area),
    }
    return render(request, "ladder/lane.html", context)


@page("POST")
def set_level(request: PageRequest, lane_id: UUID) -> HttpResponse:
    change = validate_form(request, ReasonForm).to_input(LevelChange, level=request.POST.get("level"))
    changed = change_level(lane_id, change, actor=request.user)
    messages.success(request, _("The lane's level is now: %(level)s.") % {"level": changed.get_level_display()})
    return redirect("lane", lane_id)


@page("POST")
def resume(request: PageRequest, lane_id: UUID) -> HttpResponse:
    resume_lane(lane_id, validate_form(request, ReasonForm).to_input(Resumption), actor=request.user)
    messages.success(request, _("The pauses that wait for no reviewer are lifted."))
    return redirect("lane", lane_id)


@page("GET")
def preview_policy(request: PageRequest) -> HttpResponse:
    """A fragment for the policy form, where a blank field means the inherited value."""
    scope = get_scope(request.access, request.GET.get("scope", ""))
    try:
        changes = validate_form(request, PolicyForm, scope=scope).changes
        result = replay(request.access, scope.key, {name: changes[name] for name in THRESHOLDS if name in changes})
    except InvalidError as error:
        # It is asked for while someone types, so a half-written number is no reason for an alert.
        return render(request, "ladder/preview.html", {"error": error.message})
    rows = [
        (label, getattr(result.current, name), getattr(result.proposed, name)) for name, label in REPLAY_ROWS.items()
    ]
    changed = [(label, current, proposed, proposed - current) for label, current, proposed in rows]
    return render(request, "ladder/preview.html", {"replay": result, "rows": changed})
