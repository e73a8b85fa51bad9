"""Try the gates: type a memory and its evidence, and see every check."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from approvals.candidates.explanations import explain_outcome, list_visible_checks
from approvals.intake import submission
from approvals.intake.drafting import Sender
from approvals.intake.proposals import Proposal, ReportedEvidence
from approvals.models import Candidate
from memory.access import Access
from memory.models import Evidence, Scope
from memory.models.vocabulary import ClaimType, Grade
from memory.views.base import PageRequest, page
from memory.views.forms import OpenChoiceField, PageForm, list_scope_choices, make_text_area, validate_form

MOST_SCOPES = 200


class TrialForm(PageForm):
    text = forms.CharField(
        label=_("What the agent wants to remember"),
        max_length=2000,
        widget=make_text_area(3, autofocus=True, placeholder=_("Receipts are kept for 90 days.")),
    )
    source = forms.CharField(
        label=_("Evidence"),
        required=False,
        widget=make_text_area(6, placeholder=_("We keep receipts for thirty days, then delete them.")),
        help_text=_("What was said or seen. If you leave it empty, the text above is its own evidence."),
    )
    scope = OpenChoiceField(label=_("Scope"))
    origin = forms.ChoiceField(label=_("Whose words"), choices=Evidence.Origin)
    kind = forms.ChoiceField(label=_("Kind of evidence"), choices=Evidence.Kind, initial=Evidence.Kind.CONVERSATION)
    type = forms.ChoiceField(label=_("Type"), choices=ClaimType)
    grade = forms.ChoiceField(label=_("How the agent knows"), choices=Grade, required=False)

    def __init__(self, *args: Any, access: Access, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        shared = access.scopes(*submission.MAY_TRY).active().filter(kind__in=[Scope.Kind.PROJECT, Scope.Kind.ORG])
        scopes = [*shared.order_by("-kind", "key")[:MOST_SCOPES], *access.account.owned_scopes.all()]
        self.set_choices("scope", list_scope_choices(scopes))

    def to_proposal(self) -> Proposal:
        source = (self.cleaned_data["source"] or self.cleaned_data["text"]).replace("\r\n", "\n")
        return self.to_input(Proposal, evidence=[self.to_input(ReportedEvidence, text=source, source_id="tried")])


@page("GET", "POST")
def try_the_gates(request: PageRequest) -> HttpResponse:
    access = request.access
    access.require_anywhere(*submission.MAY_TRY)
    if request.method == "POST":
        proposal = validate_form(request, TrialForm, access=access).to_proposal()
        candidate = submission.try_out(proposal, Sender(request.user, Candidate.Entrance.PAGE)).candidate
        verdict = {
            "candidate": candidate,
            "checks": list_visible_checks(access, candidate),
            "message": explain_outcome(access, candidate),
        }
        return render(request, "trying/verdict.html", verdict)
    form = TrialForm(access=access, initial={"scope": request.GET.get("scope")})
    return render(request, "trying/try.html", {"form": form})
