"""People and agents, as their admins see them."""

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from memory.access import AGENT_ROLES, Access, Right
from memory.accounts.credentials import TokenTerms, issue_token, reset_credentials
from memory.accounts.custody import governs, managed_account, visible_holdings
from memory.accounts.grants import Grant, grant_role
from memory.accounts.groups import known_groups
from memory.accounts.invitations import invite, open_invitations
from memory.accounts.lifecycle import AccountFilter, NewAccount, NewAddress, add_account, find_accounts
from memory.accounts.suspension import Standing, set_standing
from memory.core.inputs import parse
from memory.core.paging import page_of
from memory.models import Account, Invitation, Role, Scope
from memory.notices.mail import invitation_url
from memory.scopes.role_holders import holdings_of
from memory.scopes.tree import find_scope, lineage_keys, personal_key
from memory.views.access.returning import done, way_back
from memory.views.access.scopes import MOST_SUGGESTIONS, ROLE_HELP
from memory.views.access.tokens import recent_tokens, show_token
from memory.views.base import PageRequest, page, read_form


def managed_keys(access: Access, *kinds: Scope.Kind) -> list[str]:
    """For a form's suggestions."""
    scopes = access.scopes(Right.MANAGE).filter(kind__in=kinds).order_by("key")
    return list(scopes.values_list("key", flat=True)[:MOST_SUGGESTIONS])


def org_choices(access: Access, key: str | None) -> list[str]:
    """Where a new account or group may go, with the chosen scope's org first and `global` last."""
    chosen = [above for above in lineage_keys(key) if above.startswith("org:")] if key else []
    first = [org for org in chosen if access.may(Right.MANAGE, find_scope(org))]
    others = managed_keys(access, Scope.Kind.ORG) + managed_keys(access, Scope.Kind.GLOBAL)
    return list(dict.fromkeys(first + others))


def scope_suggestions(access: Access) -> list[str]:
    return managed_keys(access, Scope.Kind.GLOBAL, Scope.Kind.ORG, Scope.Kind.PROJECT, Scope.Kind.USERS)


@page("GET")
def accounts(request: PageRequest) -> HttpResponse:
    access, wanted = request.access, read_form(AccountFilter, request.GET)
    found = page_of(find_accounts(access, wanted), request.GET.get("cursor"), newest_first=True)
    held = holdings_of(found.items)
    context = {
        "page": found,
        "rows": [
            (each, sorted({one.role for one in held[each.pk] if access.may(Right.MANAGE, one.scope)}))
            for each in found.items
        ],
        "wanted": wanted,
        "kinds": Account.Kind.choices,
        "orgs": org_choices(access, wanted.scope),
        "scope_keys": scope_suggestions(access),
        "roles": ROLE_HELP,
    }
    return render(request, "access/accounts.html", context)


@page("GET")
def account(request: PageRequest, name: str) -> HttpResponse:
    access = request.access
    shown = managed_account(access, name)
    context = {
        "account": shown,
        "is_governed": governs(access, shown),
        "may_issue": not shown.is_person or shown == request.user,
        "holdings": visible_holdings(access, shown),
        "groups": known_groups(access).filter(group__user=shown).order_by("name"),
        "tokens": recent_tokens(shown),
        "invitation": open_invitations().filter(account=shown).first(),
        "roles": {role: words for role, words in ROLE_HELP.items() if shown.is_person or role in AGENT_ROLES},
        "scope_keys": scope_suggestions(access),
    }
    return render(request, "access/account.html", context)


@page("POST")
@transaction.atomic
def add_person(request: PageRequest) -> HttpResponse:
    new = read_form(NewAccount, request.POST, kind=Account.Kind.PERSON, password=None)
    if request.POST.get("with_scope") and new.org.startswith("org:"):
        new.owns = personal_key(new.org, new.name)
    person = add_account(new, actor=request.user)
    if role := request.POST.get("role"):
        _grant(request, person, role, request.POST.get("scope") or new.org)
    return _show_link(request, invite(person.name, NewAddress(), actor=request.user, is_new=True))


@page("POST")
@transaction.atomic
def add_agent(request: PageRequest) -> HttpResponse:
    agent = add_account(read_form(NewAccount, request.POST, kind=Account.Kind.AGENT), actor=request.user)
    if scope := request.POST.get("scope"):
        for role in (Role.PROPOSER, Role.READER):
            _grant(request, agent, role, scope)
    return show_token(request, issue_token(agent.name, read_form(TokenTerms, request.POST), actor=request.user))


@page("POST")
def new_link(request: PageRequest, name: str) -> HttpResponse:
    return _show_link(request, invite(name, read_form(NewAddress, request.POST), actor=request.user))


@page("POST")
def standing(request: PageRequest, name: str) -> HttpResponse:
    changed = set_standing(name, read_form(Standing, request.POST), actor=request.user)
    message = _("The account is reinstated.") if changed.is_active else _("The account is suspended.")
    return done(request, message, reverse("account", args=[name]))


@page("POST")
def reset(request: PageRequest, name: str) -> HttpResponse:
    reset_credentials(name, actor=request.user)
    return done(request, _("Its credentials are reset."), reverse("account", args=[name]))


def _grant(request: PageRequest, account: Account, role: str, scope: str) -> None:
    grant_role(parse(Grant, {"account": account.name, "role": role, "scope": scope.strip()}), actor=request.user)


def _show_link(request: PageRequest, invitation: Invitation) -> HttpResponse:
    url = invitation_url(invitation, request.build_absolute_uri("/"))
    back = way_back(request, reverse("account", args=[invitation.account.name]))
    return render(request, "access/new_link.html", {"invitation": invitation, "url": url, "back": back})
