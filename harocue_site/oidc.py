"""Signing in through an OIDC provider. Allauth speaks the protocol; `memory.accounts.identities` says who that is."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter, get_adapter
from allauth.socialaccount.models import SocialApp
from allauth.socialaccount.providers.openid_connect import views as allauth_views
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import path, reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST
from requests import RequestException

from harocue_site import entra
from harocue_site.views.signing_in import sign_in
from memory.accounts.identities import ProviderProfile, connect_identity, find_or_create_account
from memory.core.errors import ForbiddenError, NotFoundError, UnavailableError
from memory.core.inputs import parse
from memory.models import Account
from memory.views.base import leave_for

logger = logging.getLogger(__name__)

PROVIDER_ID = "oidc"


class Adapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    """Stops allauth once the provider has vouched for someone, so none of its own sign-up or linking ever runs."""

    def list_apps(self, request: HttpRequest, provider: Any = None, client_id: Any = None) -> list[SocialApp]:
        options = {
            "server_url": settings.HAROCUE_OIDC_ISSUER.rstrip("/"),
            "scope": settings.HAROCUE_OIDC_SCOPES.split(),
            "oauth_pkce_enabled": True,
        }
        client = {"client_id": settings.HAROCUE_OIDC_CLIENT_ID, "secret": settings.HAROCUE_OIDC_CLIENT_SECRET}
        return [SocialApp(provider="openid_connect", provider_id=PROVIDER_ID, settings=options, **client)]

    def populate_user(self, request: HttpRequest, sociallogin: Any, data: Any) -> Any:
        return sociallogin.user

    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> NoReturn:
        person = _read_profile(request, sociallogin)
        connecting = sociallogin.state["data"]["connecting"]
        if connecting is None:
            sign_in(request, find_or_create_account(person, settings.HAROCUE_OIDC_ORG), "oidc")
            raise ImmediateHttpResponse(HttpResponseRedirect(sociallogin.state.get("next") or reverse("home")))
        if not (isinstance(request.user, Account) and str(request.user.pk) == connecting):
            raise ForbiddenError(_("Signing in did not finish. Try again."))
        connect_identity(person, actor=request.user)
        messages.success(request, _("Single sign-on is connected."))
        raise ImmediateHttpResponse(redirect("profile"))

    def on_authentication_error(
        self, request: HttpRequest, provider: Any, error: Any = None, exception: Any = None, extra_context: Any = None
    ) -> NoReturn:
        logger.warning("OIDC sign-in failed: %s, %r", error, exception)
        raise ForbiddenError(_("Signing in did not finish. Try again."))


@contextmanager
def _translate_provider_errors() -> Iterator[None]:
    if not settings.HAROCUE_OIDC_ISSUER:
        raise NotFoundError
    try:
        yield
    except RequestException as error:
        logger.warning("The OIDC provider failed: %r", error)
        raise UnavailableError(_("The sign-in provider cannot be reached. Try again soon.")) from None


@never_cache
@require_POST
def begin(request: HttpRequest) -> HttpResponse:
    """Someone who is signed in connects the provider to that account; anyone else signs in."""
    wanted = request.POST.get("next", "")
    with _translate_provider_errors():
        provider = get_adapter().get_provider(request, PROVIDER_ID)
        onward = provider.redirect(
            request,
            process="login",
            next_url=wanted if url_has_allowed_host_and_scheme(wanted, None) else None,
            data={"connecting": str(request.user.pk) if request.user.is_authenticated else None},
        )
    return leave_for(request, onward.url, settings.HAROCUE_OIDC_NAME)


@never_cache
@require_GET
def finish(request: HttpRequest, provider_id: str) -> HttpResponse:
    with _translate_provider_errors():
        response: HttpResponse = allauth_views.callback(request, provider_id)
    return response


def _read_profile(request: HttpRequest, sociallogin: Any) -> ProviderProfile:
    answer = sociallogin.account.extra_data
    token, profile = answer.get("id_token", {}), answer["userinfo"]
    if token.get("sub") != profile["sub"]:
        raise ForbiddenError(_("The provider's ID token is missing, or names another person."))
    claims = token | profile
    is_verified = claims.get("email_verified", entra.vouches_for_email(claims)) in (True, "true")
    groups = claims.get(settings.HAROCUE_OIDC_GROUPS_CLAIM) or []
    if entra.has_group_overage(claims, settings.HAROCUE_OIDC_GROUPS_CLAIM):
        userinfo_url = allauth_views.OpenIDConnectOAuth2Adapter(request, PROVIDER_ID).profile_url
        groups = entra.fetch_group_ids(userinfo_url, sociallogin.token.token)
    person = {
        "issuer": settings.HAROCUE_OIDC_ISSUER,
        "subject": claims["sub"],
        "name": claims.get("preferred_username") or claims.get("email") or claims["sub"],
        "email": claims.get("email", "") if is_verified else "",
        "groups": [groups] if isinstance(groups, str) else groups,
    }
    return parse(ProviderProfile, person)


urlpatterns = [
    path("sign-in/oidc", begin, name="oidc"),
    # allauth finds this one by its name and argument.
    path("sign-in/oidc/callback", finish, {"provider_id": PROVIDER_ID}, name="openid_connect_callback"),
]
