"""Tokens that a person gives to an MCP host. A connection is one token row, whose secrets change at each refresh."""

from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from memory.accounts.tokens import find_live_tokens, hash_token, make_secret, mint_token
from memory.models import Account, OAuthClient, Token

CODE_LIFETIME = timedelta(minutes=5)
ACCESS_LIFETIME = timedelta(hours=1)
IDLE_LIFETIME = timedelta(days=30)


@dataclass(frozen=True)
class OAuthSecrets:
    access: str
    refresh: str


@transaction.atomic
def grant_access(client: OAuthClient, code: str, *, label: str, actor: Account) -> None:
    """Makes a token whose secret nobody knows until the client redeems the code."""
    unknown = mint_token(actor, actor=actor, label=label, expires_at=timezone.now() + CODE_LIFETIME)
    Token.objects.filter(sha256=hash_token(unknown)).update(oauth_client=client, grant_sha256=hash_token(code))


def find_granted_tokens(client_id: str, grant: str, *, is_code: bool) -> QuerySet[Token]:
    """A code never counts as a refresh token, which would skip the proof key."""
    granted = find_live_tokens().filter(
        oauth_client=UUID(client_id), grant_sha256=hash_token(grant), account__is_active=True
    )
    return granted.filter(secret_expires_at__isnull=is_code)


@transaction.atomic
def redeem_grant(client_id: str, grant: str, *, is_code: bool) -> OAuthSecrets | None:
    """A code or refresh token works once, however many requests bring it at once."""
    new, now = OAuthSecrets(make_secret(), make_secret()), timezone.now()
    token = find_granted_tokens(client_id, grant, is_code=is_code).select_for_update(of=["self"]).first()
    if token is None:
        return None
    token.sha256, token.hint, token.grant_sha256 = hash_token(new.access), new.access[-4:], hash_token(new.refresh)
    token.secret_expires_at, token.expires_at = now + ACCESS_LIFETIME, now + IDLE_LIFETIME
    token.save(update_fields=["sha256", "hint", "grant_sha256", "secret_expires_at", "expires_at"])
    return new
