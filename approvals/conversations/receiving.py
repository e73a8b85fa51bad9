"""Storing the new messages of a call, before anything reads them."""

from collections import Counter
from datetime import timedelta

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from approvals.conversations.messages import MOST_MESSAGES, ChatMessage, MessageBatch
from approvals.conversations.overlap import Sent, Stored, find_overlap
from approvals.conversations.reader.orders import REMEMBER, REMEMBER_AFTERWARDS
from approvals.intake.drafting import Sender
from approvals.intake.masking import mask_metadata
from approvals.intake.proposals import MAX_EVIDENCE_BYTES
from approvals.judging.scheduling import refuse_if_backlogged
from approvals.models import Candidate, Conversation, Omission, Reading, Turn
from memory.access import Access, Right
from memory.claims.passages import ForgottenPassages
from memory.core.digests import digest
from memory.events import EventType
from memory.models import Evidence, Scope
from memory.scopes.naming import refuse_if_archived
from memory.scopes.tree import ensure_saved, get_scope, lock_scopes, refuse_unless_it_holds_memory
from memory.wording.echoes import mask_for_texts
from memory.wording.secrets import mask_secrets

MESSAGES_STORED = EventType("conversation.messages_stored", _("Messages stored"))

ORIGINS = {
    Turn.Role.USER: Evidence.Origin.USER,
    Turn.Role.ASSISTANT: Evidence.Origin.AGENT,
    Turn.Role.SYSTEM: Evidence.Origin.SYSTEM,
    Turn.Role.TOOL: Evidence.Origin.EXTERNAL,
}
SPOKEN = (Turn.Role.USER, Turn.Role.ASSISTANT)
LONGEST_PAUSE = timedelta(hours=1)
MOST_COMPARED = 3  # conversations, where no task names one
CUT = "\n[…]\n"


def receive_messages(delivery: MessageBatch, sender: Sender, *, domain: str = "") -> Reading:
    """Returns the reading of the new messages or, if none is new, the one that read the last of them."""
    access = Access(sender.account)
    scope = get_scope(access, delivery.scope)
    if not access.may(Right.PRESET, scope):
        access.require(Right.PROPOSE, scope)
    refuse_unless_it_holds_memory(scope)
    refuse_if_archived(scope)
    refuse_if_backlogged(sender.account)
    labels = {name: mask_secrets(getattr(delivery, name) or "")[:200] for name in ("task", "pipeline")}
    # A system prompt changes from call to call and often holds recalled memories, so it takes no part.
    messages = [each for each in delivery.messages if each.role != Turn.Role.SYSTEM or not delivery.infer]
    messages = messages or delivery.messages[:1]
    sent = [
        Sent(
            digest("message", scope.key, each.role, each.name, each.content, delivery.infer), len(each.content.encode())
        )
        for each in messages
    ]
    texts = _prepare_texts(messages, infer=delivery.infer)

    with transaction.atomic():
        scope = ensure_saved(scope, actor=sender.account)
        scope = lock_scopes(scope.pk)[scope.pk]
        fresh = Conversation(scope=scope, writer=sender.account, **labels)
        conversation, seen = _find_conversation(fresh, sent, sender.entrance)
        unread = conversation.turns.filter(position__in=seen.values(), reader="", reading__state=Reading.State.FAILED)
        if len(seen) == len(sent) and not unread.exists():
            return conversation.turns.select_related("reading").get(position=max(seen.values())).reading

        conversation.active_at = timezone.now()
        conversation.save()
        reading = Reading.objects.create(
            conversation=conversation,
            entrance=sender.entrance,
            token=sender.token,
            scope_epoch=scope.epoch,
            infer=delivery.infer,
            metadata=mask_metadata(delivery.metadata),
            valid_until=delivery.valid_until,
        )
        unread.update(reading=reading)
        turns = _build_new_turns(reading, messages, sent, seen)
        forgotten = ForgottenPassages(scope, {each.name or "" for each in messages})
        for index, turn in turns.items():
            is_wanted_back = access.owns(scope) and turn.role == Turn.Role.USER and _asks_to_remember(texts[index])
            text = texts[index] if is_wanted_back else forgotten.cut(texts[index]).part()
            turn.evidence = _build_evidence(turn, messages[index], text, sender, domain)
        Evidence.objects.bulk_create([turn.evidence for turn in turns.values() if turn.evidence], batch_size=200)
        Turn.objects.bulk_create(turns.values(), batch_size=200)
        MESSAGES_STORED.record(actor=sender.account, scope_id=scope.pk, subject_id=conversation.pk, count=len(turns))
    return reading


def _prepare_texts(messages: list[ChatMessage], *, infer: bool) -> list[str]:
    """A tool's output is not kept, since no reader uses it. A reply may repeat a password, so all share one mask."""
    texts = [each.content if each.role in (SPOKEN if infer else ORIGINS) else "" for each in messages]
    mask = mask_for_texts(texts)
    return [_shorten_text(mask(text)) for text in texts]


def _asks_to_remember(text: str) -> bool:
    """Only a person's own order brings back what they have forgotten."""
    return bool(REMEMBER.match(text) or REMEMBER_AFTERWARDS.search(text[-200:]))


def _shorten_text(text: str) -> str:
    """What someone types around a long paste stands at its two ends."""
    encoded, half = text.encode(), (MAX_EVIDENCE_BYTES - len(CUT.encode())) // 2
    if len(encoded) <= MAX_EVIDENCE_BYTES:
        return text
    head, tail = (part.decode(errors="ignore") for part in (encoded[:half], encoded[-half:]))
    return (head.rpartition("\n")[0] or head) + CUT + (tail.partition("\n")[2] or tail)


def _find_conversation(
    fresh: Conversation, sent: list[Sent], entrance: Candidate.Entrance
) -> tuple[Conversation, dict[int, int]]:
    """The conversation that the messages go on, and which of them it holds."""
    same = Conversation.objects.filter(scope=fresh.scope, writer=fresh.writer, task=fresh.task, pipeline=fresh.pipeline)
    latest = same.order_by("-active_at").first()
    if latest is None:
        return fresh, {}
    if fresh.task:
        return latest, _find_overlap(latest, sent)

    holding = Turn.objects.filter(conversation__in=same, digest__in={each.digest for each in sent})
    hits = Counter(holding.order_by("-created_at").values_list("conversation", flat=True)[: 2 * MOST_MESSAGES])
    likely = same.filter(pk__in=[pk for pk, _count in hits.most_common(MOST_COMPARED)]).order_by("-active_at")
    overlaps = [(each, seen) for each in likely if (seen := _find_overlap(each, sent))]
    if overlaps:
        return max(overlaps, key=lambda pair: len(pair[1]))
    # mem0's clients often send one exchange at a time with no run_id. In a shared scope the next may be anyone's.
    is_recent = timezone.now() - latest.active_at < LONGEST_PAUSE
    goes_on = entrance == Candidate.Entrance.MEM0 and fresh.scope.is_personal and is_recent
    return (latest if goes_on else fresh), {}


def _find_overlap(conversation: Conversation, sent: list[Sent]) -> dict[int, int]:
    rows = conversation.turns.order_by("-position").values_list("digest", "role", "position")[: 2 * MOST_MESSAGES]
    return find_overlap([Stored(*row) for row in reversed(rows)], sent)


def _build_new_turns(
    reading: Reading, messages: list[ChatMessage], sent: list[Sent], seen: dict[int, int]
) -> dict[int, Turn]:
    conversation = reading.conversation
    last = follows = conversation.turns.aggregate(last=Max("position"))["last"]
    turns = {}
    for index, message in enumerate(messages):
        if index not in seen:
            last = (last or 0) + 1
            is_attached = message.has_attachment and message.role == Turn.Role.USER
            turns[index] = Turn(
                conversation=conversation,
                reading=reading,
                position=last,
                follows=follows,
                role=message.role,
                digest=sent[index].digest,
                omitted=[[0, 0, Omission.ATTACHMENT]] if is_attached else [],
                created_at=reading.created_at + timedelta(microseconds=index),  # lists are paged by this
            )
        follows = seen.get(index, last)
    return turns


def _build_evidence(turn: Turn, message: ChatMessage, text: str, sender: Sender, domain: str) -> Evidence | None:
    if not text.strip():
        return None
    scope = turn.conversation.scope
    speaker = message.name or (get_person_name(scope) if message.role == Turn.Role.USER else "")
    return Evidence(
        scope=scope,
        kind=Evidence.Kind.CONVERSATION,
        origin=ORIGINS[message.role],
        source_id=f"chat:{turn.conversation.pk.hex[:12]}#{turn.position}",
        speaker=mask_secrets(speaker)[:200],
        domain=domain,
        text=text,
        observed_at=message.at,
        relayed=sender.account.acting_for is not None,
    )


def get_person_name(scope: Scope) -> str:
    """`noor` for `user:acme/noor`, and nothing for a shared scope."""
    return scope.key.partition("/")[2] if scope.is_personal else ""
