"""Which conversations an account may see, and how far each has got."""

from uuid import UUID

from django.db.models import Q, QuerySet

from approvals.candidates.visibility import find_visible_candidates
from approvals.models import Candidate, Conversation, Reading, RemovalRequest, Turn
from approvals.verdicts.outcomes import Outcome
from memory.access import Access, Right
from memory.core.errors import NotFoundError
from memory.core.inputs import Input, Key, Label
from memory.scopes.tree import filter_within

# Readings with a message that is unread, or a candidate that is not yet judged.
UNFINISHED = Q(state=Reading.State.RUNNING) | Q(turns__candidates__outcome=Outcome.PENDING)


class ConversationFilter(Input):
    scope: Key | None = None
    writer: Label | None = None
    task: Label | None = None
    q: Label | None = None


def find_visible_conversations(access: Access) -> QuerySet[Conversation]:
    """Those in scopes that it inspects, and its own for as long as it may propose there."""
    own = Q(writer=access.account) & access.where(Right.PROPOSE, Right.PRESET)
    return Conversation.objects.filter(access.where(Right.INSPECT) | own).select_related("scope", "writer")


def find_conversations(access: Access, wanted: ConversationFilter) -> QuerySet[Conversation]:
    conversations = filter_within(find_visible_conversations(access), access, wanted.scope)
    if wanted.writer:
        conversations = conversations.filter(writer__name=wanted.writer)
    if wanted.task:
        conversations = conversations.filter(task=wanted.task)
    if wanted.q:
        saying = conversations.filter(turns__evidence__text__icontains=wanted.q).values("pk")
        conversations = conversations.filter(Q(pk__in=saying) | Q(task=wanted.q) | Q(scope__key__icontains=wanted.q))
    return conversations


def get_conversation(access: Access, pk: UUID) -> Conversation:
    conversation = find_visible_conversations(access).filter(pk=pk).first()
    if conversation is None:
        access.get(Conversation.objects.all(), pk, Right.INSPECT)
        raise NotFoundError
    return conversation


def find_chat_candidates(conversation: Conversation, access: Access) -> QuerySet[Candidate]:
    quoting = Candidate.objects.filter(turns__conversation=conversation).values("pk")
    return find_visible_candidates(access).filter(pk__in=quoting).order_by("created_at")


def find_chat_removals(turns: QuerySet[Turn], access: Access) -> QuerySet[RemovalRequest]:
    """The open requests that orders to forget in these messages have made."""
    requests = RemovalRequest.objects.open().filter(evidence__in=turns.values("evidence")).order_by("created_at")
    return access.restrict(requests, Right.READ, field="claim__scope")


def get_progress(conversation: Conversation) -> tuple[Reading.State, Reading.Failure | None]:
    last = conversation.readings.latest("created_at")
    if conversation.readings.filter(UNFINISHED).exists():
        return Reading.State.RUNNING, None
    return Reading.State(last.state), Reading.Failure(last.failure) if last.failure else None
