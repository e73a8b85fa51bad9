from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from memory.accounts import groups
from memory.accounts.groups import GroupDetails, Membership, NewGroup
from memory.core.paging import page_of
from memory.views.access.accounts import org_choices, scope_suggestions
from memory.views.access.returning import done, done_revoking
from memory.views.access.scopes import ROLE_HELP, suggested_names
from memory.views.base import PageRequest, page, read_form


@page("GET")
def listing(request: PageRequest) -> HttpResponse:
    access, key = request.access, request.GET.get("scope")
    found = page_of(groups.find_groups(access, key), request.GET.get("cursor"))
    context = {"page": found, "orgs": org_choices(access, key)}
    return render(request, "access/groups.html", context)


@page("GET")
def group(request: PageRequest, group_id: UUID) -> HttpResponse:
    shown = groups.managed_group(request.access, group_id)
    context = {
        "group": shown,
        "page": page_of(groups.members_of(shown), request.GET.get("cursor")),
        "holdings": groups.roles_of(shown),
        "roles": ROLE_HELP,
        "scope_keys": scope_suggestions(request.access),
        "suggestions": suggested_names(request.access, shown.org),
    }
    return render(request, "access/group.html", context)


@page("POST")
def add(request: PageRequest) -> HttpResponse:
    made = groups.create_group(read_form(NewGroup, request.POST), actor=request.user)
    return done(request, _("The group is made."), reverse("group", args=[made.pk]))


@page("POST")
def change(request: PageRequest, group_id: UUID) -> HttpResponse:
    groups.change_group(group_id, read_form(GroupDetails, request.POST), actor=request.user)
    return done(request, _("The group is changed."), reverse("group", args=[group_id]))


@page("POST")
def delete(request: PageRequest, group_id: UUID) -> HttpResponse:
    groups.delete_group(group_id, actor=request.user)
    return done_revoking(request, _("The group is deleted."), reverse("groups"))


@page("POST")
def add_member(request: PageRequest, group_id: UUID) -> HttpResponse:
    groups.add_member(group_id, read_form(Membership, request.POST).account.strip(), actor=request.user)
    return done(request, _("The member is added."), reverse("group", args=[group_id]))


@page("POST")
def remove_member(request: PageRequest, group_id: UUID) -> HttpResponse:
    groups.remove_member(group_id, read_form(Membership, request.POST).account, actor=request.user)
    return done_revoking(request, _("The member is removed."), reverse("group", args=[group_id]))
