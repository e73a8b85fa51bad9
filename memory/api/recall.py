from uuid import UUID

from ninja import Router

from memory.api.base import ApiRequest, Output
from memory.api.scopes import ScopeOut
from memory.core.inputs import Input
from memory.models import Claim
from memory.models.vocabulary import Authority, ClaimType, Provider
from memory.recall import RecallRequest, give_feedback, recall
from memory.search.index import Hit

router = Router(tags=["Recall"])


class MemoryOut(Output):
    id: UUID
    text: str
    type: ClaimType
    scope: str
    confidence: float
    provider: Provider
    authority: Authority
    score: float

    @classmethod
    def of(cls, hit: Hit[Claim]) -> "MemoryOut":
        plain = {name: getattr(hit.item, name) for name in cls.model_fields.keys() - {"scope", "score"}}
        return cls(**plain, scope=hit.item.scope.key, score=round(hit.score, 4))


class RecallOut(Output):
    id: UUID
    memories: list[MemoryOut]
    scopes: list[ScopeOut]


class Feedback(Input):
    claim_id: UUID
    corrected: bool


@router.post("/recall", response=RecallOut)
def recall_memories(request: ApiRequest, body: RecallRequest) -> RecallOut:
    """Serves what is current and grounded, best first, and records who was shown it."""
    found = recall(body, actor=request.auth.account)
    return RecallOut(
        id=found.id,
        memories=[MemoryOut.of(hit) for hit in found.hits],
        scopes=[ScopeOut.model_validate(scope) for scope in found.scopes],
    )


@router.post("/recalls/{uuid:recall_id}/feedback", response=Feedback)
def feedback(request: ApiRequest, recall_id: UUID, body: Feedback) -> Feedback:
    """Says whether a recalled claim had to be corrected."""
    give_feedback(recall_id, body.claim_id, corrected=body.corrected, actor=request.auth.account)
    return body
