"""A person's own account."""

from django.conf import settings
from django.contrib.auth import update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from memory.accounts.custody import visible_holdings
from memory.accounts.lifecycle import NewAddress, NewPassword, change_password, set_address
from memory.core.errors import InvalidError
from memory.core.inputs import Input, Label, parse
from memory.models import Notice
from memory.notices.inbox import Deliveries, choose_deliveries, deliveries_of
from memory.views.access.returning import done
from memory.views.access.tokens import recent_tokens
from memory.views.base import PageRequest, page, read_form


class TypedTwice(Input):
    password: Label
    again: Label


@page("GET")
def profile(request: PageRequest) -> HttpResponse:
    me = request.user
    context = {
        "account": me,
        "holdings": visible_holdings(request.access, me),
        "tokens": recent_tokens(me),
        "topics": deliveries_of(me).topics,
        "deliveries": Notice.Delivery.choices,
        "sends_mail": settings.HAROCUE_SENDS_MAIL,
        "is_connected": me.identities.filter(issuer=settings.HAROCUE_OIDC_ISSUER).exists(),
    }
    return render(request, "access/profile.html", context)


@page("POST")
def email(request: PageRequest) -> HttpResponse:
    set_address(request.user, read_form(NewAddress, request.POST).email, actor=request.user)
    return done(request, _("Your address is saved."), reverse("profile"))


@page("POST")
def password(request: PageRequest) -> HttpResponse:
    change_password(read_form(NewPassword, request.POST, password=new_password(request)), actor=request.user)
    update_session_auth_hash(request, request.user)
    return done(request, _("Your password is changed, and your other sessions are ended."), reverse("profile"))


@page("POST")
def deliveries(request: PageRequest) -> HttpResponse:
    chosen = {topic: request.POST[topic] for topic in Notice.Topic.values if topic in request.POST}
    choose_deliveries(parse(Deliveries, {"topics": chosen}), actor=request.user)
    return done(request, _("Your notice settings are saved."), reverse("profile"))


def new_password(request: HttpRequest) -> str:
    typed = read_form(TypedTwice, request.POST)
    if typed.password != typed.again:
        raise InvalidError("password", _("The two passwords differ."))
    return typed.password
