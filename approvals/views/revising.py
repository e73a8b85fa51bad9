"""What the buttons on a claim's page do."""

from functools import partial
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from approvals.candidates.explanations import explain_outcome
from approvals.claims import revisions
from approvals.claims.coexistence import let_coexist
from approvals.claims.inputs import Coexistence, Correction, Lowering, Retraction, Rewording
from approvals.claims.publication import publish_claim
from approvals.desk.news import list_lane_news
from approvals.intake import submission
from approvals.ladder.overturns import retract_claim
from approvals.models import Candidate
from approvals.verdicts.outcomes import WAITING, Outcome
from approvals.views.claim_forms import CorrectionForm, LoweringForm, RetractionForm, RewordingForm, ScopeChoiceForm
from memory.api.scopes import ScopeRef
from memory.views.base import PageRequest, page, read_form
from memory.views.forms import validate_form

PATIENCE_SECONDS = 10


@page("POST")
def confirm(request: PageRequest, claim_id: UUID) -> HttpResponse:
    return _open_new_version(request, revisions.confirm_claim(claim_id, actor=request.user), _("Confirmed."))


@page("POST")
def correct(request: PageRequest, claim_id: UUID) -> HttpResponse:
    form = validate_form(request, CorrectionForm).to_input(Correction)
    candidate = revisions.correct_claim(claim_id, form.text, wrong=form.wrong, actor=request.user)
    return _open_new_version(request, candidate, _("Corrected. Agents now use your words."))


@page("POST")
def reword(request: PageRequest, claim_id: UUID) -> HttpResponseBase:
    form = validate_form(request, RewordingForm).to_input(Rewording)
    candidate = revisions.reword_claim(claim_id, form.text, actor=request.user, despite_doubts=form.despite_doubts)
    if candidate.outcome != Outcome.WRITTEN:
        return _await_verdict(request, claim_id, candidate)
    for check in candidate.verdict.doubts:
        messages.warning(request, str(check.finding.message))
    return _open_new_version(request, candidate, _("Reworded. This is the new version, in your name."))


@page("POST")
def lower(request: PageRequest, claim_id: UUID) -> HttpResponse:
    form = validate_form(request, LoweringForm).to_input(Lowering)
    candidate = revisions.lower_claim(claim_id, form.confidence, actor=request.user)
    return _open_new_version(request, candidate, _("The confidence is lowered. This is the new version."))


@page("POST")
def narrow(request: PageRequest, claim_id: UUID) -> HttpResponse:
    candidate = revisions.narrow_claim(claim_id, _read_chosen_scope(request), actor=request.user)
    told = _("Now used only in %(scope)s.") % {"scope": candidate.scope.label}
    return _open_new_version(request, candidate, told)


@page("POST")
def publish(request: PageRequest, claim_id: UUID) -> HttpResponseBase:
    candidate = publish_claim(claim_id, _read_chosen_scope(request), actor=request.user)
    return _await_verdict(request, claim_id, candidate)


@page("POST")
def rule_coexistence(request: PageRequest, claim_id: UUID) -> HttpResponse:
    let_coexist(claim_id, read_form(Coexistence, request.POST).claim_id, actor=request.user)
    messages.success(request, _("Both memories are in use again."))
    return redirect("claim", claim_id)


@page("POST")
def retract(request: PageRequest, claim_id: UUID) -> HttpResponse:
    form, started = validate_form(request, RetractionForm).to_input(Retraction), timezone.now()
    retract_claim(claim_id, reason=form.reason, wrong=form.wrong, actor=request.user)
    messages.success(request, _("Retracted. The memory is no longer in use."))
    for line in list_lane_news(request.access, started):
        messages.warning(request, line.words)
    return redirect("claim", claim_id)


def _read_chosen_scope(request: PageRequest) -> str:
    return validate_form(request, ScopeChoiceForm).to_input(ScopeRef).scope


def _open_new_version(request: PageRequest, candidate: Candidate, told: str) -> HttpResponse:
    messages.success(request, told)
    return redirect("claim", candidate.claim_id)


def _await_verdict(request: PageRequest, claim_id: UUID, candidate: Candidate) -> HttpResponseBase:
    return submission.respond_when_judged(
        request, [candidate], PATIENCE_SECONDS, partial(_show_verdict, candidate, claim_id)
    )


def _show_verdict(candidate: Candidate, claim_id: UUID, request: PageRequest) -> HttpResponse:
    if candidate.outcome in (Outcome.PENDING, *WAITING):
        messages.success(
            request, _("Asked. A second reviewer of %(scope)s decides.") % {"scope": candidate.scope.label}
        )
    else:
        why = explain_outcome(request.access, candidate)
        messages.error(request, _("A check stopped your request. %(why)s") % {"why": why})
    return redirect("claim", claim_id)
