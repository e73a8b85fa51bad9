"""People and agents, as their admins see them."""

from itertools import product

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from memory.access import Right
from memory.accounts.credentials import TokenTerms, issue_token, reset_credentials
from memory.accounts.custody import get_managed_account, governs, list_visible_holdings
from memory.accounts.grants import Grant, grant_role
from memory.accounts.groups import find_known_groups
from memory.accounts.invitations import find_open_invitations, invite
from memory.accounts.lifecycle import AccountFilter, NewAccount, NewAddress, add_account, find_accounts
from memory.accounts.suspension import Suspension, set_suspension
from memory.core.errors import InvalidError
from memory.core.paging import fetch_page
from memory.models import Account, Invitation, Role
from memory.notices.mail import build_invitation_url
from memory.scopes.role_holders import map_holdings
from memory.scopes.tree import make_personal_key, make_users_key
from memory.views.access.forms import AccountFilters, AddressForm, AgentForm, GrantForm, PersonForm, SuspensionForm
from memory.views.access.returning import get_next_url, redirect_with_message
from memory.views.access.tokens import build_token_context, show_token
from memory.views.base import PageRequest, page
from memory.views.forms import validate_form


@page("GET")
def list_accounts(request: PageRequest) -> HttpResponse:
    access, key, filters = request.access, request.GET.get("scope"), validate_form(request, AccountFilters)
    accounts = find_accounts(access, filters.to_input(AccountFilter, scope=key))
    found = fetch_page(accounts, request.GET.get("cursor"), newest_first=True)
    held = map_holdings(found.items)
    context = {
        "page": found,
        "rows": [
            (each, sorted({one.role for one in held[each.pk] if access.may(Right.MANAGE, one.scope)}))
            for each in found.items
        ],
        "filters": filters,
        "person_form": PersonForm(access=access, near=key),
        "agent_form": AgentForm(access=access, near=key),
    }
    return render(request, "access/accounts.html", context)


@page("GET")
def show_account(request: PageRequest, name: str) -> HttpResponse:
    access = request.access
    shown = get_managed_account(access, name)
    context = {
        "account": shown,
        "is_governed": governs(access, shown),
        "may_issue": not shown.is_person or shown == request.user,
        "holdings": list_visible_holdings(access, shown),
        "groups": find_known_groups(access).filter(group__user=shown).order_by("name"),
        "invitation": find_open_invitations().filter(account=shown).first(),
        "grant_form": GrantForm.for_holder(access, shown),
        "address_form": AddressForm(initial={"email": shown.email}),
        "suspension_form": SuspensionForm(),
    }
    return render(request, "access/account.html", context | build_token_context(shown))


@page("POST")
@transaction.atomic
def add_person(request: PageRequest) -> HttpResponse:
    form = validate_form(request, PersonForm, access=request.access)
    typed, new = form.cleaned_data, form.to_input(NewAccount, kind=Account.Kind.PERSON)
    if typed["with_scope"] and new.org.startswith("org:"):
        new.owns = make_personal_key(new.org, new.name)
    person = add_account(new, actor=request.user)
    if typed["role"]:
        grant_role(form.to_input(Grant, account=person.name, scope=typed["scope"] or new.org), actor=request.user)
    return _show_link(request, invite(person.name, NewAddress(), actor=request.user, is_new=True))


@page("POST")
@transaction.atomic
def add_agent(request: PageRequest) -> HttpResponse:
    form = validate_form(request, AgentForm, access=request.access)
    agent = add_account(form.to_input(NewAccount, kind=Account.Kind.AGENT), actor=request.user)
    keys = [form.cleaned_data["scope"]] if form.cleaned_data["scope"] else []
    if form.cleaned_data["with_people"]:
        if agent.org is None:
            raise InvalidError("with_people", _("For this, the agent must belong to one organization."))
        keys.append(make_users_key(agent.org.key))
    for key, role in product(keys, [Role.PROPOSER, Role.READER]):
        grant_role(form.to_input(Grant, account=agent.name, role=role, scope=key), actor=request.user)
    return show_token(request, issue_token(agent.name, form.to_input(TokenTerms), actor=request.user))


@page("POST")
def make_link(request: PageRequest, name: str) -> HttpResponse:
    address = validate_form(request, AddressForm).to_input(NewAddress)
    return _show_link(request, invite(name, address, actor=request.user))


@page("POST")
def suspend_or_reinstate(request: PageRequest, name: str) -> HttpResponse:
    wanted = validate_form(request, SuspensionForm).to_input(Suspension, suspended=request.POST.get("suspended"))
    changed = set_suspension(name, wanted, actor=request.user)
    message = _("The account is reinstated.") if changed.is_active else _("The account is suspended.")
    return redirect_with_message(request, message, reverse("account", args=[name]))


@page("POST")
def reset_account(request: PageRequest, name: str) -> HttpResponse:
    reset_credentials(name, actor=request.user)
    return redirect_with_message(request, _("The account's credentials are reset."), reverse("account", args=[name]))


def _show_link(request: PageRequest, invitation: Invitation) -> HttpResponse:
    url = build_invitation_url(invitation, request.build_absolute_uri("/"))
    back = get_next_url(request, reverse("account", args=[invitation.account.name]))
    return render(request, "access/new_link.html", {"invitation": invitation, "url": url, "back": back})
