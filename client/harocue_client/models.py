"""What the server answers. Fields that a newer server adds are kept, and values of open sets are plain strings."""

from datetime import datetime
from typing import Any
from uuid import UUID

from pydantic import BaseModel, ConfigDict


class Answer(BaseModel):
    model_config = ConfigDict(extra="allow", frozen=True)


class Created(Answer):
    id: UUID


class Memory(Answer):
    id: UUID
    text: str
    type: str
    scope: str
    confidence: float
    provider: str
    authority: str
    observed_at: datetime
    reviewed: bool
    standing: bool
    valid_until: datetime | None
    metadata: dict[str, Any]
    key: str | None


class FoundMemory(Memory):
    score: float
    relevance: float


class Scope(Answer):
    key: str
    revision: int
    epoch: int


class ScopePage(Answer):
    items: list[Scope]
    next: str | None


class Recall(Answer):
    id: UUID
    memories: list[FoundMemory]
    scopes: list[Scope]


class Briefing(Answer):
    id: UUID
    markdown: str
    memories: list[Memory]
    omitted: int
    omitted_standing: int


class Check(Answer):
    gate: str
    check: str
    result: str
    detail: str


class Candidate(Answer):
    """A proposed memory with its verdict. A dry run's has no `id`."""

    id: UUID | None
    version: int
    text: str | None
    scope: str
    outcome: str
    gate: str | None
    reason: str | None
    message: str
    claim_id: UUID | None
    conflicts_with: list[UUID]
    checks: list[Check]

    @property
    def is_waiting(self) -> bool:
        """The gates or a person have yet to decide."""
        return self.outcome in ("pending", "queued", "conflict")

    @property
    def is_refused(self) -> bool:
        """It will not be served unless a reviewer rescues it or more evidence comes."""
        return self.outcome in ("rejected", "parked", "hypothesis")


class Conversation(Answer):
    id: UUID
    state: str
    candidates: list[Candidate]


class KeyedValue(Answer):
    """A key's value. While it is `pending`, only its writer reads it, and only in the same task."""

    key: str
    text: str
    metadata: dict[str, Any]
    pending: bool
    claim_id: UUID | None
    candidate_id: UUID | None
    updated_at: datetime


class KeyPage(Answer):
    items: list[KeyedValue]
    next: str | None


class KeyDeletion(Answer):
    withdrawn: int
    still_served: bool
