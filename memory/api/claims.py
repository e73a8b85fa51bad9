from datetime import datetime
from uuid import UUID

from ninja import Query, Router
from pydantic import Field, JsonValue

from memory.api.base import ApiRequest, Listing, Output, Paging
from memory.claims.browsing import ClaimFilter, Clocks, find_claims
from memory.claims.standing import StandingChange, set_standing
from memory.models import Citation, Claim
from memory.models.vocabulary import Authority, ClaimType, Grade, Provider, Status, Support

router = Router(tags=["Claims"])


class CitationOut(Output):
    id: UUID
    start: int
    end: int
    quote: str | None
    source_id: str | None
    observed_at: datetime | None = Field(description="When it was said, or else when HaroCue received it.")

    @classmethod
    def of(cls, citation: Citation, *, is_shown: bool) -> "CitationOut":
        evidence, quote = citation.evidence, citation.quote if is_shown else None
        return cls(
            id=evidence.pk,
            start=citation.start,
            end=citation.end,
            quote=quote,
            source_id=evidence.source_id if quote is not None else None,
            observed_at=(evidence.observed_at or evidence.created_at) if quote is not None else None,
        )


class ClaimOut(Output):
    id: UUID
    text: str | None
    type: ClaimType
    scope: str
    status: Status
    support: Support
    provider: Provider
    authority: Authority
    confidence: float
    writer: str
    approver: str | None
    edited_by: str | None = Field(description="The reviewer whose wording this is, if it is not as first proposed.")
    pipeline: str | None
    flagged: bool
    standing: bool
    created_at: datetime
    valid_from: datetime
    valid_until: datetime | None
    grade: Grade
    only_with: str | None = Field(description="The one project that it is served with, until its owner confirms it.")
    subject: str | None
    mechanism: str | None
    key: str | None
    entities: list[str]
    metadata: dict[str, JsonValue]
    evidence: list[CitationOut]

    @classmethod
    def of(cls, claim: Claim) -> "ClaimOut":
        """For a claim that came from `Access.claims`."""
        is_shown = claim.shown_text is not None
        particular = {
            "text": claim.shown_text,
            "scope": claim.scope.key,
            "writer": claim.writer.name,
            "approver": claim.approver and claim.approver.name,
            "edited_by": claim.approver.name if claim.is_edited and claim.approver else None,
            "pipeline": claim.pipeline or None,
            "only_with": claim.only_with and claim.only_with.key,
            "subject": (claim.subject or None) if is_shown else None,
            "mechanism": (claim.mechanism or None) if is_shown else None,
            "key": (claim.key or None) if is_shown else None,
            "entities": [entity.name for entity in claim.entities.all()] if is_shown else [],
            "metadata": claim.metadata if is_shown else {},
            "evidence": [CitationOut.of(each, is_shown=is_shown) for each in claim.citations.all()],
        }
        return cls(**{name: getattr(claim, name) for name in cls.model_fields.keys() - particular.keys()}, **particular)


class ClaimQuery(ClaimFilter, Paging):
    pass


@router.get("/claims", response=Listing[ClaimOut])
def list_claims(request: ApiRequest, query: Query[ClaimQuery]) -> Listing[ClaimOut]:
    claims = find_claims(request.access, query).prefetch_related("citations__evidence", "entities", "only_with")
    return Listing.of(claims, query, ClaimOut.of)


@router.get("/claims/{uuid:claim_id}", response=ClaimOut)
def read_claim(request: ApiRequest, claim_id: UUID, clocks: Query[Clocks]) -> ClaimOut:
    """Its status at `valid_at`, by what had been recorded at `known_at`. Both default to now."""
    return ClaimOut.of(request.access.claim(claim_id, clocks.known_at, clocks.valid_at))


@router.post("/claims/{uuid:claim_id}/standing", response=ClaimOut)
def change_standing(request: ApiRequest, claim_id: UUID, body: StandingChange) -> ClaimOut:
    """A reviewer or the owner puts it at the head of every briefing, or takes it off."""
    return ClaimOut.of(set_standing(claim_id, standing=body.standing, actor=request.auth.account))
