"""The tree of scopes, and the grid of who holds which role in one of them."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from memory.access import Access, Right
from memory.accounts.grants import Grant, RoleOnScope, grant_role, revoke_role
from memory.accounts.groups import grant_group_role, revoke_group_role
from memory.accounts.ownership import Ownership, change_owner
from memory.core.paging import fetch_page
from memory.models import Account, OrgGroup, Role, Scope
from memory.scopes.browsing import build_tree, find_personal_scopes, get_managed_scope
from memory.scopes.naming import ScopeChange, change_scope, create_named_scope
from memory.scopes.role_holders import (
    Holding,
    find_accounts_with_role,
    group_grants,
    map_holdings,
    match_grants_reaching,
)
from memory.scopes.tree import create_scope, get_scope, make_personal_key
from memory.views.access import forms
from memory.views.access.returning import build_scope_url, redirect_after_revoking, redirect_with_message
from memory.views.base import PageRequest, page, read_form
from memory.views.forms import validate_form


@dataclass(frozen=True)
class GridRow:
    holder: Account | OrgGroup
    holdings: list[Holding]
    has_page: bool

    @property
    def cells(self) -> list[tuple[Role, list[Holding]]]:
        return [(role, [holding for holding in self.holdings if holding.role == role]) for role in forms.ROLE_HELP]


@page("GET")
def show_scope(request: PageRequest) -> HttpResponse:
    access, cursor = request.access, request.GET.get("cursor")
    scope = get_managed_scope(access, request.GET.get("scope"))
    context = {
        "scope": scope,
        "tree": build_tree(access, scope),
        "child_form": forms.PersonalScopeForm if scope.kind == Scope.Kind.USERS else forms.NewScopeForm,
        "name_form": forms.ScopeNameForm(initial={"name": scope.display_name}),
    }
    if scope.is_personal:
        context["owner_form"] = owner_form = forms.OwnerForm(initial={"owner": scope.owner})
        forms.suggest_accounts(owner_form.fields["owner"], access, scope)
    if scope.kind == Scope.Kind.USERS and request.GET.get("show") == "personal":
        filters = validate_form(request, forms.NameSearch)
        found = fetch_page(find_personal_scopes(scope, filters.cleaned_data["q"]), cursor, newest_first=True)
        return render(request, "access/personal_scopes.html", context | {"page": found, "filters": filters})
    return render(request, "access/scopes.html", context | _build_grid_context(access, scope, cursor))


def _build_grid_context(access: Access, scope: Scope, cursor: str | None) -> dict[str, Any]:
    grants = match_grants_reaching(scope)
    accounts = fetch_page(find_accounts_with_role(grants).select_related("org"), cursor)
    held = map_holdings(accounts.items, grants)
    by_group = defaultdict(list)
    for grant in group_grants(grants):
        by_group[grant.group.org_group].append(Holding(grant.permission.codename, grant.content_object))
    root = Scope.objects.get(kind=Scope.Kind.GLOBAL)
    rows = [GridRow(group, roles, access.may(Right.MANAGE, group.org)) for group, roles in by_group.items()]
    rows += [GridRow(each, held[each.pk], access.may(Right.MANAGE, each.org or root)) for each in accounts.items]
    form = forms.GrantForm.for_scope(access, scope)
    return {"page": accounts, "rows": rows, "roles": forms.ROLE_HELP, "grant_form": form}


@page("POST")
def add_scope(request: PageRequest) -> HttpResponse:
    parent = get_scope(request.access, request.POST.get("parent", ""), Right.MANAGE, "parent")
    if parent.kind == Scope.Kind.USERS:
        name = validate_form(request, forms.PersonalScopeForm).cleaned_data["name"]
        scope = create_scope(make_personal_key(parent.key.removeprefix("users:"), name), actor=request.user)
    else:
        typed = validate_form(request, forms.NewScopeForm).cleaned_data
        scope = create_named_scope(parent.key, typed["name"], typed["key"], actor=request.user)
    return redirect_with_message(
        request, _("%(scope)s is created.") % {"scope": scope.label}, build_scope_url(scope.key)
    )


@page("POST")
def rename_scope(request: PageRequest) -> HttpResponse:
    change = validate_form(request, forms.ScopeNameForm).to_input(ScopeChange, scope=request.POST.get("scope"))
    scope = change_scope(change, actor=request.user)
    return redirect_with_message(request, _("The name is changed."), build_scope_url(scope.key))


@page("POST")
def archive_scope(request: PageRequest) -> HttpResponse:
    scope = change_scope(read_form(ScopeChange, request.POST), actor=request.user)
    message = _("%(scope)s is archived.") if scope.archived_at else _("%(scope)s is restored.")
    return redirect_with_message(request, message % {"scope": scope.label}, build_scope_url(scope.key))


@page("POST")
def set_owner(request: PageRequest) -> HttpResponse:
    form = validate_form(request, forms.OwnerForm)
    change = form.to_input(Ownership, scope=request.POST.get("scope"), owner=form.cleaned_data["owner"] or None)
    change_owner(change, actor=request.user)
    return redirect_with_message(request, _("The owner is changed."), build_scope_url(change.scope))


@page("POST")
def add_role(request: PageRequest) -> HttpResponse:
    form = validate_form(request, forms.GrantForm)
    if group := form.cleaned_data["group"]:
        grant_group_role(group, form.to_input(RoleOnScope), actor=request.user)
    else:
        grant_role(form.to_input(Grant), actor=request.user)
    return redirect_with_message(request, _("The role is granted."), build_scope_url(form.cleaned_data["scope"]))


@page("POST")
def remove_role(request: PageRequest) -> HttpResponse:
    form = validate_form(request, forms.GrantForm)
    if group := form.cleaned_data["group"]:
        revoke_group_role(group, form.to_input(RoleOnScope), actor=request.user)
    else:
        revoke_role(form.to_input(Grant), actor=request.user)
    return redirect_after_revoking(request, _("The role is revoked."), build_scope_url(form.cleaned_data["scope"]))
