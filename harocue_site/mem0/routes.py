import ast
from typing import Any, Literal
from uuid import UUID

from django.core.paginator import Paginator
from django.utils.translation import gettext as _
from ninja import Query
from pydantic import Field

from harocue_site.api import Api, ExactRenderer
from harocue_site.mem0 import adding, reading, writing
from harocue_site.mem0.filters import Filtered, org_key
from memory.api.base import ApiRequest, BearerToken
from memory.core.errors import InvalidError
from memory.core.inputs import Input, Remark, parse
from memory.recall import record_exposures

Answer = dict[str, Any]

LONGEST_FILTER = 1_000


class KeyHeader(BearerToken):
    openapi_scheme = "token"


class Paging(Input):
    page: int = Field(1, ge=1, le=1_000_000)
    page_size: int = Field(100, ge=1, le=200)


class Feedback(Input):
    memory_id: UUID
    feedback: Literal["POSITIVE", "NEGATIVE", "VERY_NEGATIVE"] | None = None
    feedback_reason: Remark | None = None


mem0 = Api(auth=KeyHeader(), renderer=ExactRenderer(), openapi_url=None, docs_url=None, urls_namespace="mem0")


@mem0.get("/v1/ping/")
def ping(request: ApiRequest) -> Answer:
    account = request.auth.account
    return {"status": "ok", "org_id": org_key(account), "project_id": org_key(account), "user_email": account.name}


@mem0.post("/v3/memories/add/")
def add(request: ApiRequest, body: adding.Addition) -> Answer:
    return adding.describe_event(adding.add_messages(body, request.auth), request.access)


@mem0.get("/v1/event/{uuid:event_id}/")
def event(request: ApiRequest, event_id: UUID) -> Answer:
    return adding.describe_event(event_id, request.access)


@mem0.post("/v3/memories/search/")
def search(request: ApiRequest, body: reading.Search) -> Answer:
    return {"results": reading.search(body, request.auth.account)}


@mem0.post("/v3/memories/")
def get_all(request: ApiRequest, body: Filtered, paging: Query[Paging]) -> Answer:
    def link(page: int) -> str:
        return request.build_absolute_uri(f"{request.path}?page={page}&page_size={paging.page_size}")

    scope, claims = reading.served_in(body.ids(), request.access)
    pages = Paginator(claims, paging.page_size)
    shown = list(pages.page(paging.page)) if paging.page <= pages.num_pages else []
    record_exposures(scope, shown, actor=request.auth.account)
    return {
        "count": pages.count,
        "next": link(paging.page + 1) if paging.page < pages.num_pages else None,
        "previous": link(paging.page - 1) if paging.page > 1 else None,
        "results": [reading.memory_of(claim) for claim in shown],
    }


@mem0.get("/v1/memories/{uuid:claim_id}/")
def get(request: ApiRequest, claim_id: UUID) -> Answer:
    claim = reading.served_claim(claim_id, request.access)
    record_exposures(claim.scope, [claim], actor=request.auth.account)
    return reading.memory_of(claim)


@mem0.put("/v1/memories/{uuid:claim_id}/")
def update(request: ApiRequest, claim_id: UUID, body: writing.Update) -> Answer:
    event_id = writing.update(reading.served_claim(claim_id, request.access), body, request.auth)
    return adding.describe_event(event_id, request.access)


@mem0.delete("/v1/memories/{uuid:claim_id}/")
def delete(request: ApiRequest, claim_id: UUID) -> Answer:
    parse(Input, request.GET.dict())  # it takes no option
    writing.ask_to_delete([reading.served_claim(claim_id, request.access)], request.auth)
    return _only_asked(1)


@mem0.delete("/v1/memories/")
def delete_all(request: ApiRequest) -> Answer:
    fields: Answer = request.GET.dict()
    if "filters" in fields:
        fields["filters"] = _from_repr(fields["filters"])
    _scope, served = reading.served_in(parse(Filtered, fields).ids(), request.access)
    claims = list(served[: writing.MOST_AT_ONCE + 1])
    writing.ask_to_delete(claims, request.auth)
    return _only_asked(len(claims))


@mem0.get("/v1/memories/{uuid:claim_id}/history/")
def history(request: ApiRequest, claim_id: UUID) -> list[Answer]:
    return reading.history_of(request.access.claim(claim_id), request.access)


@mem0.post("/v1/feedback/")
def feedback(request: ApiRequest, body: Feedback) -> Answer:
    corrected = body.feedback in ("NEGATIVE", "VERY_NEGATIVE")
    reading.judge_last_showing(
        body.memory_id, corrected=corrected, note=body.feedback_reason or "", access=request.access
    )
    return {"id": body.memory_id, "feedback": body.feedback, "message": _("Recorded.")}


def _only_asked(count: int) -> Answer:
    message = _("This is a proposal. Nothing is deleted until a person who is responsible for it agrees.")
    return {"status": "PENDING", "count": count, "message": message}


def _from_repr(written: str) -> Any:
    """The client puts a Python dict in the query string as it prints."""
    try:
        return ast.literal_eval(written if len(written) <= LONGEST_FILTER else "")
    except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        raise InvalidError("filters", _("They are not understood.")) from None
