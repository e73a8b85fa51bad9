from datetime import datetime
from typing import Self
from uuid import UUID

from django.conf import settings
from django.urls import reverse
from ninja import Query, Router, Status
from pydantic import Field

from memory.accounts.links import LinkTerms, create_link, find_visible_links, revoke_link
from memory.api.base import ApiRequest, Listing, Output, ScopedPaging
from memory.models import PersonalLink
from memory.scopes.tree import filter_within

router = Router(tags=["Links to My memory"])


class LinkOut(Output):
    id: UUID
    scope: str
    created_at: datetime
    expires_at: datetime

    @classmethod
    def of(cls, link: PersonalLink, **more: str) -> Self:
        return cls(id=link.pk, scope=link.scope.key, created_at=link.created_at, expires_at=link.expires_at, **more)


class NewLink(LinkOut):
    url: str = Field(description="Shown this once. Its secret follows the #, which a browser sends to no server.")


@router.post("/links", response={201: NewLink})
def make_link(request: ApiRequest, body: LinkTerms) -> Status[NewLink]:
    """For a delegate that sends `On-Behalf-Of`: a link that opens that person's My memory page, with no account."""
    link, secret = create_link(body, request.auth)
    path = reverse("open-link")
    address = settings.HAROCUE_URL + path if settings.HAROCUE_URL else request.build_absolute_uri(path)
    return Status(201, NewLink.of(link, url=f"{address}#{secret}"))


@router.get("/links", response=Listing[LinkOut])
def list_links(request: ApiRequest, query: Query[ScopedPaging]) -> Listing[LinkOut]:
    """The links that still work, for the person's delegate or an admin."""
    return Listing.of(filter_within(find_visible_links(request.access), request.access, query.scope), query, LinkOut.of)


@router.post("/links/{uuid:link_id}/revoke", response={204: None})
def end_link(request: ApiRequest, link_id: UUID) -> Status[None]:
    revoke_link(link_id, actor=request.auth.account)
    return Status(204, None)
