from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from memory.scopes.browsing import chosen_scope, tree
from memory.scopes.policy import Policy, Setting, change_policy, settings_of
from memory.views.access.returning import done, scope_url
from memory.views.base import PageRequest, page

YES_OR_NO = {True: _("Yes"), False: _("No")}


@dataclass(frozen=True)
class Wording:
    label: StrOrPromise
    help: StrOrPromise
    choices: Mapping[Any, StrOrPromise] | None = None


SECTIONS = {
    _("The gates"): {
        "min_observations": Wording(_("Observations needed"), _("An observed habit waits for this many sources.")),
        "external_facts": Wording(
            _("Facts from outside"),
            _("What rests only on a web page, a mail or other third-party text."),
            {"refuse": _("Refuse"), "review": _("Send to review")},
        ),
        "send_to_llm": Wording(
            _("Send text to the LLM"),
            _("Lets chats and candidates go, with secrets masked, to the LLM that this server is set up with."),
            YES_OR_NO,
        ),
    },
    _("Review and upkeep"): {
        "second_review_rate": Wording(_("Second-review rate"), _("The share that is decided twice, from 0 to 1.")),
        "auto_narrow": Wording(
            _("Narrow unasked"), _("Moves an org claim to the one project that has used it for 90 days."), YES_OR_NO
        ),
        "time_zone": Wording(_("Time zone"), _("For the scorecard's months and the digest, such as Asia/Shanghai.")),
    },
    # Last, so that the replay of its thresholds stands right below it.
    _("The ladder"): {
        "automatic_writes": Wording(_("Automatic writes"), _("No puts every lane here back under review."), YES_OR_NO),
        "promote_after": Wording(_("Clean approvals to promote"), _("A lane earns automatic writes with this streak.")),
        "spot_check_rate": Wording(_("Spot-check rate"), _("The share of automatic writes checked, from 0 to 1.")),
        "max_flawed_rate": Wording(_("Highest flawed rate"), _("A larger share of flawed spot checks demotes a lane.")),
        "require_recorded_evidence": Wording(
            _("Recorded evidence only"), _("Self-reported evidence always goes to a person."), YES_OR_NO
        ),
    },
}


@page("GET", "POST")
def policy(request: PageRequest) -> HttpResponse:
    scope = chosen_scope(request.access, request.GET.get("scope"))
    if request.method == "POST":
        sent = {
            name: request.POST.get(name, "").strip() or None for name in Policy.model_fields if name in request.POST
        }
        change_policy(scope.key, sent, actor=request.user)
        return done(request, gettext("The policy is saved."), scope_url(scope.key, "policy"))
    settings = {setting.name: setting for setting in settings_of(scope)}
    sections = {
        heading: [_row(settings[name], wording) for name, wording in fields.items()]
        for heading, fields in SECTIONS.items()
    }
    context = {"scope": scope, "tree": tree(request.access, scope), "sections": sections}
    return render(request, "access/policy.html", context)


def _row(setting: Setting, wording: Wording) -> dict[str, Any]:
    inherited = wording.choices[setting.inherited] if wording.choices else str(setting.inherited)
    return {"setting": setting, "wording": wording, "inherited": inherited}
