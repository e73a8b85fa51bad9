from datetime import datetime
from uuid import UUID

from django.http import HttpResponseBase
from ninja import Query, Router
from pydantic import Field

from approvals.api.shapes import CandidateOut
from approvals.api.waiting import Patience
from approvals.conversations import visibility
from approvals.conversations.messages import MessageBatch
from approvals.conversations.tasks import submit_messages
from approvals.intake.drafting import Sender
from approvals.models import Candidate, Conversation, Omission, Reading, Turn
from memory.access import Access
from memory.api.base import ApiRequest, Listing, Output, Paging, make_json_response
from memory.core.waiting import Pending, respond_when_done
from memory.ml.llm import Failure

router = Router(tags=["Conversations"])

MOST_CANDIDATES = 200


class ConversationQuery(visibility.ConversationFilter, Paging):
    pass


class ConversationSummary(Output):
    id: UUID
    scope: str
    writer: str
    task: str | None
    pipeline: str | None
    created_at: datetime
    active_at: datetime

    @classmethod
    def of(cls, conversation: Conversation) -> "ConversationSummary":
        return cls(
            id=conversation.pk,
            scope=conversation.scope.key,
            writer=conversation.writer.name,
            task=conversation.task or None,
            pipeline=conversation.pipeline or None,
            created_at=conversation.created_at,
            active_at=conversation.active_at,
        )


class RemovalAsked(Output):
    id: UUID
    claim_id: UUID


class ConversationOut(ConversationSummary):
    state: Reading.State = Field(description="`done` once every message is read and no candidate is pending.")
    failure: Reading.Failure | None
    llm_failure: Failure | None = Field(description="Why the built-in reader last took over from the LLM.")
    messages: int = Field(description="How many are stored.")
    candidates: list[CandidateOut] = Field(description=f"The latest {MOST_CANDIDATES}, oldest first.")
    removal_requests: list[RemovalAsked] = Field(description="The open ones that its orders to forget have made.")

    @classmethod
    def seen_by(cls, access: Access, conversation: Conversation) -> "ConversationOut":
        state, failure = visibility.get_progress(conversation)
        latest = visibility.find_chat_candidates(conversation, access).reverse()[:MOST_CANDIDATES]
        removals = visibility.find_chat_removals(conversation.turns.all(), access)[:MOST_CANDIDATES]
        fallbacks = conversation.turns.exclude(llm_failure="").order_by("position")
        return cls(
            **dict(ConversationSummary.of(conversation)),
            state=state,
            failure=failure,
            llm_failure=fallbacks.values_list("llm_failure", flat=True).last(),
            messages=conversation.turns.count(),
            removal_requests=list(map(RemovalAsked.model_validate, removals)),
            candidates=[CandidateOut.of(candidate, access) for candidate in reversed(latest)],
        )


class OmissionOut(Output):
    text: str | None
    reason: Omission
    message: str


class MessageOut(Output):
    position: int
    role: Turn.Role
    name: str | None
    text: str | None = Field(description="Null if it was erased, or if it is of a role whose text is not kept.")
    evidence_id: UUID | None
    reader: Turn.Reader | None = Field(description="Null until it is read.")
    llm_failure: Failure | None
    candidate_ids: list[UUID]
    left_out: list[OmissionOut]

    @classmethod
    def of(cls, turn: Turn) -> "MessageOut":
        return cls(
            position=turn.position,
            role=turn.role,
            name=(turn.evidence and turn.evidence.speaker) or None,
            text=turn.text or None,
            evidence_id=turn.evidence_id,
            reader=turn.reader or None,
            llm_failure=turn.llm_failure or None,
            candidate_ids=[candidate.pk for candidate in turn.candidates.all()],
            left_out=[
                OmissionOut(text=turn.text[start:end] or None, reason=why, message=str(Omission(why).label))
                for start, end, why in turn.omitted
            ],
        )


@router.post("/conversations", response={200: ConversationOut, 202: ConversationOut})
def send_messages(request: ApiRequest, body: MessageBatch, patience: Query[Patience]) -> HttpResponseBase:
    """Stores and reads the messages that are new, and waits for the verdicts. The history may be sent again."""
    reading = submit_messages(body, Sender(request.auth.account, Candidate.Entrance.CONVERSATION, request.auth))

    def respond(request: ApiRequest) -> HttpResponseBase:
        answer = ConversationOut.seen_by(request.access, reading.conversation)
        return make_json_response(answer, 202 if answer.state == Reading.State.RUNNING else 200)

    return respond_when_done(request, Pending(Reading, visibility.UNFINISHED, [reading.pk]), patience.wait, respond)


@router.get("/conversations", response=Listing[ConversationSummary])
def list_conversations(request: ApiRequest, query: Query[ConversationQuery]) -> Listing[ConversationSummary]:
    """Newest first."""
    conversations = visibility.find_conversations(request.access, query)
    return Listing.of(conversations, query, ConversationSummary.of, newest_first=True)


@router.get("/conversations/{uuid:conversation_id}", response=ConversationOut)
def read_conversation(request: ApiRequest, conversation_id: UUID) -> ConversationOut:
    return ConversationOut.seen_by(request.access, visibility.get_conversation(request.access, conversation_id))


@router.get("/conversations/{uuid:conversation_id}/messages", response=Listing[MessageOut])
def list_messages(request: ApiRequest, conversation_id: UUID, paging: Query[Paging]) -> Listing[MessageOut]:
    """What came of each message, and why any part of it was left out."""
    turns = visibility.get_conversation(request.access, conversation_id).turns
    return Listing.of(turns.select_related("evidence").prefetch_related("candidates"), paging, MessageOut.of)
