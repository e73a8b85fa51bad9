"""mem0's `add`, which hands its messages to the conversation job, and the event that says what came of a call."""

from typing import Any
from uuid import UUID

from django.db.models import Q
from django.utils.translation import gettext as _

from approvals.api.shapes import CandidateOut
from approvals.candidates.visibility import find_visible_candidates
from approvals.conversations.messages import MessageBatch, Messages
from approvals.conversations.tasks import submit_messages
from approvals.conversations.visibility import find_chat_removals, find_visible_conversations
from approvals.intake.drafting import Sender
from approvals.models import Candidate, Reading
from approvals.verdicts.outcomes import WAITING, Outcome
from harocue_site.mem0.filters import Filtered
from harocue_site.mem0.writing import MESSAGES_ADDED, Dated
from memory.access import Access
from memory.core.errors import NotFoundError
from memory.core.inputs import parse
from memory.ml.llm import Failure
from memory.models import Event, Token


class Addition(Filtered, Dated):
    messages: Messages
    infer: bool = True


def add_messages(addition: Addition, token: Token) -> UUID:
    """Returns the event's id. A call with no new message gets the id of the call that brought its last one."""
    ids = addition.ids()
    fields = {
        "scope": ids.scope(token.account),
        "messages": [each.model_copy(update={"at": each.at or addition.observed_at()}) for each in addition.messages],
        "task": ids.run_id,
        "pipeline": ids.agent_id,
        "infer": addition.infer,
        "metadata": addition.metadata or {},
        "valid_until": addition.valid_until(),
    }
    sender = Sender(token.account, Candidate.Entrance.MEM0, token)
    return submit_messages(parse(MessageBatch, fields), sender, domain=ids.project(token.account) or "").pk


def describe_event(event_id: UUID, access: Access) -> dict[str, Any]:
    """The event of an `add` is its reading. That of an `update` is in the ledger."""
    own = find_visible_conversations(access).filter(writer=access.account)
    if reading := Reading.objects.filter(pk=event_id, conversation__in=own).first():
        return _describe_reading(reading, access)
    event = Event.objects.filter(action=MESSAGES_ADDED.action, subject_id=event_id, actor=access.account).first()
    if event is None:
        raise NotFoundError
    return _describe_candidates(event_id, Q(pk__in=event.details["candidate_ids"]), access)


def _describe_reading(reading: Reading, access: Access) -> dict[str, Any]:
    """It has no results until all is read, so that a client does not take the first few for all."""
    is_running = reading.state == Reading.State.RUNNING
    quoting = Candidate.objects.filter(turns__reading=reading).values("pk")
    event = _describe_candidates(reading.pk, Q(pk__in=[] if is_running else quoting), access)
    event["conversation_id"] = reading.conversation_id
    event["results"] += _describe_removals(reading, access)
    if is_running:
        event["status"] = "PENDING"
    elif reading.failure:
        event |= {"status": "FAILED", "message": reading.get_failure_display()}
    elif failure := reading.turns.exclude(llm_failure="").values_list("llm_failure", flat=True).last():
        took_over = _("The built-in reader took over.")
        event |= {"llm_failure": failure, "message": f"{Failure(failure).label} {took_over}"}
    elif not event["results"]:
        event["message"] = _("Nothing in these messages was proposed. The conversation's page says why.")
    return event


def _describe_removals(reading: Reading, access: Access) -> list[dict[str, Any]]:
    """What the messages asked to have forgotten. The application confirms a person's own request with `delete`."""
    requests = find_chat_removals(reading.turns.all(), access)
    return [
        {
            "id": request.claim_id,
            "memory": None,
            "event": "DELETE" if request.by_person else "NONE",
            "removal_request_id": request.pk,
            "message": _("Out of use. Ask the person to confirm, and then delete it.")
            if request.by_person
            else _("A reviewer has been asked to remove it."),
        }
        for request in requests
    ]


def _describe_candidates(event_id: UUID, which: Q, access: Access) -> dict[str, Any]:
    shown = [
        CandidateOut.of(each, access) for each in find_visible_candidates(access).filter(which).order_by("created_at")
    ]
    is_open = any(each.outcome in (Outcome.PENDING, *WAITING) for each in shown)
    return {
        "id": event_id,
        "event_id": event_id,
        "status": "PENDING" if is_open else "SUCCEEDED",
        "message": _("These are only candidates. Memory changes only when the gates and a reviewer let it through.")
        if is_open
        else _("Done. Each result says what became of it."),
        "results": [
            {
                "id": each.claim_id,
                "memory": each.text,
                "event": "ADD" if each.outcome == Outcome.WRITTEN else "NONE",
                "candidate_id": each.id,
                **each.model_dump(include={"outcome", "reason", "message"}),
            }
            for each in shown
        ],
    }
