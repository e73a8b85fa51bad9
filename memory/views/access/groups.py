from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from memory.accounts import groups
from memory.accounts.groups import GroupDetails, Membership, NewGroup
from memory.core.paging import fetch_page
from memory.views.access.forms import GrantForm, GroupForm, MemberForm, NewGroupForm
from memory.views.access.returning import redirect_after_revoking, redirect_with_message
from memory.views.base import PageRequest, page, read_form
from memory.views.forms import validate_form


@page("GET")
def list_groups(request: PageRequest) -> HttpResponse:
    access, key = request.access, request.GET.get("scope")
    found = fetch_page(groups.find_groups(access, key), request.GET.get("cursor"))
    context = {"page": found, "form": NewGroupForm(access=access, near=key)}
    return render(request, "access/groups.html", context)


@page("GET")
def show_group(request: PageRequest, group_id: UUID) -> HttpResponse:
    shown = groups.get_managed_group(request.access, group_id)
    context = {
        "group": shown,
        "page": fetch_page(groups.find_members(shown), request.GET.get("cursor")),
        "holdings": groups.list_group_roles(shown),
        "grant_form": GrantForm.for_holder(request.access, shown),
        "member_form": MemberForm(access=request.access, scope=shown.org),
        "group_form": GroupForm(initial={"name": shown.name, "provider_group": shown.provider_group}),
    }
    return render(request, "access/group.html", context)


@page("POST")
def add_group(request: PageRequest) -> HttpResponse:
    new = validate_form(request, NewGroupForm, access=request.access).to_input(NewGroup)
    group = groups.create_group(new, actor=request.user)
    return redirect_with_message(request, _("The group is created."), reverse("group", args=[group.pk]))


@page("POST")
def change_group(request: PageRequest, group_id: UUID) -> HttpResponse:
    groups.change_group(group_id, validate_form(request, GroupForm).to_input(GroupDetails), actor=request.user)
    return redirect_with_message(request, _("The group is changed."), reverse("group", args=[group_id]))


@page("POST")
def delete_group(request: PageRequest, group_id: UUID) -> HttpResponse:
    groups.delete_group(group_id, actor=request.user)
    return redirect_after_revoking(request, _("The group is deleted."), reverse("groups"))


@page("POST")
def add_member(request: PageRequest, group_id: UUID) -> HttpResponse:
    org = groups.get_managed_group(request.access, group_id).org
    form = validate_form(request, MemberForm, access=request.access, scope=org)
    groups.add_member(group_id, form.cleaned_data["account"], actor=request.user)
    return redirect_with_message(request, _("The member is added."), reverse("group", args=[group_id]))


@page("POST")
def remove_member(request: PageRequest, group_id: UUID) -> HttpResponse:
    groups.remove_member(group_id, read_form(Membership, request.POST).account, actor=request.user)
    return redirect_after_revoking(request, _("The member is removed."), reverse("group", args=[group_id]))
