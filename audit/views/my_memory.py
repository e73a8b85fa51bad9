"""An owner's own scope: what agents remember about them, and what agents would like to."""

from functools import partial
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from approvals.candidates.explanations import message_for
from approvals.candidates.visibility import get_candidate
from approvals.claims.allowed import allowed_claim_actions
from approvals.intake import submission
from approvals.intake.drafting import Sender
from approvals.intake.proposals import Proposal
from approvals.models import Action, Candidate
from approvals.review.allowed import open_actions
from approvals.review.decisions import decide
from approvals.review.inputs import Ruling
from approvals.verdicts.outcomes import WAITING, Outcome
from approvals.views.revising import PATIENCE_SECONDS
from audit.suspects.discovery import open_reports
from memory.access import OWNER, Access
from memory.claims.browsing import ClaimFilter, find_claims, with_source_counts, without_past_versions
from memory.core.errors import ForbiddenError, StaleError
from memory.core.inputs import Input, Key, Label, MemoryText, parse
from memory.core.paging import page_of
from memory.exports import ExportFormat
from memory.models import Scope
from memory.models.vocabulary import ClaimType, Provider
from memory.views.base import PageRequest, page, read_form

MOST_PROPOSALS = 20


class Looking(Input):
    q: Label | None = None
    provider: Provider | None = None


class OwnMemory(Input):
    scope: Key
    type: ClaimType
    text: MemoryText


def owned_scopes(access: Access) -> list[Scope]:
    return sorted((scope for role, scope in access.held if role == OWNER), key=lambda scope: scope.key)


@page("GET")
def my_memory(request: PageRequest) -> HttpResponse:
    access, owned = request.access, _owned(request)
    # The side bar's scope comes along from other sections, and may be a project.
    scope = next((each for each in owned if each.key == request.GET.get("scope")), owned[0])
    looking = read_form(Looking, request.GET)
    wanted = ClaimFilter(scope=scope.key, q=looking.q, provider=looking.provider)
    found = page_of(without_past_versions(find_claims(access, wanted)), request.GET.get("cursor"), newest_first=True)
    reports = open_reports().filter(claim__in=found.items).select_related("event__actor", "event__note")
    latest_reports = {report.claim_id: report.event for report in reports.order_by("created_at")}
    waiting = scope.candidates.filter(outcome__in=WAITING, writer__is_active=True)
    context = {
        "scope": scope,
        "owned": owned,
        "looking": looking,
        "page": found,
        "rows": [
            (claim, sources, allowed_claim_actions(access, claim), latest_reports.get(claim.pk))
            for claim, sources in with_source_counts(found.items)
        ],
        "waiting_count": waiting.count(),
        "proposals": [
            (candidate, open_actions(candidate))  # in their own scope, an owner outranks everyone
            for candidate in waiting.select_related("scope", "writer")
            .prefetch_related("rivals", "exhibits__evidence")
            .order_by("created_at")[:MOST_PROPOSALS]
        ],
        "types": ClaimType.choices,
        "providers": Provider.choices,
        "formats": ExportFormat.choices,
    }
    return render(request, "memory/mine.html", context)


@page("POST")
def add(request: PageRequest) -> HttpResponseBase:
    _owned(request)
    proposal = parse(Proposal, read_form(OwnMemory, request.POST).model_dump())
    candidate = submission.submit(proposal, Sender(request.user, Candidate.Entrance.PAGE))
    return submission.respond_when_judged(request, [candidate], PATIENCE_SECONDS, partial(_show_verdict, candidate))


def _show_verdict(candidate: Candidate, request: PageRequest) -> HttpResponse:
    told = {
        Outcome.WRITTEN: _("Remembered."),
        Outcome.PENDING: _("Saved. It will be served once it has been checked against your other memories."),
        Outcome.CONFLICT: _("It is at odds with another memory. Say which one holds."),
    }
    if candidate.outcome not in told:
        raise StaleError(message_for(request.access, candidate))
    messages.success(request, told[Outcome(candidate.outcome)])
    return redirect("my-memory")


@page("POST")
def answer(request: PageRequest, candidate_id: UUID) -> HttpResponse:
    if not request.access.owns(get_candidate(request.access, candidate_id).scope):
        raise ForbiddenError(_("It is not about you. Decide it on its card."))
    ruling = read_form(Ruling, request.POST)
    if ruling.action == Action.REJECT:
        ruling.reason = _("Its owner does not want it remembered.")
    decide(candidate_id, ruling, actor=request.user)
    messages.success(request, _("Declined.") if ruling.action == Action.REJECT else _("Remembered."))
    return redirect("my-memory")


def _owned(request: PageRequest) -> list[Scope]:
    if not (owned := owned_scopes(request.access)):
        raise ForbiddenError(_("You own no personal scope. An admin can give you one."))
    return owned
