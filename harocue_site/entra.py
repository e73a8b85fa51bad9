"""Where Microsoft Entra's claims differ from those of other OpenID Connect providers."""

from typing import Any
from urllib.parse import urljoin

from allauth.socialaccount.adapter import get_adapter
from django.utils.translation import gettext as _
from requests import RequestException

from memory.core.errors import UnavailableError


def vouches_for_email(claims: dict[str, Any]) -> bool:
    """Entra sends no `email_verified`. Its address is the directory's, unless `xms_edov` says that nobody owns it."""
    return "tid" in claims and claims.get("xms_edov", True) in (True, "true", "1")


def has_group_overage(claims: dict[str, Any], groups_claim: str) -> bool:
    """Past 200 groups, the token only says that there are some."""
    return groups_claim not in claims and groups_claim in claims.get("_claim_names", {})


def fetch_group_ids(userinfo_url: str, access_token: str) -> list[str]:
    """Asks Microsoft Graph, which also serves userinfo. The token's `_claim_sources` may name a retired API."""
    try:
        with get_adapter().get_requests_session() as session:
            response = session.post(
                urljoin(userinfo_url, "/v1.0/me/getMemberObjects"),
                json={"securityEnabledOnly": False},
                headers={"Authorization": f"Bearer {access_token}"},
            )
        response.raise_for_status()
        return list(response.json()["value"])
    except (RequestException, KeyError):
        # Signing in with no groups would take the person out of every one.
        message = _("Your groups could not be read from the provider. An admin must add the User.Read scope.")
        raise UnavailableError(message) from None
