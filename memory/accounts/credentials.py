"""Issuing, rotating and revoking tokens: a person's own, or an agent's by its admin."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field

from memory import messages
from memory.access import Access
from memory.accounts.custody import find_known_accounts, get_governed_account, get_managed_account
from memory.accounts.last_admin import lock_access
from memory.accounts.tokens import find_live_tokens, hash_token, mint_token
from memory.core.errors import ForbiddenError, InvalidError, NotFoundError, StaleError
from memory.core.inputs import Input, Label
from memory.events import EventType
from memory.models import Account, Token
from memory.notices.announcements import announce
from memory.scopes.tree import get_home_scope

TOKEN_ROTATED = EventType("token.rotated", gettext_lazy("Token rotated"))
TOKEN_REVOKED = EventType("token.revoked", gettext_lazy("Token revoked"))
CREDENTIALS_RESET = EventType("account.credentials_reset", gettext_lazy("Credentials reset"))


class TokenTerms(Input):
    label: Label = ""
    days: int | None = Field(None, ge=1, le=3650, description="How long it lasts. Left out, it never expires.")


class Rotation(Input):
    overlap_hours: int = Field(0, ge=0, le=168, description="How long the old token goes on working.")


@dataclass(frozen=True)
class TokenWithSecret:
    token: Token
    secret: str


def find_tokens(access: Access, name: str) -> QuerySet[Token]:
    account = access.account if name == access.account.name else get_managed_account(access, name)
    return account.tokens.all()


@transaction.atomic
def issue_token(name: str, terms: TokenTerms, *, actor: Account) -> TokenWithSecret:
    account = _get_token_holder(name, actor)
    return _create_token(account, terms.label, timedelta(days=terms.days) if terms.days else None, actor)


@transaction.atomic
def rotate_token(pk: UUID, rotation: Rotation, *, actor: Account) -> TokenWithSecret:
    """Replace a token with one of the same label and lifetime, and end the old one after the overlap."""
    old = _get_token(pk, actor)
    if not old.is_live or old.rotated_at:
        raise StaleError(_("The token has expired, or was revoked or rotated already."))
    if old.oauth_client_id:
        raise StaleError(_("This token belongs to a connected application, which renews it by itself."))
    issued = _create_token(old.account, old.label, old.expires_at - old.created_at if old.expires_at else None, actor)
    old.rotated_at = timezone.now()
    overlap_ends = old.rotated_at + timedelta(hours=rotation.overlap_hours)
    old.expires_at = min(overlap_ends, old.expires_at or overlap_ends)
    old.save(update_fields=["rotated_at", "expires_at"])
    _record_event(TOKEN_ROTATED, old.account, actor, token_id=old.pk, successor_id=issued.token.pk)
    return issued


@transaction.atomic
def revoke_token(pk: UUID, *, actor: Account) -> Token:
    token = _get_token(pk, actor)
    if token.is_live:
        _mark_revoked(token, actor)
    return token


@transaction.atomic
def reset_credentials(name: str, *, actor: Account) -> Account:
    """Ends every way to act as the account: tokens, password, sessions, invitations and single sign-on."""
    lock_access()
    account = get_governed_account(Access(actor), name)
    if account == actor:
        raise InvalidError("account", _("Another admin must reset your credentials."))
    for token in find_live_tokens().filter(account=account):
        _mark_revoked(token, actor)
    now = timezone.now()
    account.invitations.filter(expires_at__gt=now).update(expires_at=now)
    account.identities.all().delete()
    account.keyholders.clear()
    account.set_unusable_password()
    # Whoever held the account may have left their own address, to be sent its next link.
    account.email = ""
    account.save(update_fields=["password", "email"])
    _record_event(CREDENTIALS_RESET, account, actor)
    announce(
        get_home_scope(account), messages.CREDENTIALS_RESET(actor=actor.name, account=account.name), also=[account]
    )
    return account


def _get_token_holder(name: str, actor: Account) -> Account:
    lock_access()
    if name != actor.name:
        return get_governed_account(Access(actor), name)
    if not actor.is_person:
        # Or none of them would ever have to end.
        raise ForbiddenError(_("An agent's tokens are issued and ended by an admin."))
    return actor


def _get_token(pk: UUID, actor: Account) -> Token:
    lock_access()
    token = Token.objects.select_related("account").filter(pk=pk).first()
    if token is None or not (token.account == actor or find_known_accounts(Access(actor)).contains(token.account)):
        raise NotFoundError
    _get_token_holder(token.account.name, actor)
    return token


def _create_token(account: Account, label: str, lifetime: timedelta | None, actor: Account) -> TokenWithSecret:
    if account.is_person and account != actor:
        raise ForbiddenError(_("People issue their own tokens, on their profile page."))
    secret = mint_token(account, actor=actor, label=label, expires_at=timezone.now() + lifetime if lifetime else None)
    return TokenWithSecret(Token.objects.get(sha256=hash_token(secret)), secret)


def _mark_revoked(token: Token, actor: Account) -> None:
    token.revoked_at = timezone.now()
    token.save(update_fields=["revoked_at"])
    _record_event(TOKEN_REVOKED, token.account, actor, token_id=token.pk)


def _record_event(event: EventType, account: Account, actor: Account, **details: Any) -> None:
    event.record(actor=actor, scope_id=get_home_scope(account).pk, subject_id=account.pk, **details)
