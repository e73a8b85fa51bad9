"""Each operation as a description of its request, which the sync and the async client both send."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar
from uuid import UUID, uuid4

from harocue_client import inputs, models

Result = TypeVar("Result", bound=models.Answer)

DEFAULT_WAIT = 30


@dataclass(frozen=True)
class Call(Generic[Result]):
    """`is_repeatable` says that sending it twice does no harm, so it is retried even if its answer was lost."""

    method: str
    path: str
    result: type[Result]
    body: Mapping[str, Any] | None = None
    query: Mapping[str, Any] = field(default_factory=dict)
    headers: Mapping[str, str] = field(default_factory=dict)
    is_repeatable: bool = True


def recall(scope: str, query: str, options: inputs.RecallOptions) -> Call[models.Recall]:
    return Call("POST", "/recall", models.Recall, {"scope": scope, "query": query, **options})


def get_briefing(scope: str, options: inputs.BriefingOptions) -> Call[models.Briefing]:
    return Call("POST", "/briefings", models.Briefing, {"scope": scope, **options})


def propose(
    scope: str, text: str, evidence: inputs.Citations, wait: float, key: str | None, options: inputs.ProposalOptions
) -> Call[models.Candidate]:
    body = _build_proposal(scope, text, evidence, options)
    return Call("POST", "/candidates", models.Candidate, body, {"wait": wait}, {"Idempotency-Key": key or uuid4().hex})


def check(scope: str, text: str, evidence: inputs.Citations, options: inputs.ProposalOptions) -> Call[models.Candidate]:
    return Call("POST", "/candidates/check", models.Candidate, _build_proposal(scope, text, evidence, options))


def _build_proposal(
    scope: str, text: str, evidence: inputs.Citations, options: inputs.ProposalOptions
) -> dict[str, Any]:
    return {"scope": scope, "type": "fact", "text": text, "evidence": evidence, **options}


def get_candidate(candidate_id: UUID | str) -> Call[models.Candidate]:
    return Call("GET", f"/candidates/{UUID(str(candidate_id))}", models.Candidate)


def add_conversation(
    scope: str, messages: Sequence[inputs.Message], wait: float, options: inputs.ConversationOptions
) -> Call[models.Conversation]:
    """The server stores and reads each message once, however often it is sent."""
    body = {"scope": scope, "messages": messages, **options}
    return Call("POST", "/conversations", models.Conversation, body, {"wait": wait})


def get_conversation(conversation_id: UUID | str) -> Call[models.Conversation]:
    return Call("GET", f"/conversations/{UUID(str(conversation_id))}", models.Conversation)


def record_evidence(scope: str, evidence: inputs.Evidence) -> Call[models.Created]:
    return Call("POST", "/evidence", models.Created, {"scope": scope, **evidence}, is_repeatable=False)


def give_feedback(recall_id: UUID | str, memory_id: UUID | str, *, corrected: bool) -> Call[models.Answer]:
    body = {"claim_id": memory_id, "corrected": corrected}
    return Call("POST", f"/recalls/{UUID(str(recall_id))}/feedback", models.Answer, body)


def report(memory_id: UUID | str, reason: str) -> Call[models.Answer]:
    path = f"/claims/{UUID(str(memory_id))}/report"
    return Call("POST", path, models.Answer, {"reason": reason}, is_repeatable=False)


def read_keys(scope: str, options: inputs.KeyOptions) -> Call[models.KeyPage]:
    return Call("POST", "/keys/read", models.KeyPage, {"scope": scope, **options})


def delete_key(scope: str, key: str, task: str | None) -> Call[models.KeyDeletion]:
    return Call("POST", "/keys/delete", models.KeyDeletion, {"scope": scope, "key": key, "task": task})


def list_scopes() -> Call[models.ScopePage]:
    return Call("GET", "/scopes", models.ScopePage, query={"limit": 200})
