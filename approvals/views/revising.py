"""The forms on a claim's page."""

from functools import partial
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from approvals.candidates.explanations import message_for
from approvals.claims import revisions
from approvals.claims.coexistence import let_coexist
from approvals.claims.inputs import Coexistence, Correction, Lowering, Retraction, Rewording
from approvals.claims.publication import publish_claim
from approvals.intake import submission
from approvals.ladder.overturns import retract_claim
from approvals.models import Candidate
from approvals.verdicts.outcomes import WAITING, Outcome
from memory.api.scopes import ScopeRef
from memory.views.base import PageRequest, page, read_form

PATIENCE_SECONDS = 10


@page("POST")
def confirm(request: PageRequest, claim_id: UUID) -> HttpResponse:
    return _revised(request, revisions.confirm_claim(claim_id, actor=request.user), _("Confirmed."))


@page("POST")
def correct(request: PageRequest, claim_id: UUID) -> HttpResponse:
    form = read_form(Correction, request.POST)
    candidate = revisions.correct_claim(claim_id, form.text, wrong=form.wrong, actor=request.user)
    return _revised(request, candidate, _("Corrected. Agents are now served your words."))


@page("POST")
def reword(request: PageRequest, claim_id: UUID) -> HttpResponseBase:
    candidate = revisions.reword_claim(claim_id, read_form(Rewording, request.POST).text, actor=request.user)
    if candidate.outcome != Outcome.WRITTEN:
        return _asked(request, claim_id, candidate)
    return _revised(request, candidate, _("Reworded. This is the new version."))


@page("POST")
def lower(request: PageRequest, claim_id: UUID) -> HttpResponse:
    candidate = revisions.lower_claim(claim_id, read_form(Lowering, request.POST).confidence, actor=request.user)
    return _revised(request, candidate, _("Its confidence is lowered. This is the new version."))


@page("POST")
def narrow(request: PageRequest, claim_id: UUID) -> HttpResponse:
    candidate = revisions.narrow_claim(claim_id, read_form(ScopeRef, request.POST).scope, actor=request.user)
    return _revised(request, candidate, _("It is now served only in %(scope)s.") % {"scope": candidate.scope.key})


@page("POST")
def publish(request: PageRequest, claim_id: UUID) -> HttpResponseBase:
    candidate = publish_claim(claim_id, read_form(ScopeRef, request.POST).scope, actor=request.user)
    return _asked(request, claim_id, candidate)


@page("POST")
def coexist(request: PageRequest, claim_id: UUID) -> HttpResponse:
    let_coexist(claim_id, read_form(Coexistence, request.POST).claim_id, actor=request.user)
    messages.success(request, _("Both are held true."))
    return redirect("claim", claim_id)


@page("POST")
def retract(request: PageRequest, claim_id: UUID) -> HttpResponse:
    form = read_form(Retraction, request.POST)
    retract_claim(claim_id, reason=form.reason, wrong=form.wrong, actor=request.user)
    messages.success(request, _("Retracted. It is no longer served."))
    return redirect("claim", claim_id)


def _revised(request: PageRequest, candidate: Candidate, told: str) -> HttpResponse:
    messages.success(request, told)
    return redirect("my-memory") if "from_my_memory" in request.POST else redirect("claim", candidate.claim_id)


def _asked(request: PageRequest, claim_id: UUID, candidate: Candidate) -> HttpResponseBase:
    return submission.respond_when_judged(
        request, [candidate], PATIENCE_SECONDS, partial(_show_verdict, candidate, claim_id)
    )


def _show_verdict(candidate: Candidate, claim_id: UUID, request: PageRequest) -> HttpResponse:
    if candidate.outcome in (Outcome.PENDING, *WAITING):
        messages.success(request, _("Asked. A second reviewer of %(scope)s decides.") % {"scope": candidate.scope.key})
    else:
        why = message_for(request.access, candidate)
        messages.error(request, _("The gates did not pass it on. %(why)s") % {"why": why})
    return redirect("claim", claim_id)
