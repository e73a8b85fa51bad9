"""Tokens, on an agent's page and on a person's own."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from memory.access import Access, Right
from memory.accounts.credentials import Issued, Rotation, TokenTerms, issue_token, revoke_token, rotate_token
from memory.accounts.tokens import live_tokens
from memory.models import Account, Scope, Token
from memory.views.access.returning import done, way_back
from memory.views.base import PageRequest, page, read_form

ENDED_SHOWN = 5


def recent_tokens(account: Account) -> list[Token]:
    """All that work, then the last few that have ended."""
    live = live_tokens().filter(account=account).order_by("-created_at")
    return [*live, *account.tokens.exclude(pk__in=live).order_by("-created_at")[:ENDED_SHOWN]]


def show_token(request: PageRequest, issued: Issued) -> HttpResponse:
    """The answer to the form itself, since a redirect would have to keep the secret somewhere."""
    account = issued.token.account
    places = request.access.restrict(Access(account).scopes(Right.PROPOSE), Right.MANAGE, field="pk")
    context = {
        "issued": issued,
        "back": way_back(request, _page_of(request, account)),
        "project": places.filter(kind=Scope.Kind.PROJECT).order_by("key").first(),
    }
    return render(request, "access/new_token.html", context)


@page("POST")
def issue(request: PageRequest, name: str) -> HttpResponse:
    return show_token(request, issue_token(name, read_form(TokenTerms, request.POST), actor=request.user))


@page("POST")
def rotate(request: PageRequest, token_id: UUID) -> HttpResponse:
    return show_token(request, rotate_token(token_id, read_form(Rotation, request.POST), actor=request.user))


@page("POST")
def revoke(request: PageRequest, token_id: UUID) -> HttpResponse:
    token = revoke_token(token_id, actor=request.user)
    return done(request, _("The token is revoked."), _page_of(request, token.account))


def _page_of(request: PageRequest, account: Account) -> str:
    return reverse("profile") if account == request.user else reverse("account", args=[account.name])
