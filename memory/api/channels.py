from datetime import datetime
from typing import Annotated
from uuid import UUID

from ninja import Query, Router, Status
from pydantic import BeforeValidator

from memory.api.base import ApiRequest, Listing, Output, ScopedPaging
from memory.models import Notice
from memory.notices import channels

router = Router(tags=["Chat channels"])


class ChannelOut(Output):
    id: UUID
    scope: Annotated[str, BeforeValidator(str)]
    name: str
    service: str
    topics: list[Notice.Topic]
    tried_at: datetime | None
    is_failing: bool


class ChannelTest(Output):
    accepted: bool


@router.post("/channels", response={201: ChannelOut})
def add_channel(request: ApiRequest, body: channels.NewChannel) -> Status[ChannelOut]:
    """Sends the notices about a scope, and the scopes below it, to a chat service."""
    return Status(201, ChannelOut.model_validate(channels.add_channel(body, actor=request.auth.account)))


@router.get("/channels", response=Listing[ChannelOut])
def list_channels(request: ApiRequest, query: Query[ScopedPaging]) -> Listing[ChannelOut]:
    return Listing.of(channels.find_channels(request.access, query.scope), query, ChannelOut.model_validate)


@router.post("/channels/{uuid:channel_id}/test", response=ChannelTest)
def try_channel(request: ApiRequest, channel_id: UUID) -> ChannelTest:
    return ChannelTest(accepted=channels.send_test_post(channel_id, actor=request.auth.account))


@router.delete("/channels/{uuid:channel_id}", response={204: None})
def remove_channel(request: ApiRequest, channel_id: UUID) -> Status[None]:
    channels.remove_channel(channel_id, actor=request.auth.account)
    return Status(204, None)
