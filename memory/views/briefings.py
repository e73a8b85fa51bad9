"""The Briefing page, which shows exactly what an agent would be given, and the button that makes a memory standing."""

from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from memory.access import Access, Right
from memory.briefings.composing import DEFAULT_CHARACTERS, MAX_CHARACTERS, BriefingRequest, compose_briefing
from memory.claims.standing import StandingChange, set_standing
from memory.models import Scope
from memory.scopes.tree import find_scope, make_personal_key
from memory.views.access.returning import redirect_with_message
from memory.views.base import PageRequest, page, read_form
from memory.views.forms import FilterForm, OpenChoiceField, list_scope_choices, validate_form

MAX_CHOICES = 200


class BriefingForm(FilterForm):
    scope = OpenChoiceField(label=_("Scope"))
    user = forms.CharField(label=_("Person (optional)"), max_length=200)
    max_characters = forms.IntegerField(
        label=_("Most characters"),
        min_value=1,
        max_value=MAX_CHARACTERS,
        widget=forms.NumberInput({"placeholder": DEFAULT_CHARACTERS}),
    )


@page("GET")
def show_briefing(request: PageRequest) -> HttpResponse:
    """A person's preview is not recorded as a recall."""
    access = request.access
    access.require_anywhere(Right.READ)
    sent = validate_form(request, BriefingForm)
    scopes = _list_scopes(access, sent.cleaned_data["scope"])
    if not scopes:
        return render(request, "memory/briefing.html")
    scope, name = scopes[0], sent.cleaned_data["user"]
    user = make_personal_key(scope.org.key, name) if name and scope.org else None
    wanted = sent.to_input(BriefingRequest, scope=scope.key, user=user)

    form = BriefingForm(initial=sent.cleaned_data | {"scope": scope.key})
    form.set_choices("scope", list_scope_choices(sorted(scopes, key=lambda each: each.key)))
    if scope.is_personal or not access.scopes(Right.READ).filter(kind=Scope.Kind.USERS).exists():
        del form.fields["user"]
    briefing = compose_briefing(wanted, access)
    claims = [*briefing.omitted_standing, *briefing.claims]
    context = {
        "form": form,
        "briefing": briefing,
        "size": wanted.max_characters,
        "rows": [(claim, access.may(Right.DECIDE, claim.scope)) for claim in claims],
    }
    return render(request, "memory/briefing.html", context)


def _list_scopes(access: Access, key: str) -> list[Scope]:
    """The scopes to choose from, the chosen one first. With none chosen, a project comes before a wider scope."""
    readable = access.scopes(Right.READ).exclude(kind=Scope.Kind.USERS)
    listed = readable.exclude(kind=Scope.Kind.USER) | readable.filter(owner=access.account)
    scopes = sorted(listed.order_by("key")[:MAX_CHOICES], key=lambda scope: (scope.is_wide, scope.is_personal))
    if not key or key.startswith("users:"):
        return scopes
    chosen = find_scope(key)
    return [chosen, *(scope for scope in scopes if scope != chosen)]


@page("POST")
def change_standing(request: PageRequest, claim_id: UUID) -> HttpResponse:
    standing = read_form(StandingChange, request.POST).standing
    set_standing(claim_id, standing=standing, actor=request.user)
    if standing:
        message = gettext("The memory now comes first in every briefing.")
    else:
        message = gettext("The memory is no longer standing.")
    return redirect_with_message(request, message, reverse("claim", args=[claim_id]))
