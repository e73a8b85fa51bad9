from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from approvals.models import Rule
from audit.incidents.learning import RuleDraft, TriedRuleDraft, adopt_rule, try_rule
from audit.incidents.safeguards import RuleFilter, find_rules, find_suspended_writers, lift_rule, read_rule_values
from audit.incidents.visibility import IncidentFilter, find_incidents
from audit.views.incident_forms import RuleForm
from memory.access import Right
from memory.accounts.suspension import Suspension, set_suspension
from memory.core.paging import fetch_page
from memory.scopes.tree import get_home_scope
from memory.views.base import PageRequest, page, read_form
from memory.views.forms import validate_form


@page("GET")
def show_safeguards(request: PageRequest) -> HttpResponse:
    access = request.access
    access.require_anywhere(Right.MANAGE, Right.AUDIT)
    wanted = read_form(RuleFilter, request.GET)
    found = fetch_page(find_rules(access, wanted), request.GET.get("cursor"), newest_first=True)
    words = read_rule_values(access, found.items)
    causes = find_incidents(access, IncidentFilter()).in_bulk({rule.cause_id for rule in found.items})
    writers = find_suspended_writers(access).select_related("org").order_by("name")
    context = {
        "page": found,
        "wanted": wanted,
        "kinds": Rule.Kind,
        "rules": [
            (rule, words[rule.pk], causes.get(rule.cause_id), access.may(Right.MANAGE, rule.scope))
            for rule in found.items
        ],
        "writers": [(writer, access.may(Right.MANAGE, get_home_scope(writer))) for writer in writers],
    }
    return render(request, "incidents/safeguards.html", context)


@page("POST")
def preview_rule(request: PageRequest, incident_id: UUID) -> HttpResponse:
    lesson = validate_form(request, RuleForm).to_input(RuleDraft)
    context = {"trial": try_rule(incident_id, lesson, actor=request.user), "lesson": lesson, "incident_id": incident_id}
    return render(request, "incidents/parts/trial.html", context)


@page("POST")
def submit_rule(request: PageRequest, incident_id: UUID) -> HttpResponse:
    adopt_rule(incident_id, read_form(TriedRuleDraft, request.POST), actor=request.user)
    messages.success(request, _("The rule is in force."))
    return redirect("incident", incident_id)


@page("POST")
def lift(request: PageRequest, rule_id: UUID) -> HttpResponse:
    lift_rule(rule_id, actor=request.user)
    messages.success(request, _("Lifted. The gates no longer apply it."))
    return redirect("safeguards")


@page("POST")
def reinstate(request: PageRequest, name: str) -> HttpResponse:
    writer = set_suspension(name, Suspension(suspended=False), actor=request.user)
    messages.success(request, _("%(writer)s is reinstated, and its held candidates wait again.") % {"writer": writer})
    return redirect("safeguards")
