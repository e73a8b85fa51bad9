from dataclasses import dataclass
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from approvals.calibration.changes import (
    Acceptance,
    Suggestion,
    apply_calibration,
    get_managed_org,
    suggest_calibration,
    withdraw_calibration,
)
from approvals.calibration.fitting import FEWEST_APPROVALS
from approvals.calibration.quality import measure_gate_quality
from approvals.calibration.thresholds import SHIPPED_THRESHOLD, Thresholds
from approvals.models import Calibration
from approvals.verdicts.checks import CHECKS
from memory.access import Right
from memory.models import Scope
from memory.views.base import PageRequest, page, read_form

MOST_ORGS = 50

TALLY_LABELS = {
    "false_doubts": gettext_lazy("Good candidates that a check doubts"),
    "bad_undoubted": gettext_lazy("Bad candidates that no check doubts"),
    "good_stopped": gettext_lazy("Good candidates that a check stops"),
    "unseen_to_review": gettext_lazy("Stopped candidates sent to a reviewer instead"),
}


@dataclass(frozen=True)
class ThresholdRow:
    label: StrOrPromise
    live: str
    suggested: str


@page("GET")
def show_gate_quality(request: PageRequest) -> HttpResponse:
    access = request.access
    access.require_anywhere(Right.OVERSEE)
    quality = measure_gate_quality(access, request.GET.get("scope") or None)
    context = {
        "quality": quality,
        "checks": [check for check in quality.checks if check.has_figures],
        "orgs": access.scopes(Right.MANAGE).filter(kind=Scope.Kind.ORG).order_by("key")[:MOST_ORGS],
    }
    return render(request, "gate_quality/checks.html", context)


@page("GET")
def show_calibration(request: PageRequest) -> HttpResponse:
    org = get_managed_org(request.access, request.GET.get("scope", ""))
    suggestion = suggest_calibration(org)
    replay, held_out = suggestion.replay, suggestion.held_out
    tallies = (replay.live, replay.suggested, held_out.live, held_out.suggested)
    context = {
        "org": org,
        "live": Calibration.objects.standing_in(org.pk).select_related("applied_by").first(),
        "suggestion": suggestion,
        "thresholds": _build_threshold_rows(suggestion),
        "decided": replay.good + replay.bad,
        "held_out": held_out.good + held_out.bad,
        "tallies": [(label, [getattr(tally, name) for tally in tallies]) for name, label in TALLY_LABELS.items()],
        "lets_more_through": any(each.suggested.bad_undoubted > each.live.bad_undoubted for each in (replay, held_out)),
        "fewest_approvals": FEWEST_APPROVALS,
    }
    return render(request, "gate_quality/calibration.html", context)


@page("POST")
def apply(request: PageRequest) -> HttpResponse:
    applied = apply_calibration(read_form(Acceptance, request.POST), actor=request.user)
    messages.success(request, _("The calibration is in use for new candidates."))
    return redirect(reverse("calibration", query={"scope": applied.org.key}))


@page("POST")
def withdraw(request: PageRequest, calibration_id: UUID) -> HttpResponse:
    withdrawn = withdraw_calibration(calibration_id, actor=request.user)
    messages.success(request, _("The calibration was taken back."))
    return redirect(reverse("calibration", query={"scope": withdrawn.org.key}))


def _build_threshold_rows(suggestion: Suggestion) -> list[ThresholdRow]:
    both = (suggestion.live, suggestion.thresholds)
    return [
        ThresholdRow(label, *(_describe(thresholds, check) for thresholds in both))
        for check, (_gate, label) in CHECKS.items()
        if any(check in each.doubt_from or check in each.fail_from for each in both)
    ]


def _describe(thresholds: Thresholds, check: str) -> str:
    parts = []
    if doubt_from := thresholds.doubt_from.get(check):
        if doubt_from > SHIPPED_THRESHOLD:
            parts.append(_("Doubts less: from a score of %(score)s.") % {"score": f"{doubt_from:.0%}"})
        else:
            parts.append(_("Doubts more: from a score of %(score)s.") % {"score": f"{doubt_from:.0%}"})
    if fail_from := thresholds.fail_from.get(check):
        parts.append(_("Stops a candidate only from a score of %(score)s.") % {"score": f"{fail_from:.2%}"})
    return " ".join(parts) or _("As shipped")
