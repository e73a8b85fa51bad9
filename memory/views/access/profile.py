"""A person's own account."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import update_session_auth_hash
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from memory.accounts.custody import list_visible_holdings
from memory.accounts.lifecycle import NewAddress, NewPassword, change_password, set_address
from memory.models import Notice
from memory.notices.inbox import Deliveries, choose_deliveries, get_deliveries
from memory.views.access.forms import AddressForm, PasswordChangeForm
from memory.views.access.returning import redirect_with_message
from memory.views.access.tokens import build_token_context
from memory.views.base import PageRequest, page
from memory.views.forms import PageForm, validate_form


class DeliveriesForm(PageForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for topic, label in Notice.Topic.choices:
            self.fields[topic] = forms.ChoiceField(label=label, choices=Notice.Delivery, required=False)


@page("GET")
def show_profile(request: PageRequest) -> HttpResponse:
    me = request.user
    context = {
        "account": me,
        "holdings": list_visible_holdings(request.access, me),
        "address_form": AddressForm(initial={"email": me.email}),
        "deliveries_form": DeliveriesForm(initial=get_deliveries(me).topics),
        "password_form": PasswordChangeForm(),
        "sends_mail": settings.HAROCUE_SENDS_MAIL,
        "is_connected": me.identities.filter(issuer=settings.HAROCUE_OIDC_ISSUER).exists(),
    }
    return render(request, "access/profile.html", context | build_token_context(me))


@page("POST")
def save_address(request: PageRequest) -> HttpResponse:
    set_address(request.user, validate_form(request, AddressForm).to_input(NewAddress).email, actor=request.user)
    return redirect_with_message(request, _("Your address is saved."), reverse("profile"))


@page("POST")
def save_password(request: PageRequest) -> HttpResponse:
    change_password(validate_form(request, PasswordChangeForm).to_input(NewPassword), actor=request.user)
    update_session_auth_hash(request, request.user)
    message = _("Your password is changed, and your other sessions are ended.")
    return redirect_with_message(request, message, reverse("profile"))


@page("POST")
def save_deliveries(request: PageRequest) -> HttpResponse:
    chosen = {topic: each for topic, each in validate_form(request, DeliveriesForm).cleaned_data.items() if each}
    choose_deliveries(Deliveries(topics=chosen), actor=request.user)
    return redirect_with_message(request, _("Your notice settings are saved."), reverse("profile"))
