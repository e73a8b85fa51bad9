from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from approvals.models import Candidate
from audit import erasure
from audit.erasure.forgetting import (
    ErasureCounts,
    get_clearable_scope,
    plan_for_candidate,
    plan_for_claim,
    plan_for_scope,
)
from audit.erasure.preview import ErasurePreview
from memory.access import Right
from memory.core.errors import InvalidError
from memory.core.inputs import Input, Key
from memory.models import Claim, Evidence, Scope
from memory.views.base import PageRequest, page, read_form


class ScopeToClear(Input):
    scope: Key
    confirmation: Key = ""


class CitingClaim(Input):
    claim_id: UUID


@page("GET", "POST")
def forget_claim(request: PageRequest, claim_id: UUID) -> HttpResponse:
    scope = request.access.get(Claim.objects.all(), claim_id, Right.ERASE).scope
    if request.method == "POST":
        erasure.forget_claim(claim_id, actor=request.user)
        return _respond_forgotten(request, scope)
    preview = ErasurePreview.of(plan_for_claim(request.access, claim_id), request.access)
    return render(
        request, "memory/forget.html", {"preview": preview, "scope": scope, "back": _get_return_url(request, scope)}
    )


@page("GET", "POST")
def forget_candidate(request: PageRequest, candidate_id: UUID) -> HttpResponse:
    candidate = request.access.get(Candidate.objects.all(), candidate_id, Right.ERASE)
    if request.method == "POST":
        erasure.forget_candidate(candidate_id, actor=request.user)
        return _respond_forgotten(request, candidate.scope)
    context = {
        "preview": ErasurePreview.of(plan_for_candidate(request.access, candidate_id), request.access),
        "scope": candidate.scope,
        "proposed": candidate.text if request.access.may(Right.INSPECT, candidate.scope) else "",
        "back": _get_return_url(request, candidate.scope),
    }
    return render(request, "memory/forget.html", context)


@page("POST")
def delete_evidence(request: PageRequest, evidence_id: UUID) -> HttpResponse:
    request.access.get(Evidence.objects.all(), evidence_id, Right.ERASE)
    claim_id = read_form(CitingClaim, request.POST).claim_id
    erasure.delete_evidence(evidence_id, actor=request.user)
    messages.success(request, _("The evidence is erased."))
    return redirect("claim", claim_id)


@page("GET", "POST")
def clear_scope(request: PageRequest) -> HttpResponse:
    form = read_form(ScopeToClear, request.POST if request.method == "POST" else request.GET)
    scope = get_clearable_scope(request.access, form.scope)
    if request.method == "GET":
        plan = plan_for_scope(scope)
        context = {
            "scope": scope,
            "tally": ErasureCounts.of(plan),
            "weakened": len(ErasurePreview.of(plan, request.access).weakened),
            "back": _get_return_url(request, scope),
        }
        return render(request, "memory/clear.html", context)
    if form.confirmation.strip() != scope.key:
        raise InvalidError("confirmation", _("Type %(scope)s exactly. Nothing was erased.") % {"scope": scope.key})
    count = erasure.clear_scope(scope.key, actor=request.user).forgotten
    told = ngettext(
        "%(scope)s is cleared: %(count)s memory was forgotten.",
        "%(scope)s is cleared: %(count)s memories were forgotten.",
        count,
    )
    messages.success(request, told % {"scope": scope.label, "count": count})
    return redirect(_get_return_url(request, scope))


def _respond_forgotten(request: PageRequest, scope: Scope) -> HttpResponse:
    messages.success(request, _("The text is forgotten."))
    return redirect(_get_return_url(request, scope))


def _get_return_url(request: PageRequest, scope: Scope) -> str:
    """The name of a page that this person may open."""
    if request.access.owns(scope):
        return "my-memory"
    return "memory" if request.access.may(Right.READ, scope) else "scopes"
