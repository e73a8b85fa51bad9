from django.http import HttpResponse
from ninja import Query, Router

from audit.scorecard.cards import Scorecard, build_scorecard
from audit.scorecard.closing import Signing, sign_off
from audit.scorecard.downloads import DownloadRequest, download
from audit.scorecard.month_data import CardRequest, load_month_data
from audit.scorecard.records import FigureRecord, RecordsRequest, find_records
from memory.api.base import ApiRequest, Listing

router = Router(tags=["Scorecard"])


@router.get("/scorecard", response=Scorecard)
def read_scorecard(request: ApiRequest, query: Query[CardRequest]) -> Scorecard:
    """A closed month is read as it was frozen. Only the areas that the caller's roles reach are counted."""
    return build_scorecard(load_month_data(request.access, query))


@router.get("/scorecard/records", response=Listing[FigureRecord])
def list_records(request: ApiRequest, query: Query[RecordsRequest]) -> Listing[FigureRecord]:
    """The records behind a figure, newest first. Each figure's `records` is a query string for this route."""
    return Listing[FigureRecord].model_validate(find_records(load_month_data(request.access, query), query))


@router.get("/scorecard/download")
def download_scorecard(request: ApiRequest, query: Query[DownloadRequest]) -> HttpResponse:
    return download(request.access, query)


@router.post("/scorecard/sign-off", response=Scorecard)
def sign_off_scorecard(request: ApiRequest, body: Signing) -> Scorecard:
    """409 if the month is still open, or this scope's card is signed already."""
    sign_off(body, actor=request.auth.account)
    return build_scorecard(load_month_data(request.access, CardRequest(scope=body.scope, month=body.month)))
