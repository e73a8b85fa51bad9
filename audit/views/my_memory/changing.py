"""What the page's buttons do."""

from functools import partial
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from approvals.candidates.explanations import explain_outcome
from approvals.claims import revisions
from approvals.claims.inputs import Correction, RemovalAnswer
from approvals.claims.removals import get_removal_request
from approvals.intake import submission
from approvals.intake.drafting import Sender
from approvals.intake.proposals import Proposal
from approvals.models import Action, Candidate, RemovalRequest
from approvals.review.decisions import decide
from approvals.review.inputs import Ruling
from approvals.verdicts.outcomes import Outcome
from approvals.views.claim_forms import CorrectionForm
from approvals.views.revising import PATIENCE_SECONDS
from audit import erasure
from audit.erasure.forgetting import plan_for_candidate, plan_for_claim
from audit.erasure.people import settle_removal_request
from audit.erasure.preview import ErasurePreview
from audit.views.my_memory.visitors import OwnerRequest, list_owned_scopes, owner_page
from memory.access import Access, Right
from memory.core.errors import ForbiddenError, InvalidError
from memory.exports import ExportRequest, export_memory
from memory.models import Claim, Scope
from memory.models.vocabulary import ClaimType
from memory.views.base import read_form
from memory.views.forms import PageForm, validate_form


class OwnMemoryForm(PageForm):
    scope = forms.CharField(widget=forms.HiddenInput)
    text = forms.CharField(
        label=gettext_lazy("Add something to remember"),
        max_length=2000,
        widget=forms.TextInput({"autocomplete": "off", "placeholder": gettext_lazy("I prefer short answers.")}),
    )


@owner_page("POST")
def add(request: OwnerRequest) -> HttpResponseBase:
    form = validate_form(request, OwnMemoryForm)
    scope = _get_own_scope(request, form.cleaned_data["scope"])
    sender = Sender(request.access.account, Candidate.Entrance.PAGE, request.link.token if request.link else None)
    candidate = submission.submit(form.to_input(Proposal, scope=scope.key, type=ClaimType.FACT), sender)
    respond = partial(_show_verdict, candidate, request.access)
    return submission.respond_when_judged(request, [candidate], PATIENCE_SECONDS, respond)


@owner_page("POST")
def answer_proposal(request: OwnerRequest, candidate_id: UUID) -> HttpResponse:
    scope = _get_own_scope(request, request.access.get(Candidate.objects.all(), candidate_id, Right.DECIDE).scope.key)
    ruling = read_form(Ruling, request.POST)
    if ruling.action == Action.REJECT:
        ruling.reason = _("Its owner does not want it remembered.")
    decide(candidate_id, ruling, actor=request.access.account)
    return _respond_done(request, scope, _("Declined.") if ruling.action == Action.REJECT else _("Remembered."))


@owner_page("POST")
def answer_removal(request: OwnerRequest, request_id: UUID) -> HttpResponse:
    answer = read_form(RemovalAnswer, request.POST).answer
    scope = _get_own_scope(request, get_removal_request(request.access, request_id).claim.scope.key)
    settle_removal_request(request_id, answer, actor=request.access.account)
    return _respond_done(request, scope, _("Kept.") if answer == RemovalRequest.Answer.KEEP else _("Forgotten."))


@owner_page("POST")
def confirm(request: OwnerRequest, claim_id: UUID) -> HttpResponse:
    return _respond_done(
        request, revisions.confirm_claim(claim_id, actor=request.access.account).scope, _("Confirmed.")
    )


@owner_page("POST")
def correct(request: OwnerRequest, claim_id: UUID) -> HttpResponse:
    change = validate_form(request, CorrectionForm).to_input(Correction)
    candidate = revisions.correct_claim(claim_id, change.text, wrong=change.wrong, actor=request.access.account)
    return _respond_done(request, candidate.scope, _("Corrected."))


@owner_page("GET", "POST")
def forget(request: OwnerRequest, claim_id: UUID) -> HttpResponse:
    access = request.access
    scope = _get_own_scope(request, access.get(Claim.objects.all(), claim_id, Right.ERASE).scope.key)
    if request.method == "GET":
        return _show_preview(request, ErasurePreview.of(plan_for_claim(access, claim_id), access))
    erasure.forget_claim(claim_id, actor=access.account)
    return _respond_done(request, scope, _("Forgotten."))


@owner_page("GET", "POST")
def forget_proposal(request: OwnerRequest, candidate_id: UUID) -> HttpResponse:
    access = request.access
    candidate = access.get(Candidate.objects.all(), candidate_id, Right.ERASE)
    scope = _get_own_scope(request, candidate.scope.key)
    if request.method == "GET":
        return _show_preview(
            request, ErasurePreview.of(plan_for_candidate(access, candidate_id), access), candidate.text
        )
    erasure.forget_candidate(candidate_id, actor=access.account)
    return _respond_done(request, scope, _("Forgotten."))


@owner_page("POST")
def forget_everything(request: OwnerRequest) -> HttpResponse:
    scope = _get_own_scope(request, request.POST.get("scope", ""))
    if not request.POST.get("understood"):
        raise InvalidError("understood", _("Tick this box to go on."))
    erasure.clear_scope(scope.key, actor=request.access.account)
    return _respond_done(request, scope, _("Everything is forgotten."))


@owner_page("GET")
def export(request: OwnerRequest) -> StreamingHttpResponse:
    wanted = read_form(ExportRequest, request.GET)
    _get_own_scope(request, wanted.scope)
    return export_memory(wanted, actor=request.access.account).as_download()


def _get_own_scope(request: OwnerRequest, key: str) -> Scope:
    """Each form names its scope, so one that was opened by another person's link changes nothing."""
    scope = next((each for each in list_owned_scopes(request.access) if each.key == key), None)
    if scope is None:
        raise ForbiddenError(_("This is not your memory. Reload the page."))
    return scope


def _show_verdict(candidate: Candidate, access: Access, request: HttpRequest) -> HttpResponse:
    told = {
        Outcome.WRITTEN: _("Remembered."),
        Outcome.PENDING: _("Saved. It will be used once it has been compared with your other memories."),
        Outcome.CONFLICT: _("That conflicts with another memory. Say below which one is right."),
    }
    if candidate.outcome not in told:
        raise InvalidError("text", explain_outcome(access, candidate))
    return _respond_done(request, candidate.scope, told[Outcome(candidate.outcome)])


def _show_preview(request: OwnerRequest, preview: ErasurePreview, proposed: str = "") -> HttpResponse:
    return render(request, "memory/forget.html", {"preview": preview, "proposed": proposed, "back": "my-memory"})


def _respond_done(request: HttpRequest, scope: Scope, told: str) -> HttpResponse:
    """Only an account can own several scopes, and needs the one that it was at named."""
    messages.success(request, told)
    return redirect(reverse("my-memory") + (f"?{urlencode({'scope': scope.key})}" if scope.owner_id else ""))
