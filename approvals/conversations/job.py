"""Reading stored messages, a few at a time. The turns that no reader has had say what is owed."""

import logging
from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from approvals.conversations.llm_reader import read_with_llm
from approvals.conversations.notes import Chat, Extraction, Harvest, Utterance, names_owner
from approvals.conversations.orders import record_confirmation
from approvals.conversations.proposing import Proposer
from approvals.conversations.reader.reading import read_chat
from approvals.conversations.receiving import get_person_name
from approvals.models import Omission, Reading, Turn
from memory.access import Access, Right
from memory.accounts.delegation import act_for_if_delegate
from memory.core.inputs import LONGEST_MEMORY
from memory.events import EventType
from memory.ml import llm
from memory.models import Evidence, Scope
from memory.scopes.policy import get_policy
from memory.scopes.tree import lock_scopes

logger = logging.getLogger(__name__)

MESSAGES_READ = EventType("conversation.messages_read", _("Messages read"))
READING_STOPPED = EventType("conversation.reading_stopped", _("Reading stopped"))

TURNS_AT_A_TIME = 30
TURNS_OF_CONTEXT = 40
CHARACTERS_AT_A_TIME = 20_000
CHARACTERS_OF_CONTEXT = 100_000
MOST_ATTEMPTS = 8
LEASE = timedelta(seconds=20)


@dataclass(frozen=True)
class ReadingResult:
    harvest: Harvest
    reader: Turn.Reader
    llm_failure: str = ""


def find_due_readings() -> QuerySet[Reading]:
    """A conversation's readings run in order, since a later message may point to an earlier one."""
    running = Reading.objects.filter(state=Reading.State.RUNNING)
    earlier = running.filter(conversation=OuterRef("conversation"), created_at__lt=OuterRef("created_at"))
    return running.filter(~Exists(earlier), due_at__lte=timezone.now()).order_by("due_at")


def uses_llm(reading: Reading) -> bool:
    return reading.infer and llm.is_allowed(reading.conversation.scope)


def advance_reading(reading: Reading) -> None:
    """Reads the next turns, if the reading is due. A lease that a killed process held simply runs out."""
    lease = LEASE + timedelta(seconds=settings.HAROCUE_LLM_TIMEOUT if uses_llm(reading) else 0)
    if not find_due_readings().filter(pk=reading.pk).update(due_at=timezone.now() + lease, attempts=F("attempts") + 1):
        return
    reading = Reading.objects.select_related("conversation__scope", "conversation__writer", "token").get(pk=reading.pk)
    try:
        if failure := _find_obstacle(reading, reading.conversation.scope):
            _stop(reading, failure)
        else:
            _read_next_turns(reading)
    except Exception:
        logger.exception("Reading %s could not go on, and is tried again", reading.pk)


def _find_obstacle(reading: Reading, scope: Scope) -> Reading.Failure | None:
    access = Access(act_for_if_delegate(reading.conversation.writer, scope))
    may_propose = access.may(Right.PROPOSE, scope) or access.may(Right.PRESET, scope)
    if scope.epoch != reading.scope_epoch:
        return Reading.Failure.CLEARED
    is_archived = any(each and each.archived_at for each in (scope, scope.org))
    if is_archived or not may_propose or (reading.token and reading.token.revoked_at):
        return Reading.Failure.NO_RIGHT
    return Reading.Failure.FAULT if reading.attempts > MOST_ATTEMPTS else None


@transaction.atomic
def _stop(reading: Reading, failure: Reading.Failure) -> None:
    running = Reading.objects.filter(pk=reading.pk, state=Reading.State.RUNNING)
    if running.update(state=Reading.State.FAILED, failure=failure, metadata={}):
        scope_id = reading.conversation.scope_id
        READING_STOPPED.record(actor=None, scope_id=scope_id, subject_id=reading.conversation_id, failure=failure)


def _read_next_turns(reading: Reading) -> None:
    """Reads outside any transaction. The candidates are stored, and the turns marked as read, in one."""
    scope = reading.conversation.scope
    new = _fetch_next_turns(reading)
    turns = [*_fetch_context(new[0]), *new]
    result = _read(_build_chat(turns, scope, first_new=len(turns) - len(new)), reading)
    with transaction.atomic():
        locked = lock_scopes(scope.pk)[scope.pk]
        is_unread = Turn.objects.filter(pk__in=[turn.pk for turn in new], reader="").count() == len(new)
        evidence = Evidence.objects.filter(turn__in=[turn for turn in turns if turn.text])
        if is_unread and locked.epoch == reading.scope_epoch and not evidence.exclude(erased_at=None).exists():
            _save(result, reading, turns, new)
        ended = {} if reading.turns.filter(reader="").exists() else {"state": Reading.State.DONE, "metadata": {}}
        Reading.objects.filter(pk=reading.pk).update(due_at=timezone.now(), attempts=0, **ended)


def _fetch_next_turns(reading: Reading) -> list[Turn]:
    """Unread turns, each of which follows the one before."""
    unread = reading.turns.filter(reader="").select_related("evidence").order_by("position")[:TURNS_AT_A_TIME]
    turns: list[Turn] = []
    for turn in unread:
        is_full = sum(len(each.text) for each in turns) > CHARACTERS_AT_A_TIME
        if turns and (is_full or turn.follows != turns[-1].position):
            break
        turns.append(turn)
    return turns


def _fetch_context(turn: Turn) -> list[Turn]:
    """The turns that lead up to this one, oldest first."""
    earlier = Turn.objects.filter(conversation=turn.conversation_id, position__lte=turn.follows or 0)
    nearest = earlier.select_related("evidence").order_by("-position")[:TURNS_OF_CONTEXT]
    context, wanted, characters = [], turn.follows, 0
    for each in nearest:
        if each.position == wanted and characters < CHARACTERS_OF_CONTEXT:
            context.append(each)
            wanted, characters = each.follows, characters + len(each.text)
    return context[::-1]


def _build_chat(turns: list[Turn], scope: Scope, *, first_new: int) -> Chat:
    owner, zone = get_person_name(scope), ZoneInfo(get_policy(scope).time_zone)
    utterances = []
    for turn in turns:
        speaker = turn.evidence.speaker if turn.evidence else ""
        said_at = (turn.evidence and turn.evidence.observed_at) or turn.created_at
        named = "" if names_owner(speaker, owner) else speaker
        utterances.append(Utterance(Turn.Role(turn.role), turn.text, said_at.astimezone(zone).date(), named))
    return Chat(utterances, first_new, owner)


def _read(chat: Chat, reading: Reading) -> ReadingResult:
    if not reading.infer:
        return ReadingResult(_read_verbatim(chat), Turn.Reader.VERBATIM)
    built_in = read_chat(chat)
    if not uses_llm(reading):
        return ReadingResult(built_in, Turn.Reader.BUILT_IN)
    try:
        return ReadingResult(read_with_llm(chat, built_in, reading.conversation.scope), Turn.Reader.LLM)
    except llm.LlmError as error:
        logger.warning("The built-in reader took over reading %s: %s", reading.pk, error.failure)
        return ReadingResult(built_in, Turn.Reader.BUILT_IN, error.failure)


def _read_verbatim(chat: Chat) -> Harvest:
    harvest = Harvest()
    for turn in range(chat.first_new, len(chat.utterances)):
        span = chat.span_of(turn).cut()
        if len(span.text) > LONGEST_MEMORY:
            harvest.omitted.append((span, Omission.TOO_LONG))
        elif span.text:
            harvest.notes.append(Extraction(span.text, (span,)))
    return harvest


def _save(result: ReadingResult, reading: Reading, turns: list[Turn], new: list[Turn]) -> None:
    proposer = Proposer(reading, turns)
    omitted = defaultdict(list)
    for span, why in result.harvest.omitted:
        omitted[turns[span.turn].pk].append([span.start, span.end, why])
    for index, turn in enumerate(new, start=len(turns) - len(new)):
        # An answer to "Erase it?" is no memory, and must not repeat the one that it is about.
        is_answer = record_confirmation(turn, turns[:index], reading.conversation.scope, proposer.access)
        for note in (each for each in result.harvest.notes if each.turn == index and not is_answer):
            if refusal := proposer.propose_note(note):
                omitted[turn.pk].append([note.quotes[-1].start, note.quotes[-1].end, refusal])
        turn.reader, turn.llm_failure = result.reader, result.llm_failure
        turn.omitted = sorted(turn.omitted + omitted[turn.pk])
    Turn.objects.bulk_update(new, ["reader", "llm_failure", "omitted"])
    MESSAGES_READ.record(
        actor=None,
        scope_id=reading.conversation.scope_id,
        subject_id=reading.conversation_id,
        count=len(new),
        reader=result.reader,
        llm_failure=result.llm_failure,
    )
