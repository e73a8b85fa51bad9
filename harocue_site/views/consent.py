"""The page on which a person lets an MCP host connect."""

from datetime import timedelta

from django.core import signing
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from mcp.server.auth.provider import AuthorizationParams, construct_redirect_uri

from harocue_site.mcp.oauth import REQUEST_SALT, get_client_name, issue_code
from memory.core.errors import StaleError
from memory.models import OAuthClient
from memory.views.base import PageRequest, leave_for, page

REQUEST_LIFETIME = timedelta(minutes=30)


@page("GET", "POST")
def ask_consent(request: PageRequest) -> HttpResponse:
    try:
        client_id, asked = signing.loads(request.GET.get("request", ""), salt=REQUEST_SALT, max_age=REQUEST_LIFETIME)
        client, params = OAuthClient.objects.get(pk=client_id), AuthorizationParams(**asked)
    except (signing.BadSignature, OAuthClient.DoesNotExist):
        raise StaleError(_("This request has expired. Connect again from the application.")) from None
    name, way_back = get_client_name(client), params.redirect_uri
    if request.method == "GET":
        return render(
            request, "connect/consent.html", {"name": name, "place": f"{way_back.scheme}://{way_back.host or ''}"}
        )

    is_allowed = request.POST.get("answer") == "allow"
    answer = {"code": issue_code(client, params, actor=request.user)} if is_allowed else {"error": "access_denied"}
    return leave_for(request, construct_redirect_uri(str(way_back), state=params.state, **answer), name)
