"""Answering a proposal once it has its verdict."""

from django.http import HttpResponseBase
from pydantic import Field

from approvals.api.shapes import CandidateOut
from approvals.intake.submission import respond_when_judged
from approvals.models import Candidate
from approvals.verdicts.outcomes import Outcome
from memory.api.base import ApiRequest, make_json_response
from memory.core.inputs import Input


class Patience(Input):
    wait: float = Field(30, ge=0, le=300, description="Seconds to wait for the verdict, before answering `pending`.")


def respond_with_verdict(request: ApiRequest, candidate: Candidate, patience: Patience) -> HttpResponseBase:
    def respond(request: ApiRequest) -> HttpResponseBase:
        status = 202 if candidate.outcome == Outcome.PENDING else 200
        return make_json_response(CandidateOut.of(candidate, request.access), status)

    return respond_when_judged(request, [candidate], patience.wait, respond)
