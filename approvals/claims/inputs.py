"""What a person sends to change a stored claim, from a page or through the API."""

from uuid import UUID

from pydantic import Field

from approvals.models import RemovalRequest
from memory.core.inputs import Input, MemoryText, Reasoning, Remark


class Retraction(Input):
    reason: Reasoning
    wrong: bool = False


class Rewording(Input):
    text: MemoryText
    despite_doubts: bool = Field(default=False, description="Save it even if it may conflict with another memory.")


class Correction(Input):
    text: MemoryText
    wrong: bool = Field(default=True, description="It was never true, which is an overturn. False: things changed.")


class Lowering(Input):
    confidence: float = Field(gt=0, le=1)


class Coexistence(Input):
    claim_id: UUID = Field(description="The claim that it is in conflict with.")


class RemovalReason(Input):
    reason: Remark = ""


class RemovalAnswer(Input):
    answer: RemovalRequest.Answer
