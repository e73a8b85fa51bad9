"""Quotes in their sources, as a card and a claim's page show them to those who may inspect the scope."""

from datetime import datetime
from uuid import UUID

from ninja import Router
from pydantic import Field

from approvals.models import Candidate, Exhibit
from memory.access import Right
from memory.api.base import ApiRequest, Listing, Output
from memory.models import Citation, Claim, Evidence

router = Router(tags=["Reviewing"])


class SourceOut(Output):
    id: UUID
    kind: Evidence.Kind
    origin: Evidence.Origin
    source_id: str
    speaker: str | None
    domain: str | None
    recorded: bool = Field(description="Stored beforehand by someone other than the writer.")
    observed_at: datetime | None
    expires_at: datetime | None
    text: str | None = Field(description="Null once it is erased or has expired.")
    quote: str | None
    start: int | None = Field(description="A UTF-8 byte offset; null if the quote is not in the text.")
    end: int | None

    @classmethod
    def of(cls, quoting: Citation | Exhibit, writer_id: UUID) -> "SourceOut":
        evidence, quote = quoting.evidence, quoting.quote or None
        plain = ("id", "kind", "origin", "source_id", "speaker", "domain", "observed_at", "expires_at")
        return cls(
            **{name: getattr(evidence, name) or None for name in plain},
            recorded=evidence.is_recorded_for(writer_id),
            text=quote and evidence.text,
            quote=quote,
            start=quoting.start,
            end=quoting.end,
        )


@router.get("/candidates/{uuid:candidate_id}/evidence", response=Listing[SourceOut])
def read_candidate_sources(request: ApiRequest, candidate_id: UUID) -> Listing[SourceOut]:
    """For its scope's reviewers, auditors and owner."""
    candidate = request.access.get(Candidate.objects.all(), candidate_id, Right.INSPECT)
    exhibits = candidate.exhibits.select_related("evidence")
    return Listing(items=[SourceOut.of(exhibit, candidate.writer_id) for exhibit in exhibits])


@router.get("/claims/{uuid:claim_id}/evidence", response=Listing[SourceOut])
def read_claim_sources(request: ApiRequest, claim_id: UUID) -> Listing[SourceOut]:
    """For its scope's reviewers, auditors and owner. A mere reader has the quotes, in the claim itself."""
    claim = request.access.get(Claim.objects.all(), claim_id, Right.INSPECT)
    citations = claim.citations.select_related("evidence")
    return Listing(items=[SourceOut.of(citation, claim.writer_id) for citation in citations])
