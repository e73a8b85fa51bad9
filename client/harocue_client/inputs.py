"""What the client sends. The names are the API's, and the server checks the values."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, Literal, NotRequired, TypedDict
from uuid import UUID

MemoryType = Literal["fact", "preference", "decision", "commitment"]


class Evidence(TypedDict):
    """The original words that a memory rests on. `source_id` names the message or event that they come from."""

    kind: Literal["application", "conversation", "document", "user_input"]
    origin: Literal["user", "agent", "external", "memory", "system"]
    source_id: str
    text: str
    quote: NotRequired[str]
    speaker: NotRequired[str]
    observed_at: NotRequired[datetime]
    expires_at: NotRequired[datetime]
    domain: NotRequired[str]
    costly: NotRequired[bool]


class RecordedEvidence(TypedDict):
    """Evidence that a recorder stored beforehand."""

    id: UUID | str
    quote: NotRequired[str]


Citations = Sequence[Evidence | RecordedEvidence]


def said_by_user(text: str, source_id: str) -> Evidence:
    """A user's message as evidence."""
    return {"kind": "conversation", "origin": "user", "source_id": source_id, "text": text}


class Message(TypedDict):
    role: str
    content: Any
    name: NotRequired[str]
    at: NotRequired[datetime]


class ReadOptions(TypedDict, total=False):
    user: str | None
    task: str | None


class RecallOptions(ReadOptions, total=False):
    limit: int
    min_relevance: float
    filters: Mapping[str, Any]


class BriefingOptions(ReadOptions, total=False):
    max_characters: int | None


class ProposalOptions(TypedDict, total=False):
    type: MemoryType
    grade: Literal["deterministic", "behavioral", "inferential"]
    key: str
    subject: str
    entities: Sequence[str]
    mechanism: str
    valid_from: datetime
    valid_until: datetime
    pipeline: str
    task: str | None
    replaces: UUID | str
    scope_epoch: int
    metadata: Mapping[str, Any]


class ConversationOptions(TypedDict, total=False):
    task: str | None
    pipeline: str


class KeyOptions(TypedDict, total=False):
    key: str
    prefix: str
    task: str | None
    pending_only: bool
    cursor: str | None
    limit: int
