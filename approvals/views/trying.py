"""Try the gates: type a memory and its evidence, and see every check."""

from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import render

from approvals.candidates.explanations import checks_for, message_for
from approvals.intake import submission
from approvals.intake.drafting import Sender
from approvals.intake.proposals import Proposal, ReportedEvidence
from approvals.models import Candidate
from memory.models import Evidence, Scope
from memory.models.vocabulary import ClaimType, Grade
from memory.views.base import PageRequest, page, read_form

MOST_SCOPES = 200


@page("GET", "POST")
def try_the_gates(request: PageRequest) -> HttpResponse:
    access = request.access
    access.require_anywhere(*submission.MAY_TRY)
    if request.method == "POST":
        candidate = submission.try_out(_proposal(request.POST), Sender(request.user, Candidate.Entrance.PAGE)).candidate
        verdict = {
            "candidate": candidate,
            "checks": checks_for(access, candidate),
            "message": message_for(access, candidate),
        }
        return render(request, "trying/verdict.html", verdict)
    scopes = (
        access.scopes(*submission.MAY_TRY)
        .filter(kind__in=[Scope.Kind.PROJECT, Scope.Kind.ORG])
        .order_by("-kind", "key")
    )
    context: dict[str, Any] = {
        "scopes": [*scopes[:MOST_SCOPES], *request.user.owned_scopes.all()],
        "types": ClaimType.choices,
        "grades": Grade.choices,
        "origins": Evidence.Origin.choices,
        "kinds": Evidence.Kind.choices,
    }
    return render(request, "trying/try.html", context)


def _proposal(form: QueryDict) -> Proposal:
    source = str(form.get("source") or form.get("text", "")).replace("\r\n", "\n")
    return read_form(Proposal, form, evidence=[read_form(ReportedEvidence, form, text=source, source_id="tried")])
