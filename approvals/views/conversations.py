from uuid import UUID

from django import forms
from django.db.models import Count, OuterRef, Q, Subquery
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from approvals.candidates.explanations import explain_outcome
from approvals.conversations.transcript import show_turns
from approvals.conversations.visibility import ConversationFilter, find_conversations, get_conversation, get_progress
from approvals.models import Conversation, Reading, Turn
from approvals.verdicts.outcomes import WAITING, Outcome
from memory.access import Right
from memory.core.paging import fetch_page
from memory.views.base import PageRequest, page
from memory.views.forms import FilterForm, validate_form

MAY_SEE = (Right.INSPECT, Right.PROPOSE, Right.PRESET)
TURNS_ON_A_PAGE = 100


class Filters(FilterForm):
    q = forms.CharField(label=_("Words, person or task"), max_length=200, widget=forms.SearchInput)
    writer = forms.CharField(label=_("Agent"), max_length=200)


@page("GET")
def list_conversations(request: PageRequest) -> HttpResponse:
    request.access.require_anywhere(*MAY_SEE)
    filters = validate_form(request, Filters)
    wanted = filters.to_input(ConversationFilter, scope=request.GET.get("scope"))
    found = fetch_page(find_conversations(request.access, wanted), request.GET.get("cursor"), newest_first=True)
    spoken = Turn.objects.filter(conversation=OuterRef("pk"), role=Turn.Role.USER, evidence__text__gt="")
    counted = Conversation.objects.annotate(
        opening=Subquery(spoken.order_by("position").values("evidence__text")[:1]),
        messages=Count("turns", distinct=True),
        waiting=Count("turns__candidates", Q(turns__candidates__outcome__in=WAITING), distinct=True),
        written=Count("turns__candidates", Q(turns__candidates__outcome=Outcome.WRITTEN), distinct=True),
    ).in_bulk([each.pk for each in found.items])
    rows = [(each, counted[each.pk]) for each in found.items]
    return render(request, "conversations/list.html", {"page": found, "rows": rows, "filters": filters})


@page("GET")
def show_conversation(request: PageRequest, conversation_id: UUID) -> HttpResponse:
    conversation = get_conversation(request.access, conversation_id)
    turns = conversation.turns.select_related("evidence").prefetch_related(
        "candidates__exhibits", "candidates__turns", "candidates__scope", "candidates__claim"
    )
    found = fetch_page(turns, request.GET.get("cursor"), TURNS_ON_A_PAGE)
    state, failure = get_progress(conversation)
    context = {
        "conversation": conversation,
        "page": found,
        "rows": [
            (shown, [(each, explain_outcome(request.access, each)) for each in shown.candidates])
            for shown in show_turns(found.items)
        ],
        "is_running": state == Reading.State.RUNNING,
        "failure": failure,
        "may_open_cards": request.access.may(Right.INSPECT, conversation.scope),
    }
    return render(request, "conversations/conversation.html", context)
