"""The input of a decision."""

from uuid import UUID

from pydantic import Field

from approvals.models import Action
from memory.core.inputs import Input, Key, MemoryText, Remark


class Versioned(Input):
    version: int = Field(description="The version of the candidate that the reviewer saw.")


class Ruling(Versioned):
    action: Action
    reason: Remark | None = Field(None, description="A reason code, or free text. Needed to reject or rescue.")
    text: MemoryText | None = Field(None, description="The reviewer's wording, which is screened and checked again.")
    seen: list[UUID] = Field([], max_length=100, description="With `text`: the claims that its preview showed you.")
    keep: list[UUID] = Field([], max_length=100, description="With a ruling: the claims that are true beside it.")
    scope: Key | None = Field(None, description="For `narrow`.")
    confidence: float | None = Field(None, gt=0, le=1, description="For `lower_confidence`.")
    standing: bool = Field(default=False, description="Also puts the new claim at the head of every briefing.")
    seconds: float | None = Field(None, ge=0, le=86_400, description="How long the decision took.")
