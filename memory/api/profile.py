from datetime import datetime
from typing import Self
from uuid import UUID

from ninja import Query, Router, Status

from memory.accounts.lifecycle import NewAddress, NewPassword, change_password, set_address
from memory.api.accounts import AccountInFull
from memory.api.base import ApiRequest, Listing, Output, Paging
from memory.models import Notice
from memory.notices.inbox import (
    Deliveries,
    Seen,
    choose_deliveries,
    find_unread,
    get_deliveries,
    mark_all_read,
    mark_read,
)

router = Router(tags=["Own account and notices"])


class NoticeOut(Output):
    id: UUID
    topic: Notice.Topic
    text: str
    path: str | None
    created_at: datetime
    read_at: datetime | None

    @classmethod
    def of(cls, notice: Notice) -> Self:
        plain = {name: getattr(notice, name) for name in ("id", "topic", "created_at", "read_at")}
        return cls(text=str(notice.message), path=notice.path or None, **plain)


class NoticeQuery(Paging):
    unread: bool = False


@router.get("/me", response=AccountInFull)
def read_own_account(request: ApiRequest) -> AccountInFull:
    return AccountInFull.seen_by(request.access, request.auth.account)


@router.put("/me/email", response=NewAddress)
def set_own_address(request: ApiRequest, body: NewAddress) -> NewAddress:
    set_address(request.auth.account, body.email, actor=request.auth.account)
    return body


@router.put("/me/password", response={204: None})
def set_own_password(request: ApiRequest, body: NewPassword) -> Status[None]:
    """Ends the account's sessions. Its tokens go on working."""
    change_password(body, actor=request.auth.account)
    return Status(204, None)


@router.get("/me/notices", response=Deliveries)
def read_deliveries(request: ApiRequest) -> Deliveries:
    """How each topic reaches this person."""
    return get_deliveries(request.auth.account)


@router.patch("/me/notices", response=Deliveries)
def set_deliveries(request: ApiRequest, body: Deliveries) -> Deliveries:
    choose_deliveries(body, actor=request.auth.account)
    return get_deliveries(request.auth.account)


@router.get("/notices", response=Listing[NoticeOut])
def list_notices(request: ApiRequest, query: Query[NoticeQuery]) -> Listing[NoticeOut]:
    """Newest first."""
    person = request.auth.account
    return Listing.of(
        find_unread(person) if query.unread else person.notices.all(), query, NoticeOut.of, newest_first=True
    )


@router.post("/notices/read", response={204: None})
def read_all_notices(request: ApiRequest, body: Seen) -> Status[None]:
    mark_all_read(body, actor=request.auth.account)
    return Status(204, None)


@router.post("/notices/{uuid:notice_id}/read", response=NoticeOut)
def read_notice(request: ApiRequest, notice_id: UUID) -> NoticeOut:
    return NoticeOut.of(mark_read(notice_id, actor=request.auth.account))
