from datetime import datetime
from typing import Self
from uuid import UUID

from ninja import Query, Router
from pydantic import Field, JsonValue

from memory.api.base import ApiRequest, Listing, Output, ScopedPaging
from memory.api.scopes import ScopeOut
from memory.briefings.composing import Briefing, BriefingRequest, give_briefing
from memory.claims.exposures import LoggedRecall, describe_recalls, find_recalls
from memory.core.inputs import Input, Label
from memory.core.paging import fetch_page
from memory.models import Claim, Recall
from memory.models.vocabulary import Authority, ClaimType, Provider
from memory.recall import RecallRequest, give_feedback, recall
from memory.scopes.tree import filter_within
from memory.search.ranking import RankedClaim

router = Router(tags=["Recall"])


class MemoryOut(Output):
    id: UUID
    text: str
    type: ClaimType
    scope: str
    confidence: float
    provider: Provider
    authority: Authority
    observed_at: datetime = Field(description="When it was said. Read dates such as “next Monday” from this time.")
    reviewed: bool = Field(description="A person wrote, approved or spot-checked it.")
    standing: bool = Field(description="A reviewer or its owner put it at the head of every briefing.")
    valid_until: datetime | None
    metadata: dict[str, JsonValue]
    key: str | None

    @classmethod
    def of(cls, claim: Claim, **more: float) -> Self:
        """For a claim from `with_serving_details`."""
        plain = {name: getattr(claim, name) for name in MemoryOut.model_fields.keys() - {"scope", "key"}}
        return cls(**plain, **more, scope=claim.scope.key, key=claim.key or None)


class FoundMemoryOut(MemoryOut):
    score: float
    relevance: float = Field(description="From 0 to 1, comparable between recalls.")

    @classmethod
    def of_hit(cls, hit: RankedClaim) -> Self:
        return cls.of(hit.item, score=round(hit.score, 4), relevance=hit.relevance)


class RecallOut(Output):
    id: UUID
    memories: list[FoundMemoryOut]
    scopes: list[ScopeOut]


class BriefingOut(Output):
    id: UUID = Field(description="The id of the recall that it counts as.")
    markdown: str
    memories: list[MemoryOut] = Field(description="Those in `markdown`: the standing ones, then the most useful.")
    omitted: int = Field(description="How many served memories did not fit.")
    omitted_standing: int = Field(description="How many of those are standing.")

    @classmethod
    def of(cls, recall_id: UUID, briefing: Briefing) -> Self:
        return cls(
            id=recall_id,
            markdown=briefing.markdown,
            memories=[MemoryOut.of(claim) for claim in briefing.claims],
            omitted=briefing.omitted,
            omitted_standing=len(briefing.omitted_standing),
        )


class ExposureOut(Output):
    claim_id: UUID
    corrected: bool | None


class LoggedRecallOut(Output):
    id: UUID
    kind: Recall.Kind
    account: str
    scope: str
    at: datetime
    task: str | None
    count: int
    served: list[ExposureOut] = Field(description="Empty for an admin, who learns only the count.")

    @classmethod
    def of(cls, logged: LoggedRecall) -> Self:
        record = logged.recall
        return cls(
            id=record.pk,
            kind=Recall.Kind(record.kind),
            account=record.account.name,
            scope=record.scope.key,
            at=record.created_at,
            task=logged.task or None,
            count=logged.count,
            served=[ExposureOut(claim_id=each.claim.pk, corrected=each.corrected) for each in logged.served],
        )


class RecallQuery(ScopedPaging):
    account: Label | None = None


class Feedback(Input):
    claim_id: UUID
    corrected: bool


@router.post("/recall", response=RecallOut)
def recall_memories(request: ApiRequest, body: RecallRequest) -> RecallOut:
    """Serves what is current and grounded, best first, and records who was shown it."""
    found = recall(body, actor=request.auth.account)
    return RecallOut(
        id=found.id,
        memories=[FoundMemoryOut.of_hit(hit) for hit in found.hits],
        scopes=[ScopeOut.model_validate(scope) for scope in found.scopes],
    )


@router.post("/briefings", response=BriefingOut)
def create_briefing(request: ApiRequest, body: BriefingRequest) -> BriefingOut:
    """What an agent loads when it starts: standing memories, then the most useful that fit. It counts as a recall."""
    return BriefingOut.of(*give_briefing(body, actor=request.auth.account))


@router.get("/recalls", response=Listing[LoggedRecallOut])
def list_recalls(request: ApiRequest, query: Query[RecallQuery]) -> Listing[LoggedRecallOut]:
    """Newest first, with what each was served. Queries are never kept."""
    recalls = filter_within(find_recalls(request.access, query.account), request.access, query.scope)
    page = fetch_page(recalls, query.cursor, query.limit, newest_first=True)
    logged = describe_recalls(request.access, page.items)
    return Listing(items=[LoggedRecallOut.of(each) for each in logged], next=page.next)


@router.post("/recalls/{uuid:recall_id}/feedback", response=Feedback)
def feedback(request: ApiRequest, recall_id: UUID, body: Feedback) -> Feedback:
    """Says whether a recalled claim had to be corrected."""
    give_feedback(recall_id, body.claim_id, corrected=body.corrected, actor=request.auth.account)
    return body
