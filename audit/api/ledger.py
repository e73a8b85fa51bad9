from datetime import datetime
from uuid import UUID

from django.http import StreamingHttpResponse
from ninja import Query, Router
from pydantic import Field

from audit.ledger.checkpoints import Checkpoint, get_public_key
from audit.ledger.downloads import EventExport, export_events, issue_checkpoint
from audit.ledger.reading import EventFilter, EventOut, find_events, measure_backlog
from audit.ledger.verifications import find_own_verifications, start_verification
from audit.models import Verification
from memory.api.base import ApiRequest, Listing, Output, Paging
from memory.core.errors import NotFoundError
from memory.core.inputs import Input

router = Router(tags=["Ledger"])


class EventQuery(EventFilter, Paging):
    pass


class LedgerOut(Output):
    unsealed: int = Field(description="Of the events that the caller sees.")
    oldest_unsealed: datetime | None
    public_key: str = Field(description="The Ed25519 key that checkpoints are checked with, in hex.")


class NewVerification(Input):
    checkpoint: Checkpoint | None = None


class VerificationOut(Output):
    id: UUID
    created_at: datetime
    ended_at: datetime | None
    state: Verification.State
    progress: float
    fault: str = Field(description="The first fault, if the state is `broken`.")


@router.get("/events", response=Listing[EventOut])
def list_events(request: ApiRequest, query: Query[EventQuery]) -> Listing[EventOut]:
    """For auditors, oldest first."""
    return Listing.of(find_events(request.access, query), query, EventOut.of)


@router.get("/events/export")
def download_events(request: ApiRequest, query: Query[EventExport]) -> StreamingHttpResponse:
    """All that the filters match, as CSV or JSON lines. The export is itself an event."""
    return export_events(query, actor=request.auth.account).as_download()


@router.get("/ledger", response=LedgerOut)
def read_ledger(request: ApiRequest) -> LedgerOut:
    behind = measure_backlog(request.access)
    return LedgerOut(unsealed=behind.waiting, oldest_unsealed=behind.oldest, public_key=get_public_key())


@router.post("/ledger/checkpoints", response=Checkpoint)
def sign_checkpoint(request: ApiRequest) -> Checkpoint:
    """Seals what is waiting. Save the answer somewhere that the database's keepers cannot change."""
    return issue_checkpoint(actor=request.auth.account)


@router.post("/ledger/verifications", response=VerificationOut)
def verify(request: ApiRequest, body: NewVerification) -> Verification:
    """Checks the whole chain, and the claims and grants in the scopes that the caller audits."""
    return start_verification(body.checkpoint, actor=request.auth.account)


@router.get("/ledger/verifications/{uuid:verification_id}", response=VerificationOut)
def read_verification(request: ApiRequest, verification_id: UUID) -> Verification:
    found = find_own_verifications(request.access).filter(pk=verification_id).first()
    if found is None:
        raise NotFoundError
    return found
