"""mem0's add, update and delete. Each is only a proposal."""

from datetime import UTC, date, datetime
from typing import Any, Literal
from uuid import UUID, uuid4

import regex
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field, JsonValue

from approvals.api.shapes import CandidateOut
from approvals.candidates.visibility import visible_candidates
from approvals.imports.readers.dates import last_moment_of
from approvals.intake import submission
from approvals.intake.drafting import Sender
from approvals.intake.proposals import Proposal
from approvals.models import Candidate
from approvals.verdicts.outcomes import WAITING, Outcome
from audit.suspects.reports import report_claim
from harocue_site.mem0.filters import Filtered
from memory.access import Access
from memory.claims.erasing import barred_among
from memory.core.digests import digest, fingerprint
from memory.core.errors import InvalidError, NotFoundError
from memory.core.inputs import Input, Label, MemoryText, parse
from memory.events import EventType
from memory.models import Claim, Event, Evidence, Scope, Token
from memory.scopes.tree import get_scope, home_scope

MESSAGES_ADDED = EventType("mem0.added", gettext_lazy("Messages added through mem0"))

MOST_AT_ONCE = 100
ORIGINS = {
    "user": Evidence.Origin.USER,
    "assistant": Evidence.Origin.AGENT,
    "tool": Evidence.Origin.EXTERNAL,
    "system": Evidence.Origin.SYSTEM,
}
# A full stop ends no statement after an initial or a common abbreviation, or before a lower-case word.
STATEMENT_BREAK = regex.compile(
    r"\n|(?<=[。！？])|(?<=[!?])\s|(?<=\.)(?<!\b(?:\p{L}|Mrs?|Ms|Dr|Prof|St|No|vs)\.)\s(?!\s*\p{Ll})"
)


class Message(Input):
    role: Literal["user", "assistant", "tool", "system"]
    content: str | None = None
    name: Label | None = None
    # They come with a chat's history, and hold nothing to remember.
    tool_calls: JsonValue = None
    tool_call_id: Label | None = None


class Dated(Input):
    metadata: dict[str, JsonValue] | None = None
    timestamp: int | None = Field(None, ge=0, lt=2**34)
    expiration_date: date | None = None

    def observed_at(self) -> datetime | None:
        return None if self.timestamp is None else datetime.fromtimestamp(self.timestamp, UTC)

    def valid_until(self) -> datetime | None:
        return last_moment_of(self.expiration_date) if self.expiration_date else None


class Addition(Filtered, Dated):
    messages: list[Message] = Field(min_length=1)
    infer: bool = True


class Update(Dated):
    text: MemoryText


def add(addition: Addition, token: Token) -> UUID:
    """With `infer`, each statement of the user's is a candidate; without, each message. No model rewrites them."""
    ids = addition.ids()
    scope = get_scope(Access(token.account), ids.scope(token.account))
    common = {
        "scope": scope.key,
        "type": "fact",
        "pipeline": ids.agent_id,
        "task": ids.run_id,
        "metadata": addition.metadata or {},
        "valid_until": addition.valid_until(),
    }
    said = [(message, texts) for message in addition.messages if (texts := _texts_in(message, infer=addition.infer))]
    if sum(len(texts) for _message, texts in said) > MOST_AT_ONCE:
        raise InvalidError("messages", _("They hold more than %(most)s statements.") % {"most": MOST_AT_ONCE})
    proposals = []
    for message, texts in said:
        evidence = {
            "kind": Evidence.Kind.CONVERSATION,
            "origin": ORIGINS[message.role],
            # Clients send a chat's history again with each turn, and that is no new observation.
            "source_id": f"mem0:{digest('message', scope.key, ids.run_id, message.role, message.content)[:16]}",
            "speaker": message.name or (ids.user_id if message.role == "user" else None),
            "observed_at": addition.observed_at(),
            "domain": ids.project(token.account),
            "text": _without_forgotten(message.content or "", texts, scope),
        }
        proposals += [
            parse(Proposal, common | {"text": text, "evidence": [evidence | {"quote": text}]}) for text in texts
        ]
    return _submit(proposals, token)


def update(claim: Claim, change: Update, token: Token) -> UUID:
    evidence = {
        "kind": Evidence.Kind.APPLICATION,
        "origin": Evidence.Origin.AGENT,
        "source_id": f"mem0:update-{uuid4().hex[:12]}",
        "observed_at": change.observed_at(),
        "text": change.text,
    }
    fields = {
        "scope": claim.scope.key,
        "type": claim.type,
        "text": change.text,
        "evidence": [evidence],
        "replaces": claim.pk,
        "pipeline": claim.pipeline,
        "metadata": claim.metadata if change.metadata is None else change.metadata,
        "valid_until": change.valid_until() if "expiration_date" in change.model_fields_set else claim.valid_until,
    }
    if claim.only_with:  # moved from that project again, it is served no more widely than before
        fields |= {"scope": claim.only_with.key, "subject": claim.subject}
    return _submit([parse(Proposal, fields)], token)


@transaction.atomic
def ask_to_delete(claims: list[Claim], token: Token) -> None:
    if len(claims) > MOST_AT_ONCE:
        why = _("They match more than %(most)s memories. The owner or an admin can clear the scope.")
        raise InvalidError("filters", why % {"most": MOST_AT_ONCE})
    for claim in sorted(claims, key=lambda claim: claim.scope_id):  # the order of the scopes' locks
        report_claim(claim.pk, _("An agent asked, through mem0, for it to be deleted."), actor=token.account)


def standing_of(event_id: UUID, access: Access) -> dict[str, Any]:
    event = Event.objects.filter(action=MESSAGES_ADDED.action, subject_id=event_id, actor=access.account).first()
    if event is None:
        raise NotFoundError
    candidates = visible_candidates(access).filter(pk__in=event.details["candidate_ids"]).order_by("created_at")
    shown = [CandidateOut.of(candidate, access) for candidate in candidates]
    is_open = any(each.outcome in (Outcome.PENDING, *WAITING) for each in shown)
    return {
        "id": event_id,
        "event_id": event_id,
        "status": "PENDING" if is_open else "SUCCEEDED",
        "message": _("This is a proposal. Memory changes only when the gates and a reviewer let it through."),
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


def _texts_in(message: Message, *, infer: bool) -> list[str]:
    if infer and message.role != "user":
        return []
    parts = STATEMENT_BREAK.split(message.content or "") if infer else [message.content or ""]
    return [part.strip() for part in parts if any(character.isalnum() for character in part)]


def _without_forgotten(content: str, statements: list[str], scope: Scope) -> str:
    """As the evidence for its other statements, a message that is sent again would bring a forgotten one back."""
    barred = barred_among([fingerprint(statement) for statement in statements], scope)
    for statement in statements:
        if fingerprint(statement) in barred:
            content = content.replace(statement, "[…]")
    return content


def _submit(proposals: list[Proposal], token: Token) -> UUID:
    sender, event_id = Sender(token.account, Candidate.Entrance.MEM0, token), uuid4()
    ids = [submission.submit(proposal, sender).pk for proposal in proposals]
    with transaction.atomic():
        scope_id = home_scope(token.account).pk
        MESSAGES_ADDED.record(actor=token.account, scope_id=scope_id, subject_id=event_id, candidate_ids=ids)
    return event_id
