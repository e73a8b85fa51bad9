"""What every route shares: the caller, the shape of a list, and its parameters."""

from collections.abc import Callable
from typing import Any, Generic, Self, TypeVar

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from ninja.security import HttpBearer
from pydantic import BaseModel, ConfigDict, Field

from memory.access import Access
from memory.accounts.delegation import HEADER, apply_header
from memory.accounts.tokens import authenticate_token
from memory.core.inputs import Input, Key
from memory.core.paging import DEFAULT_LIMIT, fetch_page
from memory.models import Token

Item = TypeVar("Item")


class ApiRequest(HttpRequest):
    auth: Token
    access: Access


class BearerToken(HttpBearer):
    def authenticate(self, request: Any, token: str) -> Token:
        found = authenticate_token(token)
        found.account = apply_header(found.account, request.headers.get(HEADER))
        request.access = Access(found.account)
        return found


class Output(BaseModel):
    model_config = ConfigDict(from_attributes=True)


def make_json_response(answer: BaseModel, status: int = 200) -> HttpResponse:
    """For an answer that is made after its route has returned."""
    return HttpResponse(answer.model_dump_json(), "application/json; charset=utf-8", status)


class Paging(Input):
    cursor: str | None = None
    limit: int = Field(DEFAULT_LIMIT, ge=1, le=200)


class ScopedPaging(Paging):
    scope: Key | None = Field(None, description="This scope and the visible ones below it.")


class Listing(Output, Generic[Item]):
    items: list[Item]
    next: str | None = None

    @classmethod
    def of(
        cls, rows: QuerySet[Any], paging: Paging, show: Callable[[Any], Item], *, newest_first: bool = False
    ) -> Self:
        page = fetch_page(rows, paging.cursor, paging.limit, newest_first=newest_first)
        return cls(items=[show(row) for row in page.items], next=page.next)
