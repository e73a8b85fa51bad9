"""The first admin's page, and the forms of the set-up guide on Home."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from approvals.intake.submission import respond_when_judged
from harocue_site import first_run
from harocue_site.first_run import Progress, SetupStep
from harocue_site.views.signing_in import sign_in
from memory.access import Access, Right
from memory.accounts.lifecycle import FirstAdmin, create_first_admin
from memory.core.errors import NotFoundError, StaleError
from memory.views.access.forms import NAME_INPUT, WITH_PEOPLE, AddressForm, PasswordForm
from memory.views.base import PageRequest, page
from memory.views.forms import PageForm, make_text_area, validate_form

VERDICT_SECONDS = 10
TITLES = {
    SetupStep.ACCOUNT: _("Create your account"),
    SetupStep.WORKSPACE: _("Name your organization, project and agent"),
    SetupStep.PROPOSE: _("Have the agent propose a memory"),
    SetupStep.APPROVE: _("Approve the candidate"),
    SetupStep.RECALL: _("Have the agent recall the memory"),
}


class FirstAdminForm(PasswordForm, AddressForm):
    name = forms.CharField(
        label=_("Your name"),
        max_length=150,
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none", "autofocus": True}),
        help_text=_("You sign in with it. Use no spaces."),
    )

    field_order = ["name", "email"]


class WorkspaceForm(PageForm):
    org = forms.CharField(label=_("Organization"), max_length=100, help_text=_("Your company or team."))
    project = forms.CharField(label=_("Project"), max_length=100, help_text=_("Each project has its own memories."))
    agent = forms.CharField(
        label=_("Agent"),
        max_length=150,
        initial="assistant",
        widget=NAME_INPUT,
        help_text=_("The account of the AI program that will remember things."),
    )
    with_people = forms.BooleanField(label=WITH_PEOPLE, required=False)
    will_review = forms.BooleanField(label=_("I will review what the agent proposes"), initial=True, required=False)

    def __init__(self, *args: Any, progress: Progress, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # An org that exists already may hold people's memories, which nobody should gain by default.
        self.initial["with_people"] = progress.org is None
        for name in ("org", "project"):
            if getattr(progress, name):
                del self.fields[name]


class FirstCandidateForm(PageForm):
    text = forms.CharField(
        label=_("What a user told the agent"),
        max_length=2000,
        widget=make_text_area(),
        initial=_("Release notes always list breaking changes first."),
    )


class FirstRecallForm(PageForm):
    query = forms.CharField(
        label=_("What the agent asks"), max_length=2000, initial=_("How should I write the release notes?")
    )


def build_guide_context(access: Access) -> dict[str, Any] | None:
    progress = first_run.find_progress(access)
    if progress is None:
        return None
    project = progress.project
    return {
        "progress": progress,
        "titles": TITLES,
        "workspace_form": WorkspaceForm(progress=progress),
        "candidate_form": FirstCandidateForm(),
        "recall_form": FirstRecallForm(),
        "may_review": project is not None and access.may(Right.DECIDE, project),
        "may_read": project is not None and access.may(Right.READ, project),
    }


@never_cache
@require_http_methods(["GET", "POST"])
def make_first_admin(request: HttpRequest, code: str) -> HttpResponse:
    if not first_run.is_setup_open(code):
        return render(request, "setup/first_admin.html", status=404)
    if request.method == "GET":
        return render(request, "setup/first_admin.html", {"form": FirstAdminForm()})
    sign_in(request, create_first_admin(validate_form(request, FirstAdminForm).to_input(FirstAdmin)), "setup")
    return redirect("home")


@page("POST")
def make_workspace(request: PageRequest) -> HttpResponse:
    progress = _get_progress(request.access, SetupStep.WORKSPACE)
    typed = validate_form(request, WorkspaceForm, progress=progress).cleaned_data
    first_run.create_workspace(
        progress, typed, will_review=typed["will_review"], with_people=typed["with_people"], actor=request.user
    )
    return redirect("home")


@page("POST")
def send_first_candidate(request: PageRequest) -> HttpResponseBase:
    progress = _get_progress(request.access, SetupStep.PROPOSE)
    text = validate_form(request, FirstCandidateForm).cleaned_data["text"]
    candidate = first_run.propose_as_agent(progress, text, actor=request.user)
    return respond_when_judged(request, [candidate], VERDICT_SECONDS, lambda _request: redirect("home"))


@page("POST")
def make_first_recall(request: PageRequest) -> HttpResponse:
    progress = _get_progress(request.access, SetupStep.RECALL)
    query = validate_form(request, FirstRecallForm).cleaned_data["query"]
    claims = first_run.recall_as_agent(progress, query, actor=request.user)
    return render(request, "setup/recalled.html", {"progress": progress, "query": query, "claims": claims})


def _get_progress(access: Access, step: SetupStep) -> Progress:
    progress = first_run.find_progress(access)
    if progress is None:
        raise NotFoundError
    if progress.step != step:
        raise StaleError(str(_("The guide is at another step now. Reload the page.")))
    return progress
