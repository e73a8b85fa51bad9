"""The storage behind the MCP SDK's OAuth routes. The SDK checks redirect URIs, client secrets and proof keys."""

import secrets
import time
from collections.abc import Callable
from typing import TypeVar
from urllib.parse import urlencode
from uuid import UUID

from django.core import signing
from django.core.exceptions import ValidationError
from django.db import connections
from django.urls import reverse
from mcp.server.auth.provider import (
    AccessToken,
    AuthorizationCode,
    AuthorizationParams,
    AuthorizeError,
    OAuthAuthorizationServerProvider,
    RefreshToken,
    RegistrationError,
    TokenError,
)
from mcp.shared.auth import OAuthClientInformationFull, OAuthToken
from pydantic import AnyUrl
from starlette.concurrency import run_in_threadpool

from memory.accounts import oauth
from memory.accounts.credentials import revoke_token
from memory.accounts.tokens import count_request, find_live_tokens, hash_token
from memory.core.digests import digest
from memory.core.errors import RateLimitedError
from memory.models import Account, OAuthClient, Token

Result = TypeVar("Result")

REQUEST_SALT, CODE_SALT = "oauth request", "oauth code"
LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
# Desktop hosts come back through schemes of their own, so those that a browser itself runs or opens are listed.
UNSAFE_SCHEMES = {"about", "blob", "data", "file", "ftp", "javascript", "vbscript", "ws", "wss"}
MOST_METADATA = 8_000
REGISTRATIONS = UUID(int=0)  # they share one rate limit


class OAuthProvider(OAuthAuthorizationServerProvider[AuthorizationCode, RefreshToken, AccessToken]):
    def __init__(self, resource: str) -> None:
        self._resource = resource

    async def register_client(self, client_info: OAuthClientInformationFull) -> None:
        if not all(map(_is_safe_redirect, client_info.redirect_uris or [])):
            raise RegistrationError("invalid_redirect_uri", "Use https, loopback, or the application's own scheme.")
        metadata = client_info.model_dump(mode="json", exclude={"client_secret"}, exclude_none=True)
        if len(str(metadata)) > MOST_METADATA or "\\x00" in str(metadata):
            raise RegistrationError("invalid_client_metadata", "The metadata is too long, or is not text.")
        try:
            await _query(lambda: count_request(REGISTRATIONS))
        except RateLimitedError:
            raise RegistrationError("invalid_client_metadata", "Too many registrations. Wait a minute.") from None
        await _query(lambda: OAuthClient.objects.create(pk=client_info.client_id, metadata=metadata))
        client_info.client_secret = _derive_secret(client_info)

    async def get_client(self, client_id: str) -> OAuthClientInformationFull | None:
        try:
            row = await _query(OAuthClient.objects.filter(pk=client_id).first)
        except ValidationError:
            return None
        if row is None:
            return None
        client = OAuthClientInformationFull.model_validate(row.metadata)
        client.client_secret = _derive_secret(client)
        return client

    async def authorize(self, client: OAuthClientInformationFull, params: AuthorizationParams) -> str:
        if params.resource and params.resource.rstrip("/") != self._resource:
            raise AuthorizeError("invalid_target", f"Tokens are issued for {self._resource} only.")
        asked = signing.dumps([client.client_id, params.model_dump(mode="json")], salt=REQUEST_SALT)
        return f"{reverse('oauth-consent')}?{urlencode({'request': asked})}"

    async def load_authorization_code(
        self, client: OAuthClientInformationFull, authorization_code: str
    ) -> AuthorizationCode | None:
        if not await _query(oauth.find_granted_tokens(client.client_id, authorization_code, is_code=True).exists):
            return None
        fields = signing.loads(authorization_code, salt=CODE_SALT)
        return AuthorizationCode(**fields | {"code": authorization_code})

    async def exchange_authorization_code(
        self, client: OAuthClientInformationFull, authorization_code: AuthorizationCode
    ) -> OAuthToken:
        return await _redeem_grant(client, authorization_code.code, is_code=True)

    async def load_refresh_token(self, client: OAuthClientInformationFull, refresh_token: str) -> RefreshToken | None:
        if not await _query(oauth.find_granted_tokens(client.client_id, refresh_token, is_code=False).exists):
            return None
        return RefreshToken(token=refresh_token, client_id=client.client_id, scopes=(client.scope or "").split())

    async def exchange_refresh_token(
        self, client: OAuthClientInformationFull, refresh_token: RefreshToken, scopes: list[str]
    ) -> OAuthToken:
        return await _redeem_grant(client, refresh_token.token, is_code=False)

    async def load_access_token(self, token: str) -> AccessToken | None:
        row = await _query(find_live_tokens().filter(sha256=hash_token(token), oauth_client__isnull=False).first)
        return AccessToken(token=token, client_id=str(row.oauth_client_id), scopes=[]) if row else None

    async def revoke_token(self, token: AccessToken | RefreshToken) -> None:
        field = "sha256" if isinstance(token, AccessToken) else "grant_sha256"
        if row := await _query(Token.objects.filter(**{field: hash_token(token.token)}).first):
            await _query(lambda: revoke_token(row.pk, actor=row.account))


def issue_code(client: OAuthClient, params: AuthorizationParams, *, actor: Account) -> str:
    """The code carries what the token request is checked against."""
    fields = params.model_dump(mode="json", exclude={"state"}) | {
        "code": secrets.token_urlsafe(32),
        "client_id": str(client.pk),
        "scopes": params.scopes or [],
        "expires_at": time.time() + oauth.CODE_LIFETIME.total_seconds(),
    }
    code = signing.dumps(fields, salt=CODE_SALT)
    oauth.grant_access(client, code, label=get_client_name(client), actor=actor)
    return code


def get_client_name(client: OAuthClient) -> str:
    return str(client.metadata.get("client_name") or "MCP")[:100]


async def _redeem_grant(client: OAuthClientInformationFull, grant: str, *, is_code: bool) -> OAuthToken:
    new = await _query(lambda: oauth.redeem_grant(client.client_id, grant, is_code=is_code))
    if new is None:
        raise TokenError("invalid_grant", "It was used already, or has expired.")
    lifetime = int(oauth.ACCESS_LIFETIME.total_seconds())
    return OAuthToken(access_token=new.access, refresh_token=new.refresh, expires_in=lifetime)


async def _query(read: Callable[[], Result]) -> Result:
    def read_and_close() -> Result:
        try:
            return read()
        finally:
            connections.close_all()

    return await run_in_threadpool(read_and_close)


def _derive_secret(client: OAuthClientInformationFull) -> str | None:
    """The SDK compares a client's secret in the clear, so it is derived and stored nowhere."""
    return None if client.token_endpoint_auth_method == "none" else digest("oauth client", client.client_id)  # noqa: S105


def _is_safe_redirect(uri: AnyUrl) -> bool:
    return uri.scheme not in UNSAFE_SCHEMES and not uri.fragment and (uri.scheme != "http" or uri.host in LOOPBACK)
