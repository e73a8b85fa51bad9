from typing import Annotated, Any, cast
from uuid import UUID

from django.http import HttpResponseBase
from ninja import Header, Query, Router, Status
from pydantic import Field, SkipValidation

from approvals.api.shapes import CandidateOut
from approvals.api.waiting import Patience, respond_with_verdict
from approvals.candidates.visibility import CandidateFilter, find_candidates, get_candidate
from approvals.intake import submission
from approvals.intake.drafting import Sender
from approvals.intake.evidence import Recording, record_evidence
from approvals.intake.proposals import Proposal
from approvals.models import Candidate
from memory.api.base import ApiRequest, Listing, Output, Paging, make_json_response
from memory.api.problems import Problem
from memory.core.errors import RateLimitedError, RefusalError
from memory.core.inputs import Input, parse

router = Router(tags=["Proposing"])

MAX_BATCH = 100


class ProposalBatch(Input):
    # Each is checked apart, so that one bad proposal does not lose the others.
    candidates: list[Annotated[Proposal, SkipValidation]] = Field(min_length=1, max_length=MAX_BATCH)


class CandidateQuery(CandidateFilter, Paging):
    pass


class EvidenceOut(Output):
    id: UUID


IdempotencyKey = Annotated[str | None, Header(alias="Idempotency-Key", max_length=255)]


def make_sender(request: ApiRequest) -> Sender:
    return Sender(request.auth.account, Candidate.Entrance.API, request.auth)


@router.post("/candidates", response={200: CandidateOut, 202: CandidateOut})
def propose(
    request: ApiRequest, body: Proposal, patience: Query[Patience], key: IdempotencyKey = None
) -> HttpResponseBase:
    """Stores the proposal, then waits for its verdict. A rejection is a verdict, not an error."""
    candidate = submission.submit(body, make_sender(request), idempotency_key=key)
    return respond_with_verdict(request, candidate, patience)


@router.post("/candidates/check", response=CandidateOut)
def check(request: ApiRequest, body: Proposal) -> CandidateOut:
    """A dry run: every check runs, even after one fails, and nothing is stored."""
    return CandidateOut.of(submission.dry_run(body, make_sender(request)).candidate, request.access)


@router.post("/candidates/try", response=CandidateOut)
def try_out(request: ApiRequest, body: Proposal) -> CandidateOut:
    """A dry run as if an agent had proposed it. Reviewers, auditors and admins may use it too."""
    return CandidateOut.of(submission.try_out(body, make_sender(request)).candidate, request.access)


@router.post("/candidates/batch", response=Listing[CandidateOut | Problem])
def propose_batch(
    request: ApiRequest, body: ProposalBatch, patience: Query[Patience], key: IdempotencyKey = None
) -> HttpResponseBase:
    """A result for each proposal, in order: its candidate, or the problem that kept it from being stored."""
    results = [
        _submit_one(proposal, make_sender(request), key and f"{key}#{position}")
        for position, proposal in enumerate(body.candidates)
    ]
    if all(isinstance(each, RateLimitedError) for each in results):
        raise cast("RateLimitedError", results[0])

    def respond(request: ApiRequest) -> HttpResponseBase:
        items = [
            CandidateOut.of(each, request.access) if isinstance(each, Candidate) else Problem.of(each.status, str(each))
            for each in results
        ]
        return make_json_response(Listing[CandidateOut | Problem](items=items))

    stored = [each for each in results if isinstance(each, Candidate)]
    return submission.respond_when_judged(request, stored, patience.wait, respond)


@router.get("/candidates", response=Listing[CandidateOut])
def list_candidates(request: ApiRequest, query: Query[CandidateQuery]) -> Listing[CandidateOut]:
    """The queue (`queued`, `conflict`) and the archive, oldest first."""
    return Listing.of(find_candidates(request.access, query), query, lambda each: CandidateOut.of(each, request.access))


@router.get("/candidates/{uuid:candidate_id}", response=CandidateOut)
def read_candidate(request: ApiRequest, candidate_id: UUID) -> CandidateOut:
    return CandidateOut.of(get_candidate(request.access, candidate_id), request.access)


@router.post("/evidence", response={201: EvidenceOut})
def record(request: ApiRequest, body: Recording) -> Status[EvidenceOut]:
    """Stores evidence that proposers can cite and cannot change."""
    return Status(201, EvidenceOut(id=record_evidence(body, actor=request.auth.account).pk))


def _submit_one(proposal: Any, sender: Sender, key: str | None) -> Candidate | RefusalError:
    try:
        return submission.submit(parse(Proposal, proposal), sender, idempotency_key=key)
    except RefusalError as refusal:
        return refusal
