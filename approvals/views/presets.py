"""Where a designer writes shared knowledge down."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from approvals.candidates.explanations import explain_outcome
from approvals.intake import submission
from approvals.intake.drafting import Sender
from approvals.intake.proposals import Proposal
from approvals.models import Candidate
from approvals.verdicts.outcomes import WAITING, Outcome
from approvals.views.revising import PATIENCE_SECONDS
from memory.access import PERSONAL_KINDS, Access, Right
from memory.core.errors import StaleError
from memory.models.vocabulary import ClaimType
from memory.scopes.tree import get_scope
from memory.views.base import PageRequest, page
from memory.views.forms import OpenChoiceField, PageForm, list_scope_choices, make_text_area, validate_form


class PresetForm(PageForm):
    text = forms.CharField(label=gettext_lazy("What agents should know"), max_length=2000, widget=make_text_area(3))
    mechanism = forms.CharField(label=gettext_lazy("Why it is so (optional)"), max_length=2000, required=False)
    scope = OpenChoiceField(label=gettext_lazy("Scope"))
    type = forms.ChoiceField(label=gettext_lazy("Type"), choices=ClaimType)

    def __init__(self, *args: Any, access: Access, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        scopes = access.scopes(Right.PRESET).active().exclude(kind__in=PERSONAL_KINDS).order_by("-kind", "key")
        self.set_choices("scope", list_scope_choices(scopes))


@page("GET", "POST")
def preset_memory(request: PageRequest) -> HttpResponseBase:
    request.access.require_anywhere(Right.PRESET)
    if request.method == "POST":
        return _submit(request)
    form = PresetForm(access=request.access, initial={"scope": request.GET.get("scope")})
    return render(request, "memory/preset.html", {"form": form})


def _submit(request: PageRequest) -> HttpResponseBase:
    proposal = validate_form(request, PresetForm, access=request.access).to_input(Proposal)
    get_scope(request.access, proposal.scope, Right.PRESET)
    candidate = submission.submit(proposal, Sender(request.user, Candidate.Entrance.PAGE))
    return submission.respond_when_judged(request, [candidate], PATIENCE_SECONDS, partial(_show_verdict, candidate))


def _show_verdict(candidate: Candidate, request: PageRequest) -> HttpResponse:
    told = explain_outcome(request.access, candidate)
    if candidate.outcome == Outcome.WRITTEN:
        messages.success(request, told)
        return redirect("claim", candidate.claim_id)
    if candidate.outcome not in (Outcome.PENDING, *WAITING):
        raise StaleError(told)  # the form keeps the words, to be bettered
    if candidate.outcome == Outcome.CONFLICT:
        told = " ".join([told, _("Waiting for a reviewer.")])
    messages.success(request, told)
    return redirect("preset")
