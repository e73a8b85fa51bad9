"""Where a designer writes shared knowledge down."""

from functools import partial

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from approvals.candidates.explanations import message_for
from approvals.intake import submission
from approvals.intake.drafting import Sender
from approvals.intake.proposals import Proposal
from approvals.models import Candidate
from approvals.verdicts.outcomes import WAITING, Outcome
from approvals.views.revising import PATIENCE_SECONDS
from memory.access import PERSONAL_KINDS, Right
from memory.core.errors import StaleError
from memory.models.vocabulary import ClaimType
from memory.scopes.tree import get_scope
from memory.views.base import PageRequest, page, read_form


@page("GET", "POST")
def preset(request: PageRequest) -> HttpResponseBase:
    request.access.require_anywhere(Right.PRESET)
    if request.method == "POST":
        return _submit(request)
    scopes = request.access.scopes(Right.PRESET).exclude(kind__in=PERSONAL_KINDS).order_by("-kind", "key")
    return render(request, "memory/preset.html", {"scopes": scopes, "types": ClaimType.choices})


def _submit(request: PageRequest) -> HttpResponseBase:
    proposal = read_form(Proposal, request.POST)
    get_scope(request.access, proposal.scope, Right.PRESET)
    candidate = submission.submit(proposal, Sender(request.user, Candidate.Entrance.PAGE))
    return submission.respond_when_judged(request, [candidate], PATIENCE_SECONDS, partial(_show_verdict, candidate))


def _show_verdict(candidate: Candidate, request: PageRequest) -> HttpResponse:
    told = message_for(request.access, candidate)
    if candidate.outcome == Outcome.WRITTEN:
        messages.success(request, told)
        return redirect("claim", candidate.claim_id)
    if candidate.outcome not in (Outcome.PENDING, *WAITING):
        raise StaleError(told)  # the form keeps the words, to be bettered
    if candidate.outcome == Outcome.CONFLICT:
        told = " ".join([told, _("Waiting for a reviewer.")])
    messages.success(request, told)
    return redirect("preset")
