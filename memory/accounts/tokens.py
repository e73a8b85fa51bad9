"""Bearer tokens: shown once, and stored only as a hash."""

import hashlib
import secrets
import time
from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.core.cache import cache
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from memory.core.errors import RateLimitedError, UnauthenticatedError
from memory.events import EventType
from memory.models import Account, Token
from memory.scopes.tree import get_home_scope

TOKEN_ISSUED = EventType("token.issued", gettext_lazy("Token issued"))

PREFIX = "hc_"
LAST_USE_PRECISION = timedelta(minutes=5)


def hash_token(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def make_secret() -> str:
    return PREFIX + secrets.token_urlsafe(32)


def note_keyholder(account: Account, actor: Account | None) -> None:
    """Record that an admin has seen a credential of this account."""
    if actor and actor != account:
        account.keyholders.add(actor)


def mint_token(account: Account, *, actor: Account | None, label: str = "", expires_at: datetime | None = None) -> str:
    """Create a token and return its secret. The caller checks the right."""
    secret = make_secret()
    token = Token.objects.create(
        account=account, sha256=hash_token(secret), hint=secret[-4:], label=label, expires_at=expires_at
    )
    note_keyholder(account, actor)
    TOKEN_ISSUED.record(actor=actor, scope_id=get_home_scope(account).pk, subject_id=account.pk, token_id=token.pk)
    return secret


def find_live_tokens() -> QuerySet[Token]:
    return Token.objects.filter(Q(expires_at=None) | Q(expires_at__gt=timezone.now()), revoked_at=None)


def authenticate_token(secret: str, *, for_mcp: bool = False) -> Token:
    """The live token of an active account. Each call counts against the token's rate limit."""
    now = timezone.now()
    token = next(iter(Token.objects.select_related("account").filter(sha256=hash_token(secret))), None)
    if token is None or not token.is_live or (token.secret_expires_at and token.secret_expires_at <= now):
        raise UnauthenticatedError(_("The token is unknown, expired or revoked."))
    if token.oauth_client_id and not for_mcp:
        raise UnauthenticatedError(_("This token was issued for MCP only."))
    if not token.account.is_active:
        raise UnauthenticatedError(_("The account is suspended."))
    count_request(token.pk)
    if token.last_used_at is None or token.last_used_at < now - LAST_USE_PRECISION:
        Token.objects.filter(pk=token.pk).update(last_used_at=now)
    return token


def count_request(credential_id: UUID) -> None:
    """Counts one request against the rate limit of a token or a link."""
    minute, second = divmod(int(time.time()), 60)
    key = f"requests:{credential_id}:{minute}"
    cache.add(key, 0, timeout=120)
    try:
        count = cache.incr(key)
    except ValueError:  # the cache was flushed between the two calls
        count = 1
    if count > settings.HAROCUE_RATE_LIMIT:
        message = _("A token may make %(limit)s requests a minute.") % {"limit": settings.HAROCUE_RATE_LIMIT}
        raise RateLimitedError(message, retry_after=60 - second)
