from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from memory.models import Scope
from memory.scopes.browsing import build_tree, find_overrides, get_managed_scope
from memory.scopes.policy import Policy, Setting, change_policy, list_settings
from memory.views.access.returning import build_scope_url, redirect_with_message
from memory.views.base import PageRequest, page
from memory.views.forms import PageForm, PercentField, SuggestingInput, validate_form

YES_OR_NO = {True: _("Yes"), False: _("No")}
PERSONAL_DATA_RULES = {"allow": _("Allow"), "review": _("Send to review"), "refuse": _("Refuse")}


@dataclass(frozen=True)
class Wording:
    label: StrOrPromise
    help: StrOrPromise
    choices: Mapping[Any, StrOrPromise] | None = None


SECTIONS = {
    _("The gates"): {
        "min_observations": Wording(
            _("Observations needed"), _("A habit that an agent noticed must be seen in this many separate sources.")
        ),
        "external_facts": Wording(
            _("Facts from outside"),
            _("What to do with a fact whose only evidence is a web page, an e-mail or other outside text."),
            {"refuse": _("Refuse"), "review": _("Send to review")},
        ),
        "send_to_llm": Wording(
            _("Send text to the LLM"),
            _("Lets chats and candidates go, with secrets masked, to the LLM that this server is set up with."),
            YES_OR_NO,
        ),
    },
    _("Personal data"): {
        "contact_data": Wording(
            _("Contact details"),
            _(
                "A person's address, phone number or e-mail address. Allow holds only in their own scope; "
                "in a shared one, a reviewer decides."
            ),
            PERSONAL_DATA_RULES,
        ),
        "special_data": Wording(
            _("Sensitive personal data"),
            _("A person's health, sexuality, religion, politics or criminal record."),
            PERSONAL_DATA_RULES,
        ),
        "retention_days": Wording(
            _("Days to keep unused personal memory"),
            _("Counted from when an agent last recalled it, or the person last said it. 0 keeps it for ever."),
        ),
        "retention_action": Wording(
            _("After those days"),
            _("An expired memory goes out of use, and its text is kept. A forgotten one is erased for good."),
            {"expire": _("Expire it"), "forget": _("Forget it")},
        ),
    },
    _("Review and upkeep"): {
        "second_review_rate": Wording(
            _("Second reviews"), _("The share of decisions that a second reviewer also gets, to measure agreement.")
        ),
        "auto_narrow": Wording(
            _("Narrow automatically"),
            _("Move an organization's memory to a project when no other has recalled it for 90 days."),
            YES_OR_NO,
        ),
        "time_zone": Wording(_("Time zone"), _("For the scorecard's months and the digest, such as Asia/Shanghai.")),
    },
    # Last, so that the replay of its thresholds stands right below it.
    _("The ladder"): {
        "automatic_writes": Wording(
            _("Automatic approval"),
            _("Let trusted agents skip review. With No, a person sees every candidate."),
            YES_OR_NO,
        ),
        "promote_after": Wording(
            _("Approvals needed for trust"), _("After this many unedited approvals in a row, a lane skips review.")
        ),
        "spot_check_rate": Wording(
            _("Spot checks"), _("The share of automatic approvals that a person checks afterwards.")
        ),
        "max_flawed_rate": Wording(
            _("Highest share of flawed spot checks"),
            _("If more of a lane's spot checks find a flaw, it goes back to review."),
        ),
        "require_recorded_evidence": Wording(
            _("Recorded evidence only"),
            _("A candidate goes to a person unless your application recorded its evidence."),
            YES_OR_NO,
        ),
    },
}


WORDINGS = {name: wording for section in SECTIONS.values() for name, wording in section.items()}


class PolicyForm(PageForm):
    """A scope's own values. Each field carries the value that the page showed, so that only changes are saved."""

    def __init__(self, *args: Any, scope: Scope, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.settings = {setting.name: setting for setting in list_settings(scope)}
        self.fields = {name: _make_field(self.settings[name]) for name in WORDINGS}

    @property
    def changes(self) -> dict[str, Any]:
        """The fields that this admin changed. None goes back to the inherited value."""
        return {name: None if self.cleaned_data[name] == "" else self.cleaned_data[name] for name in self.changed_data}


@page("GET", "POST")
def edit_policy(request: PageRequest) -> HttpResponse:
    scope = get_managed_scope(request.access, request.GET.get("scope"))
    if request.method == "POST":
        change_policy(scope.key, validate_form(request, PolicyForm, scope=scope).changes, actor=request.user)
        return redirect_with_message(request, gettext("The policy is saved."), build_scope_url(scope.key, "policy"))
    form, overrides = PolicyForm(scope=scope), find_overrides(scope)
    rows = {
        name: {
            "field": form[name],
            "setting": setting,
            "inherited": _format_value(name, setting.inherited),
            "overrides": [(below, _format_value(name, below.policy[name])) for below in overrides[name]],
        }
        for name, setting in form.settings.items()
        if name in WORDINGS
    }
    sections = {heading: [rows[name] for name in names] for heading, names in SECTIONS.items()}
    context = {"scope": scope, "tree": build_tree(request.access, scope), "sections": sections}
    return render(request, "access/policy.html", context)


def _make_field(setting: Setting) -> forms.Field:
    wording, declared = WORDINGS[setting.name], Policy.model_fields[setting.name]
    inherited = _format_value(setting.name, setting.inherited)
    common: dict[str, Any] = {"label": wording.label, "help_text": wording.help, "initial": setting.own}
    common |= {"required": False, "show_hidden_initial": True}
    if wording.choices:
        inherit = ("", gettext("Inherit (%(value)s)") % {"value": inherited})
        return forms.ChoiceField(choices=[inherit, *wording.choices.items()], **common)
    field: forms.Field
    if declared.annotation is float:
        field = PercentField(**common)
    elif declared.annotation is int:
        field = forms.IntegerField(**common)
    else:
        zones = sorted(available_timezones()) if setting.name == "time_zone" else []
        field = forms.CharField(widget=SuggestingInput((zone, "") for zone in zones), **common)
    field.widget.attrs["placeholder"] = inherited.removesuffix("%")
    return field


def _format_value(name: str, value: Any) -> str:
    if choices := WORDINGS[name].choices:
        return str(choices[value])
    return f"{value * 100:.10g}%" if Policy.model_fields[name].annotation is float else str(value)
