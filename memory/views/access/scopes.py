"""The tree of scopes, and the grid of who holds which role in one of them."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from memory.access import Access, Right
from memory.accounts.custody import known_accounts
from memory.accounts.grants import Grant, RoleOnScope, grant_role, revoke_role
from memory.accounts.groups import grant_group_role, known_groups, revoke_group_role
from memory.accounts.ownership import Ownership, change_owner
from memory.core.errors import InvalidError
from memory.core.inputs import Input, Key, Name
from memory.core.paging import page_of
from memory.models import Account, OrgGroup, Role, Scope
from memory.scopes.browsing import chosen_scope, personal_scopes, tree
from memory.scopes.role_holders import Holding, accounts_with, group_grants, holdings_of, reaching
from memory.scopes.tree import KEY, create_scope
from memory.views.access.returning import done, done_revoking, scope_url
from memory.views.base import PageRequest, page, read_form

MOST_SUGGESTIONS = 200

ROLE_HELP = {
    Role.READER: gettext_lazy("recalls and reads what is served"),
    Role.PROPOSER: gettext_lazy("proposes memories"),
    Role.RECORDER: gettext_lazy("stores evidence for others to cite"),
    Role.DELEGATE: gettext_lazy("lets an application act for people who have no account"),
    Role.DESIGNER: gettext_lazy("presets shared knowledge"),
    Role.REVIEWER: gettext_lazy("decides what is remembered"),
    Role.AUDITOR: gettext_lazy("reads everything and settles incidents"),
    Role.ADMIN: gettext_lazy("manages access and policy, and reads no memory"),
}


class NewChild(Input):
    parent: Key
    name: Name

    @property
    def key(self) -> str:
        kind, _colon, org = self.parent.partition(":")
        prefixes = {"global": "org:", "org": f"project:{org}/", "users": f"user:{org}/"}
        return prefixes.get(kind, "") + self.name.strip()


class RoleForm(RoleOnScope):
    account: Name | None = None
    group: UUID | None = None


@dataclass(frozen=True)
class GridRow:
    holder: Account | OrgGroup
    holdings: list[Holding]
    has_page: bool

    @property
    def cells(self) -> list[list[Holding]]:
        return [[holding for holding in self.holdings if holding.role == role] for role in Role]


@page("GET")
def scopes(request: PageRequest) -> HttpResponse:
    access = request.access
    scope = chosen_scope(access, request.GET.get("scope"))
    context = {"scope": scope, "tree": tree(access, scope), "roles": ROLE_HELP}
    if scope.kind == Scope.Kind.USERS and request.GET.get("show") == "personal":
        found = page_of(personal_scopes(scope, request.GET.get("q", "")), request.GET.get("cursor"), newest_first=True)
        return render(request, "access/personal_scopes.html", context | {"page": found})
    return render(request, "access/scopes.html", context | _grid(access, scope, request.GET.get("cursor")))


def _grid(access: Access, scope: Scope, cursor: str | None) -> dict[str, Any]:
    grants = reaching(scope)
    accounts = page_of(accounts_with(grants).select_related("org"), cursor)
    held = holdings_of(accounts.items, grants)
    by_group = defaultdict(list)
    for grant in group_grants(grants):
        by_group[grant.group.org_group].append(Holding(grant.permission.codename, grant.content_object))
    root = Scope.objects.get(kind=Scope.Kind.GLOBAL)
    return {
        "page": accounts,
        "group_rows": [GridRow(group, roles, access.may(Right.MANAGE, group.org)) for group, roles in by_group.items()],
        "account_rows": [
            GridRow(each, held[each.pk], access.may(Right.MANAGE, each.org or root)) for each in accounts.items
        ],
        "suggestions": suggested_names(access, scope),
        "groups": known_groups(access).filter(org__in=[scope.org_id, root.pk]).order_by("name"),
    }


def suggested_names(access: Access, scope: Scope) -> list[str]:
    newest = known_accounts(access).filter(org=scope.org_id, is_active=True).order_by("-created_at")
    return sorted(newest.values_list("name", flat=True)[:MOST_SUGGESTIONS])


@page("POST")
def add_scope(request: PageRequest) -> HttpResponse:
    key = read_form(NewChild, request.POST).key
    if not KEY.fullmatch(key):
        raise InvalidError("name", _("Use up to 63 letters, digits, dots and hyphens, with no spaces."))
    scope = create_scope(key, actor=request.user)
    return done(request, _("%(scope)s is made.") % {"scope": scope.key}, scope_url(scope.key))


@page("POST")
def set_owner(request: PageRequest) -> HttpResponse:
    change = read_form(Ownership, request.POST, owner=request.POST.get("owner", "").strip() or None)
    change_owner(change, actor=request.user)
    return done(request, _("The owner is changed."), scope_url(change.scope))


@page("POST")
def grant(request: PageRequest) -> HttpResponse:
    form = read_form(RoleForm, request.POST)
    if form.group and form.account:
        raise InvalidError("group", _("Name an account or a group, not both."))
    if form.group:
        grant_group_role(form.group, form, actor=request.user)
    else:
        grant_role(read_form(Grant, request.POST), actor=request.user)
    return done(request, _("The role is granted."), scope_url(form.scope))


@page("POST")
def revoke(request: PageRequest) -> HttpResponse:
    form = read_form(RoleForm, request.POST)
    if form.group:
        revoke_group_role(form.group, form, actor=request.user)
    else:
        revoke_role(read_form(Grant, request.POST), actor=request.user)
    return done_revoking(request, _("The role is revoked."), scope_url(form.scope))
