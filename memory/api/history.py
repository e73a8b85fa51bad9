from datetime import datetime
from typing import Literal
from uuid import UUID

from ninja import Query, Router

from memory.api.base import ApiRequest, Output
from memory.claims.browsing import ClaimFilter, find_claims
from memory.claims.history import build_timeline, list_related_claims, summarize_exposures
from memory.claims.knowledge_map import build_map
from memory.models import Relation

router = Router(tags=["Claims"])


class TimelineStep(Output):
    at: datetime
    action: str
    code: str
    actor: str | None
    note: str


class ClaimAudience(Output):
    account: str
    task: str
    recalls: int
    corrected: int
    last_at: datetime


class ClaimReach(Output):
    recalls: int
    tasks: int
    latest: list[ClaimAudience]


class ClaimRelation(Output):
    claim_id: UUID
    kind: Relation.Kind
    other_id: UUID


class ClaimHistory(Output):
    timeline: list[TimelineStep]
    relations: list[ClaimRelation]
    shown_to: ClaimReach | None


class MapHub(Output):
    kind: Literal["entity", "source"]
    name: str
    claim_ids: list[UUID]


class MapClaim(Output):
    id: UUID
    text: str | None


class KnowledgeMapOut(Output):
    claims: list[MapClaim]
    hubs: list[MapHub]
    relations: list[ClaimRelation]
    is_cut_short: bool


@router.get("/claims/{uuid:claim_id}/history", response=ClaimHistory)
def read_history(request: ApiRequest, claim_id: UUID) -> ClaimHistory:
    """A mere reader gets no actors or notes, and is not told who was shown it."""
    access = request.access
    claim = access.claim(claim_id)
    relations = [
        {"kind": tie.kind, "claim_id": ends[tie.is_incoming], "other_id": ends[not tie.is_incoming]}
        for tie in list_related_claims(access, claim)
        for ends in [(claim.pk, tie.claim.pk)]
    ]
    history = {
        "timeline": build_timeline(access, claim),
        "relations": relations,
        "shown_to": summarize_exposures(access, claim),
    }
    return ClaimHistory.model_validate(history)


@router.get("/knowledge-map", response=KnowledgeMapOut)
def read_map(request: ApiRequest, wanted: Query[ClaimFilter]) -> KnowledgeMapOut:
    """The newest 150 claims that match, with the entities, sources and relations that join them."""
    found = build_map(find_claims(request.access, wanted))
    claims = [MapClaim(id=claim.pk, text=claim.shown_text) for claim in found.claims]
    return KnowledgeMapOut.model_validate(vars(found) | {"claims": claims})
