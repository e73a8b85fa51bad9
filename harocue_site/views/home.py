from django.db.models import Count, Min, Q
from django.http import HttpResponse
from django.shortcuts import render

from approvals.outcomes import Outcome
from approvals.visibility import waiting_for
from memory.access import Right
from memory.scopes import within
from memory.views.base import PageRequest, page


@page("GET")
def home(request: PageRequest) -> HttpResponse:
    access, scope = request.access, request.GET.get("scope")
    waiting = within(waiting_for(access), access, scope)
    context = {
        "decides": access.may_anywhere(Right.DECIDE),
        "waiting": waiting.aggregate(
            count=Count("pk"), conflicts=Count("pk", filter=Q(outcome=Outcome.CONFLICT)), oldest=Min("created_at")
        ),
        "held": access.held,
    }
    return render(request, "home.html", context)
