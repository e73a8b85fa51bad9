"""Tokens, on an agent's page and on a person's own."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from memory.access import Access, Right
from memory.accounts.credentials import Rotation, TokenTerms, TokenWithSecret, issue_token, revoke_token, rotate_token
from memory.accounts.tokens import find_live_tokens
from memory.models import Account, Scope
from memory.views.access.forms import RotationForm, TokenForm
from memory.views.access.returning import get_next_url, redirect_with_message
from memory.views.base import PageRequest, page
from memory.views.forms import validate_form

ENDED_SHOWN = 5


def build_token_context(account: Account) -> dict[str, Any]:
    """The context of the tokens panel: every live token, the last few that have ended, and the forms."""
    live = find_live_tokens().filter(account=account).order_by("-created_at")
    ended = account.tokens.exclude(pk__in=live).order_by("-created_at")[:ENDED_SHOWN]
    return {"tokens": [*live, *ended], "token_form": TokenForm, "rotation_form": RotationForm}


def show_token(request: PageRequest, issued: TokenWithSecret) -> HttpResponse:
    """Render the new token in the POST's response, since a redirect would have to store the secret."""
    account = issued.token.account
    places = request.access.restrict(Access(account).scopes(Right.PROPOSE), Right.MANAGE, field="pk")
    context = {
        "issued": issued,
        "back": get_next_url(request, _build_account_url(request, account)),
        "project": places.filter(kind=Scope.Kind.PROJECT).order_by("key").first(),
    }
    return render(request, "access/new_token.html", context)


@page("POST")
def add_token(request: PageRequest, name: str) -> HttpResponse:
    terms = validate_form(request, TokenForm).to_input(TokenTerms)
    return show_token(request, issue_token(name, terms, actor=request.user))


@page("POST")
def replace_token(request: PageRequest, token_id: UUID) -> HttpResponse:
    rotation = validate_form(request, RotationForm).to_input(Rotation)
    return show_token(request, rotate_token(token_id, rotation, actor=request.user))


@page("POST")
def end_token(request: PageRequest, token_id: UUID) -> HttpResponse:
    token = revoke_token(token_id, actor=request.user)
    return redirect_with_message(request, _("The token is revoked."), _build_account_url(request, token.account))


def _build_account_url(request: PageRequest, account: Account) -> str:
    return reverse("profile") if account == request.user else reverse("account", args=[account.name])
