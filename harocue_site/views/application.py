"""Connecting an application whose users have no account: its delegate's token, and how to use it."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from memory.access import Right
from memory.accounts.grants import Grant, grant_role
from memory.accounts.lifecycle import NewAccount, create_account
from memory.models import Account, Role, Scope
from memory.scopes.tree import make_users_key
from memory.views.access.forms import NAME_INPUT
from memory.views.base import PageRequest, get_site_address, page
from memory.views.forms import OpenChoiceField, PageForm, list_scope_choices, validate_form

MOST_ORGS = 200


class ApplicationForm(PageForm):
    name = forms.CharField(label=_("Name of the application"), max_length=150, widget=NAME_INPUT)
    org = OpenChoiceField(label=_("Organization"))

    def __init__(self, *args: Any, orgs: Iterable[Scope], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.set_choices("org", list_scope_choices(orgs))


@page("GET", "POST")
def connect_application(request: PageRequest) -> HttpResponse:
    orgs = list(request.access.scopes(Right.MANAGE).filter(kind=Scope.Kind.ORG).order_by("key")[:MOST_ORGS])
    context: dict[str, Any] = {
        "address": get_site_address(request),
        "form": ApplicationForm(orgs=orgs) if orgs else None,
        "org": orgs[0].key.removeprefix("org:") if orgs else "acme",
    }
    if request.method == "POST":
        request.access.require_anywhere(Right.MANAGE)
        new = validate_form(request, ApplicationForm, orgs=orgs).to_input(NewAccount, kind=Account.Kind.AGENT)
        org = new.org.removeprefix("org:")
        with transaction.atomic():
            token = create_account(new, actor=request.user).token
            grant_role(Grant(account=new.name, role=Role.DELEGATE, scope=make_users_key(new.org)), actor=request.user)
        context |= {"name": new.name, "org": org, "token": token}
    return render(request, "connect/application.html", context)
