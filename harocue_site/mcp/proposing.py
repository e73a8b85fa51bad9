"""The tools that propose and report. Each answer tells the model what happened and what would help."""

from typing import Annotated, Any, Self
from uuid import UUID

from mcp.server.mcpserver import Context
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from approvals.api.shapes import CandidateOut
from approvals.candidates.visibility import get_candidate
from approvals.intake import submission
from approvals.intake.drafting import Sender
from approvals.intake.proposals import Proposal
from approvals.models import Candidate
from approvals.verdicts.outcomes import Outcome
from audit.suspects.reports import report_claim
from harocue_site.mcp.calls import ScopeKey, Task, choose_scope, handle_call
from memory.access import Access, Right
from memory.core.inputs import parse
from memory.core.waiting import wait_until_done
from memory.models import Evidence
from memory.models.vocabulary import ClaimType, Grade

WAIT_SECONDS = 30

NEXT_STEPS = {
    Outcome.PENDING: "Ask proposal_status later. Do not send it again.",
    Outcome.QUEUED: "It is not remembered until a person approves it. Do not send it again.",
    Outcome.CONFLICT: "The stored memory stays in force until a person rules. Do not send it again.",
    Outcome.DUPLICATE: "Nothing more is needed.",
    Outcome.PARKED: "It is held. Propose what the evidence says, or cite a second observation from another source.",
    Outcome.HYPOTHESIS: "It is kept but not served. Propose it again when it is stated or seen, or say why it holds.",
    Outcome.REJECTED: "It will not be remembered. Do not reword it to get it past the check.",
    Outcome.WRITTEN: "It is remembered.",
}


class ProposalStatus(BaseModel):
    proposal_id: UUID | None
    outcome: Outcome
    reason: str | None
    message: str
    next_step: str
    memory_id: UUID | None

    @classmethod
    def of(cls, candidate: Candidate, access: Access) -> Self:
        shown = CandidateOut.of(candidate, access)
        said = shown.model_dump(include={"outcome", "reason", "message"})
        return cls(**said, proposal_id=shown.id, next_step=NEXT_STEPS[shown.outcome], memory_id=shown.claim_id)


async def propose_memory(
    context: Context,
    text: Annotated[str, Field(description="One statement that stands by itself and will still matter next month.")],
    evidence: Annotated[str, Field(description="The exact words that it rests on, as they were said or seen.")],
    origin: Annotated[Evidence.Origin, Field(description="Whose words. A web page or a mail is `external`.")],
    source_id: Annotated[str, Field(description="Names the message or event that the words come from.")],
    scope: ScopeKey = None,
    type: ClaimType = ClaimType.FACT,  # noqa: A002
    grade: Annotated[Grade, Field(description="Stated outright, seen as a habit, or inferred.")] = Grade.DETERMINISTIC,
    subject: Annotated[str | None, Field(description="For a preference, the name of the person.")] = None,
    mechanism: Annotated[str | None, Field(description="For a lesson of cause and effect, why it holds.")] = None,
    entities: Annotated[list[str] | None, Field(description="The people and things that it names.")] = None,
    valid_until: Annotated[str | None, Field(description="When it stops holding, in ISO 8601 with an offset.")] = None,
    observed_at: Annotated[str | None, Field(description="When the words were said, if not just now.")] = None,
    metadata: Annotated[dict[str, Any] | None, Field(description="Labels that a recall can filter on.")] = None,
    replaces: Annotated[UUID | None, Field(description="The id of a memory that is out of date.")] = None,
    task: Task = None,
) -> ProposalStatus:
    """Propose a long-term memory. Gates check it against its evidence, and a person may have to approve it."""
    source = {"kind": "conversation", "origin": origin, "source_id": source_id, "observed_at": observed_at}
    fields = {
        "text": text,
        "evidence": [source | {"text": evidence}],
        "metadata": metadata or {},
        "type": type,
        "grade": grade,
        "subject": subject,
        "mechanism": mechanism,
        "entities": entities or [],
        "valid_until": valid_until,
        "replaces": replaces,
        "task": task,
    }
    candidate = await run_in_threadpool(_submit_proposal, context, scope, fields)
    await wait_until_done(submission.watch_verdicts([candidate]), WAIT_SECONDS)
    status: ProposalStatus = await run_in_threadpool(get_proposal_status, context, candidate.pk)
    return status


def _submit_proposal(context: Context, scope: str | None, fields: dict[str, Any]) -> Candidate:
    with handle_call(context) as token:
        proposal = parse(Proposal, fields | {"scope": choose_scope(scope, token.account, Right.PROPOSE)})
        return submission.submit(proposal, Sender(token.account, Candidate.Entrance.MCP, token))


def get_proposal_status(context: Context, proposal_id: UUID) -> ProposalStatus:
    """Learn what became of a proposal."""
    with handle_call(context) as token:
        access = Access(token.account)
        return ProposalStatus.of(get_candidate(access, proposal_id), access)


def report_memory(context: Context, memory_id: UUID, reason: str) -> str:
    """Tell the auditors that a recalled memory looks wrong or planted."""
    with handle_call(context) as token:
        report_claim(memory_id, reason, actor=token.account)
    return "Reported. It stays in force until a person has looked at it."
