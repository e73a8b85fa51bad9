"""Short-lived links to a person's My memory page, which a delegate makes for someone who has no account."""

import secrets
from datetime import timedelta
from typing import Literal
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from pydantic import Field

from memory.access import Access, Right
from memory.accounts.delegation import act_for_if_delegate, require_person
from memory.accounts.tokens import count_request, find_live_tokens, hash_token
from memory.core.inputs import Input
from memory.events import EventType
from memory.models import Account, PersonalLink, Token
from memory.scopes.tree import ensure_saved

LINK_CREATED = EventType("link.created", _("Link to My memory created"))
LINK_REVOKED = EventType("link.revoked", _("Link to My memory revoked"))


class LinkTerms(Input):
    minutes: int = Field(30, ge=1, le=24 * 60, description="How long the link works.")
    language: Literal["en", "zh-hans"] | None = Field(None, description="By default, the browser's.")


@transaction.atomic
def create_link(terms: LinkTerms, token: Token) -> tuple[PersonalLink, str]:
    """The link and its secret, for the person whom the token's account acts for."""
    actor, secret = token.account, secrets.token_urlsafe(32)
    link = PersonalLink.objects.create(
        scope=ensure_saved(require_person(actor), actor=actor),
        token=token,
        sha256=hash_token(secret),
        language=terms.language or "",
        expires_at=timezone.now() + timedelta(minutes=terms.minutes),
    )
    LINK_CREATED.record(actor=actor, scope_id=link.scope_id, subject_id=link.pk, expires_at=link.expires_at)
    return link, secret


def find_live_links() -> QuerySet[PersonalLink]:
    links = PersonalLink.objects.filter(revoked_at=None, expires_at__gt=timezone.now(), token__in=find_live_tokens())
    return links.select_related("scope", "token__account")


def find_visible_links(access: Access) -> QuerySet[PersonalLink]:
    """The live links of the person whom this account acts for, or of the scopes that it manages."""
    return access.restrict(find_live_links(), Right.ERASE)


@transaction.atomic
def revoke_link(link_id: UUID, *, actor: Account) -> None:
    link = Access(actor).get(PersonalLink.objects.all(), link_id, Right.ERASE)
    if PersonalLink.objects.filter(pk=link.pk, revoked_at=None).update(revoked_at=timezone.now()):
        LINK_REVOKED.record(actor=actor, scope_id=link.scope_id, subject_id=link.pk)


def authenticate_link(secret: str) -> PersonalLink | None:
    """A live link whose delegate may still act for its person. `link.token.account` is that delegate, acting."""
    link = find_live_links().filter(sha256=hash_token(secret)).first()
    if link is None:
        return None
    delegate = act_for_if_delegate(link.token.account, link.scope)
    if delegate.acting_for is None:
        return None
    count_request(link.pk)
    delegate.link_id = link.pk
    link.token.account = delegate
    return link
